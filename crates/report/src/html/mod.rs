//! Reports as one HTML page, with no script and nothing to fetch.

mod board;
mod coverage;
mod pieces;

use arbiter_types::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use self::board::board;
pub use self::coverage::coverage;
use crate::wording::{self, grouped};
use crate::{Card, Document};

const STYLE: &str = include_str!("style.css");

/// Everything is escaped anyway. This guards against a slip.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A whole page around `body`, with the style and the pieces that boards refer to. `extra_css` is
/// trusted.
pub fn page(title: &str, extra_css: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (printable(title)) }
                style { (PreEscaped(STYLE)) (PreEscaped(extra_css)) }
            }
            body { main { (body) } (pieces::definitions()) }
        }
    };
    page.into_string() + "\n"
}

/// A finding as a card with its board. A badge of `new` or `regressed` is red, and `fixed` green.
pub fn card(card: &Card, badge: Option<&str>) -> Markup {
    let tone = match badge {
        Some("new" | "regressed") => "bad",
        Some("fixed") => "good",
        _ => "muted",
    };
    html! {
        article.finding {
            @if let Some(fen) = &card.diagram { (board(fen, &card.arrows)) }
            div {
                h3 {
                    (printable(&card.rule))
                    @if let Some(badge) = badge { " " span.badge.(tone) { (badge) } }
                }
                p.muted { (card.classification(" · ")) }
                p { (printable(&card.summary)) }
                dl {
                    @for row in &card.rows {
                        dt { (row.label) }
                        dd { pre.command[row.label == "Replay"] { (row.lines.join("\n")) } }
                    }
                }
            }
        }
    }
}

pub(crate) fn document(document: &Document) -> String {
    let report = document.report;
    let body = html! {
        h1 { "Arbiter check" }
        p.verdict.(if document.is_pass() { "good" } else { "bad" }) { (wording::verdict(document)) }
        div.tiles {
            div.tile { b { (report.findings.len()) } span { @if report.findings.len() == 1 { "finding" } @else { "findings" } } }
            div.tile { b { (grouped(report.positions)) } span { "positions compared" } }
            div.tile { b { (grouped(report.situations_reached() as u64)) } span { "rule situations reached" } }
        }
        p.muted { (wording::work(report)) }
        @if !report.findings.is_empty() { h2 { "Findings" } }
        @for found in &report.findings {
            (card(&Card::of(found, wording::replay(found)), document.badge(found)))
        }
        @if !document.fixed().is_empty() {
            h2 { "Baseline entries that now pass" }
            p { (wording::FIXED_ADVICE) }
            ul { @for key in document.fixed() { li { code { (printable(key)) } } } }
        }
        @for (heading, notes) in wording::notes(document) {
            @if !notes.is_empty() {
                h2 { (heading) }
                table { @for (name, sentence) in notes { tr { td { code { (name) } } td { (sentence) } } } }
            }
        }
        @if !report.coverage.is_empty() {
            h2 { "Rule situations" }
            (coverage(&report.coverage))
        }
    };
    page(&format!("Arbiter check: {}", report.subject), "", body)
}
