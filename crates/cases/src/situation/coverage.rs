//! Counting the situations that cases reach.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Situation, Situations};

/// How many cases have reached each situation. It serialises as a map from name to count, with
/// every situation present; reading ignores names that this version does not know.
#[derive(Clone, PartialEq, Eq)]
pub struct Coverage(Box<[u64; Situation::COUNT]>);

impl Coverage {
    /// Counts one case, and says whether it is the first to reach one of its situations.
    pub fn record(&mut self, situations: &Situations) -> bool {
        let mut is_novel = false;
        for index in situations.iter().map(Situation::index) {
            is_novel |= self.0[index] == 0;
            self.0[index] = self.0[index].saturating_add(1);
        }
        is_novel
    }

    /// Adds another run's counts. The order of merging does not matter.
    pub fn merge(&mut self, other: &Self) {
        for (count, more) in self.0.iter_mut().zip(other.0.iter()) {
            *count = count.saturating_add(*more);
        }
    }

    /// How many cases have reached this situation.
    pub fn count(&self, situation: Situation) -> u64 {
        self.0[situation.index()]
    }

    /// How many situations have been reached at all.
    pub fn reached(&self) -> usize {
        self.0.iter().filter(|&&count| count > 0).count()
    }

    /// Every situation in the catalogue, with its count.
    pub fn iter(&self) -> impl Iterator<Item = (Situation, u64)> + '_ {
        Situation::all().zip(self.0.iter().copied())
    }

    /// Every situation's count by name, as reports hold them.
    pub fn to_map(&self) -> BTreeMap<String, u64> {
        self.iter()
            .map(|(situation, count)| (situation.name().to_owned(), count))
            .collect()
    }

    /// Reads counts by name. A missing name counts 0.
    pub fn from_map(counts: &BTreeMap<String, u64>) -> Self {
        let mut coverage = Self::default();
        for (situation, count) in Situation::all().zip(coverage.0.iter_mut()) {
            *count = counts.get(situation.name()).copied().unwrap_or(0);
        }
        coverage
    }

    /// The count of the least reached of these situations.
    pub(crate) fn rarest(&self, situations: &Situations) -> u64 {
        let counts = situations.iter().map(|situation| self.count(situation));
        counts.min().unwrap_or(u64::MAX)
    }
}

impl Default for Coverage {
    fn default() -> Self {
        Self(Box::new([0; Situation::COUNT]))
    }
}

impl fmt::Debug for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl Serialize for Coverage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_map().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Coverage {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(deserializer).map(|counts| Self::from_map(&counts))
    }
}
