//! Counting one position.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::{ENGINES, output, perft};

const CASTLING: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

#[test]
fn prints_sorted_moves_a_blank_line_and_the_total_and_nothing_else() {
    for engine in ENGINES {
        perft(&["2", "--engine", engine, "--fen", "k7/8/8/8/8/8/8/7K w - -"])
            .assert()
            .success()
            .stdout("h1g1: 3\nh1g2: 3\nh1h2: 3\n\nNodes searched: 9\n")
            .stderr("");
        assert_eq!(output(&["0", "--engine", engine]), "\nNodes searched: 1\n");
        let stalemate = "7k/5Q2/6K1/8/8/8/8/8 b - -";
        assert_eq!(
            output(&["3", "--engine", engine, "--fen", stalemate]),
            "\nNodes searched: 0\n"
        );
    }
}

#[test]
fn no_option_changes_the_result() {
    let expected = output(&["6"]);
    assert!(expected.ends_with("Nodes searched: 119060324\n"));
    assert_eq!(
        output(&["6", "--plain", "--threads", "1", "--hash", "0"]),
        expected
    );
    assert_eq!(output(&["6", "--threads", "5", "--hash", "1"]), expected);
}

#[test]
fn castling_is_spelt_for_the_variant() {
    assert!(output(&["1", "--fen", CASTLING]).contains("e1g1: 1"));
    assert!(output(&["1", "--fen", CASTLING, "--chess960"]).contains("e1h1: 1"));
}

#[test]
fn json_holds_the_divide_and_the_total() {
    let report: Value = serde_json::from_str(&output(&["2", "--json", "--fen", CASTLING])).unwrap();
    assert_eq!(report["fen"], CASTLING);
    assert_eq!(
        (&report["nodes"], &report["divide"]["e1g1"]),
        (&json!(66), &json!(3))
    );
}

#[test]
fn an_unreachable_position_is_counted_with_a_warning() {
    for engine in ENGINES {
        perft(&[
            "1",
            "--engine",
            engine,
            "--fen",
            "4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - -",
        ])
        .assert()
        .success()
        .stdout(contains("Nodes searched: 17"))
        .stderr(contains("warning: unreachable position: White has 9 pawns"));
    }
}

#[test]
fn an_unplayable_position_breaks_the_rules() {
    for (fen, reason) in [
        ("8/8/8/8/8/8/8/4K3 w - -", "Black has no king"),
        ("4k3/8/8/8/8/8/8/RRK5 w AB -", "two rooks"),
    ] {
        perft(&["1", "--fen", fen])
            .assert()
            .code(1)
            .stdout("")
            .stderr(contains(reason));
    }
}

#[test]
fn bad_arguments_cannot_run() {
    for (args, reason) in [
        (&["1", "--fen", "4k3/8/8/8/8/8/8/4K3 x - -"][..], "`x`"),
        (&[], "DEPTH"),
        (&["256"], "255"),
        (&["1", "--threads", "0"], "--threads"),
        (&["1", "--max-nodes", "5"], "--max-nodes"),
        (&["1", "--suite", "-"], "--suite"),
    ] {
        perft(args)
            .assert()
            .code(2)
            .stdout("")
            .stderr(contains(reason));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_count_that_would_take_years() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    for engine in ENGINES {
        // The first position's verdict shows that the command is listening for the signal.
        let suite = tempfile::NamedTempFile::new().unwrap();
        let start = arbiter_types::START_FEN;
        std::fs::write(&suite, format!("{start} ;D1 20\n{start} ;D16 1\n")).unwrap();
        let mut child = Command::new(env!("CARGO_BIN_EXE_arbiter"))
            .args(["perft", "--json", "--engine", engine, "--suite"])
            .arg(suite.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        stdout.read_line(&mut String::new()).unwrap();
        kill(Pid::from_raw(child.id() as i32), Signal::SIGINT).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        let errors = String::from_utf8(output.stderr).unwrap();
        assert!(
            errors.contains("line 2: interrupted, with 1 counts verified"),
            "{errors}"
        );
    }
}
