//! The stages of compiling a function.

use std::fmt;
use std::str::FromStr;

/// A stage of compiling a function. Those from `Build` to `Schedule` are done block by block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Parses and verifies the function's IR.
    Read,
    /// Makes a block's DAG.
    Build,
    /// Simplifies the DAG. Left out at `-O0`.
    Combine,
    /// Leaves only the target's types and operations.
    Legalize,
    /// Simplifies what legalising made. Left out at `-O0`.
    Recombine,
    /// Covers the DAG with the target's patterns.
    Select,
    /// Puts the block's instructions in order.
    Schedule,
    /// Moves constants out of loops. Left out at `-O0`.
    Hoist,
    /// Allocates registers.
    Regalloc,
    /// Removes the allocator's needless moves. Left out at `-O0`.
    Tidy,
    /// Drops empty blocks, and moves cold ones out of the way.
    Layout,
    /// Lays out the frame, and replaces pseudo-instructions.
    Expand,
    /// Writes bytes or text.
    Emit,
}

impl Stage {
    /// The stages, in the order that they run.
    pub const ALL: [Self; 13] = {
        use Stage::*;
        [
            Read, Build, Combine, Legalize, Recombine, Select, Schedule, Hoist, Regalloc, Tidy,
            Layout, Expand, Emit,
        ]
    };

    /// The name that the command line uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Build => "build",
            Self::Combine => "combine",
            Self::Legalize => "legalize",
            Self::Recombine => "recombine",
            Self::Select => "select",
            Self::Schedule => "schedule",
            Self::Hoist => "hoist",
            Self::Regalloc => "regalloc",
            Self::Tidy => "tidy",
            Self::Layout => "layout",
            Self::Expand => "expand",
            Self::Emit => "emit",
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that is no stage's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no stage `{0}`; the stages are {all}", all = Stage::ALL.map(Stage::name).join(", "))]
pub struct UnknownStage(String);

impl FromStr for Stage {
    type Err = UnknownStage;

    fn from_str(name: &str) -> Result<Self, UnknownStage> {
        Self::ALL
            .into_iter()
            .find(|stage| stage.name() == name)
            .ok_or_else(|| UnknownStage(name.into()))
    }
}
