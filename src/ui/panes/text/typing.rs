//! What typing does to a file: its line ends stay its own, and new lines keep their indentation.

/// `file` with the change that turned `before`, which is the file with plain line ends, into `after`.
pub(super) fn retyped(file: &str, before: &str, after: &str) -> String {
    let shared = |a: &mut dyn Iterator<Item = char>, b: &mut dyn Iterator<Item = char>| {
        a.zip(b).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum::<usize>()
    };
    let head = shared(&mut before.chars(), &mut after.chars());
    let tail = shared(&mut before[head..].chars().rev(), &mut after[head..].chars().rev());
    let is_second_of_a_pair =
        |&at: &usize| file[..at].ends_with('\r') && file[at..].starts_with('\n');
    let places =
        || (0..=file.len()).filter(|at| !(file.is_char_boundary(*at) && is_second_of_a_pair(at)));
    let [from, to] =
        [head, before.len() - tail].map(|offset| places().nth(offset).unwrap_or(file.len()));
    let typed = after[head..after.len() - tail].replace("\r\n", "\n");
    [
        &file[..from],
        &if file.contains("\r\n") { typed.replace('\n', "\r\n") } else { typed },
        &file[to..],
    ]
    .concat()
}

/// The line break and the spaces that follow `before`.
pub(super) fn new_line(before: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let content = line.trim_start_matches(' ');
    let nests = usize::from(content.starts_with("- ") && !content.starts_with("- {"))
        + usize::from(content.trim_end().ends_with(':'));
    format!("\n{}", " ".repeat(line.len() - content.len() + 2 * nests))
}

#[test]
fn typing_keeps_the_line_ends_and_the_indentation() {
    let file = "é: 1\r\nb: 2\nc: 3\r\n";
    let shown = "é: 1\nb: 2\nc: 3\n";
    assert_eq!(retyped(file, shown, "é: 1\nb: 2\nc: 34\nd\n"), "é: 1\r\nb: 2\nc: 34\r\nd\r\n");
    assert_eq!(retyped(file, shown, "é: 1b: 2\nc: 3\n"), "é: 1b: 2\nc: 3\r\n");
    assert_eq!(["a:", "x\n  - id: a", "  - {a: 1}"].map(new_line), ["\n  ", "\n    ", "\n  "]);
}
