//! Operands, use lists, replace-all-uses and erasure.
//!
//! A node type embeds [`Operands`](crate::Operands), and the derive then implements [`Operation`], which has the
//! methods for reading and setting operands and for walking uses. Operands own their targets; use
//! lists point back without owning, so an acyclic graph is freed by counting alone.
//!
//! *Erasing is not freeing.* A node that is merely dropped stays on its operands' use lists until
//! its collector frees it. [`erase`] takes it off at once, so a pass that erases what it is done
//! with behaves the same under every collector.
//!
//! ```
//! use unknot::graph::uses;
//! use unknot::{Node, Operands, Operation, Reading, Trace};
//!
//! #[derive(Trace)]
//! struct Op {
//!     name: &'static str,
//!     #[trace(operands)]
//!     operands: Operands<Op, 3>, // three inline, more spilled
//! }
//!
//! let op = |name| Op { name, operands: Operands::new() };
//! let (x, zero) = (Node::new(op("x")), Node::new(op("0")));
//! let sum = Node::with_operands(op("add"), [&x, &zero]);
//! let quotient = Node::with_operands(op("divrem"), [&sum, &x]);
//! let ret = Node::with_operands(op("ret"), [(&quotient, 1)]); // uses port 1
//! assert_eq!((x.use_count(), ret.operand(0).port), (2, 1));
//! assert_eq!(sum.uses().next().unwrap().user.name, "divrem");
//! assert_eq!(sum.peek_operand(1, &Reading::begin()).name, "0"); // touches no count
//!
//! // Fold `x + 0`, noting which users changed; then erase it, and all that only it used.
//! let mut changed = Vec::new();
//! uses::replace_uses(&sum, |port| Some((&x, port).into()), |user, step| {
//!     if step == uses::Step::After {
//!         changed.push(user.name);
//!     }
//! });
//! uses::erase_unused(&sum, "fold", |_about_to_go| true);
//! assert_eq!(changed, ["divrem"]);
//! assert_eq!(Node::check_not_erased(&zero).unwrap_err().pass, "fold");
//! ```

use smallvec::SmallVec;

use super::NodeSet;
use crate::{Node, Operand, Operation, Use};

/// A user with at most this many operands has all of its uses replaced in one step.
const NARROW: usize = 16;

/// When the observer of [`replace_uses`] is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The user is about to change: the time to take it out of an interner.
    Before,
    /// It has changed: the time to intern it again, and to queue it.
    After,
}

/// Redirects each use of `from` to what `replacement` gives for its port, or leaves it for `None`.
/// A use is also left if its user is its replacement.
///
/// `observe` is called before and after each user changes; a user with more than 16 operands may
/// change in several steps. It may edit the graph freely, for example to merge the user into an
/// equal node: users that it erases are passed over, and users that it adds are left.
///
/// # Panics
/// If a replacement has been erased.
pub fn replace_uses<T: Operation>(
    from: &Node<T>,
    mut replacement: impl FnMut(u16) -> Option<Operand<T>>,
    mut observe: impl FnMut(&Node<T>, Step),
) {
    let uses: SmallVec<Use<T>, 4> = from.uses().collect();
    // The uses of a narrow user change together, though they may lie apart in the list.
    let mut on_new_ports = NodeSet::new();
    for run in uses.chunk_by(|a, b| Node::ptr_eq(&a.user, &b.user)) {
        let user = &run[0].user;
        if Node::is_erased(user) || (!on_new_ports.is_empty() && on_new_ports.contains(user)) {
            continue;
        }
        let count = user.operand_count();
        let (all, listed) = if count <= NARROW { (0..count, &[][..]) } else { (0..0, run) };
        let mut changed = false;
        for index in all.chain(listed.iter().map(|listed| listed.index)) {
            let (address, port) = user.operand_key(index);
            let new = (address == Node::address(from)).then(|| replacement(port)).flatten();
            let Some(new) = new.filter(|new| !Node::ptr_eq(&new.node, user)) else { continue };
            if !std::mem::replace(&mut changed, true) {
                observe(user, Step::Before);
                if Node::is_erased(user) {
                    break;
                }
            }
            if count <= NARROW && Node::ptr_eq(&new.node, from) {
                on_new_ports.insert(user.clone());
            }
            user.set_operand(index, new);
        }
        if changed && !Node::is_erased(user) {
            observe(user, Step::After);
        }
    }
}

/// [`replace_uses`] for a whole node: each port of `from` becomes the same port of `to`.
pub fn replace_node<T: Operation>(
    from: &Node<T>,
    to: &Node<T>,
    observe: impl FnMut(&Node<T>, Step),
) {
    replace_uses(from, |port| Some((to, port).into()), observe);
}

/// [`replace_uses`] for one port.
pub fn replace_port<T: Operation>(
    from: &Operand<T>,
    to: &Operand<T>,
    observe: impl FnMut(&Node<T>, Step),
) {
    replace_uses(&from.node, |port| (port == from.port).then(|| to.clone()), observe);
}

/// Erases a node on behalf of `pass`: takes its operands off their use lists, the last first, and
/// hands `released` each one's node. Those that [`Operation::is_unused`] have lost their last use.
///
/// # Panics
/// If the node still has uses, or is erased already.
#[inline]
#[track_caller]
pub fn erase<T: Operation>(node: &Node<T>, pass: &'static str, mut released: impl FnMut(Node<T>)) {
    assert_unused(node, pass);
    Node::mark_erased(node, pass);
    while let Some(operand) = Node::pop_operand(node) {
        released(operand);
    }
}

/// Erases `node` if it is unused, then each operand that this leaves unused, and so on, without
/// recursion. `may_erase` sees each such node while it is still whole, and may spare it.
pub fn erase_unused<T: Operation>(
    node: &Node<T>,
    pass: &'static str,
    mut may_erase: impl FnMut(&Node<T>) -> bool,
) {
    let mut pending: SmallVec<Node<T>, 8> = SmallVec::new();
    let mut visit = |node: &Node<T>, pending: &mut SmallVec<_, _>| {
        if node.is_unused() && !Node::is_erased(node) && may_erase(node) {
            erase(node, pass, |operand| {
                if operand.is_unused() {
                    pending.push(operand);
                }
            });
        }
    };
    visit(node, &mut pending);
    while let Some(next) = pending.pop() {
        visit(&next, &mut pending);
    }
}

/// Erases nodes that may use one another, even in cycles. Those already erased are passed over.
///
/// # Panics
/// If any other node uses one of them.
#[track_caller]
pub fn erase_all<T: Operation>(nodes: &[Node<T>], pass: &'static str) {
    for node in nodes.iter().filter(|node| !Node::is_erased(node)) {
        Node::mark_erased(node, pass);
        while Node::pop_operand(node).is_some() {}
    }
    for node in nodes {
        assert_unused(node, pass);
    }
}

#[inline]
#[track_caller]
fn assert_unused<T: Operation>(node: &Node<T>, pass: &str) {
    let (name, uses) = (std::any::type_name::<T>(), node.use_count());
    assert!(uses == 0, "`{pass}` erased a `{name}` that still has {uses} uses");
}
