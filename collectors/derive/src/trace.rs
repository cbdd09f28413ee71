//! Writes the `Trace` implementation, and the checks that make it sound.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Generics;
use syn::spanned::Spanned;

use crate::bounds;
use crate::shape::{Field, Role, Shape};

pub fn expand(shape: &Shape) -> TokenStream {
    let (library, name) = (&shape.library, &shape.input.ident);
    let generics = bounds::for_trace(shape);
    let (parameters, arguments, bounds) = generics.split_for_impl();

    // Spanned so that a missing implementation is reported at its field.
    let as_trace = |Field { ty, .. }: &Field| quote_spanned!(ty.span()=> <#ty as #library::Trace>);
    let trace = shape.for_each_traced(|field, value| {
        let field = as_trace(field);
        quote!(#field::trace(#value, __tracer);)
    });
    let trace_named = shape.for_each_traced(|field, value| {
        let (label, field) = (&field.label, as_trace(field));
        quote!(__tracer.field(#label, |__tracer| #field::trace_named(#value, __tracer));)
    });
    let untraced = shape.for_each(|field| !shape.is_traced(field), |Field { label, ty, .. }, _| {
        quote!(__tracer.field(#label, #library::Tracer::untraced::<#ty>);)
    });
    let owned_bytes = shape.for_each_traced(|field, value| {
        let field = as_trace(field);
        quote!(__bytes += #field::owned_bytes(#value);)
    });
    let fields = shape.traced_fields().map(as_trace);
    let plain = (!shape.leaf).then(|| drops_only_handles(shape));
    let no_drop = (!shape.leaf).then(|| reject_drop(shape));
    let operation = (shape.fields().find(|field| field.role == Role::Operands))
        .map(|field| operation(shape, &generics, field));

    quote! {
        #[automatically_derived]
        unsafe impl #parameters #library::Trace for #name #arguments #bounds {
            #[inline(always)]
            fn trace(&self, __tracer: &mut #library::Tracer) { #trace }

            fn trace_named(&self, __tracer: &mut #library::Tracer) { #trace_named #untraced }

            #[inline]
            fn owned_bytes(&self) -> usize {
                let mut __bytes = 0;
                #owned_bytes
                __bytes
            }

            #[inline]
            fn is_leaf(__depth: u32) -> bool { true #(&& #fields::is_leaf(__depth))* }

            #plain
        }
        #[automatically_derived]
        unsafe impl #parameters #library::DerivedTrace for #name #arguments #bounds {}
        #no_drop
        #operation
    }
}

/// Only for a type that has no `Drop` of its own.
fn drops_only_handles(shape: &Shape) -> TokenStream {
    let library = &shape.library;
    let fields = shape.fields().map(|field @ Field { ty, .. }| match shape.is_traced(field) {
        true => quote_spanned!(ty.span()=> <#ty as #library::Trace>::drops_only_handles()),
        false => quote!(!::core::mem::needs_drop::<#ty>()),
    });
    quote! {
        #[inline]
        fn drops_only_handles() -> bool { true #(&& #fields)* }
    }
}

/// Two implementations that overlap exactly when the type implements `Drop`. The compiler's error
/// shows the trait's name, so the name carries the advice.
fn reject_drop(shape: &Shape) -> TokenStream {
    let name = &shape.input.ident;
    let (parameters, arguments, bounds) = shape.input.generics.split_for_impl();
    quote! {
        const _: () = {
            #[allow(dead_code)]
            trait MoveItsDropIntoAnOnDropField {}
            #[allow(drop_bounds)]
            impl<T: ::core::ops::Drop + ?::core::marker::Sized> MoveItsDropIntoAnOnDropField for T {}
            impl #parameters MoveItsDropIntoAnOnDropField for #name #arguments #bounds {}
        };
    }
}

fn operation(shape: &Shape, generics: &Generics, field: &Field) -> TokenStream {
    let (library, name) = (&shape.library, &shape.input.ident);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    let Field { member, ty, .. } = field;
    let bounds = bounds.iter().flat_map(|clause| &clause.predicates);
    quote! {
        #[automatically_derived]
        unsafe impl #parameters #library::Operation for #name #arguments
        where Self: 'static, #(#bounds,)*
        {
            const FIELD: #library::OperandsField<Self> =
                <#ty as #library::IsOperands<Self>>::FIELD.at(::core::mem::offset_of!(Self, #member));
        }
    }
}
