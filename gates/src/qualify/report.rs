//! The standing of each required gate, and the verdict that follows.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::Problem;
use crate::evidence::Stored;
use crate::exit::Exit;

#[derive(Serialize)]
pub(crate) struct Report {
    /// Why the working tree is not a commit that could be qualified.
    pub tree: Option<String>,
    pub gates: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Standing {
    Passed,
    Failed,
    Missing,
    Stale,
    Partial,
    Altered,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    pub gate: String,
    pub standing: Standing,
    pub why: Option<String>,
    file: String,
    /// These two tell which evidence was read.
    attempt: Option<String>,
    seal: Option<String>,
    /// `None` if it is missing or altered.
    #[serde(skip)]
    pub stored: Option<Stored>,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Finding {
    pub(super) fn new(
        gate: String,
        file: &Path,
        stored: Option<Stored>,
        problem: Option<Problem>,
    ) -> Self {
        let (standing, why) = problem.unzip();
        let (attempt, seal) =
            stored.as_ref().map(|it| (it.attempt.clone(), it.seal.clone())).unzip();
        let (standing, file) = (standing.unwrap_or(Standing::Passed), file.display().to_string());
        Self { gate, standing, why, file, attempt, seal, stored }
    }

    fn line(&self) -> String {
        let why = self.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        format!("{:<8} {}{why}", self.standing, self.gate)
    }
}

impl Report {
    pub(crate) fn exit(&self) -> Exit {
        let all_hold = self.gates.iter().all(|it| it.standing == Standing::Passed);
        let is_qualified = all_hold && !self.gates.is_empty() && self.tree.is_none();
        if is_qualified { Exit::Passed } else { Exit::Failed }
    }

    pub(super) fn text(&self, evidence: &Path) -> String {
        let mut lines = Vec::from_iter(self.gates.iter().map(Finding::line));
        lines.push(format!("Evidence: {}", evidence.display()));
        lines.push(match (&self.tree, self.exit()) {
            (_, Exit::Passed) => "Qualified: every required gate passed on this commit.".to_owned(),
            (Some(why), _) => format!("Not qualified: {why}."),
            (None, _) => "Not qualified: run each gate above that has not passed.".to_owned(),
        });
        lines.join("\n")
    }
}
