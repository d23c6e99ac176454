use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use proptest::prelude::*;
use tempfile::tempdir;

use super::files;
use super::layout::{DAMAGED, FINDINGS, MARKER, RUNS, Store};
use super::merge::Merged;
use crate::error::Error;
use crate::event::Listener;
use crate::record::{Example, Run, STORE_FORMAT};
use crate::testing::{example, run, seeded};

fn create(root: &Path) -> Store {
    Store::create(root, Listener::silent()).unwrap()
}

fn merge(root: &Path, sources: &[&PathBuf]) -> Merged {
    let sources: Vec<PathBuf> = sources.iter().map(|&source| source.clone()).collect();
    Store::merge(root, &sources, Listener::silent()).unwrap().1
}

/// The names of a store's files, which stand for their contents.
fn names(root: &Path) -> Vec<String> {
    let paths = [FINDINGS, RUNS, "corpus/moves"]
        .map(|directory| files::list(&root.join(directory)).unwrap());
    paths
        .concat()
        .iter()
        .map(|path| files::name_of(path))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, ..seeded() })]

    /// Each pair is a record's identity and its revision, from ranges so small that stores overlap.
    #[test]
    fn a_merge_is_the_same_in_any_order_and_grouping(
        contents in prop::array::uniform3(prop::collection::vec((1..4u64, 0..3u64), 0..4)),
    ) {
        let directory = tempdir().unwrap();
        let [a, b, c, together, reversed] = ["a", "b", "c", "d", "e"].map(|name| directory.path().join(name));
        for (root, records) in [&a, &b, &c].into_iter().zip(contents) {
            let store = create(root);
            for (night, revision) in records {
                store.save_run(&Run { revision, ..run(night, "1/1") }).unwrap();
                store.save_example(&example(&revision.to_string(), night, false)).unwrap();
                store.save_input(&"moves".parse().unwrap(), &[night as u8, revision as u8]).unwrap();
            }
        }
        merge(&together, &[&a, &b, &c]);
        for source in [&c, &a, &c, &b] {
            merge(&reversed, &[source]);
        }
        merge(&b, &[&c]);
        merge(&a, &[&b, &a]);

        prop_assert_eq!(names(&together), names(&reversed));
        prop_assert_eq!(names(&together), names(&a));
        prop_assert_eq!(merge(&together, &[&a]), Merged { stores: 1, ..Merged::default() });
    }
}

#[test]
fn a_reader_never_misses_a_run_that_is_being_replaced() {
    let directory = tempdir().unwrap();
    let store = create(directory.path());
    let mut saved = store.save_run(&run(1, "1/1")).unwrap();
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            for revision in 1..40 {
                let next = store
                    .save_run(&Run {
                        revision,
                        ..run(1, "1/1")
                    })
                    .unwrap();
                store
                    .remove_run(std::mem::replace(&mut saved, next))
                    .unwrap();
            }
            is_done.store(true, Ordering::Relaxed);
        });
        while !is_done.load(Ordering::Relaxed) {
            assert_eq!(store.records().unwrap().runs.len(), 1);
        }
    });
    assert!(store.damaged_files().unwrap().is_empty());
}

#[test]
fn many_may_create_one_store_at_once() {
    let directory = tempdir().unwrap();
    let root = directory.path().join("store");
    thread::scope(|scope| {
        for night in 1..=8 {
            let root = &root;
            scope.spawn(move || create(root).save_run(&run(night, "1/1")).unwrap());
        }
    });
    assert_eq!(create(&root).records().unwrap().runs.len(), 8);
}

#[test]
fn only_one_may_prune_at_a_time() {
    let directory = tempdir().unwrap();
    let store = create(directory.path());
    let _lock = store.lock_for_pruning().unwrap().unwrap();
    assert!(
        create(directory.path())
            .lock_for_pruning()
            .unwrap()
            .is_none()
    );
}

#[test]
fn a_newer_record_is_refused_before_any_damage_is_moved() {
    let directory = tempdir().unwrap();
    let store = create(directory.path());
    store
        .save_example(&Example {
            format: STORE_FORMAT + 1,
            ..example("rule", 1, false)
        })
        .unwrap();
    fs::create_dir(directory.path().join(RUNS)).unwrap();
    fs::write(directory.path().join("runs/0.json"), "damaged").unwrap();
    fs::write(store.root.join(MARKER), "damaged").unwrap();

    let opened = Store::open(directory.path(), Listener::silent());

    assert!(matches!(opened, Err(Error::NewerFormat { .. })));
    assert!(!directory.path().join(DAMAGED).exists());
}

#[test]
fn a_lost_or_damaged_marker_is_restored() {
    let directory = tempdir().unwrap();
    let store = create(directory.path());
    store.save_run(&run(1, "1/1")).unwrap();
    let marker = fs::read(store.root.join(MARKER)).unwrap();
    for harm in [|path| fs::remove_file(path), |path| fs::write(path, "")] {
        harm(store.root.join(MARKER)).unwrap();
        Store::open(directory.path(), Listener::silent()).unwrap();
        assert_eq!(fs::read(store.root.join(MARKER)).unwrap(), marker);
    }
}

#[test]
fn somebody_else_s_corpus_is_not_taken_over() {
    let directory = tempdir().unwrap();
    fs::create_dir_all(directory.path().join("corpus/cases")).unwrap();
    let created = Store::create(directory.path(), Listener::silent());
    assert!(matches!(created, Err(Error::Occupied(_))));
}

#[test]
fn a_finding_that_cannot_be_saved_is_given_in_the_error() {
    let directory = tempdir().unwrap();
    let store = create(directory.path());
    fs::write(directory.path().join(FINDINGS), "in the way").unwrap();
    let error = store
        .save_example(&example("pin/ignored", 1, false))
        .unwrap_err();
    assert!(
        error.to_string().contains(r#""rule":"pin/ignored""#),
        "{error}"
    );
}
