//! The file in which a failing input is saved as chess text, since the meaning of a fuzzer's raw
//! bytes changes with the generator.
//!
//! ```
//! use arbiter_cases::corpus::regression;
//!
//! let case = "4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1";
//! let file = regression::write("castling/right-lost", case);
//! assert_eq!(file, format!("# arbiter regression 1\n# castling/right-lost\n\n{case}\n"));
//! assert_eq!(regression::read(&file), Ok(case));
//! ```

use std::fmt::Display;

use arbiter_types::Excerpt;

/// How every such file starts. Its version follows on the same line.
pub const SIGNATURE: &str = "# arbiter regression ";

const VERSION: &str = "1";

/// A whole file: the signature, the notes as comments, a blank line, and the input.
pub fn write(notes: &str, input: impl Display) -> String {
    let mut file = format!("{SIGNATURE}{VERSION}\n");
    for line in notes.lines() {
        file.push_str("# ");
        file.extend(line.chars().filter(|character| !character.is_control()));
        file.push('\n');
    }
    file + &format!("\n{input}\n")
}

/// The input that a file holds.
///
/// # Errors
///
/// The file has no signature, or one of another version.
pub fn read(file: &str) -> Result<&str, RegressionError> {
    let file = file.trim_start_matches('\u{feff}');
    let signed = file.strip_prefix(SIGNATURE);
    let (version, mut rest) = first_line(signed.ok_or(RegressionError::NoSignature)?);
    if version.trim() != VERSION {
        return Err(RegressionError::Version(Excerpt::new(version.trim())));
    }
    while rest.starts_with('#') {
        rest = first_line(rest).1;
    }
    if let (line, after) = first_line(rest)
        && line.trim().is_empty()
    {
        rest = after;
    }
    let input = rest.strip_suffix('\n').unwrap_or(rest);
    Ok(input.strip_suffix('\r').unwrap_or(input))
}

fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// Why some text is not a regression file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum RegressionError {
    #[error("the first line must be `{SIGNATURE}{VERSION}`")]
    NoSignature,
    #[error("the file has format {0}, and this version of Arbiter reads format {VERSION}")]
    Version(Excerpt),
}
