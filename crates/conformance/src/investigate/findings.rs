//! The findings of a run, one for each rule and kind.

use super::repeat::Shown;
use crate::probe::{
    Capabilities, Diagnosis, Features, Probe, ProbeEvidence, ProbeQuestion, SymptomOf,
};
use crate::{Finding, Kind, Recurrence, Rule};

/// An example with no more pieces and plies than these is not worth improving.
const FEW_PIECES: usize = 6;
const FEW_PLIES: usize = 12;

/// How many sightings of one fault are shrunk in the hope of a small example.
const MAX_ATTEMPTS: u32 = 4;

/// A handle on a finding, which stays good when that finding is merged into a broader one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EntryId(usize);

/// How large an example is.
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pieces: usize,
    plies: usize,
    extent: usize,
}

impl Size {
    pub fn of(question: &impl ProbeQuestion) -> Self {
        Self {
            pieces: question.case().setup.board.pieces().count(),
            plies: question.case().moves.len(),
            extent: question.extent(),
        }
    }

    fn weight(self) -> usize {
        2 * self.pieces + self.plies
    }
}

pub(crate) struct Entry {
    pub finding: Finding,
    /// What its case has that others with the same fault should have too.
    pub features: Features,
    /// Whether the caller knew of it before the run.
    pub was_known: bool,
    pub diagnosis: Diagnosis,
    size: Size,
    attempts: u32,
    merged_into: Option<EntryId>,
}

impl Entry {
    pub fn new<P: Probe>(
        Shown {
            evidence,
            transcript,
        }: &Shown<P::Evidence>,
        symptom: SymptomOf<P>,
        diagnosis: Diagnosis,
        capabilities: &Capabilities,
    ) -> Self {
        let question = evidence.question();
        let mut finding = diagnosis.finding(question.request(capabilities));
        finding.probe = P::NAME;
        finding.transcript.clone_from(transcript);
        P::write_up(evidence, symptom, &mut finding);
        let usual = (capabilities.fields.iter()).filter(|&field| finding.request().wants(field));
        finding.usual_fields =
            (finding.field.is_none() && finding.go.is_none()).then(|| usual.collect());
        Self {
            finding,
            features: question.features(),
            was_known: false,
            diagnosis,
            size: Size::of(question),
            attempts: 1,
            merged_into: None,
        }
    }

    /// An entry for a fault that does not show every time.
    pub fn flaky<P: Probe>(
        shown: &Shown<P::Evidence>,
        symptom: SymptomOf<P>,
        recurrence: Recurrence,
        capabilities: &Capabilities,
    ) -> Self {
        let plain = P::describe(&shown.evidence, symptom, capabilities);
        let diagnosis = plain.caused_by(Rule::StateUnrepeatable, &recurrence.to_string());
        let mut entry = Self::new::<P>(shown, symptom, diagnosis, capabilities);
        (entry.finding.flaky, entry.finding.recurrence) = (true, Some(recurrence));
        entry
    }

    /// Whether shrinking another sighting could give a better example at a fair price.
    fn is_worth_improving(&self) -> bool {
        let Size { pieces, plies, .. } = self.size;
        let is_dear = self.was_known || self.finding.kind == Kind::Hang || self.is_circumstantial();
        (pieces > FEW_PIECES || plies > FEW_PLIES) && self.attempts < MAX_ATTEMPTS && !is_dear
    }

    /// Whether the fault depends on something other than the position.
    fn is_circumstantial(&self) -> bool {
        matches!(
            self.diagnosis.rule,
            Rule::StateUnrepeatable | Rule::StateEarlierRequests | Rule::HistoryLongGame
        )
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    entries: Vec<Entry>,
    /// Findings entered or improved since these were last taken.
    pub news: Vec<Finding>,
}

impl Findings {
    /// The findings that stand, in the order found.
    pub fn iter(&self) -> impl Iterator<Item = (EntryId, &Entry)> {
        let numbered = self.entries.iter().enumerate();
        let standing = numbered.filter(|(_, entry)| entry.merged_into.is_none());
        standing.map(|(index, entry)| (EntryId(index), entry))
    }

    /// Whether there is a finding that the caller did not know of.
    pub fn has_new(&self) -> bool {
        self.iter().any(|(_, entry)| !entry.was_known)
    }

    /// The findings that stand, with limits of capacity after broken rules.
    pub fn to_vec(&self) -> Vec<Finding> {
        let findings = self.iter().map(|(_, entry)| entry.finding.clone());
        let mut findings: Vec<Finding> = findings.collect();
        findings.sort_by_key(|finding| finding.severity);
        findings
    }

    pub fn get(&self, id: EntryId) -> &Entry {
        &self.entries[self.resolve(id).0]
    }

    /// The finding that has this name, or one that the fault may be.
    pub fn find(&self, diagnosis: &Diagnosis) -> Option<EntryId> {
        let mut names = [diagnosis.name()]
            .into_iter()
            .chain(diagnosis.may_be.iter().copied());
        let index = names.find_map(|name| {
            (self.entries.iter()).position(|entry| entry.diagnosis.name() == name)
        })?;
        Some(self.resolve(EntryId(index)))
    }

    /// The finding that a partly shrunk case already amounts to, if there is no point in going on.
    pub fn settle(&self, diagnosis: &Diagnosis, size: Size) -> Option<EntryId> {
        let id = self.find(diagnosis)?;
        let entry = self.get(id);
        // A name may yet change while the case has moves or a divide that it could lose.
        let is_short = size.plies <= entry.size.plies || entry.is_circumstantial();
        (is_short && size.extent <= entry.size.extent && !entry.is_worth_improving()).then_some(id)
    }

    /// The finding that a fully shrunk case amounts to, unless this is a new or better example.
    pub fn absorb(&mut self, diagnosis: &Diagnosis, size: Size) -> Option<EntryId> {
        let id = self.find(diagnosis)?;
        let entry = &mut self.entries[id.0];
        let is_better = entry.is_worth_improving()
            && entry.diagnosis.name() == diagnosis.name()
            && size.weight() < entry.size.weight();
        entry.attempts += 1;
        (!is_better).then_some(id)
    }

    /// Whether to repeat another sighting of a flaky fault, since none has come back so far.
    pub fn try_again(&mut self, id: EntryId) -> bool {
        let entry = &mut self.entries[id.0];
        entry.attempts += 1;
        entry.finding.repeats_needed().is_none()
            && entry.attempts <= MAX_ATTEMPTS
            && !entry.was_known
    }

    /// Enters a finding, and adds it to the news.
    pub fn publish(&mut self, entry: Entry) -> EntryId {
        self.news.push(entry.finding.clone());
        self.enter(entry)
    }

    /// Enters a finding in place of any of the same name, and merges in those that may be it.
    pub fn enter(&mut self, mut entry: Entry) -> EntryId {
        let name = entry.diagnosis.name();
        let namesake = self.iter().find(|(_, old)| old.diagnosis.name() == name);
        if let Some((id, old)) = namesake {
            entry.attempts = old.attempts;
            entry.finding.occurrences = old.finding.occurrences;
            entry.finding.first_case = old.finding.first_case;
            self.entries[id.0] = entry;
            return id;
        }
        let id = EntryId(self.entries.len());
        for old in &mut self.entries {
            // A known finding keeps its name, since a baseline would take its absence for a fix.
            if old.merged_into.is_none() && !old.was_known && old.diagnosis.may_be.contains(&name) {
                old.merged_into = Some(id);
                tally(
                    &mut entry.finding,
                    old.finding.occurrences,
                    old.finding.first_case,
                );
            }
        }
        self.entries.push(entry);
        id
    }

    /// Counts one case for each of these findings.
    pub fn count(&mut self, ids: &[EntryId], case: u64) {
        let mut indices: Vec<usize> = ids.iter().map(|&id| self.resolve(id).0).collect();
        indices.sort_unstable();
        indices.dedup();
        for index in indices {
            tally(&mut self.entries[index].finding, 1, case);
        }
    }

    fn resolve(&self, id: EntryId) -> EntryId {
        self.entries[id.0]
            .merged_into
            .map_or(id, |broader| self.resolve(broader))
    }
}

fn tally(finding: &mut Finding, occurrences: u64, first_case: u64) {
    if occurrences > 0 && (finding.occurrences == 0 || first_case < finding.first_case) {
        finding.first_case = first_case;
    }
    finding.occurrences += occurrences;
}
