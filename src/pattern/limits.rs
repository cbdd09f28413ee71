//! The sizes past which a description is refused. Each is far above what LLVM's targets need.

/// How deeply a tree may nest, counting the fragments that it is read through.
pub(super) const MAX_DEPTH: usize = 128;

/// How many nodes a tree may have once its fragments are expanded.
pub(super) const MAX_NODES: usize = 2048;

/// How many trees one pattern may become, through alternatives or through reordered operands.
pub(super) const MAX_ALTERNATIVES: usize = 4096;
