//! Which analyzer has which rule.

use sharpgate_oracles::dotnet::{Analyzer, Rule};

/// In the category of a rule that is about how code is spelled, which is what a rewrite changes.
const STYLE_WORDS: [&str; 8] =
    ["style", "naming", "format", "layout", "spacing", "readability", "ordering", "documentation"];

#[derive(Clone, Copy)]
pub(super) struct Rules<'a>(pub &'a [Analyzer]);

impl<'a> Rules<'a> {
    pub(super) fn get(self, id: &str) -> Option<&'a Rule> {
        self.0.iter().flat_map(|analyzer| &analyzer.rules).find(|rule| rule.id == id)
    }

    pub(super) fn is_style(self, id: &str) -> bool {
        let category = self.get(id).map(|rule| rule.category.to_lowercase()).unwrap_or_default();
        STYLE_WORDS.iter().any(|word| category.contains(word))
    }

    pub(super) fn has(self, analyzer: &str, id: &str) -> bool {
        self.0.iter().any(|it| it.name == analyzer && it.rules.iter().any(|rule| rule.id == id))
    }

    /// The rule that a crash is filed under. A suppressor has none, and goes by its name.
    pub(super) fn first_of(self, analyzer: &'a str) -> &'a str {
        self.0.iter().find(|it| it.name == analyzer).map_or(analyzer, |it| &it.rules[0].id)
    }

    /// The analyzers that must run for the rule to show.
    pub(super) fn behind(self, id: &str) -> Vec<usize> {
        let is_rule = self.get(id).is_some();
        self.positions(|it| !is_rule || it.rules.iter().any(|rule| rule.id == id))
    }

    pub(super) fn positions(self, wanted: impl Fn(&Analyzer) -> bool) -> Vec<usize> {
        (0..self.0.len()).filter(|&at| wanted(&self.0[at])).collect()
    }
}
