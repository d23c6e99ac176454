//! Whatever happens at the board, a legal move stays permitted while the game goes on from a legal
//! position, and an ended game never changes.

use std::fmt;
use std::str::FromStr;

use arbiter_adjudication::script::{Entry, Options, ScriptRunner};
use arbiter_bitboard::Position;
use arbiter_conformance::generate::ValidPosition;
use arbiter_types::{PieceKind, Rules, Setup, Square, Variant};
use arbitrary::{Arbitrary, Result, Unstructured};

use crate::Failure;
use crate::failure::require_same;

const MAX_LINES: usize = 24;

/// A script for `arbiter rule`.
#[derive(Clone, Debug)]
pub struct Input(String);

/// Runs the script, and holds each entry to the one before it. The bitboard engine says which
/// moves are legal.
///
/// # Errors
///
/// An event gets no ruling, the permitted moves are not as promised, or an ended game changes.
pub fn check(input: &Input) -> Result<(), Failure> {
    let mut entries = Vec::new();
    ScriptRunner::new(&options())
        .read_script(&input.0, &mut entries)
        .map_err(|error| Failure::new("events/script", "refusal", "rulings", error))?;
    entries.iter().try_for_each(check_permitted)?;
    entries
        .windows(2)
        .try_for_each(|pair| check_change(&pair[0], &pair[1]))
}

/// The search has a target of its own, so here it gets only enough nodes to count material.
fn options() -> Options<'static> {
    let mut options = Options::default();
    options.budget = 1;
    options
}

fn check_permitted(entry: &Entry) -> Result<(), Failure> {
    if entry.ending.is_some() {
        return require_same(
            "events/permitted",
            "after-the-end",
            0,
            entry.permitted.len(),
        );
    }
    let Some(legal) = legal_moves(entry) else {
        return Ok(());
    };
    if entry.permitted.is_empty()
        || entry
            .permitted
            .iter()
            .any(|permitted| !legal.contains(permitted))
    {
        let expected = format!("after line {}, some of {}", entry.line, legal.join(" "));
        return Err(Failure::new(
            "events/permitted",
            "not-a-subset",
            expected,
            entry.permitted.join(" "),
        ));
    }
    Ok(())
}

fn check_change(before: &Entry, after: &Entry) -> Result<(), Failure> {
    require_same("events/ruling", "silence", false, after.rulings.is_empty())?;
    if before.ending.is_none() {
        return Ok(());
    }
    let state = |entry: &Entry| {
        (
            entry.fen.clone(),
            entry.ending.clone(),
            entry.result.clone(),
            entry.clocks,
        )
    };
    require_same("events/ending", "changed", state(before), state(after))
}

/// Nothing, where an illegal move has left an illegal position.
fn legal_moves(entry: &Entry) -> Option<Vec<String>> {
    let position = Position::from_setup(&entry.fen.parse::<Setup>().ok()?).ok()?;
    let moves = position.legal_uci_moves(Variant::from_chess960_flag(entry.chess960));
    Some(moves.iter().map(ToString::to_string).collect())
}

impl<'a> Arbitrary<'a> for Input {
    /// The script is run as it is written, so that most events concern moves that are possible.
    fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
        let case = bytes.arbitrary::<ValidPosition>()?.case();
        let start = if case.variant.is_chess960() {
            "chess960"
        } else {
            "fen"
        };
        let terms = bytes.choose(&[
            "standard",
            "clock 2/1+1",
            "clock 20 delay 5",
            "unsupervised blitz",
        ])?;
        let mut lines = vec![format!("{start} {}", case.fen()), (*terms).to_owned()];

        let mut runner = ScriptRunner::new(&options());
        let mut entries = Vec::new();
        let mut read = runner.read_script(&lines.join("\n"), &mut entries);
        while let (Ok(()), Some(last)) = (read, entries.last())
            && !bytes.is_empty()
            && lines.len() < MAX_LINES
        {
            let line = event(bytes, last)?;
            read = runner.read_line(&line, &mut entries);
            lines.push(line);
        }
        Ok(Self(lines.join("\n")))
    }
}

fn event(bytes: &mut Unstructured<'_>, last: &Entry) -> Result<String> {
    let legal = legal_moves(last).unwrap_or_default();
    let among = if bytes.arbitrary()? {
        &legal
    } else {
        &last.permitted
    };
    let uci = bytes.choose(among).map_or("e1g1", String::as_str);
    let (from, to) = (&uci[..2], &uci[2..4]);
    let square = Square::from_index(bytes.arbitrary::<u8>()?.into());
    let piece = bytes.choose(&PieceKind::ALL)?;
    let player = bytes.choose(&["", "", "white", "black"])?;
    Ok(match bytes.int_in_range(0..=19)? {
        0..=2 => format!("play {uci}"),
        3 => format!("move {uci}"),
        4 => format!("play {from}{square}"),
        5 => format!("move {from}{to}{}", piece.letter()),
        6 => format!("{player} touch {from} {to}"),
        7 => format!("touch {square} {from} together"),
        8 => format!("release {from} {to}"),
        9 => format!("release {to} {square}"),
        10 => format!("release {from} {square}"),
        11 => format!("remove {}", bytes.choose(&[from, to, &square.to_string()])?),
        12 => format!(
            "{} {player} {piece} {to}",
            bytes.choose(&["hold", "place"])?
        ),
        13 => format!("{player} press"),
        14 => format!(
            "{player} claim {} {uci}",
            bytes.choose(&["threefold", "fifty"])?
        ),
        15 => format!("wait {}s", bytes.arbitrary::<u8>()?),
        16 => format!(
            "{player} {}",
            bytes.choose(&["offer", "accept", "decline", "withdraw", "adjust"])?
        ),
        17 => format!(
            "{player} {}",
            bytes.choose(&["flag", "resign", "claim fifty", "claim threefold"])?
        ),
        18 => "two-hands".to_owned(),
        _ => "complain".to_owned(),
    })
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Input {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self(text.to_owned()))
    }
}
