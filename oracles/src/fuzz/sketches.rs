//! Runs sketches on .NET, for the modes that take their truth from there.

use sharpgate_generators::program::Program;
use sharpgate_generators::sketch::{Probe, Sketch};

use super::{Finding, Judgement, Tools, Trial, Verdict};
use crate::dotnet::{self, Call, Error, Failure, Options, Ran, Value};
use crate::reference::dotnet::host_integer;

/// `compare` gets each sketch that ran, with a call for every input of every probe, in their order.
pub(crate) fn judge(
    trials: &[Trial],
    options: Options,
    tools: &mut Tools,
    compare: impl Fn(&Sketch, &Ran) -> Result<Judgement, Error>,
) -> Result<Vec<Judgement>, Error> {
    let sketches: Option<Vec<_>> = trials.iter().map(|trial| trial.sketch.as_ref()).collect();
    let unable = || Error::Tool("this mode needs .NET and a sketch".to_owned());
    let (sketches, host) = sketches.zip(tools.host.as_deref_mut()).ok_or_else(unable)?;
    let results = host.run(&Vec::from_iter(sketches.iter().map(|it| request(it))), options)?;
    let judge = |(sketch, result): (&Sketch, Result<Ran, Failure>)| {
        let mut judgement = match result {
            Ok(ran) => compare(sketch, &ran)?,
            Err(failure) => unrun(&failure).into(),
        };
        if let Verdict::Findings(findings) = &mut judgement.verdict {
            findings.iter_mut().for_each(|finding| finding.needs_dotnet = true);
        }
        Ok(judgement)
    };
    sketches.into_iter().zip(results).map(judge).collect()
}

fn request(sketch: &Sketch) -> dotnet::Program {
    let calls = |(position, probe): (usize, &Probe)| {
        let call = |input: &[i128; 2]| {
            let arguments = input.map(|it| Value::Integer(host_integer(probe.ty), it));
            Call::with_values(Program::CLASS, &Sketch::probe_name(position), arguments.into())
        };
        Vec::from_iter(probe.inputs.iter().map(call))
    };
    let calls = sketch.probes.iter().enumerate().flat_map(calls).collect();
    dotnet::Program { source: sketch.print(&[]).text, calls }
}

fn unrun(failure: &Failure) -> Verdict {
    let cause = match failure {
        Failure::DoesNotCompile { .. } => "does-not-compile",
        Failure::BadCall { .. } => "bad-call",
        Failure::Lost { .. } => return Verdict::Discarded("dotnet-limit".to_owned()),
    };
    let signature = format!("harness/{cause}");
    Verdict::Findings(vec![Finding::new(signature, "it compiles and runs", failure.to_string())])
}
