//! Turning evidence into a [`Finding`].

use arbiter_notation::san;
use arbiter_types::Rules;
use serde_json::{Map, Value, json};

use crate::compare::{Difference, FIFTY_MOVES, Truth};
use crate::diagnose::Diagnosis;
use crate::evidence::{Evidence, Symptom};
use crate::habits::Habits;
use crate::{Convention, Field, Finding, MoveText, Outcome, Reply};

/// Bounds on what a finding keeps of the subject's words. No right answer comes near them.
const MAX_MOVES: usize = 512;
const MAX_MOVE_CHARS: usize = 64;
const MAX_TEXT_CHARS: usize = 4096;

pub(crate) fn write_up(
    evidence: &Evidence,
    symptom: Symptom,
    diagnosis: &Diagnosis,
    habits: &Habits,
) -> Finding {
    let request = evidence.question.request(habits);
    let truth = Truth::of(&evidence.question, &evidence.line, habits);
    let (field, actual) = match &evidence.outcome {
        Outcome::Failed(_, text) => (None, cut(text, MAX_TEXT_CHARS).into()),
        Outcome::Replied(reply) => match field_of(symptom, reply) {
            Some(field) => (Some(field), claimed(reply, field)),
            None => (
                None,
                cut(reply.error.as_deref().unwrap_or_default(), MAX_TEXT_CHARS).into(),
            ),
        },
    };
    let disputed = evidence
        .showing(symptom)
        .filter_map(|difference| match *difference {
            Difference::Unreadable(ref text) => Some(cut(text, MAX_MOVE_CHARS).into()),
            Difference::Extra(uci) => Some(uci.into()),
            Difference::Missing(legal)
            | Difference::Duplicate(legal)
            | Difference::San(legal, _)
            | Difference::Count(Some(legal)) => Some(evidence.spell(legal).into()),
            _ => None,
        });
    let rule = crate::Rule::named(&diagnosis.rule).expect("the rule is in the catalogue");
    let mut finding = Finding::new(rule, diagnosis.kind, request);
    finding.article = diagnosis.article.to_owned();
    finding.summary = diagnosis.summary.clone();
    finding.field = field;
    finding.expected = expected(&truth, field.unwrap_or(Field::Legal));
    finding.actual = actual;
    finding.position = truth.position.fen(truth.variant);
    finding.disputed = disputed.take(MAX_MOVES).collect();
    finding
}

/// The field of the reply in which the symptom shows.
fn field_of(symptom: Symptom, reply: &Reply) -> Option<Field> {
    let list = if reply.legal.is_some() {
        Field::Legal
    } else {
        Field::Divide
    };
    let has_capitals = || {
        reply
            .legal
            .iter()
            .flatten()
            .any(|text| text.contains(char::is_uppercase))
    };
    Some(match symptom {
        Symptom::Refusal | Symptom::Failed(_) => return None,
        Symptom::Unreadable | Symptom::Extra(_) | Symptom::Missing(_) | Symptom::Duplicate => list,
        Symptom::Count | Symptom::Convention(Convention::DivideDepthAfterMove)
            if reply.divide.is_some() =>
        {
            Field::Divide
        }
        Symptom::Count | Symptom::Tally(_) => Field::Total,
        Symptom::Status(field, _) => field,
        Symptom::San(_) => Field::San,
        Symptom::Convention(Convention::CastlingAsKingTakesRook) => list,
        Symptom::Convention(Convention::LetterCase) if reply.fen.is_none() || has_capitals() => {
            list
        }
        Symptom::Position(_) | Symptom::Convention(_) => Field::Fen,
    })
}

fn expected(truth: &Truth<impl Rules>, field: Field) -> Value {
    let position = &truth.position;
    let moves = || truth.legal.iter().map(|&(_, legal)| legal);
    let spelt = moves().map(|legal| MoveText::from(legal.to_uci(truth.variant)));
    match field {
        Field::Legal => list(spelt),
        Field::Fen => position.fen(truth.variant).into(),
        Field::Check => position.is_check().into(),
        Field::Checkmate => position.is_checkmate().into(),
        Field::Stalemate => position.is_stalemate().into(),
        Field::Insufficient => position.has_insufficient_material().into(),
        Field::Threefold => (truth.occurrences >= 3).into(),
        Field::Fifty => (position.halfmove_clock() >= FIFTY_MOVES).into(),
        Field::San => object(spelt.zip(moves().map(|legal| san(position, legal)))),
        Field::Divide => {
            let counts = truth
                .counts
                .clone()
                .unwrap_or_else(|| vec![1; truth.legal.len()]);
            object(spelt.zip(counts))
        }
        _ => truth.total().into(),
    }
}

fn claimed(reply: &Reply, field: Field) -> Value {
    match field {
        Field::Legal => list(reply.legal.iter().flatten().cloned()),
        Field::Fen => json!(reply.fen.as_deref().map(|fen| cut(fen, MAX_TEXT_CHARS))),
        Field::Check => json!(reply.check),
        Field::Checkmate => json!(reply.checkmate),
        Field::Stalemate => json!(reply.stalemate),
        Field::Insufficient => json!(reply.insufficient),
        Field::Threefold => json!(reply.threefold),
        Field::Fifty => json!(reply.fifty),
        Field::San => object(
            reply
                .san
                .iter()
                .flatten()
                .map(|(uci, san)| (uci.clone(), cut(san, MAX_MOVE_CHARS))),
        ),
        Field::Divide => object(reply.divide.iter().flatten().cloned()),
        _ => json!(reply.total),
    }
}

fn list(moves: impl Iterator<Item = MoveText>) -> Value {
    let mut texts: Vec<String> = moves
        .take(MAX_MOVES)
        .map(|text| cut(&text, MAX_MOVE_CHARS))
        .collect();
    texts.sort_unstable();
    texts.into()
}

fn object(pairs: impl Iterator<Item = (MoveText, impl Into<Value>)>) -> Value {
    let entries = pairs
        .take(MAX_MOVES)
        .map(|(uci, value)| (cut(&uci, MAX_MOVE_CHARS), value.into()));
    entries.collect::<Map<_, _>>().into()
}

fn cut(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
