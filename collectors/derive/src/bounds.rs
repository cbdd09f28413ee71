//! Infers which generic parameters must implement the derived trait.
//!
//! Bounding each field's whole type would send the compiler round in circles on recursive types,
//! so the bounds go on the parameters, and only on those that a traced field may hold by value.

use syn::visit::{self, Visit};
use syn::{Generics, Ident, Type, TypePath, parse_quote};

use crate::shape::{Field, Shape};

/// Types that implement `Trace` whatever their arguments are. The names are only a hint: a wrong
/// guess leaves a bound out, which the compiler then reports.
const UNCONDITIONAL: &[&str] = &[
    "Node",
    "Weak",
    "Link",
    "Operands",
    "Operand",
    "WeakMap",
    "WeakSet",
    "Leaf",
    "PhantomData",
    "Rc",
    "Arc",
];

/// The type's generics, with the bounds that its `Trace` implementation needs.
pub fn for_trace(shape: &Shape) -> Generics {
    let mut generics = shape.input.generics.clone();
    let (predicates, library) = (&mut generics.make_where_clause().predicates, &shape.library);
    match &shape.bounds {
        Some(bounds) => predicates.extend(bounds.iter().cloned()),
        None => {
            for held in shape.traced_fields().flat_map(|field| parameters(shape, field, true)) {
                predicates.push(parse_quote!(#held: #library::Trace));
            }
        }
    }
    generics
}

/// As [`for_trace`], for `Portable`, which also depends on what handles lead to.
pub fn for_portable(shape: &Shape) -> Generics {
    let mut generics = for_trace(shape);
    let (predicates, library) = (&mut generics.make_where_clause().predicates, &shape.library);
    for field in shape.fields() {
        for parameter in parameters(shape, field, false) {
            predicates.push(match shape.is_traced(field) {
                true => parse_quote!(#parameter: #library::Portable),
                false => parse_quote!(#parameter: ::core::marker::Send),
            });
        }
    }
    generics
}

/// The parameters, and their associated types, that `field` mentions or, if `by_value`, may hold.
fn parameters<'a>(shape: &'a Shape, field: &Field<'a>, by_value: bool) -> Vec<&'a TypePath> {
    let mut finder = Finder { shape, by_value, found: Vec::new() };
    finder.visit_type(field.ty);
    finder.found
}

struct Finder<'a> {
    shape: &'a Shape<'a>,
    by_value: bool,
    found: Vec<&'a TypePath>,
}

impl Finder<'_> {
    /// Whether `ty` is a parameter or one of its associated types.
    fn is_parameter(&self, ty: &TypePath) -> bool {
        match &ty.qself {
            Some(owner) => matches!(&*owner.ty, Type::Path(owner) if self.is_parameter(owner)),
            None => (self.shape.input.generics.type_params())
                .any(|parameter| parameter.ident == ty.path.segments[0].ident),
        }
    }

    fn needs_no_bound(&self, name: &Ident) -> bool {
        let unconditional = UNCONDITIONAL.iter().any(|known| name == known);
        *name == self.shape.input.ident || self.by_value && unconditional
    }
}

impl<'a> Visit<'a> for Finder<'a> {
    fn visit_type(&mut self, ty: &'a Type) {
        match ty {
            Type::Path(path) if self.is_parameter(path) => self.found.push(path),
            Type::Path(TypePath { path, .. })
                if path.segments.last().is_some_and(|last| self.needs_no_bound(&last.ident)) => {}
            Type::Path(_)
            | Type::Array(_)
            | Type::Slice(_)
            | Type::Tuple(_)
            | Type::Paren(_)
            | Type::Group(_) => visit::visit_type(self, ty),
            _ => {}
        }
    }
}
