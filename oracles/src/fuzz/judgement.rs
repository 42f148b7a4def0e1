//! What a mode says of one case.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Trial;

/// Counts by name, which a campaign adds up. A `/` in a name groups it in the report, as in
/// `expressions/compared`. There must be few names, so none holds a value from a program.
pub type Counters = BTreeMap<String, u64>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Judgement {
    pub verdict: Verdict,
    pub counters: Counters,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Something was compared, and all that was compared agreed.
    Agreed,
    /// At least one.
    Findings(Vec<Finding>),
    /// Nothing was compared: the case was refused, or no oracle could decide it. The cause is one
    /// of a few fixed names, such as `too-costly`.
    Discarded(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    /// The kind of failure, such as `wrong-proven/postcondition`. Findings are grouped by it and
    /// reduction keeps it, so it holds no value, name or position.
    pub signature: String,
    pub expected: String,
    pub observed: String,
    /// In the program or file, from 1.
    pub line: Option<usize>,
    /// The rewritten program, where the finding is a difference between two.
    pub variant: Option<String>,
    /// Whether it takes .NET to see it again.
    pub needs_dotnet: bool,
    /// Whether .NET was asked, and bore out the expectation.
    pub confirmed_on_dotnet: bool,
}

impl Finding {
    pub fn new(
        signature: impl Into<String>,
        expected: impl Into<String>,
        observed: impl Into<String>,
    ) -> Self {
        let (signature, expected, observed) = (signature.into(), expected.into(), observed.into());
        Self { signature, expected, observed, ..Self::default() }
    }
}

impl Judgement {
    pub fn count(&mut self, name: impl Into<String>, amount: u64) {
        *self.counters.entry(name.into()).or_default() += amount;
    }

    /// Lists a case that .NET's JIT gets wrong, which is no finding.
    pub(crate) fn note_jit_bug(&mut self, trial: &Trial) {
        self.counters.insert(format!("jit-bugs/case-{}", trial.origin.case), 1);
    }

    /// Adds a finding, which outweighs any other verdict.
    pub fn report(&mut self, finding: Finding) {
        match &mut self.verdict {
            Verdict::Findings(findings) => findings.push(finding),
            other => *other = Verdict::Findings(vec![finding]),
        }
    }

    pub fn findings(&self) -> &[Finding] {
        match &self.verdict {
            Verdict::Findings(findings) => findings,
            _ => &[],
        }
    }
}

impl From<Verdict> for Judgement {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, counters: Counters::new() }
    }
}
