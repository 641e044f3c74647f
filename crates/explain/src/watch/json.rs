//! Reads the JSON of one line under the memory limit. As a tree it takes some twenty times its length.

use std::fmt;
use std::io::{self, BufReader, Read};

use serde::Deserialize;
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value as Json;

use crate::limits;

/// The bytes that are read between two polls.
const STRIDE: usize = 16 << 10;

/// At a limit it fails, and [`limits::stopped`] says why.
pub fn parse(text: &str) -> serde_json::Result<Json> {
    let tree = match text.len() {
        // This way is faster, and nearly all lines are short.
        ..=STRIDE => serde_json::from_str(text),
        _ => serde_json::from_reader(BufReader::with_capacity(STRIDE, Polling(text.as_bytes()))),
    };
    tree.map(|Unambiguous(json)| json)
}

/// The `agent` of a text that may be no JSON, if it names exactly one.
pub fn agent_in(text: &str) -> Option<Json> {
    let mut rests =
        text.split("\"agent\"").skip(1).filter_map(|it| it.trim_start().strip_prefix(':'));
    let only = rests
        .next()
        .filter(|it| rests.next().is_none() && !it.trim_start().starts_with(['[', '{']))?;
    let mut values = serde_json::Deserializer::from_str(only).into_iter::<Json>();
    // A number at the very end may have lost digits.
    values.next()?.ok().filter(|_| values.byte_offset() < only.len())
}

/// JSON in which no object has a key twice. The usual reader would keep the last, which is a guess.
struct Unambiguous(Json);

impl<'de> Deserialize<'de> for Unambiguous {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(TreeBuilder).map(Self)
    }
}

struct TreeBuilder;

macro_rules! leaves {
    ($($method:ident: $type:ty),*) => {
        $(fn $method<E>(self, value: $type) -> Result<Json, E> { Ok(value.into()) })*
    };
}

impl<'de> Visitor<'de> for TreeBuilder {
    type Value = Json;

    leaves!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut items = Vec::new();
        while let Some(Unambiguous(item)) = source.next_element()? {
            items.push(item);
        }
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Json, A::Error> {
        let mut fields = serde_json::Map::new();
        while let Some(key) = source.next_key::<String>()? {
            if fields.contains_key(&key) {
                return Err(A::Error::custom(format!("`{key}` occurs twice in one object")));
            }
            fields.insert(key, source.next_value::<Unambiguous>()?.0);
        }
        Ok(fields.into())
    }
}

struct Polling<'a>(&'a [u8]);

impl Read for Polling<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        limits::poll().map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.0.read(buffer)
    }
}
