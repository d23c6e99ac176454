//! The two engines side by side.
//!
//! The checker's comparison judges the end of a case, and names the rule that a fault breaks.
//! It sees only what the lines protocol carries, so this also asks both engines the rest of
//! [`Rules`], in every position on the way.

use arbiter_bitboard::Position as Fast;
use arbiter_conformance::generate::Case;
use arbiter_conformance::{Correct, Divergence, InProcess, compare};
use arbiter_reference::Position as Reference;
use arbiter_types::{EnPassantField, Move, PieceKind, Rules, Square, UciMove, Variant};

use crate::failure::require_same;
use crate::{Failure, tally};

/// The same position in each engine.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub reference: Reference,
    pub fast: Fast,
}

/// The same game in each engine.
pub(crate) struct Game {
    pub pair: Pair,
    earlier: Vec<Reference>,
    earlier_fast: Vec<Fast>,
}

impl Game {
    pub fn play(&mut self, legal: Move) {
        self.earlier.push(self.pair.reference);
        self.earlier_fast.push(self.pair.fast);
        self.pair = self.pair.after(legal);
    }

    /// Compares how often the position has occurred, and both counters.
    pub fn agree_on_counts(&self) -> Result<(), Failure> {
        fn counts<R: Rules>(last: &R, earlier: &[R]) -> (usize, u32, u32) {
            (
                last.occurrences(earlier),
                last.halfmove_clock(),
                last.fullmove_number(),
            )
        }
        let expected = counts(&self.pair.reference, &self.earlier);
        let actual = counts(&self.pair.fast, &self.earlier_fast);
        require_same("repetition/count", "wrong-count", expected, actual)
            .map_err(|failure| failure.citing("9.2.3"))
    }
}

/// Compares the engines in every position of a case, and returns the game. There is none if
/// both refuse its setup.
pub(crate) fn along(case: &Case) -> Result<Option<Game>, Failure> {
    let at_ply = |ply: usize| {
        move |failure: Failure| {
            let mut so_far = case.clone();
            so_far.moves.truncate(ply);
            named(failure, &so_far)
        }
    };
    let Some(pair) = Pair::load(case).map_err(at_ply(0))? else {
        return Ok(None);
    };
    pair.agree(case.variant).map_err(at_ply(0))?;
    let mut game = Game {
        pair,
        earlier: Vec::new(),
        earlier_fast: Vec::new(),
    };
    for (ply, &next) in (1..).zip(&case.moves) {
        // The generators use the bitboard engine, so this is its word that the move is legal.
        let is_legal = game.pair.reference.is_legal(next);
        require_same("legality", "wrong-status", is_legal, true).map_err(at_ply(ply - 1))?;
        game.play(next);
        game.pair.agree(case.variant).map_err(at_ply(ply))?;
        game.agree_on_counts().map_err(at_ply(ply))?;
    }
    tally::record(case);
    Ok(Some(game))
}

/// Compares the engines along a case, and then in everything about its last position: each
/// successor, and each move that is not legal.
pub(crate) fn thoroughly(case: &Case) -> Result<(), Failure> {
    let Some(Game { pair, .. }) = along(case)? else {
        return Ok(());
    };
    let legal = pair.reference.legal_moves();
    for &next in &legal {
        pair.after(next).hold_one_position().map_err(|failure| {
            let mut longer = case.clone();
            longer.moves.push(next);
            named(failure, &longer)
        })?;
    }
    let single_moves = pair.agree_on_candidates(&legal);
    single_moves
        .and_then(|()| pair.agree_on_destinations(&legal))
        .map_err(|failure| failure.at(case))
}

/// The checker's comparison, at the end of a case.
pub(crate) fn by_the_checker(case: &Case) -> Result<(), Failure> {
    // A subject may refuse an unreachable position, so the checker has nothing to say of one.
    if Reference::new(&case.setup, case.variant).is_err() {
        return Ok(());
    }
    let mut subject = InProcess::new(Correct::<Fast>::default());
    compare(&mut subject, case).map_err(|divergence| match divergence {
        Divergence::Finding(finding) => Failure::from(*finding),
        other => Failure::new("comparison", "refusal", "an answer", other).at(case),
    })
}

/// The checker's account of a failure, if it sees it too.
fn named(failure: Failure, case: &Case) -> Failure {
    by_the_checker(case)
        .err()
        .unwrap_or_else(|| failure.at(case))
}

impl Pair {
    fn load(case: &Case) -> Result<Option<Self>, Failure> {
        let failure = |expected: &dyn std::fmt::Display, actual: &dyn std::fmt::Display| {
            Failure::new("setup/playable", "wrong-load", expected, actual).citing("3.10.3")
        };
        match (
            Reference::from_setup(&case.setup),
            Fast::from_setup(&case.setup),
        ) {
            (Ok(reference), Ok(fast)) => Ok(Some(Self { reference, fast })),
            (Err(_), Err(_)) => Ok(None),
            (Ok(_), Err(refusal)) => Err(failure(&"a position", &refusal)),
            (Err(refusal), Ok(_)) => Err(failure(&refusal, &"a position")),
        }
    }

    fn after(&self, legal: Move) -> Self {
        Self {
            reference: self.reference.after(legal),
            fast: self.fast.after(legal),
        }
    }

    fn hold_one_position(&self) -> Result<(), Failure> {
        use EnPassantField::{Always, WhenAdjacent, WhenLegal};
        [Always, WhenAdjacent, WhenLegal]
            .into_iter()
            .try_for_each(|field| {
                let (expected, actual) =
                    (self.reference.to_setup(field), self.fast.to_setup(field));
                require_same("position", "wrong-successor", expected, actual)
            })
    }

    fn agree(&self, variant: Variant) -> Result<(), Failure> {
        let Self { reference, fast } = self;
        self.hold_one_position()?;
        self.has_the_key_of_its_setup()?;
        let legal = reference.legal_uci_moves(variant);
        require_same(
            "moves",
            "wrong-list",
            &legal,
            &fast.legal_uci_moves(variant),
        )?;
        require_same(
            "moves/count",
            "wrong-count",
            legal.len(),
            fast.move_count() as usize,
        )?;

        let status = |rule, expected, actual| require_same(rule, "wrong-status", expected, actual);
        status("moves/any", !legal.is_empty(), fast.has_legal_move())?;
        status("check", reference.is_check(), fast.is_check())?;
        status("checkmate", reference.is_checkmate(), fast.is_checkmate())?;
        status("stalemate", reference.is_stalemate(), fast.is_stalemate())?;
        status(
            "material/insufficient",
            reference.has_insufficient_material(),
            fast.has_insufficient_material(),
        )
    }

    /// Article 9.2.3: the key may depend on nothing that the reference leaves out of the position.
    /// This shows a wrong key at once, where a count of repetitions waits for the position to recur.
    fn has_the_key_of_its_setup(&self) -> Result<(), Failure> {
        let loaded = Fast::from_setup(&self.reference.to_setup(EnPassantField::WhenLegal));
        let expected = loaded.map(|loaded| loaded.key());
        require_same("repetition/key", "wrong-key", expected, Ok(self.fast.key()))
            .map_err(|failure| failure.citing("9.2.3"))
    }

    /// Testing one move takes other code than listing them all.
    fn agree_on_candidates(&self, legal: &[Move]) -> Result<(), Failure> {
        let mut destinations = [0_u64; 64];
        for next in legal {
            destinations[next.from.index()] |= 1 << next.to.index();
        }
        let mover = self.fast.side_to_move();
        for from in self.fast.by_colour(mover) {
            for to in Square::ALL {
                let may_be_legal = destinations[from.index()] >> to.index() & 1 == 1;
                let promotion = Move::promoting(from, to, PieceKind::ALL[to.index() % 6]);
                for candidate in [Move::new(from, to), Move::castling(from, to), promotion] {
                    let expected = may_be_legal && legal.contains(&candidate);
                    if self.fast.is_legal(candidate) != expected {
                        let answer = |is_legal: bool| format!("{candidate:?} legal: {is_legal}");
                        let (expected, actual) = (answer(expected), answer(!expected));
                        return Err(Failure::new("legality", "wrong-status", expected, actual));
                    }
                }
            }
        }
        Ok(())
    }

    /// So does finding the moves to one square, as SAN needs.
    fn agree_on_destinations(&self, legal: &[Move]) -> Result<(), Failure> {
        let spell = |next: Move| next.to_uci(Variant::Chess960);
        let ordinary = legal.iter().filter(|next| !next.is_castling());
        let mut expected: Vec<UciMove> = ordinary.copied().map(spell).collect();
        let mut actual = Vec::with_capacity(expected.len());
        for kind in PieceKind::ALL {
            for to in Square::ALL {
                (self.fast).for_each_legal_move_to(kind, to, |next| actual.push(spell(next)));
            }
        }
        expected.sort_unstable();
        actual.sort_unstable();
        require_same("moves/to-a-square", "wrong-list", expected, actual)
    }
}
