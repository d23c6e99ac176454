//! A report claims no more than the run showed.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use arbiter_bitboard::Position;
use arbiter_conformance::report::Document;
use arbiter_conformance::{
    Check, Correct, InProcess, MoveGenerator, Options, Reply, Report, Request, Stop, Untested,
    check, check_request, corpus,
};
use arbiter_types::START_FEN;

use crate::planted::{Planted, View};

const UNFINISHED: &str = "The run did not finish the named cases.";

fn answer(request: &Request) -> Reply {
    Correct::<Position>::default().answer(request)
}

fn verdict(report: &Report) -> String {
    Document::new(report, None)
        .summary()
        .lines()
        .next()
        .unwrap()
        .to_owned()
}

fn reached(report: &Report, topic: &str) -> u64 {
    let counts = report
        .coverage
        .iter()
        .filter(|(name, _)| name.starts_with(topic));
    counts.map(|(_, count)| count).sum()
}

#[test]
fn declined_requests_are_counted_with_their_situations() {
    let shuns_stalemate = |request: &Request| match answer(request) {
        reply if reply.stalemate == Some(true) => Reply::unsupported(),
        reply => reply,
    };
    let report = check(
        &mut InProcess::new(shuns_stalemate),
        &Options::with_cases(1_500),
    )
    .unwrap();
    assert!(report.untested.contains(&Untested::Declined));
    assert_eq!(report.declined.requests, report.cases - report.positions);
    assert!(report.declined.situations["stalemate/with-bare-king"] > 0);
    assert_eq!(reached(&report, "stalemate/"), 0);
    assert!(verdict(&report).contains(&format!("{} requests declined", report.declined.requests)));
    assert!(
        Document::new(&report, None)
            .text()
            .contains("in the situations stalemate/")
    );
}

#[test]
fn a_situation_counts_only_if_the_answer_could_show_its_fault() {
    let run = |view| check(&mut Planted::new(&[], view), &Options::with_cases(1_500)).unwrap();
    let (moves_only, everything) = (run(View::Divide), run(View::Library));
    for topic in ["repetition/", "material/", "clock/", "move-number/", "san/"] {
        assert_eq!(reached(&moves_only, topic), 0, "{topic}");
        assert!(reached(&everything, topic) > 0, "{topic}");
    }
    assert_eq!(reached(&moves_only, "pin/"), reached(&everything, "pin/"));
}

#[test]
fn the_verdict_says_if_the_named_cases_are_unfinished() {
    let named = corpus::all().iter().filter(|case| !case.chess960).count() as u64;
    let run = |cases, given| {
        Check::new(&Options::with_cases(cases))
            .with_cases(given)
            .run(&mut InProcess::new(answer))
            .unwrap()
            .report
    };
    assert!(verdict(&run(named - 1, Vec::new())).ends_with(UNFINISHED));
    assert!(!verdict(&run(named, Vec::new())).contains(UNFINISHED));
    assert!(verdict(&run(1, vec![START_FEN.parse().unwrap()])).ends_with(UNFINISHED));
}

#[test]
fn a_run_may_go_on_until_the_named_cases_are_done() {
    let mut options = Options::default();
    options.time = Some(Duration::ZERO);
    options.time_for_named_cases = Some(Duration::from_secs(600));
    let report = check(&mut InProcess::new(answer), &options).unwrap();
    assert_eq!(report.stopped, Stop::Time);
    assert!(!report.untested.contains(&Untested::NamedCases));
}

/// Checks a subject that omits a move wherever it can, and whose answer with this number comes
/// after the deadline.
fn check_until_answer(last: usize) -> Report {
    let deadline = Instant::now() + Duration::from_secs(3);
    let answers = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&answers);
    let subject = move |request: &Request| {
        if counter.fetch_add(1, Ordering::Relaxed) + 1 == last {
            thread::sleep(deadline.saturating_duration_since(Instant::now()));
        }
        let mut reply = answer(request);
        reply.legal.as_mut().unwrap().pop();
        reply
    };
    let mut options = Options::with_cases(100);
    options.deadline = Some(deadline);
    let report = check(&mut InProcess::new(subject), &options).unwrap();
    assert!(answers.load(Ordering::Relaxed) <= last);
    report
}

#[test]
fn a_fault_is_saved_unshrunk_when_the_time_runs_out() {
    // The first is in the interview, and the second while shrinking.
    for last in [2, 9] {
        let report = check_until_answer(last);
        assert_eq!((report.findings.len(), report.stopped), (1, Stop::Time));
        assert!(report.findings[0].unconfirmed && report.untested.contains(&Untested::Unconfirmed));
    }
}

#[test]
fn a_run_that_compared_nothing_has_no_verdict() {
    let mut options = Options::default();
    options.deadline = Some(Instant::now());
    let report = check(&mut InProcess::new(answer), &options).unwrap();
    assert!(verdict(&report).starts_with("No verdict"));
    assert!(std::panic::catch_unwind(|| report.assert_clean()).is_err());
}

#[test]
fn the_deepest_divide_is_judged() {
    let mut request = Request::new("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
    request.depth = Some(Request::MAX_DEPTH);
    let judge = |alter: fn(&mut Reply)| {
        let mut subject = InProcess::new(move |request: &Request| {
            let mut reply = answer(request);
            if request.depth > Some(1) {
                alter(&mut reply);
            }
            reply
        });
        check_request(&mut subject, &[], &request, &Options::default())
    };
    judge(|_| ()).unwrap().assert_clean();
    let miscounted = judge(|reply| reply.divide.as_mut().unwrap()[0].1 += 1).unwrap();
    assert_eq!(miscounted.findings[0].depth, Some(6));
    assert!(judge(|reply| reply.divide = None).is_err());
}

#[test]
fn a_wrong_answer_to_an_opening_question_is_not_forgotten() {
    let never_castles = |request: &Request| {
        let mut reply = answer(request);
        reply.legal.as_mut().unwrap().retain(|uci| *uci != "e1g1");
        reply
    };
    let report = check(&mut InProcess::new(never_castles), &Options::with_cases(1)).unwrap();
    assert_eq!(report.findings[0].disputed, ["e1g1"]);
}
