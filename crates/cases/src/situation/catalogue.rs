//! The table of situations. A family is a name and a sentence with a gap for each axis, and has a
//! member for every way of filling the gaps.

use std::sync::LazyLock;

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

type Axis = &'static [&'static str];

/// These three follow `PieceKind::index`; the last starts from the knight.
const KINDS: Axis = &["pawn", "knight", "bishop", "rook", "queen", "king"];
const ALL_BUT_KING: Axis = &["pawn", "knight", "bishop", "rook", "queen"];
const PROMOTIONS: Axis = &["knight", "bishop", "rook", "queen"];

const WINGS: Axis = &["kingside", "queenside"];
const LINES: Axis = &["file", "rank", "diagonal"];
const ORIGINS: Axis = &["loaded", "played"];
const FILES: Axis = &["a", "b", "c", "d", "e", "f", "g", "h"];

macro_rules! catalogue {
    ($($family:ident $aspect:ident $article:literal $name:literal [$($axis:expr),*] $sentence:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub(super) enum Family { $($family),* }

        const TEMPLATES: &[Template] = &[$(
            Template { aspect: Aspect::$aspect, article: $article, name: $name, axes: &[$($axis),*], sentence: $sentence }
        ),*];
    };
}

catalogue! {
    Initial Moves "2.3" "game/initial-position" [] "The initial position.";
    FromInitial Moves "2.3" "game/from-initial-position" [] "A game played from the initial position.";
    Length Moves "1.2" "game/over-{}-plies" [&["128", "256", "512", "1024"]] "The moves run to more than {} plies.";
    MoveCount Moves "3.1" "board/over-{}-moves" [&["64", "128", "200"]] "There are more than {} legal moves.";
    FullBoard Moves "2.2" "board/thirty-two-pieces" [] "Nothing has been captured.";
    Many Moves "3.7.3.3" "board/five-{}s" [PROMOTIONS] "One side has five {}s or more.";
    Capture Moves "3.1" "capture/by-{}" [KINDS] "The last move was a capture by a {}.";
    Wrap Moves "3.1" "edge/{}-faces-piece" [KINDS] "A {} could capture, if the board's edges were joined.";
    WrapCheck Moves "3.9" "edge/{}-faces-king" [KINDS] "A {} would attack the king, if the board's edges were joined.";

    PawnBlocked Moves "3.7.1" "pawn/blocked-by-{}-piece" [&["own", "enemy"]] "A pawn is blocked by an {} piece.";
    DoubleStep Moves "3.7.2" "pawn/double-step-{}" [&["free", "blocked-near", "blocked-far"]] "A double step is {}.";
    EnPassant Moves "3.7.3.1" "en-passant/{}-with-{}" [ORIGINS, &["no-capturer", "one-capturer", "two-capturers"]] "A {} double step, with {}.";
    EnPassantFile Moves "3.7.3.1" "en-passant/on-{}-file" [FILES] "En passant is legal on the {}-file.";
    EnPassantRefused Moves "3.9.2" "en-passant/refused-by-{}" [&["file-pin", "rank-pin", "diagonal-pin", "check"]] "A {} forbids en passant.";
    EnPassantDespite Moves "3.9.2" "en-passant/legal-{}" [&["along-a-pin", "against-a-check", "for-one-of-two"]] "En passant is legal {}.";
    EnPassantWrap Moves "3.7.3.1" "en-passant/across-the-edge" [] "A double step on one edge, with an enemy pawn on the other.";
    EnPassantPiece Moves "3.7.3.1" "en-passant/square-taken-by-piece" [] "A piece that is no pawn has moved to the en passant square.";
    NoEnPassant Moves "3.7.3.2" "en-passant/none-after-{}" [&["waiting", "single-step", "two-squares-by-a-piece"]] "There is no en passant after {}.";
    EnPassantPlayed Moves "3.7.3.1" "en-passant/played-with-{}" [&["no-check", "direct-check", "discovered-check", "double-check"]] "The last move was en passant, with {}.";
    Promotion Moves "3.7.3.3" "promotion/{}" [&["by-a-step", "by-a-capture", "blocked", "refused-by-pin-or-check"]] "Promotion: {}.";
    Promoted Moves "3.7.3.3" "promotion/to-{}-with-{}" [PROMOTIONS, &["no-check", "check"]] "The last move promoted to a {}, with {}.";
    PromotedBack Moves "3.7.3.5" "promotion/checks-through-vacated-square" [] "The new piece gives check through the square that the pawn left.";

    Castling Moves "3.8.2" "castling/{}/legal-{}" [WINGS, ORIGINS] "Castling {} is legal in a {} position.";
    CastlingDespite Moves "3.8.2.2" "castling/{}/legal-with-rook-attacked" [WINGS] "Castling {} is legal although the rook is attacked.";
    CastlingRookRoute Moves "3.8.2.2" "castling/legal-with-rook-route-attacked" [] "Castling is legal although the rook crosses an attacked square.";
    CastlingBlocked Moves "3.8.2.2" "castling/{}/blocked-by-{}-piece" [WINGS, &["own", "enemy"]] "Castling {} is blocked by an {} piece.";
    CastlingBlockedFar Moves "3.8.2.2" "castling/blocked-on-rook-route" [] "Castling is blocked on a square that only the rook crosses.";
    CastlingInCheck Moves "3.8.2.2" "castling/{}/in-check-from-{}" [WINGS, ALL_BUT_KING] "Castling {} must wait for a check from a {}.";
    CastlingCrossed Moves "3.8.2.2" "castling/{}/crossed-square-attacked-by-{}" [WINGS, KINDS] "Castling {} would cross a square that a {} attacks.";
    CastlingEnd Moves "3.8.2.2" "castling/{}/end-square-attacked-by-{}" [WINGS, ALL_BUT_KING] "Castling {} would end on a square that a {} attacks.";
    CastlingEndByKing Moves "3.8.2.2" "castling/end-square-attacked-by-king" [] "Castling would end beside the other king.";
    CastlingPinnedAttacker Moves "3.1.3" "castling/route-attacked-by-pinned-piece" [] "A pinned piece stops castling.";
    NoRight Moves "3.8.2.1" "castling/{}/no-right-{}" [WINGS, ORIGINS] "King and {} rook are at home with no right, in a {} position.";
    Castled Moves "3.8.2" "castling/{}/played-with-{}" [WINGS, &["no-check", "check"]] "The last move was castling {}, with {}.";
    RightGivenUp Fen "3.8.2.1" "castling-right/{}/lost-by-{}" [WINGS, &["king-move", "king-capture", "rook-move", "rook-capture"]] "The {} right has just been lost by a {}.";
    RightCaptured Moves "3.8.2.1" "castling-right/{}/rook-taken-by-{}" [WINGS, KINDS] "The {} right has just been lost to a capture by a {}.";
    RightKept Moves "3.8.2.1" "castling-right/kept-after-{}" [&["other-rook-leaves-its-file", "check"]] "A right survives: {}.";
    FalseCastling Moves "3.8.2" "castling/look-alike-by-{}" [&["rook", "queen"]] "A {} has just made a move that UCI spells like castling.";

    ShuffledKing Moves "II" "chess960/castling-from-{}-file" [&["b", "c", "d", "e", "f", "g"]] "Castling is legal with the king on the {}-file.";
    Shuffled Moves "II" "chess960/{}/{}" [WINGS, &["king-stays", "rook-stays", "king-and-rook-swap", "inner-rook", "end-square-occupied", "played"]] "Castling {}: {}.";
    ShuffledShield Moves "II" "chess960/rook-shields-king" [] "Castling is illegal because the rook shields the king's end square.";

    Check Moves "3.9" "check/by-{}-{}" [ALL_BUT_KING, ORIGINS] "A check by a {}, {}.";
    Discovered Moves "3.9" "check/discovered-by-{}" [&["pawn", "knight", "bishop", "rook", "king"]] "A {} has uncovered a check.";
    DoubleCheck Moves "3.9" "check/double-{}" [ORIGINS] "A double check, {}.";
    PinnedChecker Moves "3.9" "check/by-pinned-piece" [] "A pinned piece gives check.";
    Answer Moves "3.9.2" "check/answered-by-{}" [&["king-step", "king-capture", "capture", "block", "double-step", "promotion"]] "A {} answers the check.";
    KingRefused Moves "3.9.2" "king/refused-{}" [&["retreat-along-the-check", "defended-piece", "square-beside-the-other-king", "square-attacked-by-pawn"]] "The king is refused a {}.";
    Pin Moves "3.9.2" "pin/{}-on-{}" [ALL_BUT_KING, LINES] "A {} is pinned on a {}.";
    PinWith Moves "3.9.2" "pin/{}" [&["two-at-once", "during-check", "pinner-can-be-taken", "pinner-can-be-taken-by-promotion"]] "Pins: {}.";
    OnlyMove Moves "3.9.2" "only-move/{}" [&["king-move", "en-passant", "double-step", "promotion", "pinned-piece-move"]] "The only way to move is by {}.";

    Checkmate Moves "5.1.1" "checkmate/by-{}-{}" [ALL_BUT_KING, ORIGINS] "Checkmate by a {}, {}.";
    CheckmateBy Moves "5.1.1" "checkmate/by-{}" [&["double-check", "promotion", "castling", "en-passant"]] "Checkmate by {}.";
    Stalemate Moves "5.2.1" "stalemate/with-{}" [&["bare-king", "blocked-pawn", "pinned-piece", "pinned-en-passant"]] "Stalemate with a {}.";
    Insufficient Material "5.2.2" "material/insufficient-{}" [&["bare-kings", "knight", "bishop", "bishops-on-one-colour", "after-capture", "after-promotion"]] "Insufficient material: {}.";
    Sufficient Material "5.2.2" "material/sufficient-{}" [&["pawn", "rook", "two-knights", "knight-each", "knight-against-bishop", "bishop-each"]] "Only just sufficient material: {}.";

    Occurrence Repetition "9.2" "repetition/{}-occurrence" [&["second", "third", "fourth", "fifth"]] "The position's {} occurrence.";
    Repeated Repetition "9.2.3" "repetition/third-{}" [&["long-after-the-first", "despite-an-unusable-en-passant-square", "with-castling-rights"]] "A third occurrence {}.";
    NotRepeated Repetition "9.2.3" "repetition/not-third-because-of-{}" [&["side-to-move", "castling-rights", "en-passant"]] "The board's third appearance, but with a difference in {}.";
    Clock Clock "9.3" "clock/{}-{}" [&["50", "99", "100", "101", "128", "150"], ORIGINS] "The halfmove clock stands at {}, {}.";
    ClockEvent Clock "9.3" "clock/{}-after-90-plies" [&["capture", "pawn-move", "castling", "checkmate", "stalemate"]] "A {} after 90 quiet plies or more.";
    MoveNumber MoveNumber "PGN" "move-number/over-{}" [&["127", "255", "999", "4095"]] "The move number is above {}.";

    San San "PGN" "san/{}-named-by-{}" [PROMOTIONS, &["file", "rank"]] "A {}'s move must name its {}.";
    SanSquare San "PGN" "san/{}-named-by-square" [&["knight", "bishop", "queen"]] "A {}'s move must name its square.";
    SanPinnedRival San "PGN" "san/rival-is-pinned" [] "A move needs no disambiguation, because its rival is pinned.";
    SanTwoPawns San "PGN" "san/two-pawns-capture" [] "Two pawns can capture on one square.";
}

struct Template {
    aspect: Aspect,
    article: &'static str,
    name: &'static str,
    axes: &'static [Axis],
    sentence: &'static str,
}

/// The index of each family's first member, and then the total.
const STARTS: [usize; TEMPLATES.len() + 1] = {
    let mut starts = [0; TEMPLATES.len() + 1];
    let mut family = 0;
    while family < TEMPLATES.len() {
        let members = match TEMPLATES[family].axes {
            [] => 1,
            [axis] => axis.len(),
            [first, second] => first.len() * second.len(),
            _ => panic!("a family has two axes at most"),
        };
        starts[family + 1] = starts[family] + members;
        family += 1;
    }
    starts
};

pub(super) const SITUATION_COUNT: usize = STARTS[TEMPLATES.len()];

impl Family {
    /// How many members there are.
    #[inline]
    pub(super) const fn len(self) -> usize {
        STARTS[self as usize + 1] - STARTS[self as usize]
    }

    /// A member's place in the whole catalogue.
    #[inline]
    pub(super) fn index_of(self, member: usize) -> Option<usize> {
        (member < self.len()).then(|| STARTS[self as usize] + member)
    }
}

pub(super) struct Entry {
    pub name: String,
    pub aspect: Aspect,
    pub article: &'static str,
    pub description: String,
}

pub(super) static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| TEMPLATES.iter().flat_map(members).collect());

fn members(template: &Template) -> Vec<Entry> {
    let blank = Entry {
        name: template.name.to_owned(),
        aspect: template.aspect,
        article: template.article,
        description: template.sentence.to_owned(),
    };
    template.axes.iter().fold(vec![blank], |entries, axis| {
        let filled = entries.iter().flat_map(|entry| {
            axis.iter().map(|value| Entry {
                name: entry.name.replacen("{}", value, 1),
                aspect: entry.aspect,
                article: entry.article,
                description: (entry.description).replacen("{}", &value.replace('-', " "), 1),
            })
        });
        filled.collect()
    })
}
