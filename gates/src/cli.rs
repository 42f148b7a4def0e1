//! The command line. A command is a module with a clap `Args` type and a `run` function, and has
//! one line in [`Command`] and one in [`Command::run`].

use std::path::PathBuf;
use std::sync::LazyLock;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::error::Result;
use crate::help;
use crate::output::Answer;

static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{} (Z3 {})", env!("CARGO_PKG_VERSION"), sharpgate_z3::loaded_version())
});

#[derive(Parser)]
#[command(name = "gates", about, version = VERSION.as_str())]
#[command(after_help = help::overview(), mut_subcommands(|it| help::with_examples("gates", it)))]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub globals: Globals,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Verify the contracts in C# files or a project
    Check(Box<crate::check::Args>),
    /// Write the NuGet packages that make `dotnet build` verify contracts
    Pack(crate::package::Args),
    /// Print a random C# program, with claims whose truth is known
    Generate(crate::generate::Args),
    /// Judge generated programs against an oracle, and save and reduce what it finds
    Fuzz(crate::fuzz::Args),
    /// Judge a finding again, from its folder or from its seed
    Repro(crate::fuzz::repro::Args),
    /// Shrink a finding
    Reduce(crate::fuzz::reduce::Args),
    /// Rewrite code without changing its meaning, and report where an analyzer changes its answer
    Metamorph(crate::metamorph::Args),
    /// Plant each fault of a catalog in a copy of the commit, and require its test to catch it
    Mutations(crate::mutations::Args),
    /// Put the shards of a fuzzing campaign or a mutation run together
    Merge(crate::merge::Args),
    /// Check that answers do not depend on scheduling, order or the machine's settings
    Determinism(crate::determinism::Args),
    /// Measure what the subject costs a build and an editor, against the limits in ratchets/
    Performance(crate::performance::Args),
    /// Say whether this commit has passing evidence from every required gate
    Qualify,
    /// Write the evidence as an HTML page, JUnit XML, SARIF and a Markdown summary
    Report(crate::report::Args),
    /// Show what two subjects, such as two builds of one analyzer, say differently of the same code
    Diff(crate::diff::Args),
    /// Write a gates.toml, starter seeds and a CI file into this folder, overwriting nothing
    Init(crate::init::Args),
    /// Install the .NET SDK, unless there is a usable one
    Setup,
    /// Say which tools were found and which are missing
    Doctor,
    /// Judge the subject on the seeds and on real code
    Corpus(crate::corpus::Args),
    /// Print the script that completes commands and options in a shell
    Completions(crate::completions::Args),
}

impl Command {
    /// Runs on a rayon pool of `--jobs` threads with big stacks.
    pub(crate) fn run(self, globals: &Globals) -> Result<Answer> {
        match self {
            Self::Check(args) => crate::check::run(&args, globals),
            Self::Pack(args) => crate::package::run(&args),
            Self::Generate(args) => Ok(crate::generate::run(&args)),
            Self::Fuzz(args) => crate::fuzz::run(&args, globals),
            Self::Repro(args) => crate::fuzz::repro::run(&args, globals),
            Self::Reduce(args) => crate::fuzz::reduce::run(&args, globals),
            Self::Metamorph(args) => crate::metamorph::run(&args, globals),
            Self::Mutations(args) => crate::mutations::run(&args, globals),
            Self::Merge(args) => crate::merge::run(&args, globals),
            Self::Determinism(args) => crate::determinism::run(&args, globals),
            Self::Performance(args) => crate::performance::run(&args, globals),
            Self::Qualify => crate::qualify::run(globals),
            Self::Report(args) => crate::report::run(&args, globals),
            Self::Diff(args) => crate::diff::run(&args, globals),
            Self::Init(args) => crate::init::run(&args, globals),
            Self::Setup => crate::setup::run(),
            Self::Doctor => Ok(crate::doctor::run()),
            Self::Completions(args) => Ok(crate::completions::run(&args)),
            Self::Corpus(args) => crate::corpus::run(&args, globals),
        }
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Options of every command")]
pub(crate) struct Globals {
    /// What goes to standard output
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// Worker threads [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Folder for evidence and findings
    #[arg(long, global = true, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Configuration file [default: the nearest gates.toml at or above the working directory]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}
