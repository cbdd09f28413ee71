//! Handles as numbers. Serde passes no context down, so the numbering in force is the thread's.

use std::any::{Any, type_name};
use std::cell::RefCell;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::{Link, Node, Weak};

/// A boxed `Node<T>`, where `T` may be unsized.
pub type Handle = Box<dyn Any>;

/// A handle that was met while serialising.
pub struct Mention {
    pub handle: Handle,
    pub address: usize,
    pub type_name: &'static str,
    pub weak: bool,
}

pub enum Mode {
    Idle,
    /// Handles are only being collected.
    Listing(Vec<Mention>),
    /// Each node's number, by its address.
    Saving(FxHashMap<usize, u64>),
    /// The nodes loaded so far.
    Loading(Vec<Handle>),
}

thread_local! {
    static MODE: RefCell<Mode> = const { RefCell::new(Mode::Idle) };
}

/// Puts a mode in force until it is dropped.
pub struct InMode(Mode);

impl InMode {
    pub fn new(mode: Mode) -> Self {
        InMode(MODE.replace(mode))
    }

    pub fn take_mentions(&self) -> Vec<Mention> {
        MODE.with_borrow_mut(|mode| match mode {
            Mode::Listing(mentions) => std::mem::take(mentions),
            _ => unreachable!("handles are being listed"),
        })
    }

    pub fn add_loaded(&self, node: Handle) {
        MODE.with_borrow_mut(|mode| match mode {
            Mode::Loading(nodes) => nodes.push(node),
            _ => unreachable!("a graph is being loaded"),
        });
    }
}

impl Drop for InMode {
    fn drop(&mut self) {
        MODE.replace(std::mem::replace(&mut self.0, Mode::Idle));
    }
}

/// The node's number, unless it is not one of those being saved.
fn number<T: ?Sized + 'static, E: ser::Error>(
    node: &Node<T>,
    weak: bool,
) -> Result<Option<u64>, E> {
    let address = Node::address(node);
    MODE.with_borrow_mut(|mode| match mode {
        Mode::Listing(mentions) => {
            let handle = Box::new(node.clone());
            mentions.push(Mention { handle, address, type_name: type_name::<T>(), weak });
            Ok(Some(0))
        }
        Mode::Saving(numbers) => Ok(numbers.get(&address).copied()),
        _ => Err(E::custom("a handle can only be serialised through `Schema::save`")),
    })
}

/// Writes the node's number. It fails outside [`Schema::save`](super::Schema::save).
impl<T: ?Sized + 'static> Serialize for Node<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let changed = || ser::Error::custom("the graph changed while it was being saved");
        serializer.serialize_u64(number(self, false)?.ok_or_else(changed)?)
    }
}

/// Reads a node's number. It fails outside [`Schema::load`](super::Schema::load).
impl<'de, T: ?Sized + 'static> Deserialize<'de> for Node<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = u64::deserialize(deserializer)?;
        let found = MODE.with_borrow(|mode| {
            let Mode::Loading(nodes) = mode else {
                return Err("a handle can only be deserialised through `Schema::load`".into());
            };
            let node = usize::try_from(number).ok().and_then(|index| nodes.get(index));
            let node = node.ok_or_else(|| format!("node {number} is used before its record"))?;
            let wrong_type = || format!("node {number} is not a `{}`", type_name::<T>());
            node.downcast_ref().cloned().ok_or_else(wrong_type)
        });
        found.map_err(de::Error::custom)
    }
}

/// Writes the node's number, or none if no strong handle in the saved graph leads to it.
impl<T: ?Sized + 'static> Serialize for Weak<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.upgrade().map_or(Ok(None), |node| number(&node, true))?.serialize(serializer)
    }
}

impl<'de, T: ?Sized + 'static> Deserialize<'de> for Weak<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Option::deserialize(deserializer)?.as_ref().map_or_else(Weak::new, Node::downgrade))
    }
}

impl<T: ?Sized + 'static> Serialize for Link<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(serializer)
    }
}

impl<'de, T: ?Sized + 'static> Deserialize<'de> for Link<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(Link::new)
    }
}
