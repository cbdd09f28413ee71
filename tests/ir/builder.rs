//! Making modules with no text.

use unknot::ir::{
    Attribute, BinaryOp, Block, FunctionBuilder, Global, GlobalKind, IntPredicate, Linkage, Module,
    Operand, Type, Value,
};

use crate::support::{Result, Trial, expect_same_text};
use crate::{link, plain_trials};

pub fn trials() -> Vec<Trial> {
    plain_trials![a_built_module_prints_as_its_text, mistakes_are_reported]
}

fn a_built_module_prints_as_its_text() -> Result {
    let mut module = Module::new("built");
    let text = module.add_c_string("text", "hi")?;
    let puts = module.add_function("puts", Type::I32, &[Type::PTR])?;
    let repeat = module.add_function("repeat", Type::I32, &[Type::I32])?;
    module.define(repeat, Linkage::Internal, |code| {
        let (again, done) = (code.add_block(), code.add_block());
        code.switch_to(again);
        let count = code.phi(Type::I32);
        let printed = code.call(puts, &[code.address(text)]);
        let next = code.binary(BinaryOp::Sub, count, Operand::int(32, 1));
        let more = code.icmp(IntPredicate::Sgt, next, Operand::int(32, 0));
        code.branch(more, again, done);
        code.add_incoming(count, code.param(0), Block::ENTRY);
        code.add_incoming(count, next, again);
        code.switch_to(done);
        code.ret(Some(printed));
        code.switch_to(Block::ENTRY);
        code.jump(again);
    })?;
    assert_eq!(module.references(repeat), [text, puts]);
    let mut printed = Vec::new();
    module.write(&mut printed)?;
    let expected = link(&[r#"
        @text = private unnamed_addr constant [3 x i8] c"hi\00"
        declare i32 @puts(ptr)
        define internal i32 @repeat(i32 %0) {
          br label %2
          %3 = phi i32 [ %0, %1 ], [ %5, %2 ]
          %4 = call i32 @puts(ptr @text)
          %5 = sub i32 %3, 1
          %6 = icmp sgt i32 %5, 0
          br i1 %6, label %2, label %7
          ret i32 %4
        }"#])?;
    expect_same_text(&expected, &String::from_utf8(printed)?)
}

fn mistakes_are_reported() -> Result {
    type Build = fn(&mut FunctionBuilder<'_>);
    let mistakes: [(Build, &str); 6] = [
        (|_| {}, "block0 is empty"),
        (|code| code.ret(None), "the function returns 'i8'"),
        (|code| code.ret(Some(code.param(1))), "no value of this function"),
        (
            |code| code.ret(Some(Operand { ty: Type::I8, value: Value::Int(300) })),
            "not a constant of type 'i8'",
        ),
        (|code| code.store(code.param(0), code.param(0)), "invalid operands for 'store'"),
        (|code| code.jump(Block::from_u32(4)), "blocks of this function"),
    ];
    let mut module = Module::new("built");
    let function = module.add_function("f", Type::I8, &[Type::I8])?;
    for (build, words) in mistakes {
        let message =
            module.define(function, Linkage::External, build).err().ok_or(words)?.to_string();
        assert!(message.contains("'@f'") && message.contains(words), "{message}");
    }
    assert!(module.add_variable("f", Operand::int(8, 0)).is_err());
    let declared = Operand { ty: Type::PTR, value: Value::Global(function) };
    assert!(
        module.add_global(Global::new("alias", Type::I8, GlobalKind::Alias(declared))).is_err()
    );
    let mut copy = Global { name: "copy".into(), ..module[function].clone() };
    copy.attributes = [Attribute::Memory].into_iter().collect();
    assert!(module.add_global(copy).is_err_and(|it| it.to_string().contains("needs an argument")));
    Ok(())
}
