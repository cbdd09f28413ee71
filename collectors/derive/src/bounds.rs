//! Infers which generic parameters must implement `Trace`.
//!
//! Bounding each field's whole type would send the compiler round in circles on recursive types,
//! so the bounds go on the parameters, and only on those that a traced field may hold by value.

use syn::visit::{self, Visit};
use syn::{Generics, Ident, Type, TypePath, parse_quote};

use crate::shape::Shape;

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
    let predicates = &mut generics.make_where_clause().predicates;
    if let Some(bounds) = &shape.bounds {
        predicates.extend(bounds.iter().cloned());
        return generics;
    }
    let mut finder = HeldParameters { shape, found: Vec::new() };
    shape.traced_fields().for_each(|field| finder.visit_type(field.ty));
    let library = &shape.library;
    for held in finder.found {
        predicates.push(parse_quote!(#held: #library::Trace));
    }
    generics
}

struct HeldParameters<'a> {
    shape: &'a Shape<'a>,
    found: Vec<&'a TypePath>,
}

impl HeldParameters<'_> {
    /// Whether `ty` is a parameter or one of its associated types.
    fn is_parameter(&self, ty: &TypePath) -> bool {
        match &ty.qself {
            Some(owner) => matches!(&*owner.ty, Type::Path(owner) if self.is_parameter(owner)),
            None => (self.shape.input.generics.type_params())
                .any(|parameter| parameter.ident == ty.path.segments[0].ident),
        }
    }

    fn needs_no_bound(&self, name: &Ident) -> bool {
        *name == self.shape.input.ident || UNCONDITIONAL.iter().any(|known| name == known)
    }
}

impl<'a> Visit<'a> for HeldParameters<'a> {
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
