//! A board in SVG.

use std::fmt::Write;

use arbiter_protocol::MoveText;
use arbiter_types::{File, Rank, Setup, Square, UciMove};
use maud::{Markup, html};

use crate::wording;

/// The side of a square, in the drawing's units.
const SIDE: usize = 100;

/// More arrows than this would hide the position.
const MOST_ARROWS: usize = 8;

/// The position from White's side, with an arrow for each of the moves. It draws its pieces from
/// the [`page`](super::page). A FEN that cannot be read gives nothing.
pub fn board(fen: &str, arrows: &[MoveText]) -> Markup {
    let Ok(setup) = fen.parse::<Setup>() else {
        return html! {};
    };
    let arrows = arrows
        .iter()
        .filter_map(|text| text.parse::<UciMove>().ok());
    html! {
        figure.board {
            svg viewBox="-40 0 840 845" role="img" aria-label={ "The position " (setup) } {
                rect.light width=(8 * SIDE) height=(8 * SIDE) {}
                path.dark d=(dark_squares()) {}
                @for (file, rank) in File::ALL.into_iter().zip(Rank::ALL) {
                    @let (x, y) = centre(Square::new(file, rank));
                    text x=(x) y="836" { (file.letter()) }
                    text x="-22" y=(y + 11) { (rank.digit()) }
                }
                @for (square, piece) in setup.board.pieces() {
                    @let (x, y) = corner(square);
                    use class=(piece.colour.name()) href={ "#" (piece.kind.name()) }
                        x=(x) y=(y) {}
                }
                g.arrows { @for uci in arrows.take(MOST_ARROWS) { (arrow(uci)) } }
            }
            figcaption { (wording::side_to_move(&setup)) }
        }
    }
}

fn arrow(uci: UciMove) -> Markup {
    let ((x1, y1), (x2, y2)) = (centre(uci.from), centre(uci.to));
    html! { line x1=(x1) y1=(y1) x2=(x2) y2=(y2) marker-end="url(#arrowhead)" {} }
}

fn dark_squares() -> String {
    let mut path = String::new();
    for square in Square::ALL.into_iter().filter(|square| !square.is_light()) {
        let (x, y) = corner(square);
        let _ = write!(path, "M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z");
    }
    path
}

fn corner(square: Square) -> (usize, usize) {
    (
        square.file().index() * SIDE,
        (7 - square.rank().index()) * SIDE,
    )
}

fn centre(square: Square) -> (usize, usize) {
    let (x, y) = corner(square);
    (x + SIDE / 2, y + SIDE / 2)
}
