//! An audit's results, for people.

use std::io::{self, Write};

use arbiter_adjudication::audit::{GameReport, Remark, Summary};
use arbiter_types::printable;

/// Writes a line for each problem and note, starting `file:line:` so that editors can jump to it.
pub fn write_game(
    out: &mut impl Write,
    file: &str,
    game: &GameReport,
    notes: &[Remark],
) -> io::Result<()> {
    let mut title = format!("game {}", game.number);
    if let [Some(white), Some(black)] = ["White", "Black"].map(|tag| game.tags.get(tag))
        && [white, black] != ["?", "?"]
    {
        title += &format!(" ({} - {})", player(white), player(black));
    }
    let problems = game.problems.iter().map(|problem| ("", problem));
    for (label, remark) in problems.chain(notes.iter().map(|note| ("note: ", note))) {
        let Remark {
            line, ply, message, ..
        } = remark;
        write!(
            out,
            "{}:{line}: {title}, ply {ply}: {label}{message}",
            printable(file)
        )?;
        match remark.article {
            Some(article) if article.starts_with(char::is_numeric) => {
                writeln!(out, " (Article {article})")?
            }
            Some(other) => writeln!(out, " ({other})")?,
            None => writeln!(out)?,
        }
    }
    Ok(())
}

pub fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    write!(
        out,
        "Audited {} ({}): ",
        counted(summary.games - summary.skipped, "game", "games"),
        counted(summary.plies, "ply", "plies")
    )?;
    match summary.games_with_problems {
        0 => write!(out, "no problems")?,
        games => write!(out, "{games} with problems")?,
    }
    if summary.skipped > 0 {
        write!(out, "; skipped {} of other variants", summary.skipped)?;
    }
    writeln!(out)?;
    for (heading, counts) in [
        ("Problems", &summary.problems),
        ("Notes", &summary.notes),
        ("Ended by the Laws", &summary.endings),
    ] {
        if !counts.is_empty() {
            writeln!(out, "{heading}:")?;
        }
        for (name, count) in counts {
            writeln!(out, "{count:>9}  {name}")?;
        }
    }
    Ok(())
}

pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn player(name: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    printable(&name.chars().take(MOST_CHARACTERS).collect::<String>()).into_owned()
}
