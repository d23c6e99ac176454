//! The catalogue of rules agrees with the manual and with the reference engine.

use std::collections::BTreeSet;

use arbiter_conformance::{Rule, corpus};
use arbiter_reference::Position;
use arbiter_types::{Move, PieceKind, Square, UciMove};

fn manual() -> String {
    std::fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../docs/findings.md"
    ))
    .unwrap()
}

/// The rows of the manual's tables that lie between two headings.
fn rows(manual: &str, from: &str, to: &str) -> Vec<Vec<String>> {
    let section = manual.split_once(from).unwrap().1.split_once(to).unwrap().0;
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    let cells = |row: &str| {
        row.split('|')
            .skip(1)
            .map(|cell| cell.trim().replace('`', ""))
            .collect()
    };
    rows.map(cells).collect()
}

#[test]
fn the_manual_lists_each_rule_with_its_article_and_broader_rules() {
    let manual = manual();
    let listed = rows(&manual, "\n## Rule names", "\n### Names with a topic");
    let listed: BTreeSet<_> = listed.iter().map(|row| row[..3].join(" | ")).collect();
    let (mut plain, mut topics, mut conventions) =
        <(BTreeSet<_>, BTreeSet<_>, BTreeSet<_>)>::default();
    for rule in Rule::all() {
        assert_eq!(Rule::named(&rule.to_string()), Some(rule));
        let broader: Vec<String> = rule.broader().iter().map(Rule::to_string).collect();
        match rule {
            Rule::MakeUnmake(topic) | Rule::Unanswered(_, topic) => {
                topics.insert(topic.to_string())
            }
            Rule::Convention(convention) => conventions.insert(convention.to_string()),
            _ => plain.insert(format!(
                "{rule} | {} | {}",
                rule.article(),
                broader.join(", ")
            )),
        };
    }
    assert_eq!(listed, plain);
    let names = |from, to| -> BTreeSet<String> {
        rows(&manual, from, to)
            .into_iter()
            .map(|mut row| row.remove(0))
            .collect()
    };
    assert_eq!(names("\n| Topic |", "\n## Conventions"), topics);
    assert_eq!(names("\n## Conventions", "\n### "), conventions);
}

#[test]
fn each_reason_for_refusing_a_move_is_a_rule_with_the_same_article() {
    let mut met = BTreeSet::new();
    for named in corpus::all().iter().step_by(3) {
        let (position, variant) = (
            named.case().position::<Position>().unwrap(),
            named.case().variant,
        );
        for (from, to) in Square::ALL
            .into_iter()
            .flat_map(|from| Square::ALL.map(|to| (from, to)))
        {
            let spelt = [
                None,
                Some(PieceKind::Queen),
                Some(PieceKind::King),
                Some(PieceKind::Pawn),
            ]
            .map(|promotion| {
                UciMove {
                    from,
                    to,
                    promotion,
                }
                .to_move(&position, variant)
            });
            for candidate in spelt.into_iter().chain([Move::castling(from, to)]) {
                let refusal = position.require_legal(candidate).err();
                met.extend(refusal.map(|refusal| (refusal.rule(), refusal.article())));
            }
        }
    }
    assert!(met.len() >= 30, "{met:?}");
    for (name, article) in met {
        assert_eq!(
            Rule::named(name).map(Rule::article),
            Some(article),
            "{name}"
        );
    }
}
