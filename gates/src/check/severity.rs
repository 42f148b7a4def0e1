//! The severity that a project gives a diagnostic, by the C# compiler's order of precedence.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::syntax::SyntaxTree;
use sharpgate_verifier::Severity;

use super::analyzer_config::Entries;
use super::build::Build;
use crate::error::Result;

const FOR_ALL: &str = "dotnet_analyzer_diagnostic.severity";

/// The compiler's options on warnings.
#[derive(Default)]
pub(super) struct Warnings {
    silenced: BTreeSet<String>,
    errors: BTreeSet<String>,
    not_errors: BTreeSet<String>,
    all_are_errors: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    Default,
    Suppressed,
    Is(Severity),
}

impl Setting {
    pub(super) const WORDS: &str = "error, warning, suggestion, silent, none or default";

    pub(super) fn parse(word: &str) -> Option<Self> {
        Some(match &*word.to_ascii_lowercase() {
            "default" => Self::Default,
            "none" => Self::Suppressed,
            "silent" | "refactoring" => Self::Is(Severity::Hidden),
            "suggestion" => Self::Is(Severity::Info),
            "warning" => Self::Is(Severity::Warning),
            "error" => Self::Is(Severity::Error),
            _ => return None,
        })
    }
}

impl Warnings {
    pub(super) fn of(build: &Build) -> Result<Self> {
        Ok(Self {
            silenced: build.words("NoWarn"),
            errors: build.words("WarningsAsErrors"),
            not_errors: build.words("WarningsNotAsErrors"),
            all_are_errors: build.switch("TreatWarningsAsErrors")?.unwrap_or(false),
        })
    }

    /// `None` if the diagnostic is suppressed.
    pub(super) fn severity(
        &self,
        id: &str,
        usual: Severity,
        local: &Entries,
        global: &Entries,
    ) -> Option<Severity> {
        let is_spared = self.not_errors.contains(id);
        if self.silenced.contains(id) {
            return None;
        } else if self.errors.contains(id) && !is_spared {
            return Some(Severity::Error);
        }
        let setting = |key: &str| {
            [local, global].iter().find_map(|entries| Setting::parse(&entries.get(key)?.value))
        };
        let own = setting(&format!("dotnet_diagnostic.{}.severity", id.to_ascii_lowercase()));
        let severity = match own.or_else(|| setting(FOR_ALL).filter(|_| !is_spared)) {
            Some(Setting::Suppressed) => return None,
            Some(Setting::Is(Severity::Error)) if is_spared && usual == Severity::Warning => usual,
            Some(Setting::Is(severity)) => severity,
            // An explicit `default` keeps a warning from becoming an error.
            Some(Setting::Default) if own.is_some() => return Some(usual),
            Some(Setting::Default) | None => usual,
        };
        let is_promoted = severity == Severity::Warning && self.all_are_errors && !is_spared;
        Some(if is_promoted { Severity::Error } else { severity })
    }
}

/// A file's `#pragma warning` lines, by the ID that they name, or by `None` if they name none. Each
/// has its offset, and whether it disables.
pub(super) struct Pragmas(BTreeMap<Option<String>, Vec<(u32, bool)>>);

impl Pragmas {
    pub(super) fn of(tree: &SyntaxTree) -> Self {
        let mut by_id = BTreeMap::<_, Vec<_>>::new();
        for (start, text) in tree.pragmas() {
            let text = text.split("//").next().unwrap_or_default().replace(',', " ");
            if let ["warning", action @ ("disable" | "restore"), ref ids @ ..] =
                Vec::from_iter(text.split_whitespace())[..]
            {
                let named = ids.iter().map(|&id| Some(id.to_owned()));
                for id in named.chain(ids.is_empty().then_some(None)) {
                    by_id.entry(id).or_default().push((*start, action == "disable"));
                }
            }
        }
        Self(by_id)
    }

    pub(super) fn disable(&self, id: &str, offset: u32) -> bool {
        let latest = |id| {
            let lines = self.0.get(&id)?;
            lines[..lines.partition_point(|&(start, _)| start <= offset)].last()
        };
        latest(Some(id.to_owned())).max(latest(None)).is_some_and(|&(_, disables)| disables)
    }
}
