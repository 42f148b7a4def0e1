use serde_json::json;

use super::{JSON, MATH, check, class, each, ensuring};
use crate::project::Project;

#[test]
fn text_shows_the_source_line_and_the_counterexample() {
    check(MATH, &[])
        .exits(5)
        .says("A.cs:7:9: proven: postcondition of `Max`")
        .says("error: refuted: postcondition of `Abs`")
        .says("--> A.cs:13:9")
        .says("13 |         Contract.Ensures(Contract.Result<int>() >= 0);")
        .says("counterexample: x = -2147483648")
        .says("2 claims in 1 file: 1 proven, 1 refuted, 0 unknown");
}

#[test]
fn json_has_the_documented_fields() {
    let run = check(MATH, JSON).exits(5);
    assert_eq!(run.json()["status"], "failed");
    assert_eq!(each("method", &run), ["Max", "Abs"]);
    assert_eq!(each("file", &run), ["A.cs"; 2]);
    assert_eq!(each("line", &run), [5, 11]);
    assert_eq!(each("kind", &run), ["postcondition"; 2]);
    assert_eq!(each("outcome", &run), ["Proven", "Refuted"]);
    assert_eq!(each("reason", &run), ["None"; 2]);
    assert_eq!(each("vacuity", &run), ["None"; 2]);
    assert_eq!(each("model", &run), [json!(null), json!({ "x": "-2147483648" })]);
    assert_eq!(each("site", &run)[1], json!({ "file": "A.cs", "line": 13, "column": 9 }));
    assert_ne!(each("id", &run)[0], each("id", &run)[1]);
}

#[test]
fn a_model_keeps_the_order_of_the_parameters() {
    let method = "static void M(int z, bool a) { Contract.Ensures(z != 7 || a); }";
    let compact: String = check(class("A", method), JSON).stdout.split_whitespace().collect();
    assert!(compact.contains(r#""model":{"z":"7","a":"false"}"#), "{compact}");
}

#[test]
fn a_vacuous_proof_is_marked() {
    let method =
        "static void M(int x) { Contract.Requires(x > 1 && x < 1); Contract.Ensures(x == 9); }";
    let source = class("A", method);
    check(&source, &[]).exits(0).says("proven vacuously").says("1 proven (1 vacuously)");
    assert_eq!(each("vacuity", &check(&source, JSON)), ["ContradictoryPreconditions"]);
}

#[test]
fn an_unknown_claim_shows_its_reason_and_does_not_fail() {
    let source = class("A", "[EnforcePure] static int M() => Unseen.Call();");
    let run = check(&source, JSON).exits(0);
    assert_eq!(each("outcome", &run), ["Unknown"]);
    let (reason, diagnostic) = (&each("reason", &run)[0], &run.json()["diagnostics"][0]);
    assert_ne!(reason, "None");
    let place = json!([diagnostic["file"], diagnostic["line"], diagnostic["column"]]);
    assert_eq!(place, json!(["A.cs", 2, 26]));
    check(&source, &[])
        .says(&format!("warning: unknown ({}): pure claim of `M`", reason.as_str().unwrap()))
        .says(&format!("A.cs:2:26: info {}: ", diagnostic["id"].as_str().unwrap()));
}

#[test]
fn no_claims_is_said_plainly_and_claim_asks_every_method() {
    let source = class("A", "static int One() => 1; static int Part(int n) => 12 / n;");
    check(&source, &[]).exits(0).says("No claims in 1 file, so nothing was verified");
    let run = check(&source, &["--claim", "does-not-throw", "--format", "json"]).exits(5);
    assert_eq!(each("outcome", &run), ["Proven", "Refuted"]);
    check(&source, &["--claim", "pure", "--claim", "does-not-throw"]).says("4 claims");
}

#[test]
fn defines_choose_the_code_that_is_judged() {
    let source = class(
        "A",
        &format!(
            "{}\n#if X && Y\nconst int N = 1;\n#else\nconst int N = 2;\n#endif",
            ensuring("N == 1")
        ),
    );
    check(&source, &["--define", "X"]).exits(5);
    check(&source, &["--define", "X", "--define", "Y"]).exits(0).says("1 proven");
    check(&source, &["--define", "X,Y"]).exits(0).says("1 proven");
}

#[test]
fn controls_in_source_do_not_reach_the_terminal() {
    let controls = ['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}'];
    let condition = format!("false /* {} */", String::from_iter(controls));
    for options in [&[], JSON] {
        let run = check(class("A", &ensuring(&condition)), options).exits(5);
        assert!(!run.stdout.contains(controls), "{:?}", run.stdout);
    }
}

#[test]
fn the_number_of_workers_changes_no_byte() {
    let project = Project::new();
    for n in 0..12 {
        let loose = format!("static void M(int x, int y) {{ Contract.Ensures(x * {n} < y); }}");
        project.write(&format!("{n}.cs"), class(&format!("C{n}"), &loose));
    }
    for format in ["text", "json"] {
        let run = |jobs| project.gates(&["check", ".", "--format", format, "--jobs", jobs]);
        assert_eq!(run("1").exits(5), run("5"));
    }
}

#[test]
fn an_endless_line_is_cut_and_keeps_its_column() {
    let line = format!("/*{}*/ {}", "é".repeat(50_000), ensuring("false"));
    let run = check(class("A", &line), &[]).exits(5).says("A.cs:2:50031").says("Ensures(false)");
    assert!(run.stdout.len() < 2_000);
}
