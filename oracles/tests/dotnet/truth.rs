//! Every false claim of the verifier's truth table is seen to be false.

use std::fs;
use std::path::Path;

use sharpgate_oracles::dotnet::{
    Allocation, Call, Check, CheckResult, ClauseKind, Options, Outcome, Ran,
};

use crate::{host, program};

#[test]
fn each_witness_shows_its_violation() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../verifier/core/tests/truth");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut checked = 0;
    for row in table.lines().filter(|row| row.contains("\tfails\t")) {
        let [file, method, kind, _, _, witness] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}");
        };
        let source = fs::read_to_string(folder.join(file)).unwrap();
        let call = Call::with_text(&declaring_type(&source, method), method, witness);
        let ran = host().run(&[program(&source, vec![call])], Options::CLAIMS).unwrap().remove(0);
        let ran = ran.unwrap_or_else(|failure| panic!("{row}: {failure}"));
        assert!(violates(kind, &ran), "{row}: {ran:#?}");
        checked += 1;
    }
    assert!(checked >= 70, "only {checked} rows");
}

fn declaring_type(source: &str, method: &str) -> String {
    let facts = host().facts(&[source], &[]).unwrap().unwrap().remove(0).facts;
    let suffix = format!(".{method}");
    let owner = facts.symbols.values().find_map(|symbol| symbol.full_name.strip_suffix(&suffix));
    owner.unwrap().to_owned()
}

fn violates(kind: &str, ran: &Ran) -> bool {
    let trace = ran.traces[0].as_ref().unwrap();
    let (outcome, state) = (&ran.debug[0].outcome, ran.debug[0].state.as_ref().unwrap());
    let is_false = |check: &Check, kind| check.kind == kind && check.result == CheckResult::False;
    let mut entry = trace.own.iter().filter(|check| check.kind != ClauseKind::Ensures);
    entry.all(|check| check.result == CheckResult::Held)
        && match kind {
            "postcondition" => trace.own.iter().any(|check| is_false(check, ClauseKind::Ensures)),
            "precondition" => (trace.callees.iter())
                .any(|check| is_false(check, ClauseKind::Requires) && check.call_site.is_some()),
            "pure" => state.statics_changed || state.arguments_changed,
            "zero-allocations" => ran.allocations[0] == Allocation::Allocated,
            "does-not-throw" => matches!(outcome, Outcome::Threw { .. }),
            // The table's claims of these kinds allow that one exception, and no capability.
            "allowed-exceptions" => matches!(outcome, Outcome::Threw { type_name, bases }
                if !bases.iter().chain([type_name]).any(|name| name.ends_with("InvalidOperationException"))),
            "allowed-capabilities" => trace.locked,
            _ => panic!("unknown kind {kind}"),
        }
}
