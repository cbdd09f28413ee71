//! Writes the `Portable` implementation.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use syn::spanned::Spanned;

use crate::bounds;
use crate::shape::Shape;

pub fn expand(shape: &Shape) -> TokenStream {
    let (library, name) = (&shape.library, &shape.input.ident);
    let generics = bounds::for_portable(shape);
    let (parameters, arguments, bounds) = generics.split_for_impl();
    // Checked in a body, because bounds on the fields' types would be circular.
    let checks = shape.fields().map(|field| {
        let ty = field.ty;
        match shape.is_traced(field) {
            true => quote_spanned!(ty.span()=> traced::<#ty>();),
            false => quote_spanned!(ty.span()=> untraced::<#ty>();),
        }
    });
    quote! {
        #[automatically_derived]
        unsafe impl #parameters #library::Portable for #name #arguments #bounds {
            #[allow(dead_code)]
            fn __check_fields(&self) {
                fn traced<T: #library::Portable + ?::core::marker::Sized>() {}
                fn untraced<T: ::core::marker::Send + ?::core::marker::Sized>() {}

                fn derived<T: #library::DerivedTrace + ?::core::marker::Sized>() {}
                derived::<Self>();
                #(#checks)*
            }
        }
    }
}
