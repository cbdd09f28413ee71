//! What can go wrong in a query or a pass.

/// A failed query, or a pass caught by [`Manager::set_checking`](super::Manager::set_checking).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A result was asked for while it was being computed.
    #[error("analyses depend on each other: {}", path.join(" -> "))]
    Cycle {
        /// Each result asked for the next. The first and the last are the same.
        path: Vec<String>,
    },
    /// Queries nested past [`Manager::set_depth_limit`](super::Manager::set_depth_limit).
    #[error("queries nest more than {limit} deep at {result}; ask for inner results first")]
    TooDeep {
        /// The result that was refused.
        result: String,
        /// The limit in force.
        limit: usize,
    },
    /// A handle was used after its result was invalidated.
    #[error("a handle to a result of `{analysis}` was used after the result was invalidated")]
    StaleHandle {
        /// The analysis's type.
        analysis: &'static str,
    },
    /// A handle was used on a manager other than the one that made it.
    #[error("a handle to a result of `{analysis}` was used on another manager")]
    ForeignHandle {
        /// The analysis's type.
        analysis: &'static str,
    },
    /// A result that outlived a pass differs from a fresh one.
    #[error("pass `{pass}` claimed to preserve {result}, but changed it")]
    NotPreserved {
        /// The pass's name.
        pass: String,
        /// The result, which has been dropped.
        result: String,
    },
}
