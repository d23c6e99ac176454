//! Counting the legal moves of several sibling boards at once, one in each lane.
//!
//! Every board is counted in full, by check and pin masks as the ordinary generator does. The few
//! branches only skip work that none of the boards needs: a kind of piece that is absent, or a
//! threat that cannot come near the king.

use arbiter_types::{Colour, File, Square};

use super::approaches::Approaches;
use super::axis::{ANTIDIAGONAL, Axis, DIAGONAL, FILE, KingLine, RANK, landing};
use super::{Batch, Boards};
use crate::board::Board;
use crate::castling::Castling;
use crate::lanes::Vector;
use crate::side::Side;
use crate::{Bitboard, attacks};

impl Batch {
    /// The moves of all the boards. `Us` is the side to move on them.
    #[inline(always)]
    pub fn count_in_lanes<Us: Side, V: Vector>(&mut self, parent: &Board) -> u32 {
        self.squares[self.len..][..V::LANES].fill(Bitboard::EMPTY);
        let family = Siblings::<V>::of::<Us>(parent);
        let mut count = self.en_passant_captures;
        for first in (0..self.len).step_by(V::LANES) {
            let is_spare = V::load(&self.squares[first..]).where_empty();
            let tally = self
                .take_boards::<Us, V>(parent, first)
                .tally_moves::<Us>(&family);
            count += (tally & !is_spare).total();
        }
        count
    }
}

/// What all the siblings have in common. The opponent's move can only take pieces from us.
struct Siblings<V> {
    king: Square,
    rank: KingLine<V, RANK>,
    file: KingLine<V, FILE>,
    diagonal: KingLine<V, DIAGONAL>,
    antidiagonal: KingLine<V, ANTIDIAGONAL>,
    approaches: &'static Approaches,
    knights: Bitboard,
    /// Those whose path none of our own pieces blocks.
    castling_rooks: Bitboard,
    /// Their king may have stepped, and ours may step next to it: three ranks in all.
    is_their_king_near: bool,
    may_promote: bool,
}

impl<V: Vector> Siblings<V> {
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
            approaches: Approaches::to(king, !castling_rooks.is_empty()),
            knights: parent.knights & ours,
            castling_rooks,
            is_their_king_near: (king.rank().index())
                .abs_diff(parent.king::<Us::Opponent>().rank().index())
                <= 3,
            may_promote: (parent.pawns & ours)
                .shift(Us::FORWARD)
                .intersects(Us::LAST_RANK),
        }
    }
}

/// What the opponent's pieces do to our king.
struct Threats<V> {
    /// The squares that the king may not enter or cross.
    danger: V,
    checkers: V,
    /// The squares that the king and an enemy slider see from opposite sides. Our pieces there are
    /// pinned, and the empty ones are where a check can be blocked.
    crossfire: V,
}

/// Which of our pieces may move along each axis, and where moves may end.
struct Freedom<V> {
    unpinned: V,
    rank: V,
    file: V,
    diagonal: V,
    antidiagonal: V,
    targets: V,
}

impl<V: Vector> Boards<V> {
    #[inline(always)]
    fn tally_moves<Us: Side>(&self, family: &Siblings<V>) -> V {
        let none = V::splat(Bitboard::EMPTY);
        let has_orthogonals = !self.orthogonal_sliders.is_empty();
        let has_diagonals = !self.diagonal_sliders.is_empty();

        let mut threats = self.leapers_threats::<Us>(family);
        let [mut rank, mut file, mut diagonal, mut antidiagonal] = [none; 4];
        if has_orthogonals {
            let sliders = self.orthogonal_sliders & self.theirs;
            rank = self.add_threats::<Us, _>(family, &family.rank, sliders, &mut threats);
            file = self.add_threats::<Us, _>(family, &family.file, sliders, &mut threats);
        }
        if has_diagonals {
            let sliders = self.diagonal_sliders & self.theirs;
            diagonal = self.add_threats::<Us, _>(family, &family.diagonal, sliders, &mut threats);
            antidiagonal =
                self.add_threats::<Us, _>(family, &family.antidiagonal, sliders, &mut threats);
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
        let mut counts = none.tallying(self.king_moves(family, &threats));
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
            let is_stuck = (freedom.unpinned & V::splat(Bitboard::of(knight))).where_empty();
            counts =
                counts.tallying(V::splat(attacks::knight(knight)) & freedom.targets & !is_stuck);
        }
        counts
    }

    #[inline(always)]
    fn occupied(&self) -> V {
        self.ours | self.theirs
    }

    #[inline(always)]
    fn leapers_threats<Us: Side>(&self, family: &Siblings<V>) -> Threats<V> {
        let (pawns, knights) = (self.pawns & self.theirs, self.knights & self.theirs);
        let mut danger = aside(pawns).shift(Us::Opponent::FORWARD);
        let mut checkers = pawns & V::splat(Us::pawn_attacks(Bitboard::of(family.king)));
        if !(knights & V::splat(family.approaches.knight)).is_empty() {
            let two_files = V::splat(Bitboard::file(File::A) | Bitboard::file(File::B));
            let far_aside = (knights & !two_files).shift(-2) | knights.shift(2) & !two_files;
            danger = danger | up_and_down(far_aside, 1) | up_and_down(aside(knights), 2);
            checkers = checkers | knights & V::splat(attacks::knight(family.king));
        }
        if family.is_their_king_near {
            let their_king = self.theirs
                & !(self.pawns | self.knights | self.diagonal_sliders | self.orthogonal_sliders);
            let beside = aside(their_king);
            danger = danger | beside | up_and_down(beside | their_king, 1);
        }
        Threats {
            danger,
            checkers,
            crossfire: V::splat(Bitboard::EMPTY),
        }
    }

    /// Adds what the enemy's sliders do along one axis, and returns that axis's crossfire.
    #[inline(always)]
    fn add_threats<Us: Side, const STEP: i32>(
        &self,
        family: &Siblings<V>,
        line: &KingLine<V, STEP>,
        sliders: V,
        threats: &mut Threats<V>,
    ) -> V {
        let none = V::splat(Bitboard::EMPTY);
        if (sliders & V::splat(family.approaches.along(STEP))).is_empty() {
            return none;
        }
        let axis = Axis::<V, STEP>::new(!self.occupied());
        // A king on its first rank has nothing behind it, and a ray that leaves that rank concerns
        // it for one step only.
        let is_at_home = STEP != RANK && Us::FIRST_RANK.contains(family.king);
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
    fn targets(&self, threats: &Threats<V>) -> V {
        let checkers = threats.checkers;
        let at_most_one = (checkers & checkers.minus(V::splat(Bitboard(1)))).where_empty();
        let remedies = checkers | threats.crossfire & !self.theirs;
        (checkers.where_empty() | remedies & at_most_one) & !self.ours
    }

    /// The king's steps, and the squares of the rooks that it can castle with.
    #[inline(always)]
    fn king_moves(&self, family: &Siblings<V>, threats: &Threats<V>) -> V {
        let mut moves = V::splat(attacks::king(family.king)) & !(self.ours | threats.danger);
        for rook in family.castling_rooks {
            let castling = Castling::new(family.king, rook);
            let obstacles = self.theirs & V::splat(castling.path())
                | threats.danger & V::splat(castling.king_route());
            let free_rooks = self.orthogonal_sliders & self.ours & !threats.crossfire;
            moves = moves | free_rooks & V::splat(Bitboard::of(rook)) & obstacles.where_empty();
        }
        moves
    }

    #[inline(always)]
    fn count_pawn_moves<Us: Side>(
        &self,
        family: &Siblings<V>,
        freedom: &Freedom<V>,
        counts: &mut V,
    ) {
        let (pawns, empty) = (self.pawns & self.ours, !self.occupied());
        let steps = (pawns & freedom.file).shift(Us::FORWARD) & empty;
        let double_steps = (steps & V::splat(Us::THIRD_RANK)).shift(Us::FORWARD) & empty;
        let (west, east) = match Us::WEST.abs() {
            DIAGONAL => (freedom.diagonal, freedom.antidiagonal),
            _ => (freedom.antidiagonal, freedom.diagonal),
        };
        let victims = self.theirs & freedom.targets;
        let steps = (steps | double_steps) & freedom.targets;
        // Steps end on empty squares and captures on the enemy's, and all start on ours. So one
        // set holds three kinds of move, if one kind of capture is known by where it starts.
        let targets = steps | (pawns & west).shift(Us::WEST) & landing(Us::WEST) & victims;
        let origins = pawns & east & (victims & landing(Us::EAST)).shift(-Us::EAST);
        *counts = counts.tallying(targets | origins);
        if family.may_promote {
            let last_rank = V::splat(Us::LAST_RANK);
            let promotions = targets & last_rank | origins & last_rank.shift(-Us::FORWARD);
            // Copies on other ranks stand for the three other choices of piece.
            let back = -2 * Us::FORWARD;
            *counts =
                counts.tallying(promotions | promotions.shift(back) | promotions.shift(2 * back));
        }
    }

    #[inline(always)]
    fn count_slides<const STEP: i32>(&self, sliders: V, targets: V, counts: &mut V) {
        let axis = Axis::<V, STEP>::new(!self.occupied());
        let (up, down) = (axis.up(sliders), axis.down(sliders));
        *counts = counts.tallying((up | down) & targets);
        // Only two sliders that face each other reach one square from both sides.
        let twice = up & down & targets;
        if STEP == RANK || !twice.is_empty() {
            *counts = counts.tallying(twice);
        }
    }
}

/// The squares one file to either side.
#[inline(always)]
fn aside<V: Vector>(squares: V) -> V {
    squares.shift(1) & landing(1) | squares.shift(-1) & landing(-1)
}

/// The squares so many ranks away in either direction.
#[inline(always)]
fn up_and_down<V: Vector>(squares: V, ranks: i32) -> V {
    squares.shift(8 * ranks) | squares.shift(-8 * ranks)
}
