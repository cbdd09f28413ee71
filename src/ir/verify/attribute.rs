//! Which attributes go with which types, and with each other.

use super::{Problem, require};
use crate::ir::Attribute::{self, *};
use crate::ir::{Attributes, Type, Types};

/// Of each of these, a parameter or result has at most one.
const EXCLUSIVE_ON_VALUES: &[&[Attribute]] = &[
    &[ByVal, InAlloca, Preallocated, ByRef, Nest, StructRet],
    &[ByVal, InAlloca, Preallocated, ByRef, Nest, InReg],
    &[SignExt, ZeroExt, NoExt],
    &[ReadNone, ReadOnly, WriteOnly],
    &[Writable, ReadNone, ReadOnly],
    &[StructRet, Returned],
];

/// Of each of these, a function has at most one.
const EXCLUSIVE_ON_FUNCTIONS: &[&[Attribute]] = &[
    &[NoInline, AlwaysInline],
    &[OptNone, OptSize],
    &[OptNone, MinSize],
    &[OptNone, OptDebug],
    &[Ssp, SspReq, SspStrong],
];

fn exclusive(attributes: &Attributes, groups: &[&[Attribute]]) -> Result<(), Problem> {
    for group in groups {
        let mut present = group.iter().filter(|&&attribute| attributes.has(attribute));
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            return Err(format!("'{first}' and '{second}' cannot go together"));
        }
    }
    Ok(())
}

/// Whether `ty` is floating-point, or a vector, array or uniform structure of such.
pub(super) fn holds_floats(types: &Types, ty: Type) -> bool {
    match ty {
        Type::Array(id) => holds_floats(types, types.array(id).element),
        Type::Struct(id) if let [first, rest @ ..] = types.structure(id).fields => {
            first.scalar().is_float() && rest.iter().all(|field| field == first)
        }
        _ => ty.scalar().is_float(),
    }
}

/// Attributes that were built, and not read, have no text for an argument.
#[inline]
fn has_arguments(attributes: &Attributes) -> Result<(), Problem> {
    let is_built = attributes.spelling.range().is_empty();
    match attributes.kinds.iter().take_while(|_| is_built).find(|it| it.has_text()) {
        Some(attribute) => {
            Err(format!("'{attribute}' needs an argument, which only text can give"))
        }
        None => Ok(()),
    }
}

/// Checks the attributes of one parameter, argument or result of type `ty`.
#[inline]
fn value(types: &Types, attributes: &Attributes, ty: Type) -> Result<(), Problem> {
    has_arguments(attributes)?;
    let shown = types.display(ty);
    require!(
        attributes.align.is_none() || ty.scalar().is_ptr(),
        "'align' does not apply to '{shown}'"
    );
    let mut count = 0;
    for attribute in attributes.kinds.iter() {
        let fits = match attribute {
            NoUndef => ty != Type::Void,
            SignExt | ZeroExt | NoExt | AllocAlign => ty.is_int(),
            Range => ty.scalar() == Type::Int(attributes.range_bits),
            NoFpClass => holds_floats(types, ty),
            InReg | ImmArg | Returned | AlignStack | NoFree | SwiftSelf | SwiftAsync => true,
            ByVal | StructRet | ByRef | InAlloca | Preallocated => {
                let sized = attributes.pointee.is_some_and(|pointee| types.is_sized(pointee));
                require!(sized, "'{attribute}' needs a type with a size");
                ty.is_ptr()
            }
            NonNull => ty.scalar().is_ptr(),
            _ => ty.is_ptr(),
        };
        require!(fits, "'{attribute}' does not apply to '{shown}'");
        count += usize::from(attribute != NoUndef);
    }
    if count > 1 { exclusive(attributes, EXCLUSIVE_ON_VALUES) } else { Ok(()) }
}

/// Checks the attributes of a function or a call: its own, its result's and its parameters'.
pub(super) fn signature<'a>(
    types: &Types,
    own: &Attributes,
    result: (&Attributes, Type),
    params: impl Iterator<Item = (&'a Attributes, Type)> + Clone,
) -> Result<(), Problem> {
    value(types, result.0, result.1)?;
    let mut seen = Attributes::default();
    for (position, (attributes, ty)) in params.clone().enumerate() {
        value(types, attributes, ty)?;
        for once in [StructRet, Returned, Nest] {
            require!(
                !(attributes.has(once) && seen.has(once)),
                "only one parameter may be '{once}'"
            );
        }
        require!(
            position < 2 || !attributes.has(StructRet),
            "only the first two parameters may be 'sret'"
        );
        require!(
            ty == result.1 || !attributes.has(Returned),
            "a 'returned' parameter must have the result's type"
        );
        seen.kinds = seen.kinds.union(attributes.kinds);
    }
    if own.kinds.is_empty() {
        return Ok(());
    }
    has_arguments(own)?;
    for position in own.size_params.into_iter().flatten() {
        let is_int = params.clone().nth(position.into()).is_some_and(|(_, ty)| ty.is_int());
        require!(is_int, "'allocsize' must name integer parameters");
    }
    require!(own.has(NoInline) || !own.has(OptNone), "'optnone' needs 'noinline'");
    exclusive(own, EXCLUSIVE_ON_FUNCTIONS)
}
