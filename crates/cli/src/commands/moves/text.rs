//! The answers of `moves`, for a person.

use std::io::{self, Write};

use arbiter_notation::Diagram;
use arbiter_reference::Position;
use arbiter_types::{Board, Rules};

use super::summary::{Illegality, PositionSummary};

const MOVES_PER_ROW: usize = 5;

pub fn write_summary(
    out: &mut impl Write,
    position: &Position,
    summary: &PositionSummary,
) -> io::Result<()> {
    writeln!(out, "{}\n", Diagram::new(position.board()))?;
    writeln!(
        out,
        "FEN: {}{}",
        summary.fen,
        if summary.chess960 { " (Chess960)" } else { "" }
    )?;
    if let Some(fault) = &summary.illegal {
        return writeln!(
            out,
            "Move {}: {}",
            fault.ply.unwrap_or_default(),
            cited(fault)
        );
    }
    write!(out, "Status: {} to move", position.side_to_move())?;
    if summary.check {
        let checkers: Vec<_> = position.checkers().map(|piece| piece.to_string()).collect();
        write!(out, ", in check from {}", checkers.join(" and "))?;
    }
    writeln!(out)?;
    if let Some(ending) = &summary.ending {
        let when = if ending.is_past {
            format!(" before move {}", ending.ply + 1)
        } else {
            String::new()
        };
        let result = ending.result.as_deref().unwrap_or("*");
        writeln!(
            out,
            "Result{when}: {result}, {} (Article {})",
            ending.sentence, ending.article
        )?;
    }
    for claim in summary.claims.sentences() {
        writeln!(out, "May claim: {claim}")?;
    }
    writeln!(
        out,
        "Material: White {}, Black {}",
        summary.material["white"], summary.material["black"]
    )?;

    writeln!(out, "Legal moves: {}", summary.legal.len())?;
    let cells: Vec<String> = summary
        .san
        .iter()
        .map(|(uci, san)| format!("{uci:<5} {san:<7}"))
        .collect();
    cells
        .chunks(MOVES_PER_ROW)
        .try_for_each(|row| writeln!(out, "  {}", row.join("  ").trim_end()))
}

pub fn write_defects(
    out: &mut impl Write,
    board: &Board,
    defects: &[Illegality],
) -> io::Result<()> {
    writeln!(out, "{}\n\nThe position is illegal:", Diagram::new(board))?;
    defects
        .iter()
        .try_for_each(|defect| writeln!(out, "  {}", cited(defect)))
}

fn cited(fault: &Illegality) -> String {
    match fault.article {
        Some(article) => format!("{} (Article {article})", fault.sentence),
        None => fault.sentence.clone(),
    }
}
