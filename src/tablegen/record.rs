//! Read-only views of records.

use super::store::Store;
use super::value::{Bits, Dag, FromValue, List, Type, Value};
use crate::diagnostic::{Diagnostic, Location, Message, Source};
use std::{fmt, io, iter};

/// Every class and def of an evaluated file. Plain data: it is `Send` and `Sync`.
pub struct Records {
    store: Store,
}

impl Records {
    /// The def called `name`.
    pub fn def(&self, _name: &str) -> Option<Record<'_>> {
        None
    }
    /// The class called `name`.
    pub fn class(&self, _name: &str) -> Option<Record<'_>> {
        None
    }
    /// Every def, in the byte order of their names.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        iter::empty()
    }
    /// Every class, in the byte order of their names.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        iter::empty()
    }
    /// The defs that inherit from `class`, in the byte order of their names. None, if there is no such class.
    pub fn derived_defs(&self, class: impl ToClass) -> impl Iterator<Item = Record<'_>> + Clone {
        let class = class.to_class(self);
        self.defs().filter(move |def| def.is_a(class))
    }
    /// The record that has the given [`Record::id`].
    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }
    /// One more than the greatest [`RecordId::index`], for sizing side tables.
    pub fn id_limit(&self) -> usize {
        0
    }
    /// Looks a field name up once, for many quick accesses. Unknown names give keys that no record has.
    pub fn field_key<'n>(&self, name: &'n str) -> FieldKey<'n> {
        FieldKey { name }
    }
    /// Looks a class up once, for many quick tests. Unknown names give keys that no record inherits from.
    pub fn class_key(&self, _name: &str) -> ClassKey {
        ClassKey(None)
    }
    /// The files that were read, the main one first.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.store.sources.iter()
    }
    /// What `dump` statements printed, in order.
    pub fn dumps(&self) -> &[Message] {
        &[]
    }
    /// Writes what `llvm-tblgen -print-records` does.
    pub fn write_text(&self, _out: impl io::Write) -> io::Result<()> {
        Ok(())
    }
    /// Writes what `llvm-tblgen -dump-json` does.
    pub fn write_json(&self, _out: impl io::Write) -> io::Result<()> {
        Ok(())
    }
}

/// Names a record without borrowing its [`Records`]. Ids rise in the order of definition.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
pub struct RecordId(u32);

impl RecordId {
    /// A small number, unique among classes and defs, for indexing side tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A field name that has been looked up: see [`Records::field_key`].
#[derive(Clone, Copy, Debug)]
pub struct FieldKey<'n> {
    name: &'n str,
}

/// A class name that has been looked up: see [`Records::class_key`].
#[derive(Clone, Copy, Debug)]
pub struct ClassKey(Option<RecordId>);

/// What names a field: a `&str` or a [`FieldKey`].
pub trait ToField<'n> {
    /// The key for this name.
    fn to_field(self, records: &Records) -> FieldKey<'n>;
}
impl<'n> ToField<'n> for &'n str {
    fn to_field(self, records: &Records) -> FieldKey<'n> {
        records.field_key(self)
    }
}
impl<'n> ToField<'n> for FieldKey<'n> {
    fn to_field(self, _: &Records) -> Self {
        self
    }
}

/// What names a class: a `&str`, a [`ClassKey`] or the class itself.
pub trait ToClass {
    /// The key for this class.
    fn to_class(self, records: &Records) -> ClassKey;
}
impl ToClass for &str {
    fn to_class(self, records: &Records) -> ClassKey {
        records.class_key(self)
    }
}
impl ToClass for ClassKey {
    fn to_class(self, _: &Records) -> Self {
        self
    }
}
impl ToClass for Record<'_> {
    fn to_class(self, _: &Records) -> ClassKey {
        ClassKey(Some(self.id))
    }
}

/// A class or a def. Compares and hashes by [`Record::id`]; displays as its name.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    id: RecordId,
}

impl<'a> Record<'a> {
    /// The id.
    pub fn id(self) -> RecordId {
        self.id
    }
    /// The records that this is one of.
    pub fn records(self) -> &'a Records {
        self.records
    }
    /// The name, which is like `anonymous_12` if none was written.
    pub fn name(self) -> &'a str {
        ""
    }
    /// Whether no name was written.
    pub fn is_anonymous(self) -> bool {
        false
    }
    /// Whether this is a class, not a def.
    pub fn is_class(self) -> bool {
        false
    }
    /// Whether this inherits from `class`, directly or not.
    pub fn is_a(self, class: impl ToClass) -> bool {
        class.to_class(self.records).0.is_some()
    }
    /// Every class that this inherits from, each after its own superclasses.
    pub fn superclasses(self) -> impl Iterator<Item = Record<'a>> + Clone {
        iter::empty()
    }
    /// The classes named after the colon.
    pub fn direct_superclasses(self) -> impl Iterator<Item = Record<'a>> + Clone {
        iter::empty()
    }
    /// The fields, in order of declaration.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> + Clone {
        iter::empty()
    }
    /// The field called `name`.
    pub fn field<'n>(self, _name: impl ToField<'n>) -> Option<Field<'a>> {
        None
    }
    /// The value of the field called `name`.
    pub fn value<'n>(self, name: impl ToField<'n>) -> Option<Value<'a>> {
        self.field(name).map(|field| field.value)
    }
    /// A field's value as a Rust type: any [`FromValue`], such as `u8`, `Vec<&str>`, or `Option<Record>` for one that may be `?`.
    pub fn get<'n, T: FromValue<'a>>(self, name: impl ToField<'n>) -> Result<T, Diagnostic> {
        let key = name.to_field(self.records);
        self.value(key).and_then(T::from_value).ok_or_else(|| self.error(key.name))
    }
    /// A field's value as a truth value.
    pub fn bit<'n>(self, name: impl ToField<'n>) -> Result<bool, Diagnostic> {
        self.get(name)
    }
    /// A `bits` field's value.
    pub fn bits<'n>(self, name: impl ToField<'n>) -> Result<Bits<'a>, Diagnostic> {
        self.get(name)
    }
    /// An `int`, `bit` or fully known `bits` field's value.
    pub fn int<'n>(self, name: impl ToField<'n>) -> Result<i64, Diagnostic> {
        self.get(name)
    }
    /// A `string` or `code` field's value.
    pub fn string<'n>(self, name: impl ToField<'n>) -> Result<&'a str, Diagnostic> {
        self.get(name)
    }
    /// A `list` field's value.
    pub fn list<'n>(self, name: impl ToField<'n>) -> Result<List<'a>, Diagnostic> {
        self.get(name)
    }
    /// A `dag` field's value.
    pub fn dag<'n>(self, name: impl ToField<'n>) -> Result<Dag<'a>, Diagnostic> {
        self.get(name)
    }
    /// The def that a field names.
    pub fn def<'n>(self, name: impl ToField<'n>) -> Result<Record<'a>, Diagnostic> {
        self.get(name)
    }
    /// The defs that a `list` field names.
    pub fn defs<'n>(self, name: impl ToField<'n>) -> Result<Vec<Record<'a>>, Diagnostic> {
        self.get(name)
    }
    /// Where this was written, then each `defm` that instantiated it, from the inside out.
    pub fn locations(self) -> Vec<Location> {
        Vec::new()
    }
    /// An error at this record, with notes for its chain of instantiations and includes.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(None, message)
    }
}

impl PartialEq for Record<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}
impl Eq for Record<'_> {}
impl std::hash::Hash for Record<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}
impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
impl fmt::Debug for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A field of a record.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Field<'a> {
    /// The name.
    pub name: &'a str,
    /// The declared type.
    pub ty: Type<'a>,
    /// The value.
    pub value: Value<'a>,
    /// Whether it was declared with the `field` keyword.
    pub has_field_keyword: bool,
}
