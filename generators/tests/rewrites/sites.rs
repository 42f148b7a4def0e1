//! Applying some of the sites, and following code from before to after.

use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::Span;
use sharpgate_generators::rewrites::{REWRITES, Source, apply};

use crate::{rewrite, with_source};

const TEXT: &str = "class C { int F(int a, int b) { int x = a * 2; int y = b; return x - y; } }";

fn where_it_went(key: &str, code: &str) -> String {
    let start = TEXT.find(code).unwrap() as u32;
    let variant = with_source(TEXT, true, |source| rewrite(key).variant(source)).unwrap();
    let span = variant.map(Span { start, end: start + code.len() as u32 }).unwrap();
    variant.text()[span.range()].to_owned()
}

#[test]
fn a_span_follows_its_code() {
    assert_eq!(where_it_went("parentheses", "a * 2"), "a) * (2");
    assert_eq!(where_it_went("rename", "x - y"), "xRenamed - yRenamed");
    assert_eq!(where_it_went("temporary", "x - y"), "x - y");
    assert_eq!(where_it_went("reorder-independent-statements", "a * 2"), "a * 2");
    assert_eq!(where_it_went("if-true", "return x - y;"), "return x - y;");
}

#[test]
fn one_site_can_be_applied_alone() {
    let sites = with_source(TEXT, true, |source| rewrite("temporary").sites(source));
    let inner = sites.iter().filter(|site| &TEXT[site.span().range()] == "x");
    assert_eq!(
        apply(TEXT, inner).unwrap().text(),
        TEXT.replace("return x - y;", "int temporary3 = x; return temporary3 - y;")
    );
    assert_eq!(apply(TEXT, []), None);
}

#[test]
fn a_form_that_does_not_apply_says_why() {
    let refusal = with_source(TEXT, true, |source| rewrite("named-arguments").variant(source));
    assert_eq!(
        refusal.unwrap_err().to_string(),
        "no positional argument of a resolved call without overloads"
    );
}

#[test]
fn without_facts_only_the_syntactic_forms_apply() {
    let keys = with_source(TEXT, true, |source| {
        let blind = Source { facts: &Facts::default(), ..source };
        let applying = REWRITES.iter().filter(|rewrite| rewrite.variant(blind).is_ok());
        applying.map(|rewrite| rewrite.key()).collect::<Vec<_>>()
    });
    assert_eq!(keys, ["escaped", "trivia", "parentheses", "if-true"]);
}
