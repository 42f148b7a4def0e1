//! The verifier's legs: its interpreter, and its encoding as Z3 reads it.

use sharpgate_csharp::{Compilation, syntax};
use sharpgate_generators::program::Program;
use sharpgate_verifier::execute::{Datum, Executable, Run, Unsettled};

use super::{Expectation, agree, normal};
use crate::fuzz::{Finding, Judgement, Verdict};

pub(super) const INTERPRETER: &str = "interpreter";

/// One leg on one input.
struct Leg<'a> {
    name: &'static str,
    judgement: &'a mut Judgement,
    input: usize,
}

pub(super) fn judge(expectation: &Expectation, solves: bool) -> Judgement {
    let mut judgement = Judgement::from(Verdict::Discarded("undecided".to_owned()));
    let code = syntax::parse("program.cs", &expectation.trial.case.source, &[])
        .map(|tree| Compilation::new(vec![tree]));
    let lowered = code.map_err(|error| error.to_string()).and_then(|code| {
        Executable::lower(&code, Program::ENTRY).ok_or_else(|| "there is no entry".to_owned())
    });
    let mut executable = match lowered {
        Ok(executable) => executable,
        Err(why) => {
            judgement.report(Finding::new("verifier/refused", "the program is read", why));
            return judgement;
        }
    };
    for (input, (start, expected)) in expectation.runs.iter().enumerate() {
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

impl Leg<'_> {
    fn compare(&mut self, expected: &Run, runs: Result<Vec<Run>, Unsettled>) {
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
            let expected = format!("on input {}: {expected}", self.input);
            self.judgement.report(Finding::new(signature, expected, observed));
        }
    }
}
