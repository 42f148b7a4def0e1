//! Judges fuzz cases. Nothing here reads or writes a file, so a campaign and a coverage-guided
//! fuzzer share it.
//!
//! A [`Mode`] is one oracle. What it says of a case depends on that case alone, never on the rest
//! of its batch, so that any case can be judged again by itself.

mod answers;
mod audit;
mod claims;
mod diagnostics;
mod guard;
mod judgement;
mod metamorphic;
mod model;
mod observed;
mod shrink;
mod signature;
pub(crate) mod sketches;
mod stack;
mod trial;

use sharpgate_generators::program::Aim;
use sharpgate_generators::sketch::Purpose;

pub use claims::is_gone_despite;
pub use guard::{judge, judge_one};
pub use judgement::{Counters, Finding, Judgement, Verdict};
pub use shrink::{Shrunk, shrink};
pub use trial::Trial;

use crate::differential::{Differential, Interpreted};
use crate::dotnet::{Error, Host};
use crate::frontend::Frontend;
use crate::subject::{Input, Subject};

/// True claims must not be Refuted, nor be Unknown inside the documented subset.
pub const POSITIVE: &dyn Mode = &claims::Claims { hold: true };
/// False claims must not be Proven, and a counterexample must break its claim.
pub const NEGATIVE: &dyn Mode = &claims::Claims { hold: false };
/// Stacked rewrites must not change an outcome.
pub const METAMORPHIC: &dyn Mode = &metamorphic::Metamorphic;
/// Verdicts on programs with any declarations must agree with what .NET does.
pub const OBSERVED: &dyn Mode = &observed::Observed;
/// The verifier's interpreter must run such programs as .NET does.
pub const INTERPRETED: &dyn Mode = &Interpreted;

/// What `gates fuzz --mode` can name.
pub const MODES: &[&dyn Mode] = &[
    POSITIVE,
    NEGATIVE,
    METAMORPHIC,
    &Differential { solves: true },
    &Differential { solves: false },
    &Frontend,
    OBSERVED,
    INTERPRETED,
];

pub trait Mode: Sync {
    fn name(&self) -> &'static str;

    /// Keeps this mode's programs apart from those of other modes with the same seed.
    fn stream(&self) -> u32;

    /// What the programs' claims are meant to be. With `None` they make none, and come with a few
    /// sampled inputs.
    fn aim(&self) -> Option<Aim>;

    /// `Some` if the case with this number is a [`Trial::sketch`].
    fn sketch(&self, _case: u64) -> Option<Purpose> {
        None
    }

    /// If true, [`Tools::host`] is always there. If not, it is there when an SDK is.
    fn needs_dotnet(&self) -> bool;

    /// How many cases it likes to judge at once.
    fn batch(&self) -> usize;

    /// One judgement for each trial, in their order. An error is broken infrastructure.
    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error>;

    /// One judgement for each file of a compilation that was not generated, in their order. The
    /// files may be other people's, so a finding gives places and never quotes them.
    fn judge_files(&self, _files: &Input, _tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        Err(Error::Tool(format!("the mode {} judges only generated programs", self.name())))
    }

    /// Whether it has a [`Mode::judge_files`].
    fn takes_files(&self) -> bool {
        false
    }
}

/// What one worker judges with.
pub struct Tools<'a> {
    pub subject: &'a dyn Subject,
    pub host: Option<&'a mut Host>,
}
