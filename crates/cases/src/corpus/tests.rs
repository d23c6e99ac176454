//! Holds both engines to what each named case states.

use std::collections::{BTreeMap, BTreeSet};

use arbiter_bitboard::Position as Fast;
use arbiter_reference::Position as Reference;
use arbiter_types::{CastlingField, EnPassantField, Rules};
use serde::Deserialize;

use super::entry::{Instance, Reflection, instances};
use super::{NamedCase, all, regression, san_by_uci};
use crate::case::Case;
use crate::game::Game;
use crate::plausibility::is_plausible;

/// What holds after a case's moves. `docs/cases.md` describes each key.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Expectations {
    legal: Option<String>,
    illegal: Option<String>,
    only: Option<String>,
    count: Option<usize>,
    board: Option<String>,
    castling: Option<String>,
    rights: Option<String>,
    en_passant: Option<String>,
    clock: Option<u32>,
    number: Option<u32>,
    check: Option<bool>,
    checkmate: Option<bool>,
    stalemate: Option<bool>,
    insufficient: Option<bool>,
    fifty: Option<bool>,
    occurrences: Option<usize>,
    san: Option<BTreeMap<String, String>>,
}

impl Expectations {
    /// What an engine says about the same things, in the same form.
    fn as_answered_by<R: Rules>(&self, case: &Case) -> Self {
        let (position, earlier) = play::<R>(case);
        let san = san_by_uci(&position, case);
        let those = |moves: &String, are_legal: bool| {
            let moves = moves
                .split(' ')
                .filter(|&uci| san.contains_key(uci) == are_legal);
            moves.collect::<Vec<_>>().join(" ")
        };
        let setup = position.to_setup(EnPassantField::WhenLegal);
        let field = |dialect, index| {
            setup
                .to_fen(dialect)
                .split(' ')
                .nth(index)
                .map(String::from)
        };
        Self {
            legal: self.legal.as_ref().map(|moves| those(moves, true)),
            illegal: self.illegal.as_ref().map(|moves| those(moves, false)),
            only: (self.only.as_ref()).map(|_| Vec::from_iter(san.keys().cloned()).join(" ")),
            count: self.count.and(Some(position.legal_moves().len())),
            board: self.board.as_ref().and(field(CastlingField::XFen, 0)),
            castling: self.castling.as_ref().and(field(CastlingField::XFen, 2)),
            rights: self.rights.as_ref().and(field(CastlingField::Shredder, 2)),
            en_passant: self.en_passant.as_ref().and(field(CastlingField::XFen, 3)),
            clock: self.clock.and(Some(setup.halfmove_clock)),
            number: self.number.and(Some(setup.fullmove_number)),
            check: self.check.and(Some(position.is_check())),
            checkmate: self.checkmate.and(Some(position.is_checkmate())),
            stalemate: self.stalemate.and(Some(position.is_stalemate())),
            insufficient: self
                .insufficient
                .and(Some(position.has_insufficient_material())),
            fifty: self.fifty.and(Some(setup.halfmove_clock >= 100)),
            occurrences: self.occurrences.and(Some(position.occurrences(&earlier))),
            san: self.san.as_ref().map(|stated| {
                let answers = san.clone().into_iter();
                answers
                    .filter(|(uci, _)| stated.contains_key(uci))
                    .collect()
            }),
        }
    }
}

fn play<R: Rules>(case: &Case) -> (R, Vec<R>) {
    let mut earlier = case.positions().unwrap();
    (earlier.pop().unwrap(), earlier)
}

fn as_written() -> impl Iterator<Item = Instance> {
    instances().filter(|instance| instance.reflection == Reflection::None)
}

#[test]
fn both_engines_give_what_each_case_states() {
    let mut wrong = Vec::new();
    for Instance {
        name, case, entry, ..
    } in as_written()
    {
        assert_ne!(
            entry.expect,
            Expectations::default(),
            "{name} states nothing"
        );
        let answers = [
            entry.expect.as_answered_by::<Reference>(&case),
            entry.expect.as_answered_by::<Fast>(&case),
        ];
        let differing = answers.into_iter().filter(|answer| *answer != entry.expect);
        wrong.extend(differing.map(|answer| format!("{name}: {answer:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_reflection_has_the_reflected_moves_and_the_same_status() {
    let written: BTreeMap<_, _> = as_written().map(|it| (&it.entry.name, it.case)).collect();
    for instance in instances() {
        let (original, original_past) = play::<Reference>(&written[&instance.entry.name]);
        let (reflected, past) = play::<Reference>(&instance.case);
        let mut expected = original.legal_moves();
        for legal in &mut expected {
            if instance.reflection.flips_colours() {
                *legal = legal.flip_rank();
            }
            if instance.reflection.flips_files() {
                *legal = legal.flip_file();
            }
        }
        let status = |position: &Reference, past: &[Reference]| {
            let counts = (position.halfmove_clock(), position.occurrences(past));
            (
                counts,
                position.is_check(),
                position.has_insufficient_material(),
            )
        };
        assert_eq!(
            (
                BTreeSet::from_iter(reflected.legal_moves()),
                status(&reflected, &past)
            ),
            (
                BTreeSet::from_iter(expected),
                status(&original, &original_past)
            ),
            "{}",
            instance.name
        );
    }
}

#[test]
fn the_reference_confirms_every_exported_answer() {
    assert_eq!(all().len(), instances().count());
    for (named, instance) in all().iter().zip(instances()) {
        let confirmed = NamedCase::answered_by::<Reference>(instance);
        assert_eq!(Some(named), confirmed.as_ref());
    }
}

#[test]
fn every_case_is_plausible_and_stops_when_its_game_does() {
    let is_fair = |case: &Case| {
        let mut game = Game::new(case.setup, case.variant).unwrap();
        is_plausible(&case.setup, case.variant)
            && case.moves.iter().all(|&next| game.try_play(next).is_some())
    };
    let unfair = all().iter().filter(|named| !is_fair(named.case()));
    assert_eq!(Vec::from_iter(unfair.map(|named| &named.name)), [""; 0]);
}

#[test]
fn names_are_unique() {
    let mut names = BTreeSet::new();
    for named in all() {
        assert!(names.insert(&named.name), "{} is used twice", named.name);
    }
}

#[test]
fn a_regression_file_reads_as_an_editor_saves_it() {
    let saved = "\u{feff}# arbiter regression 1\r\n# a note\r\n\r\ninput\r\n";
    assert_eq!(regression::read(saved), Ok("input"));
    assert_eq!(
        regression::read("# arbiter regression 1\ninput"),
        Ok("input")
    );
}

#[test]
fn a_regression_keeps_an_input_that_looks_like_comments() {
    let input = "# one\n\ntwo\n";
    assert_eq!(regression::read(&regression::write("", input)), Ok(input));
}

#[test]
fn a_newer_regression_file_is_refused() {
    let refusal = regression::read("# arbiter regression 2\n\ninput").unwrap_err();
    assert!(matches!(refusal, regression::RegressionError::Version(_)));
}
