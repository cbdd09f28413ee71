//! Counting nodes by type.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{Inspection, Reach, short_name};
use crate::type_names::names_of;

/// How many nodes there are of each type. It displays as a table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// A row for each type, those with the most bytes first.
    pub rows: Vec<CensusRow>,
}

/// The nodes of one type.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CensusRow {
    /// The type's full name.
    pub type_name: &'static str,
    /// How many nodes there are.
    pub nodes: usize,
    /// How many of them are roots.
    pub roots: usize,
    /// How many of them a collection would free.
    pub garbage: usize,
    /// Their size, with their headers and the buffers that they own.
    pub bytes: usize,
}

impl Inspection {
    /// Counts the nodes by type.
    pub fn census(&self) -> Census {
        self.census_of(0..self.nodes.len())
    }

    pub(super) fn census_of(&self, nodes: impl IntoIterator<Item = usize>) -> Census {
        let mut rows = BTreeMap::new();
        for index in nodes {
            let (node, type_name) = (&self.nodes[index], self.snapshot.type_name(index));
            let row =
                rows.entry(type_name).or_insert(CensusRow { type_name, ..Default::default() });
            row.nodes += 1;
            row.roots += usize::from(node.reach == Reach::Root);
            row.garbage += usize::from(node.reach == Reach::Garbage);
            row.bytes += node.bytes;
        }
        let mut rows: Vec<_> = rows.into_values().collect();
        rows.sort_by_key(|row| Reverse(row.bytes));
        Census { rows }
    }
}

impl Census {
    /// The row of type `T`, or else of a cell around it, if there are any such nodes.
    pub fn of_type<T: ?Sized>(&self) -> Option<&CensusRow> {
        names_of::<T>().iter().find_map(|&name| self.rows.iter().find(|row| row.type_name == name))
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:>9} {:>9} {:>9} {:>11}  type", "nodes", "roots", "garbage", "all bytes")?;
        for CensusRow { type_name, nodes, roots, garbage, bytes } in &self.rows {
            write!(
                f,
                "\n{nodes:>9} {roots:>9} {garbage:>9} {bytes:>11}  {}",
                short_name(type_name)
            )?;
        }
        Ok(())
    }
}
