//! Running a verifier's counterexamples in a user's own sources.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::host::{Reply, Request};
use super::{Allocation, CheckResult, ClauseKind, Error, Host};

/// How many of the compiler's errors are shown.
const SHOWN: usize = 5;

/// One compilation, against the SDK's libraries and the attributes.
#[derive(Serialize)]
pub struct Sources<'a> {
    /// Each name with its text.
    pub files: Vec<(&'a str, &'a str)>,
    pub defines: &'a [String],
    pub is_checked: bool,
    /// Further assemblies, by absolute path.
    pub references: &'a [PathBuf],
}

#[derive(Serialize)]
pub(crate) struct Counterexample<'a> {
    /// The callable's name.
    #[serde(flatten)]
    pub callable: Place,
    pub model: &'a [(String, String)],
    pub measures_allocation: bool,
}

#[derive(PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

/// What the program did as it is written, and what probes saw in a second run.
#[derive(Deserialize)]
pub(crate) struct Seen {
    /// The class of the exception that left the callable.
    pub thrown: Option<String>,
    /// Whether the callable's `[AllowedExceptions]` cover it.
    pub is_allowed: bool,
    /// Whether anything differs that the receiver and the arguments reached at entry.
    pub changed: bool,
    /// False if they reach a library object that we do not look inside.
    pub is_wholly_seen: bool,
    /// How the inputs may differ from those that were meant.
    pub doubt: Option<String>,
    pub allocation: Allocation,
    pub probes: Result<Probed, String>,
}

#[derive(Deserialize)]
pub(crate) struct Probed {
    pub own: Vec<Check>,
    /// Only those that did not hold.
    pub callees: Vec<Check>,
    /// The calls at which a precondition was evaluated.
    pub reached: Vec<Place>,
    pub locked: bool,
    /// It used a static field, or wrote to an object that existed at entry.
    pub shared: bool,
    /// It wrote to something, and it is not known to what.
    pub unplaced: bool,
    /// A `new` made an object or an array.
    pub created: bool,
}

#[derive(Deserialize)]
pub(crate) struct Check {
    pub kind: ClauseKind,
    pub position: Place,
    pub result: CheckResult,
    pub call_site: Option<Place>,
}

impl Host {
    /// For each, what was seen or why it did not run. One that takes the host down costs only itself.
    pub(crate) fn run_counterexamples(
        &mut self,
        sources: &Sources,
        counterexamples: &[Counterexample],
    ) -> Result<Vec<Result<Seen, String>>, Error> {
        self.open(sources)?;
        let (mut results, mut is_open) = (Vec::new(), true);
        for counterexample in counterexamples {
            if !is_open {
                self.open(sources)?;
            }
            let Reply { mut items, death } = self.ask(&Request::Confirm(counterexample))?;
            is_open = death.is_none();
            results.push(match death {
                Some(death) => Err(format!("the run {}", death.cause)),
                None => items.remove(0),
            });
        }
        Ok(results)
    }

    fn open(&mut self, sources: &Sources) -> Result<(), Error> {
        match self.ask::<String>(&Request::Open(sources))? {
            Reply { death: Some(death), .. } => {
                Err(Error::Tool(format!("the compiler {}", death.cause)))
            }
            Reply { items, .. } if items.is_empty() => Ok(()),
            Reply { items, .. } => {
                let shown = items[..items.len().min(SHOWN)].join("\n  ");
                Err(Error::Rejected(format!("the sources do not compile:\n  {shown}")))
            }
        }
    }
}
