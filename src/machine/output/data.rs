//! Turns variables' initialisers into bytes and pointers.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::sum::Sum;
use super::{RelocationModel, Section, SectionKind, Symbols};
use crate::diagnostic::Diagnostic;
use crate::ir::{
    Constant, GlobalId, GlobalKind, Linkage, Module, Operand, Type, UnnamedAddr, Value,
};

/// The most that one variable may take in the file.
const MAX_BYTES: u64 = 1 << 31;

/// A place in a [`Datum`] that the linker fills in.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    /// The place.
    pub offset: u64,
    /// Its size in bytes.
    pub size: u8,
    /// What it points at.
    pub target: GlobalId,
    /// What is added to that.
    pub addend: i64,
    /// Whether the address of the place itself is subtracted.
    pub is_relative: bool,
}

/// A piece of data.
#[derive(Clone, Debug)]
pub struct Datum<'a> {
    /// The variable that it is, if any.
    pub global: Option<GlobalId>,
    /// Its section. A common symbol has none.
    pub section: Option<Section<'a>>,
    /// Its alignment in bytes.
    pub align: u64,
    /// Its size in bytes.
    pub size: u64,
    /// Its first bytes. The rest are zero.
    pub bytes: Vec<u8>,
    /// Its pointers, in order.
    pub pointers: Vec<Pointer>,
}

/// Everything that a module defines, apart from functions.
#[derive(Clone, Debug, Default)]
pub struct Contents<'a> {
    /// The variables, and the lists of constructors and destructors.
    pub data: Vec<Datum<'a>>,
    /// Each alias or indirect function, with the definition that it lies in and its offset there.
    pub aliases: Vec<(GlobalId, GlobalId, i64)>,
}

impl<'a> Contents<'a> {
    /// Lays out the module's variables.
    pub fn new(symbols: Symbols<'a>) -> Result<Self, Diagnostic> {
        let module = symbols.module;
        let mut contents = Self::default();
        for (id, global) in module.globals() {
            let added = match (&global.kind, global.name.as_str()) {
                (_, "llvm.global_ctors") => {
                    contents.add_calls(module, id, SectionKind::Constructors)
                }
                (_, "llvm.global_dtors") => {
                    contents.add_calls(module, id, SectionKind::Destructors)
                }
                _ if !symbols.is_defined(id) => Some(()),
                (GlobalKind::Variable(_), _) => contents.add_variable(symbols, id),
                (GlobalKind::Alias(_) | GlobalKind::IFunc(_), _) => contents.add_alias(symbols, id),
                (GlobalKind::Function(_), _) => Some(()),
            };
            added.ok_or_else(|| {
                let message = "an object file cannot hold this value: it is over 2 GiB, or it \
                               computes with addresses in a way that linkers cannot";
                module.error(global.offset, message)
            })?;
        }
        contents.agree_on_sections();
        Ok(contents)
    }

    fn add_variable(&mut self, symbols: Symbols<'a>, id: GlobalId) -> Option<()> {
        let (module, global) = (symbols.module, &symbols.module[id]);
        let (types, variable) = (module.types(), global.variable()?);
        let align =
            global.align.unwrap_or_else(|| types.preferred_align(global.value_type)).bytes();
        // Distinct variables have distinct addresses, unless they are entries of a named section.
        let size = types.size(global.value_type).max(global.section.is_none().into());
        let mut datum =
            Datum { global: Some(id), section: None, align, size, bytes: vec![], pointers: vec![] };
        datum.write(module, 0, variable.initializer?)?;

        let is_zero = datum.pointers.is_empty() && datum.bytes.iter().all(|&byte| byte == 0);
        let is_relocated = symbols.model == RelocationModel::Pic
            && datum.pointers.iter().any(|pointer| !pointer.is_relative);
        let is_string = global.linkage == Linkage::Private
            && global.unnamed_addr == Some(UnnamedAddr::Global)
            && (align, global.comdat) == (1, None)
            && datum.pointers.is_empty()
            && datum.bytes.iter().position(|&byte| byte == 0) == Some(size.max(1) as usize - 1)
            && symbols.chosen_section(id, ".rodata").is_none();
        let (name, usual) = match (global.thread_local.is_some(), variable.constant) {
            (true, _) if is_zero => (".tbss", SectionKind::ThreadZero),
            (true, _) => (".tdata", SectionKind::ThreadData),
            (_, true) if is_relocated => (".data.rel.ro", SectionKind::Data),
            (_, true) if is_string => (".rodata.str1.1", SectionKind::Strings),
            (_, true) => (".rodata", SectionKind::ReadOnly),
            _ if is_zero => (".bss", SectionKind::Zero),
            _ => (".data", SectionKind::Data),
        };
        let kind = global.section.as_ref().map_or(usual, |name| {
            let implied = SectionKind::of_name(name).filter(|it| is_zero || !it.is_zero());
            // Other variables may share the section, and they need not be zero.
            implied.unwrap_or(match usual {
                SectionKind::Zero => SectionKind::Data,
                SectionKind::ThreadZero => SectionKind::ThreadData,
                other => other,
            })
        });
        if global.linkage != Linkage::Common || kind != SectionKind::Zero {
            datum.section = Some(symbols.section(id, name, kind));
        }
        self.data.push(datum);
        (size <= if kind.is_zero() { i64::MAX as u64 >> 16 } else { MAX_BYTES }).then_some(())
    }

    /// Adds the entries of `llvm.global_ctors` or `llvm.global_dtors`.
    fn add_calls(&mut self, module: &Module, id: GlobalId, kind: SectionKind) -> Option<()> {
        const DEFAULT_PRIORITY: u64 = 65535;
        let Some(list) = module[id].variable()?.initializer else { return Some(()) };
        let member = |whole, index| module.constants().member(module.types(), whole, index);
        let stem = if kind == SectionKind::Constructors { ".init_array" } else { ".fini_array" };
        for index in 0..module.types().member_count(list.ty) {
            let entry = member(list, index)?;
            let (priority, function) = (member(entry, 0)?.as_unsigned()?, member(entry, 1)?);
            if function.value == Value::Zero {
                break;
            }
            let name = match priority {
                DEFAULT_PRIORITY => stem.into(),
                _ => format!("{stem}.{priority:05}"),
            };
            let comdat = match member(entry, 2).map(|key| key.value) {
                Some(Value::Global(key)) => module[key].comdat,
                _ => None,
            };
            let (section, size) = (
                Some(Section { comdat, ..Section::new(name, kind) }),
                module.types().size(function.ty),
            );
            let mut datum =
                Datum { global: None, section, align: size, size, bytes: vec![], pointers: vec![] };
            datum.write(module, 0, function)?;
            self.data.push(datum);
        }
        Some(())
    }

    fn add_alias(&mut self, symbols: Symbols, id: GlobalId) -> Option<()> {
        let (target, offset) = symbols.leads_to(id).last()?;
        self.aliases.push((id, target, offset));
        let kind = &symbols.module[target].kind;
        let is_end = matches!(kind, GlobalKind::Variable(_) | GlobalKind::Function(_));
        (is_end && symbols.is_defined(target)).then_some(())
    }

    /// Makes a named section writable throughout, if any of its variables needs that.
    fn agree_on_sections(&mut self) {
        let sections = self.data.iter().filter_map(|datum| datum.section.as_ref());
        let writable: FxHashMap<_, _> = sections
            .filter(|section| section.kind == SectionKind::Data)
            .map(|section| (section.name.clone(), section.kind))
            .collect();
        for section in self.data.iter_mut().filter_map(|datum| datum.section.as_mut()) {
            section.kind = writable.get(&section.name).copied().unwrap_or(section.kind);
        }
    }
}

impl Datum<'_> {
    /// Writes the constant `value` at `offset`.
    fn write(&mut self, module: &Module, offset: u64, value: Operand) -> Option<()> {
        let (types, constants) = (module.types(), module.constants());
        let size = types.store_size(value.ty);
        match (value.value, constants.get(value.value), value.ty) {
            (Value::Zero | Value::Undef | Value::Poison, ..) => Some(()),
            (_, Some(Constant::Bytes(bytes)), _) => self.put(offset, bytes),
            (Value::Int(number), _, Type::Int(bits @ ..=64)) => {
                let unsigned = number as u64 & u64::MAX >> (64 - bits);
                self.put(offset, &unsigned.to_le_bytes()[..size as usize])
            }
            (_, _, Type::Array(_) | Type::Struct(_)) => (0..types.member_count(value.ty))
                .try_for_each(|index| {
                    let member = constants.member(types, value, index)?;
                    let start = match value.ty {
                        Type::Struct(id) => types.field_offsets(id)[index as usize],
                        _ => index.checked_mul(types.size(member.ty))?,
                    };
                    self.write(module, offset.checked_add(start)?, member)
                }),
            (_, _, Type::Vector(vector)) if types.bits(vector.element()) % 8 == 0 => {
                (0..u64::from(vector.lanes())).try_for_each(|index| {
                    let start = offset + index * types.store_size(vector.element());
                    self.write(module, start, constants.member(types, value, index)?)
                })
            }
            _ => match bits_of(module, value) {
                Some(bits) => {
                    let (_, bytes) = bits.to_bytes_le();
                    self.put(offset, &bytes[..bytes.len().min(size as usize)])
                }
                None => self.write_sum(Sum::of(module, value)?, offset, size),
            },
        }
    }

    fn write_sum(&mut self, sum: Sum, offset: u64, size: u64) -> Option<()> {
        let Some(target) = sum.plus else {
            let bytes = sum.addend.to_le_bytes();
            return self.put(offset, bytes.get(..size as usize).filter(|_| sum.minus.is_none())?);
        };
        // Only the distance from this very variable can be had, as that from the place.
        let is_relative = sum.minus.is_some();
        let addend = sum.addend.wrapping_add(if is_relative { offset as i64 } else { 0 });
        self.pointers.push(Pointer { offset, size: size as u8, target, addend, is_relative });
        (matches!(size, 2 | 4 | 8) && (!is_relative || sum.minus == self.global)).then_some(())
    }

    fn put(&mut self, offset: u64, bytes: &[u8]) -> Option<()> {
        let end = offset.checked_add(bytes.len() as u64).filter(|&end| end <= MAX_BYTES)? as usize;
        self.bytes.resize(self.bytes.len().max(end), 0);
        self.bytes[offset as usize..end].copy_from_slice(bytes);
        Some(())
    }
}

/// The bits of a constant number or vector of numbers, as an unsigned integer.
fn bits_of(module: &Module, value: Operand) -> Option<BigInt> {
    let types = module.types();
    let signed = match (value.value, module.constants().get(value.value), value.ty) {
        (Value::Zero | Value::Undef | Value::Poison, ..) => BigInt::ZERO,
        (Value::Int(number), ..) => number.into(),
        (Value::Float(bits), ..) => bits.into(),
        (_, Some(Constant::WideInt(number)), _) => number.clone(),
        (_, Some(&Constant::WideFloat(bits)), _) => bits.into(),
        (_, _, Type::Vector(vector)) => {
            (0..vector.lanes()).rev().try_fold(BigInt::ZERO, |bits, lane| {
                let lane = module.constants().member(types, value, lane.into())?;
                Some(bits << types.bits(lane.ty) | bits_of(module, lane)?)
            })?
        }
        _ => return None,
    };
    Some(signed & ((BigInt::from(1) << types.bits(value.ty)) - 1))
}
