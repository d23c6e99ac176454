//! Reading a failure from a target that was built on Arbiter 0.1.0, at commit cd7e4df.
//!
//! Such a target panics with the display text of a finding, and prints no [`FailureRecord`]. That
//! text is frozen with the release, so nothing here follows later changes to it.

use arbiter_protocol::FailureRecord;

/// Reads the lines of a panic's message, if they are a finding.
pub fn read_finding(message: &[&str]) -> Option<FailureRecord> {
    let field = |name: &str| {
        let mut lines = message.iter();
        lines.find_map(|line| Some(line.strip_prefix("  ")?.strip_prefix(name)?.trim()))
    };
    let (heading, summary) = message.first()?.split_once("): ")?;
    let (rule, rest) = heading.split_once(" (")?;
    let (kind, article) = rest.split_once(", ")?;
    let (fen, moves) = (field("fen:")?, field("moves:").unwrap_or_default());
    let mut record = FailureRecord::new(rule.rsplit(' ').next()?, kind, summary);
    record.article = Some(article.to_owned());
    record.fen = Some(fen.trim_end_matches(" (Chess960)").to_owned());
    record.moves = moves.split_whitespace().map(str::to_owned).collect();
    record.chess960 = fen.ends_with("(Chess960)");
    record.expected = field("expected:").map(str::to_owned);
    record.actual = field("actual:").map(str::to_owned);
    Some(record)
}
