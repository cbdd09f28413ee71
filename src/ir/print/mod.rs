//! The printer.

mod text;
