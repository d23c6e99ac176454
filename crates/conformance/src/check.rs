//! Checking a subject. Nothing here does I/O: all of that is behind [`Subject`].

use crate::generate::{Case, Named};
use crate::probe::{Connection, SubjectCopy};
use crate::probes::{PROBES, Row};
use crate::recheck::recheck_each;
use crate::run::{Recheck, Runner, Source, take_turns};
use crate::situation::Coverage;
use crate::{
    Fields, Finding, Options, ProbeName, Progress, Report, Stop, Subject, SubjectError, Untested,
};

/// Checks a subject against the Laws: the named cases first, then generated ones.
///
/// # Errors
///
/// The subject cannot be asked, or supports no request, and has no finding yet.
pub fn check(subject: &mut dyn Subject, options: &Options) -> Result<Report, SubjectError> {
    Check::new(options).run(subject).map(|run| run.report)
}

/// A [`check`] that reports as it goes, or carries on from earlier ones.
#[must_use]
pub struct Check<'a> {
    source: Source<'a>,
    known: Vec<Finding>,
    copies: Vec<Box<dyn Subject + Send>>,
    on_progress: Box<dyn FnMut(&Progress) + 'a>,
    on_finding: Box<dyn FnMut(&Finding) + 'a>,
}

/// What a [`Check`] gives back.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// The report, whose coverage is of this run alone.
    pub report: Report,
    /// The coverage that the run started from, with its own added.
    pub coverage: Coverage,
    /// The cases that were the first to reach a situation.
    pub novel: Vec<Case>,
    /// What became of each finding that the check [knew](Check::knowing), in order. It is empty if
    /// the check was interrupted before it had replayed them all.
    pub rechecks: Vec<Recheck>,
}

impl<'a> Check<'a> {
    /// A check with these options.
    pub fn new(options: &'a Options) -> Self {
        Self {
            source: Source {
                options,
                given: Vec::new(),
                named: Named::First,
                coverage: Coverage::default(),
            },
            known: Vec::new(),
            copies: Vec::new(),
            on_progress: Box::new(|_| ()),
            on_finding: Box::new(|_| ()),
        }
    }

    /// Calls back after each batch of cases.
    pub fn on_progress(mut self, callback: impl FnMut(&Progress) + 'a) -> Self {
        self.on_progress = Box::new(callback);
        self
    }

    /// Calls back with each new finding as soon as it is confirmed, and again if a smaller example
    /// turns up. By the end of the run it may have been merged into a broader one.
    pub fn on_finding(mut self, callback: impl FnMut(&Finding) + 'a) -> Self {
        self.on_finding = Box::new(callback);
        self
    }

    /// Steers the generators towards what this earlier coverage lacks.
    pub fn starting_from(mut self, coverage: Coverage) -> Self {
        self.source.coverage = coverage;
        self
    }

    /// Sends these cases first, but for any that are illegal or do not suit the subject.
    pub fn with_cases(mut self, cases: Vec<Case>) -> Self {
        self.source.given = cases;
        self
    }

    /// Replays these findings first. Those that still show are in the report as they were stored,
    /// with this run's occurrences; they are not shrunk again, and do not end a `fail_fast` run.
    /// Another fault in the place of one is a new finding. The run's time starts after the replays.
    pub fn knowing(mut self, findings: &[Finding]) -> Self {
        self.known = findings.to_vec();
        self
    }

    /// Shares the cases with these further copies of the subject, each on a thread of its own.
    /// Faults are looked into on the first subject alone, so the findings are the same, unless
    /// an answer depends on earlier requests.
    pub fn with_copies(mut self, copies: Vec<Box<dyn Subject + Send>>) -> Self {
        self.copies = copies;
        self
    }

    /// Goes straight to the generated cases.
    pub fn skipping_named_cases(mut self) -> Self {
        self.source.named = Named::Skip;
        self
    }

    /// Runs the check. The subject is asked on this thread, while others prepare the cases.
    ///
    /// # Errors
    ///
    /// As for [`check`].
    pub fn run(self, subject: &mut dyn Subject) -> Result<Run, SubjectError> {
        self.run_probes(PROBES, subject)
    }

    pub(crate) fn run_probes(
        self,
        probes: &[Row],
        subject: &mut dyn Subject,
    ) -> Result<Run, SubjectError> {
        let Self {
            source,
            known,
            copies,
            on_progress,
            on_finding,
        } = self;
        let mut runner = Runner::new(subject, source.options);
        (runner.on_progress, runner.on_finding) = (on_progress, on_finding);
        let copies = copies.into_iter().map(SubjectCopy::new);
        runner.connection.copies = copies.collect::<Result<_, _>>()?;
        runner.tally.earlier_coverage = source.coverage.clone();
        (runner.tally.untested)
            .extend((source.named == Named::First).then_some(Untested::NamedCases));
        let (mut rechecks, mut stop_cause) = (Vec::new(), None);
        let stopped = match drive(&mut runner, probes, &source, &known, &mut rechecks) {
            _ if runner.connection.deadline.is_interrupted() => Stop::Interrupted,
            Err(error) if runner.findings.has_new() && rechecks.len() == known.len() => {
                stop_cause = Some(error.to_string());
                Stop::SubjectFailing
            }
            ending => ending?,
        };

        let (tally, capabilities) = (&mut runner.tally, &runner.connection.capabilities);
        (tally.untested).extend((!tally.has_chess960).then_some(Untested::Chess960));
        (tally.untested).extend((!capabilities.loads_fen).then_some(Untested::FenImport));
        (tally.untested).extend((!capabilities.plays_moves).then_some(Untested::Playing));
        let skips_play = capabilities.searches && source.options.skip.contains(&ProbeName::Play);
        (tally.untested).extend(skips_play.then_some(Untested::Play));
        let chosen = (probes.iter().map(|probe| probe.name))
            .filter(|name| capabilities.can_add_offers && !source.options.skip.contains(name));
        let askable = chosen.flat_map(|name| name.fields().intersection(Fields::OFFERS).iter());
        let not_offered = askable.collect::<Fields>().difference(capabilities.offers);
        let mut report = runner.report();
        (report.not_offered, report.stop_cause) = (not_offered, stop_cause);
        (report.seed, report.stopped) = (source.options.seed, stopped);
        report.coverage = runner.tally.coverage.to_map();
        let is_void = report.positions == 0 && report.findings.is_empty();
        if report.cases > 0 && is_void && stopped != Stop::Interrupted {
            return Err(SubjectError::new(match report.declined.requests {
                0 => "the subject sent none of the fields that it offered, so nothing was checked",
                _ => "the subject answered `unsupported` to every request, so nothing was checked",
            }));
        }
        runner.tally.coverage.merge(&source.coverage);
        Ok(Run {
            report,
            coverage: runner.tally.coverage,
            novel: runner.tally.novel,
            rechecks,
        })
    }
}

fn drive(
    runner: &mut Runner<'_>,
    probes: &[Row],
    source: &Source<'_>,
    known: &[Finding],
    rechecks: &mut Vec<Recheck>,
) -> Result<Stop, SubjectError> {
    runner.connection.is_timed_from_first_outcome = known.is_empty();
    let is_chosen = |name: &ProbeName| !source.options.skip.contains(name);
    runner.connection.capabilities.has_moves_checked = is_chosen(&ProbeName::Moves);
    let open = |connection: &mut Connection<'_>, is_due: &dyn Fn(ProbeName) -> bool| {
        (probes.iter())
            .filter(|probe| is_chosen(&probe.name) && is_due(probe.name))
            .filter_map(|probe| (probe.open)(connection, source).transpose())
            .collect::<Result<Vec<_>, _>>()
    };
    let mut lanes = open(&mut runner.connection, &|_| true)?;
    if lanes.is_empty() {
        let needs_offers = [ProbeName::State, ProbeName::Text].iter().any(is_chosen);
        return Err(SubjectError::new(format!(
            "none of the chosen probes suits the subject{}",
            match needs_offers && runner.connection.capabilities.can_add_offers {
                true =>
                    "; `state` and `text` need offers, and `arbiter adapter LANGUAGE` shows how to make them",
                false => "",
            }
        )));
    }
    if !known.is_empty() {
        // Replays are not among the run's cases.
        let tally = std::mem::take(&mut runner.tally);
        let replayed = recheck_each(runner, probes, known);
        runner.tally = tally;
        *rechecks = replayed?;
    }
    runner.connection.deadline.start();
    runner.connection.deadline.note_interview_over();
    take_turns(runner, &mut lanes, &|connection, new| {
        open(connection, &|it| !it.fields().intersection(new).is_empty())
    })
}
