//! A sketch as C#, with or without claims.

use sharpgate_csharp::syntax::Position;

use super::{Probe, Sketch};
use crate::program::Program;

/// A claim that a probe makes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clause {
    /// What stands between the brackets.
    Attribute(String),
    /// A condition over `a`, `b` and `Contract.Result<long>()`.
    Ensures(String),
}

#[derive(Default)]
pub struct Printed {
    pub text: String,
    /// Where each claim starts: probe by probe, the attributes and then the postconditions.
    pub claims: Vec<Position>,
    /// The line on which the class of the probes starts.
    pub first_probe: u32,
    lines: u32,
}

impl Printed {
    fn line(&mut self, depth: usize, text: &str) {
        for line in text.lines() {
            self.text.extend([&"  ".repeat(depth), line, "\n"]);
            self.lines += 1;
        }
    }

    fn claim(&mut self, depth: usize, opening: &str, text: &str) {
        let column = (2 * depth + opening.len() + 1) as u32;
        self.claims.push(Position { line: self.lines + 1, column });
        self.line(depth, &format!("{opening}{text}"));
    }

    fn probe(&mut self, position: usize, probe: &Probe, clauses: &[Clause]) {
        for clause in clauses {
            if let Clause::Attribute(attribute) = clause {
                self.claim(1, "[", &format!("{attribute}]"));
            }
        }
        let (name, ty) = (Sketch::probe_name(position), probe.ty.keyword());
        self.line(1, &format!("public static long {name}({ty} a, {ty} b) {{"));
        if !clauses.is_empty() {
            let admitted = Vec::from_iter(probe.inputs.iter().map(|&it| Probe::is_given(it)));
            self.line(2, &format!("Contract.Requires({});", admitted.join(" || ")));
        }
        for clause in clauses {
            if let Clause::Ensures(condition) = clause {
                self.claim(2, "", &format!("Contract.Ensures({condition});"));
            }
        }
        self.line(2, "long r = 0;");
        probe.statements.iter().for_each(|statement| self.line(2, statement));
        self.line(2, "return r;");
        self.line(1, "}");
    }
}

impl Probe {
    /// The condition that the parameters have these values.
    pub fn is_given([a, b]: [i128; 2]) -> String {
        format!("a == {a} && b == {b}")
    }
}

impl Sketch {
    /// `claims` has a list for each probe, or is empty.
    pub fn print(&self, claims: &[Vec<Clause>]) -> Printed {
        let mut out = Printed::default();
        self.symbols.iter().for_each(|symbol| out.line(0, &format!("#define {symbol}")));
        out.line(
            0,
            "using System;\nusing System.Collections.Generic;\nusing SharpProof.Attributes;",
        );
        for declaration in &self.declarations {
            out.line(0, &format!("{} {{", declaration.head));
            declaration.members.iter().for_each(|member| out.line(1, member));
            out.line(0, "}");
        }
        out.first_probe = out.lines + 1;
        out.line(0, &format!("public static class {} {{", Program::CLASS));
        for (position, probe) in self.probes.iter().enumerate() {
            out.probe(position, probe, claims.get(position).map_or(&[], Vec::as_slice));
        }
        out.line(0, "}");
        out
    }
}
