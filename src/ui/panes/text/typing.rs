//! What typing does to a file: its line ends stay its own, and new lines keep their indentation.

/// `file` with the change that turned `before`, which is the file with plain line ends, into `after`.
pub(super) fn retyped(file: &str, before: &str, after: &str) -> String {
    let head = shared_bytes(before.chars(), after.chars());
    let tail = shared_bytes(before[head..].chars().rev(), after[head..].chars().rev());
    let from = offset_in_file(file, head);
    let to = offset_in_file(file, before.len() - tail);
    let mut typed = after[head..after.len() - tail].replace("\r\n", "\n");
    if file.contains("\r\n") {
        typed = typed.replace('\n', "\r\n");
    }
    [&file[..from], &typed, &file[to..]].concat()
}

/// The length of what two texts start with in common.
fn shared_bytes(a: impl Iterator<Item = char>, b: impl Iterator<Item = char>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).map(|(letter, _)| letter.len_utf8()).sum()
}

/// Where an offset into the text with plain line ends lies in the file, whose `\r\n` count as one.
fn offset_in_file(file: &str, offset: usize) -> usize {
    let splits_a_line_end = |at: usize| {
        file.is_char_boundary(at) && file[..at].ends_with('\r') && file[at..].starts_with('\n')
    };
    (0..=file.len()).filter(|&at| !splits_a_line_end(at)).nth(offset).unwrap_or(file.len())
}

/// The line break and the spaces that follow `before`.
pub(super) fn new_line(before: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let content = line.trim_start_matches(' ');
    let mut indent = line.len() - content.len();
    if content.starts_with("- ") && !content.starts_with("- {") {
        indent += 2;
    }
    if content.trim_end().ends_with(':') {
        indent += 2;
    }
    format!("\n{}", " ".repeat(indent))
}

#[test]
fn typing_keeps_the_line_ends_and_the_indentation() {
    let file = "é: 1\r\nb: 2\nc: 3\r\n";
    let shown = "é: 1\nb: 2\nc: 3\n";
    assert_eq!(retyped(file, shown, "é: 1\nb: 2\nc: 34\nd\n"), "é: 1\r\nb: 2\nc: 34\r\nd\r\n");
    assert_eq!(retyped(file, shown, "é: 1b: 2\nc: 3\n"), "é: 1b: 2\nc: 3\r\n");
    assert_eq!(["a:", "x\n  - id: a", "  - {a: 1}"].map(new_line), ["\n  ", "\n    ", "\n  "]);
}
