//! A loader that loses, misplaces or mistakes one piece, seen in the moves alone.
//!
//! Many faults of the generator give the list of such a position too: a subject that overlooks a
//! pin moves as if the pinning piece were gone. So the other player's moves must agree as well,
//! unless the one list is past doubt.

use std::collections::{HashSet, VecDeque};

use arbiter_bitboard::Position;
use arbiter_types::{Colour, Move, Piece, PieceKind, Rules, Square};

use crate::generate::{Case, fit_counters, is_plausible};
use crate::probe::{Capabilities, Connection, Diagnosis, ProbeEvidence};
use crate::probes::moves::compare::{Difference, Truth, differences};
use crate::probes::moves::evidence::{Evidence, Symptom};
use crate::{Kind, Rule, SubjectError};

/// A longer game is not about loading.
const MOST_PLIES: usize = 8;

/// Enough for a king to walk anywhere.
const MOST_POSITIONS_SEARCHED: usize = 4000;

/// A way to get one piece of a FEN wrong.
#[derive(Clone, Copy)]
struct Misreading {
    square: Square,
    piece: Piece,
    /// What the subject has instead, and where.
    instead: Option<(Square, Piece)>,
}

pub(super) fn explain(
    connection: &mut Connection<'_>,
    evidence: &Evidence,
    symptom: Symptom,
    usual: &Diagnosis,
) -> Result<Option<Diagnosis>, SubjectError> {
    let (capabilities, case) = (connection.capabilities, &evidence.question.case);
    // A subject that writes a FEN shows its board, and a total fits too many boards.
    let is_open = matches!(symptom, Symptom::Missing(_) | Symptom::Extra(_))
        && evidence.reply().is_some_and(|reply| reply.fen.is_none())
        && capabilities.loads_fen
        && capabilities.plays_moves
        && case.moves.len() <= MOST_PLIES;
    if !is_open {
        return Ok(None);
    }
    let mut fitting = Misreading::all_of(case);
    fitting.retain(|it| it.gives(evidence, &capabilities));
    let Some(&likeliest) = fitting.first() else {
        return Ok(None);
    };
    let named =
        |it: &Misreading| Diagnosis::new(Rule::FenPlacement, Kind::WrongLoad, it.sentence());
    if likeliest.is_plain_from(evidence) {
        return Ok(Some(named(&likeliest)));
    }
    let Some(other_side) = likeliest.for_other_player(case) else {
        // Untested, the guess serves only to join a finding that has borne it out elsewhere.
        let mut usual = usual.clone();
        usual.may_be.push((Rule::FenPlacement, Kind::WrongLoad));
        return Ok((usual.kind == Kind::ExtraMove).then_some(usual));
    };
    let question = evidence.question.with_case(other_side).with_depth(None);
    let answer = Evidence::obtain(connection, question)?;
    let is_wrong = (answer.symptoms().iter()).any(|it| it.is_in_move_list());
    let borne_out = (fitting.iter()).find(|it| is_wrong && it.gives(&answer, &capabilities));
    Ok(borne_out.map(named))
}

impl Misreading {
    /// Lost pieces come first, since a piece that is out of the way looks lost.
    fn all_of(case: &Case) -> Vec<Self> {
        let (board, mut all) = (&case.setup.board, Vec::new());
        for (square, piece) in board.pieces() {
            let empty = Square::ALL.into_iter().filter(|&to| board[to].is_none());
            let kinds = PieceKind::ALL.into_iter();
            let others = kinds.flat_map(|kind| Colour::ALL.map(|colour| (square, kind.of(colour))));
            let wrong = others.chain(empty.map(|to| (to, piece))).map(Some);
            all.extend(wrong.chain([None]).map(|instead| Self {
                square,
                piece,
                instead,
            }));
        }
        all.sort_by_key(|it| it.instead.is_some());
        all
    }

    /// The positions of a case as the subject would have them, if they are legal.
    fn positions(self, case: &Case) -> Option<Vec<Position>> {
        let mut case = case.clone();
        case.setup.board[self.square] = None;
        case.setup.castling.remove(self.square);
        if let Some((square, piece)) = self.instead {
            case.setup.board[square] = Some(piece);
        }
        (self.instead != Some((self.square, self.piece))).then(|| case.positions())?
    }

    /// Whether the answer is exactly right for the misread position.
    fn gives(self, evidence: &Evidence, capabilities: &Capabilities) -> bool {
        let case = &evidence.question.case;
        self.positions(case).is_some_and(|line| {
            let truth = Truth::of(&line, case.variant);
            let found = differences(&truth, &evidence.outcome, capabilities);
            (found.iter()).all(|it| matches!(it, Difference::Convention(_)))
        })
    }

    /// Whether a lost piece shows twice in one list: it has no moves, and others pass its square.
    fn is_plain_from(self, evidence: &Evidence) -> bool {
        let is_its_move = |it: &_| matches!(it, Difference::Missing(it) if it.from == self.square);
        self.instead.is_none()
            && evidence.moves().is_empty()
            && self.piece.colour == evidence.position().side_to_move()
            && evidence.differences.iter().any(is_its_move)
            && (evidence.differences.iter()).any(|it| matches!(it, Difference::Extra(_)))
    }

    /// The same board with the other player to move: after some moves, or else by the FEN.
    fn for_other_player(self, case: &Case) -> Option<Case> {
        let mut other = case.clone();
        if let Some(line) = self.telling_line(case) {
            other.moves.extend(line);
            return Some(other);
        }
        other.setup.side_to_move = case.setup.side_to_move.opponent();
        other.setup.en_passant = None;
        fit_counters(&mut other.setup);
        (other.moves.is_empty() && is_plausible(&other.setup, other.variant)).then_some(other)
    }

    /// Moves that are legal either way, after which the other player's moves tell the two apart.
    fn telling_line(self, case: &Case) -> Option<Vec<Move>> {
        let start: Position = case.position()?;
        let mut open = VecDeque::from([(start, self.positions(case)?.pop()?, Vec::new())]);
        let mut seen = HashSet::new();
        while let Some((real, misread, line)) = open.pop_front() {
            let (legal, is_other_side) = (real.legal_moves(), line.len() % 2 == 1);
            let common: Vec<Move> = (legal.iter().copied())
                .filter(|&it| misread.is_legal(it))
                .collect();
            if is_other_side && common.len() < legal.len().max(misread.legal_moves().len()) {
                return Some(line);
            }
            let quiet = (common.into_iter()).filter(|it| real.piece_at(it.to).is_none());
            // The first player only waits.
            for next in quiet.take(if is_other_side { usize::MAX } else { 2 }) {
                let after = real.after(next);
                let board = after.to_setup(Default::default()).board;
                if seen.len() < MOST_POSITIONS_SEARCHED && seen.insert((board, is_other_side)) {
                    open.push_back((after, misread.after(next), [&line[..], &[next]].concat()));
                }
            }
        }
        None
    }

    fn sentence(self) -> String {
        let mistake = match self.instead {
            None => "were not there".to_owned(),
            Some((square, piece)) if square == self.square => format!("were a {piece}"),
            Some((square, _)) => format!("stood on {square}"),
        };
        format!(
            "After loading the FEN, the subject answers as if the {} on {} {mistake}: it lists \
             exactly the moves of such a position.",
            self.piece, self.square
        )
    }
}
