//! `show TARGET FILE…` prints what each seed or artifact of a fuzz target means, as chess text.

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use arbiter_fuzzing::TARGETS;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let name = arguments.next().ok_or("usage: show TARGET FILE…")?;
    let target = TARGETS.iter().find(|target| target.name == name);
    let target = target.ok_or_else(|| format!("there is no fuzz target `{name}`"))?;
    for file in arguments {
        let bytes = fs::read(&file).map_err(|error| format!("cannot read {file}: {error}"))?;
        let text = target.as_text(&bytes);
        writeln!(
            io::stdout(),
            "{file}: {}",
            text.as_deref().unwrap_or("(no input)")
        )?;
    }
    Ok(())
}
