//! What a line from an engine means.

use arbiter_types::Colour;

/// CECP has `Illegal move` and `Error`. Engines also write the others.
const COMPLAINTS: [&str; 8] = [
    "illegal",
    "invalid",
    "ambiguous",
    "impossible",
    "no such move",
    "no matching move",
    "unknown command",
    "not legal",
];

/// A line that matters to a check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum EngineMessage {
    /// It refuses a move, a position or a command, in these words.
    Complaint(String),
    /// It plays this move.
    Move(String),
    /// It will not play on.
    GameOver(AnnouncedResult),
}

/// Why an engine says that the game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AnnouncedResult {
    Mate {
        winner: Colour,
    },
    Stalemate,
    Repetition,
    FiftyMoves,
    Material,
    /// A resignation, or a result whose comment names no one rule.
    Unexplained,
}

impl EngineMessage {
    pub fn read(line: &str) -> Option<Self> {
        let lower = line.to_ascii_lowercase();
        let words: Vec<&str> = line.split_whitespace().collect();
        let over = |result| Some(Self::GameOver(result));
        match words[..] {
            ["move", text, ..] | ["My", "move", "is:", text] | ["My", "move", "is", ":", text] => {
                Some(Self::Move(text.to_owned()))
            }
            [number, "...", text] if number.ends_with('.') => Some(Self::Move(text.to_owned())),
            ["tellusererror", ..] => Some(Self::Complaint(line.to_owned())),
            ["feature", ..] => None,
            [first, ..] if first.starts_with('#') || first.starts_with("tell") => None,
            _ if lower.starts_with("error") || COMPLAINTS.iter().any(|it| lower.contains(it)) => {
                Some(Self::Complaint(line.to_owned()))
            }
            ["resign", ..] => over(AnnouncedResult::Unexplained),
            ["1-0", ..] => over(AnnouncedResult::win(Colour::White, &lower)),
            ["0-1", ..] => over(AnnouncedResult::win(Colour::Black, &lower)),
            ["1/2-1/2", ..] => over(AnnouncedResult::draw(&lower)),
            _ => None,
        }
    }

    pub fn complaint(&self) -> Option<&str> {
        match self {
            Self::Complaint(line) => Some(line),
            _ => None,
        }
    }

    pub fn result(&self) -> Option<AnnouncedResult> {
        match *self {
            Self::GameOver(result) => Some(result),
            _ => None,
        }
    }
}

impl AnnouncedResult {
    fn win(winner: Colour, comment: &str) -> Self {
        let mut words = comment.split(|it: char| !it.is_ascii_alphabetic());
        let is_mate = |word: &str| {
            let word = word.trim_start_matches("check");
            matches!(word, "mate" | "mates" | "mated")
        };
        if words.any(is_mate) && !comment.contains("resign") && !comment.contains(" in ") {
            Self::Mate { winner }
        } else {
            Self::Unexplained
        }
    }

    fn draw(comment: &str) -> Self {
        let reasons: [(&[&str], Self); 4] = [
            (&["stalemate"], Self::Stalemate),
            (&["repetition", "fold"], Self::Repetition),
            (&["fifty", "50"], Self::FiftyMoves),
            (&["material"], Self::Material),
        ];
        let mut named =
            (reasons.iter()).filter(|(words, _)| words.iter().any(|word| comment.contains(word)));
        match (named.next(), named.next()) {
            (Some(&(_, reason)), None) => reason,
            _ => Self::Unexplained,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::AnnouncedResult::*;
    use super::*;

    #[test]
    fn only_a_result_that_names_one_rule_is_a_claim() {
        let winner = Colour::Black;
        for (line, result) in [
            ("0-1 {Black mates}", Some(Mate { winner })),
            ("0-1 {Checkmate}", Some(Mate { winner })),
            ("0-1 {White resigns before mate}", Some(Unexplained)),
            ("0-1 {Black mates in 3}", Some(Unexplained)),
            ("0-1 {Too much material down}", Some(Unexplained)),
            ("1/2-1/2 {Stalemate}", Some(Stalemate)),
            ("1/2-1/2 {Draw by 50 move rule}", Some(FiftyMoves)),
            ("1/2-1/2 {Insufficient material}", Some(Material)),
            ("1/2-1/2 {Repetition or fifty moves}", Some(Unexplained)),
            ("offer draw", None),
        ] {
            let read = EngineMessage::read(line).and_then(|it| it.result());
            assert_eq!(read, result, "{line}");
        }
    }

    #[test]
    fn comments_and_chat_are_no_complaints() {
        let is_complaint =
            |line| EngineMessage::read(line).is_some_and(|it| it.complaint().is_some());
        assert!(is_complaint("Illegal move (in check): Nf3"));
        assert!(is_complaint("tellusererror Illegal position"));
        assert!(!is_complaint("# 3 illegal moves skipped"));
        assert!(!is_complaint("tellics say invalid book"));
    }
}
