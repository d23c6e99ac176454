//! Taking a line apart, word by word.

use std::collections::VecDeque;

use arbiter_types::{Colour, Piece, PieceKind, Square};

use super::Problem;

/// The words of a line that have not been used yet. Keywords match in any letter case.
#[derive(Clone)]
pub(super) struct Words<'a>(VecDeque<&'a str>);

impl<'a> Words<'a> {
    /// Splits at spaces and commas, and drops the comment. A comment starts with a word that
    /// starts with `#`, so the `#` of `Qxf7#` is safe.
    pub fn of(line: &'a str) -> Self {
        let is_separator =
            |character: char| character.is_whitespace() || matches!(character, ',' | '\u{feff}');
        let words = line.split(is_separator).filter(|word| !word.is_empty());
        Self(words.take_while(|word| !word.starts_with('#')).collect())
    }

    pub fn peek(&self) -> Option<&'a str> {
        self.0.front().copied()
    }

    pub fn next(&mut self) -> Option<&'a str> {
        self.0.pop_front()
    }

    /// The next word, which has to be there.
    pub fn required(&mut self, what: &str) -> Result<&'a str, Problem> {
        self.next().ok_or_else(|| Problem::missing(what))
    }

    /// Every word that is left, with single spaces between them.
    pub fn rest(&mut self) -> String {
        Vec::from(std::mem::take(&mut self.0)).join(" ")
    }

    /// Takes the next word if it is one of these.
    pub fn take(&mut self, keywords: &[&str]) -> bool {
        let is_next = self.peek().is_some_and(|word| is_one_of(word, keywords));
        is_next && self.next().is_some()
    }

    /// Takes one of these words from anywhere in the line.
    pub fn take_anywhere(&mut self, keywords: &[&str]) -> bool {
        let index = self.position(keywords);
        index.and_then(|index| self.0.remove(index)).is_some()
    }

    /// Splits off whatever follows a keyword.
    pub fn split_after(&mut self, keyword: &str) -> Option<Self> {
        let index = self.position(&[keyword])?;
        let mut tail = self.0.split_off(index);
        tail.pop_front();
        Some(Self(tail))
    }

    fn position(&self, keywords: &[&str]) -> Option<usize> {
        self.0.iter().position(|word| is_one_of(word, keywords))
    }

    pub fn colour(&mut self) -> Option<Colour> {
        Colour::ALL
            .into_iter()
            .find(|colour| self.take(&[colour.name(), &format!("{}:", colour.name())]))
    }

    pub fn square(&mut self) -> Result<Square, Problem> {
        self.required("a square")?.parse().map_err(Problem::syntax)
    }

    /// Every word that is left, as squares. `g1f3` and `g1-f3` are two.
    pub fn squares(&mut self) -> Result<Vec<Square>, Problem> {
        let mut squares = Vec::new();
        while let Some(word) = self.next() {
            let pair = word.split_at_checked(2).and_then(|(from, to)| {
                Some([
                    from.parse::<Square>().ok()?,
                    to.trim_start_matches(['-', 'x']).parse().ok()?,
                ])
            });
            match pair {
                Some(pair) => squares.extend(pair),
                None => squares.push(word.parse().map_err(Problem::syntax)?),
            }
        }
        Ok(squares)
    }

    /// A piece such as `queen`, `Q` or `black knight`, which is `owner`'s unless the line says.
    pub fn piece(&mut self, owner: Colour) -> Result<Piece, Problem> {
        let colour = self.colour().unwrap_or(owner);
        let word = self.required("a piece")?;
        PieceKind::ALL
            .into_iter()
            .find(|kind| is_one_of(word, &[kind.name(), &kind.letter().to_string()]))
            .map(|kind| kind.of(colour))
            .ok_or_else(|| Problem::not_a(word, "a piece, such as `queen`"))
    }

    /// Refuses any word that is left.
    pub fn end(&self) -> Result<(), Problem> {
        match self.peek() {
            Some(word) => Err(Problem::unexpected(word, "the end of the line")),
            None => Ok(()),
        }
    }
}

fn is_one_of(word: &str, keywords: &[&str]) -> bool {
    keywords
        .iter()
        .any(|keyword| word.eq_ignore_ascii_case(keyword))
}
