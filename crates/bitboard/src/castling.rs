//! The geometry of castling, for a king and a rook on any two files.

use arbiter_types::Square;

use crate::Bitboard;

/// One way to castle. The king and the rook share an end rank.
#[derive(Clone, Copy)]
pub(crate) struct Castling {
    pub king: Square,
    pub rook: Square,
}

impl Castling {
    #[inline(always)]
    pub fn new(king: Square, rook: Square) -> Self {
        Self { king, rook }
    }

    #[inline(always)]
    pub fn king_end(self) -> Square {
        Square::from_index(self.a_file() + usize::from(self.layout().king_end))
    }

    #[inline(always)]
    pub fn rook_end(self) -> Square {
        Square::from_index(self.a_file() + usize::from(self.layout().rook_end))
    }

    /// The squares that the king starts on, crosses or ends on, none of which may be attacked.
    #[inline(always)]
    pub fn king_route(self) -> Bitboard {
        Bitboard(u64::from(self.layout().king_route) << self.a_file())
    }

    /// The squares that must be empty.
    #[inline(always)]
    pub fn path(self) -> Bitboard {
        Bitboard(u64::from(self.layout().path) << self.a_file())
    }

    #[inline(always)]
    fn a_file(self) -> usize {
        self.king.index() / 8 * 8
    }

    #[inline(always)]
    fn layout(self) -> &'static CastlingLayout {
        &LAYOUTS[self.king.index() % 8][self.rook.index() % 8]
    }
}

/// Castling on the first rank: two files, and two sets of files.
#[derive(Clone, Copy)]
struct CastlingLayout {
    king_end: u8,
    rook_end: u8,
    king_route: u8,
    path: u8,
}

/// By the files of the king and the rook. Standard chess is one more case, and no faster.
static LAYOUTS: [[CastlingLayout; 8]; 8] = {
    let mut layouts = [[layout(0, 0); 8]; 8];
    let mut entry = 0;
    while entry < 64 {
        layouts[entry as usize / 8][entry as usize % 8] = layout(entry / 8, entry % 8);
        entry += 1;
    }
    layouts
};

const fn layout(king: u8, rook: u8) -> CastlingLayout {
    let (king_end, rook_end) = if rook > king { (6, 5) } else { (2, 3) };
    let king_route = span(king, king_end);
    CastlingLayout {
        king_end,
        rook_end,
        king_route,
        path: (king_route | span(rook, rook_end)) & !(1 << king | 1 << rook),
    }
}

/// Two files and those between them.
const fn span(one: u8, other: u8) -> u8 {
    (u8::MAX << one ^ u8::MAX << other) | 1 << one | 1 << other
}
