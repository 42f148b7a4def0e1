//! The syntax tree of one file, and the cursor that reads it.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use super::lines::{LineDirective, Lines};

/// A range of UTF-8 bytes in a file's text, end exclusive.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

/// One-based, with columns in UTF-16 code units, as the C# compiler counts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Identifies a node within its tree. Its order is not source order: compare spans for that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(pub(super) u32);

pub(super) struct NodeData {
    /// `kind` and `field` index [`Nodes::names`].
    pub kind: u16,
    pub field: u16,
    /// The most nodes on a path from here to a leaf.
    pub height: u16,
    pub named: bool,
    pub span: Span,
    pub parent: NodeId,
    /// A range of [`Nodes::children`].
    pub children: Range<u32>,
}

impl NodeData {
    pub(super) const NO_FIELD: u16 = 0;
    pub(super) const NO_PARENT: NodeId = NodeId(u32::MAX);
}

/// All the nodes of a tree. Children come before their parent, so the root is last.
pub(super) struct Nodes {
    pub data: Vec<NodeData>,
    pub children: Vec<NodeId>,
    pub names: Vec<&'static str>,
}

impl Nodes {
    pub(super) fn children_of(&self, data: &NodeData) -> &[NodeId] {
        &self.children[data.children.start as usize..data.children.end as usize]
    }
}

pub struct SyntaxTree {
    pub(super) path: String,
    pub(super) text: String,
    pub(super) defines: BTreeSet<String>,
    pub(super) nodes: Nodes,
    pub(super) lines: Lines,
    pub(super) line_directives: Vec<LineDirective>,
    pub(super) pragmas: Vec<(u32, String)>,
}

impl SyntaxTree {
    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a preprocessor symbol is defined after the file's own `#define` and `#undef`.
    pub fn is_defined(&self, symbol: &str) -> bool {
        self.defines.contains(symbol)
    }

    /// Each active `#pragma`: its offset, and the rest of its line.
    pub fn pragmas(&self) -> &[(u32, String)] {
        &self.pragmas
    }

    pub fn root(&self) -> Node<'_> {
        self.node(NodeId(self.nodes.data.len() as u32 - 1))
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    pub fn position(&self, offset: u32) -> Position {
        self.lines.position(offset)
    }

    /// The file and position that the compiler reports for an offset, after `#line` directives.
    /// The file is [`Self::path`] unless a directive names another, which is given as written.
    pub fn mapped_position(&self, offset: u32) -> (&str, Position) {
        let position = self.position(offset);
        let count = self.line_directives.partition_point(|directive| directive.from <= offset);
        match self.line_directives[..count].last() {
            Some(directive) => (
                directive.path.as_deref().unwrap_or(&self.path),
                directive.apply(&self.lines, position),
            ),
            None => (&self.path, position),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t SyntaxTree,
    id: NodeId,
}

impl<'t> Node<'t> {
    fn data(self) -> &'t NodeData {
        &self.tree.nodes.data[self.id.0 as usize]
    }

    pub fn id(self) -> NodeId {
        self.id
    }

    pub fn tree(self) -> &'t SyntaxTree {
        self.tree
    }

    /// The grammar's name for the node. For a keyword or punctuation, its text.
    pub fn kind(self) -> &'static str {
        self.tree.nodes.names[self.data().kind as usize]
    }

    /// False for keywords and punctuation.
    pub fn is_named(self) -> bool {
        self.data().named
    }

    /// The name under which the parent holds this node.
    pub fn field_name(self) -> Option<&'static str> {
        let field = self.data().field;
        (field != NodeData::NO_FIELD).then(|| self.tree.nodes.names[field as usize])
    }

    pub fn span(self) -> Span {
        self.data().span
    }

    pub fn text(self) -> &'t str {
        &self.tree.text[self.span().range()]
    }

    /// An identifier as the compiler compares it: without `@` and formatting characters, and with
    /// escapes decoded.
    pub fn identifier(self) -> Cow<'t, str> {
        super::literal::identifier(self.text())
    }

    pub fn parent(self) -> Option<Node<'t>> {
        let parent = self.data().parent;
        (parent != NodeData::NO_PARENT).then(|| self.tree.node(parent))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Node<'t>> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// All children in source order, keywords and punctuation included.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Node<'t>> + Clone {
        self.tree.nodes.children_of(self.data()).iter().map(move |&id| self.tree.node(id))
    }

    /// The first child that holds the span. It is found by halving, as a type can have many.
    pub fn child_around(self, span: Span) -> Option<Node<'t>> {
        let ids = self.tree.nodes.children_of(self.data());
        let first = ids.partition_point(|&id| self.tree.node(id).span().end < span.end);
        Some(self.tree.node(*ids.get(first)?)).filter(|child| child.span().contains(span))
    }

    pub fn named_children(self) -> impl DoubleEndedIterator<Item = Node<'t>> + Clone {
        self.children().filter(|child| child.is_named())
    }

    pub fn field(self, name: &str) -> Option<Node<'t>> {
        self.children().find(|child| child.field_name() == Some(name))
    }

    pub fn child_of_kind(self, kind: &str) -> Option<Node<'t>> {
        self.children().find(|child| child.kind() == kind)
    }

    pub fn children_of_kind(self, kind: &'static str) -> impl Iterator<Item = Node<'t>> {
        self.children().filter(move |child| child.kind() == kind)
    }

    /// The child that follows the keyword or punctuation `token`. Some expressions, such as
    /// `this`, are not named nodes, so operands are found by position.
    pub fn child_after(self, token: &str) -> Option<Node<'t>> {
        self.children().skip_while(|child| child.kind() != token).nth(1)
    }

    pub fn has_modifier(self, keyword: &str) -> bool {
        self.children_of_kind("modifier").any(|modifier| modifier.text() == keyword)
    }

    /// A lambda, an anonymous method or a local function.
    pub fn is_nested_function(self) -> bool {
        matches!(
            self.kind(),
            "lambda_expression" | "anonymous_method_expression" | "local_function_statement"
        )
    }

    /// This node and everything below it, in source order.
    pub fn descendants(self) -> impl Iterator<Item = Node<'t>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().rev());
            Some(node)
        })
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.tree, other.tree) && self.id == other.id
    }
}

impl Eq for Node<'_> {}

/// Prints the subtree as an S-expression.
impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(field) = self.field_name() {
            write!(f, "{field}: ")?;
        }
        if !self.is_named() {
            return write!(f, "{:?}", self.text());
        }
        write!(f, "({}", self.kind())?;
        if self.data().children.is_empty() {
            write!(f, " {}", self.text())?;
        }
        for child in self.children() {
            write!(f, " {child:?}")?;
        }
        write!(f, ")")
    }
}
