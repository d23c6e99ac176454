//! The raw lines of a finding, cut to fit on a card. The JSON report has them all.

use crate::wording::{counted, grouped};

/// Of a run of lines in one direction, the last are kept too: they hold the total or the move.
const FIRST_LINES: usize = 2;
const LAST_LINES: usize = 4;

/// A longer line is shown by its two ends.
const MOST_CHARACTERS: usize = 160;

/// One line for each that is kept, and one for each gap.
pub(crate) fn shorten(transcript: &[String]) -> String {
    let is_sent = |line: &String| line.starts_with('>');
    let is_blank = |line: &String| matches!(line.trim(), "" | "<" | ">");
    let lines: Vec<&String> = transcript.iter().filter(|line| !is_blank(line)).collect();
    let mut kept = Vec::new();
    for run in lines.chunk_by(|one, next| is_sent(one) == is_sent(next)) {
        keep_ends(run.iter().map(|line| cut(line)).collect(), 1, &mut kept);
    }
    // A conversation of many short turns, such as one for each move, has no long run.
    let mut shown = Vec::new();
    keep_ends(kept, 3, &mut shown);
    shown.join("\n")
}

fn keep_ends(mut lines: Vec<String>, scale: usize, kept: &mut Vec<String>) {
    let gap = FIRST_LINES * scale..lines.len().saturating_sub(LAST_LINES * scale);
    if gap.len() > 1 {
        let note = match scale {
            1 => format!("  ... {}", counted(gap.len() as u64, "line")),
            _ => "  ...".to_owned(),
        };
        lines.splice(gap, [note]);
    }
    kept.append(&mut lines);
}

fn cut(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    if characters.len() <= MOST_CHARACTERS {
        return line.to_owned();
    }
    let start = String::from_iter(&characters[..100]);
    let end = String::from_iter(&characters[characters.len() - 30..]);
    let left_out = grouped(characters.len() as u64 - 130);
    format!("{start} ... {left_out} characters ... {end}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_request_and_the_end_of_the_answer_are_kept() {
        let mut lines = vec![format!("> position startpos moves{}", " g1f3".repeat(99))];
        lines.push("> go depth 3".to_owned());
        lines.extend((1..=30).map(|depth| format!("< info depth {depth}")));
        lines.extend(["< ", "< bestmove a8a8"].map(str::to_owned));
        let text = shorten(&lines);
        let shown: Vec<&str> = text.lines().collect();
        assert!(shown[0].contains("390 characters") && shown[0].ends_with("g1f3"));
        assert_eq!((shown[1], shown[4]), ("> go depth 3", "  ... 25 lines"));
        assert_eq!(shown[8..], ["< bestmove a8a8"]);
    }

    #[test]
    fn many_short_turns_are_bounded_too() {
        let turn = ["> usermove e2e4", "< Illegal move"].map(str::to_owned);
        let lines: Vec<String> = turn.into_iter().cycle().take(500).collect();
        assert_eq!(shorten(&lines).lines().count(), 19);
    }
}
