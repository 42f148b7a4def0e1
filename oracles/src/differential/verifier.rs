//! The verifier's legs: its interpreter, and its encoding as Z3 reads it.

use sharpgate_csharp::{Compilation, syntax};
use sharpgate_generators::program::Program;
use sharpgate_verifier::execute::{Datum, Executable, Run, Unsettled};

use super::{Expectation, agree, normal};
use crate::fuzz::{Finding, Judgement, Verdict};

pub(super) const INTERPRETER: &str = "interpreter";

/// One leg on one input.
pub(super) struct Leg<'a> {
    pub name: &'static str,
    pub judgement: &'a mut Judgement,
    /// The input, in words.
    pub input: String,
}

pub(super) fn judge(expectation: &Expectation, solves: bool) -> Judgement {
    let mut judgement = Judgement::from(Verdict::Discarded("undecided".to_owned()));
    let lowered = read(&expectation.trial.case.source).and_then(|it| lower(&it, Program::ENTRY));
    let mut executable = match lowered {
        Ok(executable) => executable,
        Err(refusal) => return refusal,
    };
    for (input, (start, expected)) in expectation.runs.iter().enumerate() {
        let input = format!("input {input}");
        let mut leg = Leg { name: INTERPRETER, judgement: &mut judgement, input };
        let interpreted = executable.interpret(start, &expected.state);
        leg.compare(expected, interpreted.map(|run| vec![run]));
        if solves {
            leg.name = "z3";
            leg.compare(expected, executable.solve(start, &expected.state));
        }
        if solves && !executable.is_exact() {
            leg.name = "z3-covers";
            match executable.admits(start, expected) {
                Ok(true) => agree(leg.judgement, leg.name),
                Ok(false) => leg.report("excluded", format!("{expected:?}"), "it is ruled out"),
                Err(why) => leg.undecided(why),
            }
        }
    }
    judgement
}

pub(super) fn read(source: &str) -> Result<Compilation, Judgement> {
    let tree = syntax::parse("program.cs", source, &[]).map_err(|it| refusal(it.to_string()))?;
    Ok(Compilation::new(vec![tree]))
}

pub(super) fn lower(code: &Compilation, entry: &str) -> Result<Executable, Judgement> {
    Executable::lower(code, entry).ok_or_else(|| refusal("there is no entry".to_owned()))
}

fn refusal(why: String) -> Judgement {
    Verdict::Findings(vec![Finding::new("verifier/refused", "the program is read", why)]).into()
}

impl Leg<'_> {
    pub(super) fn compare(&mut self, expected: &Run, runs: Result<Vec<Run>, Unsettled>) {
        let runs = match runs {
            Ok(runs) => runs,
            Err(why) => return self.undecided(why),
        };
        match (runs.iter().find_map(|run| normal::difference(expected, run)), runs.as_slice()) {
            (Some((aspect, expected, observed)), _) => self.report(aspect, expected, &observed),
            (None, [run]) => {
                let unknown = run.state.values().filter(|&&datum| datum == Datum::Unknown).count();
                self.count("values-compared", run.state.len() - unknown);
                self.count("values-not-modelled", unknown);
                agree(self.judgement, self.name);
            }
            (None, _) => self.report("runs", "one run".to_owned(), &format!("{} runs", runs.len())),
        }
    }

    fn undecided(&mut self, why: Unsettled) {
        let reason = match why {
            Unsettled::Gap => "undecided-gap",
            Unsettled::Stuck => "undecided-stuck",
            Unsettled::Cut => "undecided-cut",
            Unsettled::Open => "undecided-open",
            Unsettled::Budget => "undecided-budget",
            Unsettled::Malformed => {
                let observed = "Z3's model is false by our own evaluation of the terms";
                return self.report("malformed", "a model of the query".to_owned(), observed);
            }
        };
        self.count(reason, 1);
    }

    fn count(&mut self, what: &str, amount: usize) {
        self.judgement.count(format!("{}/{what}", self.name), amount as u64);
    }

    /// Further inputs that fail in the same way are only counted.
    fn report(&mut self, aspect: &str, expected: String, observed: &str) {
        self.count("disagreed", 1);
        let signature = format!("{}/{aspect}", self.name);
        if self.judgement.findings().iter().all(|known| known.signature != signature) {
            let expected = format!("on {}: {expected}", self.input);
            self.judgement.report(Finding::new(signature, expected, observed));
        }
    }
}
