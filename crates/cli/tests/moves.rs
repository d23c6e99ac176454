//! `arbiter moves`.

use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use predicates::str::contains;
use serde_json::{Value, json};

fn moves(args: &[&str]) -> Assert {
    cargo_bin_cmd!("arbiter").arg("moves").args(args).assert()
}

fn answer(args: &[&str]) -> Value {
    serde_json::from_slice(&moves(&[&["--json"], args].concat()).get_output().stdout).unwrap()
}

#[test]
fn shows_the_board_the_material_and_the_moves() {
    moves(&["e4", "d7d5", "exd5"])
        .success()
        .stdout(contains("5  . . . P . . . ."))
        .stdout(contains("Status: Black to move"))
        .stdout(contains("Material: White 39, Black 38"))
        .stdout(contains("d8d5  Qxd5"));
}

#[test]
fn takes_a_pasted_game_and_gives_its_result() {
    moves(&["1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#"])
        .success()
        .stdout(contains("1-0, White wins by checkmate (Article 5.1.1)"))
        .stdout(contains("Legal moves: 0"));
}

#[test]
fn says_why_a_move_is_illegal() {
    let args = ["--fen", "4k3/8/b7/8/8/8/8/4K2R w K - 0 1", "e1g1"];
    moves(&args).code(1).stdout(contains(
        "f1 is attacked by the bishop on a6 (Article 3.8.2.2)",
    ));
    assert_eq!(answer(&args)["illegal"]["rule"], "castling/route-attacked");
}

#[test]
fn each_wrong_promotion_has_its_own_reason() {
    for (text, rule) in [
        ("e7e8", "missing"),
        ("e8=K", "to-king"),
        ("e7e8p", "to-pawn"),
    ] {
        let refusal = answer(&["--fen", "8/4P3/8/8/8/k7/8/4K3 w - -", text]);
        assert_eq!(refusal["illegal"]["rule"], format!("promotion/{rule}"));
    }
}

#[test]
fn text_that_is_no_move_or_no_fen_cannot_be_run() {
    moves(&["e4", "hello"])
        .code(2)
        .stderr(contains("move 2: `hello` is not a move"));
    moves(&["--fen", "8/8/8/8/8/8/8/8 x - -"])
        .code(2)
        .stderr(contains("field 2 (side to move)"));
}

#[test]
fn lists_every_defect_and_waives_only_on_request() {
    let nine_pawns = "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w K -";
    moves(&["--fen", nine_pawns])
        .code(1)
        .stdout(contains("9 pawns"))
        .stdout(contains("no rook there"));
    moves(&["--fen", nine_pawns, "--allow-unreachable"])
        .success()
        .stderr(contains("warning"));
    moves(&["--fen", "8/8/8/8/8/8/8/K7 w - -", "--allow-unreachable"]).code(1);
}

#[test]
fn recognises_chess960_however_the_right_is_written() {
    for right in ["K", "F"] {
        let fen = format!("4k3/8/8/8/8/8/8/4KR2 w {right} - 0 1");
        assert_eq!(answer(&["--fen", &fen])["san"]["e1f1"], "O-O");
        moves(&["--fen", &fen])
            .success()
            .stdout(contains("(Chess960)"));
    }
    assert_eq!(
        answer(&["--start", "959"])["fen"],
        "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAca - 0 1"
    );
}

#[test]
fn names_the_claims_and_plays_on_past_an_ending() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ";
    assert_eq!(answer(&[&shuffle.repeat(2)])["claims"]["threefold"], true);
    let past = answer(&[&shuffle.repeat(4), "e4"]);
    assert_eq!(
        (&past["ending"]["ply"], &past["ending"]["article"]),
        (&json!(16), &json!("9.6.1"))
    );
    assert_eq!(past["legal"].as_array().unwrap().len(), 20);
}
