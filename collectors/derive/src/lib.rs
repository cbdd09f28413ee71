//! The derive macros of Unknot. Use them through the `unknot` crate, which documents them.

mod bounds;
mod portable;
mod shape;
mod trace;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, parse_macro_input};

use shape::Shape;

/// Implements `Trace` by tracing every field. See the trait for the attributes.
#[proc_macro_derive(Trace, attributes(trace))]
pub fn derive_trace(input: TokenStream) -> TokenStream {
    derive(input, trace::expand)
}

/// Implements `Portable` for a type that derives `Trace`, after checking its fields.
#[proc_macro_derive(Portable, attributes(trace))]
pub fn derive_portable(input: TokenStream) -> TokenStream {
    derive(input, portable::expand)
}

fn derive(input: TokenStream, expand: fn(&Shape) -> proc_macro2::TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    Shape::parse(&input).map_or_else(Error::into_compile_error, |shape| expand(&shape)).into()
}
