//! The variant and the position in which a recorded game starts.

use arbiter_bitboard::Position;
use arbiter_notation::pgn::Game;
use arbiter_oracle::{StartPosition, Unreachable, guess_variant, in_engine};
use arbiter_reference::Defect;
use arbiter_types::{Excerpt, Setup, Variant};

use super::report::{GameReport, Place, Remark};

/// The position to replay from, with the report's variant set to match. Where there is none, the
/// report says why.
pub(super) fn read(game: &Game, standard: &Position, report: &mut GameReport) -> Option<Position> {
    let place = Place {
        line: game.line,
        ply: 0,
    };
    let name = game.tags.get("Variant").unwrap_or_default();
    report.variant = variant_named(name);
    let Some(variant) = &mut report.variant else {
        let message = format!(
            "the game was skipped: its variant is {}, and the Laws cover only chess and Chess960",
            Excerpt::new(name)
        );
        let skipped = Remark::new("start/other-variant", place, message);
        report.notes.push(skipped);
        return None;
    };

    // The `SetUp` tag is too often missing or misspelt to be worth consulting.
    let fen = game.tags.get("FEN").map(str::trim);
    let Some(fen) = fen.filter(|fen| !matches!(*fen, "" | "?" | "-" | "startpos")) else {
        return Some(*standard);
    };
    let setup: Setup = match fen.parse() {
        Ok(setup) => setup,
        Err(error) => {
            report
                .problems
                .push(Remark::new("start/bad-fen", place, error));
            return None;
        }
    };
    if guess_variant(&setup, *variant) != *variant {
        let message = "the game is read as Chess960, since its castling rights exist only there";
        report
            .notes
            .push(Remark::new("start/implied-chess960", place, message));
        *variant = Variant::Chess960;
    }

    let remark = |kind, message: &str, defect: &Defect| {
        Remark::new(kind, place, format!("{message}: {defect}"))
            .citing(defect.rule(), Some(defect.article()))
    };
    match StartPosition::new(&setup, *variant, Unreachable::Waive) {
        Ok(start) => {
            let message = "no game reaches the start position, but it can be played from";
            let noted = |defect| remark("start/unreachable", message, defect);
            report.notes.extend(start.waived.iter().map(noted));
            Some(in_engine(&start.position))
        }
        Err(invalid) => {
            let fatal = invalid
                .defects
                .iter()
                .filter(|defect| !defect.is_waivable());
            let refused = |defect| remark("start/illegal", "the start position is illegal", defect);
            report.problems.extend(fatal.map(refused));
            None
        }
    }
}

/// Reads a `Variant` tag, ignoring case, spaces and punctuation.
fn variant_named(name: &str) -> Option<Variant> {
    let plain: String = name
        .chars()
        .filter(|character| character.is_alphanumeric())
        .map(|character| character.to_ascii_lowercase())
        .collect();
    let plain = plain.replace("chess", "").replace("fromposition", "");
    match plain.as_str() {
        "" | "standard" | "normal" | "classic" | "classical" | "orthodox" | "regular" | "fide"
        | "odds" | "thematic" | "custom" | "setup" | "nocastle" | "nocastling" | "blitz"
        | "rapid" | "bullet" => Some(Variant::Standard),
        "960"
        | "9lx"
        | "fischer"
        | "fischerandom"
        | "fischerrandom"
        | "fisherandom"
        | "fisherrandom"
        | "fischerrandom960"
        | "frc"
        | "dfrc"
        | "double960"
        | "doublefischerrandom"
        | "freestyle"
        | "wildfr"
        | "schach960" => Some(Variant::Chess960),
        _ => None,
    }
}
