//! `gates worker`: the process in which `gates check` has its claims judged.
//!
//! It bypasses the shell of the other commands, since its output is a protocol and a signal must
//! end it at once.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::Parser;
use sharpgate_support::process::exit_at_once;
use sharpgate_worker::{Publication, Resources, Settings, serve};

use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::note;

/// Judge the sealed artifact on standard input. `gates check` runs this by itself
#[derive(Parser)]
#[command(name = "gates worker", bin_name = "gates worker")]
#[command(after_help = "Examples:\n  # Print a published result\n  gates worker --read results/")]
struct Args {
    /// Callables to judge at once, or 0 for one per core
    #[arg(long, value_name = "N", default_value_t)]
    jobs: usize,
    /// Keep counterexamples in this folder
    #[arg(long, value_name = "DIR", requires = "cache_bytes", allow_hyphen_values = true)]
    cache: Option<PathBuf>,
    /// The most that the cache may hold
    #[arg(long, value_name = "N")]
    cache_bytes: Option<u64>,
    /// Judge nothing: print the result published in this folder, if its files are whole
    #[arg(long, value_name = "DIR", exclusive = true)]
    read: Option<PathBuf>,
}

/// The defaults, with this very binary as the worker.
pub(crate) fn settings(globals: &Globals) -> Result<Settings> {
    let gates = std::env::current_exe()
        .map_err(|cause| Error::infrastructure(format!("cannot find the worker: {cause}")))?;
    Ok(Settings { jobs: globals.jobs.map_or(0, usize::from), ..Settings::new(gates) })
}

/// Returns only if this process is not the worker.
pub(crate) fn run_if_called() {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    if arguments.first().is_some_and(|command| command == "worker") {
        let code = answer(Args::parse_from(arguments)).map_or_else(
            |(code, message)| {
                note(message);
                code
            },
            |()| Exit::Passed as u8,
        );
        exit_at_once(code);
    }
}

fn answer(Args { jobs, cache, cache_bytes, read }: Args) -> Result<(), (u8, String)> {
    let broken = |cause: io::Error| (Exit::Incomplete as u8, cause.to_string());
    let output = match read {
        Some(folder) => Publication::in_folder(&folder).read().map_err(broken)?,
        None => {
            let mut input = Vec::new();
            io::stdin().read_to_end(&mut input).map_err(broken)?;
            let resources = Resources { jobs, cache, cache_bytes: cache_bytes.unwrap_or_default() };
            serve(&input, resources).map_err(|it| (it.exit_code(), it.to_string()))?
        }
    };
    let mut stdout = io::stdout();
    stdout.write_all(&output).and_then(|()| stdout.flush()).map_err(broken)
}
