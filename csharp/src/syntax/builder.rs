//! Builds a tree bottom-up: finished nodes wait on a stack until their parent is made.

use super::tree::{NodeData, NodeId, Nodes};
use super::{MAX_DEPTH, Span};

const RECENT_NAMES: usize = 1021;

/// Where a node's children begin on the stack.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

/// A state to return to. Nodes made before it must not have been wrapped or labelled since.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    nodes: usize,
    children: usize,
    waiting: usize,
}

/// The node that starts at this offset would pass [`MAX_DEPTH`].
pub(super) struct TooDeep(pub u32);

pub(super) struct Builder {
    nodes: Nodes,
    waiting: Vec<NodeId>,
    /// Indexes into the table of names, found by a name's address, which spares comparing text.
    recent_names: [u16; RECENT_NAMES],
}

impl Builder {
    pub(super) fn new() -> Self {
        let nodes = Nodes { data: Vec::new(), children: Vec::new(), names: vec![""] };
        Self { nodes, waiting: Vec::new(), recent_names: [0; RECENT_NAMES] }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.waiting.len())
    }

    pub(super) fn leaf(&mut self, kind: &'static str, named: bool, span: Span) {
        let kind = self.name(kind);
        self.waiting.push(NodeId(self.nodes.data.len() as u32));
        self.nodes.data.push(NodeData {
            kind,
            field: NodeData::NO_FIELD,
            height: 1,
            named,
            span,
            parent: NodeData::NO_PARENT,
            children: 0..0,
        });
    }

    /// Makes the nodes since `mark` the children of a new one.
    pub(super) fn wrap(&mut self, mark: Mark, kind: &'static str) -> Result<(), TooDeep> {
        let id = NodeId(self.nodes.data.len() as u32);
        let first = self.nodes.children.len() as u32;
        let mut span = Span::default();
        let mut height = 0;
        for &child in &self.waiting[mark.0..] {
            let data = &mut self.nodes.data[child.0 as usize];
            if height == 0 {
                span.start = data.span.start;
            }
            span.end = data.span.end;
            height = height.max(data.height);
            data.parent = id;
            self.nodes.children.push(child);
        }
        if usize::from(height) >= MAX_DEPTH {
            return Err(TooDeep(self.deepest_start(mark)));
        }
        self.waiting.truncate(mark.0);
        self.leaf(kind, true, span);
        let data = &mut self.nodes.data[id.0 as usize];
        data.height = height + 1;
        data.children = first..self.nodes.children.len() as u32;
        Ok(())
    }

    /// Where the nesting is, which may be far from the start of the node that passes the limit.
    fn deepest_start(&self, mark: Mark) -> u32 {
        let tallest = |ids: &[NodeId]| {
            ids.iter().map(|id| &self.nodes.data[id.0 as usize]).max_by_key(|data| data.height)
        };
        std::iter::successors(tallest(&self.waiting[mark.0..]), |data| {
            tallest(self.nodes.children_of(data))
        })
        .last()
        .map_or(0, |data| data.span.start)
    }

    /// Gives the newest node a field name.
    pub(super) fn label(&mut self, field: &'static str) {
        self.label_since(Mark(self.waiting.len() - 1), field);
    }

    pub(super) fn label_since(&mut self, mark: Mark, field: &'static str) {
        let field = self.name(field);
        for id in &self.waiting[mark.0..] {
            self.nodes.data[id.0 as usize].field = field;
        }
    }

    pub(super) fn newest_kind(&self) -> &'static str {
        let kind = self.waiting.last().map_or(0, |id| self.nodes.data[id.0 as usize].kind);
        self.nodes.names[usize::from(kind)]
    }

    /// Undoes the [`Self::wrap`] that was the last thing done.
    pub(super) fn unwrap_newest(&mut self) {
        self.waiting.pop();
        let data = self.nodes.data.pop().expect("a node has just been made");
        self.waiting.extend(self.nodes.children.drain(data.children.start as usize..));
    }

    /// Takes the newest node off the stack, to be put back by [`Self::attach`].
    pub(super) fn detach(&mut self) -> NodeId {
        self.waiting.pop().expect("a node has just been made")
    }

    pub(super) fn attach(&mut self, id: NodeId) {
        self.waiting.push(id);
    }

    pub(super) fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            nodes: self.nodes.data.len(),
            children: self.nodes.children.len(),
            waiting: self.waiting.len(),
        }
    }

    pub(super) fn rewind(&mut self, checkpoint: Checkpoint) {
        self.nodes.data.truncate(checkpoint.nodes);
        self.nodes.children.truncate(checkpoint.children);
        self.waiting.truncate(checkpoint.waiting);
    }

    /// The newest node is the root, and is stretched over `span`.
    pub(super) fn finish(mut self, span: Span) -> Nodes {
        self.nodes.data.last_mut().expect("the root has been made").span = span;
        self.nodes.data.shrink_to_fit();
        self.nodes.children.shrink_to_fit();
        self.nodes
    }

    fn name(&mut self, name: &'static str) -> u16 {
        let names = &mut self.nodes.names;
        let recent = &mut self.recent_names[name.as_ptr() as usize % RECENT_NAMES];
        if names[usize::from(*recent)] != name {
            *recent = names.iter().position(|&known| known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            }) as u16;
        }
        *recent
    }
}
