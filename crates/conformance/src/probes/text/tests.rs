//! The recognisers agree with what was built, and with the standard.

use arbiter_bitboard::Position;
use arbiter_types::{CastlingField, EnPassantField, Rules, Setup, Variant};
use rand::SeedableRng;

use super::feature::Feature::{self, *};
use super::feature::{Duty, FeatureSet, headline};
use super::random::{Random, one_of};
use super::{fen, pgn, san};
use crate::generate::{Case, Cases, Plan, fit_counters};

/// Generated positions, with no moves.
fn cases(count: usize) -> impl Iterator<Item = Case> {
    Cases::new(&Plan::new(1))
        .step_by(3)
        .take(count)
        .map(|drawn| {
            let mut setup = drawn.position.to_setup(EnPassantField::Always);
            fit_counters(&mut setup);
            Case::new(setup, drawn.case.variant)
        })
}

fn assert_reached(reached: FeatureSet, prefix: &str, but: FeatureSet) {
    let missed = (!reached - but)
        .iter()
        .filter(|it| it.rule().to_string().starts_with(prefix));
    assert_eq!(missed.collect::<FeatureSet>(), FeatureSet::new());
}

#[test]
fn san_is_read_as_the_move_that_it_was_made_from() {
    let (random, mut reached) = (&mut Random::seed_from_u64(1), FeatureSet::new());
    for mut case in cases(400) {
        case.setup = san::staged(&case.setup, case.variant, random).unwrap_or(case.setup);
        let position: Position = case.position().unwrap();
        let legal = position.legal_moves();
        for &made in &legal {
            let text = arbiter_notation::san(&position, made);
            let reading = san::read(&position, &legal, &text);
            assert_eq!(
                (reading.duty(), reading.meaning),
                (Duty::Read, Some(made)),
                "{case} {text}"
            );
            reached |= reading.features;
            let way = one_of(&san::LOOSE, random);
            let Some(text) = san::loosely(&position, made, way, random) else {
                continue;
            };
            let reading = san::read(&position, &legal, &text);
            let is_right = reading.duty() == Duty::ReadOrRefuse && reading.meaning == Some(made);
            let may_be_a_bishop = text.starts_with('b') && reading.duty() == Duty::Survive;
            assert!(is_right || may_be_a_bishop, "{case} {text} {reading:?}");
            reached |= reading.features;
        }
        for sort in [san::Sort::NearMisses, san::Sort::Junk] {
            for text in san::texts(&position, sort, random) {
                reached |= san::read(&position, &legal, &text).features;
            }
        }
    }
    assert_reached(reached, "read-san/", FeatureSet::new());
}

#[test]
fn fen_is_classed_as_it_was_made() {
    let (random, mut reached) = (&mut Random::seed_from_u64(2), FeatureSet::new());
    for Case { setup, variant, .. } in cases(200) {
        for sort in fen::SORTS {
            let text = fen::text(&setup, variant, sort, random);
            let reading = fen::read(&text, variant);
            let (feature, duty) = (headline(reading.features), reading.duty());
            let read = reading.meaning.map(|claim| claim.setup);
            match sort {
                ReadFenPlacement => assert_eq!((duty, read), (Duty::Read, Some(setup)), "{text}"),
                ReadFenSpacing | ReadFenSpelling => {
                    let is_usual = text == setup.to_fen(CastlingField::of(variant));
                    assert_eq!((feature != sort, read), (is_usual, Some(setup)), "{text}");
                }
                _ if sort.duty() == Duty::Refuse => {
                    assert!(
                        [sort, ReadFenExtension].contains(&feature),
                        "{text} {feature:?}"
                    );
                }
                _ => assert!(sort == ReadFenExtension || read.is_some(), "{text}"),
            }
            reached |= reading.features;
        }
    }
    assert_reached(reached, "read-fen/", FeatureSet::new());
}

#[test]
fn pgn_is_read_as_the_games_that_it_was_made_from() {
    let (random, mut reached) = (&mut Random::seed_from_u64(3), FeatureSet::new());
    let mut alone = FeatureSet::new();
    let sources = cases(300).filter(|case| !case.variant.is_chess960());
    let sources: Vec<Case> = sources.collect();
    for (turn, source) in sources
        .iter()
        .cycle()
        .take(24 * pgn::SORTS.len())
        .enumerate()
    {
        let sort = pgn::SORTS[turn % pgn::SORTS.len()];
        let mut wanted = FeatureSet::only(sort);
        if turn / pgn::SORTS.len() % 2 == 1 {
            let more = (0..4).map(|_| one_of(pgn::SORTS, random));
            wanted.extend(more.filter(|it| it.duty() == Duty::Read && sort.duty() == Duty::Read));
        }
        let (text, games) = pgn::Writer::write(wanted, source, random);
        let reading = pgn::read::<Position>(&text, Variant::Standard);
        let feature = headline(reading.features);
        reached |= reading.features;
        alone |= FeatureSet::only(feature) & wanted;
        match sort.duty() {
            Duty::Read if [PgnEmpty, PgnMovesAfterTheEnd].contains(&feature) => {}
            Duty::Read => {
                assert_eq!(
                    (feature.duty(), reading.meaning),
                    (Duty::Read, Some(games)),
                    "{feature:?} {text}"
                );
            }
            Duty::ReadOrRefuse => {
                let lines =
                    |games: &[pgn::Game]| Vec::from_iter(games.iter().map(|it| it.case.clone()));
                assert_eq!(
                    reading.meaning.as_deref().map(lines),
                    Some(lines(&games)),
                    "{feature:?} {text}"
                );
            }
            Duty::Refuse => assert!(reading.meaning.is_none(), "{text}"),
            Duty::Survive => {}
        }
    }
    let incidental = PgnLooseSetUp | PgnMovesAfterTheEnd | PgnOtherVariant | PgnChess960;
    assert_reached(reached, "pgn/", incidental);
    // A feature that never leads could be hidden by a fault with another.
    let sorts: FeatureSet = pgn::SORTS.iter().copied().collect();
    assert_eq!(sorts - alone - PgnChess960, FeatureSet::new());
}

#[test]
fn san_is_classed_as_the_standard_says() {
    let knights = "4k3/8/8/8/8/8/8/1N2KN2 w - - 0 1";
    let pinned = "4k3/8/8/8/1b6/2N5/8/4K1N1 w - - 0 1";
    let pawns = "4k3/P7/8/3pP3/8/8/8/4K2R w K d6 0 2";
    for (fen, text, feature) in [
        (knights, "Nbd2", ReadSanOriginFile),
        (knights, "Nd2", ReadSanAmbiguous),
        (knights, "N1d2", ReadSanAmbiguousOrigin),
        (knights, "Nb1d2", ReadSanNeedlessOrigin),
        (knights, "Ncd2", ReadSanWrongOrigin),
        (knights, "b1d2", ReadSanLongForm),
        (knights, "O-O", ReadSanIllegalCastling),
        (knights, "--", ReadSanJunk),
        (pinned, "Ne2", ReadSanPinnedRival),
        (pinned, "Nge2", ReadSanNeedlessOrigin),
        (pinned, "Nd5", ReadSanKingLeftInCheck),
        (pawns, "exd6", ReadSanEnPassant),
        (pawns, "exd6 e.p.", ReadSanDecoration),
        (pawns, "ed6", ReadSanCaptureMark),
        (pawns, "d6", ReadSanStepAsCapture),
        (pawns, "a8=Q+", ReadSanPromotionCheck),
        (pawns, "a8=Q", ReadSanCheckMark),
        (pawns, "a8Q+", ReadSanLoosePromotion),
        (pawns, "a8=K", ReadSanIllegalPromotion),
        (pawns, "0-0", ReadSanZeroCastling),
        (pawns, "Kg1", ReadSanKingMoveAsCastling),
        (pawns, "e1g1", ReadSanJunk),
    ] {
        let position = Position::from_setup(&fen.parse::<Setup>().unwrap()).unwrap();
        let reading = san::read(&position, &position.legal_moves(), text);
        assert_eq!(headline(reading.features), feature, "{text}");
    }
}

#[test]
fn pgn_is_classed_as_the_standard_says() {
    let expected: [(&str, Feature); 15] = [
        ("1. e4 *", PgnNoTags),
        ("[Event \"a\\\"\"]\n\n1. e4 *", PgnEscapedQuote),
        ("[Event \"a\"b\"]\n\n1. e4 *", PgnMalformed),
        ("1. e4 {a{b} e5 *", PgnBraceInComment),
        ("1. e4 {a{b}} e5 *", PgnMalformed),
        ("1. e4 ; {\ne5 *", PgnBraceInLineComment),
        ("1. e4\n% e5\n*", PgnEscapeLine),
        ("1. e4 % e5\n*", PgnMalformed),
        ("1. e4 (1. d4 d5 (1... e5)) e5 *", PgnNestedVariation),
        ("1. e4 (1... e5) *", PgnIllegalAside),
        ("1. e4 e4 *", PgnIllegalMove),
        ("1. e4 e5", PgnNoTermination),
        ("1. e4 e5 3. d4 *", PgnWrongMoveNumber),
        ("1. e4 e5\n1. d4 *", PgnMalformed),
        ("1. f3 e5 2. g4 Qh4# 1-0", PgnWrongResult),
    ];
    for (text, feature) in expected {
        let reading = pgn::read::<Position>(text, Variant::Standard);
        assert_eq!(headline(reading.features), feature, "{text}");
    }
}
