//! The options that say what to check, which `campaign` takes too.

use std::ffi::OsString;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use arbiter_conformance::subjects::{OptionSetting, Protocol, SubjectSpec};
use arbiter_conformance::{Options, ProbeName};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use strum::{IntoEnumIterator, ParseError, VariantNames};

/// The 75-move rule ends every game before this.
const MOST_PLIES: u64 = 18_000;

#[derive(clap::Args)]
#[command(next_help_heading = "Subject")]
pub struct SubjectArgs {
    /// How to ask the subject [default: detected]
    #[arg(long, value_parser = protocol(), requires = "command")]
    protocol: Option<Protocol>,

    /// Add Chess960 cases, which otherwise go only to a subject that offers the game
    #[arg(long)]
    chess960: bool,

    /// Use these probes alone [default: every probe that suits the subject]
    #[arg(long, value_name = "PROBES", value_delimiter = ',', value_parser = named::<ProbeName>())]
    only: Vec<ProbeName>,

    /// Leave these probes out
    #[arg(long, value_name = "PROBES", value_delimiter = ',', value_parser = named::<ProbeName>())]
    skip: Vec<ProbeName>,

    /// Make conventions findings
    #[arg(long)]
    strict: bool,

    /// The longest game to send
    #[arg(long, value_name = "N", default_value_t = Options::default().max_plies,
          value_parser = RangedU64ValueParser::<usize>::new().range(..=MOST_PLIES))]
    max_plies: usize,

    /// How long one answer may take before it is a hang [default: 5s]
    #[arg(long, value_name = "T", value_parser = positive_duration)]
    hang_timeout: Option<Duration>,

    /// Set one of an engine's options; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "command")]
    option: Vec<OptionSetting>,

    /// Send an engine this line whenever it starts; may be repeated
    #[arg(
        long,
        value_name = "LINE",
        requires = "command",
        allow_hyphen_values = true
    )]
    init: Vec<String>,

    /// What sets the position for a perft, such as 'setboard {fen}' [default: detected]
    #[arg(long, value_name = "TEMPLATE", requires = "command")]
    position_command: Option<String>,

    /// What asks for a perft, such as 'divide {depth}' [default: detected]
    #[arg(long, value_name = "TEMPLATE", requires = "command")]
    perft_command: Option<String>,

    /// Append every line to and from the subject to this file
    #[arg(long, value_name = "FILE", requires = "command")]
    log: Option<PathBuf>,

    /// The subject's program and its arguments [default: the bitboard engine]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl SubjectArgs {
    pub fn target(&self) -> SubjectSpec {
        let mut target = SubjectSpec::command(&self.command);
        target.protocol = self.protocol;
        target.hang_timeout = self.hang_timeout.unwrap_or(SubjectSpec::HANG_TIMEOUT);
        target.settings.options.clone_from(&self.option);
        target.settings.init.clone_from(&self.init);
        target
            .settings
            .position_command
            .clone_from(&self.position_command);
        target
            .settings
            .perft_command
            .clone_from(&self.perft_command);
        target.log.clone_from(&self.log);
        target
    }

    /// The default options, with those set that concern the subject.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.chess960 = self.chess960;
        let is_used = |probe: &ProbeName| {
            (self.only.is_empty() || self.only.contains(probe)) && !self.skip.contains(probe)
        };
        options.skip = ProbeName::iter().filter(|probe| !is_used(probe)).collect();
        options.strict = self.strict;
        options.max_plies = self.max_plies;
        options
    }
}

fn protocol() -> impl TypedValueParser<Value = Protocol> {
    let names = Protocol::ALL.iter().map(|protocol| protocol.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Protocol>())
}

/// One of an enum's names.
pub fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub fn positive_duration(text: &str) -> Result<Duration, String> {
    match humantime::parse_duration(text) {
        Ok(Duration::ZERO) => Err("it must be more than zero".to_owned()),
        Ok(duration) => Ok(duration),
        Err(error) => Err(format!("{error}; write a duration like 500ms, 30s or 8h")),
    }
}
