//! The lines that come before a game's first event: its start, its clock and its kind.

use arbiter_notation::PieceLetters;
use arbiter_oracle::{StartPosition, Unreachable, guess_variant};
use arbiter_reference::{Category, Conditions, Defect, Start, StartError, Supervision};
use arbiter_types::{Board, Setup, Variant};

use super::words::Words;
use super::{Problem, time};

/// The terms of a game, gathered line by line.
pub(super) struct Heading {
    /// The name on its `game` line, and that line's number.
    pub name: Option<String>,
    pub line: usize,
    pub start: Start,
    /// What is unreachable about the start position, which is played from all the same.
    pub waived: Vec<Defect>,
    pub conditions: Conditions,
    pub letters: PieceLetters,
}

impl Default for Heading {
    fn default() -> Self {
        Self {
            name: None,
            line: 0,
            start: Start::standard(),
            waived: Vec::new(),
            conditions: Conditions::default(),
            letters: PieceLetters::ENGLISH,
        }
    }
}

impl Heading {
    /// The words that begin such a line.
    pub const KEYWORDS: [&'static str; 11] = [
        "start",
        "fen",
        "chess960",
        "odds",
        "clock",
        "standard",
        "rapid",
        "blitz",
        "supervised",
        "unsupervised",
        "letters",
    ];

    pub fn read(&mut self, words: &mut Words<'_>) -> Result<(), Problem> {
        if words.take(&["start"]) || words.clone().take(&["fen", "chess960"]) {
            self.read_start(words)?;
        } else if words.take(&["odds"]) {
            self.start = self.start.without(words.square()?)?;
            for square in words.squares()? {
                self.start = self.start.without(square)?;
            }
        } else if words.take(&["clock"]) {
            self.conditions.time_control = Some(time::time_control(words)?);
        } else if words.take(&["letters"]) {
            self.letters = words
                .required("a language or five letters")?
                .parse()
                .map_err(Problem::syntax)?;
        } else {
            while self.read_kind_of_game(words) {}
        }
        words.end()
    }

    fn read_start(&mut self, words: &mut Words<'_>) -> Result<(), Problem> {
        self.waived.clear();
        let is_chess960 = words.take(&["chess960"]);
        if !is_chess960 && (words.take(&["standard"]) || words.peek().is_none()) {
            self.start = Start::standard();
            return Ok(());
        }
        words.take(&["fen"]);
        let text = words.rest();
        self.start = match text.parse() {
            _ if is_chess960 && text.is_empty() => {
                Start::from_position(*self.start.position(), Variant::Chess960)
            }
            Ok(number) if is_chess960 => Start::chess960(number)?,
            _ if is_chess960 && !text.contains(' ') => Start::chess960_with(&board(&text)?)?,
            _ => {
                let setup: Setup = text.parse().map_err(Problem::syntax)?;
                let is_chess960 = is_chess960 || self.start.variant().is_chess960();
                let variant = guess_variant(&setup, Variant::from_chess960_flag(is_chess960));
                let start = StartPosition::new(&setup, variant, Unreachable::Waive);
                let start = start.map_err(StartError::from)?;
                self.waived = start.waived;
                Start::from_position(start.position, variant)
            }
        };
        Ok(())
    }

    /// Reads one word of a line such as `unsupervised blitz`, if it is such a word.
    fn read_kind_of_game(&mut self, words: &mut Words<'_>) -> bool {
        let categories = [Category::Standard, Category::Rapid, Category::Blitz];
        if let Some(category) = categories
            .into_iter()
            .find(|category| words.take(&[&category.to_string()]))
        {
            self.conditions.category = Some(category);
        } else if words.take(&["supervised"]) {
            self.conditions.supervision = Supervision::Supervised;
        } else if words.take(&["unsupervised"]) {
            self.conditions.supervision = Supervision::Unsupervised;
        } else {
            return false;
        }
        true
    }
}

/// Reads the first field of a FEN, or White's first rank alone, which Black's then mirrors.
pub(super) fn board(text: &str) -> Result<Board, Problem> {
    let placement = match text.contains('/') {
        true => text.to_owned(),
        false => format!(
            "{}/pppppppp/8/8/8/8/PPPPPPPP/{}",
            text.to_lowercase(),
            text.to_uppercase()
        ),
    };
    let setup: Setup = format!("{placement} w - -")
        .parse()
        .map_err(Problem::syntax)?;
    Ok(setup.board)
}
