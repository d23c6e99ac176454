//! Every planted fault is caught, named, shrunk, and reported once.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use arbiter_conformance::generate::is_plausible;
use arbiter_conformance::{Check, Finding, Kind, Options, Report, Severity, Stop, check, replay};
use arbiter_types::{Setup, Variant};

use crate::planted::Fault::{self, *};
use crate::planted::Planted;
use crate::planted::View;
use crate::planted::catalogue::{CATALOGUE, FromMoves};

/// Each fault must be caught within this many cases.
pub const CASE_LIMIT: u64 = 20_000;

/// Most faults show within this many, with room for one bug to turn into two findings.
const FIRST_CASES: u64 = 400;

/// Checks the first cases, and if they give fewer than `wanted` findings, goes on until there are
/// that many. With `ARBITER_PLANTED_FULL` set, it checks every case up to the limit.
pub fn hunt(faults: &[Fault], view: View, wanted: usize) -> Report {
    let is_full = std::env::var_os("ARBITER_PLANTED_FULL").is_some();
    let cases = if is_full { CASE_LIMIT } else { FIRST_CASES };
    let report = check(&mut Planted::new(faults, view), &Options::with_cases(cases)).unwrap();
    if is_full || report.findings.len() >= wanted {
        return report;
    }
    let stop = Arc::new(AtomicBool::new(false));
    let mut options = Options::with_cases(CASE_LIMIT);
    options.stop = Some(Arc::clone(&stop));
    let mut found = HashSet::new();
    let longer = Check::new(&options).on_finding(move |finding| {
        found.insert(finding.key());
        stop.store(found.len() >= wanted, Ordering::Relaxed);
    });
    longer.run(&mut Planted::new(faults, view)).unwrap().report
}

pub fn keys(report: &Report) -> Vec<String> {
    let mut keys: Vec<String> = report.findings.iter().map(Finding::key).collect();
    keys.sort();
    keys
}

fn pieces(finding: &Finding) -> usize {
    finding.fen.parse::<Setup>().unwrap().board.pieces().count()
}

/// Plants each fault alone, and prints the figures that the manual quotes.
fn assert_each_is_named(view: View, expected: &[(Fault, &str)]) -> Vec<Finding> {
    let (mut findings, mut wrong) = (Vec::new(), Vec::new());
    for &(fault, key) in expected {
        let mut report = hunt(&[fault], view, 1);
        if keys(&report) != [key] {
            wrong.push(format!(
                "{fault:?} should be {key}, and is {:?}",
                keys(&report)
            ));
            continue;
        }
        let finding = report.findings.remove(0);
        let variant = Variant::from_chess960_flag(finding.chess960);
        assert!(
            is_plausible(&finding.fen.parse().unwrap(), variant),
            "{finding}"
        );
        assert_ne!(finding.expected, finding.actual, "{finding}");
        assert_eq!(finding.flaky, fault == DropsAMoveAtRandom, "{finding}");
        let again = replay(&mut Planted::new(&[fault], view), &finding).unwrap();
        assert_eq!(
            again.is_none(),
            finding.flaky && finding.repeats_needed().is_none(),
            "{fault:?} does not replay: {finding}"
        );
        assert_eq!(
            replay(&mut Planted::new(&[], view), &finding),
            Ok(None),
            "{finding}"
        );
        findings.push(finding);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    let spread = |measure: fn(&Finding) -> usize| {
        let mut values: Vec<usize> = findings.iter().map(measure).collect();
        values.sort_unstable();
        format!(
            "median {}, most {}",
            values[values.len() / 2],
            values[values.len() - 1]
        )
    };
    println!(
        "{view:?}: {} faults; first case {}; pieces {}; {} with six or fewer",
        findings.len(),
        spread(|finding| finding.first_case as usize),
        spread(pieces),
        findings
            .iter()
            .filter(|&finding| pieces(finding) <= 6)
            .count(),
    );
    findings
}

/// A limit on capacity takes a large case to show.
fn assert_mostly_small(findings: &[Finding]) {
    let large: Vec<_> = findings
        .iter()
        .filter(|&finding| pieces(finding) > 6 && finding.severity == Severity::Rule)
        .map(Finding::key)
        .collect();
    assert!(
        large.len() * 10 <= findings.len(),
        "over six pieces: {large:?}"
    );
}

/// The catalogue's keys for these faults, as they are named from moves alone.
fn from_moves(is_wanted: impl Fn(Fault) -> bool) -> Vec<(Fault, &'static str)> {
    let named = CATALOGUE
        .iter()
        .filter_map(|&(fault, key, from_moves)| match from_moves {
            FromMoves::Same => Some((fault, key)),
            FromMoves::Named(key) => Some((fault, key)),
            FromMoves::Unseen => None,
        });
    named.filter(|&(fault, _)| is_wanted(fault)).collect()
}

#[test]
fn each_fault_of_a_library_is_one_small_finding() {
    let expected: Vec<_> = CATALOGUE
        .iter()
        .map(|&(fault, key, _)| (fault, key))
        .collect();
    assert_mostly_small(&assert_each_is_named(View::Library, &expected));
}

#[test]
fn each_fault_is_named_from_moves_and_divides_alone() {
    assert_mostly_small(&assert_each_is_named(View::Divide, &from_moves(|_| true)));
}

#[test]
fn common_faults_are_inferred_from_totals_alone() {
    let faults = [
        EnPassantIgnoresRankPin,
        PinnedPawnMayNotCaptureEnPassant,
        CastlesThroughPawnAttack,
        AttackedRookMayNotCastle,
        PinnedKnightMoves,
        KingRetreatsAlongTheCheck,
        NoPromotionToBishop,
        LoadingLosesEnPassant,
    ];
    assert_mostly_small(&assert_each_is_named(
        View::Total,
        &from_moves(|fault| faults.contains(&fault)),
    ));
}

#[test]
fn a_subject_that_loads_no_fen_is_caught_in_games_from_the_start() {
    let faults = [
        EnPassantIgnoresRankPin,
        CastlesThroughPawnAttack,
        CastlesOutOfCheck,
        CapturedRookKeepsItsRight,
        NoPromotionToBishop,
        PinnedKnightMoves,
        EnPassantVictimStays,
    ];
    let listed = CATALOGUE
        .iter()
        .filter(|(fault, ..)| faults.contains(fault));
    let expected: Vec<_> = listed.map(|&(fault, key, _)| (fault, key)).collect();
    for finding in assert_each_is_named(View::NoFenImport, &expected) {
        assert_eq!(finding.fen, arbiter_types::START_FEN);
    }
}

#[test]
fn the_engine_without_faults_is_not_accused() {
    for view in [View::Library, View::Divide, View::Total, View::NoFenImport] {
        let report = check(&mut Planted::new(&[], view), &Options::with_cases(3_000)).unwrap();
        report.assert_clean();
        assert_eq!((report.positions, report.stopped), (3_000, Stop::Cases));
    }
}

#[test]
fn many_faults_at_once_are_all_found() {
    let faults = [
        MoveNumberRisesAfterWhite,
        KingRetreatsAlongTheCheck,
        EnPassantIgnoresRankPin,
        CastlesThroughKnightAttack,
        AttackedRookMayNotCastle,
        RookTakenByPromotionKeepsItsRight,
        NoPromotionToBishop,
        RepetitionIgnoresRights,
        OppositeBishopsAreDead,
        SanCountsPinnedRivals,
        UnmakeLosesEnPassantVictim,
        GarbageInDoubleCheck,
    ];
    let listed = CATALOGUE
        .iter()
        .filter(|(fault, ..)| faults.contains(fault));
    let mut expected: Vec<&str> = listed.map(|&(_, key, _)| key).collect();
    expected.sort_unstable();
    assert_eq!(keys(&hunt(&faults, View::Library, faults.len())), expected);
}

#[test]
fn a_frequent_fault_does_not_use_up_the_run() {
    let mut subject = Planted::new(
        &[LongFileEndsEarly, MoveNumberRisesAfterWhite],
        View::Library,
    );
    let report = check(&mut subject, &Options::with_cases(5_000)).unwrap();
    assert!(
        report
            .findings
            .iter()
            .all(|finding| finding.occurrences > 500)
    );
    assert!(subject.requests < 10_000, "{} requests", subject.requests);
}

#[test]
fn cases_like_a_hang_are_left_out_and_other_faults_still_found() {
    let report = hunt(
        &[HangsPlayingUnderpromotion, OppositeBishopsAreDead],
        View::Library,
        2,
    );
    let hang = report
        .findings
        .iter()
        .find(|finding| finding.kind == Kind::Hang)
        .unwrap();
    assert_eq!((hang.occurrences, report.findings.len()), (1, 2));
    assert!(
        report
            .untested
            .iter()
            .any(|untested| untested.name() == "avoided-cases")
    );
}

#[test]
fn a_leak_between_requests_lists_the_one_that_it_needs() {
    let finding = hunt(&[KeepsPreviousRequestsEnPassant], View::Library, 1)
        .findings
        .remove(0);
    let [earlier] = &finding.earlier[..] else {
        panic!("{} earlier requests", finding.earlier.len());
    };
    assert!(earlier.fen.parse::<Setup>().unwrap().en_passant.is_some());
}

#[test]
fn the_same_seed_and_count_give_the_same_findings() {
    let faults = [
        PinnedPiecesAreFrozen,
        CrashesPlayingEnPassant,
        NoThirdKnight,
        KingMoveKeepsRights,
    ];
    let run = |seed| {
        let mut options = Options::with_cases(1_500);
        options.seed = seed;
        let check = Check::new(&options).skipping_named_cases();
        check
            .run(&mut Planted::new(&faults, View::Library))
            .unwrap()
            .report
            .findings
    };
    let first = run(7);
    assert!(first.len() >= 3);
    assert_eq!(first, run(7));
    assert_ne!(first, run(8));
}
