//! The ways in which the members of a family differ. A value's name is its word in the member's.

use arbiter_types::PieceKind::{self, Bishop, Knight, Pawn, Queen, Rook};

/// The pieces that a pawn may become.
pub const PROMOTIONS: [PieceKind; 4] = [Knight, Bishop, Rook, Queen];
pub(super) const ALL_BUT_KING: [PieceKind; 5] = [Pawn, Knight, Bishop, Rook, Queen];

/// Lengths of a game, in plies, at which a history of fixed size may overflow.
pub const GAME_LENGTHS: [usize; 4] = [128, 256, 512, 1024];
/// The same for a list of moves.
pub const MOVE_COUNTS: [usize; 3] = [64, 128, 200];
/// The same for the move number.
pub const MOVE_NUMBERS: [u32; 4] = [127, 255, 999, 4095];

macro_rules! axes {
    ($($axis:ident { $($value:ident),* })*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
        #[strum(serialize_all = "kebab-case")]
        #[allow(missing_docs)]
        pub enum $axis { $($value),* }
    )*};
}

axes! {
    Owner { Own, Enemy }
    DoubleStep { Free, BlockedNear, BlockedFar }
    Reached { Loaded, Played }
    Capturers { NoCapturer, OneCapturer, TwoCapturers }
    EnPassantRefusal { FilePin, RankPin, DiagonalPin, Check }
    EnPassantDespite { AlongAPin, AgainstACheck, ForOneOfTwo }
    NoEnPassant { Waiting, SingleStep, TwoSquaresByAPiece }
    EnPassantCheck { NoCheck, DirectCheck, DiscoveredCheck, DoubleCheck }
    PromotionWay { ByAStep, ByACapture, Blocked, RefusedByPinOrCheck }
    GivesCheck { NoCheck, Check }
    RightLost { KingMove, KingCapture, RookMove, RookCapture }
    RightKept { OtherRookLeavesItsFile, Check }
    Chess960Castling { KingStays, RookStays, KingAndRookSwap, InnerRook, EndSquareOccupied, Played }
    CheckAnswer { KingStep, KingCapture, Capture, Block, DoubleStep, Promotion }
    KingRefused { RetreatAlongTheCheck, DefendedPiece, SquareBesideTheOtherKing, SquareAttackedByPawn }
    PinLine { File, Rank, Diagonal }
    PinDetail { TwoAtOnce, DuringCheck, PinnerCanBeTaken, PinnerCanBeTakenByPromotion }
    OnlyMove { KingMove, EnPassant, DoubleStep, Promotion, PinnedPieceMove }
    SpecialMate { DoubleCheck, Promotion, Castling, EnPassant }
    StalemateWith { BareKing, BlockedPawn, PinnedPiece, PinnedEnPassant }
    Insufficient { BareKings, Knight, Bishop, BishopsOnOneColour, AfterCapture, AfterPromotion }
    Sufficient { Pawn, Rook, TwoKnights, KnightEach, KnightAgainstBishop, BishopEach }
    Nth { Second, Third, Fourth, Fifth }
    ThirdOccurrence { LongAfterTheFirst, DespiteAnUnusableEnPassantSquare, WithCastlingRights }
    NotRepeated { SideToMove, CastlingRights, EnPassant }
    ClockEvent { Capture, PawnMove, Castling, Checkmate, Stalemate }
    SanNames { File, Rank }
}
