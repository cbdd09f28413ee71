//! The pipeline: what is done to one function, stage by stage.

use std::fmt::{self, Display, Write};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::{FileType, OptLevel, Options, Stage};
use crate::dag::{Builder, Combiner, Dag, Rules, Selector, legalize};
use crate::diagnostic::Diagnostic;
use crate::graph::dot::{Dot, Style};
use crate::graph::rewrite::Report;
use crate::ir::{Body, GlobalId, Module};
use crate::machine::output::{Assembler, Code, Symbols, Text};
use crate::machine::{self, Allocator, Form, Function, Label, Strategy, Tidier};
use crate::target::Target;

static STANDARD_RULES: LazyLock<Rules> = LazyLock::new(Rules::standard);

/// A function as it goes into the file.
#[derive(Default)]
pub(super) enum Emitted {
    /// Another module defines it.
    #[default]
    Nothing,
    Code(Code),
    Text(Text),
}

/// All that came of a function. It is plain data, which leaves the worker's thread.
#[derive(Default)]
pub(super) struct Compiled {
    pub emitted: Emitted,
    pub dumps: String,
    pub warnings: Vec<String>,
}

/// One worker's tools, which keep their buffers from function to function.
pub(super) struct Pipeline<'a> {
    target: &'a dyn Target,
    options: &'a Options<'a>,
    body: Body,
    dag: Dag<'a>,
    combiner: Combiner,
    selector: Selector,
    allocator: Allocator,
    tidier: Tidier,
    assembler: Assembler,
    log: Log<'a>,
}

impl<'a> Pipeline<'a> {
    pub fn new(
        target: &'a dyn Target,
        symbols: Symbols<'a>,
        options: &'a Options,
    ) -> Result<Self, Diagnostic> {
        Ok(Self {
            target,
            options,
            body: Body::default(),
            dag: Dag::new(target, symbols),
            combiner: Combiner::default(),
            selector: Selector::new(target).map_err(|message| Diagnostic::new(None, message))?,
            allocator: Allocator::new(target),
            tidier: Tidier::new(target),
            assembler: Assembler::default(),
            log: Log::new(symbols.module, options),
        })
    }

    pub fn stage_times(&self) -> [Duration; Stage::ALL.len()] {
        self.log.times
    }

    pub fn compile(&mut self, id: GlobalId) -> Result<Compiled, Diagnostic> {
        let (target, symbols) = (self.target, self.dag.symbols);
        let optimize = self.options.level > OptLevel::O0;
        self.log.start(id);

        symbols.module.read_body(id, &mut self.body)?;
        self.log.after(Stage::Read, None, fmt::from_fn(|f| write_source(f, symbols.module, id)));
        if !symbols.is_defined(id) {
            return Ok(std::mem::take(&mut self.log.compiled));
        }

        self.dag.replace_function(id);
        self.dag.function().frame.has_pointer = self.options.keep_frame_pointer;
        let strategy = self.select_blocks(optimize);
        let mut function = self.dag.replace_function(id);
        if let Some((inst, message)) = self.dag.take_refusal() {
            return Err(symbols.module.error(self.body[inst].offset as usize, message));
        }
        self.log.finish_stage(Stage::Schedule, &mut function, Form::Virtual)?;

        if strategy == Strategy::Backtracking {
            machine::hoist_constants(target, &function);
        }
        self.log.after_pass(Stage::Hoist, &mut function, Form::Virtual)?;

        target.prepare(&mut function, strategy);
        let allocated = self.allocator.run(&mut function, strategy, self.options.verify);
        allocated.map_err(|fault| self.log.internal_error(Stage::Regalloc.name(), fault))?;
        self.log.after_pass(Stage::Regalloc, &mut function, Form::Allocated)?;

        if strategy == Strategy::Backtracking {
            self.tidier.run(&function);
        }
        self.log.after_pass(Stage::Tidy, &mut function, Form::Allocated)?;

        machine::lay_out(&mut function, optimize);
        self.log.after_pass(Stage::Layout, &mut function, Form::Allocated)?;

        if !machine::expand(target, &mut function) {
            return Err(symbols
                .module
                .error(symbols.module[id].offset, "a stack frame may take at most 2 GiB"));
        }
        self.log.after_pass(Stage::Expand, &mut function, Form::Expanded)?;

        machine::debug::map_code(target, symbols.module, &self.body, &mut function);
        self.log.compiled.emitted = match self.options.file_type {
            FileType::Assembly => Emitted::Text(target.function_text(symbols, &function)),
            FileType::Object => Emitted::Code(self.assembler.assemble(target, &function)),
        };
        self.log.after(
            Stage::Emit,
            None,
            fmt::from_fn(|f| f.write_str(&target.function_text(symbols, &function).lines)),
        );
        Ok(std::mem::take(&mut self.log.compiled))
    }

    /// Fills the function with machine blocks, until one is refused. Says how to allocate for it.
    fn select_blocks(&mut self, optimize: bool) -> Strategy {
        let Self { dag, log, combiner, selector, .. } = self;
        let rules = optimize.then(|| self.options.rules.unwrap_or(&STANDARD_RULES));
        let mut builder = Builder::new(dag, &self.body, optimize);
        selector.start_function();
        while let Some(block) = builder.next_block().filter(|_| !dag.has_refused()) {
            log.after_dag(Stage::Build, dag, block);

            if let Some(rules) = rules {
                log.note_fights(combiner.run(dag, rules, false));
                log.after_dag(Stage::Combine, dag, block);
            }

            let changed = legalize(dag);
            log.after_dag(Stage::Legalize, dag, block);
            if dag.has_refused() {
                break;
            }

            if let Some(rules) = rules {
                if changed {
                    log.note_fights(combiner.run(dag, rules, true));
                }
                log.after_dag(Stage::Recombine, dag, block);
            }

            selector.select(dag, block);
            let draw = |title| selector.to_dot(dag, title);
            log.after_graph(Stage::Select, Some(block), selector.selection(dag), draw);

            selector.schedule(dag, block);
            log.after(
                Stage::Schedule,
                Some(block),
                fmt::from_fn(|f| {
                    let function = dag.function();
                    function.write_block(function.block(block), f)
                }),
            );
        }
        // After `longjmp`, a value must still be in its spill slot, so none may be shared.
        if optimize && !builder.returns_twice() { Strategy::Backtracking } else { Strategy::Fast }
    }
}

/// Writes the lines that define a function.
fn write_source(f: &mut fmt::Formatter, module: &Module, id: GlobalId) -> fmt::Result {
    let (before, after) =
        module.source().text().split_at_checked(module[id].offset).unwrap_or_default();
    let rest = after.find("\n}").map_or(after, |end| &after[..end + 2]);
    writeln!(f, "{}{rest}", before.rsplit('\n').next().unwrap_or_default())
}

/// What happens between stages: timing, dumps and checks.
struct Log<'a> {
    module: &'a Module,
    options: &'a Options<'a>,
    function: Option<GlobalId>,
    /// The stages to print this function after.
    printed: &'a [Stage],
    compiled: Compiled,
    /// When the last stage ended, if stages are timed.
    clock: Option<Instant>,
    times: [Duration; Stage::ALL.len()],
}

impl<'a> Log<'a> {
    fn new(module: &'a Module, options: &'a Options) -> Self {
        let (function, printed, compiled, times) = Default::default();
        Self {
            module,
            options,
            function,
            printed,
            compiled,
            clock: options.time_stages.then(Instant::now),
            times,
        }
    }

    fn start(&mut self, id: GlobalId) {
        let Options { print_after, print_functions, .. } = self.options;
        let is_printed =
            print_functions.is_empty() || print_functions.contains(&self.module[id].name);
        self.function = Some(id);
        self.printed = if is_printed { print_after } else { &[] };
        self.compiled = Compiled::default();
    }

    fn name(&self) -> impl Display + use<'a> {
        self.function.map_or("", |id| &self.module[id].name).escape_debug()
    }

    /// Ends a stage whose `state` is text, which is drawn as one box.
    #[inline]
    fn after(&mut self, stage: Stage, block: Option<Label>, state: impl Display) {
        self.after_graph(stage, block, &state, |title| {
            let mut dot = Dot::new(title);
            dot.node(0, state.to_string().replace('\t', " "), Style::Plain);
            dot.finish()
        });
    }

    /// Ends a stage whose `state` is turned into DOT by `draw`, given a title.
    #[inline]
    fn after_graph(
        &mut self,
        stage: Stage,
        block: Option<Label>,
        state: impl Display,
        draw: impl Fn(String) -> String,
    ) {
        if let Some(last) = &mut self.clock {
            let now = Instant::now();
            self.times[stage as usize] += now - std::mem::replace(last, now);
        }
        if self.printed.contains(&stage) {
            self.print(stage, block, &state, &draw);
        }
    }

    #[cold]
    fn print(
        &mut self,
        stage: Stage,
        block: Option<Label>,
        state: &dyn Display,
        draw: &dyn Fn(String) -> String,
    ) {
        let block = block.map(|block| format!(", {block}")).unwrap_or_default();
        let title = format!("after {stage}: {}{block}", self.name());
        let text = if self.options.print_dot { draw(title.clone()) } else { state.to_string() };
        write!(self.compiled.dumps, "# {title}\n{text}").expect("a string takes any text");
    }

    fn after_dag(&mut self, stage: Stage, dag: &Dag, block: Label) {
        self.after_graph(stage, Some(block), dag, |title| dag.to_dot(title));
    }

    fn after_pass(
        &mut self,
        stage: Stage,
        function: &mut Function,
        form: Form,
    ) -> Result<(), Diagnostic> {
        self.after_graph(stage, None, &function, |title| function.to_dot(title));
        self.finish_stage(stage, function, form)
    }

    /// Runs the user's passes that follow `stage`, with a check before and after each.
    fn finish_stage(
        &self,
        stage: Stage,
        function: &mut Function,
        form: Form,
    ) -> Result<(), Diagnostic> {
        self.check(stage.name(), function, form)?;
        self.options.passes.iter().filter(|pass| pass.after == stage).try_for_each(|pass| {
            (pass.run)(function);
            self.check(pass.name, function, form)
        })
    }

    fn check(&self, pass: &str, function: &Function, form: Form) -> Result<(), Diagnostic> {
        let verdict = if self.options.verify { machine::verify(function, form) } else { Ok(()) };
        verdict.map_err(|fault| self.internal_error(pass, fault))
    }

    fn internal_error(&self, pass: &str, fault: String) -> Diagnostic {
        let offset = self.function.map_or(0, |id| self.module[id].offset);
        self.module
            .error(offset, format!("internal error after `{pass}` in `{}`: {fault}", self.name()))
    }

    fn note_fights(&mut self, report: Report) {
        for fight in report.fights {
            self.compiled.warnings.push(format!("in `{}`: {fight}", self.name()));
        }
    }
}
