//! Read-only views of records.

use super::error::Error;
use super::json::Document;
use super::print::Sink;
use super::store::{Decl, RecordData, RecordId, Store, Sym, Val};
use super::{Bits, Dag, FromValue, List, Type, Value};
use crate::diagnostic::{Diagnostic, Location, Message, Source};
use rustc_hash::FxHashMap;
use std::io::{BufWriter, Write};
use std::{fmt, io};

/// Every class and def of an evaluated file. Plain data: it is `Send` and `Sync`.
pub struct Records {
    store: Store,
    /// In the order of their names, as are the classes.
    defs: Vec<RecordId>,
    classes: Vec<RecordId>,
    /// Each class's defs.
    derived: FxHashMap<RecordId, Vec<RecordId>>,
    dumps: Vec<Message>,
}

impl Records {
    /// How much output is gathered before it is written.
    const BUFFER_BYTES: usize = 1 << 16;

    pub(super) fn new(mut store: Store, dumps: Vec<Message>) -> Self {
        store.freeze();
        let mut named: Vec<_> = store.record_ids().map(|id| (store.name_of(id), id)).collect();
        named.sort_unstable();
        let (classes, defs): (_, Vec<_>) =
            named.iter().map(|&(_, id)| id).partition(|&id| store[id].class.is_some());
        Self { derived: index_by_class(&store, &defs), store, defs, classes, dumps }
    }

    pub(super) fn store(&self) -> &Store {
        &self.store
    }

    fn view<'a>(
        &'a self,
        ids: &'a [RecordId],
    ) -> impl ExactSizeIterator<Item = Record<'a>> + Clone {
        ids.iter().map(|&id| self.record(id))
    }

    /// The def called `name`.
    pub fn def(&self, name: &str) -> Option<Record<'_>> {
        self.store.def(self.store.strings.find(name)?).map(|id| self.record(id))
    }

    /// The class called `name`.
    pub fn class(&self, name: &str) -> Option<Record<'_>> {
        self.store.classes.get(&self.store.strings.find(name)?).map(|&id| self.record(id))
    }

    /// Every def, in the byte order of their names.
    pub fn defs(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.view(&self.defs)
    }

    /// Every class, in the byte order of their names.
    pub fn classes(&self) -> impl ExactSizeIterator<Item = Record<'_>> + Clone {
        self.view(&self.classes)
    }

    /// The defs that inherit from `class`, in the byte order of their names. There are none if there
    /// is no such class.
    pub fn derived_defs(&self, class: impl ToClass) -> impl Iterator<Item = Record<'_>> + Clone {
        self.view(
            class
                .to_class(self)
                .0
                .and_then(|class| self.derived.get(&class))
                .map_or(&[], Vec::as_slice),
        )
    }

    /// The record that has the given [`Record::id`].
    pub fn record(&self, id: RecordId) -> Record<'_> {
        Record { records: self, id }
    }

    /// One more than the greatest [`RecordId::index`], for sizing side tables.
    pub fn id_limit(&self) -> usize {
        self.store.record_ids().len()
    }

    /// Looks a field name up once, for many quick accesses. Any name will do.
    pub fn field_key<'n>(&self, name: &'n str) -> FieldKey<'n> {
        FieldKey { name, sym: self.store.strings.find(name) }
    }

    /// Looks a class up once, for many quick tests. If there is none, no record inherits from the key.
    pub fn class_key(&self, name: &str) -> ClassKey {
        ClassKey(self.class(name).map(Record::id))
    }

    /// The files that were read, the main one first.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.store.sources.files().iter()
    }

    /// What `dump` statements printed, in order.
    pub fn dumps(&self) -> &[Message] {
        &self.dumps
    }

    /// Writes what `llvm-tblgen -print-records` does.
    pub fn write_text(&self, out: impl io::Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(Self::BUFFER_BYTES, out);
        for (title, keyword, ids) in
            [("Classes", "class ", &self.classes), ("Defs", "def ", &self.defs)]
        {
            writeln!(out, "------------- {title} -----------------")?;
            for &id in ids {
                out.put(keyword)?;
                self.store.write_record(&mut out, id)?;
            }
        }
        out.flush()
    }

    /// Writes what `llvm-tblgen -dump-json` does.
    pub fn write_json(&self, out: impl io::Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(Self::BUFFER_BYTES, out);
        serde_json::to_writer(&mut out, &Document(self))?;
        out.write_all(b"\n")?;
        out.flush()
    }
}

impl fmt::Debug for Records {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Records {{ {} classes, {} defs }}", self.classes.len(), self.defs.len())
    }
}

fn index_by_class(store: &Store, defs: &[RecordId]) -> FxHashMap<RecordId, Vec<RecordId>> {
    let mut derived = FxHashMap::<_, Vec<_>>::default();
    // Defs with like names mostly have the same superclasses.
    for run in defs.chunk_by(|&one, &next| store[one].ancestry == store[next].ancestry) {
        for &class in &store.ancestry(store[run[0]].ancestry).all {
            // A def may inherit from a class along several paths.
            let defs = derived.entry(class).or_default();
            if defs.last() != run.last() {
                defs.extend(run);
            }
        }
    }
    derived
}

/// A field name that has been looked up: see [`Records::field_key`].
#[derive(Clone, Copy, Debug)]
pub struct FieldKey<'n> {
    name: &'n str,
    sym: Option<Sym>,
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
    fn store(self) -> &'a Store {
        &self.records.store
    }

    fn data(self) -> &'a RecordData {
        &self.store()[self.id]
    }

    #[inline]
    fn find<'n>(self, name: impl ToField<'n>) -> Option<(Decl, Val)> {
        self.store().field(self.id, name.to_field(self.records).sym?)
    }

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
        self.store().name_of(self.id)
    }

    /// Whether no name was written.
    pub fn is_anonymous(self) -> bool {
        self.data().is_anonymous
    }

    /// Whether this is a class, not a def.
    pub fn is_class(self) -> bool {
        self.data().class.is_some()
    }

    /// Whether this inherits from `class`, directly or not.
    pub fn is_a(self, class: impl ToClass) -> bool {
        class.to_class(self.records).0.is_some_and(|class| self.store().inherits(self.id, class))
    }

    /// Every class that this inherits from, each after its own superclasses.
    pub fn superclasses(self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.records.view(&self.store().ancestry(self.data().ancestry).all)
    }

    /// The classes named after the colon.
    pub fn direct_superclasses(self) -> impl Iterator<Item = Record<'a>> + Clone {
        self.records.view(&self.store().ancestry(self.data().ancestry).direct)
    }

    /// A class's template arguments, each with its default as its value. A def has none.
    pub fn template_arguments(self) -> impl Iterator<Item = Field<'a>> + Clone {
        let params = self.data().class.iter().flat_map(|class| &class.signature.params);
        params.map(move |param| {
            Field::new(self.records, Decl::plain(param.name, param.ty), param.default)
        })
    }

    /// The fields, in order of declaration.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> + Clone {
        let fields = self.store().layout(self.data().layout).decls.iter().zip(&self.data().values);
        fields.map(move |(&decl, &val)| Field::new(self.records, decl, val))
    }

    /// The field called `name`.
    pub fn field<'n>(self, name: impl ToField<'n>) -> Option<Field<'a>> {
        self.find(name).map(|(decl, val)| Field::new(self.records, decl, val))
    }

    /// The value of the field called `name`.
    pub fn value<'n>(self, name: impl ToField<'n>) -> Option<Value<'a>> {
        self.find(name).map(|(_, val)| Value::new(self.records, val))
    }

    /// A field's value as a Rust type: any [`FromValue`], such as `u8`, `Vec<&str>`, or
    /// `Option<Record>` for one that may be `?`. A missing field or a value of another kind gives an
    /// error at this record, as it does for the shorthands below.
    pub fn get<'n, T: FromValue<'a>>(self, name: impl ToField<'n>) -> Result<T, Diagnostic> {
        let key = name.to_field(self.records);
        let Some((_, val)) = self.find(key) else {
            return Err(self.error(format!("'{self}' has no field '{}'", key.name)));
        };
        Value::new(self.records, val).to().ok_or_else(|| {
            let (field, wanted, found) = (key.name, T::expected(), self.store().brief(val));
            self.error(format!(
                "the field '{field}' of '{self}' should be {wanted}, but is {found}"
            ))
        })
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
        let sources = &self.store().sources;
        sources.chain(self.data().site).iter().map(|link| sources.locate(link.loc)).collect()
    }

    /// The name of the file and the line where this was written. Far quicker than [`Self::locations`].
    pub fn file_and_line(self) -> (&'a str, usize) {
        let sources = &self.store().sources;
        sources.file_and_line(sources.chain(self.data().site)[0].loc)
    }

    /// An error at this record, with notes for its chain of instantiations and includes.
    pub fn error(self, message: impl Into<String>) -> Diagnostic {
        let sources = &self.store().sources;
        Error::new(message).within(self.data().site, sources).into_diagnostic(sources)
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

impl<'a> Field<'a> {
    fn new(records: &'a Records, Decl { name, ty, has_field_keyword }: Decl, val: Val) -> Self {
        let name = &records.store.strings[name];
        Self {
            name,
            ty: Type::new(records, ty),
            value: Value::new(records, val),
            has_field_keyword,
        }
    }
}
