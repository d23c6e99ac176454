//! Counting the legal moves of four sibling boards at once, one in each lane.
//!
//! Every board is counted in full, by check and pin masks as the ordinary generator does. The few
//! branches only skip kinds of piece that none of the four boards has.

use arbiter_types::{Colour, File, Square};

use super::Batch;
use super::axis::{ANTIDIAGONAL, Axis, DIAGONAL, FILE, KingLine, RANK, landing};
use crate::board::Board;
use crate::castling::Castling;
use crate::lanes::{Lanes, RankCounts, Vector};
use crate::side::Side;
use crate::{Bitboard, attacks};

impl Batch {
    /// The moves of all the boards. `Us` is the side to move on them.
    #[inline(always)]
    pub fn count_in_fours<Us: Side>(&mut self, parent: &Board) -> u32 {
        self.pad();
        let family = Siblings::of::<Us>(parent);
        let mut count = self.en_passant_captures;
        for group in 0..self.len.div_ceil(4) {
            let boards = Boards {
                ours: load(&self.ours, group),
                theirs: load(&self.theirs, group),
                pawns: load(&self.pawns, group),
                knights: load(&self.knights, group),
                diagonal_sliders: load(&self.diagonal_sliders, group),
                orthogonal_sliders: load(&self.orthogonal_sliders, group),
            };
            count += boards.count_moves::<Us>(&family);
        }
        count
    }

    /// Fills the last group with boards that have no move: we hold every square, with no piece.
    #[inline(always)]
    fn pad(&mut self) {
        let spare = self.len..self.len + 4;
        self.ours[spare.clone()].fill(Bitboard::FULL);
        self.pawns[spare.clone()].fill(Bitboard::EMPTY);
        self.orthogonal_sliders[spare].fill(Bitboard::EMPTY);
    }
}

#[inline(always)]
fn load(field: &[Bitboard], group: usize) -> Vector {
    Vector::new(field.as_chunks().0[group])
}

/// What all the siblings have in common. The opponent's move can only take pieces from us.
struct Siblings {
    king: Square,
    rank: KingLine<RANK>,
    file: KingLine<FILE>,
    diagonal: KingLine<DIAGONAL>,
    antidiagonal: KingLine<ANTIDIAGONAL>,
    knights: Bitboard,
    /// Those whose path none of our own pieces blocks.
    castling_rooks: Bitboard,
    may_promote: bool,
}

impl Siblings {
    #[inline(always)]
    fn of<Us: Side>(parent: &Board) -> Self {
        let (king, ours) = (parent.king::<Us>(), parent.side::<Us>());
        let mut castling_rooks = parent.castling_rooks & ours;
        for rook in castling_rooks {
            if Castling::new(king, rook).path().intersects(ours) {
                castling_rooks ^= Bitboard::of(rook);
            }
        }
        let [rank, file, diagonal, antidiagonal] = attacks::lines_through(king);
        Self {
            king,
            rank: KingLine::new(Bitboard::of(king), rank),
            file: KingLine::new(Bitboard::of(king), file),
            diagonal: KingLine::new(Bitboard::of(king), diagonal),
            antidiagonal: KingLine::new(Bitboard::of(king), antidiagonal),
            knights: parent.knights & ours,
            castling_rooks,
            may_promote: (parent.pawns & ours)
                .shift(Us::FORWARD)
                .intersects(Us::LAST_RANK),
        }
    }
}

struct Boards {
    ours: Vector,
    theirs: Vector,
    pawns: Vector,
    knights: Vector,
    diagonal_sliders: Vector,
    orthogonal_sliders: Vector,
}

/// What the opponent's pieces do to our king.
struct Threats {
    /// The squares that the king may not enter or cross.
    danger: Vector,
    checkers: Vector,
    /// The squares that the king and an enemy slider see from opposite sides. Our pieces there are
    /// pinned, and the empty ones are where a check can be blocked.
    crossfire: Vector,
}

/// Which of our pieces may move along each axis, and where moves may end.
struct Freedom {
    unpinned: Vector,
    rank: Vector,
    file: Vector,
    diagonal: Vector,
    antidiagonal: Vector,
    targets: Vector,
}

impl Boards {
    #[inline(always)]
    fn count_moves<Us: Side>(&self, family: &Siblings) -> u32 {
        let none = Vector::splat(Bitboard::EMPTY);
        let has_orthogonals = !self.orthogonal_sliders.is_empty();
        let has_diagonals = !self.diagonal_sliders.is_empty();

        let mut threats = self.leapers_threats::<Us>(family.king);
        let [mut rank, mut file, mut diagonal, mut antidiagonal] = [none; 4];
        if has_orthogonals {
            rank = self.add_threats::<Us, _>(
                family.king,
                &family.rank,
                self.orthogonal_sliders,
                &mut threats,
            );
            file = self.add_threats::<Us, _>(
                family.king,
                &family.file,
                self.orthogonal_sliders,
                &mut threats,
            );
        }
        if has_diagonals {
            diagonal = self.add_threats::<Us, _>(
                family.king,
                &family.diagonal,
                self.diagonal_sliders,
                &mut threats,
            );
            antidiagonal = self.add_threats::<Us, _>(
                family.king,
                &family.antidiagonal,
                self.diagonal_sliders,
                &mut threats,
            );
        }
        let unpinned = self.ours & !threats.crossfire;
        let freedom = Freedom {
            unpinned,
            rank: unpinned | rank,
            file: unpinned | file,
            diagonal: unpinned | diagonal,
            antidiagonal: unpinned | antidiagonal,
            targets: self.targets(&threats),
        };

        // No square is reached by more than 8 slides, 8 leaps and the copies for 3 promotions, so no
        // rank collects more than 8 × 22 moves.
        let mut counts = RankCounts::of(self.king_moves(family, &threats));
        self.count_pawn_moves::<Us>(family, &freedom, &mut counts);
        if has_orthogonals {
            let sliders = self.orthogonal_sliders & self.ours;
            self.count_slides::<RANK>(sliders & freedom.rank, freedom.targets, &mut counts);
            self.count_slides::<FILE>(sliders & freedom.file, freedom.targets, &mut counts);
        }
        if has_diagonals {
            let sliders = self.diagonal_sliders & self.ours;
            self.count_slides::<DIAGONAL>(sliders & freedom.diagonal, freedom.targets, &mut counts);
            self.count_slides::<ANTIDIAGONAL>(
                sliders & freedom.antidiagonal,
                freedom.targets,
                &mut counts,
            );
        }
        for knight in family.knights {
            let is_stuck = (freedom.unpinned & Vector::splat(Bitboard::of(knight))).where_empty();
            counts.add(Vector::splat(attacks::knight(knight)) & freedom.targets & !is_stuck);
        }
        counts.total()
    }

    #[inline(always)]
    fn occupied(&self) -> Vector {
        self.ours | self.theirs
    }

    #[inline(always)]
    fn leapers_threats<Us: Side>(&self, king: Square) -> Threats {
        let (pawns, knights) = (self.pawns & self.theirs, self.knights & self.theirs);
        let their_king = self.theirs
            & !(self.pawns | self.knights | self.diagonal_sliders | self.orthogonal_sliders);
        let two_files = Bitboard::file(File::A) | Bitboard::file(File::B);
        let far_aside = (knights & Vector::splat(!two_files)).shift(-2)
            | knights.shift(2) & Vector::splat(!two_files);
        // Each of these is then moved one rank, or two, in both directions.
        let beside_king = aside(their_king);
        let by_one_rank = far_aside | beside_king | their_king;
        let by_two_ranks = aside(knights);
        Threats {
            danger: aside(pawns).shift(Us::Opponent::FORWARD)
                | beside_king
                | by_one_rank.shift(8)
                | by_one_rank.shift(-8)
                | by_two_ranks.shift(16)
                | by_two_ranks.shift(-16),
            checkers: pawns & Vector::splat(Us::pawn_attacks(Bitboard::of(king)))
                | knights & Vector::splat(attacks::knight(king)),
            crossfire: Vector::splat(Bitboard::EMPTY),
        }
    }

    /// Adds what the enemy's sliders do along one axis, and returns that axis's crossfire.
    #[inline(always)]
    fn add_threats<Us: Side, const STEP: i32>(
        &self,
        king: Square,
        line: &KingLine<STEP>,
        sliders: Vector,
        threats: &mut Threats,
    ) -> Vector {
        let sliders = sliders & self.theirs;
        let axis = Axis::<STEP>::new(!self.occupied());
        let none = Vector::splat(Bitboard::EMPTY);
        // A king on its first rank has nothing behind it, and a ray that leaves that rank concerns
        // it for one step only.
        let is_at_home = STEP != RANK && Us::FIRST_RANK.contains(king);
        let ([up, down], [seen_above, seen_below]) = match Us::COLOUR {
            Colour::White if is_at_home => (
                [sliders.shift(STEP) & landing(STEP), axis.down(sliders)],
                [line.up(self.occupied()), none],
            ),
            Colour::Black if is_at_home => (
                [axis.up(sliders), sliders.shift(-STEP) & landing(-STEP)],
                [none, line.down(self.occupied())],
            ),
            _ => (
                [axis.up(sliders), axis.down(sliders)],
                [line.up(self.occupied()), line.down(self.occupied())],
            ),
        };
        let checkers = (seen_above | seen_below) & sliders;
        // The king cannot step back from a check, although its body hides that square. A wrap
        // round the edge is harmless: it is no step of the king's, and a check forbids castling.
        let behind_king = (up & line.king).shift(STEP) | (down & line.king).shift(-STEP);
        let crossfire = seen_above & down | seen_below & up;
        threats.danger = threats.danger | up | down | behind_king;
        threats.checkers = threats.checkers | checkers;
        threats.crossfire = threats.crossfire | crossfire;
        crossfire
    }

    /// Where a move by any piece but the king may end.
    #[inline(always)]
    fn targets(&self, threats: &Threats) -> Vector {
        let checkers = threats.checkers;
        let at_most_one = (checkers & checkers.minus(Vector::splat(Bitboard(1)))).where_empty();
        let remedies = checkers | threats.crossfire & !self.theirs;
        (checkers.where_empty() | remedies & at_most_one) & !self.ours
    }

    /// The king's steps, and the squares of the rooks that it can castle with.
    #[inline(always)]
    fn king_moves(&self, family: &Siblings, threats: &Threats) -> Vector {
        let mut moves = Vector::splat(attacks::king(family.king)) & !(self.ours | threats.danger);
        for rook in family.castling_rooks {
            let castling = Castling::new(family.king, rook);
            let obstacles = self.theirs & Vector::splat(castling.path())
                | threats.danger & Vector::splat(castling.king_route());
            let free_rooks = self.orthogonal_sliders & self.ours & !threats.crossfire;
            moves =
                moves | free_rooks & Vector::splat(Bitboard::of(rook)) & obstacles.where_empty();
        }
        moves
    }

    #[inline(always)]
    fn count_pawn_moves<Us: Side>(
        &self,
        family: &Siblings,
        freedom: &Freedom,
        counts: &mut RankCounts,
    ) {
        let (pawns, empty) = (self.pawns & self.ours, !self.occupied());
        let steps = (pawns & freedom.file).shift(Us::FORWARD) & empty;
        let double_steps = (steps & Vector::splat(Us::THIRD_RANK)).shift(Us::FORWARD) & empty;
        let (west, east) = match Us::WEST.abs() {
            DIAGONAL => (freedom.diagonal, freedom.antidiagonal),
            _ => (freedom.antidiagonal, freedom.diagonal),
        };
        let victims = self.theirs & freedom.targets;
        let moves = [
            (steps | double_steps) & freedom.targets,
            (pawns & west).shift(Us::WEST) & landing(Us::WEST) & victims,
            (pawns & east).shift(Us::EAST) & landing(Us::EAST) & victims,
        ];
        counts.add(moves[0]);
        counts.add(moves[1]);
        counts.add(moves[2]);
        if family.may_promote {
            counts.add(other_promotions::<Us>(moves[0]));
            counts.add(other_promotions::<Us>(moves[1]));
            counts.add(other_promotions::<Us>(moves[2]));
        }
    }

    #[inline(always)]
    fn count_slides<const STEP: i32>(
        &self,
        sliders: Vector,
        targets: Vector,
        counts: &mut RankCounts,
    ) {
        let axis = Axis::<STEP>::new(!self.occupied());
        counts.add(axis.up(sliders) & targets);
        counts.add(axis.down(sliders) & targets);
    }
}

/// The squares one file to either side.
#[inline(always)]
fn aside(squares: Vector) -> Vector {
    squares.shift(1) & landing(1) | squares.shift(-1) & landing(-1)
}

/// Three squares for each target on the last rank, to stand for the three other choices of piece.
#[inline(always)]
fn other_promotions<Us: Side>(targets: Vector) -> Vector {
    let promotions = targets & Vector::splat(Us::LAST_RANK);
    promotions | promotions.shift(-Us::FORWARD) | promotions.shift(-2 * Us::FORWARD)
}
