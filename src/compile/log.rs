//! What comes of a function, and what happens between its stages.

use std::fmt::{Display, Write};
use std::time::{Duration, Instant};

use super::{Options, Stage};
use crate::dag::Dag;
use crate::diagnostic::Diagnostic;
use crate::graph::dot::{Dot, Style};
use crate::graph::rewrite::Report;
use crate::ir::{GlobalId, Module};
use crate::machine::output::{Code, Text};
use crate::machine::{self, Form, Function, Label};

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

/// What happens between stages: timing, dumps and checks.
pub(super) struct Log<'a> {
    module: &'a Module,
    options: &'a Options<'a>,
    function: Option<GlobalId>,
    /// The stages to print this function after.
    printed: &'a [Stage],
    pub compiled: Compiled,
    /// When the last stage ended, if stages are timed.
    clock: Option<Instant>,
    pub times: [Duration; Stage::ALL.len()],
}

impl<'a> Log<'a> {
    pub fn new(module: &'a Module, options: &'a Options) -> Self {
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

    pub fn start(&mut self, id: GlobalId) {
        let Options { print_after, print_functions, .. } = self.options;
        let is_printed =
            print_functions.is_empty() || print_functions.contains(&self.module[id].name);
        self.function = Some(id);
        self.printed = if is_printed { print_after } else { &[] };
    }

    fn name(&self) -> impl Display + use<'a> {
        self.function.map_or("", |id| &self.module[id].name).escape_debug()
    }

    /// Ends a stage whose `state` is text, which is drawn as one box.
    #[inline]
    pub fn after(&mut self, stage: Stage, block: Option<Label>, state: impl Display) {
        self.after_graph(stage, block, &state, |title| {
            let mut dot = Dot::new(title);
            dot.node(0, state.to_string().replace('\t', " "), Style::Plain);
            dot.finish()
        });
    }

    /// Ends a stage whose `state` is turned into DOT by `draw`, given a title.
    #[inline]
    pub fn after_graph(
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

    pub fn after_dag(&mut self, stage: Stage, dag: &Dag, block: Label) {
        self.after_graph(stage, Some(block), dag, |title| dag.to_dot(title));
    }

    pub fn after_pass(
        &mut self,
        stage: Stage,
        function: &mut Function,
        form: Form,
    ) -> Result<(), Diagnostic> {
        self.after_graph(stage, None, &function, |title| function.to_dot(title));
        self.finish_stage(stage, function, form)
    }

    /// Runs the user's passes that follow `stage`, with a check before and after each.
    pub fn finish_stage(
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

    pub fn internal_error(&self, pass: &str, fault: String) -> Diagnostic {
        let offset = self.function.map_or(0, |id| self.module[id].offset);
        self.module
            .error(offset, format!("internal error after `{pass}` in `{}`: {fault}", self.name()))
    }

    pub fn note_fights(&mut self, report: Report) {
        for fight in report.fights {
            self.compiled.warnings.push(format!("in `{}`: {fight}", self.name()));
        }
    }
}
