//! What a solver was asked and what it replied, as text that determinism checks compare.

use std::fmt::Write;

use crate::query::Reply;
use crate::term::{Term, Terms};

#[derive(Default)]
pub struct Transcript {
    pub queries: String,
    /// With the resource units spent, which move sooner than any verdict does.
    pub replies: String,
}

impl Transcript {
    pub(crate) fn add_query(&mut self, terms: &Terms, formula: Term, budget: u32) {
        let _ = writeln!(self.queries, "query with a budget of {budget}");
        for term in terms.parts(formula) {
            let (node, width) = (terms.node(term), terms.width(term));
            let _ = writeln!(self.queries, "  {term:?}: {width} = {node:?}");
        }
    }

    pub(crate) fn add_reply(&mut self, reply: &Reply, spent: u32) {
        let _ = writeln!(self.replies, "{reply:?} after {spent} units");
    }
}
