//! The `feature` lines of version 2.

/// What an engine declares. The defaults are those of version 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct DeclaredFeatures {
    pub name: Option<String>,
    pub ping: bool,
    pub setboard: bool,
    pub usermove: bool,
    pub san: bool,
    pub memory: bool,
    pub fischerandom: bool,
    pub refuses_time: bool,
    pub refuses_reuse: bool,
    /// The names of its options.
    pub options: Vec<String>,
    /// The last value of `done`.
    pub done: Option<bool>,
    /// `accepted` or `rejected` for each, to be sent again whenever the engine is restarted.
    pub answers: Vec<String>,
}

impl DeclaredFeatures {
    /// Takes in a line, and returns the answer to each feature in it.
    pub fn read(&mut self, line: &str) -> Vec<String> {
        let mut answers = Vec::new();
        // The first may follow a prompt.
        let mut rest = line.split_once("feature ").map_or("", |(_, rest)| rest);
        while let Some((name, after)) = rest.trim_start().split_once('=') {
            if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                break;
            }
            let (text, end) = after.strip_prefix('"').map_or((after, ' '), |it| (it, '"'));
            let value;
            (value, rest) = text.split_once(end).unwrap_or((text, ""));
            let verdict = match self.set(name, value) {
                true => "accepted",
                false => "rejected",
            };
            answers.push(format!("{verdict} {name}"));
        }
        self.answers.extend_from_slice(&answers);
        answers
    }

    /// The engine's own spelling of an option's name.
    pub fn option(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|it| it.eq_ignore_ascii_case(name))
    }

    /// The command that plays a move.
    pub fn move_command(&self, text: &str) -> String {
        match self.usermove {
            true => format!("usermove {text}"),
            false => text.to_owned(),
        }
    }

    /// Returns whether the feature is honoured.
    fn set(&mut self, name: &str, value: &str) -> bool {
        let is_on = value == "1";
        match name {
            "myname" => self.name = Some(value.chars().take(80).collect()),
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "usermove" => self.usermove = is_on,
            "san" => self.san = is_on,
            "memory" => self.memory = is_on,
            "variants" => {
                self.fischerandom = value.split(',').any(|it| it.trim() == "fischerandom");
            }
            "option" => (self.options).extend(value.split(" -").next().map(str::to_owned)),
            "time" => self.refuses_time = !is_on,
            "reuse" => self.refuses_reuse = !is_on,
            "done" => self.done = Some(is_on),
            // These allow or forbid what is never sent.
            "colors" | "sigint" | "sigterm" | "draw" | "analyze" | "playother" | "ics" | "name"
            | "pause" | "nps" | "debug" => {}
            _ => return false,
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_value_may_look_like_features() {
        let mut features = DeclaredFeatures::default();
        let answers = features.read(r#"> feature myname="A san=1"  xedit=1 time=0 done=1"#);
        assert_eq!(answers[..2], ["accepted myname", "rejected xedit"]);
        assert_eq!(features.name.as_deref(), Some("A san=1"));
        assert!(!features.san && features.refuses_time);
        assert_eq!((features.done, features.answers.len()), (Some(true), 4));
    }

    #[test]
    fn prose_declares_nothing() {
        let mut features = DeclaredFeatures::default();
        assert!(features.read("this feature needs x=1").is_empty());
    }
}
