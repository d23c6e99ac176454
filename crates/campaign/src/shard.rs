//! Dividing a night among machines that never talk to each other.

use std::fmt;
use std::str::FromStr;

use arbiter_types::Excerpt;
use serde::{Deserialize, Serialize};

/// One of several runs that make up a night, written `I/N` and counted from 1.
///
/// Every seed of shard `I` leaves the remainder `I - 1` when divided by `N`, so two shards never
/// share a seed, whatever their clocks or `--seed` say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    count: u32,
    index: u32,
}

impl Shard {
    /// The whole night, in one run.
    pub const WHOLE: Self = Self { count: 1, index: 1 };

    /// libFuzzer's seeds have 32 bits, which leaves each of this many shards 42,000 of them.
    const MAX_COUNT: u32 = 100_000;

    /// This shard and all of its fellows.
    pub(crate) fn siblings(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |index| Self { index, ..self })
    }

    pub(crate) fn count(self) -> u32 {
        self.count
    }

    /// The seed at some place in this shard's own sequence. It is never 0, which would tell
    /// libFuzzer to choose for itself.
    pub(crate) fn seed(self, place: u64) -> u32 {
        let rounds = u32::MAX / self.count - 1;
        let round = 1 + (place % u64::from(rounds)) as u32;
        round * self.count + (self.index - 1)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self::WHOLE
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| {
            Some((index.trim().parse().ok()?, count.trim().parse().ok()?))
        });
        let malformed = || format!("{} is not of the form I/N, such as 2/8", Excerpt::new(text));
        let (index, count) = numbers.ok_or_else(malformed)?;
        if !(1..=Self::MAX_COUNT).contains(&count) {
            let most = Self::MAX_COUNT;
            return Err(format!("the number of shards must be from 1 to {most}"));
        }
        if !(1..=count).contains(&index) {
            return Err(format!(
                "shards are numbered from 1/{count} to {count}/{count}"
            ));
        }
        Ok(Self { count, index })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn bad_shards_are_refused_with_the_cause() {
        for (text, cause) in [
            ("0/4", "from 1/4 to 4/4"),
            ("5/4", "from 1/4 to 4/4"),
            ("1/0", "from 1 to 100000"),
            ("1/100001", "from 1 to 100000"),
            ("3", "I/N"),
            ("-1/2", "I/N"),
        ] {
            assert!(text.parse::<Shard>().unwrap_err().contains(cause), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_seed_belongs_to_one_shard(count in 1..=Shard::MAX_COUNT, pick: u32, place: u32) {
            let shard = Shard { count, index: 1 + pick % count };
            let seed = shard.seed(place.into());
            prop_assert_ne!(seed, 0);
            prop_assert_eq!(seed % count, shard.index - 1);
            prop_assert_ne!(seed, shard.seed(u64::from(place) + 1));
        }
    }
}
