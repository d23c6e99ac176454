//! The table of rule situations.

use std::collections::BTreeMap;

use arbiter_protocol::situation::Situation;
use arbiter_types::printable;
use maud::{Markup, html};

use crate::wording::grouped;

/// How often each situation was reached, folded by the first part of its name. Those never
/// reached come first in each group.
pub fn coverage(counts: &BTreeMap<String, u64>) -> Markup {
    let mut groups: BTreeMap<&str, Vec<(&str, u64)>> = BTreeMap::new();
    for (name, &count) in counts {
        let group = name.split('/').next().unwrap_or(name);
        groups.entry(group).or_default().push((name, count));
    }
    for situations in groups.values_mut() {
        situations.sort_by_key(|&(_, count)| count > 0);
    }
    html! {
        @for (group, situations) in &groups {
            @let reached = situations.iter().filter(|(_, count)| *count > 0).count();
            details.situations {
                summary {
                    span { (printable(group)) }
                    meter value=(reached) max=(situations.len()) {}
                    span.muted { (reached) " of " (situations.len()) " reached" }
                }
                table {
                    tr { th { "Situation" } th { "Description" } th.number { "Cases" } }
                    @for &(name, count) in situations { (row(name, count)) }
                }
            }
        }
    }
}

fn row(name: &str, count: u64) -> Markup {
    html! {
        tr {
            td { code { (printable(name)) } }
            td { @if let Some(situation) = Situation::named(name) { (situation.description()) } }
            @if count == 0 { td.number.bad { "never" } } @else { td.number { (grouped(count)) } }
        }
    }
}
