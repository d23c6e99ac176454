//! The named cases: each rule beside its nearest opposite, in both colours and on both wings.
//!
//! They are written in `corpus/cases`, a file for each article, and embedded in the crate.
//!
//! ```
//! use arbiter_cases::corpus;
//!
//! let named = corpus::named("castling/route-attacked/by-bishop-kingside/white").unwrap();
//! assert_eq!(named.article, "3.8.2.2");
//! assert!(!named.legal.contains(&"e1g1".to_owned()));
//! ```

mod entry;
pub mod regression;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arbiter_bitboard::Position;
use arbiter_types::{Move, Rules};
use serde::Serialize;

use crate::case::Case;
use entry::Instance;

/// The version of the form in which [`NamedCase`] serialises. Fields may be added without
/// changing it.
pub const FORMAT: u32 = 1;

/// A named case with every answer about it, as the lines protocol defines them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct NamedCase {
    /// A stable name, such as `castling/route-attacked/by-bishop-kingside/white`. It ends in the
    /// colour that has the move at the end, and then `mirrored` if it is on the other wing.
    pub name: String,
    /// The article that it tests, `II` for the Chess960 guidelines, or `PGN` for notation.
    pub article: String,
    /// What it shows, in a sentence.
    pub description: String,
    /// Where it starts; Shredder-FEN in Chess960.
    pub fen: String,
    /// The moves to play from there, in UCI.
    pub moves: Vec<String>,
    /// Whether it is Chess960.
    pub chess960: bool,
    /// Every legal move after them, sorted.
    pub legal: Vec<String>,
    /// The position after them, with an en passant square only where the capture is legal.
    pub final_fen: String,
    /// Whether the side to move is in check.
    pub check: bool,
    /// Whether it is checkmated.
    pub checkmate: bool,
    /// Whether it is stalemated.
    pub stalemate: bool,
    /// Whether neither side could mate with this material.
    pub insufficient: bool,
    /// Whether the position has occurred three times.
    pub threefold: bool,
    /// Whether a hundred plies have passed with no capture or pawn move.
    pub fifty: bool,
    /// The SAN of each legal move, by its UCI.
    pub san: BTreeMap<String, String>,
    #[serde(skip)]
    case: Case,
}

impl NamedCase {
    /// The position and moves.
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// The case with one engine's answers.
    fn answered_by<R: Rules>(instance: Instance) -> Option<Self> {
        let Instance { case, .. } = &instance;
        let mut earlier: Vec<R> = case.positions()?;
        let position = earlier.pop()?;
        let san = san_by_uci(&position, case);
        Some(Self {
            fen: case.fen(),
            moves: case.uci_moves().map(|uci| uci.to_string()).collect(),
            chess960: case.variant.is_chess960(),
            legal: san.keys().cloned().collect(),
            final_fen: position.fen(case.variant),
            check: position.is_check(),
            checkmate: position.is_checkmate(),
            stalemate: position.is_stalemate(),
            insufficient: position.has_insufficient_material(),
            threefold: position.occurrences(&earlier) >= 3,
            fifty: position.halfmove_clock() >= 100,
            san,
            name: instance.name,
            article: instance.entry.article.clone(),
            description: instance.entry.shows.clone(),
            case: instance.case,
        })
    }
}

fn san_by_uci(position: &impl Rules, case: &Case) -> BTreeMap<String, String> {
    let spell = |legal: Move| {
        let uci = legal.to_uci(case.variant).to_string();
        (uci, arbiter_notation::san(position, legal))
    };
    position.legal_moves().into_iter().map(spell).collect()
}

/// Every named case. Those that programs most often get wrong come first, for the sake of slow
/// subjects; the order may change between versions.
pub fn all() -> &'static [NamedCase] {
    // The fast engine answers, since every check starts here. The tests hold both engines to it.
    static ALL: LazyLock<Vec<NamedCase>> = LazyLock::new(|| {
        entry::instances()
            .filter_map(NamedCase::answered_by::<Position>)
            .collect()
    });
    &ALL
}

/// The case with this name.
pub fn named(name: &str) -> Option<&'static NamedCase> {
    all().iter().find(|named| named.name == name)
}
