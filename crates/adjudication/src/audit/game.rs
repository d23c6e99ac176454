//! The audit of one game, step by step.

use std::sync::atomic::AtomicBool;

use arbiter_bitboard::Position;
use arbiter_notation::PieceLetters;
use arbiter_notation::pgn::{Game, Marker, Tags};
use arbiter_oracle::{MateFinder, Replay};
use arbiter_types::{Rules, Setup};
use arbiter_winnability::Cancelled;

use super::replay::{self, place_of_result};
use super::report::{GameReport, Place, Remark};
use super::termination::{self, Stated, StatedIn, Termination};
use super::verdict::ResultCheck;
use super::{Options, play_after, start};

/// Audits one game after another on one thread.
pub(super) struct Auditor<'a> {
    letters: PieceLetters,
    standard: Position,
    mates: MateFinder<'a>,
}

impl<'a> Auditor<'a> {
    pub fn new(options: &Options, stop: &'a AtomicBool) -> Self {
        Self {
            letters: options.letters,
            standard: Position::from_setup(&Setup::standard())
                .expect("the initial position is playable"),
            mates: MateFinder::new(options.budget, stop),
        }
    }

    /// Leaves the game's number for the caller to fill in.
    pub fn audit(&mut self, game: Game) -> Result<GameReport, Cancelled> {
        let tagged = game
            .tags
            .get("Result")
            .and_then(|tag| Marker::parse(tag.trim()));
        let mut results = [tagged, game.marker].into_iter().flatten();
        let mut report = GameReport {
            number: 0,
            line: game.line,
            tags: Tags::default(),
            variant: None,
            plies: 0,
            fen: None,
            result: results
                .find(|&result| result != Marker::Unknown)
                .unwrap_or(Marker::Unknown),
            ending: None,
            problems: Vec::new(),
            notes: Vec::new(),
        };
        if let Some(start) = start::read(&game, &self.standard, &mut report) {
            self.follow(&game, start, &mut report)?;
        }
        if report.variant.is_some() {
            report_broken_record(&game, tagged, &mut report);
        }
        report
            .problems
            .sort_by_key(|problem| (problem.ply, problem.line));
        report.tags = game.tags;
        Ok(report)
    }

    /// Replays the game, and rules on as much of it as could be replayed.
    fn follow(
        &mut self,
        game: &Game,
        start: Position,
        report: &mut GameReport,
    ) -> Result<(), Cancelled> {
        let mut replay = Replay::new(start, report.variant.unwrap_or_default(), game.moves.len());
        let refusal = replay::play(&mut replay, game, &self.letters);
        report.plies = replay.plies();
        report.fen = Some(replay.fen());
        report.notes.extend(replay::null_move_note(&replay, game));

        let is_whole = refusal.is_none() && !game.flaws.iter().any(|flaw| flaw.kind.hides_moves());
        let termination = termination::read(game).filter(|_| is_whole);
        if is_last_move_late(replay.positions(), termination) {
            replay.take_back();
        }
        // The result turns on whether the recorded winner can mate, so that is asked first.
        report.ending = replay
            .end(&mut self.mates, report.recorded_winner())?
            .ending;

        // A word that is no move is not play, and a move after mate needs no other explanation.
        let is_unreadable = refusal.as_ref().is_some_and(replay::is_unreadable);
        if let Some(refusal) = refusal.filter(|_| is_unreadable || replay.last().has_legal_move()) {
            report
                .problems
                .push(replay::problem(&replay, game, &refusal));
        }
        let played = if is_whole || is_unreadable {
            replay.plies()
        } else {
            game.moves.len()
        };
        play_after::report(game, replay.positions(), played, report);

        let mut verdict = ResultCheck {
            game,
            replay: &replay,
            mates: &mut self.mates,
            report,
        };
        match verdict.report.ending {
            Some((ending, _)) => verdict.compare_with_board(ending),
            None if is_whole => verdict.examine(termination)?,
            None => {}
        }
        Ok(())
    }
}

/// Some tournament managers record a move that came after the flag had fallen, and then name its
/// player as having lost on time. Such a move was never completed (Article 6.2.1).
fn is_last_move_late(positions: &[Position], termination: Option<Termination>) -> bool {
    let ([.., before, _], Some(termination)) = (positions, termination) else {
        return false;
    };
    termination.reason == Stated::FlagFall
        && termination.source == StatedIn::EngineComment
        && termination.loser == Some(before.side_to_move())
}

fn report_broken_record(game: &Game, tagged: Option<Marker>, report: &mut GameReport) {
    for flaw in &game.flaws {
        let place = Place {
            line: flaw.line,
            ply: if flaw.kind.hides_moves() {
                game.moves.len()
            } else {
                0
            },
        };
        report
            .problems
            .push(Remark::new(flaw.kind.rule(), place, &flaw.kind));
    }
    if let (Some(tagged), Some(marker)) = (tagged, game.marker)
        && tagged != marker
    {
        let message = format!(
            "the Result tag says {}, but the moves end with {}",
            tagged.as_str(),
            marker.as_str()
        );
        report.problems.push(Remark::new(
            "result/inconsistent",
            place_of_result(game),
            message,
        ));
    }
}
