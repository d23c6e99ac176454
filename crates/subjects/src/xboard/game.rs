//! The game of a request, which must be known in order to spell and choose moves.

use arbiter_bitboard::Position;
use arbiter_notation::{PieceLetters, read_move, san};
use arbiter_protocol::{MoveText, Request};
use arbiter_types::{Colour, File, Move, PieceKind, Rules, Setup, Square, UciMove, Variant, Wing};

use super::features::DeclaredFeatures;
use super::message::AnnouncedResult;

/// With more pieces than this under attack, or more queens, the captures of even the shallowest
/// search can take minutes.
const MOST_SPARSE_TARGETS: usize = 4;
const MOST_SPARSE_QUEENS: u32 = 2;

/// A start, and legal moves from it.
pub(super) struct RequestedGame {
    pub setup: Setup,
    pub variant: Variant,
    pub moves: Vec<Move>,
    /// The position before each move.
    pub earlier: Vec<Position>,
    pub last: Position,
}

impl RequestedGame {
    /// There is none if the request is not legal.
    pub fn read(request: &Request) -> Option<Self> {
        let setup: Setup = request.fen.parse().ok()?;
        let mut game = Self {
            setup,
            variant: request.variant(),
            moves: Vec::new(),
            earlier: Vec::new(),
            last: Position::from_setup(&setup).ok()?,
        };
        for text in &request.moves {
            let played = (text.parse::<UciMove>().ok()?).to_move(&game.last, game.variant);
            let next = game
                .last
                .is_legal(played)
                .then(|| game.last.after(played))?;
            game.moves.push(played);
            game.earlier.push(std::mem::replace(&mut game.last, next));
        }
        Some(game)
    }

    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        self.earlier.iter().chain([&self.last])
    }

    /// Whether the Laws have ended the game in a draw, so that an engine may refuse every move.
    pub fn has_ended_in_a_draw(&self) -> bool {
        self.positions().enumerate().any(|(ply, position)| {
            position.has_insufficient_material()
                || position.halfmove_clock() >= 150
                || position.occurrences(&self.earlier[..ply]) >= 5
        })
    }

    /// Whether the result is true of the last position.
    pub fn bears_out(&self, result: AnnouncedResult) -> bool {
        is_true(result, &self.last, &self.earlier)
    }

    /// Whether the result was true before the last move.
    pub fn bore_out(&self, result: AnnouncedResult) -> bool {
        let mut earlier = self.earlier.iter().enumerate();
        earlier.any(|(ply, position)| is_true(result, position, &self.earlier[..ply]))
    }

    /// Whether the result is true at any point of the game, or would be after some move.
    pub fn could_justify(&self, result: AnnouncedResult) -> bool {
        let all: Vec<Position> = self.positions().cloned().collect();
        let mut moves = self.last.legal_moves().into_iter();
        self.bears_out(result)
            || self.bore_out(result)
            || moves.any(|legal| is_true(result, &self.last.after(legal), &all))
    }

    /// The engine's move in UCI, or as it was spelt if it names no move.
    pub fn read_played(&self, text: &str) -> MoveText {
        if let Ok(legal) = read_move(&self.last, text, self.variant, &PieceLetters::ENGLISH) {
            return legal.to_uci(self.variant).into();
        }
        let mut moves = self.last.legal_moves().into_iter();
        // CECP writes castling as the king's own move, in Chess960 too.
        let castling = moves.find(|legal| king_move(*legal).as_deref() == Some(text));
        castling.map_or_else(|| text.into(), |it| it.to_uci(self.variant).into())
    }
}

/// Whether a search may be slow here without breaking any rule.
pub(super) fn is_crowded(position: &Position) -> bool {
    let occupied = position.occupied();
    let is_target = |&square: &_| {
        let attacker = position.piece_at(square).map(|it| it.colour.opponent());
        attacker.is_some_and(|by| !position.attackers(square, by, occupied).is_empty())
    };
    position.by_kind(PieceKind::Queen).len() > MOST_SPARSE_QUEENS
        || occupied.into_iter().filter(is_target).count() > MOST_SPARSE_TARGETS
}

fn is_true(result: AnnouncedResult, position: &Position, earlier: &[Position]) -> bool {
    match result {
        AnnouncedResult::Mate { winner } => is_mated_by(position, winner),
        AnnouncedResult::Stalemate => position.is_stalemate(),
        AnnouncedResult::Repetition => position.occurrences(earlier) >= 3,
        AnnouncedResult::FiftyMoves => position.halfmove_clock() >= 100,
        AnnouncedResult::Material => position.has_insufficient_material(),
        AnnouncedResult::Unexplained => true,
    }
}

fn is_mated_by(position: &Position, winner: Colour) -> bool {
    position.side_to_move() != winner && position.is_checkmate()
}

fn king_move(castling: Move) -> Option<String> {
    let file = match castling.castling_wing()? {
        Wing::Kingside => File::G,
        Wing::Queenside => File::C,
    };
    let to = Square::new(file, castling.from.rank());
    Some(format!("{}{to}", castling.from))
}

/// A move as the engine wants it. In SAN, it must be legal or castling.
pub(super) fn spell(
    position: &Position,
    played: Move,
    variant: Variant,
    features: &DeclaredFeatures,
) -> String {
    match played.castling_wing() {
        _ if features.san && position.is_legal(played) => san(position, played),
        Some(Wing::Kingside) if features.san || variant.is_chess960() => "O-O".to_owned(),
        Some(Wing::Queenside) if features.san || variant.is_chess960() => "O-O-O".to_owned(),
        _ => played.to_uci(variant).to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_played_move_is_read_in_any_notation_or_passed_on() {
        let mut request = Request::new("4k3/P7/8/8/8/8/8/1K5R w H - 0 1");
        request.chess960 = true;
        let game = RequestedGame::read(&request).unwrap();
        for (text, uci) in [
            ("O-O", "b1h1"),
            ("b1g1", "b1h1"),
            ("a8=N", "a7a8n"),
            ("h1h8", "h1h8"),
            ("Nf3", "Nf3"),
            ("a8a8", "a8a8"),
        ] {
            assert_eq!(game.read_played(text), uci);
        }
    }
}
