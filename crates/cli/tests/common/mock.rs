//! Subjects that need no shell, so that they run on every system. The test program itself is the
//! subject: it is started again, with only [`as_a_subject`] chosen.

use std::fs::{self, File};
use std::io::{self, Write};
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use arbiter_conformance::{MoveGenerator, Offering};

/// The command of a subject of the lines protocol. It is right but for what its behaviour says:
///
/// - `FROM=>TO` replaces that text in each reply, and `FROM=>>TO` each whole reply that has it.
///   A single quote stands for a double one.
/// - Any other is a word of [`misbehave`], which it does after reading its first request.
pub fn command(behaviour: &str) -> Vec<String> {
    let program = env::current_exe().unwrap().display().to_string();
    let test = format!(
        "{}::as_a_subject",
        module_path!().split_once("::").unwrap().1
    );
    let words = [
        "--exact",
        "--ignored",
        "--nocapture",
        &test,
        &format!("be:{behaviour}"),
    ];
    [program]
        .into_iter()
        .chain(words.map(String::from))
        .collect()
}

#[test]
#[ignore = "is a subject for other tests"]
fn as_a_subject() {
    let behaviour =
        env::args().find_map(|word| Some(word.strip_prefix("be:")?.replace('\'', "\"")));
    let Some(behaviour) = behaviour else { return };
    // This ends the line that the harness has begun, which counts as the subject's log.
    println!();
    if behaviour == "linger" {
        let _alive = hold_alive();
        fs::write("ready", "").unwrap();
        stall();
    }
    let mut engine = Offering::<arbiter_bitboard::Position>::default();
    for line in io::stdin().lines().map_while(Result::ok) {
        let request = serde_json::from_str(&line).unwrap_or_default();
        let reply = serde_json::to_string(&engine.answer(&request)).unwrap();
        let reply = match (behaviour.split_once("=>>"), behaviour.split_once("=>")) {
            (Some((from, to)), _) if reply.contains(from) => to.to_owned(),
            (Some(_), _) => reply,
            (_, Some((from, to))) => reply.replace(from, to),
            _ => misbehave(&behaviour, &line, reply),
        };
        if writeln!(io::stdout(), "{reply}").is_err() {
            break;
        }
    }
    process::exit(0);
}

fn misbehave(behaviour: &str, request: &str, reply: String) -> String {
    let line = "x".repeat(5000) + "\n";
    match behaviour {
        "" => reply,
        "chatter" => {
            eprintln!("{}", "0".repeat(1000));
            format!("thinking\r\n{reply}\r")
        }
        "exit" => {
            eprintln!("oops");
            process::exit(3)
        }
        "abort" => process::abort(),
        "exit-as-black" if request.contains(" b ") && request.contains(r#""moves":[]"#) => {
            process::exit(1)
        }
        "exit-as-black" => reply,
        "exit-with-child" => {
            start_child();
            process::exit(4)
        }
        // A trial start sends only request 0. A test must not take that process for the real one.
        "hang-with-child" if request.contains(r#""id":0,"#) => reply,
        "hang-with-child" => {
            let _alive = hold_alive();
            start_child();
            stall()
        }
        "hang" => stall(),
        "garbage" => r#"{"legal": 3}"#.to_owned(),
        "flood" => flood(io::stdout(), &line),
        "flood-errors" => flood(io::stderr(), &line),
        "flood-one-line" => flood(io::stdout(), line.trim_end()),
        _ => panic!("{behaviour} is no behaviour"),
    }
}

fn stall() -> ! {
    thread::sleep(Duration::from_secs(900));
    process::exit(1)
}

fn flood(mut stream: impl Write, text: &str) -> ! {
    while stream.write_all(text.as_bytes()).is_ok() {}
    process::exit(1)
}

/// The child shares this process's streams, and writes the file `ready`.
fn start_child() {
    let words = command("linger");
    #[expect(clippy::zombie_processes, reason = "Arbiter must end it")]
    Command::new(&words[0]).args(&words[1..]).spawn().unwrap();
}

/// Whoever can lock the file `alive` knows that every holder has gone.
fn hold_alive() -> File {
    let file = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open("alive")
        .unwrap();
    file.lock_shared().unwrap();
    file
}
