//! The mode `interpreted`: the verifier's interpreter on a sketch, against what .NET does with it.

use sharpgate_generators::program::Aim;
use sharpgate_generators::sketch::{Probe, Purpose, Sketch};
use sharpgate_verifier::execute::{Datum, Root, Run, State, Step};

use super::verifier::{self, INTERPRETER, Leg};
use crate::dotnet::{Error, Options, Outcome, Ran, Value};
use crate::fuzz::{Judgement, Mode, Tools, Trial, Verdict, sketches};

pub struct Interpreted;

impl Mode for Interpreted {
    fn name(&self) -> &'static str {
        "interpreted"
    }

    fn stream(&self) -> u32 {
        7
    }

    fn aim(&self) -> Option<Aim> {
        None
    }

    fn sketch(&self, _case: u64) -> Option<Purpose> {
        Some(Purpose::Runs)
    }

    fn needs_dotnet(&self) -> bool {
        true
    }

    fn batch(&self) -> usize {
        20
    }

    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        let options = Options { debug: true, ..Options::default() };
        let compare = |sketch: &Sketch, ran: &Ran| Ok(compare(sketch, ran).unwrap_or_else(|it| it));
        sketches::judge(trials, options, tools, compare)
    }
}

/// The error says that the sketch was refused.
fn compare(sketch: &Sketch, ran: &Ran) -> Result<Judgement, Judgement> {
    let mut judgement = Judgement::from(Verdict::Discarded("undecided".to_owned()));
    let code = verifier::read(&sketch.print(&[]).text)?;
    let mut executions = ran.debug.iter();
    for (position, probe) in sketch.probes.iter().enumerate() {
        let name = Sketch::probe_name(position);
        let executable = verifier::lower(&code, &name)?;
        for (&input, execution) in probe.inputs.iter().zip(&mut executions) {
            let argument = |at| ((Root::Argument(at), Step::Whole), Datum::Scalar(input[at]));
            let expected = normal(&execution.outcome);
            let run = executable.interpret(&[0, 1].map(argument).into(), &expected.state);
            let input = format!("{name} where {}", Probe::is_given(input));
            Leg { name: INTERPRETER, judgement: &mut judgement, input }
                .compare(&expected, run.map(|run| vec![run]));
        }
    }
    if let Verdict::Findings(findings) = &mut judgement.verdict {
        findings.iter_mut().for_each(|finding| finding.confirmed_on_dotnet = true);
    }
    Ok(judgement)
}

fn normal(outcome: &Outcome) -> Run {
    let mut run = Run { thrown: None, state: State::new() };
    match outcome {
        Outcome::Threw { type_name, .. } => {
            run.thrown = type_name.rsplit('.').next().map(str::to_owned);
        }
        &Outcome::Returned(Some(Value::Integer(_, result))) => {
            run.state.insert((Root::Result, Step::Whole), Datum::Scalar(result));
        }
        Outcome::Returned(_) => unreachable!("a probe returns a long"),
    }
    run
}

#[cfg(test)]
mod tests {
    use sharpgate_generators::program::Integer;

    use super::*;
    use crate::dotnet::Execution;
    use crate::reference::dotnet::host_integer;

    fn returns(result: i128) -> Outcome {
        Outcome::Returned(Some(Value::Integer(host_integer(Integer::Long), result)))
    }

    fn throws(class: &str) -> Outcome {
        Outcome::Threw { type_name: format!("System.{class}Exception"), bases: Vec::new() }
    }

    /// The first probe is not modelled. The second has the statement, where `a` is 0 and then 2.
    fn verdict(statement: &str, [first, second]: [Outcome; 2]) -> String {
        let probe = |statement: &str, inputs| {
            let statements = vec![statement.to_owned()];
            Probe { ty: Integer::Int, inputs, statements, is_closed: false }
        };
        let stuck = "r += Environment.TickCount * 0;";
        let probes = vec![probe(stuck, vec![[0, 0]]), probe(statement, vec![[0, 5], [2, 5]])];
        let debug = [returns(0), first, second].map(|outcome| Execution { outcome, state: None });
        let ran = Ran { debug: debug.into(), release: vec![], allocations: vec![], traces: vec![] };
        let judged = compare(&Sketch { probes, ..Sketch::default() }, &ran);
        match judged.unwrap_or_else(|refusal| refusal).verdict {
            Verdict::Agreed => "agreed".to_owned(),
            Verdict::Discarded(cause) => cause,
            Verdict::Findings(all) => format!("{} {}", all[0].signature, all[0].expected),
        }
    }

    #[test]
    fn each_run_is_held_against_its_own_result_or_exception() {
        let divides = |outcomes| verdict("r += 6 / a + b;", outcomes);
        assert_eq!(divides([throws("DivideByZero"), returns(8)]), "agreed");
        for (outcomes, a) in [
            ([throws("DivideByZero"), returns(9)], 2),
            ([throws("DivideByZero"), throws("Overflow")], 2),
            ([throws("Arithmetic"), returns(8)], 0),
            ([returns(0), returns(8)], 0),
        ] {
            let found = divides(outcomes);
            let start = format!("interpreter/outcome on Run1 where a == {a} && b == 5: ");
            assert!(found.starts_with(&start), "a planted difference gives {found}");
        }
    }

    #[test]
    fn a_sketch_that_is_not_run_is_no_agreement() {
        assert_eq!(verdict("GC.Collect();", [returns(0), returns(0)]), "undecided");
        assert!(verdict("r +;", [returns(0), returns(0)]).starts_with("verifier/refused"));
    }
}
