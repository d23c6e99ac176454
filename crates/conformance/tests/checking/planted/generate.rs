//! The planted engine's moves: pseudo-legal ones, tried on the board.

use arbiter_types::PieceKind::{Bishop, King, Knight, Pawn, Queen, Rook};
use arbiter_types::{
    Board, Colour, File, Move, PieceKind, Rank, Setup, Square, UciMove, Variant, Wing,
};

use super::Engine;
use super::Fault::*;
use super::play::{castling_ends, moved};

type Step = (i32, i32);

const LEAPS: [Step; 8] = [
    (1, 2),
    (2, 1),
    (2, -1),
    (1, -2),
    (-1, -2),
    (-2, -1),
    (-2, 1),
    (-1, 2),
];
/// The straight directions, then the diagonal ones.
const LINES: [Step; 8] = [
    (0, 1),
    (1, 0),
    (0, -1),
    (-1, 0),
    (1, 1),
    (1, -1),
    (-1, -1),
    (-1, 1),
];

pub fn forward(colour: Colour) -> i32 {
    if colour == Colour::White { 1 } else { -1 }
}

pub fn kind_on(board: &Board, square: Square) -> Option<PieceKind> {
    board[square].map(|piece| piece.kind)
}

pub fn is_en_passant(position: &Setup, candidate: Move) -> bool {
    kind_on(&position.board, candidate.from) == Some(Pawn)
        && candidate.from.file() != candidate.to.file()
        && position.board[candidate.to].is_none()
}

pub fn is_double_step(position: &Setup, Move { from, to, .. }: Move) -> bool {
    kind_on(&position.board, from) == Some(Pawn)
        && from.rank().index().abs_diff(to.rank().index()) == 2
}

/// The squares of the pieces of one colour that attack a square.
pub fn attackers(board: &Board, target: Square, by: Colour) -> Vec<Square> {
    let mut found = Vec::new();
    for (files, ranks) in LEAPS {
        if let Some(from) = target.offset(files, ranks)
            && board[from] == Some(Knight.of(by))
        {
            found.push(from);
        }
    }
    for (files, ranks) in LINES {
        let mut distance = 1;
        while let Some(from) = target.offset(files * distance, ranks * distance) {
            if let Some(piece) = board[from] {
                let is_diagonal = files != 0 && ranks != 0;
                let reaches = match piece.kind {
                    Queen => true,
                    Rook => !is_diagonal,
                    Bishop => is_diagonal,
                    King => distance == 1,
                    Pawn => distance == 1 && is_diagonal && ranks == -forward(by),
                    Knight => false,
                };
                if reaches && piece.colour == by {
                    found.push(from);
                }
                break;
            }
            distance += 1;
        }
    }
    found
}

pub fn checkers(board: &Board, colour: Colour) -> Vec<Square> {
    let king = board.squares_of(King.of(colour)).next();
    king.map_or(Vec::new(), |king| attackers(board, king, colour.opponent()))
}

/// What makes a move safe or not.
struct Danger {
    king: Square,
    checkers: Vec<Square>,
}

impl Danger {
    fn of(position: &Setup) -> Option<Self> {
        let colour = position.side_to_move;
        let king = position.board.squares_of(King.of(colour)).next()?;
        Some(Self {
            king,
            checkers: attackers(&position.board, king, colour.opponent()),
        })
    }
}

impl Engine {
    pub fn legal_moves(self, position: &Setup) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        let Some(danger) = Danger::of(position) else {
            return moves;
        };
        for from in Square::ALL {
            self.moves_from(position, from, &danger, &mut moves);
        }
        if self.has(PieceOnD7IsSkipped) {
            moves.retain(|legal| legal.from != Square::D7);
        }
        if self.has(OneQueenOfSixIsSkipped) {
            let sixth = (position.board.squares_of(Queen.of(position.side_to_move))).nth(5);
            moves.retain(|legal| Some(legal.from) != sixth);
        }
        if self.has(PawnsAlsoCheckBackwards) || self.has(RooksCheckThroughEnemyPawns) {
            self.answer_imagined_checks(position, danger.king, &mut moves);
        }
        if self.has(ListHoldsOnly128) {
            moves.truncate(128);
        }
        if self.has(NoMovesAfterFiftyMoves) && position.halfmove_clock >= 100 {
            moves.clear();
        }
        moves
    }

    /// Keeps the king off squares that only seem attacked, and treats it as in check on one.
    fn answer_imagined_checks(self, position: &Setup, king: Square, moves: &mut Vec<Move>) {
        let (colour, enemy) = (position.side_to_move, position.side_to_move.opponent());
        let imagined = |square: Square| {
            let mut board = position.board;
            if self.has(PawnsAlsoCheckBackwards) {
                let behind = [-1, 1].map(|files| square.offset(files, -forward(colour)));
                return (behind.into_iter().flatten())
                    .find(|&it| board[it] == Some(Pawn.of(enemy)));
            }
            for pawn in position.board.squares_of(Pawn.of(enemy)) {
                board[pawn] = None;
            }
            let mut seen = attackers(&board, square, enemy).into_iter();
            let real = attackers(&position.board, square, enemy);
            seen.find(|it| kind_on(&board, *it) == Some(Rook) && !real.contains(it))
        };
        let checker = imagined(king);
        moves.retain(|legal| match legal.from == king {
            true if legal.is_castling() => {
                checker.is_none() && imagined(castling_ends(*legal).0).is_none()
            }
            true => imagined(legal.to).is_none(),
            false => checker.is_none_or(|checker| legal.to == checker),
        });
    }

    pub fn find(self, position: &Setup, uci: UciMove, variant: Variant) -> Option<Move> {
        let mut moves = Vec::new();
        self.moves_from(position, uci.from, &Danger::of(position)?, &mut moves);
        moves.into_iter().find(|legal| legal.to_uci(variant) == uci)
    }

    fn moves_from(self, position: &Setup, from: Square, danger: &Danger, moves: &mut Vec<Move>) {
        let Some(piece) =
            position.board[from].filter(|piece| piece.colour == position.side_to_move)
        else {
            return;
        };
        let mut add = |candidate| {
            if self.is_allowed(position, candidate, danger) {
                moves.push(candidate);
            }
        };
        match piece.kind {
            Pawn => self.pawn_moves(position, from, &mut add),
            kind => self.piece_moves(position, from, kind, &mut add),
        }
        for rook in position
            .castling
            .of(piece.colour)
            .filter(|_| piece.kind == King)
        {
            if self.may_castle(position, Move::castling(from, rook), danger) {
                moves.push(Move::castling(from, rook));
                if self.has(CastlingListedTwice) && position.castling.of(piece.colour).count() == 2
                {
                    moves.push(Move::castling(from, rook));
                }
            }
        }
    }

    fn piece_moves(
        self,
        position: &Setup,
        from: Square,
        kind: PieceKind,
        add: &mut impl FnMut(Move),
    ) {
        let (steps, range) = match kind {
            Knight => (&LEAPS[..], 1),
            King => (&LINES[..], 1),
            Rook => (&LINES[..4], 7),
            Bishop => (&LINES[4..], 7),
            _ => (&LINES[..], 7),
        };
        let wraps = (kind == Knight && self.has(KnightWrapsRoundTheEdge))
            || (kind == King && self.has(KingWrapsRoundTheEdge));
        for &(files, ranks) in steps {
            let is_diagonal = files != 0 && ranks != 0;
            let is_short = self.has(if is_diagonal {
                LongDiagonalEndsEarly
            } else {
                LongFileEndsEarly
            });
            for distance in 1..=range.min(if is_short { 6 } else { 7 }) {
                let wrapped = from
                    .offset(files - 8, ranks + 1)
                    .filter(|_| wraps && files == 1);
                let Some(to) = from.offset(files * distance, ranks * distance).or(wrapped) else {
                    break;
                };
                let occupant = position.board[to];
                if occupant
                    .is_none_or(|piece| piece.colour != position.side_to_move && piece.kind != King)
                {
                    add(Move::new(from, to));
                }
                let is_seen_through = self.has(RookPassesThroughItsTwin)
                    && kind == Rook
                    && occupant == position.board[from];
                if occupant.is_some() && !is_seen_through {
                    break;
                }
            }
        }
    }

    fn pawn_moves(self, position: &Setup, from: Square, add: &mut impl FnMut(Move)) {
        let (board, colour) = (&position.board, position.side_to_move);
        let ahead = |files, ranks: i32| from.offset(files, ranks * forward(colour));
        let is_enemy = |to: Square| {
            board[to].is_some_and(|piece| piece.colour != colour && piece.kind != King)
        };
        let rank = from.rank().relative_to(colour);
        let Some(step) = ahead(0, 1) else { return };
        if board[step].is_none()
            || (self.has(PromotesOntoAPiece) && rank == Rank::Seventh && is_enemy(step))
        {
            self.arrive(position, from, step, add);
        }
        let is_home =
            rank == Rank::Second || (self.has(DoubleStepFromThirdRank) && rank == Rank::Third);
        if let Some(to) =
            ahead(0, 2).filter(|_| is_home && !(self.has(NoDoubleStepFromH7) && from == Square::H7))
            && (board[step].is_none()
                || (self.has(DoubleStepJumpsAKnight) && kind_on(board, step) == Some(Knight)))
            && (board[to].is_none() || (self.has(DoubleStepCaptures) && is_enemy(to)))
        {
            add(Move::new(from, to));
        }
        for files in [-1, 1] {
            let wrapped = ahead(files - 8, 1).filter(|_| self.has(PawnCaptureWrapsRoundTheEdge));
            let Some(to) = ahead(files, 1).or(wrapped) else {
                continue;
            };
            let is_phantom = self.has(NoEnPassantSquareMeansA8)
                && position.en_passant.is_none()
                && to == Square::A8;
            let is_capture =
                is_enemy(to) && !(self.has(NoPawnCaptureOntoTheAFile) && to.file() == File::A);
            if is_capture || (board[to].is_none() && is_phantom) {
                self.arrive(position, from, to, add);
            } else if board[to].is_none() && position.en_passant == Some(to) && rank == Rank::Fifth
            {
                let has_twin = from
                    .offset(2, 0)
                    .is_some_and(|twin| files == 1 && board[twin] == board[from]);
                let is_forgotten = (self.has(OnlyOneOfTwoCapturesEnPassant) && has_twin)
                    || (self.has(NoEnPassantOnTheHFile) && to.file() == File::H);
                if !is_forgotten {
                    add(Move::new(from, to));
                }
            }
        }
    }

    fn arrive(self, position: &Setup, from: Square, to: Square, add: &mut impl FnMut(Move)) {
        let colour = position.side_to_move;
        let is_capture = from.file() != to.file();
        if to.rank().relative_to(colour) != Rank::Eighth
            || (self.has(CaptureOnLastRankDoesNotPromote) && is_capture)
        {
            return add(Move::new(from, to));
        }
        for piece in [Queen, Rook, Bishop, Knight, King] {
            let has_two = || position.board.squares_of(piece.of(colour)).count() >= 2;
            let is_omitted = (self.has(NoPromotionToBishop) && piece == Bishop)
                || (self.has(CapturesPromoteOnlyToQueens) && is_capture && piece != Queen)
                || (self.has(NoThirdKnight) && piece == Knight && has_two())
                || (piece == King && !self.has(PromotesToKing));
            let piece = if self.has(KnightPromotionListedAsQueen) && piece == Knight {
                Queen
            } else {
                piece
            };
            if !is_omitted {
                add(Move::promoting(from, to, piece));
            }
        }
    }

    fn is_allowed(self, position: &Setup, candidate: Move, danger: &Danger) -> bool {
        let Move { from, to, .. } = candidate;
        let (board, enemy) = (&position.board, position.side_to_move.opponent());
        if from == danger.king {
            return self.is_safe_for_king(position, candidate, danger);
        }
        let [files, ranks] = [
            (from.file().index(), danger.king.file().index()),
            (from.rank().index(), danger.king.rank().index()),
        ]
        .map(|(one, other)| one.abs_diff(other));
        let is_in_line = files == 0 || ranks == 0 || files == ranks;
        if !is_in_line && danger.checkers.is_empty() && position.en_passant != Some(to) {
            return true;
        }
        let threats = attackers(&moved(position, candidate), danger.king, enemy);
        let mut lifted = *board;
        lifted[from] = None;
        let pinner = || {
            attackers(&lifted, danger.king, enemy)
                .into_iter()
                .find(|square| !danger.checkers.contains(square))
        };
        let is_en_passant = is_en_passant(position, candidate);
        let is_in_check = !danger.checkers.is_empty();
        let takes_checker = danger.checkers.contains(&to);
        let kind = kind_on(board, from);
        if threats.is_empty() {
            let is_refused = (self.has(PinnedPiecesAreFrozen) && pinner().is_some())
                || (self.has(PinnedPawnMayNotTakePinner)
                    && kind == Some(Pawn)
                    && pinner() == Some(to))
                || (self.has(PinnedPawnMayNotCaptureEnPassant)
                    && is_en_passant
                    && pinner().is_some())
                || (self.has(EnPassantCannotTakeChecker) && is_en_passant && is_in_check)
                || (self.has(DoubleStepCannotBlock)
                    && is_in_check
                    && is_double_step(position, candidate))
                || (self.has(PromotionCannotTakeChecker)
                    && takes_checker
                    && candidate.promotion().is_some());
            return !is_refused;
        }
        let leaves_check = threats
            .iter()
            .any(|threat| danger.checkers.contains(threat));
        (self.has(EnPassantIgnoresRankPin) && is_en_passant && !leaves_check && pinner().is_none())
            || (self.has(EnPassantIgnoresCheck) && is_en_passant && leaves_check)
            || (self.has(PinnedKnightMoves) && kind == Some(Knight) && !leaves_check)
            || (self.has(PinnedPawnAdvances)
                && kind == Some(Pawn)
                && from.file() == to.file()
                && !leaves_check)
            || (self.has(PinnedPieceTakesChecker) && takes_checker && !leaves_check)
            || (self.has(DoubleCheckAnsweredByCapture) && takes_checker && leaves_check)
    }

    fn is_safe_for_king(self, position: &Setup, step: Move, danger: &Danger) -> bool {
        let (board, enemy) = (&position.board, position.side_to_move.opponent());
        let after = moved(position, step);
        let is_pinned = |square: Square| {
            let mut lifted = after;
            lifted[square] = None;
            checkers(&lifted, enemy).len() > checkers(&after, enemy).len()
        };
        let is_overlooked = |&attacker: &Square| {
            (self.has(KingRetreatsAlongTheCheck)
                && !attackers(board, step.to, enemy).contains(&attacker))
                || (self.has(KingsMayTouch) && kind_on(board, attacker) == Some(King))
                || (self.has(KingTakesPieceDefendedByPawn)
                    && board[step.to].is_some()
                    && kind_on(board, attacker) == Some(Pawn))
                || (self.has(PinnedPiecesDoNotAttack) && is_pinned(attacker))
        };
        attackers(&after, step.to, enemy).iter().all(is_overlooked)
            && !(self.has(KingCannotTakeChecker) && danger.checkers.contains(&step.to))
    }

    fn may_castle(self, position: &Setup, castling: Move, danger: &Danger) -> bool {
        let (board, enemy) = (&position.board, position.side_to_move.opponent());
        let Move {
            from: king,
            to: rook,
            ..
        } = castling;
        let (king_end, rook_end) = castling_ends(castling);
        let span = |one: Square, other: Square| {
            (one.index().min(other.index())..=one.index().max(other.index()))
                .map(Square::from_index)
        };
        let is_queenside = castling.castling_wing() == Some(Wing::Queenside);
        let is_free = |square: Square| {
            board[square].is_none()
                || square == king
                || square == rook
                || (self.has(CastlesOverAPieceOnTheBFile)
                    && is_queenside
                    && square.file() == File::B
                    && king.file() > File::B)
                || (self.has(CastlesAcrossTheOtherRook)
                    && board[square] == board[rook]
                    && ![king_end, rook_end].contains(&square))
        };
        let is_overlooked = |&attacker: &Square| match kind_on(board, attacker) {
            Some(Pawn) => self.has(CastlesThroughPawnAttack),
            Some(Knight) => self.has(CastlesThroughKnightAttack),
            Some(King) => self.has(CastlesBesideTheEnemyKing),
            _ => false,
        };
        let is_safe = |square: Square| {
            square == king || attackers(board, square, enemy).iter().all(is_overlooked)
        };
        let is_unattacked = |square: Square| attackers(board, square, enemy).is_empty();
        let is_shielded = || {
            let before = attackers(board, king_end, enemy);
            attackers(&moved(position, castling), king_end, enemy)
                .iter()
                .any(|attacker| !before.contains(attacker) && !danger.checkers.contains(attacker))
        };
        span(king, king_end)
            .chain(span(rook, rook_end))
            .all(is_free)
            && (danger.checkers.is_empty() || self.has(CastlesOutOfCheck))
            && span(king, king_end).all(is_safe)
            && (!is_shielded() || self.has(CastlesAwayTheShieldingRook))
            && (!self.has(AttackedRookMayNotCastle) || is_unattacked(rook))
            && (!self.has(AttackOnTheBFileStopsCastling)
                || rook.file() != File::A
                || is_unattacked(Square::new(File::B, rook.rank())))
            && (!self.has(KingMustMoveToCastle) || king != king_end)
    }
}
