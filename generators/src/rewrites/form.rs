//! A rewrite that needs a compiler's details, as one row of data and one function.

use sharpgate_csharp::syntax::{Node, Span};

use super::layout::{has_directive, is_one_line};
use super::survey::Survey;
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct Form {
    pub key: &'static str,
    pub needs: &'static str,
    pub is_respelling: bool,
    /// The first language version that has the syntax that it writes.
    pub since: u32,
    pub find: fn(&File<'_>) -> Vec<Site>,
}

/// What a form is given.
pub(super) struct File<'a> {
    pub survey: Survey<'a>,
    pub verbatim: Verbatim,
    pub standalone: bool,
}

impl Rewrite for Form {
    fn key(&self) -> &'static str {
        self.key
    }

    fn needs(&self) -> &'static str {
        self.needs
    }

    fn is_respelling(&self) -> bool {
        self.is_respelling
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        if survey.details.is_none() || !survey.has_version(self.since) {
            return Vec::new();
        }
        let verbatim = Verbatim::new(&survey);
        (self.find)(&File { survey, verbatim, standalone: source.standalone })
    }
}

impl<'a> File<'a> {
    /// The nodes whose text may change.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'a>> {
        self.survey.nodes().filter(|&node| !self.verbatim.covers(node))
    }

    pub(super) fn nodes_of_kind(&self, kind: &'static str) -> impl Iterator<Item = Node<'a>> {
        let nodes = self.survey.nodes().filter(move |node| node.kind() == kind);
        nodes.filter(|&node| !self.verbatim.covers(node))
    }

    pub(super) fn text(&self, span: Span) -> &'a str {
        &self.survey.tree.text()[span.range()]
    }

    /// Across lines, code could pass a directive, or a call could be put on another line.
    pub(super) fn can_shuffle(&self, span: Span) -> bool {
        let text = self.text(span);
        is_one_line(text) || !(has_directive(text) || self.verbatim.knows_its_place(span))
    }
}
