//! The `perft N` that some engines have, though CECP does not.

use super::conversation::{Conversation, Lapse};
use super::engine::PerftLine;
use crate::perft_text::numbers;

impl PerftLine {
    /// Each number that `perft N` prints, with its place.
    pub fn survey(conversation: &mut Conversation, depth: u32) -> Result<Vec<(Self, u64)>, Lapse> {
        conversation.send(&format!("perft {depth}"));
        let echo = conversation.send_barrier();
        let mut found = Vec::new();
        conversation.read_lines_to(&echo, |_, line| {
            for (index, number) in numbers(line).enumerate() {
                let lead = line[..number.start].replace(|it: char| !it.is_alphabetic(), "");
                found.extend(number.value.map(|value| (Self { lead, index }, value)));
            }
        })?;
        Ok(found)
    }

    /// The last number in this place, since some engines print every depth in turn.
    pub fn total_in(&self, survey: &[(Self, u64)]) -> Option<u64> {
        let last = survey.iter().rfind(|(place, _)| place == self);
        last.map(|&(_, total)| total)
    }

    pub fn count(&self, conversation: &mut Conversation, depth: u32) -> Result<Option<u64>, Lapse> {
        Ok(self.total_in(&Self::survey(conversation, depth)?))
    }
}
