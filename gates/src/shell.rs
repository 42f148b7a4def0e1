//! Runs one command and turns whatever happens to it into one answer and one exit code.

use std::process::ExitCode;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use clap::Parser;
use sharpgate_support::{interrupt, with_workers};

use crate::cli::{Cli, Command, Format};
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::misuse::Misuse;
use crate::output::{Answer, note};

/// How long a gate has after Ctrl-C to stop its children and save what it has.
const WIND_DOWN: Duration = Duration::from_secs(3);
/// Hours of results are worth the wait for a case in which Z3 spends its whole budget.
const CAMPAIGN_WIND_DOWN: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(25);

pub fn main() -> ExitCode {
    crate::worker::run_if_called();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) => return explain(&usage),
    };
    let format = cli.globals.format;
    // `check` has nothing to save, and keeps SharpProof's exit codes.
    let (wind_down, interrupted) = match cli.command {
        Command::Check(_) => (Duration::ZERO, Exit::Canceled),
        Command::Fuzz(_) => (CAMPAIGN_WIND_DOWN, Exit::Interrupted),
        _ => (WIND_DOWN, Exit::Interrupted),
    };
    let answer = supervise(cli, wind_down).unwrap_or_else(|error| {
        note(format_args!("error: {error}"));
        let exit = if error == Error::Interrupted { interrupted } else { error.exit() };
        Answer::of_error(&error, exit)
    });
    conclude(&answer, format)
}

/// The command runs on other threads, so that neither a panic nor a long computation that ignores
/// Ctrl-C can leave the user without an answer.
fn supervise(Cli { command, globals }: Cli, wind_down: Duration) -> Result<Answer> {
    interrupt::install().map_err(Error::infrastructure)?;
    let jobs = globals.jobs.map_or(0, usize::from);
    let (sender, receiver) = mpsc::channel();
    let work = move || {
        let result = with_workers(jobs, || command.run(&globals)).unwrap_or_else(|cause| {
            Err(Error::infrastructure(format!("cannot start the workers ({cause}); lower --jobs")))
        });
        let _ = sender.send(result);
    };
    thread::Builder::new().spawn(work).map_err(Error::infrastructure)?;
    loop {
        let received = receiver.recv_timeout(POLL);
        if interrupt::requested() {
            // Any other answer may rest on work that was cut short.
            return match received.or_else(|_| receiver.recv_timeout(wind_down)) {
                Ok(Ok(answer)) if answer.exit == Exit::Interrupted => Ok(answer),
                _ => Err(Error::Interrupted),
            };
        }
        match received {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Error::infrastructure("Sharpgate crashed, which is a bug in it"));
            }
        }
    }
}

/// Handles `--help`, `--version` and a command line that does not parse.
fn explain(usage: &clap::Error) -> ExitCode {
    if !usage.use_stderr() {
        let _ = usage.print();
        return ExitCode::SUCCESS;
    }
    let message = usage.to_string();
    note(message.trim_end());
    let misuse = Misuse::of(std::env::args_os());
    let withdrawn = crate::check::withdraw_after_misuse(&misuse);
    if let Err(error) = withdrawn.and(crate::report::withdraw_after_misuse(&misuse)) {
        note(format_args!("error: {error}"));
    }
    let error = Error::input(message.trim_start_matches("error: ").trim_end());
    conclude(&Answer::of_error(&error, error.exit()), misuse.format.unwrap_or_default())
}

fn conclude(answer: &Answer, format: Format) -> ExitCode {
    match answer.print(format) {
        Ok(()) => ExitCode::from(answer.exit as u8),
        Err(cause) => {
            note(format_args!("error: cannot write the result: {cause}"));
            ExitCode::from(Exit::Incomplete as u8)
        }
    }
}
