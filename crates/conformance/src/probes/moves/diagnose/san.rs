//! Wrongly written SAN.

use arbiter_notation::san;
use arbiter_types::{Excerpt, Move};

use crate::probe::Diagnosis;
use crate::probes::moves::evidence::Evidence;
use crate::probes::moves::san_flaw::SanFlaw;
use crate::{Kind, Rule};

pub(super) fn diagnose(evidence: &Evidence, legal: Move, written: &str) -> Diagnosis {
    let position = evidence.position();
    let (rule, why) = match SanFlaw::of(position, legal, written) {
        SanFlaw::CheckSuffix => (
            Rule::SanCheckSuffix,
            ": `+` marks every check, and nothing else",
        ),
        SanFlaw::MateSuffix => (
            Rule::SanMateSuffix,
            ": `#` marks every checkmate, and nothing else",
        ),
        SanFlaw::Castling => (Rule::SanCastling, ""),
        SanFlaw::EnPassant => (Rule::SanEnPassant, ""),
        SanFlaw::Promotion => (Rule::SanPromotion, ""),
        SanFlaw::CaptureSign => (
            Rule::SanCapture,
            ": `x` marks every capture, and nothing else",
        ),
        SanFlaw::Disambiguation => (
            Rule::SanDisambiguation,
            ": a file, then a rank, then both are added only to tell legal moves apart",
        ),
        SanFlaw::Other => (Rule::SanMove, ""),
    };
    let summary = format!(
        "The subject writes {} as {}, and its SAN is `{}`{why}.",
        evidence.in_words(position, legal),
        Excerpt::new(written),
        san(position, legal)
    );
    let diagnosis = Diagnosis::new(rule, Kind::WrongSan, summary);
    // A mate with no suffix at all is also a check with none.
    if rule == Rule::SanMateSuffix && !written.ends_with(['+', '#']) {
        return diagnosis.or_broader();
    }
    diagnosis
}
