//! How the IR's ways of naming addresses become numbers, in code and in data alike.

use cranelift_entity::EntityRef;

use crate::ir::{BlockAddress, Constants, Operand, Type, Types};

/// The number that stands for a block's address. The IR lets it be only compared, and jumped to by
/// `indirectbr`, which becomes a switch: that way, the allocator can put moves on every edge.
pub(crate) fn block_number(address: BlockAddress) -> i64 {
    address.index() as i64 + 1
}

/// The terms that a `getelementptr` over `ty` adds to its base: each is an index times a size.
pub(crate) fn element_steps<'a>(
    types: &'a Types,
    constants: &'a Constants,
    ty: Type,
    indices: &'a [Operand],
) -> impl Iterator<Item = (Operand, u64)> + 'a {
    let mut outer = None;
    indices.iter().map(move |&index| {
        let (inner, step) = match outer {
            Some(Type::Struct(id)) => {
                // In a vector of addresses, the field is the same in every lane.
                let field = constants.member(types, index, 0).unwrap_or(index);
                let field = field.as_unsigned().unwrap_or(0) as usize;
                (
                    types.structure(id).fields[field],
                    (Operand::int(64, 1), types.field_offsets(id)[field]),
                )
            }
            _ => {
                let element = outer.and_then(|outer| types.member(outer, 0)).unwrap_or(ty);
                (element, (index, types.size(element)))
            }
        };
        outer = Some(inner);
        step
    })
}
