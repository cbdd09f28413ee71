//! Building a graph of nodes from any description of one, without recursion.

use super::node::Shape;
use super::{Context, Item, MetadataNode, Storage};
use crate::Node;

/// How far the building of one described node has got.
#[derive(Clone, Default)]
pub(crate) enum Progress {
    #[default]
    NotStarted,
    /// It has not been started, but this temporary stands for it.
    Promised(Node<MetadataNode>),
    /// Its operands are being built. If they lead back to it, a temporary stands for it.
    Started(Option<Node<MetadataNode>>),
    Built(Node<MetadataNode>),
}

/// An operand of a described node.
pub(crate) enum Part<Id> {
    Ready(Item),
    Described(Id),
}

/// A description of a graph, whose nodes are built only as they are reached.
pub(crate) trait Blueprint {
    type Id: Clone;

    fn progress(&mut self, id: &Self::Id) -> &mut Progress;

    /// Appends the operands of a node to `parts`, and says what else it is.
    fn describe(
        &mut self,
        context: &mut Context,
        id: &Self::Id,
        parts: &mut Vec<Part<Self::Id>>,
    ) -> (Shape, Storage);
}

/// A node whose operands are being built. They are the parts from `first` up to the next frame's.
struct Frame<Id> {
    id: Id,
    shape: Shape,
    storage: Storage,
    first: u32,
    next: u32,
}

/// Builds the nodes of a blueprint.
pub(crate) struct Builder<B: Blueprint> {
    pub blueprint: B,
    frames: Vec<Frame<B::Id>>,
    parts: Vec<Part<B::Id>>,
}

impl<B: Blueprint> Builder<B> {
    pub fn new(blueprint: B) -> Self {
        Self { blueprint, frames: Vec::new(), parts: Vec::new() }
    }

    /// Builds `root` and all that it reaches, and returns it resolved.
    pub fn build(&mut self, context: &mut Context, root: &B::Id) -> Node<MetadataNode> {
        let mut finished = self.reach(context, root);
        let mut closed_cycle = false;
        while let Some(frame) = self.frames.last_mut() {
            if let Some(node) = finished.take() {
                self.parts[frame.next as usize] = Part::Ready(node.into());
            }
            match self.parts.get(frame.next as usize) {
                Some(Part::Ready(_)) => frame.next += 1,
                Some(Part::Described(id)) => {
                    let id = id.clone();
                    finished = self.reach(context, &id);
                }
                None => {
                    let node = self.finish(context);
                    closed_cycle = !node.is_resolved();
                    finished = Some(node);
                }
            }
        }
        if closed_cycle {
            context.resolve_settled();
        }
        let root = finished.map(|root| Item::from(root).current());
        root.as_ref()
            .and_then(Item::node)
            .expect("the root is the last node to be finished")
            .clone()
    }

    /// The node for `id`, or a temporary if it is being built. Otherwise starts on it.
    fn reach(&mut self, context: &mut Context, id: &B::Id) -> Option<Node<MetadataNode>> {
        let progress = self.blueprint.progress(id);
        *progress = match progress {
            Progress::Built(node) => return Some(node.clone()),
            Progress::Started(stand_in) => {
                return Some(stand_in.get_or_insert_with(|| context.temporary()).clone());
            }
            Progress::Promised(stand_in) => Progress::Started(Some(stand_in.clone())),
            Progress::NotStarted => Progress::Started(None),
        };
        let first = self.parts.len() as u32;
        let (shape, storage) = self.blueprint.describe(context, id, &mut self.parts);
        self.frames.push(Frame { id: id.clone(), shape, storage, first, next: first });
        None
    }

    /// Makes the innermost node, whose operands are all ready.
    fn finish(&mut self, context: &mut Context) -> Node<MetadataNode> {
        let frame = self.frames.pop().expect("a node is being built");
        let items = self.parts.drain(frame.first as usize..).map(|part| match part {
            Part::Ready(item) => item,
            Part::Described(_) => unreachable!("the frame has passed every part"),
        });
        let node = context.make(frame.shape, frame.storage, items);
        let before =
            std::mem::replace(self.blueprint.progress(&frame.id), Progress::Built(node.clone()));
        if let Progress::Started(Some(stand_in)) = before {
            context.replace(&stand_in, &node);
        }
        node
    }
}
