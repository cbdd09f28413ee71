//! The addresses of thread-local variables, in the models of ELF.

use super::{Dag, Op, Value};
use crate::ir::TlsModel;
use crate::machine::{Access, Symbol, SymbolRef};

impl Dag<'_> {
    /// The address of `variable` in this thread, if it is thread-local. Where only the dynamic
    /// linker knows that, `look_up` calls `__tls_get_addr` with the argument that it is given.
    pub fn thread_local(
        &self,
        variable: SymbolRef,
        look_up: impl FnOnce(&Value) -> Value,
    ) -> Option<Value> {
        let Symbol::Global(id) = variable.symbol else { return None };
        let symbol = |access| self.symbol(SymbolRef { access, ..variable });
        let offset = match self.symbols.thread_local_model(id)? {
            TlsModel::LocalExec => symbol(Access::ThreadOffset),
            TlsModel::InitialExec => {
                self.load_invariant(self.pointer(), &symbol(Access::GotThreadOffset))
            }
            TlsModel::GeneralDynamic | TlsModel::LocalDynamic => {
                return Some(look_up(&symbol(Access::ThreadLookup)));
            }
        };
        Some(self.binary(Op::Add, &self.node(Op::ThreadPointer, self.pointer(), &[]), &offset))
    }
}
