//! The table of situations. A row is a family: a name and a sentence with a gap for each axis,
//! and a member for every way of filling the gaps.

use std::convert::identity;
use std::fmt;
use std::sync::LazyLock;

use arbiter_types::File::{self, B, C, D, E, F, G};
use arbiter_types::PieceKind::{self, Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{Variant, Wing};
use strum::VariantArray;

use super::axis::*;

/// One circumstance in which a rule applies, or only just fails to. Names are stable, and the
/// catalogue may grow.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Situation(usize);

/// The part of an answer that could show a fault in a situation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Aspect {
    /// The legal moves, or a count of them.
    Moves,
    /// Only the FEN, as when a castling right has been lost and no move shows it yet.
    Fen,
    /// `insufficient`.
    Material,
    /// `threefold`.
    Repetition,
    /// `fifty`, or the FEN's halfmove clock.
    Clock,
    /// The FEN's move number.
    MoveNumber,
    /// `san`.
    San,
}

impl Situation {
    /// How many there are.
    pub const COUNT: usize = members_before(FAMILY_SIZES.len());

    /// The whole catalogue, by topic.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The situation with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|situation| situation.name() == name)
    }

    /// The situation with this [`index`](Self::index).
    #[inline]
    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index))
    }

    /// Its place in [`all`](Self::all), which may change between versions.
    #[inline]
    pub fn index(self) -> usize {
        self.0
    }

    /// A name such as `en-passant/refused-by-rank-pin`.
    pub fn name(self) -> &'static str {
        &MEMBERS[self.0].name
    }

    /// The article that applies, or `PGN` for notation.
    pub fn article(self) -> &'static str {
        MEMBERS[self.0].article
    }

    /// A sentence for reports.
    pub fn description(self) -> &'static str {
        &MEMBERS[self.0].sentence
    }

    /// The part of an answer that could show a fault here.
    pub fn aspect(self) -> Aspect {
        MEMBERS[self.0].aspect
    }

    /// Whether only Chess960 cases reach it.
    pub fn is_chess960(self) -> bool {
        MEMBERS[self.0].variant.is_chess960()
    }
}

impl fmt::Debug for Situation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The values along an axis: those that its row lists, or else all of its enum.
macro_rules! values {
    ($axis:ty) => {
        <$axis>::VARIANTS
    };
    ($axis:ty = $values:expr) => {
        const { identity::<&[$axis]>(&$values) }
    };
}

macro_rules! catalogue {
    ($(
        $family:ident($($value:ident: $axis:ty $(= $values:expr)?),*) $aspect:ident $(in $variant:ident)?
        $article:literal $name:literal $sentence:literal;
    )*) => {
        #[allow(non_camel_case_types)]
        enum FamilyNumber { $($family),* }

        const FAMILY_SIZES: &[usize] = &[$(1 $(* values!($axis $(= $values)?).len())*),*];

        static MEMBERS: LazyLock<Vec<Member>> = LazyLock::new(|| [$({
            let (name, sentence) = ($name.to_owned(), $sentence.to_owned());
            let variant = [$(Variant::$variant,)? Variant::Standard][0];
            let members = vec![Member { name, sentence, variant, article: $article, aspect: Aspect::$aspect }];
            $(let members = fill_gap(&members, values!($axis $(= $values)?));)*
            members
        }),*].concat());

        /// A function for each family, which gives its member at a place on its axes. There is
        /// none for a value that an axis lacks, such as a king that gives check.
        pub mod family {
            use super::*;
            $(
                #[doc = concat!("`", $name, "`: ", $sentence)]
                #[inline]
                pub fn $family($($value: $axis),*) -> Option<Situation> {
                    let member = 0;
                    $(
                        let values = values!($axis $(= $values)?);
                        let member = member * values.len() + values.iter().position(|&it| it == $value)?;
                    )*
                    Some(Situation(const { members_before(FamilyNumber::$family as usize) } + member))
                }
            )*
        }
    };
}

catalogue! {
    initial_position() Moves "2.3" "game/initial-position" "The initial position.";
    from_initial_position() Moves "2.3" "game/from-initial-position" "A game played from the initial position.";
    longer_than(plies: usize = GAME_LENGTHS) Moves "1.2" "game/over-{}-plies" "The moves run to more than {} plies.";
    moves_over(count: usize = MOVE_COUNTS) Moves "3.1" "board/over-{}-moves" "There are more than {} legal moves.";
    full_board() Moves "2.2" "board/thirty-two-pieces" "Nothing has been captured.";
    five_of(kind: PieceKind = PROMOTIONS) Moves "3.7.3.3" "board/five-{}s" "One side has five {}s or more.";
    capture_by(kind: PieceKind = PieceKind::ALL) Moves "3.1" "capture/by-{}" "The last move was a capture by a {}.";
    faces_piece(kind: PieceKind = PieceKind::ALL) Moves "3.1" "edge/{}-faces-piece" "A {} could capture, if the board's edges were joined.";
    faces_king(kind: PieceKind = PieceKind::ALL) Moves "3.9" "edge/{}-faces-king" "A {} would attack the king, if the board's edges were joined.";

    pawn_blocked(by: Owner) Moves "3.7.1" "pawn/blocked-by-{}-piece" "A pawn is blocked by an {} piece.";
    double_step(path: DoubleStep) Moves "3.7.2" "pawn/double-step-{}" "A double step is {}.";
    after_double_step(reached: Reached, with: Capturers) Moves "3.7.3.1" "en-passant/{}-with-{}" "A {} double step, with {}.";
    en_passant_on(file: File = File::ALL) Moves "3.7.3.1" "en-passant/on-{}-file" "En passant is legal on the {}-file.";
    en_passant_refused(by: EnPassantRefusal) Moves "3.9.2" "en-passant/refused-by-{}" "A {} forbids en passant.";
    en_passant_legal(despite: EnPassantDespite) Moves "3.9.2" "en-passant/legal-{}" "En passant is legal {}.";
    en_passant_across_the_edge() Moves "3.7.3.1" "en-passant/across-the-edge" "A double step on one edge, with an enemy pawn on the other.";
    en_passant_square_taken() Moves "3.7.3.1" "en-passant/square-taken-by-piece" "A piece that is no pawn has moved to the en passant square.";
    no_en_passant(after: NoEnPassant) Moves "3.7.3.2" "en-passant/none-after-{}" "There is no en passant after {}.";
    en_passant_played(with: EnPassantCheck) Moves "3.7.3.1" "en-passant/played-with-{}" "The last move was en passant, with {}.";
    promotion(way: PromotionWay) Moves "3.7.3.3" "promotion/{}" "Promotion: {}.";
    promoted(kind: PieceKind = PROMOTIONS, with: GivesCheck) Moves "3.7.3.3" "promotion/to-{}-with-{}" "The last move promoted to a {}, with {}.";
    promotion_checks_backwards() Moves "3.7.3.5" "promotion/checks-through-vacated-square" "The new piece gives check through the square that the pawn left.";

    castling_legal(wing: Wing = Wing::ALL, reached: Reached) Moves "3.8.2" "castling/{}/legal-{}" "Castling {} is legal in a {} position.";
    castling_rook_attacked(wing: Wing = Wing::ALL) Moves "3.8.2.2" "castling/{}/legal-with-rook-attacked" "Castling {} is legal although the rook is attacked.";
    castling_rook_route_attacked() Moves "3.8.2.2" "castling/legal-with-rook-route-attacked" "Castling is legal although the rook crosses an attacked square.";
    castling_blocked(wing: Wing = Wing::ALL, by: Owner) Moves "3.8.2.2" "castling/{}/blocked-by-{}-piece" "Castling {} is blocked by an {} piece.";
    castling_rook_route_blocked() Moves "3.8.2.2" "castling/blocked-on-rook-route" "Castling is blocked on a square that only the rook crosses.";
    castling_in_check(wing: Wing = Wing::ALL, kind: PieceKind = ALL_BUT_KING) Moves "3.8.2.2" "castling/{}/in-check-from-{}" "Castling {} must wait for a check from a {}.";
    castling_crosses_attack(wing: Wing = Wing::ALL, kind: PieceKind = PieceKind::ALL) Moves "3.8.2.2" "castling/{}/crossed-square-attacked-by-{}" "Castling {} would cross a square that a {} attacks.";
    castling_ends_attacked(wing: Wing = Wing::ALL, kind: PieceKind = ALL_BUT_KING) Moves "3.8.2.2" "castling/{}/end-square-attacked-by-{}" "Castling {} would end on a square that a {} attacks.";
    castling_ends_beside_king() Moves "3.8.2.2" "castling/end-square-attacked-by-king" "Castling would end beside the other king.";
    castling_attacker_pinned() Moves "3.1.3" "castling/route-attacked-by-pinned-piece" "A pinned piece stops castling.";
    no_right(wing: Wing = Wing::ALL, reached: Reached) Moves "3.8.2.1" "castling/{}/no-right-{}" "King and {} rook are at home with no right, in a {} position.";
    castled(wing: Wing = Wing::ALL, with: GivesCheck) Moves "3.8.2" "castling/{}/played-with-{}" "The last move was castling {}, with {}.";
    right_lost(wing: Wing = Wing::ALL, by: RightLost) Fen "3.8.2.1" "castling-right/{}/lost-by-{}" "The {} right has just been lost by a {}.";
    rook_taken(wing: Wing = Wing::ALL, kind: PieceKind = PieceKind::ALL) Moves "3.8.2.1" "castling-right/{}/rook-taken-by-{}" "The {} right has just been lost to a capture by a {}.";
    right_kept(after: RightKept) Moves "3.8.2.1" "castling-right/kept-after-{}" "A right survives: {}.";
    castling_look_alike(kind: PieceKind = [Rook, Queen]) Moves "3.8.2" "castling/look-alike-by-{}" "A {} has just made a move that UCI spells like castling.";

    chess960_king_on(file: File = [B, C, D, E, F, G]) Moves in Chess960 "II" "chess960/castling-from-{}-file" "Castling is legal with the king on the {}-file.";
    chess960_castling(wing: Wing = Wing::ALL, how: Chess960Castling) Moves in Chess960 "II" "chess960/{}/{}" "Castling {}: {}.";
    chess960_rook_shields_king() Moves in Chess960 "II" "chess960/rook-shields-king" "Castling is illegal because the rook shields the king's end square.";

    check_by(kind: PieceKind = ALL_BUT_KING, reached: Reached) Moves "3.9" "check/by-{}-{}" "A check by a {}, {}.";
    check_discovered_by(kind: PieceKind = [Pawn, Knight, Bishop, Rook, King]) Moves "3.9" "check/discovered-by-{}" "A {} has uncovered a check.";
    double_check(reached: Reached) Moves "3.9" "check/double-{}" "A double check, {}.";
    checker_pinned() Moves "3.9" "check/by-pinned-piece" "A pinned piece gives check.";
    check_answered(by: CheckAnswer) Moves "3.9.2" "check/answered-by-{}" "A {} answers the check.";
    king_refused(step: KingRefused) Moves "3.9.2" "king/refused-{}" "The king is refused a {}.";
    pin(kind: PieceKind = ALL_BUT_KING, on: PinLine) Moves "3.9.2" "pin/{}-on-{}" "A {} is pinned on a {}.";
    pin_with(detail: PinDetail) Moves "3.9.2" "pin/{}" "Pins: {}.";
    only_move(by: OnlyMove) Moves "3.9.2" "only-move/{}" "The only way to move is by {}.";

    checkmate_by(kind: PieceKind = ALL_BUT_KING, reached: Reached) Moves "5.1.1" "checkmate/by-{}-{}" "Checkmate by a {}, {}.";
    special_mate(by: SpecialMate) Moves "5.1.1" "checkmate/by-{}" "Checkmate by {}.";
    stalemate(with: StalemateWith) Moves "5.2.1" "stalemate/with-{}" "Stalemate with a {}.";
    insufficient(material: Insufficient) Material "5.2.2" "material/insufficient-{}" "Insufficient material: {}.";
    sufficient(material: Sufficient) Material "5.2.2" "material/sufficient-{}" "Only just sufficient material: {}.";

    occurrence(nth: Nth) Repetition "9.2" "repetition/{}-occurrence" "The position's {} occurrence.";
    third_occurrence(detail: ThirdOccurrence) Repetition "9.2.3" "repetition/third-{}" "A third occurrence {}.";
    not_repeated(because: NotRepeated) Repetition "9.2.3" "repetition/not-third-because-of-{}" "The board's third appearance, but with a difference in {}.";
    clock_at(plies: u32 = [50, 99, 100, 101, 128, 150], reached: Reached) Clock "9.3" "clock/{}-{}" "The halfmove clock stands at {}, {}.";
    late_in_the_clock(event: ClockEvent) Clock "9.3" "clock/{}-after-90-plies" "A {} after 90 quiet plies or more.";
    move_number_over(number: u32 = MOVE_NUMBERS) MoveNumber "PGN" "move-number/over-{}" "The move number is above {}.";

    san_names(kind: PieceKind = PROMOTIONS, by: SanNames) San "PGN" "san/{}-named-by-{}" "A {}'s move must name its {}.";
    san_names_square(kind: PieceKind = [Knight, Bishop, Queen]) San "PGN" "san/{}-named-by-square" "A {}'s move must name its square.";
    san_rival_pinned() San "PGN" "san/rival-is-pinned" "A move needs no disambiguation, because its rival is pinned.";
    san_two_pawns() San "PGN" "san/two-pawns-capture" "Two pawns can capture on one square.";
}

const fn members_before(family: usize) -> usize {
    match family {
        0 => 0,
        _ => members_before(family - 1) + FAMILY_SIZES[family - 1],
    }
}

#[derive(Clone)]
struct Member {
    name: String,
    sentence: String,
    article: &'static str,
    aspect: Aspect,
    /// The least that reaches it, since Chess960 is the general case.
    variant: Variant,
}

/// Each member with each value in its first gap.
fn fill_gap(members: &[Member], values: &[impl ToString]) -> Vec<Member> {
    let filled = members.iter().flat_map(|member| {
        values.iter().map(ToString::to_string).map(|word| Member {
            name: member.name.replacen("{}", &word, 1),
            sentence: (member.sentence).replacen("{}", &word.replace('-', " "), 1),
            ..*member
        })
    });
    filled.collect()
}
