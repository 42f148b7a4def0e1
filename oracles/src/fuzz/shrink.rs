//! Reduces a trial while it keeps a finding's signature.

use std::cell::RefCell;

use sharpgate_generators::program::Program;
use sharpgate_generators::reduce::{self, Refusal};

use super::{Finding, Mode, Tools, Trial, judge_one};
use crate::dotnet::Error;
use crate::truth::Case;

#[derive(Clone, Debug)]
pub struct Shrunk {
    pub trial: Trial,
    pub finding: Finding,
    /// False if the attempts ran out while there were still edits to try.
    pub finished: bool,
}

/// Judges at most `attempts` candidates, each with its truth established anew, and hands each new
/// best to `improved`. The result has been restored and judged once more, as a stored finding will
/// be, and is the trial itself if that fails. `None` if the trial does not show the finding.
pub fn shrink(
    mode: &dyn Mode,
    trial: &Trial,
    signature: &str,
    attempts: usize,
    tools: &mut Tools,
    mut improved: impl FnMut(&Trial, &Finding),
) -> Result<Option<Shrunk>, Error> {
    let shows = |trial: &Trial, tools: &mut Tools| {
        let judgement = judge_one(mode, trial, tools)?;
        Ok::<_, Error>(judgement.findings().iter().find(|it| it.signature == signature).cloned())
    };
    let Some(finding) = shows(trial, tools)? else { return Ok(None) };
    let (origin, inputs) = (trial.origin, trial.inputs_to_keep(mode));

    // Having .NET confirm each step would take most of the time.
    let with_host = mode.needs_dotnet() || finding.needs_dotnet;
    let host = tools.host.as_deref_mut().filter(|_| with_host);
    let mut lean = Tools { subject: tools.subject, host };
    let (mut failure, accepted) = (None, RefCell::new(None));
    let mut accepts = |candidate: Trial| {
        let shown = if failure.is_some() { Ok(None) } else { shows(&candidate, &mut lean) };
        let shown = shown.unwrap_or_else(|error| failure.replace(error).and(None));
        shown.map(|finding| accepted.replace(Some((candidate, finding)))).is_some()
    };
    let mut best = trial.clone();
    let mut keep = || {
        if let Some((trial, finding)) = accepted.take() {
            improved(&trial, &finding);
            best = trial;
        }
    };
    let reduction = if let Some(sketch) = &trial.sketch {
        Ok(sketch.reduce(attempts, |candidate| {
            accepts(Trial::of_sketch(origin, candidate.clone())).then(&mut keep).is_some()
        }))
    } else if mode.aim().is_some() {
        let accepts = |case: &Case| accepts(Trial::of(origin, case.clone()));
        trial.case.reduce(attempts, accepts, |_| keep()).map(|(_, reduction)| reduction.finished)
    } else {
        let accepts = |it: &Program| accepts(Trial::restore(mode, origin, it.clone(), &inputs));
        reduce::reduce(&trial.case.program, attempts, accepts, |_| keep()).map(|it| it.finished)
    };
    if let Some(error) = failure {
        return Err(error);
    }
    let finished = match reduction {
        Ok(finished) => finished,
        // A subject that fails on everything leaves nothing to look for.
        Err(Refusal::AcceptsEmpty) => true,
        Err(Refusal::RejectsInput) => false,
    };
    let inputs = best.inputs_to_keep(mode);
    let delivered = match best.sketch {
        Some(sketch) => Trial::of_sketch(origin, sketch),
        None => Trial::restore(mode, origin, best.case.program, &inputs),
    };
    Ok(Some(match shows(&delivered, tools)? {
        Some(finding) => Shrunk { trial: delivered, finding, finished },
        None => Shrunk { trial: trial.clone(), finding, finished: false },
    }))
}
