//! Comments and white space around statements.

use super::{Rewrite, Site, Source};

pub(super) struct Trivia;

impl Rewrite for Trivia {
    fn key(&self) -> &'static str {
        "trivia"
    }

    fn needs(&self) -> &'static str {
        "statement"
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let statements =
            source.tree.root().descendants().filter(|node| node.kind().ends_with("_statement"));
        statements
            .map(|node| node.span())
            .map(|span| Site::at(span).before(span, " /* note */ ").after(span, "\t"))
            .collect()
    }
}
