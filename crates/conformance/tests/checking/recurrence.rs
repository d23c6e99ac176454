//! A fault that comes and goes gets a rate, and its replay is repeated to suit that.

use arbiter_conformance::report::Document;
use arbiter_conformance::{
    Baseline, Failure, Finding, Options, Outcome, Profile, Recheck, Request, Subject, SubjectError,
    check, check_request, recheck,
};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::planted::Fault::CastlesOutOfCheck;
use crate::planted::{Planted, View};

/// The planted engine, with a transcript, and with a chance to crash in each divide.
struct Unsteady {
    engine: Planted,
    chance: f64,
    is_only_when_fresh: bool,
    is_fresh: bool,
    random: Xoshiro256PlusPlus,
    last_fen: String,
}

fn unsteady(chance: f64, seed: u64) -> Unsteady {
    Unsteady {
        engine: Planted::new(&[], View::Divide),
        chance,
        is_only_when_fresh: false,
        is_fresh: true,
        random: Xoshiro256PlusPlus::seed_from_u64(seed),
        last_fen: String::new(),
    }
}

impl Subject for Unsteady {
    fn profile(&self) -> Profile {
        self.engine.profile()
    }

    fn ask(&mut self, requests: &[Request]) -> Result<Vec<Outcome>, SubjectError> {
        let request = &requests[0];
        self.last_fen.clone_from(&request.fen);
        let is_at_risk = std::mem::take(&mut self.is_fresh) || !self.is_only_when_fresh;
        if is_at_risk && request.depth.is_some() && self.random.random_bool(self.chance) {
            return Ok(vec![Outcome::Failed(Failure::Crash, "signal 8".into())]);
        }
        self.engine.ask(&requests[..1])
    }

    fn restart(&mut self) -> Result<(), SubjectError> {
        self.is_fresh = true;
        self.engine.restart()
    }

    fn transcript(&self) -> Vec<String> {
        vec![format!("> position fen {}", self.last_fen)]
    }
}

fn found(chance: f64) -> Finding {
    let mut report = check(&mut unsteady(chance, 0), &Options::with_cases(400)).unwrap();
    let keys: Vec<String> = report.findings.iter().map(Finding::key).collect();
    assert_eq!(
        keys,
        ["state/unrepeatable:crash"],
        "at a chance of {chance}"
    );
    report.findings.remove(0)
}

#[test]
fn the_rate_is_measured_and_only_a_mended_subject_passes_the_replay() {
    for chance in [0.05, 0.3, 0.6] {
        let stored = [found(chance)];
        let rate = stored[0].recurrence.unwrap().one_process;
        let measured = f64::from(rate.shown) / f64::from(rate.asked);
        assert!((chance / 2.0..chance * 2.0).contains(&measured), "{rate:?}");
        let words = format!("{} of {} repeats", rate.shown, rate.asked);
        assert!(stored[0].summary.contains(&words), "{}", stored[0]);

        let baseline = Baseline::from_json(&Baseline::of(&stored).to_json()).unwrap();
        let replay = |mut subject: Unsteady| {
            recheck(&mut subject, baseline.findings(), &Options::default())
                .unwrap()
                .remove(0)
        };
        for seed in 1..6 {
            assert!(matches!(
                replay(unsteady(chance, seed)),
                Recheck::SameFault(_)
            ));
        }
        assert_eq!(replay(unsteady(0.0, 0)), Recheck::Right);
    }
}

#[test]
fn a_repeated_request_finds_what_only_some_fresh_processes_show() {
    let mut request = Request::new(arbiter_types::START_FEN);
    request.depth = Some(1);
    let mut options = Options::default();
    options.repeat = Some(300);
    let mut subject = unsteady(0.2, 0);
    subject.is_only_when_fresh = true;
    let report = check_request(&mut subject, &[], &request, &options).unwrap();
    let fresh = report.findings[0].recurrence.unwrap().fresh_processes;
    assert!(
        fresh.asked == 30 && (1..20).contains(&fresh.shown),
        "{fresh:?}"
    );

    let report = check_request(&mut unsteady(1.0, 0), &[], &request, &options).unwrap();
    assert_eq!(
        (report.findings[0].flaky, report.findings[0].recurrence),
        (false, None)
    );
}

#[test]
fn a_finding_has_the_lines_of_its_own_request_but_a_baseline_has_none() {
    let mut subject = unsteady(0.0, 0);
    subject.engine = Planted::new(&[CastlesOutOfCheck], View::Divide);
    let report = check(&mut subject, &Options::with_cases(400)).unwrap();
    let lines = [format!("> position fen {}", report.findings[0].fen)];
    assert_eq!(report.findings[0].transcript, lines);
    assert!(Document::new(&report, None).text().contains(&lines[0]));

    let baseline = Baseline::of(&report.findings);
    assert!(!baseline.to_json().contains("transcript"));
    let again = recheck(&mut subject, baseline.findings(), &Options::default()).unwrap();
    assert!(matches!(&again[..], [Recheck::SameFault(same)] if same.transcript == lines));
}
