//! A temporary copy of the release's files, and the test for having lost nothing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, iter};

use serde_json::Value;
use tempfile::TempDir;

const ARBITER: &str = env!("CARGO_BIN_EXE_arbiter");

/// Every fault of `subject.sh`, which is how the report and the baseline were made.
pub const FAULTY: &str = "--hang-timeout 2m -- sh subject.sh promotion repetition san refusal";
pub const MENDED: &str = "--hang-timeout 2m -- sh subject.sh";

pub struct ReleasedFiles(TempDir);

impl ReleasedFiles {
    pub fn copy() -> Self {
        let copy = TempDir::new().unwrap();
        let copied = Command::new("cp")
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release"))
            .args(["-R", "cd7e4df/.", "subject.sh"])
            .arg(copy.path())
            .status();
        assert!(copied.unwrap().success());
        Self(copy)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    /// Runs a shell command among the files, with today's `arbiter`, and gives its output.
    #[track_caller]
    pub fn run(&self, command: &str, status: i32) -> String {
        let inherited = env::var_os("PATH").unwrap();
        let folders = iter::once(Path::new(ARBITER).with_file_name(""));
        let path = env::join_paths(folders.chain(env::split_paths(&inherited))).unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).current_dir(&self.0);
        let output = shell.env("PATH", path).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let code = output.status.code();
        assert_eq!(code, Some(status), "{command}\n{stdout}\n{stderr}");
        stdout
    }

    #[track_caller]
    pub fn run_for_json(&self, command: &str, status: i32) -> Value {
        serde_json::from_str(&self.run(command, status)).unwrap()
    }
}

/// One text field of each finding in a report or baseline, sorted.
pub fn of_findings(report: &Value, field: &str) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let mut texts: Vec<String> = findings
        .map(|finding| finding[field].as_str().unwrap().to_owned())
        .collect();
    texts.sort();
    texts
}

/// Objects may have gained fields, and nothing else may have changed. `place` names the value.
pub fn assert_keeps(today: &Value, released: &Value, place: &str) {
    match (today, released) {
        (Value::Object(today), Value::Object(released)) => {
            for (key, released) in released {
                let place = format!("{place}.{key}");
                let today = today.get(key).unwrap_or_else(|| panic!("{place} is lost"));
                assert_keeps(today, released, &place);
            }
        }
        (Value::Array(today), Value::Array(released)) if today.len() == released.len() => {
            for (index, (today, released)) in iter::zip(today, released).enumerate() {
                assert_keeps(today, released, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(today, released, "{place}"),
    }
}
