//! The `frontend` mode: our parser and binder against Roslyn.

use std::path::Path;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::parse;
use sharpgate_oracles::frontend::{Frontend, Quoting, compare};
use sharpgate_oracles::fuzz::{Judgement, Mode, Tools, Trial, Verdict};
use sharpgate_oracles::subject::{BuiltIn, Input};

/// Roslyn reads `theirs`, and we read `ours`.
fn judge(ours: &[&str], theirs: &[&str], quoting: Quoting) -> Vec<Judgement> {
    let roslyn = crate::host().facts(theirs, &[]).unwrap().unwrap();
    roslyn.iter().for_each(|file| assert_eq!(file.errors, []));
    let code =
        Compilation::new(ours.iter().map(|it| parse("input.cs", it, &[]).unwrap()).collect());
    let trees = code.trees().iter().enumerate();
    trees.map(|(file, tree)| compare(tree, &code.facts(file), &roslyn[file], quoting)).collect()
}

fn assert_agree_in(folder: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|it| it == "cs")).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let (seen, unseen) = text.split_once("// ---- unseen\n").unwrap_or((&text, ""));
        let ours: Vec<&str> = seen.split("// ---- file\n").collect();
        for judgement in judge(&ours, &[&ours[..], &[unseen]].concat(), Quoting::Allowed) {
            assert_eq!(judgement.verdict, Verdict::Agreed, "{}", path.display());
        }
    }
}

#[test]
fn roslyn_agrees_with_the_binders_own_tables() {
    assert_agree_in("../csharp/tests/binding/cases");
}

#[test]
fn roslyn_agrees_on_the_truth_files() {
    assert_agree_in("../verifier/core/tests/truth");
}

#[test]
fn roslyn_agrees_on_generated_programs() {
    let trials: Vec<_> = (0..20).map(|case| Trial::generate(&Frontend, 1, case, 1280)).collect();
    let mut host = crate::host();
    let mut tools = Tools { subject: &BuiltIn, host: Some(&mut host) };
    for Judgement { verdict, counters } in Frontend.judge(&trials, &mut tools).unwrap() {
        assert_eq!(verdict, Verdict::Agreed);
        assert!(!counters.contains_key("types/in-error") && counters["types/compared"] > 0);
    }
}

/// Each fault keeps every offset, and so stands for a front end that misreads the text.
#[test]
fn each_kind_of_wrong_fact_is_a_finding() {
    let text = "class Secret { int a, b; void F(byte x) { } void F(long x) { }
                void M() { F(200); _ = a + b * 2; _ = 1u; long c = a; } }";
    let rows = [
        ("a + b * 2", "a * b + 2", "shapes/kind"),
        ("b * 2", "b / 2", "shapes/kind"),
        ("_ = a", "_ = b", "symbols/name"),
        ("F(200)", "F(300)", "calls/target"),
        ("F(200)", "F(201)", "constants/value"),
        ("1u", "1L", "types/natural"),
        ("long c", "int  c", "conversions/converted"),
    ];
    for (right, wrong, signature) in rows {
        let judgement = judge(&[&text.replace(right, wrong)], &[text], Quoting::Never).remove(0);
        let findings = judgement.findings();
        let is_found = findings.iter().any(|it| it.signature == signature);
        assert!(is_found, "{wrong} gave no {signature}: {findings:?}");
        assert!(!format!("{findings:?}").contains("Secret"));
    }
}

#[test]
fn withheld_facts_and_members_with_errors_are_counted_apart() {
    let text = "class C { int? A(int? x) => x; int B(int y) => y + missing; }";
    let mut host = crate::host();
    let mut tools = Tools { subject: &BuiltIn, host: Some(&mut host) };
    let judged = Frontend.judge_files(&Input::single("a.cs", text), &mut tools).unwrap().remove(0);
    assert_eq!(judged.findings(), []);
    assert_eq!(judged.counters["types/undecided"], 1);
    assert!(judged.counters["types/in-error"] > 0);
    assert!(!judged.counters.contains_key("types/compared"));
}
