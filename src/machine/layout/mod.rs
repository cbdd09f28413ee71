//! Tidies the order of blocks after register allocation.

mod duplicate;

use super::{Block, Function, Label, Opcode, Placement};

/// Sends branches past blocks that only jump, moves cold blocks to the end, marks the blocks that
/// loops jump back to for alignment, and copies some short blocks over the jumps to them.
pub fn lay_out(function: &mut Function, optimize: bool) {
    skip_empty_blocks(function);
    if optimize {
        function.blocks[1..].sort_by_key(|block| block.is_cold());
        place_edges(function);
        align_loops(function);
        duplicate::duplicate_tails(function);
    }
}

/// Where `block` goes, if that is all that it does.
fn forwards_to(block: &Block) -> Option<Label> {
    block.insts().first().filter(|first| first.opcode() == Opcode::JUMP)?.jump_target()
}

fn skip_empty_blocks(function: &mut Function) {
    let mut forward = vec![None; function.label_count()];
    for block in &function.blocks {
        // Links that would close a loop of empty blocks are left out, so chains of them end.
        let target = forwards_to(block).map(|target| resolve(&mut forward, target));
        forward[block.label().index()] = target.filter(|&target| target != block.label());
    }
    for block in function.blocks.clone() {
        if block.successors().iter().any(|next| forward[next.label().index()].is_some()) {
            function.redirect(&block, |label| resolve(&mut forward, label));
        }
    }
    function.remove_unreachable_blocks();
}

/// Follows the chain from `start` to its end, and shortens it.
fn resolve(forward: &mut [Option<Label>], start: Label) -> Label {
    let chain = std::iter::successors(Some(start), |label| forward[label.index()]);
    let end = chain.last().unwrap_or(start);
    let mut at = start;
    while at != end {
        at = forward[at.index()].replace(end).unwrap_or(end);
    }
    end
}

/// Moves the blocks on edges out of the way, where they part a branch from the block after it.
fn place_edges(function: &mut Function) {
    let blocks = std::mem::take(&mut function.blocks);
    let mut is_placed = vec![false; function.label_count()];
    let mut out_of_line = Vec::new();
    let mut runs = blocks.chunk_by(|_, next| next.placement.get().is_edge).peekable();
    while let Some([block, edges @ ..]) = runs.next() {
        function.blocks.push(block.clone());
        is_placed[block.label().index()] = true;
        let next = runs.peek().map(|run| run[0].label());
        let leads_on = |block: &Block| block.successors().iter().any(|it| Some(it.label()) == next);
        let goes_back =
            |edge: &Block| edge.successors().iter().all(|it| is_placed[it.label().index()]);
        let falls_through = leads_on(block) || edges.iter().any(|edge| leads_on(edge));
        for edge in edges.iter().filter(|edge| !leads_on(edge)) {
            let stays = !falls_through || goes_back(edge);
            if stays { &mut function.blocks } else { &mut out_of_line }.push(edge.clone());
        }
        function.blocks.extend(edges.iter().filter(|edge| leads_on(edge)).cloned());
    }
    function.blocks.append(&mut out_of_line);
}

fn align_loops(function: &Function) {
    let mut seen = vec![false; function.label_count()];
    let mut is_out_of_line = false;
    for block in function.blocks.iter().filter(|block| !block.is_cold()) {
        // An edge block that nothing falls into goes back to where it was moved from, not to a loop.
        if is_out_of_line && block.placement.get().is_edge {
            continue;
        }
        is_out_of_line = block.successors().iter().all(|next| seen[next.label().index()]);
        seen[block.label().index()] = true;
        for successor in block.successors().iter().filter(|next| seen[next.label().index()]) {
            successor.placement.update(|placement| Placement { is_aligned: true, ..placement });
        }
    }
}
