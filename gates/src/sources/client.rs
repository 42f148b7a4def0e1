//! Runs the ordinary client of a registry or a git host, with the user's own settings.

use std::process::Command;
use std::time::Duration;

use sharpgate_support::process::{self, Ending, Limits};

use super::Trouble;

const TIMEOUT: Duration = Duration::from_secs(600);
const LINES_SHOWN: usize = 12;

pub(super) fn run(name: &str, command: &mut Command) -> Result<(), Trouble> {
    let output =
        process::run(command, &[], TIMEOUT, Limits::default()).map_err(Trouble::unreachable)?;
    match output.ending {
        Ending::Exited(0) => Ok(()),
        Ending::Interrupted => Err(Trouble::Interrupted),
        ending => {
            let errors = output.stderr.text();
            let lines: Vec<&str> = errors.lines().filter(|it| !it.trim().is_empty()).collect();
            let last = &lines[lines.len().saturating_sub(LINES_SHOWN)..];
            let quoted: String = last.iter().map(|line| format!("\n  {line}")).collect();
            Err(Trouble::Unreachable(format!("{name} {ending}{quoted}")))
        }
    }
}
