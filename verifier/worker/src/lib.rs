//! Runs the verifier in a process of its own, so that a solver that crashes or hangs costs only
//! its answer.
//!
//! The launcher lowers the code and seals it with the manifest of its claims (`launch`). The worker
//! judges that artifact (`serve`). Its response counts only if it matches the manifest exactly
//! (`accept`). A [`Run`] then has one result for each claim, whatever happened.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod accept;
mod cache;
mod documents;
mod fault;
mod launch;
mod protocol;
mod publish;
mod run;
mod schedule;
mod seal;
mod serve;
mod settings;

pub use fault::{FailureReason, Fault, RunStatus};
pub use launch::verify;
pub use publish::Publication;
pub use run::{Coverage, CoverageReason, Run};
#[doc(hidden)]
pub use serve::{Refusal, Resources, serve};
pub use settings::{Limits, Settings};
pub use sharpgate_verifier::stages::{CacheUse, Effort};
