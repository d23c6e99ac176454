//! Reading all three dialects of FEN.

use std::borrow::Cow;
use std::str::FromStr;

use super::{FenError, FenField, FenProblem, outermost_rook};
use crate::{
    Board, CastlingRights, Colour, Excerpt, File, Piece, Rank, Setup, Square, Variant, Wing,
};

impl FromStr for Setup {
    type Err = FenError;

    /// Reads FEN, X-FEN or Shredder-FEN with four to six fields, ignoring quotes around it and
    /// stray spaces. Missing counters are `0 1`, and move number 0 is read as 1.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let text = with_plain_characters(text);
        let mut setup = Self::EMPTY;
        let rest = read_placement(text.trim_matches(is_wrapping), &mut setup.board)?;
        let mut fields = rest.split_ascii_whitespace();
        let mut required = |field: FenField| {
            fields
                .next()
                .ok_or_else(|| field.error(FenProblem::Missing))
        };

        setup.side_to_move = read_side_to_move(required(FenField::SideToMove)?)?;
        setup.castling = read_castling(required(FenField::Castling)?, &setup.board)?;
        setup.en_passant = read_en_passant(required(FenField::EnPassant)?)?;
        if let Some(text) = fields.next() {
            setup.halfmove_clock = read_counter(text, FenField::HalfmoveClock)?;
        }
        if let Some(text) = fields.next() {
            setup.fullmove_number = read_counter(text, FenField::FullmoveNumber)?.max(1);
        }
        match fields.next() {
            Some(extra) => {
                Err(FenField::FullmoveNumber.error(FenProblem::TrailingText(Excerpt::new(extra))))
            }
            None => Ok(setup),
        }
    }
}

/// Undoes what web pages and word processors do to the spaces, dashes and quotes of a FEN.
fn with_plain_characters(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let plain = |character: char| match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{2018}'..='\u{201f}' => '"',
        '\u{200b}' | '\u{feff}' => ' ',
        _ if character.is_whitespace() => ' ',
        _ => character,
    };
    Cow::Owned(text.chars().map(plain).collect())
}

fn is_wrapping(character: char) -> bool {
    character.is_ascii_whitespace() || matches!(character, '"' | '\'' | '`')
}

/// What each byte of the first field puts on the board, and how many squares it covers.
const SYMBOLS: [(Option<Piece>, u8); 256] = {
    let mut symbols = [(None, 0); 256];
    let mut byte = 0;
    while byte < 128 {
        symbols[byte as usize] = match Piece::from_letter(byte as char) {
            Some(piece) => (Some(piece), 1),
            None if b'1' <= byte && byte <= b'8' => (None, byte - b'0'),
            None => (None, 0),
        };
        byte += 1u8;
    }
    symbols
};

/// Reads the first field and returns what follows it. Finding its end in the same pass saves a
/// tenth of the time that a FEN takes.
fn read_placement<'a>(text: &'a str, board: &mut Board) -> Result<&'a str, FenError> {
    // Squares are counted in reading order, from a8; `row_end` is the count after this rank.
    let (mut seen, mut row_end, mut length) = (0, 8, 0);
    while let Some(&byte) = text.as_bytes().get(length) {
        let (piece, width) = SYMBOLS[usize::from(byte)];
        if width > 0 && seen < row_end {
            board[Square::from_index(seen).flip_rank()] = piece;
            seen += usize::from(width);
        } else if byte == b'/' && seen == row_end {
            row_end += 8;
        } else if byte.is_ascii_whitespace() {
            break;
        } else {
            return Err(placement_error(text));
        }
        length += 1;
    }
    if seen == 64 && row_end == 64 {
        Ok(&text[length..])
    } else {
        Err(placement_error(text))
    }
}

/// Finds out what is wrong with a first field that [`read_placement`] refused.
#[cold]
fn placement_error(text: &str) -> FenError {
    let Some(text) = text.split_ascii_whitespace().next() else {
        return FenField::Placement.error(FenProblem::Missing);
    };
    let rank_count = text.split('/').count();
    let mut problem = FenProblem::RankCount(rank_count);
    if rank_count == 8 {
        let mut rows = text.split('/').zip(Rank::ALL.into_iter().rev());
        problem = rows
            .find_map(|(row, rank)| row_problem(row, rank))
            .unwrap_or(problem);
    }
    FenField::Placement.error(problem)
}

fn row_problem(row: &str, rank: Rank) -> Option<FenProblem> {
    let mut squares = 0;
    for character in row.chars() {
        match SYMBOLS.get(character as usize) {
            Some(&(_, width)) if width > 0 => squares += usize::from(width),
            _ => {
                return Some(FenProblem::NotAPiece {
                    rank,
                    character: character.into(),
                });
            }
        }
    }
    (squares != 8).then_some(FenProblem::RankLength { rank, squares })
}

fn read_side_to_move(text: &str) -> Result<Colour, FenError> {
    match text {
        "w" | "W" => Ok(Colour::White),
        "b" | "B" => Ok(Colour::Black),
        _ => Err(FenField::SideToMove.error(FenProblem::NotAColour(Excerpt::new(text)))),
    }
}

#[inline]
fn read_castling(text: &str, board: &Board) -> Result<CastlingRights, FenError> {
    let mut rights = CastlingRights::NONE;
    if text == "-" {
        return Ok(rights);
    }
    for letter in text.chars() {
        let colour = if letter.is_ascii_uppercase() {
            Colour::White
        } else {
            Colour::Black
        };
        let rook = match letter.to_ascii_lowercase() {
            'k' => outermost_rook(board, colour, Wing::Kingside),
            'q' => outermost_rook(board, colour, Wing::Queenside),
            other => match File::from_letter(other) {
                Some(file) => Square::new(file, Rank::First.relative_to(colour)),
                None => return Err(FenField::Castling.error(FenProblem::NotARight(letter.into()))),
            },
        };
        if rights.contains(rook) {
            return Err(FenField::Castling.error(FenProblem::RepeatedRight(letter.into())));
        }
        rights.insert(rook);
    }
    Ok(rights)
}

fn read_en_passant(text: &str) -> Result<Option<Square>, FenError> {
    if text == "-" {
        return Ok(None);
    }
    text.parse()
        .map(Some)
        .map_err(|_| FenField::EnPassant.error(FenProblem::NotASquare(Excerpt::new(text))))
}

#[inline]
fn read_counter(text: &str, field: FenField) -> Result<u32, FenError> {
    text.parse()
        .map_err(|_| field.error(FenProblem::NotACounter(Excerpt::new(text))))
}

impl Variant {
    /// Chess960 if a FEN plainly means it: its castling rights exist only there, and they are
    /// written as file letters or held by both sides. One odd `K` is more likely a mistake.
    /// Arbiter's own commands guess with `arbiter_oracle::guess_variant`, which accepts that too.
    #[doc(hidden)]
    pub fn evident_in(fen: &str) -> Self {
        let Ok(setup) = fen.parse::<Setup>() else {
            return Self::Standard;
        };
        let field = fen
            .trim_matches(is_wrapping)
            .split_whitespace()
            .nth(2)
            .unwrap_or_default();
        let has_file_letter =
            field.contains(|letter: char| File::from_letter(letter.to_ascii_lowercase()).is_some());
        let is_shuffled = |colour: Colour| {
            Setup {
                castling: setup.castling.of(colour).collect(),
                ..setup
            }
            .implied_variant()
            .is_chess960()
        };
        let shuffled_sides = Colour::ALL
            .into_iter()
            .filter(|&colour| is_shuffled(colour))
            .count();
        Self::from_chess960_flag(shuffled_sides == 2 || (shuffled_sides == 1 && has_file_letter))
    }
}
