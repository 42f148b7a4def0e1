//! Applies the analyzer configuration to diagnostics, and reports what is wrong with it as SP0025.

use std::collections::BTreeMap;
use std::path::Path;

use sharpgate_csharp::syntax::{Position, Span, SyntaxTree};
use sharpgate_verifier::{Diagnostic, Location, Severity};

use super::analyzer_config::{AnalyzerConfig, Entries};
use super::choices::{Choices, KEYS};
use super::input::File;
use super::severity::{Pragmas, Warnings};

pub(super) struct Configured<'a> {
    config: &'a AnalyzerConfig,
    warnings: Warnings,
    /// By the name of each source.
    local: BTreeMap<&'a str, Entries>,
}

impl<'a> Configured<'a> {
    pub(super) fn new(config: &'a AnalyzerConfig, warnings: Warnings, files: &'a [File]) -> Self {
        let local = files.iter().map(|file| (&*file.name, config.of(&file.path))).collect();
        Self { config, warnings, local }
    }

    /// `name` tells how to show the path of a configuration file.
    pub(super) fn problems(&self, name: impl Fn(&Path) -> String) -> Vec<Diagnostic> {
        let global = &self.config.global;
        let mut refused = Choices::of_config(global).1;
        refused.extend(self.config.refused.iter().map(|(entry, why)| (entry, why.clone())));
        let mut problems = Vec::from_iter(
            refused.into_iter().map(|(entry, message)| (name(&entry.file), entry.line, message)),
        );
        for (file, entries) in &self.local {
            let value = |entries: &Entries, key| Some(entries.get(key)?.value.to_ascii_lowercase());
            for key in KEYS.into_iter().filter(|key| entries.contains_key(*key)) {
                if value(entries, key) != value(global, key) {
                    let message = format!(
                        "{key} is ignored for a single file. It holds for a whole compilation, \
                         so set it in a .globalconfig or the project."
                    );
                    problems.push(((*file).to_owned(), 1, message));
                }
            }
        }
        problems.sort();
        let diagnostic = |(file, line, message)| {
            let (span, start) = (Span { start: 0, end: 0 }, Position { line, column: 1 });
            let location = Location { file, span, start, end: start };
            Diagnostic { id: "SP0025", severity: Severity::Warning, location, message }
        };
        problems.into_iter().map(diagnostic).collect()
    }

    /// Those that are not suppressed, each with the severity that the project gives it.
    pub(super) fn apply(&self, all: Vec<Diagnostic>, trees: &[SyntaxTree]) -> Vec<Diagnostic> {
        let pragmas = BTreeMap::from_iter(trees.iter().map(|it| (it.path(), Pragmas::of(it))));
        let nothing = Entries::new();
        let configured = |diagnostic: Diagnostic| {
            let Diagnostic { id, severity, location: Location { file, span, .. }, .. } =
                &diagnostic;
            if pragmas.get(&**file).is_some_and(|it| it.disable(id, span.start)) {
                return None;
            }
            let local = self.local.get(&**file).unwrap_or(&nothing);
            let severity = self.warnings.severity(id, *severity, local, &self.config.global)?;
            Some(Diagnostic { severity, ..diagnostic })
        };
        all.into_iter().filter_map(configured).collect()
    }
}
