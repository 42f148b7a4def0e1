//! `a + b` becomes `((a) + (b))`.

use super::edit::outermost;
use super::operands::operands;
use super::survey::Survey;
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct Parentheses;

impl Rewrite for Parentheses {
    fn key(&self) -> &'static str {
        "parentheses"
    }

    fn needs(&self) -> &'static str {
        "expression that can take parentheses"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let spans = operands(&survey, &Verbatim::new(&survey)).into_iter().map(|it| it.span());
        let sites = spans.map(|it| Site::at(it).before(it, "(").after(it, ")"));
        if survey.details.is_some() { sites.collect() } else { outermost(sites) }
    }
}
