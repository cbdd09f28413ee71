//! Builds a function through the API, with no IR text, and compiles it to x86-64 assembly.
//!
//! The function is Euclid's algorithm:
//!
//! ```c
//! unsigned long gcd(unsigned long a, unsigned long b) {
//!     while (b != 0) { unsigned long rest = a % b; a = b; b = rest; }
//!     return a;
//! }
//! ```

use unknot::compile::{Options, compile};
use unknot::ir::{BinaryOp, Block, IntPredicate, Linkage, Module, Operand, Type};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut module = Module::new("gcd");
    let gcd = module.add_function("gcd", Type::I64, &[Type::I64, Type::I64])?;

    // The closure adds the instructions. Then the body is verified, as one that was read would be.
    module.define(gcd, Linkage::External, |code| {
        let (test, step, done) = (code.add_block(), code.add_block(), code.add_block());
        code.jump(test);

        code.switch_to(test);
        let (a, b) = (code.phi(Type::I64), code.phi(Type::I64));
        let is_zero = code.icmp(IntPredicate::Eq, b, Operand::int(64, 0));
        code.branch(is_zero, done, step);

        code.switch_to(step);
        let rest = code.binary(BinaryOp::URem, a, b);
        code.jump(test);

        code.switch_to(done);
        code.ret(Some(a));

        code.add_incoming(a, code.param(0), Block::ENTRY);
        code.add_incoming(b, code.param(1), Block::ENTRY);
        code.add_incoming(a, b, step);
        code.add_incoming(b, rest, step);
    })?;

    let output = compile(&mut module, &Options::default())?;
    print!("{}", String::from_utf8(output.bytes)?);
    Ok(())
}
