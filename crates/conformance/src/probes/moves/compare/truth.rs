//! What an engine says of a question.

use arbiter_types::{Move, Rules, UciMove, Variant};

use crate::Field;
use crate::correct::perft;
use crate::probe::Capabilities;

/// Article 9.3: the halfmove clock from which a draw may be claimed.
pub(crate) const FIFTY_MOVES: u32 = 100;

/// Article 9.6.2: the halfmove clock at which the game is drawn, and no rule reads it any more.
pub(crate) const SEVENTY_FIVE_MOVES: u32 = 150;

/// The right answers that are always needed. The others are worked out from `position`, and only
/// if the subject gives them.
pub(crate) struct Truth<R> {
    pub position: R,
    pub variant: Variant,
    pub occurrences: usize,
    /// The legal moves, in the order of their [`key`]s.
    pub legal: Vec<(u32, Move)>,
    /// The perft count below each of those, if a divide was asked for.
    pub counts: Option<Vec<u64>>,
}

impl<R: Rules> Truth<R> {
    /// `line` holds the positions of a case, from its start to its end.
    pub fn of(line: &[R], variant: Variant) -> Self {
        let (position, earlier) = line.split_last().expect("a case has a first position");
        let keyed = |legal: Move| (key(legal.to_uci(variant)), legal);
        let mut legal: Vec<_> = position.legal_moves().into_iter().map(keyed).collect();
        legal.sort_unstable_by_key(|&(key, _)| key);
        Self {
            position: position.clone(),
            variant,
            occurrences: position.occurrences(earlier),
            legal,
            counts: None,
        }
    }

    /// Adds the counts of a divide, as this subject reckons its depth.
    pub fn divided(mut self, depth: Option<u32>, capabilities: &Capabilities) -> Self {
        self.counts = depth.map(|depth| {
            let below = depth.saturating_sub(1) + capabilities.extra_divide_depth;
            let count = |&(_, first): &(u32, Move)| perft(&self.position.after(first), below);
            self.legal.iter().map(count).collect()
        });
        self
    }

    /// The answer to a yes-or-no field.
    pub fn status(&self, field: Field) -> Option<bool> {
        Some(match field {
            Field::Check => self.position.is_check(),
            Field::Checkmate => self.legal.is_empty() && self.position.is_checkmate(),
            Field::Stalemate => self.legal.is_empty() && self.position.is_stalemate(),
            Field::Insufficient => self.position.has_insufficient_material(),
            Field::Threefold => self.occurrences >= 3,
            Field::Fifty => self.position.halfmove_clock() >= FIFTY_MOVES,
            _ => return None,
        })
    }

    /// The perft count at the question's depth, or at depth 1.
    pub fn total(&self) -> u64 {
        match &self.counts {
            Some(counts) => counts.iter().sum(),
            None => self.legal.len() as u64,
        }
    }

    /// Where a move is in [`legal`](Self::legal), in either spelling of castling.
    pub fn index_of(&self, uci: UciMove) -> Option<usize> {
        let find = |uci| {
            self.legal
                .binary_search_by_key(&key(uci), |&(key, _)| key)
                .ok()
        };
        find(uci).or_else(|| {
            find(
                uci.to_move(&self.position, self.variant)
                    .to_uci(self.variant),
            )
        })
    }
}

/// A number that tells moves apart, and is quicker to sort by than their text.
#[inline]
pub(super) fn key(uci: UciMove) -> u32 {
    let promotion = uci.promotion.map_or(0, |piece| piece.index() + 1);
    (uci.from.index() << 9 | uci.to.index() << 3 | promotion) as u32
}
