//! Records as the JSON of `llvm-tblgen -dump-json`, with the keys of each object in order.

use super::store::{Kind, LayoutId, RecordId, Store, Val};
use super::{Record, Records};
use rustc_hash::FxHashMap;
use serde::ser::{Serialize, SerializeMap, Serializer};
use std::cell::RefCell;
use std::path::Path;

/// The items of an iterator, as an array.
struct Array<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Array<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The whole output.
pub struct Document<'a>(pub &'a Records);

impl Serialize for Document<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (records, orders) = (self.0, RefCell::default());
        let def = |def: Record<'_>| Def { store: records.store(), id: def.id(), orders: &orders };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!instanceof", &Instances(records))?;
        map.serialize_entry("!tablegen_json_version", &1)?;
        records.defs().try_for_each(|record| map.serialize_entry(record.name(), &def(record)))?;
        map.end()
    }
}

/// The names of each class's defs.
struct Instances<'a>(&'a Records);

impl<'a> Serialize for Instances<'a> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A def is listed once for each path by which it inherits.
        let defs = |class| {
            let paths = move |def: Record<'a>| {
                def.superclasses().filter(move |&own| own == class).map(move |_| def.name())
            };
            Array(self.0.derived_defs(class).flat_map(paths))
        };
        serializer.collect_map(self.0.classes().map(|class| (class.name(), defs(class))))
    }
}

struct Def<'a> {
    store: &'a Store,
    id: RecordId,
    /// The slots of each layout, in the order of their names.
    orders: &'a RefCell<FxHashMap<LayoutId, Vec<usize>>>,
}

impl Serialize for Def<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { store, id, orders } = *self;
        let (record, decls) = (&store[id], &store.layout(store[id].layout).decls);
        let name = |slot: usize| &store.strings[decls[slot].name];
        let keyword_fields = (0..decls.len()).filter(|&slot| decls[slot].has_field_keyword);
        let chain = store.sources.chain(record.site);
        let locations = chain.iter().filter(|link| link.is_listed).map(|link| {
            let (file, line) = store.sources.file_and_line(link.loc);
            format!("{}:{line}", Path::new(file).file_name().unwrap_or_default().display())
        });
        let superclasses =
            store.ancestry(record.ancestry).all.iter().map(|&class| store.name_of(class));

        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("!anonymous", &record.is_anonymous)?;
        map.serialize_entry("!fields", &Array(keyword_fields.map(name)))?;
        map.serialize_entry("!locs", &Array(locations))?;
        map.serialize_entry("!name", store.name_of(id))?;
        map.serialize_entry("!superclasses", &Array(superclasses))?;
        let mut orders = orders.borrow_mut();
        let order = orders.entry(record.layout).or_insert_with(|| {
            let mut slots = Vec::from_iter(0..decls.len());
            slots.sort_unstable_by_key(|&slot| name(slot));
            slots
        });
        for &slot in order.iter() {
            map.serialize_entry(name(slot), &Json(store, record.values[slot]))?;
        }
        map.end()
    }
}

struct Json<'a>(&'a Store, Val);

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(store, val) = *self;
        match val.kind() {
            Kind::Unset => serializer.serialize_none(),
            Kind::Bit(_) | Kind::SmallInt(_) | Kind::LargeInt(_) => {
                store.to_int(val).serialize(serializer)
            }
            Kind::Text(text, _) => serializer.serialize_str(&store.strings[text]),
            _ if let Some(bits) = store.as_bits(val) => {
                serializer.collect_seq(bits.iter().map(|bit| Json(store, bit)))
            }
            _ if let Some(list) = store.as_list(val) => {
                serializer.collect_seq(list.iter().map(|&val| Json(store, val)))
            }
            _ => self.serialize_object(serializer.serialize_map(None)?),
        }
    }
}

impl Json<'_> {
    fn serialize_object<M: SerializeMap>(&self, mut map: M) -> Result<M::Ok, M::Error> {
        let Self(store, val) = *self;
        let bit_of = store.as_bit_of(val);
        let variable = store.variable_name(bit_of.map_or(val, |(whole, _)| whole));
        if let Some(def) = val.as_def() {
            map.serialize_entry("def", store.name_of(def))?;
            map.serialize_entry("kind", "def")?;
        } else if let Some(dag) = store.as_dag(val) {
            let args =
                dag.args.iter().map(|&[value, name]| (Json(store, value), store.as_str(name)));
            map.serialize_entry("args", &Array(args))?;
            map.serialize_entry("kind", "dag")?;
            if let Some(name) = store.as_str(dag.name) {
                map.serialize_entry("name", name)?;
            }
            map.serialize_entry("operator", &Json(store, dag.operator))?;
        } else if let Some((_, index)) = bit_of.filter(|_| variable.is_some()) {
            map.serialize_entry("index", &index)?;
            map.serialize_entry("kind", "varbit")?;
        } else {
            map.serialize_entry("kind", if variable.is_some() { "var" } else { "complex" })?;
        }
        map.serialize_entry("printable", &format_args!("{}", store.show(val)))?;
        if let Some(variable) = variable {
            map.serialize_entry("var", &store.strings[variable])?;
        }
        map.end()
    }
}
