//! Reads what a test runner says became of each test.

mod libtest;
#[cfg(test)]
mod tests;
mod xml;

use std::path::Path;
use std::process::Command;

use serde::Deserialize;
use sharpgate_support::process::Captured;
use sharpgate_support::read_lossy;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Libtest,
    Junit,
    Trx,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    Skipped,
    Passed,
    Failed,
    /// It went wrong in a way that the runner tells apart from a failed assertion.
    Broke,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct TestResult {
    /// Each way to name it, the fullest first.
    pub names: Vec<String>,
    pub state: State,
    /// Without the stack, whose names would match an assertion by accident.
    pub message: String,
}

impl TestResult {
    /// Each row of a parameterised test goes by the test's name.
    pub(crate) fn is_named(&self, test: &str) -> bool {
        let mut rests = self.names.iter().filter_map(|name| name.strip_prefix(test));
        rests.any(|rest| rest.is_empty() || rest.trim_start().starts_with('('))
    }

    pub(crate) fn without_arguments(&self) -> &str {
        self.names[0].split('(').next().unwrap_or_default().trim_end()
    }
}

impl Format {
    /// Keeps the user's environment from changing the format.
    pub(crate) fn prepare(self, command: &mut Command) {
        if let Self::Libtest = self {
            command.env("RUST_BACKTRACE", "0").env_remove("RUST_TEST_NOCAPTURE");
        }
    }

    /// Fails unless the results are whole.
    pub(crate) fn read(self, stdout: &Captured, report: &Path) -> Result<Vec<TestResult>, String> {
        let report = || match read_lossy(report) {
            Ok(decoded) => Ok(decoded.text),
            Err(_) if !report.exists() => Err("nothing was written to {report}".to_owned()),
            Err(cause) => Err(cause.to_string()),
        };
        match self {
            Self::Libtest if stdout.truncated => Err("the output is too long".to_owned()),
            Self::Libtest => libtest::read(&stdout.text()),
            Self::Junit => xml::read_junit(&report()?),
            Self::Trx => xml::read_trx(&report()?),
        }
    }
}
