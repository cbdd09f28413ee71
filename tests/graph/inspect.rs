//! Censuses, root paths, cycles, drawings and the leak assertion.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use unknot::graph::dot::{Dot, Style};
use unknot::graph::inspect::{Inspection, assert_no_leaks};
use unknot::{Link, Node, Trace, WeakMap};

use crate::under_each_collector;

#[derive(Trace, Default)]
struct Function {
    blocks: RefCell<Vec<Node<Block>>>,
}

#[derive(Trace, Default)]
struct Block {
    parent: Link<Function>,
    next: Link<Block>,
    name: Link<String>,
}

/// A function with one block, which leads on to `more` others. The last has a name.
fn function(more: usize) -> (Node<Function>, Node<String>) {
    let name = Node::new(String::from("exit"));
    let last = Node::new(Block { name: name.clone().into(), ..Block::default() });
    let entry =
        (0..more).fold(last, |next, _| Node::new(Block { next: next.into(), ..Block::default() }));
    let function = Node::new(Function { blocks: RefCell::new(vec![entry.clone()]) });
    entry.parent.set(Some(function.clone()));
    (function, name)
}

#[test]
fn the_census_tells_roots_from_garbage() {
    under_each_collector(|heap| {
        let _kept = function(1).0;
        function(2);
        let census = Inspection::of(heap).census();
        let counts = census.rows.iter().map(|row| (row.nodes, row.roots, row.garbage));
        assert_eq!(Vec::from_iter(counts), [(5, 0, 3), (2, 1, 1), (2, 0, 1)], "{census}");
        let owned = 2 * ("exit".len() + size_of::<Node<Block>>());
        let bytes: usize = census.rows.iter().map(|row| row.bytes).sum();
        assert_eq!(bytes, heap.stats().live_bytes + owned);
        assert_eq!(census.of_type::<Block>(), census.rows.first());
    });
}

#[test]
fn the_shortest_path_names_its_fields() {
    under_each_collector(|heap| {
        let (function, name) = function(3);
        let weak = Node::downgrade(&name);
        let path = || Inspection::of(heap).path_to(&weak).map(|path| path.to_string());
        assert_eq!(path().unwrap(), "String");
        drop(name);
        assert_eq!(
            path().unwrap(),
            "Function.blocks -> Block.next (3 times) -> Block.name -> String"
        );
        function.blocks.borrow()[0].name.set(weak.upgrade());
        assert_eq!(path().unwrap(), "Function.blocks -> Block.name -> String");
        assert_eq!(Inspection::of(heap).path_to_any::<Block>().unwrap().hops.len(), 1);
        drop(function);
        assert_eq!(path(), None);
    });
}

#[test]
fn a_weak_map_holds_a_value_only_while_its_key_lives() {
    under_each_collector(|heap| {
        let ((key, _), value) = (function(0), Node::new(7_u8));
        let weak = Node::downgrade(&value);
        let map = Node::new(RefCell::new(WeakMap::new()));
        map.borrow_mut().insert(&key.blocks.borrow()[0], value);
        let path = Inspection::of(heap).path_to(&weak).unwrap().to_string();
        assert!(path.starts_with("Function.blocks -> Block.(as a weak key) -> "), "{path}");
        drop(key);
        assert_eq!(Inspection::of(heap).path_to(&weak), None);
    });
}

#[test]
fn cycles_are_grouped_by_their_types() {
    under_each_collector(|heap| {
        let _kept = function(1).0;
        function(2);
        let spin = Node::new(Block::default());
        spin.next.set(Some(spin.clone()));
        let groups = Inspection::of(heap).cycles();
        let rows =
            groups.iter().map(|g| (g.example.to_string(), g.cycles, g.garbage, g.nodes, g.held));
        assert_eq!(
            Vec::from_iter(rows),
            [
                ("Block.parent -> Function.blocks -> Block".into(), 2, 1, 4, 5),
                ("Block.next -> Block".into(), 1, 0, 1, 0)
            ]
        );
    });
}

#[test]
fn an_inspection_keeps_nothing_alive_and_outlasts_what_it_saw() {
    under_each_collector(|heap| {
        function(0);
        let inspection = Inspection::of(heap);
        heap.collect();
        assert_eq!(heap.stats().live_nodes, 0);
        let dot = inspection.to_dot();
        assert_eq!(dot.matches("style=dashed").count(), 3, "{dot}");
        assert_eq!(dot.matches("color=red").count(), 2, "{dot}");
    });
}

#[test]
fn the_assertion_ignores_garbage_and_older_nodes_and_explains_a_leak() {
    under_each_collector(|heap| {
        let cache = Node::new(RefCell::new(Vec::new()));
        assert_no_leaks(heap, || drop(function(2)));
        let leak = || assert_no_leaks(heap, || cache.borrow_mut().push(function(0).0));
        let report: String = *catch_unwind(AssertUnwindSafe(leak)).unwrap_err().downcast().unwrap();
        let path = "root RefCell<Vec<Node<Function>>> -> Function.blocks -> Block.name -> String";
        assert!(report.ends_with(path), "{report}");
    });
}

#[test]
fn labels_stay_text() {
    let mut dot = Dot::new("\"");
    dot.node(0, "\"]; n1 [x=\\N &lt;\0\nnext\\", Style::Plain);
    let text = dot.finish();
    assert!(text.starts_with(r#"digraph "\"" {"#));
    assert!(text.contains(r#"[label="\"]; n1 [x=\\N &amp;lt;\\u{0}\nnext\\"];"#), "{text}");
}

#[test]
fn a_label_that_ends_with_a_newline_is_set_flush_left() {
    let mut dot = Dot::new("listing");
    dot.node(0, "entry:\n  ret\n", Style::Plain);
    assert!(dot.finish().contains(r#"[label="entry:\l  ret\l"];"#));
}

#[test]
fn a_long_label_is_written_in_pieces_that_graphviz_can_read() {
    let mut dot = Dot::new("long");
    dot.node(0, "&".repeat(40_000), Style::Plain);
    let text = dot.finish();
    assert!(text.split('"').all(|piece| piece.len() < 16_384));
    assert_eq!(text.matches("&amp;").count(), 40_000);
}

#[test]
fn a_leak_through_an_untraced_field_is_named() {
    #[derive(Trace, Default)]
    struct Scope {
        closures: Vec<std::rc::Rc<Node<RefCell<Scope>>>>,
        #[trace(skip)]
        _hook: Option<Box<dyn Fn()>>,
        #[trace(skip)]
        _depth: u32,
        name: String,
    }

    under_each_collector(|heap| {
        let scope = Node::new(RefCell::new(Scope::default()));
        scope.borrow_mut().closures.push(scope.clone().into());
        let inspection = Inspection::of(heap);
        let fields = Vec::from_iter(inspection.untraced().map(|hop| &hop.field));
        assert_eq!(fields, ["_hook", "closures"]);
        assert!(inspection.to_string().ends_with("RefCell<Scope>.closures"), "{inspection}");
        assert_eq!(inspection.census().of_type::<Scope>().map(|row| row.roots), Some(1));
        assert!(inspection.path_to_any::<Scope>().is_some());
        scope.borrow_mut().closures.clear();
    });
}

#[test]
fn a_cycle_lists_the_fields_on_it() {
    under_each_collector(|heap| {
        let _kept = function(2);
        let fields = Inspection::of(heap).cycles().remove(0).fields;
        let fields = Vec::from_iter(fields.iter().map(|(hop, count)| format!("{hop} {count}")));
        assert_eq!(fields, ["Block.parent 1", "Function.blocks 1"]);
    });
}
