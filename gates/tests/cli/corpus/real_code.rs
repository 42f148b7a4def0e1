//! Importing and judging a suite of real code.

use serde_json::json;
use sharpgate_support::sha256_hex;

use super::fixture::*;
use crate::project::Project;

const OWN_RATCHET: &str = "ratchets/own/unknown-reason-ratchet.json";
const METHOD_FLOOR: &str = "minimumSupportedOpenSourceMethods";

#[test]
fn an_import_pins_methods_without_their_text_and_is_reproducible() {
    let project = Project::with_real_code();
    let manifest = project.json_of(MANIFEST);
    assert_eq!(manifest["sources"][0]["licenseSha256"], sha256_hex(LIBRARY[0].1));
    assert_eq!(
        manifest["files"][1],
        json!({ "sourceId": "own", "path": "src/B.cs", "contentSha256": sha256_hex(LIBRARY[2].1) })
    );
    assert_eq!(
        manifest["methods"][1],
        json!({
            "id": "OSS0002", "sourceId": "own", "path": "src/B.cs", "startLine": 3, "endLine": 3,
            "declarationSha256": sha256_hex("public static int Two() => 2;"), "methodName": "Two",
            "mode": "effects", "expectedVerdict": "Proven", "support": "Supported",
        })
    );
    assert_eq!(manifest["methods"][0]["expectedVerdict"], "Proven", "it needs the other file");
    assert_eq!(manifest["methods"][2]["support"], "IntentionallyUnsupported");
    assert_eq!(project.json_of(OWN_RATCHET)[METHOD_FLOOR], 2);
    assert!(project.text_of("corpus/own/decisions.json").contains("first verdicts"));

    let json = project.corpus("--format json").exits(0).json();
    let all = json!({ "synthetic": 0, "real": 3 });
    assert_eq!(json["cases"], all);
    assert_eq!(json["replays"], json!({ "repeated": all, "concurrent": all }));

    let stored = project.stored_files();
    project.corpus("import").exits(0);
    assert_eq!(project.stored_files(), stored);
    project.remove("corpus").remove("ratchets").corpus("").exits(2).says("import --suite own");
    project.corpus("import --jobs 1").exits(0).says("review them");
    assert_eq!(project.stored_files(), stored);
}

#[test]
fn code_that_is_not_as_pinned_never_passes() {
    let project = Project::with_real_code();
    let refused = |words: &str| {
        project.corpus("--update").exits(2).says(&format!("{MANIFEST}:{words}"));
        project.write_library("library");
    };
    project.replace("library/src/B.cs", "2", "3");
    refused("21: the SHA-256 of src/B.cs is");
    project.remove("library/src/B.cs");
    refused("21: src/B.cs is pinned");
    project.write("library/LICENSE", "Nobody may.");
    refused("3: the source's pin or licence");
    project.write("library/src/AA.cs", "class Extra {}");
    refused("13: src/AA.cs is not pinned");
    project.remove("library/src/AA.cs").write("library/obj/Made.cs", "class Extra {}");
    project.corpus("").exits(0);

    let manifest = project.text_of(MANIFEST);
    project.replace(MANIFEST, "\"startLine\": 3", "\"startLine\": 2");
    refused("27: OSS0001 is not what the selection rule gives");
    project.write(MANIFEST, manifest);
    project.edit_json(MANIFEST, |it| drop(it["methods"].as_array_mut().unwrap().pop()));
    project.corpus("").exits(2).says("the selection rule gives more methods");
}

#[test]
fn bad_code_and_missing_folders_are_named() {
    let project = Project::with_real_code();
    project.replace("library/src/B.cs", "=> 2", "=> 2 +");
    project.corpus("").exits(2).says("source `own`: src/B.cs:3:");
    project.write("library/src/B.cs", b"class B {\n char Two() => '\xe9'; }");
    project.corpus("import").exits(2).says("source `own`: src/B.cs:2:").says("UTF-8");
    let config = |more: &str| real_config("path = 'library'") + more;
    project.write("gates.toml", config("include = ['sr']"));
    project.corpus("import").exits(2).says("gates.toml:11: source `own` has no .cs file under sr");
    project.write("gates.toml", config("exclude = ['src']"));
    project.corpus("import").exits(2).says("no method to choose");
    project.write("gates.toml", config("include = ['./src/']\nexclude = ['src\\B.cs']"));
    project.corpus("import").exits(0).says("Pinned 2 methods");
}

#[test]
fn the_floors_of_methods_files_and_decisions_hold_for_runs_and_imports() {
    let project = Project::with_real_code();
    for (key, number) in [("minimum-methods", 3), ("minimum-files", 2), ("minimum-decided", 2)] {
        let config = |floor| real_config("path = 'library'") + &format!("{key} = {floor}");
        project.write("gates.toml", config(number)).corpus("").exits(0);
        project.write("gates.toml", config(number + 1)).corpus("").exits(1).says(key);
        assert_eq!(project.broken_rules("import"), ["floor"]);
    }
}

#[test]
fn the_floor_of_supported_methods_is_exactly_the_number_decided() {
    let project = Project::with_real_code();
    project.edit_json(OWN_RATCHET, |it| it[METHOD_FLOOR] = json!(3));
    assert_eq!(project.broken_rules("--update"), ["ratchet"]);
    project.edit_json(OWN_RATCHET, |it| it[METHOD_FLOOR] = json!(1));
    assert_eq!(project.broken_rules(""), ["slack-ratchet"]);
    project.corpus("--update").exits(0);
    assert_eq!(project.json_of(OWN_RATCHET)[METHOD_FLOOR], 2);
}

#[test]
fn importing_again_neither_relabels_nor_loosens() {
    let project = Project::with_real_code();
    let ratchet = project.text_of(OWN_RATCHET);
    project.replace("library/src/B.cs", "=> 2", "=> Unseen.Library.Call()");
    project.corpus("import").exits(0).says("Next: gates corpus --update");
    assert_eq!(project.text_of(OWN_RATCHET), ratchet);
    // `One` is unchanged, so it keeps its label, although its callee now makes it Unknown.
    let failure = &project.failures("--update")[0];
    assert_eq!(failure["rule"], "supported-unknown");
    assert!(text(&failure["details"]).starts_with("OSS0001.baseline: One at src/A.cs:3"));
    project.label("OSS0001 --verdict Unknown --support IntentionallyUnsupported").exits(0);
    assert_eq!(project.broken_rules("--update"), ["ratchet"]);
}

#[test]
fn an_opt_in_suite_runs_only_by_name_and_beside_the_seeds() {
    let project = Project::with_seeds();
    let config = real_config("path = 'library'").replace("enabled = false", "") + "opt-in = true";
    let synthetic = project.write("gates.toml", config).corpus("--format json").exits(0).json();
    let synthetic = &synthetic["cases"]["synthetic"];
    project.write_library("library").corpus("import --suite own").exits(0);
    let json = project.corpus("--suite own --format json").exits(0).json();
    assert_eq!(json["cases"], json!({ "synthetic": synthetic, "real": 3 }));
    project.label("OSS0001 --verdict Refuted").exits(2).says("--suite");
    project.label("OSS0001 --verdict Refuted --suite own").exits(0);
    project.corpus("").exits(0);
    project.corpus("--suite own").exits(1).says("label OSS0001 --verdict Proven");
}
