//! A type's fields and `#[trace(..)]` attributes, in the form that the derives need.

use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::punctuated::Punctuated;
use syn::{
    Attribute, Data, DeriveInput, Error, Fields, GenericArgument, LitStr, Member, Path,
    PathArguments, Result, Token, Type, WherePredicate, parse_quote,
};

pub struct Shape<'a> {
    pub input: &'a DeriveInput,
    /// The path of the `unknot` crate.
    pub library: Path,
    pub leaf: bool,
    /// Bounds that replace the inferred ones.
    pub bounds: Option<Punctuated<WherePredicate, Token![,]>>,
    variants: Vec<Variant<'a>>,
}

struct Variant<'a> {
    path: TokenStream,
    fields: Vec<Field<'a>>,
}

pub struct Field<'a> {
    pub member: Member,
    /// The name that inspection shows: `next`, or `Pair.0` in an enum.
    pub label: String,
    pub ty: &'a Type,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Traced,
    Skipped,
    Operands,
}

impl<'a> Shape<'a> {
    pub fn parse(input: &'a DeriveInput) -> Result<Self> {
        let mut shape = Shape {
            input,
            library: parse_quote!(::unknot),
            leaf: false,
            bounds: None,
            variants: variants(input)?,
        };
        for attribute in ours(&input.attrs) {
            attribute.parse_nested_meta(|meta| {
                if meta.path.is_ident("leaf") {
                    shape.leaf = true;
                } else if meta.path.is_ident("crate") {
                    shape.library = meta.value()?.parse()?;
                } else if meta.path.is_ident("bound") {
                    let text: LitStr = meta.value()?.parse()?;
                    shape.bounds = Some(text.parse_with(Punctuated::parse_terminated)?);
                } else {
                    return Err(meta.error("expected `leaf`, `bound = \"..\"` or `crate = path`"));
                }
                Ok(())
            })?;
        }
        let allowed = usize::from(matches!(input.data, Data::Struct(_)) && !shape.leaf);
        if let Some(field) = shape.fields().filter(|f| f.role == Role::Operands).nth(allowed) {
            let message = "`#[trace(operands)]` goes on one field of a struct that is not a leaf";
            return Err(Error::new_spanned(field.ty, message));
        }
        let hides_handle =
            |field: &&Field| field.role == Role::Traced && names_handle(field.ty.to_token_stream());
        if let Some(field) = shape.fields().filter(|_| shape.leaf).find(hides_handle) {
            let message = "a leaf's handles are not traced, so cycles through this field would leak; \
                           for a destructor, use an `OnDrop` field in place of `#[trace(leaf)]`, \
                           or else mark this field `#[trace(skip)]`";
            return Err(Error::new_spanned(field.ty, message));
        }
        Ok(shape)
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.variants.iter().flat_map(|variant| &variant.fields)
    }

    pub fn is_traced(&self, field: &Field) -> bool {
        !self.leaf && field.role != Role::Skipped
    }

    pub fn traced_fields(&self) -> impl Iterator<Item = &Field<'a>> {
        self.fields().filter(|field| self.is_traced(field))
    }

    /// A `match` on `self` that runs `statement` on a reference to each traced field.
    pub fn for_each_traced(
        &self,
        statement: impl Fn(&Field, TokenStream) -> TokenStream,
    ) -> TokenStream {
        self.for_each(|field| self.is_traced(field), statement)
    }

    /// The same for the fields that are `chosen`. One that is not traced is not bound.
    pub fn for_each(
        &self,
        chosen: impl Fn(&Field) -> bool,
        statement: impl Fn(&Field, TokenStream) -> TokenStream,
    ) -> TokenStream {
        let arms = self.variants.iter().map(|Variant { path, fields }| {
            let fields = fields.iter().filter(|field| chosen(field));
            let (patterns, statements): (Vec<_>, Vec<_>) = fields
                .enumerate()
                .map(|(index, field)| {
                    let (member, binding) = (&field.member, format_ident!("__field{index}"));
                    let pattern =
                        if self.is_traced(field) { quote!(ref #binding) } else { quote!(_) };
                    (quote!(#member: #pattern), statement(field, binding.to_token_stream()))
                })
                .unzip();
            quote!(#path { #(#patterns,)* .. } => { #(#statements)* })
        });
        quote!(match *self { #(#arms)* })
    }
}

fn ours(attributes: &[Attribute]) -> impl Iterator<Item = &Attribute> {
    attributes.iter().filter(|attribute| attribute.path().is_ident("trace"))
}

fn variants(input: &DeriveInput) -> Result<Vec<Variant<'_>>> {
    match &input.data {
        Data::Struct(data) => {
            Ok(vec![Variant { path: quote!(Self), fields: fields("", &data.fields)? }])
        }
        Data::Enum(data) => (data.variants.iter())
            .map(|variant| {
                if let Some(attribute) = ours(&variant.attrs).next() {
                    let message = "put `#[trace(skip)]` on the variant's fields instead";
                    return Err(Error::new_spanned(attribute, message));
                }
                let name = &variant.ident;
                let fields = fields(&format!("{name}."), &variant.fields)?;
                Ok(Variant { path: quote!(Self::#name), fields })
            })
            .collect(),
        Data::Union(_) => Err(Error::new_spanned(
            &input.ident,
            "a union cannot be traced; if it holds no handles, write `unknot::leaf!(TheUnion);`",
        )),
    }
}

/// Whether a type is spelt with `Node<` or `Link<`.
fn names_handle(ty: TokenStream) -> bool {
    let tokens = Vec::from_iter(ty);
    tokens.iter().enumerate().any(|(index, token)| match (token, tokens.get(index + 1)) {
        (TokenTree::Group(group), _) => names_handle(group.stream()),
        (TokenTree::Ident(name), Some(TokenTree::Punct(next))) => {
            (name == "Node" || name == "Link") && next.as_char() == '<'
        }
        _ => false,
    })
}

/// Whether `ty` is a function pointer, perhaps in an `Option` or the like. No implementation can
/// cover those that take references, and they hold no handles anyway.
fn is_function(ty: &Type) -> bool {
    match ty {
        Type::FnPtr(_) => true,
        Type::Path(path) => path.path.segments.last().is_some_and(|last| {
            let is_wrapper = ["Option", "Vec", "Cell"].iter().any(|name| last.ident == name);
            let PathArguments::AngleBracketed(list) = &last.arguments else { return false };
            is_wrapper
                && matches!(list.args.first(), Some(GenericArgument::Type(ty)) if is_function(ty))
        }),
        _ => false,
    }
}

fn fields<'a>(prefix: &str, fields: &'a Fields) -> Result<Vec<Field<'a>>> {
    (fields.iter().zip(fields.members()))
        .map(|(field, member)| {
            let mut role = if is_function(&field.ty) { Role::Skipped } else { Role::Traced };
            for attribute in ours(&field.attrs) {
                attribute.parse_nested_meta(|meta| {
                    role = if meta.path.is_ident("skip") {
                        Role::Skipped
                    } else if meta.path.is_ident("operands") {
                        Role::Operands
                    } else {
                        return Err(meta.error("expected `skip` or `operands`"));
                    };
                    Ok(())
                })?;
            }
            let label = format!("{prefix}{}", member.to_token_stream());
            Ok(Field { member, label, ty: &field.ty, role })
        })
        .collect()
}
