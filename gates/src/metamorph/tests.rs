//! Matching, on analyses that are written out here.

use serde_json::json;
use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::parse;
use sharpgate_generators::rewrites::{ALL_REWRITES, Source};
use sharpgate_oracles::dotnet::{Analysis, Unit};
use sharpgate_oracles::subject::Input;

use super::edit::Edit;
use super::matching::differences;
use super::rules::Rules;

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
    let unit = Unit { files: Input::single("a.cs", BASELINE).files, ..Unit::default() };
    let (tree, facts) = (parse("a.cs", BASELINE, &[]).unwrap(), Facts::default());
    let rewrite = *ALL_REWRITES.iter().find(|it| it.key() == "if-true").unwrap();
    let mut sites = rewrite.sites(Source { tree: &tree, facts: &facts, standalone: true });
    sites.retain(|site| &BASELINE[site.span().range()] == "two();");
    let rewritten = Edit { rewrite: Some(rewrite), sites: vec![(0, sites.remove(0))] }.apply(&unit);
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
