//! The arithmetic of a field's `expr`.

use winnow::ascii::float;
use winnow::combinator::Infix::{Left, Right};
use winnow::combinator::{
    alt, cut_err, delimited, dispatch, expression, fail, opt, peek, preceded, separated, terminated,
};
use winnow::stream::LocatingSlice;
use winnow::token::{any, take_while};
use winnow::{ModalResult, Parser};

use crate::base::limits::{EXPRESSION_DEPTH, EXPRESSION_LENGTH};
use crate::base::math::{lerp, smoothstep};
use crate::base::words::{counted, grouped, suggest};

/// The names that stand for metres east and south, unless a field has one of them.
pub(crate) const COORDINATES: [&str; 2] = ["x", "z"];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expression {
    Number(f32),
    /// Each of these has the byte of the text at which it starts.
    Name(String, usize),
    Call(String, usize, Vec<Expression>),
}

/// What is wrong with an expression, and at which byte of its text.
#[derive(Debug, PartialEq)]
pub(crate) struct ExpressionError {
    pub offset: usize,
    pub message: String,
    pub hint: String,
}

/// A function or an operator. Those with fewer than three arguments ignore the rest.
struct Function {
    name: &'static str,
    arguments: &'static [&'static str],
    apply: fn(f32, f32, f32) -> f32,
}

const fn function(
    name: &'static str,
    arguments: &'static [&'static str],
    apply: fn(f32, f32, f32) -> f32,
) -> Function {
    Function { name, arguments, apply }
}

const TWO: &[&str] = &["a", "b"];

const FUNCTIONS: [Function; 15] = [
    function("abs", &["value"], |value, _, _| value.abs()),
    function("clamp", &["value", "least", "most"], |value, least, most| value.max(least).min(most)),
    function("cos", &["degrees"], |degrees, _, _| libm::cosf(degrees.to_radians())),
    function("exp", &["value"], |value, _, _| libm::expf(value)),
    function("floor", &["value"], |value, _, _| value.floor()),
    function("if", &["test", "then", "else"], |test, yes, no| if test > 0.0 { yes } else { no }),
    function("lerp", &["from", "to", "share"], lerp),
    function("log", &["value"], |value, _, _| libm::logf(value)),
    function("max", TWO, |a, b, _| a.max(b)),
    function("min", TWO, |a, b, _| a.min(b)),
    function("pow", &["value", "power"], |value, power, _| libm::powf(value, power)),
    function("sin", &["degrees"], |degrees, _, _| libm::sinf(degrees.to_radians())),
    function("smoothstep", &["from", "to", "value"], smoothstep),
    function("sqrt", &["value"], |value, _, _| value.sqrt()),
    function("step", &["edge", "value"], |edge, value, _| f32::from(value >= edge)),
];

const OPERATORS: [Function; 6] = [
    function("+", TWO, |a, b, _| a + b),
    function("-", TWO, |a, b, _| a - b),
    function("*", TWO, |a, b, _| a * b),
    function("/", TWO, |a, b, _| a / b),
    function("<", TWO, |a, b, _| f32::from(a < b)),
    function("<=", TWO, |a, b, _| f32::from(a <= b)),
];

fn function_named(name: &str) -> Option<&'static Function> {
    FUNCTIONS.iter().chain(&OPERATORS).find(|function| function.name == name)
}

type Input<'a> = LocatingSlice<&'a str>;

// How tightly operators bind.
const COMPARISON: i64 = 1;
const SUM: i64 = 3;
const PRODUCT: i64 = 5;
const NEGATION: i64 = 7;
const POWER: i64 = 9;

fn operation(name: &str, left: Expression, right: Expression) -> ModalResult<Expression> {
    Ok(Expression::Call(name.to_owned(), 0, vec![left, right]))
}

/// Operands, and the operators between them that bind at least as tightly as `least`.
fn operands_from(least: i64, input: &mut Input) -> ModalResult<Expression> {
    let operator = alt((
        "<=".value(Left(COMPARISON, |_, a, b| operation("<=", a, b))),
        ">=".value(Left(COMPARISON, |_, a, b| operation("<=", b, a))),
        '<'.value(Left(COMPARISON, |_, a, b| operation("<", a, b))),
        '>'.value(Left(COMPARISON, |_, a, b| operation("<", b, a))),
        '+'.value(Left(SUM, |_, a, b| operation("+", a, b))),
        '-'.value(Left(SUM, |_, a, b| operation("-", a, b))),
        '*'.value(Left(PRODUCT, |_, a, b| operation("*", a, b))),
        '/'.value(Left(PRODUCT, |_, a, b| operation("/", a, b))),
        '^'.value(Right(POWER, |_, a, b| operation("pow", a, b))),
    ));
    let operand = delimited(spaces, cut_err(operand), spaces);
    expression(operand).infix(operator).current_precedence_level(least).parse_next(input)
}

/// Text that is pasted from a page often has no-break spaces.
fn spaces(input: &mut Input) -> ModalResult<()> {
    take_while(0.., char::is_whitespace).void().parse_next(input)
}

fn whole(input: &mut Input) -> ModalResult<Expression> {
    operands_from(0, input)
}

fn operand(input: &mut Input) -> ModalResult<Expression> {
    let negated = |input: &mut Input| {
        operation("-", Expression::Number(0.0), operands_from(NEGATION, input)?)
    };
    dispatch! {peek(any);
        '(' => delimited('(', whole, ')'),
        '-' => preceded('-', negated),
        '0'..='9' | '.' => float.map(Expression::Number),
        'a'..='z' | 'A'..='Z' => name_or_call,
        _ => fail,
    }
    .parse_next(input)
}

fn name_or_call(input: &mut Input) -> ModalResult<Expression> {
    let word = take_while(1.., |letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let (name, span) = terminated(word.with_span(), spaces).parse_next(input)?;
    let arguments = preceded('(', cut_err(terminated(separated(1.., whole, ','), ')')));
    Ok(match opt(arguments).parse_next(input)? {
        Some(arguments) => Expression::Call(name.to_lowercase(), span.start, arguments),
        None => Expression::Name(name.to_lowercase(), span.start),
    })
}

/// The parser calls itself for each bracket and each operator, so these limits guard the stack.
fn refuse_too_large(text: &str) -> Result<(), ExpressionError> {
    let mut depth = 0_usize;
    for (count, (offset, letter)) in text.char_indices().enumerate() {
        depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
        let message = if count == EXPRESSION_LENGTH {
            format!("an expression can have at most {} characters", grouped(EXPRESSION_LENGTH))
        } else if depth > EXPRESSION_DEPTH {
            format!("brackets can be at most {EXPRESSION_DEPTH} deep")
        } else {
            continue;
        };
        let hint = "give a part of it a field of its own".to_owned();
        return Err(ExpressionError { offset, message, hint });
    }
    Ok(())
}

fn unexpected(text: &str, offset: usize) -> ExpressionError {
    let (before, rest) = text.split_at(offset);
    let is_open = before.matches('(').count() > before.matches(')').count();
    let wants_a_value = !before
        .trim_end()
        .ends_with(|last: char| last.is_ascii_alphanumeric() || matches!(last, ')' | '_' | '.'));
    let hint = match rest.chars().next() {
        Some('*') if before.ends_with('*') => "write `^` for a power",
        Some('&' | '|') => "write `a * b` for both, and `max(a, b)` for either",
        _ if wants_a_value => "a number, a name or `(` belongs here",
        None if is_open => "add the missing `)`",
        Some(')') => "remove it, or add its `(`",
        Some(',') => "use a point for decimals",
        _ => "an operator belongs here: + - * / ^ < <= > >=",
    };
    let message = match rest.chars().next() {
        Some(letter) => format!("`{letter}` is not expected"),
        None => "the expression ends too soon".to_owned(),
    };
    ExpressionError { offset, message, hint: hint.to_owned() }
}

impl Expression {
    /// Its names are not checked, since only the region knows them.
    pub fn parse(text: &str) -> Result<Self, ExpressionError> {
        refuse_too_large(text)?;
        let parsed = whole
            .parse(LocatingSlice::new(text))
            .map_err(|error| unexpected(text, error.offset()))?;
        parsed.check_calls()?;
        Ok(parsed)
    }

    fn check_calls(&self) -> Result<(), ExpressionError> {
        let Self::Call(name, offset, arguments) = self else { return Ok(()) };
        let (message, hint) = match function_named(name) {
            Some(function) if function.arguments.len() == arguments.len() => {
                return arguments.iter().try_for_each(Self::check_calls);
            }
            Some(function) => (
                format!("`{name}` takes {}", counted(function.arguments.len(), "value")),
                format!("write `{name}({})`", function.arguments.join(", ")),
            ),
            None => (
                format!("no function is called `{name}`"),
                suggest(name, FUNCTIONS.iter().map(|function| function.name)),
            ),
        };
        Err(ExpressionError { offset: *offset, message, hint })
    }

    /// Each name that it reads, with the byte at which that starts.
    pub fn names(&self) -> Vec<(&str, usize)> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Name(name, offset) => vec![(name, *offset)],
            Self::Call(_, _, arguments) => arguments.iter().flat_map(Self::names).collect(),
        }
    }

    /// The text with something else in the place of one name. None if it does not read that name.
    pub fn with_name_replaced(text: &str, old: &str, new: &str) -> Option<String> {
        let parsed = Self::parse(text).ok()?;
        let mut uses = parsed.names();
        uses.retain(|&(name, _)| name == old);
        uses.sort_unstable();
        let mut replaced = text.to_owned();
        for &(_, offset) in uses.iter().rev() {
            replaced.replace_range(offset..offset + old.len(), new);
        }
        if uses.is_empty() { None } else { Some(replaced) }
    }

    /// Its value at `count` places, of which `read` gives each name's values.
    pub fn values(&self, count: usize, read: &impl Fn(&str) -> Vec<f32>) -> Vec<f32> {
        match self {
            Self::Number(number) => vec![*number; count],
            Self::Name(name, _) => read(name),
            Self::Call(name, _, arguments) => {
                let apply = function_named(name).expect("calls are checked when parsed").apply;
                let given = Vec::from_iter(arguments.iter().map(|one| one.values(count, read)));
                let [a, b, c] = [0, 1, 2].map(|number| &given[number.min(given.len() - 1)]);
                (0..count).map(|place| apply(a[place], b[place], c[place])).collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn operators_bind_as_they_do_in_arithmetic() {
        for (text, wanted) in [
            ("1 + 2 * 3", 7.0),
            ("(1 + 2) * 3", 9.0),
            ("8 - 3 - 1", 4.0),
            ("-2 ^ 2 + 1", -3.0),
            ("1\u{a0}+\u{a0}2", 3.0),
            ("2 ^ 3 ^ 2", 512.0),
            ("2 * -slope", -20.0),
            ("1 + 1 > 1.5", 1.0),
            (" Smoothstep( 15, 5 , SLOPE ) ", 0.5),
            ("if(slope >= 10, .25, 1e3)", 0.25),
        ] {
            assert_eq!(
                Expression::parse(text).unwrap().values(1, &|_| vec![10.0]),
                [wanted],
                "{text}"
            );
        }
    }

    #[test]
    fn an_error_has_its_place_and_a_way_out() {
        for (text, offset, hint) in [
            ("", 0, "a number"),
            ("a + * b", 4, "a number"),
            ("a b", 2, "an operator"),
            ("min(a, (b + 1)", 14, "missing `)`"),
            ("a ** 2", 3, "`^`"),
            ("é + 1", 0, "a number"),
            ("2 * smothstep(0, 1, a)", 4, "`smoothstep`"),
            ("1 + clamp(a)", 4, "clamp(value, least, most)"),
            (&"(".repeat(900), 32, "field of its own"),
        ] {
            let error = Expression::parse(text).unwrap_err();
            assert!(error.offset == offset && error.hint.contains(hint), "{text}: {error:?}");
        }
    }

    #[test]
    fn the_longest_chains_fit_on_the_stack() {
        for text in ["-".repeat(998) + "1", "1^".repeat(499) + "1", "1*".repeat(499) + "1"] {
            assert_eq!(Expression::parse(&text).unwrap().values(1, &|_| Vec::new()), [1.0]);
        }
    }
}
