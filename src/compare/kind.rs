//! The collectors that can be chosen by name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Arena, Collector, Cycle, Heap, Tracing};

/// A built-in collector, or a bridge to another crate's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CollectorKind {
    /// [`Cycle`], the default.
    #[default]
    Cycle,
    /// [`Arena`].
    Arena,
    /// [`Tracing`].
    Tracing,
    /// [`GcArena`](crate::GcArena).
    #[cfg(feature = "gc-arena")]
    GcArena,
    /// [`BaconRajan`](crate::BaconRajan).
    #[cfg(feature = "bacon-rajan")]
    BaconRajan,
}

impl CollectorKind {
    /// Every collector in this build, the default first.
    pub const ALL: &[Self] = &[
        Self::Cycle,
        Self::Arena,
        Self::Tracing,
        #[cfg(feature = "gc-arena")]
        Self::GcArena,
        #[cfg(feature = "bacon-rajan")]
        Self::BaconRajan,
    ];

    /// The name that `--collector` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cycle => "cycle",
            Self::Arena => "arena",
            Self::Tracing => "tracing",
            #[cfg(feature = "gc-arena")]
            Self::GcArena => "gc-arena",
            #[cfg(feature = "bacon-rajan")]
            Self::BaconRajan => "bacon-rajan",
        }
    }

    /// Whether another crate decides what is garbage, working on a copy of the graph.
    ///
    /// Such a collector's figures include the cost of that copy.
    pub fn is_bridge(self) -> bool {
        !matches!(self, Self::Cycle | Self::Arena | Self::Tracing)
    }

    /// A new collector of this kind, with default settings.
    pub fn collector(self) -> Box<dyn Collector> {
        match self {
            Self::Cycle => Box::new(Cycle::default()),
            Self::Arena => Box::new(Arena::default()),
            Self::Tracing => Box::new(Tracing::default()),
            #[cfg(feature = "gc-arena")]
            Self::GcArena => Box::new(crate::GcArena::default()),
            #[cfg(feature = "bacon-rajan")]
            Self::BaconRajan => Box::new(crate::BaconRajan::default()),
        }
    }

    /// A new heap under such a collector.
    pub fn heap(self) -> Heap {
        Heap::with_collector(self.collector())
    }

    /// A new heap that also logs its pauses and size, for [`Statistics`](super::Statistics).
    pub fn recorded_heap(self) -> Heap {
        let heap = self.heap();
        heap.record_history();
        heap
    }
}

impl fmt::Display for CollectorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no [`CollectorKind`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no collector named `{0}`")]
pub struct UnknownCollector(String);

impl FromStr for CollectorKind {
    type Err = UnknownCollector;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.iter().find(|kind| kind.name() == name);
        found.copied().ok_or_else(|| UnknownCollector(name.into()))
    }
}
