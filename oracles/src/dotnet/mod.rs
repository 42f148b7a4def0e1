//! Real .NET, the authority on what a program does and on what its text means.
//!
//! [`Sdk::find`] locates an SDK, and a [`Host`] is one long-lived C# process on it that compiles,
//! runs and binds programs. Nothing here consults our own front end. The process's source is in
//! `oracles/dotnet`, and `docs/dotnet.md` says what each observation can and cannot tell.
//!
//! ```no_run
//! use sharpgate_oracles::dotnet::{Call, Host, Options, Outcome, Program, Sdk, Value};
//!
//! let mut host = Host::start(&Sdk::find()?)?;
//! let program = Program {
//!     source: "static class C { static int Half(int x) => x / 2; }".into(),
//!     calls: vec![Call::with_values("C", "Half", vec![Value::int(-3)])],
//! };
//! let ran = host.run(&[program], Options::BOTH_BUILDS)?.remove(0)?;
//! assert_eq!(ran.release[0].outcome, Outcome::Returned(Some(Value::int(-1))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod analyst;
mod analyzers;
mod assemblies;
mod batches;
pub(crate) mod counterexamples;
mod equivalence;
mod facts;
mod host;
mod install;
mod progress;
mod request;
mod results;
mod retention;
mod sdk;
mod unit;
mod value;

use std::io;
use std::path::{Path, PathBuf};

use sharpgate_support::process::{Ending, Output, StartError};

pub use analysis::{Analysis, Crash, Place, Reported};
pub use analyst::{Analyst, Focus};
pub use analyzers::{Analyzer, AnalyzerSource, Analyzers, Rule};
pub use assemblies::portable_attributes;
pub use counterexamples::Sources;
pub use equivalence::{Equivalence, EquivalenceKind};
pub use facts::{FileFacts, Shape, ShapeKind};
pub use host::{Host, Limits, Usage};
pub use install::{PINNED_VERSION, install};
pub use request::{Arguments, Call, Options, Program};
pub use results::{
    Allocation, Cause, Check, CheckResult, ClauseKind, CompileError, Execution, Failure, Outcome,
    Ran, Stage, State, Trace,
};
#[doc(hidden)]
pub use retention::{Retention, RetentionProbe};
pub use sdk::{NoSdk, Origin, Rejected, Sdk};
pub use unit::{Changes, Portable, Settings, Unit};
pub use value::Value;

/// Broken infrastructure. What goes wrong with one program is a [`Failure`] instead.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("interrupted")]
    Interrupted,
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Tool(String),
    /// The one kind that is the user's fault: an analyzer or a compiler argument cannot be used.
    #[error("{0}")]
    Rejected(String),
}

impl Error {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::File { path: path.to_owned(), cause }
    }

    /// Turns anything but a clean exit into an error that shows what the tool said.
    fn unless_succeeded(job: &str, run: Result<Output, StartError>) -> Result<Output, Self> {
        match run.map_err(|cause| Self::Tool(format!("{job}: {cause}")))? {
            output if output.succeeded() => Ok(output),
            Output { ending: Ending::Interrupted, .. } => Err(Self::Interrupted),
            Output { ending, stdout, stderr } => {
                let message = format!("{job} {ending}\n{}{}", stdout.text(), stderr.text());
                Err(Self::Tool(message.trim_end().to_owned()))
            }
        }
    }
}
