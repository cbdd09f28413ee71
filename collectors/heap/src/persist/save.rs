//! Finding a graph's nodes, putting them in an order that can be loaded, and writing them.

use std::any::Any;

use rustc_hash::FxHashMap;
use serde::ser::Error as _;
use serde::{Serialize, Serializer};

use super::handles::{InMode, Mention, Mode};
use super::sink::{Error, Sink};
use super::{FORMAT, Records, Schema};

impl<R: Records> Schema<R> {
    /// Something to give to a serialiser: `root`, which may be any value with handles in it, and
    /// every node that it reaches.
    ///
    /// Serialising fails if a node's type is not in the schema, or a cycle has no [`Self::links`].
    pub fn save<'a>(&'a self, root: &'a (impl Serialize + ?Sized)) -> impl Serialize + 'a {
        Saved { schema: self, root }
    }

    /// The kinds of record for `node` that make it, or else those that set its links.
    fn kinds_for(&self, node: &dyn Any, makes_node: bool) -> impl Iterator<Item = usize> {
        let wanted = (node.type_id(), makes_node);
        (0..self.kinds.len())
            .filter(move |&k| (self.kinds[k].handle, self.kinds[k].makes_node) == wanted)
    }
}

struct Saved<'a, R, Root: ?Sized> {
    schema: &'a Schema<R>,
    root: &'a Root,
}

struct Record<'a, R> {
    records: &'a R,
    kind: usize,
    node: &'a dyn Any,
}

impl<R: Records> Serialize for Record<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.records.write(self.kind, self.node, serializer)
    }
}

impl<R: Records, Root: Serialize + ?Sized> Serialize for Saved<'_, R, Root> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Saved { schema, root } = *self;
        let graph = Graph::find(schema, root).map_err(S::Error::custom)?;
        let order = graph.order().map_err(S::Error::custom)?;
        let nodes = || order.iter().map(|&index| &graph.nodes[index]);

        let mut records = Vec::new();
        for makes_node in [true, false] {
            for node in nodes().map(|node| &*node.handle) {
                let record = |kind| Record { records: &schema.records, kind, node };
                let kinds = schema.kinds_for(node, makes_node);
                records.extend(kinds.map(|kind| (schema.kinds[kind].name, record(kind))));
            }
        }
        let _saving =
            InMode::new(Mode::Saving(nodes().map(|node| node.address).zip(0..).collect()));
        (FORMAT, schema.version, records, root).serialize(serializer)
    }
}

/// The nodes to save, in the order in which they were found.
#[derive(Default)]
struct Graph {
    nodes: Vec<Mention>,
    indices: FxHashMap<usize, usize>,
    /// For each node, the addresses of those that must be loaded before it.
    needs: Vec<Vec<usize>>,
    /// The type that each node is held as, by handles of either strength.
    types: FxHashMap<usize, &'static str>,
}

impl Graph {
    /// Serialises everything once to no effect, to see which handles come by.
    fn find<R: Records>(
        schema: &Schema<R>,
        root: &(impl Serialize + ?Sized),
    ) -> Result<Self, Error> {
        let listing = InMode::new(Mode::Listing(Vec::new()));
        let mut graph = Graph::default();
        root.serialize(Sink)?;
        graph.add(listing.take_mentions())?;
        while let Some(Mention { handle, type_name, .. }) = graph.nodes.get(graph.needs.len()) {
            let missing = || Error::custom(format_args!("the schema has no node `{type_name}`"));
            let kind = schema.kinds_for(&**handle, true).next().ok_or_else(missing)?;
            schema.records.write(kind, &**handle, Sink)?;
            let mut mentions = listing.take_mentions();
            graph.needs.push(mentions.iter().map(|mention| mention.address).collect());
            for kind in schema.kinds_for(&**handle, false) {
                schema.records.write(kind, &**handle, Sink)?;
            }
            mentions.append(&mut listing.take_mentions());
            graph.add(mentions)?;
        }
        Ok(graph)
    }

    fn add(&mut self, mentions: Vec<Mention>) -> Result<(), Error> {
        for mention in mentions {
            let Mention { address, type_name, weak, .. } = mention;
            let known = *self.types.entry(address).or_insert(type_name);
            if known != type_name {
                return Err(Error::custom(format_args!(
                    "a node is held both as `{known}` and as `{type_name}`"
                )));
            }
            if !weak && *self.indices.entry(address).or_insert(self.nodes.len()) == self.nodes.len()
            {
                self.nodes.push(mention);
            }
        }
        Ok(())
    }

    /// The nodes' indices, each after those that it needs.
    fn order(&self) -> Result<Vec<usize>, Error> {
        #[derive(Clone, Copy)]
        enum State {
            Unseen,
            Waiting,
            Placed,
        }
        let mut states = vec![State::Unseen; self.nodes.len()];
        let mut order = Vec::with_capacity(self.nodes.len());
        // Each node with whether those that it needs have been placed.
        let mut pending: Vec<_> = (0..self.nodes.len()).rev().map(|node| (node, false)).collect();
        while let Some((node, ready)) = pending.pop() {
            match (states[node], ready) {
                (State::Placed, _) => {}
                (State::Unseen, _) => {
                    states[node] = State::Waiting;
                    pending.push((node, true));
                    let needs =
                        self.needs[node].iter().filter_map(|address| self.indices.get(address));
                    pending.extend(needs.rev().map(|&need| (need, false)));
                }
                (State::Waiting, true) => {
                    states[node] = State::Placed;
                    order.push(node);
                }
                (State::Waiting, false) => {
                    return Err(Error::custom(format_args!(
                        "a `{}` is on a cycle; mark one of the cycle's fields `#[serde(skip)]` and \
                         give it to `Schema::links`",
                        self.nodes[node].type_name
                    )));
                }
            }
        }
        Ok(order)
    }
}
