//! Where castling leaves its pieces, for probes that edit boards.

use arbiter_types::{File, Move, Square, Wing};

/// The squares on which the king and the rook end, if the move is castling. It need not be legal.
pub(crate) fn castling_ends(candidate: Move) -> Option<[Square; 2]> {
    let files = match candidate.castling_wing()? {
        Wing::Kingside => [File::G, File::F],
        Wing::Queenside => [File::C, File::D],
    };
    Some(files.map(|file| Square::new(file, candidate.from.rank())))
}
