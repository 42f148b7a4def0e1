//! Effect contracts on generated pointer programs, against a model that simply runs them.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_verifier::Outcome;

use crate::verify_members;

/// Paths start at the receiver, the argument, a static field, or the local `p`.
const STATEMENTS: [&str; 13] = [
    "p = a",
    "p = S",
    "p = p.Next",
    "p = new C()",
    "if (c) p = a.Next",
    "if (c) p = this",
    "p.Value = 1",
    "if (c) p.Value = 1",
    "_ = p.Value",
    "this.Next.Value = 1",
    "a.Next = p",
    "p.Next = S",
    "S = p",
];

const PROGRAMS: usize = 48;

/// An object, and the root from which it was first reached. A new one has none.
type Reference = (usize, Option<&'static str>);

#[derive(Default)]
struct Run {
    variables: BTreeMap<&'static str, Reference>,
    next: BTreeMap<usize, Reference>,
    objects: usize,
    effects: BTreeSet<String>,
}

impl Run {
    fn fresh(&mut self, origin: Option<&'static str>) -> Reference {
        self.objects += 1;
        (self.objects, origin)
    }

    fn note(&mut self, verb: &str, origin: Option<&str>) {
        self.effects.extend(origin.map(|origin| format!("{verb}{origin}State")));
    }

    /// `None` for null, which ends the run when it is used.
    fn read(&mut self, path: &str) -> Option<Reference> {
        let Some((holder, field)) = path.rsplit_once('.') else {
            self.note("Reads", Some("Static").filter(|_| path == "S"));
            return if path == "new C()" {
                Some(self.fresh(None))
            } else {
                self.variables.get(path).copied()
            };
        };
        let (object, origin) = self.read(holder)?;
        self.note("Reads", origin);
        if field == "Next" && origin.is_some() && !self.next.contains_key(&object) {
            let found = self.fresh(origin);
            self.next.insert(object, found);
        }
        self.next.get(&object).copied()
    }

    fn execute(&mut self, statement: &'static str) -> Option<()> {
        let (target, value) = statement.split_once(" = ")?;
        let value = self.read(value);
        match target.rsplit_once('.') {
            Some((holder, field)) => {
                let (object, origin) = self.read(holder)?;
                self.note("Writes", origin);
                self.next.extend(value.filter(|_| field == "Next").map(|value| (object, value)));
            }
            None => {
                self.note("Writes", Some("Static").filter(|_| target == "S"));
                self.variables.remove(target);
                self.variables.extend(value.map(|value| (target, value)));
            }
        }
        Some(())
    }
}

/// What the statements do for either value of `c`, where no object is reached in two ways.
fn effects(statements: &[&'static str]) -> BTreeSet<String> {
    let run = |c: bool| {
        let mut run = Run::default();
        for (name, origin) in [("a", "Argument"), ("S", "Static"), ("this", "Receiver")] {
            let root = run.fresh(Some(origin));
            run.variables.extend([(name, root), ("p", root)]);
        }
        let taken = statements.iter().filter(|it| c || !it.starts_with("if"));
        taken.map(|it| it.trim_start_matches("if (c) ")).try_for_each(|it| run.execute(it));
        run.effects
    };
    &run(false) | &run(true)
}

fn verdict(statements: &[&str], allowed: impl Iterator<Item = impl AsRef<str>>) -> Outcome {
    let flags: String =
        allowed.map(|flag| format!(" | SharpProofEffect.{}", flag.as_ref())).collect();
    let members = format!(
        "public int Value; public C Next; public static C S;
        [EffectContract(SharpProofEffect.Allocates | SharpProofEffect.Throws{flags},
            ThrownExceptions = [typeof(NullReferenceException)])]
        public void M(C a, bool c) {{ C p = this; {}; }}",
        statements.join("; ")
    );
    let claim = verify_members(&members).claims.remove(0);
    assert!(!claim.reason.is_fatal(), "{members}");
    claim.outcome
}

#[test]
fn a_contract_is_proven_only_with_every_flag_that_a_run_needs() {
    let mut counts: BTreeMap<(&str, Outcome), usize> = BTreeMap::new();
    for number in 0..PROGRAMS {
        // The stride shares no factor with the number of programs, so it spreads over them.
        let digits = (0..4).map(|place| number * 7919 / STATEMENTS.len().pow(place));
        let statements = Vec::from_iter(digits.map(|digit| STATEMENTS[digit % STATEMENTS.len()]));
        let needed = effects(&statements);
        let exact = verdict(&statements, needed.iter());
        assert_ne!(exact, Outcome::Refuted, "{statements:?} with {needed:?}");
        *counts.entry(("exact", exact)).or_default() += 1;
        let Some(missing) = needed.iter().cycle().nth(number) else { continue };
        let short = verdict(&statements, needed.iter().filter(|&flag| flag != missing));
        assert_ne!(short, Outcome::Proven, "{statements:?} without {missing}");
        *counts.entry(("short", short)).or_default() += 1;
    }
    let decided = [("exact", Outcome::Proven), ("short", Outcome::Refuted)].map(|key| counts[&key]);
    assert!(decided.iter().all(|&count| count >= PROGRAMS * 2 / 3), "{counts:?}");
}
