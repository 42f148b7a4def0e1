//! Spells the commands that failures recommend, with the flags of the run that failed.

use super::store::Label;
use crate::output::quote;

/// The placeholder for `--reason`. It is refused, so that a pasted command cannot record it.
pub(super) const REASON: &str = "WHY";

#[derive(Clone, Default)]
pub(super) struct Commands {
    /// `--suite`, if it was given.
    pub suite: Option<String>,
    /// `--config` and `--source` with their values, unquoted.
    pub flags: Vec<String>,
}

impl Commands {
    pub(super) fn check(&self) -> String {
        self.spell(self.suite.as_deref(), &[])
    }

    pub(super) fn update(&self) -> String {
        self.spell(self.suite.as_deref(), &["--update"])
    }

    pub(super) fn loosen(&self) -> String {
        self.spell(self.suite.as_deref(), &["loosen", "--reason", REASON])
    }

    pub(super) fn import(&self, suite: &str) -> String {
        self.spell(Some(suite), &["import"])
    }

    pub(super) fn label(&self, suite: &str, names: &[&str], label: Label) -> String {
        let (verdict, support) =
            (label.expected_verdict.to_string(), format!("{:?}", label.support));
        let mut words = vec!["label"];
        words.extend(names);
        words.extend(["--verdict", &verdict, "--support", &support, "--reason", REASON]);
        self.spell(Some(suite), &words)
    }

    fn spell(&self, suite: Option<&str>, words: &[&str]) -> String {
        let mut all = vec!["gates", "corpus"];
        all.extend(words);
        all.extend(suite.into_iter().flat_map(|suite| ["--suite", suite]));
        all.extend(self.flags.iter().map(String::as_str));
        Vec::from_iter(all.into_iter().map(quote)).join(" ")
    }
}
