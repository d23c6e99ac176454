//! The ways in which UCI engines and perftree scripts show their moves.

use serde_json::Value;

use crate::support::{CASTLING_FEN, Sandbox};

/// An engine that knows one perft command. `each` prints a `$move` and its `$count`, and `last`
/// prints the `$total`. `fault` may rewrite a `$command` before it is obeyed.
fn engine(perft: &str, each: &str, last: &str, fault: &str) -> Sandbox {
    Sandbox::with(&format!(
        r#"while IFS= read -r command; do
            {fault}
            case $command in
                '{perft} '[0-9]) echo "go perft ${{command##* }}";;
                go*) echo 'go depth 1';;
                uci | isready | position* | setoption*) printf '%s\n' "$command";;
            esac
        done | "$ARBITER" subject --protocol uci | while IFS= read -r line; do
            case $line in
                [a-h][1-8]*) move=${{line%:*}} count=${{line#*: }}; {each};;
                Nodes*) total=${{line#*: }}; {last};;
                *) printf '%s\n' "$line";;
            esac
        done"#
    ))
}

fn assert_passes(subject: &Sandbox, dialect: &str) -> Value {
    let ran = subject
        .check(&["--cases", "120", "--json"])
        .exits(0)
        .warns(dialect);
    assert!(ran.json()["positions"].as_u64().unwrap() >= 100);
    ran.json()
}

fn is_untested(report: &Value, name: &str) -> bool {
    report["untested"]
        .as_array()
        .unwrap()
        .contains(&name.into())
}

#[test]
fn go_perft_as_stockfish_has_it() {
    let subject = Sandbox::with(r#"exec "$ARBITER" subject --protocol uci"#);
    let ran = subject.check(&["--cases", "1500", "--json"]).exits(0);
    let report = ran.warns("UCI with `go perft N`").json();
    assert!(!is_untested(&report, "chess960") && !is_untested(&report, "divide"));
    assert!(!is_untested(&report, "fen") && is_untested(&report, "san"));
}

#[test]
fn divide_with_no_total() {
    assert_passes(
        &engine("divide", r#"echo "$move $count""#, ":", ""),
        "UCI with `divide N`",
    );
}

#[test]
fn perft_with_labels_and_timings() {
    let each = r#"echo "  move: $move   nodes: $count""#;
    let last = r#"echo "Total time: 12"; echo "Depth 3, $total nodes in 0.25 s""#;
    assert_passes(&engine("perft", each, last, ""), "UCI with `perft N`");
}

#[test]
fn a_bare_total() {
    let subject = engine("perft", ":", r#"echo "$total"; echo '7 ms'"#, "");
    assert!(is_untested(
        &assert_passes(&subject, "the totals of `perft N`"),
        "legal"
    ));
}

#[test]
fn an_engine_that_says_it_is_ready_while_it_counts() {
    let script = r#""$ARBITER" subject --protocol uci | while IFS= read -r line; do
        case $line in
            [a-h][1-8]* | Nodes*) held="$held$line\n";;
            readyok) echo readyok; [ -z "$held" ] || sleep 0.01; printf "$held"; held=;;
            *) echo "$line";;
        esac
    done"#;
    assert_passes(&Sandbox::with(script), "UCI with `go perft N`");
}

#[test]
fn an_engine_that_flushes_its_count_only_when_it_next_answers_is_not_called_hung() {
    // It is prompt until it has been sent an en passant square, which discovery never sends.
    let script = r#"tee asked | "$ARBITER" subject --protocol uci | while IFS= read -r line; do
        case $line in
            [a-h][1-8]* | Nodes*) held="$held$line\n";;
            readyok) printf "$late"; late=$held held=; echo readyok
                grep -q ' [a-h][36] [0-9]' asked || { sleep 0.01; printf "$late"; late=; };;
            *) echo "$line";;
        esac
    done"#;
    let ran =
        Sandbox::with(script).check(&["--only", "moves", "--cases", "40", "--hang-timeout", "10s"]);
    ran.exits(0).warns("UCI with `go perft N`");
}

#[test]
fn an_endless_search_is_not_taken_for_a_perft() {
    let subject = engine("divide", r#"echo "$move $count""#, ":", "");
    let search = "while sleep 0.05; do echo 'info depth 3 nodes 5000'; done >&4 &";
    let fault = format!("case $command in go*) {search} continue;; esac\n case $command in");
    let script = subject
        .read("subject.sh")
        .replacen("case $command in", &fault, 1);
    subject.write("subject.sh", format!("exec 4>&1\n{script}"));
    let ran = subject.check(&["--hang-timeout", "5s", "--fen", CASTLING_FEN]);
    ran.exits(0).warns("UCI with `divide N`");
}

#[test]
fn an_engine_that_ignores_fens_is_given_games() {
    let fault = "case $command in 'position fen'*) continue;; esac";
    let subject = engine(
        "go perft",
        r#"echo "$move: $count""#,
        r#"echo "$total""#,
        fault,
    );
    assert!(is_untested(
        &assert_passes(&subject, "`go perft N`"),
        "fen-import"
    ));
}

#[test]
fn a_missing_move_is_found_through_a_listing() {
    let each = r#"[ $move = e1g1 ] || echo "$move - $count""#;
    let ran = engine("perft", each, ":", "").check(&["--fen", CASTLING_FEN]);
    ran.exits(1).prints("missing-move").prints("castling/");
}

#[test]
fn an_engine_that_reveals_nothing_is_told_what_to_add() {
    let ran = engine("nothing", ":", ":", "case $command in go*) exit;; esac")
        .check(&[])
        .exits(2);
    ran.warns("does not reveal its moves")
        .warns("or `go perft N` with lines like");
}

#[test]
fn multipv_serves_where_there_is_no_perft() {
    let script = r#"while IFS= read -r command; do
        case $command in
            'go depth 1') echo 'go perft 1';;
            go*) echo 'go depth 1';;
            uci | isready | position* | setoption*) printf '%s\n' "$command";;
        esac
    done | "$ARBITER" subject --protocol uci | while IFS= read -r line; do
        case $line in
            uciok) echo 'option name MultiPV type spin default 1 min 1 max 500'; echo uciok;;
            [a-h][1-8]*) best=${line%:*}; echo "info depth 1 score cp 0 pv $best a1a2";;
            Nodes*) echo "bestmove ${best:-(none)}"; best=;;
            *) echo "$line";;
        esac
    done"#;
    let report = assert_passes(&Sandbox::with(script), "UCI with MultiPV searches");
    assert!(is_untested(&report, "divide"));
}

/// A perftree script that passes its output through a filter.
fn perftree(filter: &str) -> Sandbox {
    Sandbox::with(&format!(
        r#"set -u
        printf 'position fen %s moves %s\ngo perft %s\n' "$2" "${{3-}}" "$1" |
            "$ARBITER" subject --protocol uci | sed -e 1d -e 's/Nodes searched: //' -e s/:// -e '{filter}'"#
    ))
}

#[test]
fn a_perftree_script_is_recognised() {
    let ran = perftree("").check(&["--cases", "25", "--json"]).exits(0);
    assert_eq!(ran.warns("a perftree script").json()["positions"], 25);
}

#[test]
fn a_perftree_script_can_list_a_move_twice() {
    let ran = perftree("/^e1g1/p").check(&["--protocol", "perftree", "--fen", CASTLING_FEN]);
    ran.exits(1).prints("duplicate-move");
}
