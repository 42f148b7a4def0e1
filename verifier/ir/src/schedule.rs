//! An order of a function's blocks in which each comes after all that lead to it, loops aside.

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;

use crate::{BlockId, Function};

#[derive(Debug)]
pub enum Step {
    Block(BlockId),
    /// The first step of `body` is the block `head`, the only way into the loop.
    Loop {
        head: BlockId,
        body: Vec<Step>,
        blocks: Vec<BlockId>,
    },
}

/// `None` if some loop can be entered at two places, as `goto case` allows.
pub fn schedule(function: &Function) -> Option<Vec<Step>> {
    let blocks: Vec<BlockId> = (0..function.blocks.len()).map(BlockId).collect();
    order(function, &blocks, BlockId(0))
}

/// Orders sorted `blocks`, leaving out the edges back to `head`.
fn order(function: &Function, blocks: &[BlockId], head: BlockId) -> Option<Vec<Step>> {
    let mut graph: DiGraphMap<usize, ()> = DiGraphMap::new();
    for &block in blocks {
        graph.add_node(block.0);
        for target in function.blocks[block.0].successors() {
            if target != head && blocks.binary_search(&target).is_ok() {
                graph.add_edge(block.0, target.0, ());
            }
        }
    }
    let step = |mut component: Vec<usize>| {
        if component.len() == 1 && !graph.contains_edge(component[0], component[0]) {
            return Some(Step::Block(BlockId(component[0])));
        }
        component.sort_unstable();
        let is_entered = |block: &&usize| {
            let mut sources = graph.neighbors_directed(**block, petgraph::Incoming);
            sources.any(|source| component.binary_search(&source).is_err())
        };
        let [&head] = component.iter().filter(is_entered).collect::<Vec<_>>()[..] else {
            return None;
        };
        let blocks: Vec<BlockId> = component.into_iter().map(BlockId).collect();
        let head = BlockId(head);
        Some(Step::Loop { head, body: order(function, &blocks, head)?, blocks })
    };
    kosaraju_scc(&graph).into_iter().rev().map(step).collect()
}
