//! A writer of Graphviz's DOT language.

use std::fmt::{self, Display, Write};

use super::NodeSet;
use super::walk::Numbered;
use crate::AnyNode;

/// Draws the nodes that `roots` reach, whatever their types, with each edge named by its field. The
/// roots are bold, and erased nodes dashed.
///
/// ```
/// use unknot::{AnyNode, Node};
///
/// let pair = Node::new((Node::new(1), Node::new(2)));
/// let label = |node: &AnyNode| node.downcast::<i32>().map_or("pair".into(), |n| n.to_string());
/// assert!(unknot::graph::dot::subgraph([&pair], label).contains(r#"n2 [label="2"]"#));
/// ```
pub fn subgraph<L: Display>(
    roots: impl IntoIterator<Item: Into<AnyNode>>,
    mut label: impl FnMut(&AnyNode) -> L,
) -> String {
    let roots: NodeSet<AnyNode> = roots.into_iter().map(Into::into).collect();
    let mut fields = Vec::new();
    let graph = Numbered::new(roots.iter().cloned(), |node| {
        let (names, targets): (Vec<_>, Vec<_>) =
            node.named_edges().into_iter().map(|edge| (edge.field, edge.target)).unzip();
        fields.push(names);
        targets
    });
    let mut dot = Dot::new("subgraph");
    for (id, node) in graph.nodes.iter().enumerate() {
        let style = match node.erased() {
            Some(_) => Style::Dashed,
            None if id < roots.len() => Style::Bold,
            None => Style::Plain,
        };
        dot.node(id, label(node), style);
        for (&target, field) in graph.edges[id].iter().zip(&fields[id]) {
            dot.edge(id, target, field, Style::Plain);
        }
    }
    dot.finish()
}

/// A directed graph being written as DOT. Labels stay text, whatever they contain.
///
/// ```
/// use unknot::graph::dot::{Dot, Style};
///
/// let mut dot = Dot::new("sum");
/// dot.node(0, "x", Style::Plain);
/// dot.node(1, "add\ni32", Style::Highlighted);
/// dot.edge(1, 0, "lhs", Style::Plain);
/// assert!(dot.finish().contains(r#"n1 -> n0 [label="lhs"];"#));
/// ```
#[derive(Debug)]
pub struct Dot {
    text: String,
}

/// How a node or an edge is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Thin black lines.
    Plain,
    /// Thick black lines.
    Bold,
    /// Dashed grey lines.
    Dashed,
    /// Thick red lines.
    Highlighted,
}

impl Dot {
    /// Starts a graph called `name`.
    pub fn new(name: impl Display) -> Self {
        let name = Quoted(name);
        Self { text: format!("digraph {name} {{\n  node [shape=box, fontname=monospace];\n") }
    }

    /// Adds the node numbered `id`. A newline in `label` starts a new line of the drawing. The lines
    /// are centred, or set flush left if the label ends with a newline.
    pub fn node(&mut self, id: usize, label: impl Display, style: Style) {
        self.statement(format_args!("n{id}"), label, style);
    }

    /// Adds an edge between two nodes, which may be added before or after it.
    pub fn edge(&mut self, from: usize, to: usize, label: impl Display, style: Style) {
        self.statement(format_args!("n{from} -> n{to}"), label, style);
    }

    /// The finished text.
    pub fn finish(self) -> String {
        self.text + "}\n"
    }

    fn statement(&mut self, subject: fmt::Arguments, label: impl Display, style: Style) {
        let attributes = match style {
            Style::Plain => "",
            Style::Bold => ", penwidth=2",
            Style::Dashed => ", style=dashed, color=gray50",
            Style::Highlighted => ", penwidth=2, color=red",
        };
        writeln!(self.text, "  {subject} [label={}{attributes}];", Quoted(label))
            .expect("a label's `Display` failed");
    }
}

struct Quoted<T>(T);

impl<T: Display> Display for Quoted<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.0.to_string();
        let line_break = if text.ends_with('\n') { "\\l" } else { "\\n" };
        f.write_char('"')?;
        for (position, c) in (1_usize..).zip(text.chars()) {
            // Graphviz reads at most 16 KiB in one piece.
            if position.is_multiple_of(1024) {
                f.write_str("\" + \"")?;
            }
            match c {
                '"' | '\\' => write!(f, "\\{c}")?,
                '\n' => f.write_str(line_break)?,
                // Graphviz decodes entities even in plain labels.
                '&' => f.write_str("&amp;")?,
                c if c.is_control() => write!(f, "\\{}", c.escape_default())?,
                c => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}
