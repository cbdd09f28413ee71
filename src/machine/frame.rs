//! A function's stack frame, and how to unwind through it.

use super::PhysReg;

/// Names a piece of a [`Frame`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot(u32);

impl Slot {
    /// The function's own arguments that are on the stack.
    pub const INCOMING: Self = Self(0);
    /// The arguments on the stack of whichever call comes next.
    pub const OUTGOING: Self = Self(1);

    /// Its number, which is dense in its frame.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Extent {
    bytes: u64,
    align: u64,
    offset: u64,
}

/// A step in finding the caller's frame and registers. The call-frame address is the stack pointer
/// as it was before the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unwind {
    /// The call-frame address is this register plus this offset.
    FrameAddress(PhysReg, i32),
    /// The caller's value of this register is at this offset from the call-frame address.
    Saved(PhysReg, i32),
    /// This register holds the caller's value again.
    Reloaded(PhysReg),
    /// Notes the steps so far, before an epilogue.
    Remember,
    /// Returns to the noted steps, after an epilogue.
    Restore,
}

/// What a function keeps on the stack.
#[derive(Clone, Debug)]
pub struct Frame {
    slots: Vec<Extent>,
    /// The slot of the stack protector, which lies above all others.
    pub guard: Option<Slot>,
    /// Where a variadic function saves its argument registers.
    pub register_save_area: Option<Slot>,
    /// The bytes just below the incoming arguments, if it saves them there instead.
    pub below_arguments: u64,
    /// Where the function keeps the caller's frame pointer, on a target that gives that a slot.
    pub link: Option<Slot>,
    /// Whether the function makes calls that return.
    pub has_calls: bool,
    /// Whether the stack pointer moves between the prologue and the epilogue.
    pub is_dynamic: bool,
    /// Whether a register is set aside as the frame pointer.
    pub has_pointer: bool,
    /// The registers to preserve for the caller. Known after allocation.
    pub saved: Vec<PhysReg>,
    /// The bytes from the stack pointer to the top of the highest slot. Known after allocation.
    pub slot_bytes: u64,
    /// The steps that `UNWIND` instructions name.
    pub unwind_steps: Vec<Unwind>,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            slots: vec![Extent { bytes: 0, align: 1, offset: 0 }; 2],
            guard: None,
            register_save_area: None,
            below_arguments: 0,
            link: None,
            has_calls: false,
            is_dynamic: false,
            has_pointer: false,
            saved: Vec::new(),
            slot_bytes: 0,
            unwind_steps: Vec::new(),
        }
    }
}

impl Frame {
    /// The most that the slots of a frame may take.
    pub const MAX_BYTES: u64 = (1 << 31) - (1 << 16);

    /// Adds a slot. `align` is at most that of the stack.
    pub fn new_slot(&mut self, bytes: u64, align: u64) -> Slot {
        self.slots.push(Extent { bytes, align, offset: 0 });
        Slot(self.slots.len() as u32 - 1)
    }

    /// Notes a call whose arguments take `bytes` of the stack, aligned to `align`.
    pub fn note_call(&mut self, bytes: u64, align: u64) {
        let outgoing = &mut self.slots[Slot::OUTGOING.index()];
        outgoing.align = outgoing.align.max(align);
        outgoing.bytes = outgoing.bytes.max(bytes).next_multiple_of(outgoing.align);
        self.has_calls = true;
    }

    /// The size of `slot`.
    pub fn bytes(&self, slot: Slot) -> u64 {
        self.slots[slot.index()].bytes
    }

    /// The alignment of `slot`.
    pub fn align(&self, slot: Slot) -> u64 {
        self.slots[slot.index()].align
    }

    /// The greatest alignment of any slot.
    pub fn max_align(&self) -> u64 {
        self.slots.iter().map(|slot| slot.align).max().unwrap_or(1)
    }

    /// How far `slot` lies above the stack pointer that the prologue leaves.
    pub fn offset(&self, slot: Slot) -> u64 {
        self.slots[slot.index()].offset
    }

    /// Gives each slot its offset. Small ones come first, where short encodings reach them.
    pub(super) fn place_slots(&mut self) {
        let mut order: Vec<_> = (Slot::OUTGOING.0 + 1..self.slots.len() as u32).map(Slot).collect();
        order.sort_by_key(|&slot| (Some(slot) == self.guard, self.bytes(slot)));
        let mut top = self.bytes(Slot::OUTGOING);
        for slot in order {
            let slot = &mut self.slots[slot.index()];
            slot.offset = top.checked_next_multiple_of(slot.align).unwrap_or(u64::MAX);
            top = slot.offset.saturating_add(slot.bytes);
        }
        self.slot_bytes = top;
    }
}
