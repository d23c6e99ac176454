//! What the runs of many nights say of each finding.
//!
//! Nothing in a store states a finding's status. It is worked out here from the verdicts of the
//! runs, in a way that does not depend on the order in which they arrived.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use crate::record::{Digest, Example, FindingId, Inconclusive, Run, Verdict};
use crate::store::Records;

/// A flaky finding passes most replays anyway, so it must stay away this many nights running.
const NIGHTS_TO_CLEAR_FLAKY: usize = 3;

/// Where a finding stands, against the last night that lived to report.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    /// It had been fixed, and fails again.
    Regressed,
    /// It had not been seen before.
    New,
    /// It still fails, or has not been tried since it did.
    Known,
    /// Its examples are answered rightly.
    Fixed,
}

impl Status {
    pub fn fails_the_night(self) -> bool {
        matches!(self, Self::Regressed | Self::New)
    }
}

/// One finding over all nights.
pub struct TrackedFinding<'a> {
    pub id: FindingId,
    pub status: Status,
    /// Never empty. The best comes first: the last to fail, then the surest and smallest.
    pub examples: Vec<(Digest, &'a Example)>,
    pub first_night: u64,
    pub last_failed_night: u64,
    pub last_tried_night: u64,
    /// Why the night's replay gave no verdict, if it gave none.
    pub inconclusive: Option<&'a Inconclusive>,
}

impl<'a> TrackedFinding<'a> {
    pub fn example(&self) -> &'a Example {
        self.examples[0].1
    }
}

/// For each night on which a finding was tried, the examples that showed it.
type Timeline = BTreeMap<u64, Vec<Digest>>;

impl Records {
    /// The number of the latest night, or 0 before the first.
    pub fn last_night(&self) -> u64 {
        let found = self.examples.values().map(|example| example.night);
        let run = self.runs.values().map(|run| run.night);
        run.chain(found).max().unwrap_or(0)
    }

    pub fn night_named(&self, name: &str) -> Option<u64> {
        let has_name = |run: &&Run| run.night_name.as_deref() == Some(name);
        self.runs
            .values()
            .filter(has_name)
            .map(|run| run.night)
            .max()
    }

    pub fn runs_up_to(&self, night: u64) -> impl Iterator<Item = &Run> {
        self.runs.values().filter(move |run| run.night <= night)
    }

    pub fn runs_of(&self, night: u64) -> impl Iterator<Item = &Run> {
        self.runs.values().filter(move |run| run.night == night)
    }

    /// Every finding as it stood on `night`, the most alarming first.
    pub fn findings(&self, night: u64) -> Vec<TrackedFinding<'_>> {
        let groups = (self.examples.iter())
            .filter(|(_, example)| example.night <= night)
            .map(|(&digest, example)| (example.id(), (digest, example)))
            .into_group_map();
        let baseline = self.baseline(night);
        (groups.into_iter())
            .filter(|(id, examples)| !self.is_replaced(id, examples, night))
            .map(|(id, examples)| self.track(id, examples, baseline, night))
            .sorted_by_key(|finding| {
                let Example { target, fault, .. } = finding.example();
                let severity = fault.as_finding().map(|it| it.severity).unwrap_or_default();
                (finding.status, severity, target, fault.rule(), fault.kind())
            })
            .collect()
    }

    /// Whether every example was saved unconfirmed, and has since been confirmed under another name.
    fn is_replaced(&self, id: &FindingId, examples: &[(Digest, &Example)], night: u64) -> bool {
        let replacing = self
            .runs_up_to(night)
            .filter(|run| run.replaced().contains(id));
        let last = replacing.map(|run| run.night).max().unwrap_or(0);
        (examples.iter())
            .all(|(_, example)| example.fault.is_unconfirmed() && example.night <= last)
    }

    /// The nights whose runs cannot be removed without changing the status of some finding.
    pub fn nights_that_decide(&self) -> BTreeSet<u64> {
        let last = self.last_night();
        let baseline = self.baseline(last);
        let mut nights: BTreeSet<u64> = (baseline..=last).collect();
        let replacing = self.runs.values().filter(|run| run.replaced().count() > 0);
        nights.extend(replacing.map(|run| run.night));
        for finding in self.findings(last) {
            let timeline = self.timeline(&finding.id, &finding.examples, baseline);
            let tried = timeline.range(..=baseline).map(|(&night, _)| night);
            nights.extend(tried.rev().take(NIGHTS_TO_CLEAR_FLAKY));
        }
        nights
    }

    /// The night to compare with. What a killed night found has been told to nobody, so it is
    /// still news on the next.
    fn baseline(&self, night: u64) -> u64 {
        let has_reported = |run: &&Run| run.night < night && run.ending.has_reported();
        let reported = self.runs.values().filter(has_reported);
        reported.map(|run| run.night).max().unwrap_or(0)
    }

    fn track<'a>(
        &'a self,
        id: FindingId,
        mut examples: Vec<(Digest, &'a Example)>,
        baseline: u64,
        night: u64,
    ) -> TrackedFinding<'a> {
        let timeline = self.timeline(&id, &examples, night);
        let is_failing = |night| self.is_failing(&timeline, night);
        let status = match (is_failing(baseline), is_failing(night)) {
            (_, Some(false)) => Status::Fixed,
            (None, _) => Status::New,
            (Some(false), _) => Status::Regressed,
            (Some(true), _) => Status::Known,
        };
        let last_failure = timeline.iter().rfind(|(_, shown_by)| !shown_by.is_empty());
        examples.sort_by_key(|(digest, example)| {
            let was_last = last_failure.is_some_and(|(_, shown_by)| shown_by.contains(digest));
            (
                !was_last,
                !example.fault.is_reproduced(),
                example.fault.size(),
            )
        });
        let reasons = self
            .runs_of(night)
            .filter_map(|run| run.inconclusive.get(&id));
        TrackedFinding {
            inconclusive: reasons.min().filter(|_| !timeline.contains_key(&night)),
            id,
            status,
            examples,
            first_night: timeline.keys().next().copied().unwrap_or(night),
            last_failed_night: last_failure.map_or(0, |(&night, _)| night),
            last_tried_night: timeline.keys().next_back().copied().unwrap_or(night),
        }
    }

    /// Within a night, a shard's last attempt speaks for it, and any shard's failure stands.
    fn timeline(&self, id: &FindingId, examples: &[(Digest, &Example)], last: u64) -> Timeline {
        let judged = self
            .runs_up_to(last)
            .filter(|run| run.verdicts.contains_key(id));
        let shards = judged.into_group_map_by(|run| (run.night, run.shard));
        let mut timeline = Timeline::new();
        for runs in shards.into_values() {
            for run in runs.into_iter().max_set_by_key(|run| run.attempt) {
                let shown_by = timeline.entry(run.night).or_default();
                if let Verdict::Fails(example) = run.verdicts[id] {
                    shown_by.push(example);
                }
            }
        }
        // A run may have been killed between saving an example and recording its verdict.
        for (digest, example) in examples {
            timeline
                .entry(example.night)
                .or_insert_with(|| vec![*digest]);
        }
        timeline
    }

    /// Whether the finding counted as failing after `night`, or `None` if it was unknown.
    fn is_failing(&self, timeline: &Timeline, night: u64) -> Option<bool> {
        let tried = || timeline.range(..=night).rev().map(|(_, shown_by)| shown_by);
        tried().next()?;
        let Some((quiet_nights, shown_by)) = tried().find_position(|shown| !shown.is_empty())
        else {
            return Some(false);
        };
        let is_flaky = |digest| (self.examples.get(digest)).is_some_and(|it| it.fault.is_flaky());
        let needs_longer = shown_by.iter().all(is_flaky) && quiet_nights < NIGHTS_TO_CLEAR_FLAKY;
        Some(quiet_nights == 0 || needs_longer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Ending;
    use crate::testing::{example, run};

    /// One finding's nights: `x` fails, `f` fails flakily, `k` fails in a run that is killed,
    /// `.` passes and `-` is not tried.
    fn records(nights: &str) -> Records {
        let mut records = Records::default();
        for (night, mark) in (1..).zip(nights.chars()) {
            let example = example("rule", night, mark == 'f');
            let digest = Digest::of(&night.to_le_bytes());
            let mut run = run(night, "1/1");
            if mark == 'k' {
                run.ending = Ending::Unfinished;
            }
            if mark == '.' {
                run.verdicts.insert(example.id(), Verdict::Passes);
            } else if mark != '-' {
                run.verdicts.insert(example.id(), Verdict::Fails(digest));
                records.examples.insert(digest, example);
            }
            records.runs.insert(digest, run);
        }
        records
    }

    fn status(records: &Records) -> Status {
        records.findings(records.last_night())[0].status
    }

    #[test]
    fn a_status_follows_from_the_nights() {
        use Status::*;
        for (nights, expected) in [
            ("x", New),
            ("-x", New),
            ("xx", Known),
            ("x-", Known),
            ("x.", Fixed),
            ("x.-", Fixed),
            ("x.x", Regressed),
            ("x.-x", Regressed),
            ("x.xx", Known),
            ("kx", New),
            ("kkx", New),
            ("kxx", Known),
            ("k.", Fixed),
            ("x.kx", Regressed),
            ("f..", Known),
            ("f..f", Known),
            ("f...", Fixed),
            ("f...f", Regressed),
            ("fx.", Fixed),
            ("x.x......---", Fixed),
            ("f......---f", Regressed),
        ] {
            let mut records = records(nights);
            assert_eq!(status(&records), expected, "{nights}");
            let needed = records.nights_that_decide();
            records.runs.retain(|_, run| needed.contains(&run.night));
            assert_eq!(
                status(&records),
                expected,
                "{nights}, with old nights forgotten"
            );
        }
    }

    #[test]
    fn a_failure_on_any_shard_stands_until_that_shard_runs_again() {
        let mut records = records("x");
        let (&digest, example) = records.examples.first_key_value().unwrap();
        let id = example.id();
        let mut add = |shard, attempt, verdict| {
            let mut run = Run {
                attempt,
                ..run(2, shard)
            };
            run.verdicts.insert(id.clone(), verdict);
            records
                .runs
                .insert(Digest::of(format!("{shard} {attempt}").as_bytes()), run);
            status(&records)
        };
        assert_eq!(add("1/2", 0, Verdict::Fails(digest)), Status::Known);
        assert_eq!(add("2/2", 1, Verdict::Passes), Status::Known);
        assert_eq!(add("1/2", 1, Verdict::Passes), Status::Fixed);
    }

    #[test]
    fn an_example_that_no_run_mentions_is_still_a_finding() {
        let mut records = records("x");
        records.runs.clear();
        assert_eq!(status(&records), Status::New);
    }
}
