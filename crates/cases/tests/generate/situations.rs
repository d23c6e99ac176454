//! The catalogue, the classifier and coverage.

use std::collections::HashSet;

use arbiter_cases::corpus;
use arbiter_cases::situation::{Aspect, Coverage, Situation, Situations};

fn situations_of(case: &str) -> Situations {
    let named = ["white", "black"].map(|colour| corpus::named(&format!("{case}/{colour}")));
    Situations::of(named.into_iter().flatten().next().unwrap().case())
}

/// A situation, a named case that is in it, and the nearest one that is not.
#[rustfmt::skip]
const CONTRASTS: &[[&str; 3]] = &[
    ["board/over-200-moves", "board/most-moves", "board/ten-rooks"],
    ["edge/pawn-faces-piece", "pawn/no-capture-round-the-edge", "pawn/capture"],
    ["pawn/double-step-blocked-near", "pawn/double-step-blocked/near", "pawn/double-step-blocked/far"],
    ["en-passant/loaded-with-one-capturer", "en-passant/available/loaded", "en-passant/available/played"],
    ["en-passant/refused-by-rank-pin", "en-passant/exposes-king/on-the-rank", "en-passant/rank-still-shielded"],
    ["en-passant/refused-by-file-pin", "en-passant/exposes-king/on-the-file", "en-passant/exposes-king/on-the-diagonal"],
    ["en-passant/refused-by-check", "en-passant/ignores-a-discovered-check", "en-passant/captures-the-checker"],
    ["en-passant/legal-along-a-pin", "en-passant/along-the-pin", "en-passant/available/loaded"],
    ["en-passant/none-after-waiting", "en-passant/expired", "en-passant/not-after-single-steps"],
    ["en-passant/played-with-double-check", "en-passant/gives-double-check", "en-passant/gives-check-through-the-victim"],
    ["promotion/refused-by-pin-or-check", "promotion/pinned-on-the-rank", "promotion/four-choices"],
    ["castling/queenside/crossed-square-attacked-by-knight", "castling/route-attacked/by-knight-queenside", "castling/end-attacked/by-knight-queenside"],
    ["castling/kingside/end-square-attacked-by-pawn", "castling/end-attacked/by-pawn-kingside", "castling/route-attacked/by-pawn-kingside"],
    ["castling/legal-with-rook-route-attacked", "castling/rook-route-attacked/by-rook", "castling/rook-attacked/queenside"],
    ["castling/kingside/no-right-played", "castling-right/rook-returns/kingside", "castling-right/none-in-the-fen"],
    ["castling-right/queenside/rook-taken-by-knight", "castling-right/rook-taken/by-knight", "castling-right/rook-taken/by-bishop"],
    ["chess960/rook-shields-king", "chess960/rook-shields-king", "chess960/rook-shields-nothing"],
    ["chess960/kingside/inner-rook", "chess960/inner-rook", "chess960/outer-rook-moves"],
    ["check/discovered-by-knight", "check/discovered", "check/by-knight"],
    ["king/refused-retreat-along-the-check", "check/retreat-along-the-rank", "check/by-knight"],
    ["pin/knight-on-file", "pin/knight", "pin/enemy-shield"],
    ["only-move/double-step", "checkmate/averted-by-a-double-step", "check/blocked-by-a-double-step"],
    ["stalemate/with-pinned-en-passant", "stalemate/en-passant-pinned", "stalemate/averted-by-en-passant"],
    ["material/sufficient-bishop-each", "material/bishops-on-opposite-colours", "material/bishops-on-one-colour"],
    ["repetition/third-occurrence", "repetition/third", "repetition/one-ply-short"],
    ["repetition/not-third-because-of-side-to-move", "repetition/other-side-to-move", "repetition/by-other-moves"],
    ["repetition/not-third-because-of-castling-rights", "repetition/castling-right-lost", "repetition/castling-right-kept"],
    ["repetition/third-despite-an-unusable-en-passant-square", "repetition/en-passant-pinned", "repetition/en-passant-possible"],
    ["clock/100-played", "clock/hundred-played", "clock/hundred-loaded"],
    ["san/rival-is-pinned", "san/rival-pinned", "san/by-file"],
    ["san/knight-named-by-square", "san/by-square", "san/by-file"],
];

#[test]
fn a_situation_holds_in_its_case_and_not_in_the_nearest_opposite() {
    for &[name, inside, outside] in CONTRASTS {
        let situation = Situation::named(name).unwrap_or_else(|| panic!("no {name}"));
        let holds = |case| situations_of(case).iter().any(|it| it == situation);
        assert_eq!([inside, outside].map(holds), [true, false], "{name}");
    }
}

#[test]
#[rustfmt::skip]
fn a_situation_shows_only_in_its_aspect() {
    use Aspect::{Clock, Fen, Material, MoveNumber, Moves, Repetition, San};
    for (aspect, name, case) in [
        (Moves, "castling/kingside/legal-loaded", "K2R w K - 0 1"),
        (Fen, "castling-right/kingside/lost-by-rook-move", "K2R w K - 0 1 moves h1h2"),
        (Material, "material/insufficient-knight", "K2N w - - 0 1"),
        (Repetition, "repetition/second-occurrence", "K2R w - - 0 1 moves h1h2 e8d8 h2h1 d8e8"),
        (Clock, "clock/100-loaded", "K2R w - - 100 80"),
        (MoveNumber, "move-number/over-127", "K2R w - - 0 128"),
        (San, "san/knight-named-by-file", "NKN1 w - - 0 1"),
    ] {
        let all = Situations::of(&format!("4k3/8/8/8/8/8/8/4{case}").parse().unwrap());
        let shows = |mask| all.intersection(&mask).iter().any(|it| it.name() == name);
        assert!(shows(Situations::with_aspects(|it| it == aspect)), "{name}");
        assert!(!shows(Situations::with_aspects(|it| it != aspect)), "{name}");
    }
}

#[test]
fn exchanging_the_colours_changes_no_situation() {
    // The initial position has no reflection.
    for named in corpus::all()
        .iter()
        .filter(|it| it.case().setup.board.pieces().count() < 32)
    {
        let reflected = Situations::of(&named.case().flip_colours());
        assert_eq!(reflected, Situations::of(named.case()), "{}", named.name);
    }
}

#[test]
fn names_are_unique_and_every_gap_is_filled() {
    let mut names = HashSet::new();
    for situation in Situation::all() {
        assert!(names.insert(situation.name()), "{situation:?}");
        assert!(!format!("{situation:?}{}", situation.description()).contains('{'));
    }
}

#[test]
fn coverage_counts_merges_and_survives_json() {
    let (pin, mate) = (
        situations_of("pin/knight"),
        situations_of("checkmate/smothered"),
    );
    let (mut one, mut other) = (Coverage::default(), Coverage::default());
    assert!(one.record(&pin) && !one.record(&pin));
    other.record(&pin);
    other.record(&mate);
    one.merge(&other);
    let count = |name| one.count(Situation::named(name).unwrap());
    assert_eq!(count("pin/knight-on-file"), 3);
    assert_eq!(count("checkmate/by-knight-loaded"), 1);

    let json = serde_json::to_string(&one).unwrap();
    assert_eq!(serde_json::from_str::<Coverage>(&json).unwrap(), one);
}

#[test]
fn coverage_from_a_later_version_is_read() {
    let json = r#"{"pin/knight-on-file": 2, "not/yet-invented": 5}"#;
    assert_eq!(serde_json::from_str::<Coverage>(json).unwrap().reached(), 1);
}
