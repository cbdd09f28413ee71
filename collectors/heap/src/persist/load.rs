//! Reading a saved graph, one record at a time.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::handles::{InMode, Mode};
use super::{FORMAT, Records, Schema};

impl<R: Records> Schema<R> {
    /// Reads what [`Self::save`] wrote into the thread's heap, and returns the root.
    ///
    /// # Errors
    /// If the data is malformed, or of another version.
    pub fn load<'de, Root: Deserialize<'de>, D: Deserializer<'de>>(
        &self,
        from: D,
    ) -> Result<Root, D::Error> {
        let loading = InMode::new(Mode::Loading(Vec::new()));
        from.deserialize_tuple(4, Whole(Loader { schema: self, loading: &loading }, PhantomData))
    }
}

struct Loader<'a, R> {
    schema: &'a Schema<R>,
    loading: &'a InMode,
}

fn next<'de, A: SeqAccess<'de>, S: DeserializeSeed<'de>>(
    tuple: &mut A,
    seed: S,
) -> Result<S::Value, A::Error> {
    tuple.next_element_seed(seed)?.ok_or_else(|| Error::custom("the saved graph is cut short"))
}

struct Whole<'a, R, Root>(Loader<'a, R>, PhantomData<Root>);

impl<'de, R: Records, Root: Deserialize<'de>> Visitor<'de> for Whole<'_, R, Root> {
    type Value = Root;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a saved graph")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<Root, A::Error> {
        let format: String = next(&mut tuple, PhantomData)?;
        if format != FORMAT {
            return Err(Error::custom(format_args!("the format is {format:?}, not {FORMAT:?}")));
        }
        let (found, wanted): (u32, _) = (next(&mut tuple, PhantomData)?, self.0.schema.version);
        if found != wanted {
            return Err(Error::custom(format_args!(
                "the graph's schema has version {found}, not {wanted}"
            )));
        }
        next(&mut tuple, RecordList(&self.0))?;
        next(&mut tuple, PhantomData)
    }
}

struct RecordList<'a, R>(&'a Loader<'a, R>);

impl<'de, R: Records> DeserializeSeed<'de> for RecordList<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de, R: Records> Visitor<'de> for RecordList<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of records")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(Record(self.0))?.is_some() {}
        Ok(())
    }
}

struct Record<'a, R>(&'a Loader<'a, R>);

impl<'de, R: Records> DeserializeSeed<'de> for Record<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_tuple(2, self)
    }
}

impl<'de, R: Records> Visitor<'de> for Record<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a record's name and value")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut tuple: A) -> Result<(), A::Error> {
        let name: String = next(&mut tuple, PhantomData)?;
        let unknown = || Error::custom(format_args!("the schema has no record {name:?}"));
        let kind =
            self.0.schema.kinds.iter().position(|kind| kind.name == name).ok_or_else(unknown)?;
        next(&mut tuple, RecordValue(self.0, kind))
    }
}

struct RecordValue<'a, R>(&'a Loader<'a, R>, usize);

impl<'de, R: Records> DeserializeSeed<'de> for RecordValue<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        let RecordValue(Loader { schema, loading }, kind) = self;
        if let Some(node) = schema.records.read(kind, from)? {
            loading.add_loaded(node);
        }
        Ok(())
    }
}
