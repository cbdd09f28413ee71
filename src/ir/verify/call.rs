//! The rules for calls.

use super::metadata::{Role, is_fit};
use super::{Problem, attribute, require};
use crate::ir::lexer::unquote;
use crate::ir::metadata::Metadata;
use crate::ir::{
    Attribute, Body, Call, CallId, CallingConvention, CastOp, Constant, GlobalId, InlineAsm, Inst,
    Intrinsic, Keyword, Module, Op, Signature, TailKind, Type, Value,
};

pub(super) fn call(
    module: &Module,
    caller: GlobalId,
    body: &Body,
    inst: Inst,
    id: CallId,
) -> Result<(), Problem> {
    let (types, call) = (&module.types, &body.call(id));
    let signature @ Signature { result, params, variadic } = types.signature(call.signature);
    let (wanted, given) = (params.len(), call.args.len());
    require!(
        given == wanted || variadic && given > wanted,
        "the call needs {wanted} arguments, but has {given}"
    );
    for (position, (arg, &param)) in call.args.iter().zip(params).enumerate() {
        require!(
            arg.ty == param,
            "argument {} must have type '{}'",
            position + 1,
            types.display(param)
        );
    }
    let args = call.arg_attributes.iter().zip(call.args.iter().map(|arg| arg.ty));
    attribute::signature(types, call.attributes, (call.result_attributes, result), args)?;

    let is_declared = |attribute| {
        call.direct_callee().is_some_and(|callee| module[callee].attributes.has(attribute))
    };
    require!(
        !call.attributes.has(Attribute::Speculatable) || is_declared(Attribute::Speculatable),
        "only a call of a 'speculatable' function can be 'speculatable'"
    );

    let asm = match body.constants.get(call.callee.value) {
        Some(Constant::InlineAsm(asm)) => Some(asm),
        _ => None,
    };
    let labels = body.targets(inst).len().saturating_sub(1);
    if let Some(asm) = asm {
        inline_asm(module, asm, signature, call, labels)?;
    } else if let Some(intrinsic) = module.intrinsic(call) {
        intrinsic_call(module, body, intrinsic, id)?;
    } else {
        for (arg, attributes) in call.args.iter().zip(call.arg_attributes) {
            require!(arg.ty != Type::Metadata, "only intrinsics take metadata");
            require!(!attributes.has(Attribute::ImmArg), "only intrinsics take 'immarg'");
            require!(
                !attributes.has(Attribute::ElementType),
                "only intrinsics and assembly take 'elementtype'"
            );
        }
    }
    require!(
        asm.is_some() || matches!(body[inst].op, Op::Call(_)),
        "'callbr' needs inline assembly"
    );
    if call.tail == Some(TailKind::MustTail) {
        require!(asm.is_none(), "inline assembly cannot be 'musttail'");
        must_tail(module, caller, body, inst, call)?;
    }
    Ok(())
}

fn intrinsic_call(
    module: &Module,
    body: &Body,
    intrinsic: Intrinsic,
    id: CallId,
) -> Result<(), Problem> {
    let call = body.call(id);
    let declared = call.direct_callee().map(|callee| module[callee].value_type);
    require!(
        declared == Some(Type::Function(call.signature)),
        "this call does not match the intrinsic's signature"
    );
    for (position, arg) in call.args.iter().enumerate() {
        let is_literal = matches!(arg.value, Value::Int(_) | Value::Float(_));
        require!(
            is_literal || !intrinsic.needs_literal(position),
            "argument {} must be a literal",
            position + 1
        );
    }
    let at_most = |position: usize, most| {
        call.args[position].as_unsigned().is_some_and(|value| value <= most)
    };
    match intrinsic {
        Intrinsic::Prefetch => {
            require!(at_most(1, 1) && at_most(2, 3) && at_most(3, 1), "an argument is out of range")
        }
        Intrinsic::IsFpClass => require!(at_most(1, 0x3ff), "the mask of classes is out of range"),
        Intrinsic::NoAliasScopeDecl => {
            let list = match body.constants.get(call.args[0].value) {
                Some(&Constant::Metadata(list)) => list,
                _ => Metadata::Null,
            };
            let list = module.metadata_in(body, list);
            require!(
                list.items().len() == 1 && is_fit(module, list, Role::ScopeList),
                "the argument must list one scope"
            );
        }
        Intrinsic::LifetimeStart | Intrinsic::LifetimeEnd => {
            let is_slot = match call.args[0].value {
                Value::Inst(inst) => matches!(body[inst].op, Op::Alloca { .. }),
                value => value == Value::Poison,
            };
            require!(is_slot, "the argument must be an 'alloca'");
        }
        Intrinsic::Assume => {
            for bundle in body.bundles(id) {
                let tag = unquote(module.text(bundle.tag).as_bytes());
                let is_known = matches!(&*tag, b"align" | b"ignore" | b"separate_storage");
                require!(
                    is_known || Attribute::from_keyword(&tag).is_some(),
                    "an assumption must name an attribute"
                );
            }
        }
        Intrinsic::ThreadLocalAddress => {
            let is_thread_local = matches!(call.args[0].value, Value::Global(id) if module[id].thread_local.is_some());
            require!(is_thread_local, "the argument must be a thread-local global");
        }
        _ => {}
    }
    Ok(())
}

fn must_tail(
    module: &Module,
    caller: GlobalId,
    body: &Body,
    inst: Inst,
    call: &Call<'_>,
) -> Result<(), Problem> {
    let caller = module[caller].function().expect("only functions have bodies");
    let is_tail_convention =
        matches!(call.convention, CallingConvention::Tail | CallingConvention::SwiftTail);
    require!(
        caller.convention == call.convention
            && (is_tail_convention || caller.signature == call.signature),
        "a 'musttail' call must have its caller's type and calling convention"
    );
    let mut result = inst;
    let mut following = body.insts(body[inst].block).skip_while(|&other| other <= inst).peekable();
    let is_cast_of_result = |&next: &Inst| {
        body[next].op == Op::Cast(CastOp::Bitcast)
            && body.operands(next)[0].value == Value::Inst(inst)
    };
    if let Some(cast) = following.next_if(is_cast_of_result) {
        result = cast;
    }
    let returns_result = following.next().is_some_and(|next| {
        let is_result =
            |value| matches!(value, Value::Undef | Value::Poison) || value == Value::Inst(result);
        body[next].op == Op::Ret
            && body.operands(next).iter().all(|operand| is_result(operand.value))
    });
    require!(returns_result, "a 'musttail' call must be followed by a 'ret' of its result");
    Ok(())
}

/// Checks that the constraints describe the result, the arguments and the labels.
fn inline_asm(
    module: &Module,
    asm: &InlineAsm,
    signature: Signature<'_>,
    call: &Call<'_>,
    labels: usize,
) -> Result<(), Problem> {
    let (mut results, mut args, mut label_count, mut outputs) = (0, 0, 0, 0);
    let mut stage = 0;
    for constraint in asm.constraints.split(',').filter(|_| !asm.constraints.is_empty()) {
        let rest = constraint.trim_start_matches(['=', '~', '!']);
        let indirect = rest.starts_with('*');
        let codes = rest.trim_start_matches(['*', '&', '%']);
        let closed = codes.matches('{').count() == codes.matches('}').count();
        require!(!codes.is_empty() && closed, "malformed constraint '{constraint}'");
        let (order, takes_arg) = match &constraint[..constraint.len() - rest.len()] {
            "=" => (0, indirect),
            "" => (1, true),
            "!" => (1, false),
            "~" if codes.starts_with('{') => (2, false),
            _ => return Err(format!("malformed constraint '{constraint}'")),
        };
        require!(order >= stage, "constraints go in the order outputs, inputs, clobbers");
        require!(
            codes.parse().map_or(true, |tied: usize| order == 1 && tied < outputs),
            "'{constraint}' names no output"
        );
        stage = order;
        if takes_arg {
            let typed = call
                .arg_attributes
                .get(args)
                .map(|attributes| attributes.has(Attribute::ElementType));
            require!(
                typed.is_none_or(|typed| typed == indirect),
                "exactly the indirect operands need 'elementtype'"
            );
        }
        outputs += usize::from(order == 0);
        results += u64::from(order == 0 && !indirect);
        args += usize::from(takes_arg);
        label_count += usize::from(constraint.starts_with('!'));
    }
    let result_fits = match (results, signature.result) {
        (0, ty) | (_, ty @ Type::Void) => results == 0 && ty == Type::Void,
        (1, ty) => !matches!(ty, Type::Struct(_)),
        (_, ty) => matches!(ty, Type::Struct(_)) && module.types.member_count(ty) == results,
    };
    require!(result_fits, "the output constraints do not match the result");
    require!(
        args == signature.params.len() && !signature.variadic,
        "the constraints do not match the arguments"
    );
    // Older versions pass each label's address as an argument instead.
    require!(
        label_count == labels
            || label_count == 0
                && asm.constraints.matches(['i', 'X']).count() >= labels
                && call.args.iter().filter(|arg| arg.ty.is_ptr()).count() >= labels,
        "the constraints do not match the labels"
    );
    Ok(())
}
