//! Each test of plausibility, beside its nearest opposite.

use arbiter_bitboard::Position;
use arbiter_cases::generate::{Cases, Named, Origin, Plan, fit_counters, is_plausible};
use arbiter_types::{EnPassantField, Rules, Setup, Variant};

#[track_caller]
fn assert_contrast(plausible: &str, implausible: &str) {
    let judge = |fen: &str| {
        let setup: Setup = fen.parse().unwrap();
        is_plausible(&setup, setup.implied_variant())
    };
    assert!(judge(plausible), "{plausible} was refused");
    assert!(!judge(implausible), "{implausible} was accepted");
}

#[test]
fn the_references_defects_count() {
    assert_contrast("4k3/8/8/8/8/8/8/4K2R w K -", "4k3/8/8/8/8/8/8/4K3 w K -");
}

#[test]
fn a_check_needs_a_last_move() {
    assert_contrast("7k/8/3p4/4K3/8/8/8/8 w - -", "7k/3p4/4K3/8/8/8/8/8 w - -");
}

#[test]
fn doubled_pawns_need_a_capture() {
    assert_contrast(
        "r1bqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR w - -",
        "rnbqkbnr/pppppppp/8/8/8/P7/P1PPPPPP/RNBQKBNR w - -",
    );
}

#[test]
fn a_pawn_changes_one_file_a_rank() {
    assert_contrast(
        "4k3/8/8/8/P7/8/PP6/4K3 w - -",
        "4k3/8/8/8/8/P7/PP6/4K3 w - -",
    );
}

#[test]
fn pawns_pass_each_other_only_by_capturing() {
    assert_contrast(
        "rnbqkbnr/1ppppppp/8/p7/P7/8/1PPPPPPP/RNBQKBNR w - -",
        "rnbqkbnr/1ppppppp/8/P7/p7/8/1PPPPPPP/RNBQKBNR w - -",
    );
}

#[test]
fn promotion_needs_a_capture() {
    assert_contrast(
        "rnbqkbnr/1ppppppp/8/8/Q7/8/1PPPPPPP/RNBQKBNR w - -",
        "rnbqkbnr/pppppppp/8/8/Q7/8/1PPPPPPP/RNBQKBNR w - -",
    );
}

#[test]
fn a_bishop_does_not_pass_its_unmoved_pawns() {
    assert_contrast(
        "4k3/8/8/8/8/1P6/8/B3K3 w - -",
        "4k3/8/8/8/8/8/1P6/B3K3 w - -",
    );
    assert_contrast(
        "4k3/8/8/8/5B2/3P4/PPP1PPPP/4K3 w - -",
        "4k3/8/8/8/5B2/8/PPPPPPPP/4K3 w - -",
    );
}

#[test]
fn chess960_rights_mirror_each_other() {
    assert_contrast(
        "3k2r1/8/8/8/8/8/8/3K2R1 w Gg -",
        "2k3r1/8/8/8/8/8/8/3K2R1 w Gg -",
    );
    assert_contrast(
        "1r1k4/8/8/8/8/8/8/3K2R1 w Gb -",
        "3k1r2/8/8/8/8/8/8/3K2R1 w Gf -",
    );
}

#[test]
fn the_clock_fits_the_moves_played_and_the_laws() {
    let at = |counters: &str| format!("4k3/8/8/8/8/8/8/4K2R w - - {counters}");
    assert_contrast(&at("20 11"), &at("21 11"));
    assert_contrast(&at("150 200"), &at("151 200"));
    assert_contrast(&at("0 5000"), &at("0 9000"));
}

#[test]
fn a_pawns_move_has_reset_the_clock() {
    assert_contrast(
        "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 9",
        "4k3/8/8/3pP3/8/8/8/4K3 w - d6 1 9",
    );
    assert_contrast(
        "4k3/8/8/3p4/4K3/8/8/8 w - - 0 9",
        "4k3/8/8/3p4/4K3/8/8/8 w - - 1 9",
    );
}

#[test]
fn a_late_move_needs_pawn_moves_or_captures() {
    let at = |number| format!("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 {number}");
    assert_contrast(&at(70), &at(80));
}

#[test]
fn counters_are_mended_as_little_as_they_can_be() {
    for (before, after) in [
        ("w - - 0 1", "w - - 0 1"),
        ("w - - 99 1", "w - - 99 51"),
        ("b - - 99 1", "b - - 99 50"),
        ("w - - 4294967295 4294967295", "w - - 150 8849"),
        ("w - d6 7 30", "w - d6 0 30"),
    ] {
        let fen = |fields| format!("4k3/8/8/3p4/8/8/8/4K3 {fields}");
        let mut setup: Setup = fen(before).parse().unwrap();
        fit_counters(&mut setup);
        assert_eq!(setup.to_string(), fen(after));
        assert!(is_plausible(&setup, Variant::Standard));
    }
}

/// Refusing a reachable position would stop the shrinker from folding moves into the FEN.
#[test]
fn no_position_of_a_real_game_is_refused() {
    let mut plan = Plan::new(11);
    (plan.origin, plan.named) = (Origin::InitialPosition, Named::Skip);
    for drawn in Cases::new(&plan).take(1500).step_by(3) {
        for position in drawn.case.positions::<Position>().unwrap() {
            let setup = position.to_setup(EnPassantField::Always);
            assert!(is_plausible(&setup, Variant::Standard), "{setup}");
        }
    }
}
