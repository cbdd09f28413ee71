//! Machine instructions, the passes over them, and the files that they are written to.
//!
//! A [`Function`] is blocks of instructions, both of them nodes. It starts in SSA form over virtual
//! registers, and is then [allocated](Allocator), [tidied](Tidier), [laid out](lay_out), [expanded](expand) and
//! [written](output). What these steps need of a target is the trait [`Isa`].

pub(crate) mod address;
pub mod debug;
pub mod description;
mod expand;
mod frame;
mod function;
mod hoist;
mod inst;
mod isa;
mod layout;
mod operand;
pub mod output;
mod print;
mod regalloc;
mod tidy;
mod verify;

pub use description::{Description, Opcode, PhysReg};
pub use expand::{Expander, Expansion, expand};
pub use frame::{Frame, Slot, Unwind};
pub use function::{Function, JumpTable};
pub use hoist::hoist_constants;
pub use inst::{Block, Inst, Operands, Origin, Placement};
pub use isa::{Isa, RegisterUse};
pub use layout::lay_out;
pub use operand::{Access, Label, Operand, Role, Symbol, SymbolRef, VReg};
pub use print::InstText;
pub use regalloc::{Allocator, Strategy};
pub use tidy::Tidier;
pub use verify::{Form, verify};
