//! Turns a panic into a finding, so that a campaign goes on.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::{Finding, Judgement, Mode, Tools, Trial, Verdict, signature};
use crate::dotnet::Error;

/// [`Mode::judge`], except that a panic costs only the case that causes it.
pub fn judge(
    mode: &dyn Mode,
    trials: &[Trial],
    tools: &mut Tools,
) -> Result<Vec<Judgement>, Error> {
    // A host that is left in mid-request starts afresh, and nothing else is shared.
    match (catch_unwind(AssertUnwindSafe(|| mode.judge(trials, tools))), trials) {
        (Ok(Ok(judgements)), _) if judgements.len() != trials.len() => {
            Err(Error::Tool(format!("the mode {} skipped a case", mode.name())))
        }
        (Ok(result), _) => result,
        (Err(panic), [_]) => {
            let message = panic.downcast_ref::<String>().map(String::as_str);
            let message = message.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            let signature = signature::of_message("panic", message);
            let needs_dotnet = mode.needs_dotnet();
            let finding = Finding { needs_dotnet, ..Finding::new(signature, "no panic", message) };
            Ok(vec![Verdict::Findings(vec![finding]).into()])
        }
        (Err(_), _) => trials.iter().map(|trial| judge_one(mode, trial, tools)).collect(),
    }
}

pub fn judge_one(mode: &dyn Mode, trial: &Trial, tools: &mut Tools) -> Result<Judgement, Error> {
    Ok(judge(mode, std::slice::from_ref(trial), tools)?.remove(0))
}
