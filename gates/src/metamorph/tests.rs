//! Matching, on analyses that are written out here.

use serde_json::json;
use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::parse;
use sharpgate_generators::rewrites::{ALL_REWRITES, Source};
use sharpgate_oracles::dotnet::{Analysis, Crash, Unit};
use sharpgate_oracles::subject::Input;

use super::edit::Edit;
use super::matching::differences;
use super::report::Rank;
use super::rules::Rules;
use super::search::Lead;

const BASELINE: &str = "class C { void M() { one(); two(); three(); } }";

/// A diagnostic on each piece of code. One that starts with `~` is suppressed.
fn analysis(text: &str, pieces: &[&str]) -> Analysis {
    let diagnostic = |piece: &&str| {
        let code = piece.trim_start_matches('~');
        let start = text.find(code).unwrap();
        let place = [0, start, start + code.len(), 1, 1, 1, 1];
        json!({ "id": "R", "message": code, "level": 2, "suppressed": code != *piece, "place": place })
    };
    let diagnostics = Vec::from_iter(pieces.iter().map(diagnostic));
    serde_json::from_value(json!({ "errors": [], "crashes": [], "diagnostics": diagnostics }))
        .unwrap()
}

/// What differs once `two();` is wrapped in `if (true)`.
fn differing(before: &[&str], after: &[&str]) -> Vec<String> {
    differing_at(&["two();"], before, after)
}

fn differing_at(wrapped: &[&str], before: &[&str], after: &[&str]) -> Vec<String> {
    let unit = Unit { files: Input::single("a.cs", BASELINE).files, ..Unit::default() };
    let (tree, facts) = (parse("a.cs", BASELINE, &[]).unwrap(), Facts::default());
    let rewrite = *ALL_REWRITES.iter().find(|it| it.key() == "if-true").unwrap();
    let mut sites = rewrite.sites(Source { tree: &tree, facts: &facts, standalone: true });
    sites.retain(|site| wrapped.contains(&&BASELINE[site.span().range()]));
    let sites = sites.into_iter().map(|site| (0, site)).collect();
    let rewritten = Edit { rewrite: Some(rewrite), sites }.apply(&unit);
    let (before, after) = (analysis(BASELINE, before), analysis(rewritten.changes()[&0], after));
    Vec::from_iter(differences(&before, &after, &rewritten, &Rules(&[])).iter().map(|it| {
        let note = if it.symptom.on_new_code { ", new" } else { "" };
        format!("{} {}{note}", it.symptom.direction, it.message)
    }))
}

#[test]
fn a_diagnostic_follows_its_code() {
    assert_eq!(differing(&["one", "two", "three"], &["three", "two", "one"]), [""; 0]);
    assert_eq!(differing(&["three()"], &["three"]), [""; 0]);
    assert_eq!(differing(&["two"], &["if"]), [""; 0]);
}

#[test]
fn equal_counts_do_not_hide_a_diagnostic_that_moves_to_other_code() {
    assert_eq!(differing(&["two"], &["three"]), ["appeared three", "vanished two"]);
    assert_eq!(differing(&["one"], &["two"]), ["appeared two", "vanished one"]);
}

#[test]
fn differences_at_two_sites_of_a_sweep_do_not_cancel() {
    let found = differing_at(&["one();", "three();"], &["one"], &["three"]);
    assert_eq!(found, ["appeared three", "vanished one"]);
}

#[test]
fn one_diagnostic_matches_only_one() {
    assert_eq!(differing(&["two();", "two"], &["two"]), ["vanished two();"]);
    assert_eq!(differing(&["two"], &["two", "two"]), ["appeared two"]);
}

#[test]
fn only_a_diagnostic_that_is_wholly_on_written_code_is_taken_for_new() {
    assert_eq!(differing(&[], &["true"]), ["appeared true, new"]);
    assert_eq!(differing(&[], &["{ two"]), ["appeared { two"]);
}

#[test]
fn suppression_makes_no_difference() {
    assert_eq!(differing(&["~two"], &["two"]), [""; 0]);
    assert_eq!(differing(&["~one"], &["~three"]), [""; 0]);
}

#[test]
fn only_a_crash_on_one_side_keeps_diagnostics_from_being_compared() {
    let rule = json!({ "id": "R", "title": "", "category": "" });
    let analyzer = json!({ "name": "A", "rules": [rule], "needs_everything": false });
    let analyzers = [serde_json::from_value(analyzer).unwrap()];
    let crash =
        Crash { analyzer: "A".into(), cause: "E".into(), detail: String::new(), fatal: false };
    let (mut before, mut after) = (analysis(BASELINE, &["one"]), analysis(BASELINE, &[]));
    let unchanged = Edit::default().apply(&Unit::default());
    let directions = |before: &Analysis, after: &Analysis| {
        let found = differences(before, after, &unchanged, &Rules(&analyzers));
        Vec::from_iter(found.iter().map(|it| it.symptom.direction.to_string()))
    };
    after.crashes.push(crash.clone());
    assert_eq!(directions(&before, &after), ["crash"]);
    before.crashes.push(crash);
    assert_eq!(directions(&before, &after), ["vanished"]);
}

#[test]
fn what_appears_when_a_field_becomes_a_local_may_be_true() {
    let rank = |key: &str| {
        let (before, after) = (analysis(BASELINE, &[]), analysis(BASELINE, &["M"]));
        let rewrite = ALL_REWRITES.iter().copied().find(|it| it.key() == key);
        let edit = Edit { rewrite, sites: Vec::new() };
        let rewritten = edit.apply(&Unit::default());
        let difference = differences(&before, &after, &rewritten, &Rules(&[])).remove(0);
        Rank::of(&Lead { file: None, edit: edit.into(), difference, suspects: Vec::new() })
    };
    assert_eq!(["add-this", "field-to-local"].map(rank), [Rank::Appeared, Rank::Limitation]);
}
