use serde_json::json;

use super::*;

fn edit(text: &str, path: &str, change: Change) -> Result<String, EditError> {
    let path: Vec<_> = path.split('.').map(str::to_owned).collect();
    apply(&YamlFile::new("", text), &path, &change).map(|edited| edited.text().to_owned())
}

/// Checks an edit with both kinds of line end.
#[track_caller]
fn check(before: &str, path: &str, change: Change, after: &str) {
    assert_eq!(edit(before, path, change.clone()).as_deref(), Ok(after));
    if before.contains('\n') {
        let crlf = |text: &str| text.replace('\n', "\r\n");
        assert_eq!(edit(&crlf(before), path, change), Ok(crlf(after)));
    }
}

#[test]
fn a_value_keeps_its_comment_and_its_quotes() {
    check("a:   1  # why\nb: 2\n", "a", Change::Set(json!(2.5)), "a:   2.5  # why\nb: 2\n");
    check("a: 'x'\n", "a", Change::Set(json!("it's")), "a: 'it''s'\n");
    check("a: \"00\" # g\n", "a", Change::Set(json!("ff")), "a: \"ff\" # g\n");
    check(
        "l: [{id: p, n: 1}, {id: q}]",
        "l.p.n",
        Change::Set(json!(9)),
        "l: [{id: p, n: 9}, {id: q}]",
    );
}

#[test]
fn a_new_key_follows_the_style_around_it() {
    let nine = || Change::Set(json!(9));
    check(
        "l:\n  - id: p # c\n  - id: q\n",
        "l.p.n.max",
        nine(),
        "l:\n  - id: p # c\n    n: {max: 9}\n  - id: q\n",
    );
    check("m: {a: 1}\n", "m.b", nine(), "m: {a: 1, b: 9}\n");
    check("m: {}\n", "m.b", nine(), "m: {b: 9}\n");
    check("m: # c\nz: 1\n", "m.b", nine(), "m: {b: 9} # c\nz: 1\n");
    check("m:\n  a:\nz: 1", "m.b", nine(), "m:\n  a:\n  b: 9\nz: 1");
    check("# empty\n", "m", nine(), "# empty\nm: 9\n");
}

#[test]
fn block_values_can_be_replaced() {
    check("a: |\n  one\n  two\nb: 1\n", "a", Change::Set(json!("x")), "a: \"x\"\nb: 1\n");
    check("a:\n  - 1\n  - 2\nb: 1\n", "a", Change::Set(json!([3])), "a: [3]\nb: 1\n");
}

#[test]
fn a_removed_entry_takes_its_own_comment() {
    let text = "l:\n  # about p\n  - id: p\n    n: 1 # one\n\n  # about q\n  - id: q\n";
    check(text, "l.p", Change::Remove, "l:\n\n  # about q\n  - id: q\n");
    check("l:\n- id: p\n  n: 1\n", "l.0.id", Change::Remove, "l:\n- n: 1\n");
    check("m: {a: 1, b: 2}\n", "m.a", Change::Remove, "m: {b: 2}\n");
    check("m: {a: 1, b: 2}\n", "m.b", Change::Remove, "m: {a: 1}\n");
    check("l: [a]\n", "l.0", Change::Remove, "l: []\n");
}

#[test]
fn items_are_inserted_and_swapped_with_their_comments() {
    let item = || json!({"id": "n", "k": 1});
    check("l:\n- id: p\n", "l", Change::Insert(9, item()), "l:\n- id: p\n- id: n\n  k: 1\n");
    check(
        "l:\n  # p\n  - {id: p}\n",
        "l",
        Change::Insert(0, item()),
        "l:\n  - {id: n, k: 1}\n  # p\n  - {id: p}\n",
    );
    check("a: 1\nl:\n", "l", Change::Insert(0, item()), "a: 1\nl:\n  - id: n\n    k: 1\n");
    check("l: a\n", "l", Change::Insert(1, json!("b")), "l: [a, b]\n");
    check("l:\n  # p\n  - p # 1\n  - q\n", "l", Change::Swap(0), "l:\n  - q\n  # p\n  - p # 1\n");
}

#[test]
fn a_borrowed_value_changes_in_that_one_use() {
    let base = "a: &a {x: 1, y: {p: 1, q: 2}}\n";
    let nine = || Change::Set(json!(9));
    check(&format!("{base}b: *a\n"), "b.x", nine(), &format!("{base}b: {{<<: *a, x: 9}}\n"));
    let merged = format!("{base}b:\n  <<: *a\n");
    check(&merged, "b.y.p", nine(), &format!("{merged}  y: {{p: 9, q: 2}}\n"));
    check(&merged, "b.x", Change::Remove, &format!("{merged}  x: null\n"));
}

#[test]
fn an_anchored_value_changes_for_its_aliases() {
    check("a: &a {x: 1}\nb: *a\n", "a.x", Change::Set(json!(2)), "a: &a {x: 2}\nb: *a\n");
}

#[test]
fn an_edit_that_would_break_the_file_is_refused() {
    let orphaning = edit("a: &a 1\nb: *a\n", "a", Change::Remove);
    assert_eq!(orphaning, Err(EditError::Refused("a".into())));
    assert_eq!(edit("l: [a]", "l.zed", Change::Remove), Err(EditError::Missing("l.zed".into())));
    assert!(matches!(edit("a: [", "a", Change::Remove), Err(EditError::Unreadable(_))));
}

#[test]
fn a_new_list_keeps_the_comments_of_the_items_that_stay() {
    let text = "l: # why\n  - a # one\n  - b # two\n";
    check(text, "l", Change::Set(json!(["b"])), "l: # why\n  - b # two\n");
    check(text, "l", Change::Set(json!(["a", "b", "c"])), &format!("{text}  - c\n"));
    check(text, "l", Change::Set(json!(["x"])), "l: [x] # why\n");
    let lone = "l:\n  a: 1 # one\n  b: 2\n";
    check(lone, "l", Change::Set(json!([{"a": 1, "b": 2}])), "l:\n  - a: 1 # one\n    b: 2\n");
}
