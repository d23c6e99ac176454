//! A cut of every public suite.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use arbiter_bitboard::Position;
use arbiter_bitboard::perft::{Counter, InstructionSet, Method, Options};
use arbiter_notation::epd::read_suite;
use arbiter_types::Rules;

use crate::output;

const MAX_NODES: u64 = 500_000;

/// Finds the counts without the product's reader, so that one that it skipped would show.
fn counts_within_limit(text: &str) -> usize {
    let numbers = text.split([';', '\n']).filter_map(|field| {
        let field = field.trim_matches(['\0', '\r', ' ']);
        let operands = field.strip_prefix('D').or(field.strip_prefix("perft "))?;
        operands.split_once(' ')?.1.parse::<u64>().ok()
    });
    numbers.filter(|&nodes| nodes <= MAX_NODES).count()
}

fn suites() -> Vec<PathBuf> {
    let data = PathBuf::from(std::env::var_os("ARBITER_DATA").expect("ARBITER_DATA is not set"));
    let suites = std::fs::read_dir(data.join("perft")).unwrap();
    let paths: Vec<PathBuf> = suites.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    paths
}

#[test]
#[ignore = "needs ARBITER_DATA"]
fn every_suite_passes_with_every_instruction_set() {
    let methods = [Method::Plain, Method::Shortcut].map(|it| Options::default().method(it));
    for path in suites() {
        for listed in read_suite(&std::fs::read_to_string(&path).unwrap()).unwrap() {
            let position = Position::from_setup(&listed.setup).unwrap();
            let counts = listed.counts.iter();
            let affordable = counts.filter(|it| it.depth > 0 && it.nodes <= MAX_NODES.into());
            let Some(deepest) = affordable.max_by_key(|it| it.depth) else {
                continue;
            };
            for set in InstructionSet::supported() {
                for options in methods {
                    let counter = Counter::new(options.instructions(set));
                    let never = AtomicBool::new(false);
                    let divide = counter.divide(&position, deepest.depth, &never, |_| {});
                    let total: u128 = divide.unwrap().iter().map(|(_, nodes)| nodes).sum();
                    assert_eq!(total, deepest.nodes, "{path:?}:{}, {set}", listed.line);
                }
            }
        }
    }
}

#[test]
#[ignore = "needs ARBITER_DATA"]
fn every_suite_passes_with_nothing_skipped() {
    for path in suites() {
        let expected = counts_within_limit(&std::fs::read_to_string(&path).unwrap());
        let path = path.to_str().unwrap();
        let report = output(&["--suite", path, "--max-nodes", &MAX_NODES.to_string()]);
        assert!(
            report.ends_with(&format!("Verified {expected} counts\n")),
            "{path}: {report}"
        );
    }
}
