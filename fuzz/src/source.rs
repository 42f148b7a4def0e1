//! Raw text as C#. Most of it does not compile, so these checks ask nothing about its meaning.

use std::collections::BTreeSet;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::{self, SyntaxError, SyntaxTree};
use sharpgate_generators::rewrites::{REWRITES, Source};
use sharpgate_support::decode;
use sharpgate_verifier::{ClaimKind, Options, Outcome, Reason, Report};

use crate::Reached;

/// Implied on every method, so that each body is lowered, summarised and encoded.
const IMPLIED: [ClaimKind; 2] = [ClaimKind::Pure, ClaimKind::DoesNotThrow];

fn read(text: &str) -> Result<SyntaxTree, SyntaxError> {
    syntax::parse("input.cs", text, &["DEFINED".to_owned()])
}

pub(crate) fn compile(bytes: &[u8]) -> Option<Compilation> {
    Some(Compilation::new(vec![read(&decode(bytes).text).ok()?]))
}

/// The preprocessor, the lexer and the parser give a well-formed tree or an error, and the same
/// one for either kind of line end.
pub fn parse(bytes: &[u8]) -> Reached {
    let text = decode(bytes).text;
    let outline = |text: &str| {
        let tree = read(text).map_err(|error| error.position.line)?;
        check_spans(&tree);
        let nodes = tree.root().descendants().skip(1);
        Ok::<_, u32>(Vec::from_iter(
            nodes.map(|it| (it.kind(), tree.position(it.span().start).line)),
        ))
    };
    let plain = outline(&text);
    if !text.contains('\r') {
        assert_eq!(plain, outline(&text.replace('\n', "\r\n")), "CRLF reads differently");
    }
    plain.is_ok()
}

fn check_spans(tree: &SyntaxTree) {
    for node in tree.root().descendants() {
        let span = node.span();
        assert!(tree.text().get(span.range()).is_some(), "{span:?} is not a piece of the text");
        let mut end = span.start;
        for child in node.children().map(|child| child.span()) {
            assert!(end <= child.start && child.end <= span.end, "{child:?} is out of place");
            end = child.end;
        }
    }
}

/// The verifier neither crashes nor contradicts itself, and gives each claim one result.
pub fn verify(bytes: &[u8]) -> Reached {
    let Some(code) = compile(bytes) else { return false };
    let report = report(&code);
    check_report(&code, &report);
    !report.claims.is_empty()
}

pub(crate) fn report(code: &Compilation) -> Report {
    sharpgate_verifier::verify(code, &IMPLIED.into_iter().fold(Options::default(), Options::imply))
}

pub(crate) fn check_report(code: &Compilation, report: &Report) {
    let mut ids = BTreeSet::new();
    for claim in &report.claims {
        assert!(!claim.reason.is_fatal(), "a fatal reason: {claim:#?}");
        assert!(ids.insert(&claim.id), "two results for {}", claim.id);
        let is_decided = claim.outcome != Outcome::Unknown;
        assert_eq!(is_decided, claim.reason == Reason::None, "a wrong reason: {claim:#?}");
        assert!(claim.outcome == Outcome::Refuted || claim.model.is_empty(), "{claim:#?}");
    }
    let answered = BTreeSet::from_iter(report.claims.iter().map(|it| (it.callable.span, it.kind)));
    let classes = code.trees()[0].root().children_of_kind("class_declaration");
    let members = classes.filter_map(|class| class.field("body"));
    for method in members.flat_map(|list| list.children_of_kind("method_declaration")) {
        let (Some(name), Some(_)) = (method.field("name"), method.field("body")) else { continue };
        for kind in IMPLIED {
            assert!(answered.contains(&(name.span(), kind)), "no result for {}", name.text());
        }
    }
}

/// Every variant parses, differs from its input, and can say where each token went.
pub fn rewrite(bytes: &[u8]) -> Reached {
    let Some(code) = compile(bytes) else { return false };
    let source = Source { tree: &code.trees()[0], facts: &code.facts(0), standalone: true };
    let mut reached = false;
    for rewrite in REWRITES {
        let Ok(variant) = rewrite.variant(source) else { continue };
        let (key, text) = (rewrite.key(), variant.text());
        check_variant(key, source.tree.text(), text);
        for name in source.tree.root().descendants().filter(|node| node.kind() == "identifier") {
            let moved = variant.map(name.span()).and_then(|span| text.get(span.range()));
            assert!(moved.is_some(), "{key} loses {:?}", name.span());
        }
        reached = true;
    }
    reached
}

pub(crate) fn check_variant(key: &str, original: &str, variant: &str) {
    assert!(variant != original, "{key} changes nothing");
    if let Err(error) = read(variant) {
        panic!("{key} gives text that does not parse: {error}\n{variant}");
    }
}
