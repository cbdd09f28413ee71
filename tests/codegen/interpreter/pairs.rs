//! Rules and lowerings that would undo each other, were it not for the table that both follow.

use unknot::dag::{Action, Dag, Legality, Memory, Op, Rules, Value, ValueType, legalize};

use super::{combine, finish, tables, with_dag, x86_64};
use crate::support::{Result, Trial};

pub fn trials() -> Vec<Trial> {
    let (real, imagined) = (x86_64().legality(), tables::without_shuffles());
    vec![
        Trial::test("interpreter/pairs/expanded shuffle", move || inserts_stay(&imagined)),
        Trial::test("interpreter/pairs/custom shuffle", || inserts_stay(real)),
        Trial::test("interpreter/pairs/legal shuffle", a_legal_shuffle_is_made_late),
        Trial::test("interpreter/pairs/stores", stores_merge_as_far_as_is_legal),
        Trial::test("interpreter/veto", || a_veto_covers_one_type(real)),
    ]
}

fn count(dag: &Dag, op: Op) -> usize {
    (0..dag.next_id()).filter_map(|id| dag.get(id)).filter(|node| node.op() == op).count()
}

/// Fills `dag` with a store of what `make` makes of two values of type `ty`.
fn store_result(dag: &Dag, ty: ValueType, make: impl FnOnce(Value, Value) -> Value) {
    let [a, b] = [(); 2].map(|()| dag.load_invariant(ty, &dag.temporary(ty.bytes())));
    finish(dag, &dag.spill(&dag.entry(), &make(a, b)).1);
}

fn move_a_word(dag: &Dag) {
    store_result(dag, ValueType::V8I16, |a, b| dag.with_lane_at(&a, 2, &dag.lane(&b, 7)));
}

fn inserts_stay(table: &Legality) -> Result {
    with_dag(table, |dag| {
        let counts = || [Op::Shuffle, Op::InsertElement].map(|op| count(dag, op));
        move_a_word(dag);
        combine(dag, &Rules::standard(), false)?;
        assert_eq!(counts(), [1, 0], "the rule makes a shuffle");
        legalize(dag);
        assert_eq!(counts(), [0, 1], "lowering undoes that");
        combine(dag, &Rules::standard(), true)?;
        assert_eq!(counts(), [0, 1], "the rule may not make it again");
        Ok(())
    })
}

fn a_legal_shuffle_is_made_late() -> Result {
    let mut table = tables::without_shuffles();
    table.set(&[Op::Shuffle], &tables::VECTORS, Action::Legal);
    with_dag(&table, |dag| {
        move_a_word(dag);
        combine(dag, &Rules::standard(), true)?;
        assert_eq!([Op::Shuffle, Op::InsertElement].map(|op| count(dag, op)), [1, 0]);
        Ok(())
    })
}

fn stores_merge_as_far_as_is_legal() -> Result {
    for (table, stores) in [(&tables::narrow(), 2), (x86_64().legality(), 1)] {
        with_dag(table, |dag| {
            let (address, memory) = (dag.temporary(4), Memory::aligned(ValueType::I8));
            let chain = (0..4).fold(dag.entry(), |chain, at| {
                dag.store(&chain, &dag.constant(memory.ty, at), &dag.offset(&address, at), memory)
            });
            finish(dag, &chain);
            combine(dag, &Rules::standard(), false)?;
            legalize(dag);
            combine(dag, &Rules::standard(), true)?;
            assert_eq!(count(dag, Op::Store), stores);
            Ok(())
        })?;
    }
    Ok(())
}

fn a_veto_covers_one_type(table: &Legality) -> Result {
    for (ty, divisions) in [(ValueType::V4I32, 0), (ValueType::V2I64, 1)] {
        with_dag(table, |dag| {
            store_result(dag, ty, |a, _| dag.with_number(Op::UDiv, &a, 10));
            combine(dag, &Rules::standard(), false)?;
            assert_eq!(count(dag, Op::UDiv), divisions);
            Ok(())
        })?;
    }
    Ok(())
}
