//! Comparing the fields that name moves: the list, the SAN and the divide.

use arbiter_types::{Rules, UciMove};

use super::truth::key;
use super::{Difference, Truth};
use crate::probe::Capabilities;
use crate::{Convention, MoveText, Reply};

/// Compares the legal moves, in whatever form the subject reveals them, and says if they agree.
pub(super) fn compare_list<R: Rules>(
    truth: &Truth<R>,
    reply: &Reply,
    found: &mut Vec<Difference>,
) -> bool {
    match (&reply.legal, &reply.divide, reply.total) {
        (Some(legal), ..) => compare_texts(truth, legal.iter(), |_| false, found),
        (None, Some(divide), _) => {
            let texts = divide.iter().map(|(text, _)| text);
            compare_texts(truth, texts, |index| leads_nowhere(truth, index), found)
        }
        (None, None, Some(total)) if truth.counts.is_none() && total != truth.total() => {
            found.push(Difference::Tally(total.cmp(&truth.total())));
            false
        }
        _ => true,
    }
}

/// Some divides leave out a move whose count is zero.
fn leads_nowhere<R>(truth: &Truth<R>, index: usize) -> bool {
    truth
        .counts
        .as_ref()
        .is_some_and(|counts| counts[index] == 0)
}

fn compare_texts<'t, R: Rules>(
    truth: &Truth<R>,
    texts: impl Iterator<Item = &'t MoveText>,
    may_be_omitted: impl Fn(usize) -> bool,
    found: &mut Vec<Difference>,
) -> bool {
    let mut is_listed = vec![false; truth.legal.len()];
    let mut faults = Vec::new();
    let mut has_capitals = false;
    for text in texts {
        let Ok(uci) = text.parse::<UciMove>() else {
            faults.push(Difference::Unreadable(text.clone()));
            continue;
        };
        has_capitals |= text.bytes().any(|byte| byte.is_ascii_uppercase());
        let Some(index) = truth.index_of(uci) else {
            faults.push(Difference::Extra(uci));
            continue;
        };
        let (usual_key, legal) = truth.legal[index];
        if std::mem::replace(&mut is_listed[index], true) {
            faults.push(Difference::Duplicate(legal));
        } else if usual_key != key(uci) {
            found.push(Difference::Convention(Convention::CastlingAsKingTakesRook));
        }
    }
    if has_capitals {
        found.push(Difference::Convention(Convention::LetterCase));
    }
    for (index, &(_, legal)) in truth.legal.iter().enumerate() {
        if !is_listed[index] && !may_be_omitted(index) {
            faults.push(Difference::Missing(legal));
        }
    }
    let agrees = faults.is_empty();
    found.append(&mut faults);
    agrees
}

/// Compares the SAN of whichever legal moves the subject wrote.
pub(super) fn compare_san<R: Rules>(truth: &Truth<R>, reply: &Reply, found: &mut Vec<Difference>) {
    let mut right = String::new();
    for (text, written) in reply.san.iter().flatten() {
        if let Some(index) = text.parse().ok().and_then(|uci| truth.index_of(uci)) {
            let (_, legal) = truth.legal[index];
            right.clear();
            arbiter_notation::push_san(&truth.position, legal, &mut right);
            if written.as_str() != right {
                found.push(Difference::San(legal, written.clone()));
            }
        }
    }
}

/// Compares a divide, or failing that a total, once the moves are known to be right.
pub(super) fn compare_counts<R: Rules>(
    truth: &Truth<R>,
    reply: &Reply,
    capabilities: &Capabilities,
    found: &mut Vec<Difference>,
) {
    let Some(counts) = &truth.counts else {
        return;
    };
    let Some(divide) = &reply.divide else {
        if reply.total.is_some_and(|total| total != truth.total()) {
            found.push(Difference::Count(None));
        }
        return;
    };
    if capabilities.extra_divide_depth > 0 {
        found.push(Difference::Convention(Convention::DivideDepthAfterMove));
    }
    let mut claimed = vec![None; counts.len()];
    for (text, count) in divide {
        let index = text.parse().ok().and_then(|uci| truth.index_of(uci));
        if index.is_none_or(|index| claimed[index].replace(*count).is_some()) {
            found.push(Difference::Count(None));
        }
    }
    for (index, &(_, first)) in truth.legal.iter().enumerate() {
        if claimed[index].unwrap_or(0) != counts[index] {
            found.push(Difference::Count(Some(first)));
        }
    }
}
