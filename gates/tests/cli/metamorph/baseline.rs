//! Known findings.

use super::{class, listed, metamorph};
use crate::project::Project;

#[test]
fn only_new_and_stale_entries_fail() {
    let project = Project::new();
    let run = |more: &str| metamorph(&project, &format!("--rewrites parentheses {more}"));
    project.write("a.cs", class("Math.Abs(x);")).write("b.cs", class("Math.Sign(x);"));
    run("a.cs b.cs --baseline ci/known.json").exits(2).says("there is no such baseline");
    run("a.cs b.cs --baseline ci/known.json --update-baseline").exits(0);

    // Neither a moved line nor an input that is not asked for disturbs it.
    project.write("gates.toml", "[metamorph]\nbaseline = \"ci/known.json\"");
    project.write("a.cs", format!("\n\n{}", class("Math.Abs(x);")));
    let report = run("./a.cs").exits(0).json();
    assert_eq!(listed(&report["known"]), ["appeared PL003 parentheses ./a.cs"]);

    // Nor does one that cannot be checked, or that the findings lie among the inputs.
    project.write("a.cs", class("Math.Abs(missing);"));
    assert_eq!(run("--each-file .").exits(0).json()["compilations"], 1);

    project.write("a.cs", class("GC.Collect(x);"));
    let report = run("a.cs b.cs").exits(1).json();
    assert_eq!(listed(&report["stale"]), ["appeared PL003 parentheses ../a.cs"]);
    assert_eq!(listed(&report["findings"]), [""; 0]);

    project.write("b.cs", class("Math.Sign(x); Math.Abs(x);"));
    let report = run("b.cs").exits(1).json();
    assert_eq!(listed(&report["findings"]), ["appeared PL003 parentheses b.cs"]);
}

#[test]
fn a_damaged_baseline_or_exemption_is_refused_with_its_line() {
    let project = Project::new();
    project.write("a.cs", class("")).write("metamorph-baseline.json", "{\n\"schema_version\": 2}");
    metamorph(&project, "a.cs").exits(2).says("metamorph-baseline.json:2: schema version 2");
    let exemption = |rewrite, reason| {
        format!(
            "\n[[metamorph.exemptions]]\nrule = \"A\"\nrewrite = \"{rewrite}\"\nreason = \"{reason}\""
        )
    };
    project.write("gates.toml", exemption("trivia", " "));
    metamorph(&project, "a.cs").exits(2).says("gates.toml:2: an exemption needs a reason");
    project.write("gates.toml", exemption("trivial", "why"));
    metamorph(&project, "a.cs").exits(2).says("there is no rewrite \"trivial\"");
}
