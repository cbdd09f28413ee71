//! Copying and filling memory: in line when it is short, and otherwise by the C library.

use smallvec::SmallVec;

use super::{Dag, Memory, Op, Value, ValueType, Values};

/// The most stores that are made in line.
const MAX_STORES: usize = 8;

impl Dag<'_> {
    /// Copies `bytes` bytes, and gives the chain after that. `memory` has what is known of both ends.
    pub fn copy_memory(
        &self,
        chain: &Value,
        to: &Value,
        from: &Value,
        bytes: &Value,
        memory: Memory,
        may_overlap: bool,
    ) -> Value {
        self.copy_in_line(chain, [to, from], bytes, memory, MAX_STORES).unwrap_or_else(|| {
            let name = if may_overlap { "memmove" } else { "memcpy" };
            self.call_on_memory(chain, name, [to, from], bytes)
        })
    }

    /// The same with no call, if `most` stores are enough.
    pub(super) fn copy_in_line(
        &self,
        chain: &Value,
        [to, from]: [&Value; 2],
        bytes: &Value,
        memory: Memory,
        most: usize,
    ) -> Option<Value> {
        let chunks = self.chunks(bytes, memory, true, most)?;
        let load =
            |&(offset, part): &(i64, Memory)| self.load(chain, &self.offset(from, offset), part);
        let loads: Values = chunks.iter().map(load).collect();
        let loaded = if loads.is_empty() { chain.clone() } else { self.merge(&loads) };
        Some(chunks.iter().zip(&loads).fold(loaded, |chain, (&(offset, part), value)| {
            self.store(&chain, value, &self.offset(to, offset), part)
        }))
    }

    /// Sets `bytes` bytes to `byte`, and gives the chain after that.
    pub fn fill_memory(
        &self,
        chain: &Value,
        to: &Value,
        byte: &Value,
        bytes: &Value,
        memory: Memory,
    ) -> Value {
        self.fill_in_line(chain, [to, byte], bytes, memory, MAX_STORES).unwrap_or_else(|| {
            self.call_on_memory(chain, "memset", [to, &self.zext(self.target.c_int(), byte)], bytes)
        })
    }

    /// The same with no call, if `most` stores are enough.
    pub(super) fn fill_in_line(
        &self,
        chain: &Value,
        [to, byte]: [&Value; 2],
        bytes: &Value,
        memory: Memory,
        most: usize,
    ) -> Option<Value> {
        let chunks = self.chunks(bytes, memory, byte.number().is_some(), most)?;
        let word = self.legality.word();
        let repeated = self.with_number(Op::Mul, &self.zext(word, byte), 0x0101_0101_0101_0101);
        Some(chunks.iter().fold(chain.clone(), |chain, &(offset, part)| {
            let value = self.splat(part.ty, &self.low_bits(part.ty.lane(), &repeated));
            self.store(&chain, &value, &self.offset(to, offset), part)
        }))
    }

    fn call_on_memory(
        &self,
        chain: &Value,
        name: &str,
        [to, other]: [&Value; 2],
        bytes: &Value,
    ) -> Value {
        let bytes = self.zext(self.pointer(), bytes);
        self.call_external(chain, name, ValueType::NONE, &[to, other, &bytes], Op::SignExtend).1
    }

    /// The offsets and accesses that cover `bytes` bytes, if that is a constant and `most` are enough.
    fn chunks(
        &self,
        bytes: &Value,
        memory: Memory,
        use_vectors: bool,
        most: usize,
    ) -> Option<SmallVec<(i64, Memory), MAX_STORES>> {
        let total = bytes.number()? as u64 & bytes.ty().mask();
        let is_free = self.target.ignores_alignment();
        let is_usable = |ty: &ValueType| {
            let is_wide = if ty.is_vector() {
                !use_vectors || !self.legality.holds(*ty)
            } else {
                ty.bits() > self.legality.word().bits()
            };
            !is_wide && (is_free || u64::from(ty.bytes()) <= memory.align())
        };
        let types =
            [ValueType::V2I64, ValueType::I64, ValueType::I32, ValueType::I16, ValueType::I8];
        let mut chunks = SmallVec::new();
        let mut done = 0;
        while done < total {
            let left = total - done;
            // One access that goes back over bytes already done beats several short ones.
            let reach = if is_free && !memory.is_volatile {
                left.checked_next_power_of_two()?.min(total)
            } else {
                left
            };
            let ty =
                types.into_iter().filter(is_usable).find(|ty| u64::from(ty.bytes()) <= reach)?;
            let offset = done.min(total - u64::from(ty.bytes()));
            if chunks.len() == most {
                return None;
            }
            chunks.push((offset as i64, memory.part(ty, offset)));
            done = offset + u64::from(ty.bytes());
        }
        Some(chunks)
    }
}
