//! Accepting a position, and playing from it.

use arbiter_notation::PieceLetters;
use arbiter_oracle::{StartPosition, Unreachable, captured_by, guess_variant, read_uci};
use arbiter_types::{PieceKind, Rules, START_FEN, Square, Variant};

use crate::{game, start};

type Bitboard = arbiter_bitboard::Position;
type Reference = arbiter_reference::Position;

#[test]
fn only_rights_that_standard_chess_lacks_mean_chess960() {
    for (fen, variant) in [
        ("4k3/8/8/8/8/8/8/4KR2 w K -", Variant::Chess960),
        ("1k5r/8/8/8/8/8/8/4K3 w h -", Variant::Chess960),
        ("4k3/8/8/8/8/8/8/4K2R w H -", Variant::Standard),
        ("4k3/8/8/8/8/8/8/3K4 w K -", Variant::Standard),
    ] {
        let setup = fen.parse().unwrap();
        assert_eq!(guess_variant(&setup, Variant::Standard), variant, "{fen}");
        assert_eq!(guess_variant(&setup, Variant::Chess960), Variant::Chess960);
    }
}

#[test]
fn a_defect_is_waived_only_on_request_and_only_if_the_moves_are_defined() {
    let load =
        |fen: &str, policy| StartPosition::new(&fen.parse().unwrap(), Variant::Standard, policy);
    let no_rook = "4k3/8/8/8/8/8/8/4K3 w K - 0 1";
    assert!(load(no_rook, Unreachable::Refuse).is_err());
    let waived = load(no_rook, Unreachable::Waive).unwrap();
    assert_eq!(waived.waived[0].rule(), "position/castling-without-rook");
    assert_eq!(
        waived.position.fen(Variant::Standard),
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
    );
    assert!(load("8/8/8/8/8/8/8/4K3 w - -", Unreachable::Waive).is_err());
}

#[test]
fn either_engine_refuses_a_move_with_its_ply_and_the_reason_of_the_reference() {
    let start = start("4k3/8/b7/8/8/8/8/4K2R b K - 0 1");
    let moves = read_uci(["e8e7", "e1g1"]).unwrap();
    let refused = start.replay::<Bitboard>(&moves).unwrap_err();
    assert_eq!(refused, start.replay::<Reference>(&moves).unwrap_err());
    assert_eq!(refused.fen, "8/4k3/b7/8/8/8/8/4K2R w K - 1 2");
    let message = refused.to_string();
    assert!(message.starts_with("ply 2: `e1g1` is illegal"), "{message}");
    assert!(
        message.ends_with("bishop on a6 (Article 3.8.2.2)"),
        "{message}"
    );
    assert_eq!(read_uci(["e2e4", "e5"]).unwrap_err().ply, 2);
}

#[test]
fn a_null_move_can_be_taken_back_and_cannot_answer_a_check() {
    let mut opening = game::<Bitboard>(START_FEN, "e4");
    assert!(opening.pass());
    assert_eq!(opening.null_moves(), [2]);
    opening.take_back();
    assert_eq!((opening.plies(), opening.null_moves()), (1, &[][..]));
    assert!(!game::<Bitboard>(START_FEN, "e4 f5 Qh5+").pass());
}

#[test]
fn en_passant_captures_beside_the_pawn_and_castling_captures_nothing() {
    let captured = |text| {
        let mut game = game::<Bitboard>("4k2n/8/8/3pP3/8/8/8/4K2R w K d6 0 1", "");
        let legal = game.play(text, &PieceLetters::ENGLISH).unwrap();
        captured_by(&game.positions()[0], legal)
    };
    assert_eq!(captured("exd6"), Some((PieceKind::Pawn, Square::D5)));
    assert_eq!(captured("Rxh8"), Some((PieceKind::Knight, Square::H8)));
    assert_eq!((captured("e6"), captured("O-O")), (None, None));
}
