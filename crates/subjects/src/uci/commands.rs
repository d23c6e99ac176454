//! The commands that set a position and ask for its perft.

use arbiter_protocol::{MoveText, Request, Support};
use arbiter_types::START_FEN;

pub(super) const FEN: &str = "{fen}";
pub(super) const MOVES: &str = "{moves}";
pub(super) const DEPTH: &str = "{depth}";

/// UCI's own command, and a line end.
pub(super) fn position(request: &Request, fen_import: Support) -> String {
    let mut text = if fen_import == Support::Absent && request.fen == START_FEN {
        "position startpos".to_owned()
    } else {
        format!("position fen {}", request.fen)
    };
    if !request.moves.is_empty() {
        text.push_str(" moves");
    }
    for played in &request.moves {
        text.extend([" ", played]);
    }
    text + "\n"
}

/// A template with its blanks filled in, and a line end.
pub(super) fn fill(template: &str, request: &Request, depth: u32) -> String {
    let needed = request.moves.iter().filter(|_| template.contains(MOVES));
    let moves: Vec<&str> = needed.map(MoveText::as_str).collect();
    // Some engines cannot read the word `moves` with none after it.
    let text = match moves[..] {
        [] => template.replace(" moves {moves}", ""),
        _ => template.to_owned(),
    };
    let text = text
        .replace(DEPTH, &depth.to_string())
        .replace(FEN, &request.fen);
    text.replace(MOVES, &moves.join(" ")).trim_end().to_owned() + "\n"
}

/// A template as people would write it.
pub(super) fn shown(template: &str) -> String {
    let text = template.replace(DEPTH, "N").replace(FEN, "FEN");
    text.replace(MOVES, "MOVES")
}
