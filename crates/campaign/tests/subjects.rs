//! Nights spent on subjects in this process, whose faults the tests control.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use arbiter_campaign::{Keep, Listener, Night, Store, Work};
use arbiter_conformance::corpus::regression;
use arbiter_conformance::generate::{Case, Cases, Plan};
use arbiter_conformance::report::Format;
use arbiter_conformance::situation::{Coverage, Situations};
use arbiter_conformance::{
    Correct, InProcess, MoveGenerator, Options, Reply, Request, SubjectError,
};
use arbiter_reference::Position;
use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};

fn new_store() -> (TempDir, Store) {
    let directory = tempdir().unwrap();
    let store = Store::create(directory.path(), Listener::silent()).unwrap();
    (directory, store)
}

/// A subject whose right replies pass through `spoil`.
fn subject(name: &str, spoil: impl Fn(&mut Reply) + Clone + Send + Sync + 'static) -> Work {
    let answer = move |request: &Request| {
        let mut reply = Correct::<Position>::default().answer(request);
        spoil(&mut reply);
        reply
    };
    let open = move || Ok(Box::new(InProcess::new(answer.clone())) as _);
    Work::subject(name.parse().unwrap(), Options::default(), open).unwrap()
}

fn always_stalemate(reply: &mut Reply) {
    reply.stalemate = Some(true);
}

fn night(store: &Store, work: &[Work]) -> Value {
    let mut night = Night::lasting(Duration::from_millis(1));
    night.workers = NonZeroUsize::MIN;
    serde_json::from_str(&night.run(store, work).unwrap().render(Format::Json)).unwrap()
}

fn coverage_of(corpus: &Path) -> Coverage {
    let mut coverage = Coverage::default();
    for file in fs::read_dir(corpus).unwrap() {
        let case: Case = fs::read_to_string(file.unwrap().path())
            .unwrap()
            .trim()
            .parse()
            .unwrap();
        coverage.record(&Situations::of(&case));
    }
    coverage
}

#[test]
fn a_fault_that_will_not_repeat_is_flaky_and_slow_to_clear() {
    let (_directory, store) = new_store();
    let replies = Arc::new(AtomicUsize::new(0));
    let work = [subject("engine", move |reply| {
        // The first few requests only find out what the subject can do.
        if replies.fetch_add(1, Ordering::Relaxed) == 15 {
            reply.stalemate = reply.stalemate.map(|truth| !truth);
        }
    })];
    for status in ["new", "known", "known", "fixed"] {
        let finding = &night(&store, &work)["findings"][0];
        assert_eq!(
            (&finding["status"], &finding["flaky"]),
            (&status.into(), &true.into())
        );
    }
}

#[test]
fn one_subject_s_night_says_nothing_of_another_s_findings() {
    let (_directory, store) = new_store();
    night(&store, &[subject("old", always_stalemate)]);
    let finding = &night(&store, &[subject("new", |_| ())])["findings"][0];
    assert_eq!(
        (&finding["status"], &finding["last_tried_night"]),
        (&"known".into(), &1.into())
    );
}

#[test]
fn a_subject_that_stops_starting_fixes_nothing_and_stops_nobody() {
    let (_directory, store) = new_store();
    night(&store, &[subject("engine", always_stalemate)]);
    let starts = AtomicUsize::new(0);
    let open = move || match starts.fetch_add(1, Ordering::Relaxed) {
        0 => Ok(Box::new(InProcess::new(Correct::<Position>::default())) as _),
        _ => Err(SubjectError::new("it has been deleted")),
    };
    let vanishing = Work::subject("engine".parse().unwrap(), Options::default(), open).unwrap();

    let report = night(&store, &[vanishing, subject("other", |_| ())]);

    assert_eq!(report["findings"][0]["status"], "known");
    assert_eq!(
        report["problems"][0],
        "engine could not be run: it has been deleted"
    );
    assert!(report["targets"][1]["executions"].as_u64().unwrap() > 0);
}

/// Changes the one example that a store holds.
fn edit_finding(store: &Path, edit: impl Fn(&mut Value)) {
    let findings = store.join("findings");
    let mut example = Value::Null;
    for file in fs::read_dir(&findings).unwrap() {
        let path = file.unwrap().path();
        example = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        fs::remove_file(path).unwrap();
    }
    edit(&mut example["fault"]);
    let text = example.to_string();
    let name = format!("{}.json", hex::encode(Sha256::digest(&text)));
    fs::write(findings.join(name), text).unwrap();
}

#[test]
fn a_later_night_confirms_a_finding_that_was_saved_unshrunk() {
    for broader_rule in [None, Some("status/wrong")] {
        let (directory, store) = new_store();
        let work = [subject("engine", always_stalemate)];
        let confirmed = night(&store, &work)["findings"][0].take();
        edit_finding(directory.path(), |finding| {
            finding["unconfirmed"] = true.into();
            finding["fen"] = arbiter_types::START_FEN.into();
            finding["rule"] = broader_rule.map_or(confirmed["rule"].clone(), Value::from);
        });
        for _ in 0..2 {
            let findings = night(&store, &work)["findings"].take();
            assert_eq!(findings.as_array().unwrap().len(), 1, "{findings:#}");
            assert_eq!(findings[0]["id"], confirmed["id"]);
            assert_eq!(findings[0]["unconfirmed"], Value::Null);
        }
    }
}

/// This takes over 30 seconds, nearly all of them asleep.
#[test]
fn nothing_is_asked_after_the_deadline_and_nothing_unasked_passes() {
    let (_directory, store) = new_store();
    let names = ["first", "second", "third", "last"];
    night(&store, &[subject("last", always_stalemate)]);
    let asked = Arc::new(Mutex::new(Vec::new()));
    let work = names.map(|name| {
        let asked = Arc::clone(&asked);
        subject(name, move |reply| {
            asked.lock().unwrap().push(Instant::now());
            thread::sleep(Duration::from_secs(4));
            always_stalemate(reply);
        })
    });

    let report = night(&store, &work);

    let asked = asked.lock().unwrap();
    let span = asked[asked.len() - 1] - asked[0];
    assert!(span < Duration::from_secs(31), "{span:?}");
    let findings = report["findings"].as_array().unwrap();
    assert!(findings.iter().all(|it| it["status"] != "fixed"));
    let untested = "last could not be run: the night ended with no position or input tested";
    let problems = report["problems"].as_array().unwrap();
    assert!(problems.contains(&untested.into()), "{problems:?}");
}

#[test]
fn pruning_keeps_every_situation_with_fewer_cases() {
    let (directory, store) = new_store();
    night(&store, &[subject("engine", |_| ())]);
    let corpus = directory.path().join("corpus/engine");
    for drawn in Cases::new(&Plan::new(5)).take(600) {
        let text = format!("{}\n", drawn.case);
        fs::write(corpus.join(hex::encode(Sha256::digest(&text))), text).unwrap();
    }
    let reached = coverage_of(&corpus).reached();

    let pruned = store
        .prune(&[], Keep::default(), &AtomicBool::new(false))
        .unwrap();

    assert!(pruned[0].after < pruned[0].before, "{pruned:?}");
    assert_eq!(fs::read_dir(&corpus).unwrap().count(), pruned[0].after);
    assert_eq!(coverage_of(&corpus).reached(), reached);
}

#[test]
fn only_a_fixed_finding_becomes_a_regression_file() {
    let (directory, store) = new_store();
    let regressions = directory.path().join("regressions");
    let report = night(&store, &[subject("engine", always_stalemate)]);
    assert!(store.export_regressions(&regressions).unwrap().is_empty());

    night(&store, &[subject("engine", |_| ())]);
    let files = store.export_regressions(&regressions).unwrap();

    let case: Case = regression::read(&fs::read_to_string(&files[0]).unwrap())
        .unwrap()
        .parse()
        .unwrap();
    assert_eq!(case.fen(), report["findings"][0]["fen"]);
    assert!(files[0].starts_with(regressions.join("games")));
    assert!(store.export_regressions(&regressions).unwrap().is_empty());
}
