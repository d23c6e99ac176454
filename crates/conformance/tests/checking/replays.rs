//! A replay has four outcomes, and only a right answer is a fix.

use std::time::Instant;

use arbiter_bitboard::Position;
use arbiter_conformance::{
    Baseline, Check, Correct, Doubt, Finding, InProcess, Kind, MoveGenerator, Options, Recheck,
    Reply, Report, Request, recheck, replay,
};

use crate::faults::hunt;
use crate::planted::Fault::{self, *};
use crate::planted::{Planted, View};

type Alteration = fn(&mut Reply);

fn stored(fault: Fault) -> Finding {
    hunt(&[fault], View::Library, 1).findings.remove(0)
}

/// A subject that is right, but for what it does to its answer about the stored position.
fn altered(stored: &Finding, alter: Alteration) -> InProcess<impl MoveGenerator + Clone + use<>> {
    let fen = stored.fen.clone();
    InProcess::new(move |request: &Request| {
        let mut reply = Correct::<Position>::default().answer(request);
        if request.fen == fen {
            alter(&mut reply);
        }
        reply
    })
}

fn outcome(fault: Fault, alter: Alteration) -> Recheck {
    let stored = stored(fault);
    recheck(&mut altered(&stored, alter), &[stored], &Options::default())
        .unwrap()
        .remove(0)
}

#[test]
fn a_right_answer_is_right_and_the_old_one_is_the_same_fault() {
    assert_eq!(outcome(CastlesOutOfCheck, |_| ()), Recheck::Right);
    let stored = [stored(CastlesOutOfCheck)];
    let mut subject = Planted::new(&[CastlesOutOfCheck], View::Library);
    let again = recheck(&mut subject, &stored, &Options::default()).unwrap();
    assert!(matches!(&again[..], [Recheck::SameFault(same)] if same.key() == stored[0].key()));
}

#[test]
fn a_crash_a_refusal_or_another_wrong_list_is_another_fault() {
    let alterations: [(Alteration, Kind); 3] = [
        (|_| panic!("out of bounds"), Kind::Crash),
        (|reply| *reply = Reply::refusal("no"), Kind::Refusal),
        (
            |reply| drop(reply.legal.as_mut().unwrap().pop()),
            Kind::MissingMove,
        ),
    ];
    for (alter, kind) in alterations {
        let outcome = outcome(CastlesOutOfCheck, alter);
        assert!(
            matches!(&outcome, Recheck::AnotherFault(other) if other.kind == kind),
            "{outcome:?}"
        );
    }
}

#[test]
fn an_answer_without_the_part_that_was_wrong_is_undecided() {
    let alterations: [(Fault, Alteration); 7] = [
        (CrashesPlayingEnPassant, |reply| reply.san = None),
        (OppositeBishopsAreDead, |reply| reply.insufficient = None),
        (UnmakeLosesEnPassantVictim, |reply| reply.divide = None),
        (KingMoveKeepsRights, |reply| reply.fen = None),
        (CaptureKeepsTheClock, |reply| {
            let fields = reply.fen.as_ref().unwrap().split(' ').take(4);
            reply.fen = Some(fields.collect::<Vec<_>>().join(" "));
        }),
        (SanCastlesWithZeros, |reply| {
            reply
                .san
                .as_mut()
                .unwrap()
                .retain(|(_, san)| !san.starts_with('O'))
        }),
        (CastlesOutOfCheck, |reply| {
            reply.total = reply.legal.take().map(|legal| legal.len() as u64)
        }),
    ];
    for (fault, alter) in alterations {
        assert_eq!(
            outcome(fault, alter),
            Recheck::Undecided(Doubt::NotSent),
            "{fault:?}"
        );
        assert_eq!(outcome(fault, |_| ()), Recheck::Right, "{fault:?}");
    }
}

#[test]
fn a_declined_flaky_or_late_replay_is_undecided() {
    let declined = outcome(CastlesOutOfCheck, |reply| *reply = Reply::unsupported());
    assert_eq!(declined, Recheck::Undecided(Doubt::Declined));
    assert_eq!(
        outcome(DropsAMoveAtRandom, |_| ()),
        Recheck::Undecided(Doubt::Flaky)
    );

    let mut options = Options::default();
    options.deadline = Some(Instant::now());
    let mut subject = Planted::new(&[], View::Library);
    let late = recheck(&mut subject, &[stored(CastlesOutOfCheck)], &options).unwrap();
    assert_eq!(
        (late, subject.requests),
        (vec![Recheck::Undecided(Doubt::OutOfTime)], 0)
    );
}

#[test]
fn nothing_built_on_replays_calls_those_a_fix() {
    let stored = [stored(CastlesOutOfCheck)];
    let (baseline, key) = (Baseline::of(&stored), stored[0].key());

    let mut refusing = altered(&stored[0], |reply| *reply = Reply::refusal("no"));
    assert_eq!(
        replay(&mut refusing, &stored[0]).unwrap().unwrap().kind,
        Kind::Refusal
    );
    let comparison = baseline
        .compare(&mut Report::new(""), &mut refusing)
        .unwrap();
    assert_eq!(
        (
            comparison.fixed.len(),
            comparison.new.len(),
            comparison.changed
        ),
        (0, 1, vec![key.clone()])
    );

    let mut declining = altered(&stored[0], |reply| *reply = Reply::unsupported());
    assert!(replay(&mut declining, &stored[0]).is_err());
    let options = Options::with_cases(1);
    let mut run = Check::new(&options)
        .knowing(&stored)
        .run(&mut declining)
        .unwrap();
    assert!(
        baseline
            .apply(&mut run.report, &run.rechecks)
            .fixed
            .is_empty()
    );
    assert_eq!(run.report.undecided[&key], Doubt::Declined);
}

#[test]
fn a_leak_is_undecided_if_its_earlier_request_is_not_taken() {
    let stored = [stored(KeepsPreviousRequestsEnPassant)];
    for evasion in [Reply::unsupported(), Reply::refusal("no")] {
        let earlier = stored[0].earlier[0].fen.clone();
        let mut subject = InProcess::new(move |request: &Request| match request.fen == earlier {
            true => evasion.clone(),
            false => Correct::<Position>::default().answer(request),
        });
        let outcomes = recheck(&mut subject, &stored, &Options::default()).unwrap();
        assert_eq!(outcomes, [Recheck::Undecided(Doubt::FailedEarlier)]);
    }
}

#[test]
fn an_unconfirmed_finding_does_not_absorb_another_fault() {
    let mut stored = [stored(CastlesOutOfCheck)];
    stored[0].unconfirmed = true;
    let mut subject = altered(&stored[0], |reply| {
        drop(reply.legal.as_mut().unwrap().pop())
    });
    let outcomes = recheck(&mut subject, &stored, &Options::default()).unwrap();
    assert!(matches!(outcomes[..], [Recheck::AnotherFault(_)]));
}

#[test]
fn an_entry_that_cannot_be_replayed_is_an_error_even_after_another_fault() {
    let mut stored = [stored(CastlesOutOfCheck), stored(CastlesOutOfCheck)];
    stored[1].fen = "8/8/8/8/8/8/8/8 w - - 0 1".into();
    let mut subject = altered(&stored[0], |reply| *reply = Reply::refusal("no"));
    let options = Options::with_cases(1);
    let error = Check::new(&options)
        .knowing(&stored)
        .run(&mut subject)
        .unwrap_err();
    assert!(error.to_string().contains("not legal"));
}
