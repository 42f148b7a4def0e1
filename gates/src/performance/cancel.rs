//! How soon an analysis that is under way stops when it is told to.

use std::process::Command;
use std::time::Duration;

use serde_json::json;
use sharpgate_support::Scratch;
use sharpgate_support::process::{self, Cancellation, Ending, Helper};

use super::estimator::percentile;
use super::limits::Limits;
use super::measurable::{FILE, Measurable, unit};
use super::report::{Figure, Measured};
use super::{milliseconds, workload};
use crate::error::{Error, Result};
use crate::evidence;
use crate::exit::Exit;

const PATIENCE: Duration = Duration::from_secs(60);

pub(super) fn measure(subject: &Measurable, limits: &Limits) -> Result<Measured> {
    let Limits { protocol, maximum, .. } = limits;
    let once = |_| match subject {
        Measurable::BuiltIn => interrupt_check(Helper::Running),
        Measurable::Roslyn { loaded, settings, .. } => {
            let unit = unit(settings, workload::source(true, 0));
            Ok(loaded.with_analyst(|analyst| analyst.cancellation(&unit))?)
        }
    };
    let times = (0..protocol.warmups + protocol.samples).map(once).collect::<Result<Vec<_>>>()?;
    let times = &times[protocol.warmups..];
    let mut figures =
        vec![Figure::new("cancel-p95-ms", percentile(times, 95), maximum.cancel_p95_ms)];
    // An analyzer has no process of its own to end.
    let forced = matches!(subject, Measurable::BuiltIn).then(|| interrupt_check(Helper::Frozen));
    let forced = forced.transpose()?;
    figures.extend(
        forced.map(|it| Figure::new("forced-termination-ms", it, maximum.forced_termination_ms)),
    );
    Ok(Measured { figures, raw: json!({ "milliseconds": times, "forced_milliseconds": forced }) })
}

/// The milliseconds from Ctrl-C until `gates check` and its worker are both gone.
fn interrupt_check(worker: Helper) -> Result<f64> {
    let folder = Scratch::new().map_err(Error::infrastructure)?;
    evidence::write(&folder.path().join(FILE), &workload::endless())?;
    let mut command = Command::new(std::env::current_exe().map_err(Error::infrastructure)?);
    command.args(["check", FILE]).current_dir(folder.path());
    let Cancellation { took, output } =
        process::cancel(&mut command, worker, PATIENCE).map_err(Error::infrastructure)?;
    match (took, output.ending) {
        (_, Ending::Interrupted) => Err(Error::Interrupted),
        (Some(took), Ending::Exited(code)) if code == Exit::Canceled as i32 => {
            Ok(milliseconds(took))
        }
        (Some(took), Ending::TimedOut) => Ok(milliseconds(took)),
        (_, ending) => Err(Error::infrastructure(format!(
            "`gates check` was to be canceled while its worker ran, and {ending}\n{}",
            output.stderr.text()
        ))),
    }
}
