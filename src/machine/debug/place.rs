//! DWARF expressions that say where a variable is.

use std::ops::Range;

use gimli::DwOp;
use gimli::write::{Address, Expression};

use crate::ir::metadata::{NodeKind, View};

/// LLVM's operation that ends an expression which covers only some bits of its variable.
const FRAGMENT: u64 = 0x1000;

/// What a `DIExpression` says.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Recipe {
    /// Each operation, with its argument or else 0.
    steps: Vec<(DwOp, u64)>,
    /// The bits of the variable that it is about, unless that is all.
    pub fragment: Option<Range<u64>>,
}

impl Recipe {
    /// `None` if `expression` is malformed, or has an operation that is not known here.
    pub fn read(expression: View) -> Option<Self> {
        expression.kind().filter(|&kind| kind == NodeKind::Expression)?;
        let (mut recipe, mut items) = (Self::default(), expression.items().map(View::unsigned));
        while let Some(code) = items.next() {
            if code? == FRAGMENT {
                let (start, size) = (items.next()??, items.next()??);
                recipe.fragment = Some(start..start.checked_add(size)?);
                return items.next().is_none().then_some(recipe);
            }
            let op = DwOp(code?.try_into().ok()?);
            let argument = match op {
                gimli::DW_OP_plus_uconst | gimli::DW_OP_constu | gimli::DW_OP_consts => {
                    items.next()??
                }
                gimli::DW_OP_deref_size => items.next()?.filter(|&bytes| bytes <= 8)?,
                gimli::DW_OP_deref | gimli::DW_OP_stack_value => 0,
                _ if (gimli::DW_OP_abs.0..=gimli::DW_OP_xor.0).contains(&op.0) => 0,
                _ => return None,
            };
            recipe.steps.push((op, argument));
        }
        Some(recipe)
    }

    /// Whether it gives a value by itself, and needs no address to start from.
    pub fn is_constant(&self) -> bool {
        matches!(
            self.steps[..],
            [(gimli::DW_OP_constu | gimli::DW_OP_consts, _), (gimli::DW_OP_stack_value, _)]
        )
    }
}

/// What a [`Recipe`] starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Nothing,
    /// An offset from a register, or else from the call-frame address, rounded up to `align`.
    Stack {
        register: Option<gimli::Register>,
        offset: i64,
        align: u64,
    },
    Static(Address),
    ThreadLocal(Address),
}

/// Where a variable is, or a fragment of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub base: Base,
    pub recipe: Recipe,
}

impl Part {
    fn write(&self, out: &mut Expression) {
        match self.base {
            Base::Nothing => {}
            Base::Stack { register, offset, align } => {
                match register {
                    Some(register) => out.op_breg(register, offset),
                    None => out.op_fbreg(offset),
                }
                if align > 1 {
                    out.op_plus_uconst(align - 1);
                    out.op_consts(-(align as i64));
                    out.op(gimli::DW_OP_and);
                }
            }
            Base::Static(address) => out.op_addr(address),
            Base::ThreadLocal(offset) => {
                out.op_addr(offset);
                out.op(gimli::DW_OP_form_tls_address);
            }
        }
        for &(op, argument) in &self.recipe.steps {
            match op {
                gimli::DW_OP_plus_uconst => out.op_plus_uconst(argument),
                gimli::DW_OP_constu => out.op_constu(argument),
                gimli::DW_OP_consts => out.op_consts(argument as i64),
                gimli::DW_OP_deref_size => out.op_deref_size(argument as u8),
                _ => out.op(op),
            }
        }
    }
}

/// The place of a variable that has these parts. `None` if there are none, or if they overlap.
pub(super) fn join(mut parts: Vec<Part>) -> Option<Expression> {
    parts.sort_by_key(|part| part.recipe.fragment.as_ref().map(|bits| bits.start));
    parts.dedup();
    let mut out = Expression::new();
    if let [whole @ Part { recipe: Recipe { fragment: None, .. }, .. }] = &parts[..] {
        whole.write(&mut out);
        return Some(out);
    }
    let end_piece = |out: &mut Expression, bits: u64| match bits {
        0 => {}
        _ if bits.is_multiple_of(8) => out.op_piece(bits / 8),
        _ => out.op_bit_piece(bits, 0),
    };
    let mut covered = 0;
    for part in &parts {
        let bits = part.recipe.fragment.as_ref().filter(|bits| !bits.is_empty())?;
        end_piece(&mut out, bits.start.checked_sub(covered)?);
        part.write(&mut out);
        end_piece(&mut out, bits.end - bits.start);
        covered = bits.end;
    }
    (covered > 0).then_some(out)
}
