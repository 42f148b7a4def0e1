//! `gates check --sarif`.

use serde_json::json;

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
