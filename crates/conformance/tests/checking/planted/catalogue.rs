//! The faults, each with the finding that it must give. Many follow public bug reports.

/// What a fault is called when the subject gives only moves and divides.
#[derive(Clone, Copy)]
pub enum FromMoves {
    Same,
    /// The fault is in another field, or changes the moves too rarely to be caught in time.
    Unseen,
    Named(&'static str),
}

macro_rules! faults {
    ($($fault:ident $key:literal $from_moves:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Fault { $($fault),* }

        /// Each fault, its finding's key when the subject gives every field, and its key otherwise.
        pub const CATALOGUE: &[(Fault, &str, FromMoves)] = {
            use FromMoves::*;
            &[$((Fault::$fault, $key, $from_moves)),*]
        };
    };
}

faults! {
    // Movement.
    KnightWrapsRoundTheEdge "movement/knight:extra-move" Same;
    KingWrapsRoundTheEdge "movement/king:extra-move" Same;
    PawnCaptureWrapsRoundTheEdge "movement/pawn:extra-move" Same;
    LongDiagonalEndsEarly "movement/bishop:missing-move" Same;
    LongFileEndsEarly "movement/rook:missing-move" Same;
    RookPassesThroughItsTwin "movement/jump:extra-move" Same;
    DoubleStepJumpsAKnight "pawn/double-step-blocked:extra-move" Same;
    DoubleStepCaptures "pawn/double-step-blocked:extra-move" Same;
    DoubleStepFromThirdRank "pawn/double-step-after-first-move:extra-move" Same;
    NoDoubleStepFromH7 "pawn/double-step:missing-move" Same;
    NoPawnCaptureOntoTheAFile "pawn/capture:missing-move" Same;
    CapturingKnightVanishes "capture/successor:wrong-successor" Same;
    ListHoldsOnly128 "moves/list-capacity:missing-move" Same;
    PieceOnD7IsSkipped "moves/piece-omitted:missing-move" Same;
    OneQueenOfSixIsSkipped "moves/piece-omitted:missing-move" Same;
    NoMovesAfterFiftyMoves "moves/after-draw:missing-move" Same;

    // Checks and pins.
    KingRetreatsAlongTheCheck "check/king-into-check:extra-move" Same;
    KingsMayTouch "check/king-into-check:extra-move" Same;
    KingTakesPieceDefendedByPawn "check/king-into-check:extra-move" Same;
    PinnedPiecesDoNotAttack "check/king-into-check:extra-move" Same;
    PawnsAlsoCheckBackwards "check/unfounded:missing-move" Same;
    RooksCheckThroughEnemyPawns "check/unfounded:missing-move" Same;
    KingCannotTakeChecker "check/answer-by-king:missing-move" Same;
    DoubleCheckAnsweredByCapture "check/not-answered:extra-move" Same;
    DoubleStepCannotBlock "check/answer-by-block:missing-move" Same;
    PromotionCannotTakeChecker "check/answer-by-capture:missing-move" Same;
    PinnedKnightMoves "pin/exposes-king:extra-move" Same;
    PinnedPawnAdvances "pin/exposes-king:extra-move" Same;
    PinnedPieceTakesChecker "pin/exposes-king:extra-move" Same;
    PinnedPiecesAreFrozen "pin/along-line:missing-move" Same;
    PinnedPawnMayNotTakePinner "pin/along-line:missing-move" Same;

    // En passant.
    EnPassantIgnoresRankPin "en-passant/exposes-king:extra-move" Same;
    EnPassantIgnoresCheck "check/not-answered:extra-move" Same;
    PinnedPawnMayNotCaptureEnPassant "en-passant/along-pin:missing-move" Same;
    EnPassantCannotTakeChecker "en-passant/answers-check:missing-move" Same;
    OnlyOneOfTwoCapturesEnPassant "en-passant/allowed:missing-move" Same;
    NoEnPassantOnTheHFile "en-passant/allowed:missing-move" Same;
    NoEnPassantSquareMeansA8 "pawn/nothing-to-capture:extra-move" Same;
    EnPassantOutlastsPieceMoves "en-passant/expired:wrong-successor"
        Named("en-passant/expired:extra-move");
    SingleStepAllowsEnPassant "en-passant/expired:wrong-successor"
        Named("en-passant/expired:extra-move");
    DoubleStepOnTheAFileSetsNoSquare "en-passant/after-double-step:wrong-successor"
        Named("en-passant/after-double-step:missing-move");
    EnPassantVictimStays "en-passant/successor:wrong-successor" Same;
    EnPassantVictimUncoversNoCheck "en-passant/successor:wrong-successor" Same;
    LoadingLosesEnPassant "fen/en-passant:wrong-load" Same;
    FenNamesThePawnsSquare "fen/en-passant:wrong-load" Unseen;

    // Castling.
    CastlesThroughPawnAttack "castling/route-attacked:extra-move" Same;
    CastlesThroughKnightAttack "castling/route-attacked:extra-move" Same;
    CastlesBesideTheEnemyKing "castling/route-attacked:extra-move" Same;
    CastlesOutOfCheck "castling/in-check:extra-move" Same;
    CastlesOverAPieceOnTheBFile "castling/blocked:extra-move" Same;
    AttackedRookMayNotCastle "castling/rook-attacked:missing-move" Same;
    AttackOnTheBFileStopsCastling "castling/rook-route-attacked:missing-move" Same;
    CastlingListedTwice "moves/duplicate:duplicate-move" Same;
    QueensideRookStaysAtHome "castling/successor:wrong-successor" Same;
    KingMoveKeepsRights "castling/right-lost:wrong-successor"
        Named("castling/right-lost:extra-move");
    CastlingKeepsTheOtherRight "castling/right-lost:wrong-successor"
        Named("castling/right-lost:extra-move");
    CapturingRookKeepsItsRight "castling/right-lost:wrong-successor"
        Named("castling/right-lost:extra-move");
    RookMoveTogglesTheRight "castling/right-lost:wrong-successor"
        Named("castling/right-lost:extra-move");
    CapturedRookKeepsItsRight "castling/rook-captured:wrong-successor"
        Named("castling/right-lost:extra-move");
    RookTakenByRookKeepsItsRight "castling/rook-captured:wrong-successor" Unseen;
    RookTakenByPromotionKeepsItsRight "castling/rook-captured:wrong-successor"
        Named("castling/right-lost:extra-move");
    AnyRookOnTheFileLosesTheRight "castling/right-kept:wrong-successor"
        Named("castling/right-kept:missing-move");
    CheckForfeitsCastling "castling/right-kept:wrong-successor"
        Named("castling/right-kept:missing-move");
    LoadingLosesBlacksQueenside "fen/castling-rights:wrong-load"
        Named("castling/allowed:missing-move");

    // Chess960.
    CastlesAcrossTheOtherRook "castling/blocked:extra-move" Same;
    CastlesAwayTheShieldingRook "castling/exposes-king:extra-move" Same;
    KingMustMoveToCastle "castling/chess960:missing-move" Same;
    CastlingOntoTheKingsSquareLosesTheRook "castling/successor:wrong-successor" Same;
    FenNamesOutermostRook "fen/castling-rights:wrong-load" Unseen;

    // Promotion.
    NoPromotionToBishop "promotion/choice:missing-move" Same;
    CapturesPromoteOnlyToQueens "promotion/choice:missing-move" Same;
    NoThirdKnight "promotion/choice:missing-move" Same;
    PromotesToKing "promotion/to-king:extra-move" Same;
    PromotesOntoAPiece "pawn/blocked:extra-move" Same;
    CaptureOnLastRankDoesNotPromote "promotion/missing:extra-move" Same;
    KnightPromotionListedAsQueen "moves/duplicate:duplicate-move" Same;
    PromotionSpeltWithEquals "moves/notation:extra-move" Same;
    EveryPromotionMakesAQueen "promotion/successor:wrong-successor" Same;
    PromotedPieceIsAlwaysWhite "promotion/successor:wrong-successor" Same;

    // Loading pieces.
    LoadingLosesAQueenOnD7 "fen/placement:wrong-load" Same;
    LoadingLosesTheEighthQueen "fen/placement:wrong-load" Same;
    LoadingShiftsAKnightOnH5 "fen/placement:wrong-load" Same;

    // Counters.
    CaptureKeepsTheClock "move-rule/capture:wrong-successor" Unseen;
    PromotionKeepsTheClock "move-rule/pawn-move:wrong-successor" Unseen;
    CastlingResetsTheClock "move-rule/castling:wrong-successor" Unseen;
    ClockStopsAt100 "move-rule/clock-limit:wrong-successor" Unseen;
    ClockWrapsAt128 "move-rule/clock-limit:wrong-successor" Unseen;
    LoadingIgnoresTheClock "fen/halfmove-clock:wrong-load" Unseen;
    MoveNumberRisesAfterWhite "turn/move-number:wrong-successor" Unseen;
    MoveNumberIsAByte "turn/move-number:wrong-successor" Unseen;
    FiftyMovesAt99 "move-rule/unfounded:wrong-status" Unseen;
    FiftyMovesAt101 "move-rule/overlooked:wrong-status" Unseen;

    // Check and the end of the game.
    PawnsGiveNoCheck "check/overlooked:wrong-status" Unseen;
    CastlingGivesNoCheck "check/overlooked:wrong-status" Unseen;
    DiscoveredCheckIsMissed "check/overlooked:wrong-status" Unseen;
    MateIgnoresEnPassantEscape "checkmate/unfounded:wrong-status" Unseen;
    FiftyMovesOutrankMate "checkmate/overlooked:wrong-status" Unseen;
    StalemateIgnoresPromotions "stalemate/unfounded:wrong-status" Unseen;
    FiftyPliesAreStalemate "stalemate/unfounded:wrong-status" Unseen;
    KnightAgainstKnightIsDead "insufficient-material/unfounded:wrong-status" Unseen;
    TwoKnightsCannotMate "insufficient-material/unfounded:wrong-status" Unseen;
    OppositeBishopsAreDead "insufficient-material/unfounded:wrong-status" Unseen;
    ThreeLikeBishopsCanMate "insufficient-material/overlooked:wrong-status" Unseen;

    // Repetition.
    TwofoldIsEnough "repetition/unfounded:wrong-status" Unseen;
    RepetitionIgnoresRights "repetition/castling-rights:wrong-status" Unseen;
    RepetitionIgnoresEnPassant "repetition/en-passant:wrong-status" Unseen;
    RepetitionIgnoresTheTurn "repetition/side-to-move:wrong-status" Unseen;
    RepetitionCountsIdleEnPassant "repetition/unusable-en-passant:wrong-status" Unseen;
    RepetitionCountsPinnedEnPassant "repetition/unusable-en-passant:wrong-status" Unseen;
    RepetitionForgetsTheStart "repetition/overlooked:wrong-status" Unseen;
    RepetitionLooksBack12Plies "repetition/overlooked:wrong-status" Unseen;

    // SAN.
    SanCountsPinnedRivals "san/disambiguation:wrong-san" Unseen;
    SanNeverGivesFileAndRank "san/disambiguation:wrong-san" Unseen;
    SanPrefersTheRank "san/disambiguation:wrong-san" Unseen;
    SanCastlesWithZeros "san/castling:wrong-san" Unseen;
    SanCastlingHasNoSuffix "san/check-suffix:wrong-san" Unseen;
    SanMateIsPlus "san/mate-suffix:wrong-san" Unseen;
    SanEnPassantHasNoX "san/en-passant:wrong-san" Unseen;
    SanPromotionHasNoEquals "san/promotion:wrong-san" Unseen;

    // Faults that only a divide shows.
    UnmakeLosesEnPassantVictim "make-unmake/en-passant:wrong-count" Same;
    UnmakeLosesPromotionVictim "make-unmake/promotion:wrong-count" Same;
    UnmakeLosesCastlingRight "make-unmake/castling:wrong-count" Same;

    // Failures and state.
    CrashesPlayingEnPassant "crash/en-passant:crash" Same;
    CrashesWithNoMoves "crash/no-moves:crash" Same;
    CrashesInVeryLongGames "history/long-game:crash" Same;
    HangsPlayingUnderpromotion "hang/promotion:hang" Same;
    GarbageInDoubleCheck "garbage/check:garbage" Same;
    EchoesWrongIdInChess960 "garbage/chess960:garbage" Unseen;
    FloodsWithManyMoves "flood/many-moves:flood" Same;
    RefusesHighClock "refusal/halfmove-clock:refusal" Same;
    HistoryOverwritesTheBoard "history/long-game:wrong-answer" Same;
    ReadsOnly2000Bytes "history/long-game:wrong-answer" Same;
    ReadsOnly256Bytes "history/long-game:wrong-answer" Same;
    KeepsOnly300Moves "history/long-game:wrong-answer" Same;
    KeepsPreviousRequestsEnPassant "state/earlier-requests:wrong-answer" Unseen;
    DropsAMoveAtRandom "state/unrepeatable:wrong-answer" Same;
}
