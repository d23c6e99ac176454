//! Everything that `moves` says about a position, which is also its JSON.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;

use arbiter_adjudication::script::ClaimsOpen;
use arbiter_bitboard::Position;
use arbiter_notation::san;
use arbiter_oracle::{MateFinder, RefusedMove, Replay, material};
use arbiter_reference::Defect;
use arbiter_types::{Colour, Rules};
use arbiter_winnability::DEFAULT_BUDGET;
use serde::Serialize;

#[derive(Serialize)]
pub struct PositionSummary {
    pub fen: String,
    pub chess960: bool,
    pub check: bool,
    pub checkmate: bool,
    pub stalemate: bool,
    pub insufficient: bool,
    pub occurrences: usize,
    pub material: BTreeMap<&'static str, u32>,
    /// The first ending on the way here. The moves follow Article 3 alone, and go on past it.
    pub ending: Option<EndingSummary>,
    pub claims: ClaimsOpen,
    pub legal: Vec<String>,
    pub san: BTreeMap<String, String>,
    /// Why the next move given could not be played here.
    pub illegal: Option<Illegality>,
}

#[derive(Serialize)]
pub struct EndingSummary {
    /// How many of the moves given had been played.
    pub ply: usize,
    #[serde(skip)]
    pub is_past: bool,
    pub rule: &'static str,
    pub article: &'static str,
    pub sentence: String,
    pub result: Option<String>,
}

/// What is wrong with a move or a position.
#[derive(Serialize)]
pub struct Illegality {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    pub rule: &'static str,
    pub article: Option<&'static str>,
    pub sentence: String,
}

impl Illegality {
    pub fn in_move(RefusedMove { ply, refusal, .. }: &RefusedMove) -> Self {
        Self {
            ply: Some(*ply),
            rule: refusal.rule(),
            article: refusal.article(),
            sentence: refusal.to_string(),
        }
    }

    pub fn in_position(defect: &Defect) -> Self {
        Self {
            ply: None,
            rule: defect.rule(),
            article: Some(defect.article()),
            sentence: defect.to_string(),
        }
    }
}

impl PositionSummary {
    pub fn new(game: &Replay<Position>, illegal: Option<Illegality>) -> anyhow::Result<Self> {
        let status = game.status(&mut MateFinder::new(
            DEFAULT_BUDGET,
            &AtomicBool::new(false),
        ))?;
        let (position, variant) = (game.last(), game.variant());
        let san: BTreeMap<String, String> = (position.legal_moves().into_iter())
            .map(|legal| (legal.to_uci(variant).to_string(), san(position, legal)))
            .collect();
        let material = Colour::ALL.map(|side| (side.name(), material(position, side)));
        Ok(Self {
            fen: game.fen(),
            chess960: variant.is_chess960(),
            check: position.is_check(),
            checkmate: position.is_checkmate(),
            stalemate: position.is_stalemate(),
            insufficient: position.has_insufficient_material(),
            occurrences: game.occurrences(),
            material: material.into(),
            ending: status.end.ending.map(|(ending, ply)| EndingSummary {
                ply,
                is_past: ply < game.plies(),
                rule: ending.rule(),
                article: ending.article(),
                sentence: ending.to_string(),
                result: ending.result().map(|result| result.to_string()),
            }),
            claims: ClaimsOpen::new(&status.claims, variant),
            legal: san.keys().cloned().collect(),
            san,
            illegal,
        })
    }
}
