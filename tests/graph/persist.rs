//! Graphs survive being saved and loaded, and bad data is refused.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use unknot::persist::{Records, Schema};
use unknot::{Heap, Link, Node, Trace, Weak};

use crate::deep_clone::{Vertex, assert_separate_but_alike};

fn vertices() -> Schema<impl Records> {
    let get = |vertex: &Node<Vertex>| vertex.later.borrow().clone();
    Schema::new(7)
        .node::<Vertex>("vertex")
        .links("later", get, |v, later| drop(v.later.replace(later)))
}

fn load<T: DeserializeOwned>(schema: &Schema<impl Records>, json: &str) -> Result<T, String> {
    schema.load(&mut serde_json::Deserializer::from_str(json)).map_err(|error| error.to_string())
}

fn round_trip<T: Serialize + DeserializeOwned>(schema: &Schema<impl Records>, root: &T) -> T {
    load(schema, &serde_json::to_string(&schema.save(root)).unwrap()).unwrap()
}

#[test]
fn any_graph_keeps_its_sharing_and_cycles() {
    fn property(shape: Vec<(Vec<usize>, Vec<usize>)>) {
        let original = Vertex::graph(&shape);
        assert_separate_but_alike(&original, &round_trip(&vertices(), &original));
    }
    crate::check(12, property as fn(_));
}

#[test]
fn depth_is_no_limit() {
    let original = Vertex::chain(20_000);
    assert_separate_but_alike(&original, &round_trip(&vertices(), &original));
}

#[test]
fn strings_stay_shared_and_weak_handles_stay_weak() {
    #[derive(Trace, Serialize, Deserialize)]
    struct Symbol {
        name: Node<str>,
        alias: Weak<Symbol>,
    }

    let schema = Schema::new(1).node::<Symbol>("symbol");
    let schema = schema.node_as("name", |name: &Node<str>| name.to_string(), String::into);
    let name = Node::<str>::from("x");
    let symbol = |alias| Node::new(Symbol { name: name.clone(), alias });
    let unsaved = symbol(Weak::new());
    let target = symbol(Node::downgrade(&unsaved));
    let [alias, target] = round_trip(&schema, &[symbol(Node::downgrade(&target)), target]);
    assert!(Node::ptr_eq(&alias.name, &target.name) && &*alias.name == "x");
    assert!(alias.alias.points_to(&target) && target.alias.upgrade().is_none());
}

#[test]
fn what_cannot_be_saved_is_explained() {
    #[derive(Trace, Default, Serialize, Deserialize)]
    struct Spin(Link<Spin>);

    fn error(value: impl Serialize) -> String {
        serde_json::to_string(&value).unwrap_err().to_string()
    }

    let spin = Node::new(Spin::default());
    spin.0.set(Some(spin.clone()));
    assert!(error(&spin).contains("through `Schema::save`"));
    assert!(error(vertices().save(&spin)).contains("the schema has no node"));
    assert!(error(Schema::new(1).node::<Spin>("spin").save(&spin)).contains("is on a cycle"));
}

#[test]
fn bad_data_is_refused_and_leaks_nothing() {
    let good = r#"["unknot graph 1",7,[["vertex",{"label":0,"fixed":[]}],["later",[0,[0]]]],0]"#;
    let heap = Heap::new();
    unknot::graph::inspect::assert_no_leaks(&heap, || {
        let load = |json: &str| load::<Node<Vertex>>(&vertices(), json).map(drop);
        assert_eq!(load(good), Ok(()));
        for (from, to, message) in [
            ("graph 1", "graph 2", "the format is \"unknot graph 2\""),
            (",7,", ",6,", "has version 6, not 7"),
            ("[]", "[0]", "node 0 is used before its record"),
            ("],0]", "],99999999999]", "node 99999999999 is used before its record"),
            ("later", "sooner", "no record \"sooner\""),
            ("],0]", "]]", "cut short"),
        ] {
            let error = load(&good.replace(from, to)).unwrap_err();
            assert!(error.contains(message), "{error}");
        }
        (0..good.len()).for_each(|length| assert!(load(&good[..length]).is_err()));
    });
    assert!(load::<Node<u8>>(&vertices(), good).unwrap_err().contains("node 0 is not a `u8`"));
}
