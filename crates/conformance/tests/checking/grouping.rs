//! One bug is one finding, and a second bug is a second finding.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arbiter_conformance::{Check, Options, Rule, check};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::faults::{CASE_LIMIT, keys};
use crate::planted::Fault::{self, *};
use crate::planted::catalogue::CATALOGUE;
use crate::planted::{Planted, View};

type Pair = [(Fault, &'static str); 2];

/// A seeded sample. `ARBITER_PLANTED_SAMPLE` sets another size.
fn sample<T: Copy>(all: &[T], size: usize) -> Vec<T> {
    let size = std::env::var("ARBITER_PLANTED_SAMPLE").map_or(size, |size| size.parse().unwrap());
    let mut random = Xoshiro256PlusPlus::seed_from_u64(11);
    all.choose_multiple(&mut random, size).copied().collect()
}

fn rule(key: &str) -> Rule {
    Rule::named(key.split_once(':').unwrap().0).unwrap()
}

fn pairs_with_different_rules() -> Vec<Pair> {
    let faults: Vec<_> = CATALOGUE
        .iter()
        .map(|&(fault, key, _)| (fault, key))
        .collect();
    let pairs = (0..faults.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
    let pairs = pairs.map(|pair| pair.map(|index| faults[index]));
    pairs
        .filter(|[one, other]| rule(one.1) != rule(other.1))
        .collect()
}

/// The report's keys, once both faults have been announced or the cases are spent.
fn hunt(pair: Pair, view: View) -> Vec<String> {
    let stop = Arc::new(AtomicBool::new(false));
    let mut options = Options::with_cases(CASE_LIMIT);
    options.stop = Some(Arc::clone(&stop));
    let mut unseen = pair.map(|(_, key)| key).to_vec();
    let check = Check::new(&options).on_finding(move |finding| {
        unseen.retain(|&key| key != finding.key());
        stop.store(unseen.is_empty(), Ordering::Relaxed);
    });
    let mut subject = Planted::new(&pair.map(|(fault, _)| fault), view);
    keys(&check.run(&mut subject).unwrap().report)
}

fn assert_nearly_all_give_both(pairs: &[Pair]) {
    let hidden = pairs.iter().filter_map(|&pair| {
        let found = hunt(pair, View::Library);
        let has_both = pair.iter().all(|(_, key)| found.iter().any(|it| it == key));
        (!has_both).then(|| format!("{pair:?} gives {found:?}"))
    });
    let hidden: Vec<String> = hidden.collect();
    println!(
        "{}\n{} of {} pairs give both findings",
        hidden.join("\n"),
        pairs.len() - hidden.len(),
        pairs.len()
    );
    assert!(hidden.len() * 100 <= pairs.len() * 5);
}

#[test]
fn pairs_of_faults_give_both_findings() {
    assert_nearly_all_give_both(&sample(&pairs_with_different_rules(), 100));
}

#[test]
fn a_special_case_is_not_lost_in_another_fault_against_its_broader_rule() {
    let mut pairs = pairs_with_different_rules();
    let is_within = |special, broad| rule(special).broader().contains(&rule(broad));
    pairs.retain(|[(_, one), (_, other)]| is_within(one, other) || is_within(other, one));
    // A wrong yes or no, or a pinned pawn's one move, looks the same whichever fault is behind it.
    let is_mute = |key| {
        matches!(
            rule(key),
            Rule::RepetitionUnfounded | Rule::RepetitionOverlooked | Rule::PinAlongLine
        )
    };
    pairs.retain(|pair| !pair.iter().any(|&(_, key)| is_mute(key)));
    assert!(pairs.len() > 10);
    assert_nearly_all_give_both(&pairs);
}

#[test]
fn a_check_uncovered_by_en_passant_is_not_lost_in_a_fault_of_captures() {
    let pair = [
        (CapturingKnightVanishes, "capture/successor:wrong-successor"),
        (
            EnPassantVictimUncoversNoCheck,
            "en-passant/successor:wrong-successor",
        ),
    ];
    for view in [View::Library, View::Divide] {
        assert_eq!(hunt(pair, view), pair.map(|(_, key)| key));
    }
}

#[test]
fn one_fault_stays_one_finding_over_a_whole_run() {
    let mut wrong = Vec::new();
    for (seed, (fault, key, _)) in (1..).zip(sample(CATALOGUE, 8)) {
        let mut options = Options::with_cases(CASE_LIMIT);
        options.seed = seed;
        let found = keys(&check(&mut Planted::new(&[fault], View::Library), &options).unwrap());
        if found != [key] {
            wrong.push(format!("{fault:?} with seed {seed} gives {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
