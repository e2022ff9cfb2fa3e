//! Colours YAML line by line, with no parser, so that a broken file is coloured too.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Plain,
    Key,
    Literal,
    Quoted,
    Mark,
    Comment,
}

/// The line in pieces, which together are all of it.
pub(super) fn tokens(line: &str) -> impl Iterator<Item = (Token, &str)> {
    let mut rest = line;
    let mut after_space = true;
    std::iter::from_fn(move || {
        let (token, length) = match rest.chars().next()? {
            '#' if after_space => (Token::Comment, rest.len()),
            ' ' | '\t' | '\n' | '[' | ']' | '{' | '}' | ',' | ':' => (Token::Mark, 1),
            '-' if rest[1..].starts_with([' ', '\n']) => (Token::Mark, 1),
            quote @ ('"' | '\'') => (Token::Quoted, quoted_length(rest, quote)),
            _ => word(rest),
        };
        let piece;
        (piece, rest) = rest.split_at(length);
        after_space = piece.ends_with([' ', '\t']);
        Some((token, piece))
    })
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    for (at, letter) in text.char_indices().skip(1) {
        if letter == quote && !is_escaped {
            return at + 1;
        }
        // Only double quotes have escapes.
        is_escaped = letter == '\\' && quote == '"' && !is_escaped;
    }
    text.len()
}

fn word(text: &str) -> (Token, usize) {
    let ends_here = |&(at, letter): &(usize, char)| match letter {
        ':' => text[at + 1..].chars().next().is_none_or(char::is_whitespace),
        ' ' => text[at + 1..].starts_with('#'),
        _ => "[]{},\n".contains(letter),
    };
    let length = text.char_indices().skip(1).find(ends_here).map_or(text.len(), |(at, _)| at);
    let word = text[..length].trim_end();
    let is_literal = word.parse::<f64>().is_ok()
        || matches!(word, "true" | "false" | "null" | "~")
        || word.starts_with(['&', '*']);
    let token = if text[length..].starts_with(':') {
        Token::Key
    } else if is_literal {
        Token::Literal
    } else {
        Token::Plain
    };
    (token, length)
}

#[test]
fn a_line_is_told_apart_and_nothing_of_it_is_lost() {
    let line = "- {tí: -2.5, c: \"#f\\\"f\", d: a#b} # x: 1\n";
    assert_eq!(tokens(line).map(|(_, piece)| piece).collect::<String>(), line);
    let (kinds, pieces): (Vec<_>, Vec<_>) =
        tokens(line).filter(|(token, _)| *token != Token::Mark).unzip();
    assert_eq!(pieces, ["tí", "-2.5", "c", "\"#f\\\"f\"", "d", "a#b", "# x: 1\n"]);
    assert_eq!(
        kinds,
        [
            Token::Key,
            Token::Literal,
            Token::Key,
            Token::Quoted,
            Token::Key,
            Token::Plain,
            Token::Comment
        ]
    );
}
