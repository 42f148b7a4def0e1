//! An allowance excuses Proven becoming Unknown, for one exact case, and nothing else.

use serde_json::{Value, json};

use super::fixture::*;
use crate::project::Project;

fn allow<'p>(project: &'p Project, allowances: &[Value]) -> &'p Project {
    project.edit_json(ALLOWANCES, |file| file["allowances"] = allowances.into())
}

fn allowance(case: &str) -> Value {
    json!({ "caseId": case, "reason": "tested" })
}

/// One for each form of the seed `Good`.
fn allowances_for_good(project: &Project) -> Vec<Value> {
    let snapshot = project.text_of(SNAPSHOT);
    let lines = snapshot.lines().filter(|line| line.starts_with("Good."));
    lines.map(|line| allowance(line.split('|').next().unwrap())).collect()
}

/// `Good` is recorded as Proven and has become Unknown. The ratchet has room for that.
fn regressed(support: &str) -> Project {
    let project = Project::with_seeds();
    // Only the symbol changes, and the first class keeps every form applicable.
    let body = format!("#if SEEN\n{PROVEN}\n#else\n{UNKNOWN}\n#endif");
    let second = format!("class Second {{ [EnforcePure] static int Copy(int a) {{\n{body}\n}} }}");
    project.write("corpus/seeds/Good.cs", seed(PROVEN) + &second);
    project.write("gates.toml", "corpus.seeds.defines = ['SEEN']");
    project.label(&format!("Good --support {support}")).exits(0);
    project.corpus("loosen --reason tested").exits(0);
    project.write("gates.toml", "").edit_json(RATCHET, |ratchet| {
        ratchet["maximumTotalUnknown"] = json!(20);
        ratchet["maximumByReason"]
            .as_object_mut()
            .unwrap()
            .values_mut()
            .for_each(|it| *it = json!(20));
    });
    project
}

#[test]
fn it_excuses_exactly_the_cases_that_it_names() {
    let project = regressed("IntentionallyUnsupported");
    project.corpus("").exits(1).says("from Proven to Unknown");
    let all = allowances_for_good(&project);
    let failures = allow(&project, &all[..all.len() - 1]).failures("");
    assert!(failures.iter().all(|it| it["cases"] == json!([all[all.len() - 1]["caseId"]])));
    allow(&project, &all).corpus("").exits(0);

    let recorded = project.text_of(SNAPSHOT);
    project.corpus("--update").exits(0);
    assert_eq!(project.text_of(SNAPSHOT), recorded);
    project.edit_json(RATCHET, |ratchet| ratchet["maximumTotalUnknown"] = json!(all.len()));
    assert_eq!(project.broken_rules(""), ["ratchet"], "the caps still count them");
}

#[test]
fn it_never_excuses_a_supported_case() {
    let project = regressed("Supported");
    allow(&project, &allowances_for_good(&project));
    project.corpus("").exits(1).says("Good.baseline cannot excuse a Supported case");
    assert_eq!(project.broken_rules("--update"), ["supported-unknown", "allowance"]);
}

#[test]
fn it_excuses_neither_refutation_nor_silence() {
    let project = regressed("IntentionallyUnsupported");
    allow(&project, &[allowance("Good.baseline")]);
    project.write_seed("Good", REFUTED).corpus("").exits(1).says("the case is Refuted");
    project.write("corpus/seeds/Good.cs", "class Plain {}");
    project.corpus("").exits(1).says("the case is SilentUnknown");
}

#[test]
fn unused_stale_duplicate_and_unexplained_allowances_fail() {
    let project = Project::with_seeds();
    let good = allowance("Good.baseline");
    for (allowances, words) in [
        (vec![good.clone()], "Good.baseline is unused"),
        (vec![allowance("Gone.baseline")], "Gone.baseline is stale"),
        (vec![allowance("Hard.baseline")], "Hard.baseline is stale"),
        (vec![good.clone(), good], "Good.baseline has a duplicate"),
        (vec![json!({ "caseId": "Good.baseline", "reason": " " })], "is unexplained"),
        (vec![json!({ "caseId": "Good.baseline" })], "is unexplained"),
    ] {
        allow(&project, &allowances).corpus("").exits(1).says(words).says(ALLOWANCES);
        assert_eq!(project.broken_rules("--update"), ["allowance"]);
    }
}
