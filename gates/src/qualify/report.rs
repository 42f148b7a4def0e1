//! The standing of each required gate, and the verdict that follows.

use std::path::Path;

use serde::Serialize;

use super::Problem;
use crate::evidence::Stored;
use crate::exit::Exit;

#[derive(Serialize)]
pub(super) struct Report {
    /// Why the working tree is not a commit that could be qualified.
    pub tree: Option<String>,
    pub gates: Vec<Finding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Standing {
    Passed,
    Failed,
    Missing,
    Stale,
    Partial,
    Altered,
}

#[derive(Serialize)]
pub(super) struct Finding {
    gate: String,
    standing: Standing,
    why: Option<String>,
    file: String,
    /// These two tell which evidence was read.
    attempt: Option<String>,
    seal: Option<String>,
}

impl Finding {
    pub(super) fn new(
        gate: String,
        file: &Path,
        stored: Option<Stored>,
        problem: Option<Problem>,
    ) -> Self {
        let (standing, why) = problem.unzip();
        let (attempt, seal) = stored.map(|it| (it.attempt, it.seal)).unzip();
        let (standing, file) = (standing.unwrap_or(Standing::Passed), file.display().to_string());
        Self { gate, standing, why, file, attempt, seal }
    }

    fn line(&self) -> String {
        let standing = format!("{:?}", self.standing).to_lowercase();
        let why = self.why.as_ref().map(|why| format!(": {why}")).unwrap_or_default();
        format!("{standing:<8} {}{why}", self.gate)
    }
}

impl Report {
    pub(super) fn exit(&self) -> Exit {
        let all_hold = self.gates.iter().all(|it| it.standing == Standing::Passed);
        if all_hold && self.tree.is_none() { Exit::Passed } else { Exit::Failed }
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
