//! Writes a sketch, one topic after another. A topic declares some types and probes them.

mod effects;
mod flow;
mod grammar;
mod hierarchy;
mod names;
mod numbers;

use arbitrary::Unstructured;

use super::{Declaration, Probe, Purpose, Sketch};
use crate::program::{Choices, Integer};

/// A topic that is listed twice is drawn twice as often.
const TOPICS: [fn(&mut Writer); 16] = [
    hierarchy::classes,
    hierarchy::classes,
    names::overloads,
    names::scopes,
    names::operators,
    names::directives,
    numbers::enumeration,
    numbers::constants,
    numbers::extremes,
    numbers::extremes,
    flow::conditions,
    flow::jumps,
    flow::loops,
    effects::wrapped,
    effects::wrapped,
    effects::guarded,
];

struct Plan {
    /// For each use of a grammar.
    probes: usize,
    most_inputs: usize,
    percent_of_proofs: usize,
}

struct Writer<'a, 'data> {
    plan: Plan,
    choose: Choices<'a, 'data>,
    sketch: Sketch,
    /// Numbers that have been handed out, as names and as results.
    marks: usize,
}

pub(super) fn write(data: &mut Unstructured, size: usize, purpose: Purpose) -> Sketch {
    // A run costs far less than a claim, and less than compiling the types that it uses.
    let plan = match purpose {
        Purpose::Claims => Plan { probes: 4, most_inputs: 4, percent_of_proofs: 35 },
        Purpose::Runs => Plan { probes: 12, most_inputs: 10, percent_of_proofs: 0 },
    };
    let choose = Choices::new(data);
    let mut writer = Writer { plan, choose, sketch: Sketch::default(), marks: 0 };
    loop {
        if writer.choose.percent(writer.plan.percent_of_proofs) {
            let text = writer.choose.pick(&grammar::OF_PROOFS);
            grammar::write(&mut writer, text);
        } else if writer.choose.percent(50) {
            let text = writer.choose.pick(&grammar::OF_RUNS);
            grammar::write(&mut writer, text);
        } else {
            writer.choose.pick(&TOPICS)(&mut writer);
        }
        if writer.sketch.print(&[]).text.len() >= size {
            return writer.sketch;
        }
    }
}

impl Writer<'_, '_> {
    /// A number that no other call gives, so a result shows which member made it.
    fn mark(&mut self) -> usize {
        self.marks += 1;
        self.marks
    }

    fn name(&mut self, prefix: &str) -> String {
        format!("{prefix}{}", self.mark())
    }

    fn one_of<const N: usize>(&mut self, options: [String; N]) -> String {
        options.into_iter().nth(self.choose.below(N)).expect("there is an option")
    }

    fn maybe(&mut self, percent: usize, text: &'static str) -> &'static str {
        if self.choose.percent(percent) { text } else { "" }
    }

    fn declare(&mut self, head: String, members: Vec<String>) {
        self.sketch.declarations.push(Declaration { head, members });
    }

    /// A call that changes a static, and gives a different number each time.
    fn tick(&mut self) -> &'static str {
        const HEAD: &str = "public static class Clock";
        if self.sketch.declarations.iter().all(|it| it.head != HEAD) {
            let members = ["private static int ticks;", "public static int Tick() => ++ticks;"];
            self.declare(HEAD.to_owned(), members.map(str::to_owned).into());
        }
        "Clock.Tick()"
    }

    /// Goes both ways on the inputs of [`Self::probe`].
    fn condition(&mut self) -> String {
        let left = self.choose.pick(&["a", "b"]);
        let operator = self.choose.pick(&["<", "<=", ">", "==", "!="]);
        format!("{left} {operator} {}", self.choose.below(2))
    }

    /// A probe on a few small numbers.
    fn probe(&mut self, statements: Vec<String>) {
        self.probe_on(Integer::Int, statements, |w| {
            [(); 2].map(|()| w.choose.below(4) as i128 - 1)
        });
    }

    fn probe_on(
        &mut self,
        ty: Integer,
        statements: Vec<String>,
        mut input: impl FnMut(&mut Self) -> [i128; 2],
    ) {
        let count = self.choose.between(self.plan.most_inputs / 2, self.plan.most_inputs);
        let mut inputs = Vec::from_iter((0..count).map(|_| input(self)));
        inputs.sort_unstable();
        inputs.dedup();
        self.sketch.probes.push(Probe { ty, inputs, statements, is_closed: false });
    }
}
