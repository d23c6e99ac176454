//! A JSON object read as a list of pairs, so that a repeated key is kept for the checker to see.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::MoveText;

type Pairs<V> = Option<Vec<(MoveText, V)>>;

pub(super) fn serialize<V: Serialize, S: Serializer>(
    pairs: &Pairs<V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().flatten().map(|(key, value)| (key, value)))
}

pub(super) fn deserialize<'de, V: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Pairs<V>, D::Error> {
    deserializer.deserialize_any(PairsVisitor(PhantomData))
}

struct PairsVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for PairsVisitor<V> {
    type Value = Pairs<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object whose keys are moves")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::with_capacity(32);
        while let Some(pair) = map.next_entry()? {
            pairs.push(pair);
        }
        Ok(Some(pairs))
    }

    /// PHP and Lua write an empty object as `[]`.
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        match list.next_element::<IgnoredAny>()? {
            None => Ok(Some(Vec::new())),
            Some(_) => Err(Error::invalid_type(Unexpected::Seq, &self)),
        }
    }
}
