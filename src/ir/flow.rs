//! The shape of a control-flow graph: predecessors, reverse post-order and dominators.

use cranelift_entity::EntityRef;

use super::Block;

/// Stands for no block, and for the number of a block that is not reachable.
const NONE: u32 = u32::MAX;

/// What is known of one reachable block. Links are depth-first pre-order numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Vertex {
    block: Block,
    /// The immediate dominator; at first, the parent in the depth-first tree.
    dominator: u32,
    semidominator: u32,
    /// The parent in the forest that path compression shortens.
    ancestor: u32,
    /// The least semidominator on the path that `ancestor` skips.
    least: u32,
    /// The depth in the dominator tree.
    depth: u32,
    /// A dominator further up, chosen so that any can be reached in logarithmically many steps.
    jump: u32,
    /// The block dominates those whose `first` lies in `first..first + size`.
    first: u32,
    size: u32,
}

/// The predecessors, reverse post-order and dominator tree of a graph of blocks.
/// Its buffers are reused each time it is computed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flow {
    /// Where each block's run of `predecessors` starts, and then where the last one ends.
    starts: Vec<u32>,
    predecessors: Vec<Block>,
    order: Vec<Block>,
    /// Each block's position in `vertices`.
    numbers: Vec<u32>,
    vertices: Vec<Vertex>,
    stack: Vec<(u32, u32)>,
}

impl Flow {
    /// Analyses a graph of `count` blocks, at least one, in nearly linear time.
    pub fn compute<'a>(&mut self, count: usize, successors: impl Fn(Block) -> &'a [Block]) {
        self.find_predecessors(count, &successors);
        self.search(count, &successors);
        self.find_semidominators();
        self.build_tree();
    }

    /// The predecessors of `block` in ascending order, once for each edge, reachable or not.
    pub fn predecessors(&self, block: Block) -> &[Block] {
        let (start, end) = (self.starts[block.index()], self.starts[block.index() + 1]);
        &self.predecessors[start as usize..end as usize]
    }

    /// The reachable blocks, each before all that it dominates.
    pub fn reverse_post_order(&self) -> &[Block] {
        &self.order
    }

    /// Whether some path leads from the entry to `block`.
    pub fn is_reachable(&self, block: Block) -> bool {
        self.numbers[block.index()] != NONE
    }

    /// The parent of `block` in the dominator tree: `None` for the entry and unreachable blocks.
    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        Some(self.vertices.get(self.vertex(block)?.dominator as usize)?.block)
    }

    /// Whether every path from the entry to `block` passes `dominator`. Takes constant time.
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        self.vertex(block).is_none_or(|below| {
            self.vertex(dominator)
                .is_some_and(|above| below.first.wrapping_sub(above.first) < above.size)
        })
    }

    fn vertex(&self, block: Block) -> Option<&Vertex> {
        self.vertices.get(self.numbers[block.index()] as usize)
    }

    fn find_predecessors<'a>(&mut self, count: usize, successors: impl Fn(Block) -> &'a [Block]) {
        let blocks = (0..count).map(Block::new);
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        for successor in blocks.clone().flat_map(&successors) {
            self.starts[successor.index()] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.predecessors.resize(total as usize, Block::ENTRY);
        for block in blocks.rev() {
            for successor in successors(block) {
                let start = &mut self.starts[successor.index()];
                *start -= 1;
                self.predecessors[*start as usize] = block;
            }
        }
    }

    /// Numbers the reachable blocks depth first, and finds their reverse post-order.
    fn search<'a>(&mut self, count: usize, successors: impl Fn(Block) -> &'a [Block]) {
        self.numbers.clear();
        self.numbers.resize(count, NONE);
        self.vertices.clear();
        self.order.clear();
        self.enter(Block::ENTRY, NONE);
        while let Some((number, taken)) = self.stack.last_mut() {
            let (number, block) = (*number, self.vertices[*number as usize].block);
            *taken += 1;
            // Taking the last successor first puts the first one first in the reversed order.
            match successors(block).iter().nth_back(*taken as usize - 1) {
                Some(&next) if !self.is_reachable(next) => self.enter(next, number),
                Some(_) => {}
                None => {
                    self.order.push(block);
                    self.stack.pop();
                }
            }
        }
        self.order.reverse();
    }

    fn enter(&mut self, block: Block, parent: u32) {
        let number = self.vertices.len() as u32;
        self.numbers[block.index()] = number;
        self.vertices.push(Vertex {
            block,
            dominator: parent,
            semidominator: number,
            ancestor: parent,
            least: number,
            depth: 0,
            jump: 0,
            first: 0,
            size: 1,
        });
        self.stack.push((number, 0));
    }

    /// The first half of the Semi-NCA algorithm (Georgiadis, 2005).
    fn find_semidominators(&mut self) {
        for number in (1..self.vertices.len()).rev() {
            let block = self.vertices[number].block.index();
            let mut semidominator = NONE;
            for edge in self.starts[block]..self.starts[block + 1] {
                let from = self.numbers[self.predecessors[edge as usize].index()];
                if from != NONE {
                    semidominator = semidominator.min(self.least_above(from, number as u32));
                }
            }
            let vertex = &mut self.vertices[number];
            (vertex.semidominator, vertex.least) = (semidominator, semidominator);
        }
    }

    /// The least semidominator among `from` and its ancestors numbered above `current`.
    fn least_above(&mut self, from: u32, current: u32) -> u32 {
        if from <= current {
            return from;
        }
        let mut top = from;
        while let above = self.vertices[top as usize].ancestor
            && above > current
        {
            self.stack.push((top, above));
            top = above;
        }
        while let Some((below, above)) = self.stack.pop() {
            let Vertex { ancestor, least, .. } = self.vertices[above as usize];
            let below = &mut self.vertices[below as usize];
            (below.ancestor, below.least) = (ancestor, below.least.min(least));
        }
        self.vertices[from as usize].least
    }

    /// Finds immediate dominators, then gives each subtree a contiguous range of numbers.
    fn build_tree(&mut self) {
        let vertices = &mut self.vertices[..];
        for number in 1..vertices.len() {
            let Vertex { mut dominator, semidominator, .. } = vertices[number];
            while dominator > semidominator {
                let above = &vertices[dominator as usize];
                dominator = if above.jump > semidominator { above.jump } else { above.dominator };
            }
            // Skew-binary jumps (Myers, 1983): two equal ones in a row make one twice as long.
            let parent = vertices[dominator as usize];
            let far = vertices[parent.jump as usize];
            let is_doubled =
                parent.depth - far.depth == far.depth - vertices[far.jump as usize].depth;
            let vertex = &mut vertices[number];
            (vertex.dominator, vertex.depth) = (dominator, parent.depth + 1);
            vertex.jump = if is_doubled { far.jump } else { dominator };
        }
        for number in (1..vertices.len()).rev() {
            let parent = vertices[number].dominator as usize;
            vertices[number].first = vertices[parent].size;
            vertices[parent].size += vertices[number].size;
        }
        for number in 1..vertices.len() {
            vertices[number].first += vertices[vertices[number].dominator as usize].first;
        }
    }
}
