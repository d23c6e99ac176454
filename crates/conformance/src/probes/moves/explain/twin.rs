//! A position like a shrunk one, but with more that could move.

use arbiter_reference::Position;
use arbiter_types::{Move, PieceKind, Rules, Setup, Square};

use crate::SubjectError;
use crate::generate::{Case, fit_counters, is_plausible};
use crate::probe::{Connection, ProbeEvidence};
use crate::probes::moves::evidence::Evidence;

/// Asks about this position with a knight and a bishop added for the player to move. They have
/// several moves each, and take away none of the others. There is no answer if they have no room.
pub(super) fn ask_with_more_pieces(
    connection: &mut Connection<'_>,
    like: &Evidence,
    mut setup: Setup,
) -> Result<Option<Evidence>, SubjectError> {
    let variant = like.question.case.variant;
    fit_counters(&mut setup);
    let with_piece = |setup: Setup, kind: PieceKind| {
        let before = Position::from_setup(&setup).ok()?;
        let (colour, moves) = (setup.side_to_move, before.legal_moves());
        let empty = (Square::ALL.into_iter()).filter(|&it| setup.board[it].is_none());
        // Off the king's lines, a piece cannot get in the way of a check that is only imagined.
        let mut free = empty.filter(|&it| line_between(before.king(colour), it).is_none());
        free.find_map(|square| {
            let mut twin = setup;
            twin.board[square] = Some(kind.of(colour));
            fit_counters(&mut twin);
            let legal: Vec<Move> = Position::from_setup(&twin).ok()?.legal_moves();
            let is_fit = legal.len() >= moves.len() + 6
                && moves.iter().all(|it| legal.contains(it))
                && is_plausible(&twin, variant);
            is_fit.then_some(twin)
        })
    };
    let twin =
        with_piece(setup, PieceKind::Knight).and_then(|it| with_piece(it, PieceKind::Bishop));
    let question = twin.map(|twin| like.question.with_case(Case::new(twin, variant)));
    (question.map(|it| Evidence::obtain(connection, it.with_depth(None)))).transpose()
}

/// The squares strictly between two others, if those share a rank, file or diagonal.
pub(super) fn line_between(one: Square, other: Square) -> Option<Vec<Square>> {
    let files = other.file().index() as i32 - one.file().index() as i32;
    let ranks = other.rank().index() as i32 - one.rank().index() as i32;
    let step = |it| one.offset(it * files.signum(), it * ranks.signum());
    (files == 0 || ranks == 0 || files.abs() == ranks.abs())
        .then(|| (1..files.abs().max(ranks.abs())).filter_map(step).collect())
}
