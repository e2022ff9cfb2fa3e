use super::Side::{Mine, Theirs};
use super::*;

const BASE: &str = "\
meta: {name: isle, title: Isle} # the header
features:
  - id: camp # by the shore
    instances: {min: 2, max: 4}
    spacing: 100
  - id: mill
    pins:
      - {index: 0, at: [1, 2]}
expect:
  - {pattern: camp, count: 2}
  - {pattern: mill, count: 1}
";

/// The base with each of some texts replaced.
fn with(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(BASE.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn keys(merge: &Merge) -> Vec<&str> {
    merge.clashes.iter().map(|clash| clash.key.as_str()).collect()
}

#[test]
fn changes_to_other_keys_merge_without_a_question_however_near_they_are() {
    for (mine, theirs) in [
        (("title: Isle", "title: Skye"), ("spacing: 100", "spacing: 200")),
        (("max: 4", "max: 9"), ("spacing: 100", "spacing: 200")),
        (("min: 2", "min: 3"), ("max: 4", "max: 9")),
        (("count: 2", "count: 3"), ("count: 1", "count: 5")),
        (("# the header", "# mine"), ("name: isle", "name: skye")),
        (("    spacing: 100\n", ""), ("max: 4", "max: 9")),
    ] {
        let merge = Merge::new(BASE, &with(&[mine]), &with(&[theirs]));
        assert_eq!((keys(&merge), merge.text(&[])), (vec![], Some(with(&[mine, theirs]))));
    }
}

#[test]
fn what_both_sides_add_at_one_place_is_all_kept_with_its_comments() {
    let add = |lines: &str| with(&[("expect:", &format!("{lines}expect:"))]);
    for (mine, theirs) in [
        ("  # tall\n  - id: tower\n", "  - id: well # deep\n"),
        ("      - {index: 1, at: [3, 4]}\n", "      - {index: 2, at: [5, 6]}\n"),
        ("    spacing: 5\n", "    presence: 0.5\n"),
    ] {
        let merge = Merge::new(BASE, &add(mine), &add(theirs));
        assert_eq!(
            (keys(&merge), merge.text(&[])),
            (vec![], Some(add(&format!("{theirs}{mine}"))))
        );
    }
    let merge = Merge::new(BASE, &with(&[("4}", "4, a: 1}")]), &with(&[("4}", "4, b: 2}")]));
    let text = merge.text(&[]).unwrap();
    assert!(keys(&merge).is_empty() && text.contains("a: 1") && text.contains("b: 2"), "{text}");
}

#[test]
fn only_the_keys_that_both_changed_are_asked_about_and_each_has_its_own_answer() {
    let mine = with(&[("min: 2", "min: 3"), ("spacing: 100", "spacing: 1"), ("Isle", "Skye")]);
    let theirs =
        with(&[("min: 2", "min: 0"), ("spacing: 100", "spacing: 2"), ("max: 4", "max: 9")]);
    let merge = Merge::new(BASE, &mine, &theirs);
    assert_eq!(keys(&merge), ["features.camp.instances.min", "features.camp.spacing"]);
    assert_eq!([&merge.clashes[0].mine, &merge.clashes[0].theirs], ["3", "0"]);
    let wanted = [
        ("min: 2", "min: 3"),
        ("spacing: 100", "spacing: 2"),
        ("Isle", "Skye"),
        ("max: 4", "max: 9"),
    ];
    assert_eq!(merge.text(&[Mine, Theirs]), Some(with(&wanted)));
}

#[test]
fn a_key_that_both_add_on_distant_lines_is_not_written_twice() {
    let mine = with(&[("shore\n", "shore\n    presence: 0.5\n")]);
    let theirs = with(&[("100\n", "100\n    presence: 0.25\n")]);
    let merge = Merge::new(BASE, &mine, &theirs);
    assert_eq!(keys(&merge), ["features.camp.presence"]);
    assert_eq!([merge.text(&[Mine]), merge.text(&[Theirs])], [Some(mine), Some(theirs)]);
}

#[test]
fn an_entry_that_one_deleted_and_the_other_changed_is_asked_about() {
    let mine = with(&[("at: [1, 2]", "at: [7, 8]")]);
    let theirs = with(&[("  - id: mill\n    pins:\n      - {index: 0, at: [1, 2]}\n", "")]);
    let merge = Merge::new(BASE, &mine, &theirs);
    assert_eq!((keys(&merge), &*merge.clashes[0].theirs), (vec!["features.mill"], "removed"));
    assert_eq!([merge.text(&[Mine]), merge.text(&[Theirs])], [Some(mine), Some(theirs)]);
}

#[test]
fn a_comment_that_both_reworded_is_asked_about() {
    let [mine, theirs] =
        ["# inland", "# on a hill"].map(|words| with(&[("# by the shore", words)]));
    let merge = Merge::new(BASE, &mine, &theirs);
    assert_eq!(keys(&merge), ["A comment"]);
    assert_eq!([merge.text(&[Mine]), merge.text(&[Theirs])], [Some(mine), Some(theirs)]);
}

#[test]
fn half_typed_text_and_other_line_ends_merge_too() {
    let (mine, theirs) = (("title: Isle}", "title: Isle"), ("count: 1", "count: 5"));
    let crlf = |text: String| text.replace('\n', "\r\n");
    let merge = Merge::new(BASE, &with(&[mine]), &crlf(with(&[theirs])));
    assert_eq!((keys(&merge), merge.text(&[])), (vec![], Some(crlf(with(&[mine, theirs])))));
}
