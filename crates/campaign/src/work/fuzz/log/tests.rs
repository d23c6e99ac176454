use arbiter_conformance::{Divergence, Finding};

use super::*;

fn log(text: &str) -> Log {
    let mut log = Log::default();
    text.lines().for_each(|line| log.read(line));
    log
}

fn group(text: &str) -> String {
    let record = log(text).crash().unwrap().record;
    format!("{}: {}", record.rule, record.kind)
}

fn panic_at(place: &str, message: &str) -> String {
    format!(
        "thread '<unnamed>' (77) panicked at {place}:\n{message}\nnote: run with `RUST_BACKTRACE=1`\n\
         ==77== ERROR: libFuzzer: deadly signal\nSUMMARY: libFuzzer: deadly signal\n"
    )
}

#[test]
fn figures_are_read_from_status_lines_and_final_statistics() {
    let log = log(
        "#3\tINITED cov: 10 ft: 11 corp: 1/1b\n#90\tNEW    cov: 12 ft: 20 corp: 2/5b\n\
                   #1 0x55 in main\nstat::number_of_executed_units: 4000\n",
    );
    let numbers = |totals: Totals| [totals.executions, totals.edges, totals.features];
    assert_eq!(log.loaded.map(numbers), Some([3, 10, 11]));
    assert_eq!(numbers(log.totals), [4000, 12, 20]);
    assert_eq!(log.crash(), None);
}

#[test]
fn panics_are_grouped_by_line_whatever_their_message_or_machine() {
    assert_eq!(
        group(&panic_at("/home/a/engine/src/board.rs:12:5", "index 64")),
        "panic: src/board.rs:12"
    );
    assert_eq!(
        group(&panic_at("/ci/work/src/board.rs:12:5", "index 99")),
        "panic: src/board.rs:12"
    );
    assert_eq!(
        group(&panic_at("fuzz_targets/a.rs:7:9", "")),
        "panic: fuzz_targets/a.rs:7"
    );
}

#[test]
fn a_divergence_is_the_same_record_from_today_s_targets_and_the_release_s() {
    let finding: Finding = serde_json::from_str(
        r#"{"rule": "castling/route-attacked", "kind": "extra-move", "article": "3.8.2.2",
            "summary": "It castles (wrongly): see.", "fen": "4kr2/8/8/8/8/8/8/4K2R b K - 0 1",
            "moves": ["e8e7"], "chess960": true, "expected": [], "actual": ["e1h1"]}"#,
    )
    .unwrap();
    let read = |message: &str| log(&panic_at("a.rs:7:9", message)).crash().unwrap().record;
    let record = FailureRecord::from(&finding);
    let today = Divergence::Finding(Box::new(finding)).to_string();
    assert_eq!(read(&today), record);
    // The words for people are not what is read.
    assert_eq!(read(today.lines().last().unwrap()), record);

    let released = r#"castling/route-attacked (extra-move, 3.8.2.2): It castles (wrongly): see.
  fen:      4kr2/8/8/8/8/8/8/4K2R b K - 0 1 (Chess960)
  moves:    e8e7
  expected: []
  actual:   ["e1h1"]"#;
    assert_eq!(read(released), record);
}

#[test]
fn a_target_s_own_description_comes_before_its_panic() {
    let line =
        r#"arbiter-failure: {"format":1,"rule":"pin","kind":"extra-move","text":"t","new":0}"#;
    assert_eq!(
        group(&format!("{line}\n{}", panic_at("src/a.rs:1:1", "x"))),
        "pin: extra-move"
    );
}

#[test]
fn other_deaths_are_grouped_by_their_summary() {
    for (summary, expected) in [
        ("libFuzzer: timeout", "timeout: hang"),
        ("libFuzzer: out-of-memory", "memory: exhausted"),
        ("libFuzzer: fuzz target exited", "crash: fuzz-target-exited"),
        (
            "AddressSanitizer: 24 byte(s) leaked in 1 allocation(s).",
            "memory: leak",
        ),
        (
            "AddressSanitizer: heap-use-after-free /x/src/a.rs:4:9 in f",
            "memory: heap-use-after-free src/a.rs:4",
        ),
        (
            "AddressSanitizer: heap-use-after-free (/tmp/x+0x1f)",
            "memory: heap-use-after-free",
        ),
    ] {
        assert_eq!(group(&format!("SUMMARY: {summary}")), expected);
    }
}

#[test]
fn a_flood_of_output_is_not_kept() {
    let log = log(&format!("{}\n", "x".repeat(5000)).repeat(1000));
    assert_eq!(
        log.tail.iter().map(String::len).sum::<usize>(),
        MOST_LINES * LONGEST_LINE
    );
}
