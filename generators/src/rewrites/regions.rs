//! A set of stretches of a file that answers "is this inside one?" without walking up the tree.

use sharpgate_csharp::syntax::{Node, Span, SyntaxTree};

/// Sorted and disjoint.
pub(super) struct Regions(Vec<Span>);

impl Regions {
    /// The spans must nest or be apart, as those of nodes are.
    pub(super) fn new(spans: impl IntoIterator<Item = Span>) -> Self {
        let mut spans: Vec<Span> = spans.into_iter().collect();
        spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        spans.dedup_by(|inner, outer| outer.contains(*inner));
        Self(spans)
    }

    pub(super) fn of_nodes(tree: &SyntaxTree, chosen: impl Fn(Node<'_>) -> bool) -> Self {
        Self::new(tree.root().descendants().filter(|&node| chosen(node)).map(Node::span))
    }

    /// The outermost region that holds all of `span`.
    pub(super) fn around(&self, span: Span) -> Option<Span> {
        let after = self.0.partition_point(|region| region.start <= span.start);
        self.0[..after].last().copied().filter(|region| region.contains(span))
    }

    pub(super) fn cover(&self, node: Node<'_>) -> bool {
        self.around(node.span()).is_some()
    }

    pub(super) fn overlap(&self, span: Span) -> bool {
        let after = self.0.partition_point(|region| region.start < span.end);
        self.0[..after].last().is_some_and(|region| region.end > span.start)
    }
}
