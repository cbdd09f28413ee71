//! Making a module and its functions with no text.

use cranelift_entity::EntityRef;

use super::body::{BlockData, CallData, LocalName};
use super::{
    Access, Attributes, BinaryOp, Block, Body, BodySource, CallingConvention, CastOp, Constant,
    Constants, Flags, FloatPredicate, Function, Global, GlobalId, GlobalKind, Inst, Instruction,
    IntPredicate, Intrinsic, Linkage, Module, Op, Operand, SignatureId, Span, Type, UnnamedAddr,
    Value, Variable, verify,
};
use crate::diagnostic::Diagnostic;

impl Module {
    /// Adds a variable, an alias or a function's declaration.
    ///
    /// # Errors
    /// If its name is taken, or if the verifier refuses it.
    pub fn add_global(&mut self, mut global: Global) -> Result<GlobalId, Diagnostic> {
        if let GlobalKind::Function(function) = &mut global.kind {
            let count = self.types.signature(function.signature).params.len();
            function.param_attributes.resize(count, Attributes::default());
            function.intrinsic = Intrinsic::from_name(&global.name);
            global.value_type = Type::Function(function.signature);
        }
        global.dso_local |= global.is_implicitly_local();
        let check = match (self.global_named(&global.name), &global.kind) {
            (Some(_), _) => Err("the name is taken".into()),
            (_, &GlobalKind::Alias(target)) => {
                verify::built_constant(self, &self.constants, target)
                    .and_then(|()| verify::alias_targets(self, target).map(drop))
            }
            (
                _,
                GlobalKind::Variable(Variable { initializer: Some(value), .. })
                | GlobalKind::IFunc(value),
            ) => verify::built_constant(self, &self.constants, *value),
            _ => Ok(()),
        };
        check
            .and_then(|()| verify::global(self, &global))
            .map_err(|problem| complaint(&global.name, &problem))?;
        let id = self.push_global(global);
        self.order.push(id);
        Ok(id)
    }

    /// Declares a function with no variadic arguments. [`define`](Self::define) gives it a body.
    ///
    /// # Errors
    /// If its name is taken, or is that of an intrinsic with another signature.
    pub fn add_function(
        &mut self,
        name: &str,
        result: Type,
        params: &[Type],
    ) -> Result<GlobalId, Diagnostic> {
        let signature = self.types.signature_of(result, params, false);
        self.add_global(Global::new(
            name,
            Type::Function(signature),
            GlobalKind::Function(Function::new(&self.types, signature)),
        ))
    }

    /// Adds a variable whose first value is `initializer`.
    ///
    /// # Errors
    /// If its name is taken, or if the initialiser is not a constant of this module.
    pub fn add_variable(
        &mut self,
        name: &str,
        initializer: Operand,
    ) -> Result<GlobalId, Diagnostic> {
        let variable = Variable { initializer: Some(initializer), ..Variable::default() };
        self.add_global(Global::new(name, initializer.ty, GlobalKind::Variable(variable)))
    }

    /// Adds a private constant that holds `text` and a null byte.
    ///
    /// # Errors
    /// If its name is taken.
    pub fn add_c_string(&mut self, name: &str, text: &str) -> Result<GlobalId, Diagnostic> {
        let ty = self.types.array_of(Type::I8, text.len() as u64 + 1);
        let bytes = self.add_constant(ty, Constant::Bytes(text.bytes().chain([0]).collect()));
        let variable = Variable { initializer: Some(bytes), constant: true, ..Variable::default() };
        let global = Global::new(name, ty, GlobalKind::Variable(variable));
        self.add_global(Global {
            linkage: Linkage::Private,
            unnamed_addr: Some(UnnamedAddr::Global),
            ..global
        })
    }

    /// Adds a constant of type `ty`, for use in initialisers.
    pub fn add_constant(&mut self, ty: Type, constant: Constant) -> Operand {
        self.constants.push(ty, constant)
    }

    /// Gives `function` the body that `build` makes, and the linkage `linkage`.
    ///
    /// ```
    /// use unknot::ir::{BinaryOp, Linkage, Module, Type};
    ///
    /// let mut module = Module::new("squares");
    /// let square = module.add_function("square", Type::I32, &[Type::I32])?;
    /// module.define(square, Linkage::External, |code| {
    ///     let product = code.binary(BinaryOp::Mul, code.param(0), code.param(0));
    ///     code.ret(Some(product));
    /// })?;
    /// # Ok::<(), unknot::diagnostic::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// If `function` is not a function's declaration, or if the verifier refuses the body.
    pub fn define(
        &mut self,
        function: GlobalId,
        linkage: Linkage,
        build: impl FnOnce(&mut FunctionBuilder<'_>),
    ) -> Result<(), Diagnostic> {
        let mut global = Global { linkage, ..self[function].clone() };
        let GlobalKind::Function(Function { body: slot @ None, .. }) = &mut global.kind else {
            return Err(complaint(&global.name, "it is not a function's declaration"));
        };
        let mut builder = FunctionBuilder::new(self, function);
        build(&mut builder);
        let mut body =
            builder.finish().map_err(|problem| complaint(&self[function].name, &problem))?;
        verify::body(self, function, &mut body)
            .map_err(|error| complaint(&self[function].name, &error.error().text))?;
        *slot = Some(BodySource::Built(Box::new(body)));
        global.dso_local |= global.is_implicitly_local();
        verify::global(self, &global).map_err(|problem| complaint(&global.name, &problem))?;
        self.globals[function] = global;
        Ok(())
    }
}

fn complaint(name: &str, problem: &str) -> Diagnostic {
    Diagnostic::new(None, format!("in '@{name}': {problem}"))
}

/// An instruction that has not yet been given its place in the body.
struct Draft {
    op: Op,
    ty: Type,
    block: Block,
    operands: Vec<Operand>,
    targets: Vec<Block>,
}

/// Appends instructions to the blocks of one function, starting in its entry block.
///
/// Its methods do not fail: [`Module::define`] reports the first mistake.
pub struct FunctionBuilder<'a> {
    module: &'a Module,
    params: &'a [Type],
    drafts: Vec<Draft>,
    calls: Vec<(SignatureId, CallingConvention)>,
    constants: Constants,
    block_count: usize,
    current: Block,
    problem: Option<String>,
}

impl<'a> FunctionBuilder<'a> {
    fn new(module: &'a Module, function: GlobalId) -> Self {
        Self {
            module,
            params: module.signature(function).params,
            drafts: Vec::new(),
            calls: Vec::new(),
            constants: Constants::default(),
            block_count: 1,
            current: Block::ENTRY,
            problem: None,
        }
    }

    /// The module, for its types and globals.
    pub fn module(&self) -> &'a Module {
        self.module
    }

    /// The parameter at `position`.
    pub fn param(&self, position: u32) -> Operand {
        Operand {
            ty: self.params.get(position as usize).copied().unwrap_or(Type::Void),
            value: Value::Param(position),
        }
    }

    /// The address of a global.
    pub fn address(&self, global: GlobalId) -> Operand {
        Operand { ty: Type::Ptr(self.module[global].address_space), value: Value::Global(global) }
    }

    /// A constant of type `ty`, for use in this function.
    pub fn constant(&mut self, ty: Type, constant: Constant) -> Operand {
        self.constants.push(ty, constant)
    }

    /// Adds an empty block after the others.
    pub fn add_block(&mut self) -> Block {
        self.block_count += 1;
        Block::new(self.block_count - 1)
    }

    /// Makes later instructions go at the end of `block`.
    pub fn switch_to(&mut self, block: Block) {
        self.current = block;
    }

    /// Appends any instruction but a call, with the operands and targets that `op` lists.
    /// `ty` is the type of the result where the operands do not imply it, and is otherwise ignored.
    pub fn append(&mut self, op: Op, ty: Type, operands: &[Operand], targets: &[Block]) -> Operand {
        if matches!(op, Op::Call(_) | Op::CallBr(_)) {
            self.refuse("calls are made with `call` or `call_indirect`");
        }
        self.draft(op, ty, operands.to_vec(), targets)
    }

    fn draft(
        &mut self,
        op: Op,
        stated: Type,
        operands: Vec<Operand>,
        targets: &[Block],
    ) -> Operand {
        let checked = operands.iter().try_for_each(|&operand| self.check(operand));
        let ty = checked.and_then(|()| {
            verify::result_type(&self.module.types, &self.constants, op, &operands, stated)
        });
        let ty = ty.unwrap_or_else(|problem| {
            self.refuse(problem);
            stated
        });
        self.drafts.push(Draft {
            op,
            ty,
            block: self.current,
            operands,
            targets: targets.to_vec(),
        });
        Operand { ty, value: Value::Inst(Inst::new(self.drafts.len() - 1)) }
    }

    fn refuse(&mut self, problem: impl Into<String>) {
        self.problem.get_or_insert_with(|| problem.into());
    }

    fn check(&self, operand: Operand) -> Result<(), String> {
        let ty = match operand.value {
            Value::Inst(inst) => self.drafts.get(inst.index()).map(|draft| draft.ty),
            Value::Param(position) => self.params.get(position as usize).copied(),
            _ => return verify::built_constant(self.module, &self.constants, operand),
        };
        let is_value = ty == Some(operand.ty) && operand.ty.is_data();
        if is_value { Ok(()) } else { Err("an operand is no value of this function".into()) }
    }

    /// An arithmetic or bitwise operation.
    pub fn binary(&mut self, op: BinaryOp, left: Operand, right: Operand) -> Operand {
        self.append(Op::Binary(op), left.ty, &[left, right], &[])
    }

    /// A comparison of integers or pointers.
    pub fn icmp(&mut self, predicate: IntPredicate, left: Operand, right: Operand) -> Operand {
        self.append(Op::ICmp(predicate), Type::I1, &[left, right], &[])
    }

    /// A floating-point comparison.
    pub fn fcmp(&mut self, predicate: FloatPredicate, left: Operand, right: Operand) -> Operand {
        self.append(Op::FCmp(predicate), Type::I1, &[left, right], &[])
    }

    /// A conversion to `ty`.
    pub fn cast(&mut self, op: CastOp, value: Operand, ty: Type) -> Operand {
        self.append(Op::Cast(op), ty, &[value], &[])
    }

    /// One of two values.
    pub fn select(&mut self, condition: Operand, if_true: Operand, if_false: Operand) -> Operand {
        self.append(Op::Select, if_true.ty, &[condition, if_true, if_false], &[])
    }

    /// A stack slot for one `ty`.
    pub fn alloca(&mut self, ty: Type) -> Operand {
        let align = self.module.types.preferred_align(ty);
        self.append(Op::Alloca { ty, align }, Type::PTR, &[Operand::int(32, 1)], &[])
    }

    fn access(&self, ty: Type) -> Access {
        Access { align: self.module.types.align(ty), ..Access::default() }
    }

    /// A load of a `ty` that is aligned as the ABI asks.
    pub fn load(&mut self, ty: Type, address: Operand) -> Operand {
        self.append(Op::Load(self.access(ty)), ty, &[address], &[])
    }

    /// A store that is aligned as the ABI asks.
    pub fn store(&mut self, value: Operand, address: Operand) {
        self.append(Op::Store(self.access(value.ty)), Type::Void, &[value, address], &[]);
    }

    /// `getelementptr`: the first index steps over `ty`, and the rest go inside it.
    pub fn element_address(&mut self, ty: Type, base: Operand, indices: &[Operand]) -> Operand {
        self.append(Op::GetElementPtr(ty), base.ty, &[&[base], indices].concat(), &[])
    }

    /// A call of `function`, with the calling convention and attributes that it declares.
    pub fn call(&mut self, function: GlobalId, args: &[Operand]) -> Operand {
        let Some(&Function { signature, convention, .. }) = self.module[function].function() else {
            self.refuse(format!("'@{}' is no function", self.module[function].name));
            return self.address(function);
        };
        self.call_indirect(signature, convention, self.address(function), args)
    }

    /// A call through the pointer `callee`.
    pub fn call_indirect(
        &mut self,
        signature: SignatureId,
        convention: CallingConvention,
        callee: Operand,
        args: &[Operand],
    ) -> Operand {
        let op = Op::Call(super::CallId::new(self.calls.len()));
        self.calls.push((signature, convention));
        self.draft(
            op,
            self.module.types.signature(signature).result,
            [&[callee], args].concat(),
            &[],
        )
    }

    /// A phi with no [incoming values](Self::add_incoming) yet.
    pub fn phi(&mut self, ty: Type) -> Operand {
        self.append(Op::Phi, ty, &[], &[])
    }

    /// Makes `phi` take `value` on the edge from the block `from`.
    pub fn add_incoming(&mut self, phi: Operand, value: Operand, from: Block) {
        let checked = self.check(value);
        match (phi.value, checked) {
            (_, Err(problem)) => self.refuse(problem),
            (Value::Inst(inst), _)
                if let Some(draft) = self.drafts.get_mut(inst.index())
                    && (draft.op, draft.ty) == (Op::Phi, value.ty) =>
            {
                draft.operands.push(value);
                draft.targets.push(from);
            }
            _ => self.refuse("an incoming value needs a phi of its type"),
        }
    }

    /// Ends the block with a jump.
    pub fn jump(&mut self, target: Block) {
        self.append(Op::Br, Type::Void, &[], &[target]);
    }

    /// Ends the block with a conditional branch.
    pub fn branch(&mut self, condition: Operand, if_true: Block, if_false: Block) {
        self.append(Op::Br, Type::Void, &[condition], &[if_true, if_false]);
    }

    /// Ends the block with a return.
    pub fn ret(&mut self, value: Option<Operand>) {
        self.append(Op::Ret, Type::Void, value.as_slice(), &[]);
    }

    /// Lays the instructions out block by block, and numbers their results.
    fn finish(self) -> Result<Body, String> {
        let Self { module, drafts, calls, constants, block_count, params, problem, .. } = self;
        problem.map_or(Ok(()), Err)?;
        let mut order: Vec<usize> = (0..drafts.len()).collect();
        order.sort_by_key(|&draft| drafts[draft].block);
        let mut places = vec![Inst::new(0); drafts.len()];
        order.iter().enumerate().for_each(|(place, &draft)| places[draft] = Inst::new(place));

        let mut body = Body { constants, ..Body::default() };
        let mut numbers = 0;
        let mut next_name = |is_needed: bool| {
            numbers += u32::from(is_needed);
            LocalName::Number(numbers.saturating_sub(1))
        };
        body.params.extend(params.iter().map(|_| next_name(true)));
        for run in order.chunk_by(|&a, &b| drafts[a].block == drafts[b].block) {
            let block = body.blocks.next_key();
            let ends = run.iter().position(|&draft| drafts[draft].op.is_terminator());
            if drafts[run[0]].block != block || ends != Some(run.len() - 1) {
                return Err(format!("{block} must end with its only terminator"));
            }
            let insts = Span::new(body.insts.len(), body.insts.len() + run.len());
            body.blocks.push(BlockData { insts, name: next_name(true) });
            for draft in run.iter().map(|&draft| &drafts[draft]) {
                draft.check_targets(block_count)?;
                draft.place(module, &calls, &places, next_name(draft.ty != Type::Void), &mut body);
            }
        }
        if body.blocks.len() != block_count {
            return Err(format!("{} is empty", body.blocks.next_key()));
        }
        Ok(body)
    }
}

impl Draft {
    fn check_targets(&self, block_count: usize) -> Result<(), String> {
        let wanted = match self.op {
            Op::Br => self.operands.len() + 1,
            Op::Switch | Op::Phi => self.operands.len(),
            Op::IndirectBr => self.targets.len(),
            _ => 0,
        };
        if self.targets.len() == wanted
            && self.targets.iter().all(|target| target.index() < block_count)
        {
            return Ok(());
        }
        Err(format!("this '{}' needs {wanted} blocks of this function", self.op.name()))
    }

    /// Appends the instruction to `body`. `places` says where each draft goes.
    fn place(
        &self,
        module: &Module,
        calls: &[(SignatureId, CallingConvention)],
        places: &[Inst],
        name: LocalName,
        body: &mut Body,
    ) {
        let &Self { mut op, ty, block, .. } = self;
        let operands = Span::new(body.operands.len(), body.operands.len() + self.operands.len());
        let targets = Span::new(body.targets.len(), body.targets.len() + self.targets.len());
        body.targets.extend(&self.targets);
        body.operands.extend(self.operands.iter().map(|&operand| match operand.value {
            Value::Inst(draft) => Operand { value: Value::Inst(places[draft.index()]), ..operand },
            _ => operand,
        }));
        if let Op::Call(id) = &mut op {
            let (signature, convention) = calls[id.index()];
            let declared = match self.operands[0].value {
                Value::Global(callee) => {
                    module[callee].function().filter(|callee| callee.signature == signature)
                }
                _ => None,
            };
            let first = body.attributes.len();
            body.attributes
                .extend(declared.into_iter().flat_map(|callee| &callee.param_attributes));
            body.attributes.resize(first + self.operands.len() - 1, Attributes::default());
            body.attributes.extend([
                declared.map(|callee| callee.result_attributes).unwrap_or_default(),
                Attributes::default(),
            ]);
            let (callee, attributes) =
                (operands.start() as u32, Span::new(first, body.attributes.len()));
            *id = body.calls.push(CallData {
                signature,
                convention,
                tail: None,
                callee,
                attributes,
                bundles: Span::default(),
            });
        }
        let (flags, debug_location) = (Flags::EMPTY, None.into());
        body.insts.push(Instruction {
            op,
            ty,
            flags,
            block,
            offset: 0,
            debug_location,
            operands,
            targets,
            name,
        });
    }
}
