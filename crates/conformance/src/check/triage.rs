//! Deciding which disagreements to investigate, so that a frequent bug does not use up the run.

use std::collections::HashMap;

use crate::diagnose::{Features, MoveClass, diagnose, kind_of};
use crate::evidence::{Evidence, Symptom};
use crate::habits::Habits;
use crate::investigate::{EntryId, Ledger};
use crate::question::Question;
use crate::{Kind, Pace};

/// What can be said of a disagreement before it is shrunk. Those that agree in this are probably
/// the same bug, so only a sample of them is investigated.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Signature {
    rule: String,
    kind: Kind,
    last_move: Option<MoveClass>,
    is_chess960: bool,
}

#[derive(Default)]
struct Record {
    sightings: u64,
    verdict: Option<EntryId>,
}

pub(super) enum Decision {
    /// Count it for this finding, if any, and ask nothing.
    Count(Option<EntryId>),
    Investigate(Signature),
}

#[derive(Default)]
pub(super) struct Triage {
    records: HashMap<Signature, Record>,
    /// Requests spent on signatures that had been investigated before.
    spent_on_repeats: u64,
}

impl Triage {
    pub fn decide(
        &mut self,
        evidence: &Evidence,
        symptom: Symptom,
        case: u64,
        ledger: &Ledger,
        habits: &Habits,
    ) -> Decision {
        if let Symptom::Failed(failure) = symptom
            && let Some(id) = lookalike(&evidence.question, ledger, |kind, _| {
                kind == kind_of(failure)
            })
        {
            return Decision::Count(Some(id));
        }
        // Nothing has shown yet that the moves matter, so the name must not rest on them.
        let diagnosis = diagnose(
            evidence,
            symptom,
            &Habits {
                loads_fen: false,
                ..*habits
            },
        );
        if evidence.moves().is_empty()
            && let Some(id) = ledger.settle(&diagnose(evidence, symptom, habits), evidence)
        {
            return Decision::Count(Some(id));
        }
        let signature = Signature {
            rule: diagnosis.rule,
            kind: diagnosis.kind,
            last_move: evidence
                .last_move()
                .map(|(before, played)| MoveClass::of(before, played)),
            is_chess960: evidence.question.case.variant.is_chess960(),
        };
        let record = self.records.entry(signature.clone()).or_default();
        record.sightings += 1;
        let allowance = match habits.pace {
            Pace::Slow => case / 4,
            _ => 1_000 + case / 16,
        };
        let is_sampled = match symptom {
            Symptom::Failed(_) => false,
            // Half of the allowance is kept for the rarer signatures.
            _ if record.sightings.is_power_of_two() => self.spent_on_repeats <= allowance,
            _ => self.spent_on_repeats <= allowance / 2,
        };
        if record.sightings == 1 || is_sampled {
            Decision::Investigate(signature)
        } else {
            Decision::Count(record.verdict)
        }
    }

    pub fn record(&mut self, signature: Signature, verdict: Option<EntryId>, requests: u64) {
        let record = self.records.entry(signature).or_default();
        record.verdict = verdict;
        if record.sightings > 1 {
            self.spent_on_repeats += requests;
        }
    }
}

/// Whether to leave out a case because the subject would probably fail on it as it has before,
/// and restarts or waits have had their share of the run.
pub(super) fn should_avoid(question: &Question, case: u64, ledger: &Ledger) -> bool {
    let is_too_frequent = |kind, occurrences: u64| match kind {
        Kind::Hang => true,
        Kind::Crash | Kind::Garbage | Kind::Flood => occurrences > 5 + case / 2_000,
        _ => false,
    };
    lookalike(question, ledger, is_too_frequent).is_some()
}

/// A finding, chosen by its kind and occurrences, whose features the question has too.
fn lookalike(
    question: &Question,
    ledger: &Ledger,
    is_wanted: impl Fn(Kind, u64) -> bool,
) -> Option<EntryId> {
    let mut features = None;
    let mut candidates = ledger.iter().filter(|(_, entry)| {
        is_wanted(entry.finding.kind, entry.finding.occurrences)
            && !entry.finding.flaky
            && entry.finding.earlier.is_empty()
    });
    let found = candidates.find(|(_, entry)| {
        entry
            .features
            .single_out(*features.get_or_insert_with(|| Features::of(question)))
    });
    found.map(|(id, _)| id)
}
