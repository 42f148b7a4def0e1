use crate::project::Project;

#[test]
fn a_seed_gives_one_program_in_both_formats() {
    let project = Project::new();
    let text = project.gates(&["generate", "--seed", "18446744073709551615"]).exits(0).stdout;
    let json = project
        .gates(&["generate", "--seed", "18446744073709551615", "--format", "json"])
        .exits(0)
        .json();
    assert_eq!(json["source"], text);
    assert_eq!(json["claims"][0]["method"], "Run");
    assert_ne!(project.gates(&["generate", "--seed", "4294967295"]).exits(0).stdout, text);
}

#[test]
fn size_and_claims_can_be_chosen() {
    let arguments =
        ["generate", "--seed", "1", "--size", "30000", "--claims", "none", "--format", "json"];
    let json = Project::new().gates(&arguments).exits(0).json();
    assert!(json["source"].as_str().unwrap().len() > 15_000);
    assert_eq!(json["claims"], serde_json::json!([]));
}

#[test]
fn bad_numbers_are_refused() {
    let project = Project::new();
    project.gates(&["generate", "--seed", "18446744073709551616"]).exits(2).says("--seed");
    project.gates(&["generate", "--seed", "1", "--size", "999999999"]).exits(2).says("--size");
}
