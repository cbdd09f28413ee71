//! The few places where LLVM 17 and LLVM 22 give different results for one input.

/// Which release of `llvm-tblgen` is being matched: 17, until the input shows that it is for a
/// later one.
#[derive(Clone, Copy, Default)]
pub struct Release {
    is_later: bool,
    /// Something has been evaluated that a later release would have skipped.
    has_diverged: bool,
}

impl Release {
    pub const LATER: Self = Self { is_later: true, has_diverged: false };

    /// Notes that the input has a keyword or operator that LLVM 17 lacks.
    pub fn advance(&mut self) {
        self.is_later = true;
    }

    /// Whether `!and(0, x)` and `!or(-1, x)` leave `x` alone. Evaluating it may make anonymous defs.
    pub fn short_circuits(&mut self) -> bool {
        self.has_diverged |= !self.is_later;
        self.is_later
    }

    /// What is printed between a dag's operator and the operator's name.
    pub fn operator_name_mark(self) -> &'static str {
        if self.is_later { ":$" } else { ":" }
    }

    /// Whether the input should be evaluated afresh as [`Self::LATER`].
    pub fn needs_second_try(self, has_failed: bool) -> bool {
        self.has_diverged && (self.is_later || has_failed)
    }
}
