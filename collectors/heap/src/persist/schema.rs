//! The kinds of record that a saved graph may have.

use std::any::{Any, TypeId, type_name};
use std::marker::PhantomData;

use serde::de::DeserializeOwned;
use serde::{Deserializer, Serialize, Serializer};

use super::handles::Handle;
use crate::{Node, Trace};

/// The types of node in a graph, with the names that they have in saved data. A function that
/// builds one returns `Schema<impl Records>`.
#[must_use]
pub struct Schema<R> {
    pub(super) version: u32,
    pub(super) kinds: Vec<Kind>,
    pub(super) records: R,
}

pub(super) struct Kind {
    pub name: &'static str,
    /// The type of the handles that it is for.
    pub handle: TypeId,
    /// Whether it makes a node, rather than setting the links of one.
    pub makes_node: bool,
}

impl Schema<()> {
    /// A schema with no types yet. Data saved under another `version` is refused.
    pub fn new(version: u32) -> Self {
        Schema { version, kinds: Vec::new(), records: () }
    }
}

impl<R: Records> Schema<R> {
    /// Adds a type of node.
    ///
    /// # Panics
    /// If the schema has this name or this type already.
    pub fn node<T>(self, name: &'static str) -> Schema<impl Records>
    where
        T: Trace + Serialize + DeserializeOwned + 'static,
    {
        self.node_as(name, |node: &Node<T>| ValueOf(node.clone()), |value: T| Node::new(value))
    }

    /// Adds a type of node that is saved as some other value: one with operands, a string, a slice,
    /// or a trait object. What `save` returns must be readable as what `load` takes.
    pub fn node_as<T: ?Sized + 'static, Out: Serialize, In: DeserializeOwned>(
        self,
        name: &'static str,
        save: impl Fn(&Node<T>) -> Out,
        load: impl Fn(In) -> Node<T>,
    ) -> Schema<impl Records> {
        self.with(name, true, save, move |value| Some(Box::new(load(value)) as Handle))
    }

    /// Adds a part of each `T` that is `set` only once all nodes exist, and so may close cycles.
    pub fn links<T: ?Sized + 'static, V: Serialize + DeserializeOwned>(
        self,
        name: &'static str,
        get: impl Fn(&Node<T>) -> V,
        set: impl Fn(&Node<T>, V),
    ) -> Schema<impl Records> {
        let load = move |(node, links): (Node<T>, V)| {
            set(&node, links);
            None
        };
        self.with(name, false, move |node: &Node<T>| (node.clone(), get(node)), load)
    }

    fn with<T: ?Sized + 'static, Out: Serialize, In: DeserializeOwned>(
        self,
        name: &'static str,
        makes_node: bool,
        save: impl Fn(&Node<T>) -> Out,
        load: impl Fn(In) -> Option<Handle>,
    ) -> Schema<impl Records> {
        let Schema { version, mut kinds, records: earlier } = self;
        assert!(kinds.iter().all(|kind| kind.name != name), "the schema has two records `{name}`");
        let handle = TypeId::of::<Node<T>>();
        let made_twice = makes_node && kinds.iter().any(|k| k.makes_node && k.handle == handle);
        assert!(!made_twice, "the schema has two records for `{}`", type_name::<T>());
        let records = Then { earlier, kind: kinds.len(), save, load, types: PhantomData };
        kinds.push(Kind { name, handle, makes_node });
        Schema { version, kinds, records }
    }
}

/// Serialises as the node's value, not as its number.
struct ValueOf<T>(Node<T>);

impl<T: Serialize> Serialize for ValueOf<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(&self.0, serializer)
    }
}

/// How a [`Schema`] writes and reads each kind of record. It is a list of types, because serde's
/// methods are generic.
pub trait Records {
    #[doc(hidden)]
    fn write<S: Serializer>(&self, kind: usize, node: &dyn Any, to: S) -> Result<S::Ok, S::Error>;

    #[doc(hidden)]
    fn read<'de, D: Deserializer<'de>>(
        &self,
        kind: usize,
        from: D,
    ) -> Result<Option<Handle>, D::Error>;
}

impl Records for () {
    fn write<S: Serializer>(&self, _: usize, _: &dyn Any, _: S) -> Result<S::Ok, S::Error> {
        unreachable!("each kind has a record")
    }

    fn read<'de, D: Deserializer<'de>>(&self, _: usize, _: D) -> Result<Option<Handle>, D::Error> {
        unreachable!("each kind has a record")
    }
}

struct Then<R, T: ?Sized, In, Save, Load> {
    earlier: R,
    kind: usize,
    save: Save,
    load: Load,
    types: PhantomData<fn(&T, In)>,
}

impl<R, T, Out, In, Save, Load> Records for Then<R, T, In, Save, Load>
where
    R: Records,
    T: ?Sized + 'static,
    Out: Serialize,
    In: DeserializeOwned,
    Save: Fn(&Node<T>) -> Out,
    Load: Fn(In) -> Option<Handle>,
{
    fn write<S: Serializer>(&self, kind: usize, node: &dyn Any, to: S) -> Result<S::Ok, S::Error> {
        match node.downcast_ref() {
            Some(node) if kind == self.kind => (self.save)(node).serialize(to),
            _ => self.earlier.write(kind, node, to),
        }
    }

    fn read<'de, D: Deserializer<'de>>(
        &self,
        kind: usize,
        from: D,
    ) -> Result<Option<Handle>, D::Error> {
        if kind == self.kind {
            In::deserialize(from).map(&self.load)
        } else {
            self.earlier.read(kind, from)
        }
    }
}
