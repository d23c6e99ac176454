//! `Winnability`.

use arbiter_types::Colour;
use arbiter_winnability::{Cancelled, DEFAULT_BUDGET, Solver, Winnability};

use super::convert::{colour, defects, uci_texts};
use super::engines::Bitboard;
use super::line::{MoveLine, read_start};
use crate::Limits;
use crate::fault::{Fault, known};
use crate::limits::Limit;
use crate::v1;
use crate::work::StopFlag;

/// Reads the `max_nodes` of any request that has one.
pub(super) fn budget(max_nodes: u64, limits: &Limits) -> Result<u64, Fault> {
    if max_nodes == 0 {
        return Ok(DEFAULT_BUDGET.min(limits.max_search_nodes));
    }
    let checked = limits.require(Limit::SearchNodes, max_nodes, "nodes");
    checked.map_err(|fault| fault.in_field("max_nodes"))?;
    Ok(max_nodes)
}

impl From<Cancelled> for Fault {
    fn from(_: Cancelled) -> Self {
        Self::cancelled()
    }
}

pub(super) struct WinnabilityQuery {
    line: MoveLine,
    side: v1::Colour,
    budget: u64,
    is_quick: bool,
}

impl WinnabilityQuery {
    pub fn read(request: &v1::WinnabilityRequest, limits: &Limits) -> Result<Self, Fault> {
        let waive_defects = true;
        let start = read_start(&request.fen, request.chess960, waive_defects)?;
        Ok(Self {
            line: MoveLine::read(start, &request.moves, limits)?,
            side: known(request.side, "side")?,
            budget: budget(request.max_nodes, limits)?,
            is_quick: request.quick,
        })
    }

    pub fn run(&self, stop: &StopFlag) -> Result<v1::WinnabilityResponse, Fault> {
        let position: Bitboard = match self.line.replay()? {
            Ok(game) => *game.last(),
            Err(illegal) => {
                return Ok(v1::WinnabilityResponse {
                    illegal_move: Some(*illegal),
                    ..Default::default()
                });
            }
        };
        let mut solver = Solver::new().with_budget(self.budget);
        let mut solve = |winner: Colour| {
            if ![v1::Colour::Unspecified, colour(winner)].contains(&self.side) {
                return Ok(None);
            }
            let answer = if self.is_quick {
                let proof = solver.quick(&position, winner);
                proof.map_or(Winnability::Undetermined, Winnability::Unwinnable)
            } else {
                solver.solve_cancellable(&position, winner, stop.flag())?
            };
            Ok::<_, Fault>(Some(self.convert(answer, solver.nodes())))
        };
        Ok(v1::WinnabilityResponse {
            white: solve(Colour::White)?,
            black: solve(Colour::Black)?,
            warnings: defects(&self.line.start.waived),
            illegal_move: None,
        })
    }

    fn convert(&self, answer: Winnability, nodes: u64) -> v1::SideWinnability {
        let mut side = v1::SideWinnability {
            nodes,
            ..Default::default()
        };
        match answer {
            Winnability::Winnable { mating_line } => {
                side.set_verdict(v1::Verdict::Winnable);
                side.mating_line = uci_texts(&mating_line, self.line.start.variant);
            }
            Winnability::Unwinnable(proof) => {
                side.set_verdict(v1::Verdict::Unwinnable);
                side.proof = proof.name().to_owned();
                side.explanation = proof.to_string();
            }
            Winnability::Undetermined => side.set_verdict(v1::Verdict::Undetermined),
        }
        side
    }
}
