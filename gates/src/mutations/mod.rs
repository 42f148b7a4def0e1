//! `gates mutations`: plants each fault of the catalog in a copy of a commit, and requires its
//! designated assertion to catch it.
//!
//! A [`project`] is the commit with its catalog, a [`campaign`] judges the chosen mutants, and the
//! [`report`] draws the verdict. The crate `sharpgate-mutations` does the building and testing.

mod campaign;
mod detect;
mod list;
pub(crate) mod merge;
mod project;
mod report;
mod text;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use self::project::Project;
pub(crate) use self::report::Judged;
use self::report::Scope;
use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::fuzz::plan::Shard;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The hash of HEAD, which no tracked file may differ from
    #[arg(long, value_name = "SHA", required_unless_present_any = ["list", "working_tree"])]
    expected_commit: Option<String>,
    /// Take the files as they are instead of a commit. This never qualifies a release
    #[arg(long, conflicts_with_all = ["expected_commit", "shard", "resume"])]
    working_tree: bool,
    /// Judge only this mutant, or this boundary's (repeatable). This never qualifies a release
    #[arg(long = "name", value_name = "NAME", conflicts_with = "shard")]
    names: Vec<String>,
    /// Judge only part K of N of the catalog, for `gates merge` to put together
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// List the mutants and check that each target occurs exactly once. Nothing is built
    #[arg(long, conflicts_with = "resume")]
    list: bool,
    /// Keep the kills of the last such run on this commit, and judge the rest
    #[arg(long)]
    resume: bool,
    /// Measure how soon the fuzzer alone finds each mutant that is marked `semantic`
    #[arg(long, value_enum, value_name = "WHAT")]
    detect_with: Option<Detector>,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Detector {
    Fuzz,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let scope = Scope {
        partial: args.working_tree || !args.names.is_empty(),
        shard: args.shard,
        detect_with: args.detect_with,
    };
    let open = || Project::open(globals, args.expected_commit.as_deref());
    if args.list {
        let project = open()?;
        return Ok(list::run(&project, &project.select(&args.names, scope)?));
    }
    report::with_evidence(scope, globals, |evidence| {
        let project = open()?;
        project.bind(evidence)?;
        campaign::run(&project, args, scope, evidence)
    })
}

impl From<sharpgate_mutations::Error> for Error {
    fn from(error: sharpgate_mutations::Error) -> Self {
        match error {
            sharpgate_mutations::Error::Input(why) => Self::Input(why),
            sharpgate_mutations::Error::Infrastructure(why) => Self::Infrastructure(why),
            sharpgate_mutations::Error::Interrupted => Self::Interrupted,
        }
    }
}
