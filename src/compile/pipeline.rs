//! The pipeline: what is done to one function, stage by stage.

use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use super::log::{Compiled, Emitted, Log};
use super::{FileType, OptLevel, Options, Stage};
use crate::dag::{Builder, Combiner, Dag, Rules, Selector, legalize};
use crate::diagnostic::Diagnostic;
use crate::ir::{Body, GlobalId, Module};
use crate::machine::output::{Assembler, Symbols};
use crate::machine::{self, Allocator, Form, Strategy, Tidier};
use crate::target::Target;

static STANDARD_RULES: LazyLock<Rules> = LazyLock::new(Rules::standard);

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

    /// A failure comes with the dumps that were made before it.
    pub fn compile(&mut self, id: GlobalId) -> Result<Compiled, Diagnostic> {
        let outcome = self.run_stages(id);
        let compiled = std::mem::take(&mut self.log.compiled);
        match outcome {
            Ok(()) => Ok(compiled),
            Err(error) if compiled.dumps.is_empty() => Err(error),
            Err(error) => Err(error.with_note(None, format!("until then:\n{}", compiled.dumps))),
        }
    }

    fn run_stages(&mut self, id: GlobalId) -> Result<(), Diagnostic> {
        let (target, symbols) = (self.target, self.dag.symbols);
        let optimize = self.options.level > OptLevel::O0;
        self.log.start(id);

        symbols.module.read_body(id, &mut self.body)?;
        self.log.after(Stage::Read, None, fmt::from_fn(|f| write_source(f, symbols.module, id)));
        if !symbols.is_defined(id) {
            return Ok(());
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
        Ok(())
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
