//! The collectors that can be chosen by name.

use std::fmt;
use std::str::FromStr;
use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use crate::{Arena, Collector, Cycle, Heap, Tracing};

/// The collectors that [`CollectorKind::own`] has been told of.
static OWN: Mutex<Vec<(OwnName, Factory)>> = Mutex::new(Vec::new());

type Factory = fn() -> Box<dyn Collector>;

/// The name of a collector that [`CollectorKind::own`] has been told of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OwnName(&'static str);

fn find_own(name: &str) -> Option<(OwnName, Factory)> {
    OWN.lock()
        .expect("nothing panics under the lock")
        .iter()
        .find(|(own, _)| own.0 == name)
        .copied()
}

/// A built-in collector, a bridge to another crate's, or one of your own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&'static str", try_from = "String")]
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
    /// One from [`CollectorKind::own`].
    Own(OwnName),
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

    /// The kind for a collector of your own. It goes by its [name](Collector::name), which no other
    /// collector may have.
    pub fn own<C: Collector + Default>() -> Self {
        let name = OwnName(C::default().name());
        if find_own(name.0).is_none() {
            OWN.lock()
                .expect("nothing panics under the lock")
                .push((name, || Box::new(C::default())));
        }
        Self::Own(name)
    }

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
            Self::Own(OwnName(name)) => name,
        }
    }

    /// Whether another crate decides what is garbage, working on a copy of the graph.
    ///
    /// Such a collector's figures include the cost of that copy.
    pub fn is_bridge(self) -> bool {
        !matches!(self, Self::Cycle | Self::Arena | Self::Tracing | Self::Own(_))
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
            Self::Own(name) => find_own(name.0).expect("`own` made the name").1(),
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
        let own = || find_own(name).map(|(own, _)| Self::Own(own));
        found.copied().or_else(own).ok_or_else(|| UnknownCollector(name.into()))
    }
}

impl TryFrom<String> for CollectorKind {
    type Error = UnknownCollector;

    fn try_from(name: String) -> Result<Self, UnknownCollector> {
        name.parse()
    }
}

impl From<CollectorKind> for &'static str {
    fn from(kind: CollectorKind) -> Self {
        kind.name()
    }
}
