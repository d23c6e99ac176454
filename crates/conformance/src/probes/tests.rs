//! The loop serves a probe unlike `moves`: its question is a text, and refusing is the right answer.

use super::Row;
use super::moves::Moves;
use crate::generate::{Case, Drawn};
use crate::probe::*;
use crate::situation::Situations;
use crate::*;

/// A case, and a text that is no move, sent after its moves. The outcome makes it evidence.
#[derive(Clone)]
struct Nonsense(Case, String, Outcome);

fn asking(case: Case, text: &str) -> Nonsense {
    Nonsense(
        case,
        text.to_owned(),
        Outcome::Replied(Reply::unsupported()),
    )
}

impl ProbeQuestion for Nonsense {
    fn simplest() -> Self {
        asking(arbiter_types::START_FEN.parse().unwrap(), "?")
    }
    fn read(request: &Request) -> Result<Self, SubjectError> {
        Ok(asking(request.fen.parse().unwrap(), &request.moves[0]))
    }
    fn request(&self, _: &Capabilities) -> Request {
        let mut request = Request::new(self.0.fen());
        request.moves = vec![self.1.as_str().into()];
        request
    }
    fn case(&self) -> &Case {
        &self.0
    }
    fn extent(&self) -> usize {
        self.1.len()
    }
    fn features(&self) -> Features {
        Features::default()
    }
}

impl ProbeEvidence for Nonsense {
    type Question = Self;
    type Symptom = ();

    fn judge(question: Self, outcome: Outcome, _: &Capabilities) -> Self {
        Self(question.0, question.1, outcome)
    }
    fn question(&self) -> &Self {
        self
    }
    fn outcome(&self) -> &Outcome {
        &self.2
    }
    fn symptoms(&self) -> Vec<()> {
        vec![(); matches!(&self.2, Outcome::Replied(reply) if reply.error.is_none()).into()]
    }
}

impl Probe for Nonsense {
    const NAME: ProbeName = ProbeName::Moves;
    type Question = Self;
    type Evidence = Self;
    type Expectation = ();

    fn is_own(_: &Request) -> bool {
        true
    }
    fn prepare(number: u64, drawn: Drawn, _: &Capabilities) -> Option<(Self, (), Situations)> {
        let case = Case::new(drawn.case.setup, drawn.case.variant);
        Some((
            asking(case, &format!("?{number}?")),
            (),
            Situations::default(),
        ))
    }
    fn screen(
        question: &Self,
        _: &(),
        outcome: &Outcome,
        capabilities: &Capabilities,
        _: impl FnMut(Convention) -> bool,
    ) -> Option<Self> {
        Some(Self::judge(question.clone(), outcome.clone(), capabilities)).filter(|it| it.shows(()))
    }
    fn shrink(
        question: &Self,
        _: &Capabilities,
        witness: &mut dyn Witness<Self>,
    ) -> Result<(), SubjectError> {
        let mut letters = question.1.split_inclusive(|_| true);
        letters.try_for_each(|letter| {
            witness
                .shows_fault(&asking(question.0.clone(), letter))
                .map(drop)
        })
    }
    fn describe(_: &Self, _: (), _: &Capabilities) -> Diagnosis {
        Diagnosis::new(
            Rule::MovesNotation,
            Kind::ExtraMove,
            "It takes nonsense for a move.",
        )
    }
    fn write_up(_: &Self, _: (), _: &mut Finding) {}
    fn could_show(_: &Self, _: &Finding, _: &Capabilities) -> bool {
        true
    }
}

#[test]
fn another_probe_is_shrunk_confirmed_grouped_and_replayed() {
    let strict = Correct::<arbiter_bitboard::Position>::default();
    let lenient = move |request: &Request| {
        let mut request = request.clone();
        request.moves.retain(|text| {
            !(text.contains('7') && text.parse::<arbiter_types::UciMove>().is_err())
        });
        { strict }.answer(&request)
    };
    let (options, both) = (
        Options::with_cases(100),
        [Row::of::<Nonsense>(), Row::of::<Moves>()],
    );
    let run = Check::new(&options).run_probes(&both, &mut InProcess::new(lenient));
    let findings = run.unwrap().report.findings;
    assert_eq!(findings.len(), 1);
    assert_eq!(
        (findings[0].moves[0].as_str(), findings[0].occurrences),
        ("7", 19)
    );

    let check = Check::new(&options).knowing(&findings);
    let mended = check
        .run_probes(&both, &mut InProcess::new(strict))
        .unwrap();
    assert_eq!(mended.rechecks, [Recheck::Right]);
    mended.report.assert_clean();
}
