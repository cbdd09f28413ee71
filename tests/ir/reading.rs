//! Reading and printing: what goes in comes out.

use unknot::ir::{Body, Op, Type};

use crate::support::{Result, Run, Tool, Trial, expect_same_text, tool, trial};
use crate::{link, parse, plain_trials, sample, through_llvm};

const OLD_CLANG: Tool = Tool::new("clang-14", "clang-14");

pub fn trials() -> Vec<Trial> {
    let mut trials = plain_trials![
        line_endings_do_not_matter,
        an_instruction_may_go_on_over_several_lines,
        older_forms_are_brought_up_to_date,
        intrinsics_need_no_declaration,
        braces_in_comments_and_strings_do_not_end_a_body,
        sizes_follow_the_data_layout,
        threads_agree_on_types_first_met_in_bodies,
        the_summary_answers_a_code_generator,
    ];
    let llvm = [tool::LLVM_AS, tool::LLVM_DIS];
    trials.push(trial("round_trip::everything", &llvm, || round_trip(&everything()?)));
    for target in ["x86_64-linux-gnu", "riscv64-linux-gnu", "msp430"] {
        for level in ["-O0", "-O2"] {
            let needs = [tool::CLANG, tool::LLVM_AS, tool::LLVM_DIS];
            let new = move || round_trip(&features(tool::CLANG, target, level)?);
            trials.push(trial(format!("round_trip::{target}{level}"), &needs, new));
            let old = move || reads_old_text(&features(OLD_CLANG, target, level)?);
            trials.push(trial(format!("clang_14::{target}{level}"), &[OLD_CLANG], old));
        }
    }
    trials
}

fn everything() -> Result<String> {
    Ok(std::fs::read_to_string(sample("everything.ll"))?)
}

fn features(clang: Tool, target: &str, level: &str) -> Result<String> {
    let flags = ["-target", target, level, "-g", "-w", "-S", "-emit-llvm", "-o", "-"];
    Ok(clang.command().args(flags).arg(sample("features.c")).run()?.text())
}

pub fn round_trip(text: &str) -> Result {
    expect_same_text(&through_llvm(text)?, &through_llvm(&link(&[text])?)?)
}

fn reads_old_text(text: &str) -> Result {
    let printed = link(&[text])?;
    assert!(text.contains("i8*") && !printed.contains("i8*"));
    assert_eq!(text.matches("call void @llvm.dbg.").count(), printed.matches("#dbg_").count());
    expect_same_text(&printed, &link(&[&printed])?)
}

fn line_endings_do_not_matter() -> Result {
    let clean = everything()?;
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    expect_same_text(&link(&[&clean])?, &link(&[&saved])?)
}

fn an_instruction_may_go_on_over_several_lines() -> Result {
    let text = "declare void @g()
        define void @f(i64 %n) {
          %p = inttoptr i64 %n to ptr| addrspace(1)
          %q = inttoptr i64 %n to i8|*
          %r = getelementptr i8, ptr %q|, i64 1
          call void @g()| nounwind
          call void @g()| [ \"tag\"() ]
          store i8 0, ptr %r, align 1|, !note !{}
          ret void
        }";
    expect_same_text(&link(&[&text.replace('|', "")])?, &link(&[&text.replace('|', "\n")])?)
}

fn older_forms_are_brought_up_to_date() -> Result {
    let printed = link(&["
        %s = type { %s*, void (%s*, ...)**, i8 addrspace(1)* }
        @p = global i8* bitcast (void ()* @f to i8*)
        declare void @llvm.lifetime.start.p0i8(i64 immarg, i8* nocapture)
        declare void @llvm.dbg.declare(metadata, metadata, metadata)
        define void @f() {
          %slot = alloca %s
          %bytes = bitcast %s* %slot to i8*
          call void @llvm.lifetime.start.p0i8(i64 24, i8* %bytes)
          call void @llvm.dbg.declare(metadata %s* %slot, metadata !0, metadata !DIExpression()), !dbg !0
          ret void
        }
        !0 = !{}"])?;
    for line in [
        "%s = type { ptr, ptr, ptr addrspace(1) }",
        "@p = global ptr @f",
        "call void @llvm.lifetime.start.p0i8(ptr %slot)",
        "#dbg_declare(ptr %slot, !0, !DIExpression(), !0)",
    ] {
        assert!(printed.contains(line), "no {line} in {printed}");
    }
    assert!(!printed.contains("llvm.dbg"));
    Ok(())
}

fn intrinsics_need_no_declaration() -> Result {
    let text = "define <2 x i8> @f(<2 x i8> %x) {
        %y = tail call noundef <2 x i8> @llvm.smax.v2i8(<2 x i8> <i8 1, i8 2>, <2 x i8> %x)
        ret <2 x i8> %y }";
    assert!(link(&[text])?.contains("declare <2 x i8> @llvm.smax.v2i8(<2 x i8>, <2 x i8>)"));
    Ok(())
}

fn braces_in_comments_and_strings_do_not_end_a_body() -> Result {
    let hidden = [
        "; } \"\n",
        "/* } \" \n { { */",
        "call void asm \"} ; \n}\", \"\"()",
        "%\"}\" = alloca { {}, i8 }",
    ];
    for text in hidden {
        let module =
            parse("a.ll", &format!("define void @f() {{ {text} ret void }} @after = global i8 0"))?;
        module.verify_bodies()?;
        assert!(module.global_named("after").is_some(), "{text}");
    }
    Ok(())
}

fn sizes_follow_the_data_layout() -> Result {
    let types =
        "@s = external global { i8, i64, [3 x ptr], <3 x i32>, x86_fp80, i24, <{ i8, i32 }> }";
    let layouts: [(&str, &[u64], u64); 3] = [
        ("e-i64:64-f80:128", &[0, 8, 16, 48, 64, 80, 84], 96),
        ("", &[0, 4, 16, 48, 64, 80, 84], 96),
        ("e-p:16:16-i32:16-i64:16-f80:16-v96:16-a:8", &[0, 2, 10, 16, 28, 38, 42], 48),
    ];
    let mut module = parse("a.ll", types)?;
    let ty = module.globals().next().ok_or("no global")?.1.value_type;
    let Type::Struct(id) = ty else { return Err("no structure".into()) };
    for (layout, offsets, size) in layouts {
        module.set_data_layout(layout.parse()?);
        assert_eq!((module.types().field_offsets(id), module.types().size(ty)), (offsets, size));
    }
    Ok(())
}

fn threads_agree_on_types_first_met_in_bodies() -> Result {
    let slots: String = (0..3000).map(|len| format!("alloca [{len} x {{ i8 }}]\n")).collect();
    let module = parse("a.ll", &format!("define void @f() {{ {slots} ret void }}"))?;
    let function = module.global_named("f").ok_or("no function")?;
    let read = || {
        let mut body = Body::default();
        module.read_body(function, &mut body).expect("the body is well formed");
        body.instructions().map(|(_, instruction)| instruction.op).collect::<Vec<Op>>()
    };
    let seen = std::thread::scope(|scope| {
        [read; 4].map(|read| scope.spawn(read)).map(|thread| thread.join().ok())
    });
    assert!(seen.iter().all(|ops| ops.as_ref() == Some(&read())));
    Ok(())
}

fn the_summary_answers_a_code_generator() -> Result {
    let module = parse("everything.ll", &everything()?)?;
    let flow = module.global_named("flow").ok_or("no function")?;
    assert_eq!(module.string_attribute(&module[flow].attributes, "frame-pointer"), Some("all"));
    assert_eq!(module.string_attribute(&module[flow].attributes, "flag"), Some(""));
    assert_eq!(module.string_attribute(&module[flow].attributes, "all"), None);
    assert!(module.is_pie());

    let mut body = Body::default();
    module.read_body(flow, &mut body)?;
    let branch = body.terminator(unknot::ir::Block::ENTRY);
    assert_eq!(module.branch_weights(&body, branch).as_deref(), Some(&[2000, 1][..]));
    assert_eq!(
        Vec::from_iter(body.addressed_blocks().iter().map(|entry| entry.1.as_u32())),
        [1, 2]
    );

    let references = module.references(module.global_named("choose").ok_or("no function")?);
    assert_eq!(Vec::from_iter(references.iter().map(|&id| &module[id].name)), ["start"]);
    Ok(())
}
