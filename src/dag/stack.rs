//! Ways of reading the stack that several targets share.

use super::{Dag, Memory, Op, Payload, Replacement, Value};
use crate::machine::Slot;

impl Dag<'_> {
    /// Lowers `VaStart` where a `va_list` is one address: `offset` bytes into the incoming arguments.
    pub fn start_pointer_list(&self, node: &Value, offset: i64) -> Value {
        let first = self.offset(&self.slot(Slot::INCOMING), offset);
        self.store(&node.chain(), &first, &node.operand(0), Memory::aligned(first.ty()))
    }

    /// Lowers `VaArg` for such a list, in which each argument takes a multiple of `step` bytes and
    /// is aligned to that size, up to the stack's own alignment.
    pub fn next_in_pointer_list(&self, node: &Value, step: u64) -> Replacement {
        let (list, cursor) = (node.operand(0), Memory::aligned(self.pointer()));
        let bytes = u64::from(node.ty().bytes()).next_multiple_of(step);
        let align = bytes.next_power_of_two().min(self.target.stack_align());
        let next = self.load(&node.chain(), &list, cursor);
        let address = if align > step { self.round_up(&next, align) } else { next.clone() };
        let chain = self.store(&next, &self.offset(&address, bytes as i64), &list, cursor);
        self.load(&chain, &address, Memory::new(node.ty(), align)).into()
    }

    /// Lowers `FrameAddress` or `ReturnAddress`, given the function's own frame pointer, and the
    /// offsets from any frame pointer to its caller's and to the return address.
    pub fn walk_frames(&self, node: &Value, own: Value, [link, back]: [i64; 2]) -> Option<Value> {
        let Payload::Index(depth) = node.payload() else { return None };
        self.function().frame.has_pointer = true;
        let load = |frame: Value, offset| {
            self.load(&self.entry(), &self.offset(&frame, offset), Memory::aligned(self.pointer()))
        };
        let frame = (0..depth).fold(own, |frame, _| load(frame, link));
        Some(if node.op() == Op::FrameAddress { frame } else { load(frame, back) })
    }
}
