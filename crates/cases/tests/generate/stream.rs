//! What the stream of cases promises.

use std::collections::HashSet;

use arbiter_cases::corpus;
use arbiter_cases::generate::{Case, Cases, Drawn, Named, Origin, Plan, Variants, is_plausible};
use arbiter_cases::situation::{Coverage, Situation};
use arbiter_reference::Position;
use arbiter_types::{EnPassantField, Rules, Setup};

fn generated(seed: u64, change: impl FnOnce(&mut Plan)) -> Cases {
    let mut plan = Plan::new(seed);
    plan.named = Named::Skip;
    change(&mut plan);
    Cases::new(&plan)
}

fn with_chess960(plan: &mut Plan) {
    plan.variants = Variants::Both;
}

fn from_the_start(plan: &mut Plan) {
    plan.origin = Origin::InitialPosition;
}

fn cases(stream: Cases, count: usize) -> Vec<Case> {
    stream.take(count).map(|drawn| drawn.case).collect()
}

fn missed(mut stream: Cases, count: usize) -> Vec<Situation> {
    stream.nth(count - 1);
    let missed = stream.coverage().iter().filter(|&(_, count)| count == 0);
    missed.map(|(situation, _)| situation).collect()
}

#[test]
fn the_seed_decides_the_cases() {
    let run = |seed| cases(generated(seed, with_chess960), 2000);
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn the_named_corpus_comes_first() {
    let mut plan = Plan::new(0);
    with_chess960(&mut plan);
    let mut stream = Cases::new(&plan);
    for named in corpus::all() {
        assert_eq!(stream.next().unwrap().name, Some(named.name.as_str()));
    }
    assert_eq!(stream.next().unwrap().name, None);
}

fn assert_fair(drawn: &Drawn) {
    let Drawn { case, .. } = drawn;
    assert!(is_plausible(&case.setup, case.variant), "{case}");
    let mut earlier: Vec<Position> = case.positions().unwrap_or_else(|| panic!("{case}"));
    let end = earlier.pop().unwrap();
    let field = EnPassantField::Always;
    assert_eq!(drawn.position.to_setup(field), end.to_setup(field));
    assert_eq!(drawn.occurrences, end.occurrences(&earlier), "{case}");
    if let Some(last) = earlier.pop() {
        let was_over = last.has_insufficient_material()
            || last.halfmove_clock() >= 150
            || last.occurrences(&earlier) >= 5;
        assert!(!was_over, "{case}");
    }
}

#[test]
fn the_reference_finds_every_case_plausible_and_legal() {
    let loaded = generated(3, with_chess960).take(20_000);
    let played = generated(3, from_the_start).take(1000);
    loaded.chain(played).for_each(|drawn| assert_fair(&drawn));
}

#[test]
fn every_situation_is_reached_within_twenty_thousand_cases() {
    for seed in 0..4 {
        let mut plan = Plan::new(seed);
        with_chess960(&mut plan);
        assert_eq!(missed(Cases::new(&plan), 20_000), [], "seed {seed}");
    }
}

#[test]
fn steered_games_reach_the_rare_rules() {
    let missed = missed(generated(0, from_the_start), 20_000);
    let topics = ["en-passant/", "castling", "promotion/", "pin/", "check/"];
    let needs_only_play = |situation: &&Situation| {
        topics
            .iter()
            .any(|&topic| situation.name().starts_with(topic))
            && !situation.name().contains("loaded")
    };
    let wanted = Situation::all().filter(|it| needs_only_play(&it)).count();
    let missed: Vec<_> = missed.iter().filter(needs_only_play).collect();
    assert!(missed.len() * 20 <= wanted, "{missed:?}");
}

#[test]
fn steering_favours_what_earlier_runs_missed() {
    let is_material = |situation: Situation| situation.name().ends_with("bishops-on-one-colour");
    let count_after = |earlier: Coverage| {
        let mut stream = generated(5, |_| ()).steered_by(earlier);
        stream.nth(20_000);
        let counts = stream.coverage().iter().filter(|&(it, _)| is_material(it));
        counts.map(|(_, count)| count).sum::<u64>()
    };
    let earlier = |material: u64| {
        let count = |it| if is_material(it) { material } else { 1 << 30 };
        let counts = Situation::all().map(|it| (it.name().to_owned(), count(it)));
        Coverage::from_map(&counts.collect())
    };
    let (missed, common) = (count_after(earlier(0)), count_after(earlier(1 << 30)));
    assert!(2 * missed > 3 * common, "{missed} against {common}");
}

#[test]
fn few_cases_are_repeated() {
    let distinct: HashSet<Case> = cases(generated(6, |_| ()), 20_000).into_iter().collect();
    assert!(distinct.len() > 19_000, "{}", distinct.len());
}

#[test]
fn a_game_of_the_greatest_length_comes_early() {
    for max_plies in [0, 1, 7, 300, 1200, 2500] {
        let early = cases(generated(7, |plan| plan.max_plies = max_plies), 500);
        let longest = early.iter().map(|case| case.moves.len()).max();
        assert_eq!(longest, Some(max_plies));
    }
}

#[test]
fn a_subject_with_no_fen_import_gets_only_games_from_the_start() {
    for max_plies in [0, 3, 1200] {
        let mut stream = Cases::new(&Plan::new(8));
        stream.set_variants(Variants::Both);
        stream.nth(50);
        stream.set_origin(Origin::InitialPosition);
        stream.set_max_plies(max_plies);
        for case in cases(stream, 300) {
            assert_eq!(case.setup, Setup::standard());
            assert!(!case.variant.is_chess960() && case.moves.len() <= max_plies);
        }
    }
}

#[test]
fn chess960_comes_only_when_asked_for() {
    let is_shuffled = |case: &Case| case.variant.is_chess960();
    assert!(
        !cases(Cases::new(&Plan::new(9)), 5000)
            .iter()
            .any(is_shuffled)
    );
    assert!(
        cases(generated(9, with_chess960), 500)
            .iter()
            .any(is_shuffled)
    );
}

#[test]
fn a_case_survives_being_written_as_text() {
    for case in cases(generated(10, with_chess960), 3000) {
        assert_eq!(case.to_string().parse(), Ok(case));
    }
}

#[test]
fn bad_chess_text_names_the_ply_and_the_reason() {
    let refusal = |text: &str| text.parse::<Case>().unwrap_err().to_string();
    let illegal = refusal("4k3/8/b7/8/8/8/8/4K2R w K - 0 1 moves e1g1");
    assert!(illegal.starts_with("ply 1, e1g1, is illegal") && illegal.contains("bishop on a6"));
    assert!(refusal("4k3/8/8/8/8/8/8/4K2R w K - moves h1h2 e8").starts_with("ply 2:"));
    assert!(refusal("8/8/8/8/8/8/8/4K3 w - -").contains("no king"));
}
