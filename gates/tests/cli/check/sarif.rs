//! `gates check --sarif`.

use serde_json::json;

use super::policies::{BAD_CALL, UNKNOWN};
use super::{MATH, class};
use crate::project::Project;

#[test]
fn each_claim_is_a_result_under_the_rule_of_its_outcome() {
    let source = "using SharpProof.Attributes; static class A {
        [DoesNotThrow] static int Same(int x) => x;
        [DoesNotThrow] static int Inverse(int x) => 1 / x;
        [DoesNotThrow] static void Call(System.Action work) => work();
    }";
    let project = Project::new();
    project.write("é b.cs", source).gates(&["check", "é b.cs", "--sarif", "out/log"]).exits(5);
    let log = project.json_of("out/log");
    let results = &log["runs"][0]["results"].as_array().unwrap()[..3];
    let rules = Vec::from_iter(results.iter().map(|result| result["ruleId"].as_str().unwrap()));
    assert_eq!(rules, ["claim-proven", "claim-refuted", "claim-unknown"]);
    assert_eq!(results[1]["properties"]["counterexample"], json!({ "x": "0" }));
    let place = &results[1]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "%C3%A9%20b.cs");

    project.gates(&["check", "Gone.cs", "--sarif", "out/log"]).exits(2);
    assert_eq!(project.text_of("out/log"), "");
    project.gates(&["check", "--sarif", "é b.cs", "é b.cs"]).exits(2).says("must not be a C# file");
}

#[test]
fn levels_follow_the_policy() {
    for (options, expected) in [
        ("--verify-policy=advisory", "open/none fail/error /note"),
        ("--verify-policy=warn-on-unknown", "fail/warning fail/error /warning"),
        ("--verify-policy=require-proven", "fail/error fail/error /error"),
        ("--call-sites=report", "open/none fail/note /note"),
    ] {
        let project = Project::new();
        project.write("A.cs", class("A", &[UNKNOWN, BAD_CALL].concat()));
        project.gates(&["check", "A.cs", "--sarif=log", options]);
        let log = project.json_of("log");
        let results = log["runs"][0]["results"].as_array().unwrap();
        let shown = [&results[0], &results[1], results.last().unwrap()].map(|it| {
            format!("{}/{}", it["kind"].as_str().unwrap_or(""), it["level"].as_str().unwrap())
        });
        assert_eq!(shown.join(" "), expected, "with {options}");
    }
}

#[test]
fn the_log_is_the_same_in_any_folder_with_any_workers_and_cache() {
    let never = "static void M(int x) { Contract.Requires(x != x); Contract.Ensures(x == 9); }";
    let [one, other] = [Project::new(), Project::new()];
    let log = |project: &Project, option| {
        project.write("A.cs", MATH).write("B.cs", class("B", never));
        project.gates(&["check", ".", "--sarif=log", option]).exits(5);
        project.text_of("log")
    };
    let first = log(&one, "--jobs=1");
    for option in ["--jobs=3", "--cache=cache", "--cache=cache", "--publish=out"] {
        assert_eq!(log(&other, option), first, "with {option}");
    }
    let proof = &one.json_of("log")["runs"][0]["results"][2];
    assert_eq!(proof["properties"]["vacuity"], "ContradictoryPreconditions");
    assert_eq!(proof["properties"]["proofCore"][0]["kind"], "Precondition");
    assert!(proof["partialFingerprints"]["claimId/v1"].as_str().unwrap().starts_with("spc1:"));
}
