//! The checker's results, as protobuf.

use arbiter_conformance::report::{Document, Format};
use arbiter_conformance::{Finding, Progress, Rate, Report};
use prost_types::value::Kind;
use prost_types::{ListValue, NullValue, Struct};
use serde_json::Value;

use super::messages::{names, request, texts};
use crate::v1;

pub(super) fn progress(progress: &Progress) -> v1::CheckProgress {
    v1::CheckProgress {
        cases: progress.cases,
        positions: progress.positions,
        findings: progress.findings as u32,
        situations: progress.situations as u32,
        seconds: progress.elapsed.as_secs_f64(),
    }
}

/// `files` names the documents that are wanted, with their formats.
pub(super) fn convert(report: Report, files: &[(String, Format)]) -> v1::Report {
    let document = Document::new(&report, None);
    let render = |(name, format): &(String, Format)| (name.clone(), document.render(*format));
    v1::Report {
        json: document.render(Format::Json),
        text: document.text(),
        files: files.iter().map(render).collect(),
        format: report.format,
        subject: report.subject,
        seed: report.seed,
        cases: report.cases,
        positions: report.positions,
        seconds: report.seconds,
        stopped: report.stopped.to_string(),
        stop_cause: report.stop_cause.unwrap_or_default(),
        findings: report.findings.into_iter().map(finding).collect(),
        conventions: report.conventions.iter().map(ToString::to_string).collect(),
        untested: report.untested.iter().map(ToString::to_string).collect(),
        offers: names(Some(report.offers)),
        not_offered: names(Some(report.not_offered)),
        coverage: report.coverage,
        declined: Some(v1::Declined {
            requests: report.declined.requests,
            situations: report.declined.situations,
        }),
    }
}

fn finding(finding: Finding) -> v1::Finding {
    v1::Finding {
        rule: finding.rule,
        kind: finding.kind.to_string(),
        article: finding.article,
        summary: finding.summary,
        fen: finding.fen,
        moves: texts(&finding.moves),
        chess960: finding.chess960,
        depth: finding.depth,
        field: finding
            .field
            .map_or_else(String::new, |field| field.to_string()),
        expected: Some(value(finding.expected)),
        actual: Some(value(finding.actual)),
        position: finding.position,
        disputed: texts(&finding.disputed),
        earlier: finding.earlier.iter().map(request).collect(),
        flaky: finding.flaky,
        recurrence: finding.recurrence.map(|recurrence| v1::Recurrence {
            one_process: Some(rate(recurrence.one_process)),
            fresh_processes: Some(rate(recurrence.fresh_processes)),
        }),
        occurrences: finding.occurrences,
        first_case: finding.first_case,
        want: names(finding.want),
        usual_fields: names(finding.usual_fields),
        severity: finding.severity.to_string(),
        probe: finding.probe.to_string(),
        unconfirmed: finding.unconfirmed,
        is_legal: texts(&finding.is_legal),
        undo: finding.undo,
        read_san: finding.read_san,
        read_fen: finding.read_fen,
        read_pgn: finding.read_pgn,
        tags: finding.tags,
        against: finding.against.as_deref().map(request),
    }
}

fn rate(Rate { shown, asked }: Rate) -> v1::Rate {
    v1::Rate { shown, asked }
}

fn value(json: Value) -> prost_types::Value {
    let kind = match json {
        Value::Null => Kind::NullValue(NullValue::NullValue.into()),
        Value::Bool(flag) => Kind::BoolValue(flag),
        Value::Number(number) => Kind::NumberValue(number.as_f64().unwrap_or_default()),
        Value::String(text) => Kind::StringValue(text),
        Value::Array(items) => Kind::ListValue(ListValue {
            values: items.into_iter().map(value).collect(),
        }),
        Value::Object(entries) => Kind::StructValue(Struct {
            fields: entries
                .into_iter()
                .map(|(key, item)| (key, value(item)))
                .collect(),
        }),
    };
    prost_types::Value { kind: Some(kind) }
}
