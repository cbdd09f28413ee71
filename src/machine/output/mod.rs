//! Object files and assembly.
//!
//! [`Symbols`] decides what each global is called and where it goes, and [`Contents`] turns
//! initialisers into bytes. Each function becomes [`Code`] or text on its own thread. Then
//! [`write_elf`] or [`write_assembly`] puts the pieces together.

mod assembler;
mod data;
mod eh_frame;
mod elf;
mod gas;
mod printer;
mod sections;
mod sum;
mod symbols;

pub use assembler::{Assembler, Branch, Code, Partner, Relocation};
pub use data::{Contents, Datum, Pointer};
pub(super) use eh_frame::Relocatable;
pub use elf::{ElfTarget, write_elf};
pub use gas::{Text, function_text, write_assembly};
pub use printer::Printer;
pub use sections::{Section, SectionKind};
pub use symbols::{Binding, RelocationModel, Symbols};
