//! `Perft`.

use std::num::NonZeroUsize;
use std::sync::Arc;

use arbiter_bitboard::perft::{Event::RootMove, estimate};
use arbiter_oracle::perft::{Divide, DivideError, Engine, Perft};
use arbiter_oracle::{Replay, in_engine};

use super::convert::{defects, uci_text};
use super::engines::{Engines, Reference};
use super::line::{MoveLine, read_start};
use crate::Limits;
use crate::fault::{Fault, Reason};
use crate::limits::Limit;
use crate::v1;
use crate::v1::perft_response::Event;
use crate::work::Outbox;

/// Room for the first moves of any legal position, so that counting never waits for the caller.
pub(super) const BACKLOG: usize = 256;

const MAX_DEPTH: u32 = 32;

/// How many random lines an estimate follows.
const SAMPLES: u32 = 128;

/// How far over the limit an estimate must be to be believed.
const ESTIMATE_MARGIN: f64 = 2.0;

pub(super) struct Count {
    line: MoveLine,
    engines: Engines,
    depth: u32,
    limit: Limit,
    limits: Arc<Limits>,
}

impl Count {
    pub fn read(request: &v1::PerftRequest, limits: Arc<Limits>) -> Result<Self, Fault> {
        let engines = Engines::read(request.engine)?;
        let waive_defects = true;
        let start = read_start(&request.fen, request.chess960, waive_defects)?;
        let count = Self {
            line: MoveLine::read(start, &request.moves, &limits)?,
            engines,
            depth: request.depth,
            limit: match engines {
                Engines::Bitboard => Limit::PerftNodes,
                Engines::Reference | Engines::Both => Limit::ReferencePerftNodes,
            },
            limits,
        };
        count
            .require_feasible()
            .map_err(|fault| fault.in_field("depth"))?;
        Ok(count)
    }

    fn require_feasible(&self) -> Result<(), Fault> {
        if let Ok(game) = self.line.replay()? {
            let estimate = estimate(game.last(), self.depth.min(MAX_DEPTH), SAMPLES);
            if estimate > ESTIMATE_MARGIN * self.limits.of(self.limit) as f64 {
                let what = format!("the count would reach about {estimate:.0e} nodes");
                return Err(self.limits.exceeded(self.limit, what));
            }
        }
        if !(1..=MAX_DEPTH).contains(&self.depth) {
            let message = format!("{} is not from 1 to {MAX_DEPTH}", self.depth);
            return Err(Fault::new(Reason::InvalidValue, message));
        }
        Ok(())
    }

    /// Sends each first move's count, and returns the last message.
    pub fn run(&self, outbox: &Outbox<v1::PerftResponse>) -> Result<v1::PerftResponse, Fault> {
        let on_bitboard = |game: Replay<_>| in_engine(game.last());
        let root = match (self.line).ask(self.engines, on_bitboard, |game| *game.last())? {
            Ok(root) => root,
            Err(illegal) => return Ok(message(Event::IllegalMove(*illegal))),
        };
        let bitboard = Engine::Bitboard(Default::default());
        let divide = self.engines.choose(
            || self.divide(&root, bitboard, outbox),
            || self.divide(&root, Engine::Reference, outbox),
        )?;
        Ok(message(Event::Total(v1::PerftTotal {
            nodes: divide.nodes.ok_or_else(Fault::cancelled)? as u64,
            warnings: defects(&self.line.start.waived),
        })))
    }

    fn divide(
        &self,
        root: &Reference,
        engine: Engine,
        outbox: &Outbox<v1::PerftResponse>,
    ) -> Result<Divide, Fault> {
        let perft = Perft {
            engine,
            threads: NonZeroUsize::MIN,
            max_nodes: Some(self.limits.of(self.limit).into()),
            stop: outbox.stop().flag(),
        };
        // Where both engines count, the reference's counts are the ones sent.
        let is_sent = self.engines != Engines::Both || matches!(engine, Engine::Reference);
        let (variant, mut sent) = (self.line.start.variant, Ok(()));
        let counted = perft.divide(root, variant, self.depth, |event| {
            if let RootMove { legal, nodes } = event
                && is_sent
                && sent.is_ok()
            {
                let (uci, nodes) = (uci_text(legal.to_uci(variant)), nodes as u64);
                sent = outbox.send(message(Event::RootMove(v1::RootMove { uci, nodes })));
            }
        });
        // A count that was cut short must not be taken for a disagreement.
        sent.and(outbox.stop().check())?;
        counted.map_err(|error| match error {
            DivideError::TooManyNodes(_) => {
                self.limits.exceeded(self.limit, error).in_field("depth")
            }
            _ => Fault::new(Reason::Internal, error),
        })
    }
}

fn message(event: Event) -> v1::PerftResponse {
    v1::PerftResponse { event: Some(event) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_of_published_counts_are_within_the_margin() {
        for (fen, depth, published) in [
            (arbiter_types::START_FEN, 9, 2_439_530_234_167_u64),
            (
                "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
                6,
                8_031_647_685,
            ),
            ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 8, 3_009_794_393),
        ] {
            let position = arbiter_types::Rules::from_setup(&fen.parse().unwrap()).unwrap();
            let ratio = estimate(&position, depth, SAMPLES) / published as f64;
            assert!(ratio.max(ratio.recip()) < ESTIMATE_MARGIN, "{fen}: {ratio}");
        }
    }
}
