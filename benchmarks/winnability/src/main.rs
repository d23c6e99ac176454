//! Asks chasolver about both sides of each FEN in a file, and prints a line with the two answers,
//! or `unreadable`.

use std::io::{self, BufWriter, Write};
use std::{env, fs};

use anyhow::Context;
use chasolver::Winnability;
use chess::{Board, Color};

fn main() -> anyhow::Result<()> {
    let file = env::args().nth(1).context("usage: winnability-peer FILE")?;
    let text = fs::read_to_string(&file).with_context(|| format!("cannot read {file}"))?;
    let mut out = BufWriter::new(io::stdout().lock());
    for fen in text.lines() {
        let Ok(board) = fen.parse::<Board>() else {
            writeln!(out, "unreadable")?;
            continue;
        };
        let [white, black] =
            [Color::White, Color::Black].map(|side| match chasolver::winnability(&board, side) {
                Some(Winnability::Unwinnable) => "unwinnable",
                Some(_) => "winnable",
                None => "undetermined",
            });
        writeln!(out, "{white} {black}")?;
    }
    Ok(out.flush()?)
}
