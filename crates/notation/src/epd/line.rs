//! The syntax of one line of a suite.

use arbiter_types::{Excerpt, Setup};

use super::{ExpectedCount, SuiteProblem};

pub(super) enum SuiteLine {
    Blank,
    /// The start of a record.
    Id,
    Position(Setup, Vec<ExpectedCount>),
    /// A count for the record's position.
    Count(ExpectedCount),
}

impl SuiteLine {
    pub fn read(text: &str) -> Result<Self, SuiteProblem> {
        let text = without_remarks(text);
        let words: Vec<&str> = text.split_whitespace().collect();
        let Some((first, rest)) = words.split_first() else {
            return Ok(Self::Blank);
        };
        match (first.to_ascii_lowercase().as_str(), rest) {
            ("id", _) => Ok(Self::Id),
            ("epd" | "fen", _) => read_position(rest),
            ("perft", [depth, nodes]) => read_count(depth, nodes, &words).map(Self::Count),
            ("perft", _) => Err(not_a_count(&words)),
            _ if first.contains('/') => read_position(&words),
            _ if words.iter().all(|&word| word == ";") => Ok(Self::Blank),
            _ => Err(SuiteProblem::NotAPosition(Excerpt::new(text.trim()))),
        }
    }
}

/// Drops comments, quoted operands and invisible padding, and makes each `;` a word of its own.
fn without_remarks(text: &str) -> String {
    let mut kept = String::new();
    let mut is_in_operand = false;
    for (index, character) in text.char_indices() {
        match character {
            '"' if is_in_operand => is_in_operand = false,
            _ if is_in_operand => {}
            // Quotes elsewhere wrap a FEN or a cell, as a spreadsheet writes them.
            '"' => {
                is_in_operand =
                    kept.ends_with(' ') && kept.split_whitespace().last().is_some_and(takes_text)
            }
            '#' => break,
            '/' if text[index..].starts_with("//")
                && (kept.is_empty() || kept.ends_with(char::is_whitespace)) =>
            {
                break;
            }
            ';' => kept.push_str(" ; "),
            '\0' | '\u{1a}' | '\u{200b}' | '\u{feff}' => {}
            _ => kept.push(character),
        }
    }
    kept
}

/// Whether an EPD opcode's operand is a name or a comment.
fn takes_text(opcode: &str) -> bool {
    matches!(
        opcode.as_bytes(),
        b"id" | [b'c' | b'v', b'0'..=b'9'] | b"eco" | b"nic"
    )
}

fn read_position(words: &[&str]) -> Result<SuiteLine, SuiteProblem> {
    // EPD proper has no counters and no semicolon before its first operation.
    let is_past_fen = |(index, word): (usize, &&str)| {
        *word == ";" || index >= 4 && word.starts_with(char::is_alphabetic)
    };
    let fen_len = words.iter().enumerate().position(is_past_fen);
    let (fen, operations) = words.split_at(fen_len.unwrap_or(words.len()));
    let setup = fen.join(" ").parse()?;

    let mut counts = Vec::new();
    for operation in operations.split(|&word| word == ";") {
        if operation
            .first()
            .is_some_and(|opcode| is_other_opcode(opcode))
        {
            // A count that lost its semicolon must not vanish among another's operands.
            if operation
                .iter()
                .any(|word| word.starts_with('D') && depth_of(word).is_some())
            {
                return Err(not_a_count(operation));
            }
            continue;
        }
        for pair in operation.chunks(2) {
            match (depth_of(pair[0]), pair.get(1)) {
                (Some(depth), Some(nodes)) => counts.push(read_count(depth, nodes, operation)?),
                _ => return Err(not_a_count(operation)),
            }
        }
    }
    Ok(SuiteLine::Position(setup, counts))
}

/// The opcodes of the EPD standard that say nothing about perft. An unknown one is refused, since
/// it is more likely a mistyped count.
fn is_other_opcode(word: &str) -> bool {
    const OPCODES: [&str; 14] = [
        "acd", "acn", "acs", "am", "bm", "ce", "dm", "fmvn", "hmvc", "noop", "pm", "pv", "rc", "sm",
    ];
    takes_text(word) || OPCODES.contains(&word)
}

fn depth_of(opcode: &str) -> Option<&str> {
    let depth = opcode.strip_prefix(['D', 'd'])?;
    depth
        .starts_with(|first: char| first.is_ascii_digit())
        .then_some(depth)
}

fn read_count(depth: &str, nodes: &str, context: &[&str]) -> Result<ExpectedCount, SuiteProblem> {
    match (depth.parse(), without_grouping(nodes).parse()) {
        (Ok(depth), Ok(nodes)) => Ok(ExpectedCount { depth, nodes }),
        _ => Err(not_a_count(context)),
    }
}

/// Published tables write `4,865,609`. Commas in any other place stay, to be refused.
fn without_grouping(number: &str) -> String {
    if number.split(',').skip(1).all(|group| group.len() == 3) {
        number.replace(',', "")
    } else {
        number.to_owned()
    }
}

fn not_a_count(words: &[&str]) -> SuiteProblem {
    SuiteProblem::NotACount(Excerpt::new(&words.join(" ")))
}
