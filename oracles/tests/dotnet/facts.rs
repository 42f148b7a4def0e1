use sharpgate_csharp::Constant;
use sharpgate_csharp::facts::{Declaration, SymbolKind};
use sharpgate_csharp::syntax::Span;
use sharpgate_oracles::dotnet::{FileFacts, ShapeKind};

use crate::host;

fn bind(files: &[&str], defines: &[&str]) -> Vec<FileFacts> {
    host().facts(files, defines).unwrap().unwrap()
}

/// The span of `part` within the only occurrence of `context`.
fn span_in(text: &str, context: &str, part: &str) -> Span {
    assert_eq!(text.matches(context).count(), 1, "{context}");
    let start = (text.find(context).unwrap() + context.find(part).unwrap()) as u32;
    Span { start, end: start + part.len() as u32 }
}

#[test]
fn symbols_types_constants_and_calls_are_keyed_by_utf8_spans() {
    let library = "namespace Shop { /* é😀 */ class Order { public Order(long id) { }
        public static void Add(int first, params string[] rest) { } public static void Add() { } } }";
    let user = "using Shop; /* 😀€ */ class U { void M(byte b) {
#if WIDE
        var o = new Order(id: b + 'a');
#endif
        Order.Add(1 << 4, null, \"\\ud800\"); System.Diagnostics.Debug.Assert(default); } }";
    let files = bind(&[library, user], &["WIDE"]);
    let (facts, at) = (&files[1].facts, |context, part| span_in(user, context, part));
    assert_eq!((&files[1].errors[..], &files[1].members_with_errors[..]), (&[][..], &[][..]));

    let order = &facts.symbols[&at("new Order", "Order")];
    assert_eq!((order.kind, order.full_name.as_str()), (SymbolKind::Type, "Shop.Order"));
    let name = span_in(library, "class Order", "Order");
    assert_eq!(order.declaration, Some(Declaration { file: 0, name }));
    assert_eq!(&files[0].facts.symbols[&span_in(library, "public Order", "Order")], order);
    assert_eq!(facts.symbols[&at("id:", "id")].kind, SymbolKind::Parameter);
    assert_eq!(facts.symbols[&at("b +", "b")], facts.symbols[&at(" b)", "b")]);

    let types = |span| {
        let expression = &facts.expressions[&span];
        (expression.natural_type.as_deref(), expression.converted_type.as_deref())
    };
    let whole = |text| at(text, text);
    assert_eq!(types(whole("b + 'a'")), (Some("int"), Some("long")));
    assert_eq!(types(whole("null")), (None, Some("string")));
    assert_eq!(types(whole("default")), (None, Some("bool")));
    assert_eq!(types(whole("new Order(id: b + 'a')")).0, Some("global::Shop.Order"));
    assert!(!facts.expressions.contains_key(&at("Order.Add", "Order")));
    let constant = |text| facts.expressions[&whole(text)].constant.clone();
    assert_eq!(constant("1 << 4"), Some(Constant::Integer(16)));
    assert_eq!(constant("\"\\ud800\""), Some(Constant::String(vec![0xD800])));
    assert_eq!(constant("b + 'a'"), None);

    let calls: Vec<_> = (facts.calls.values())
        .map(|call| {
            (call.target.kind, &call.arguments[..], call.expanded, call.overloaded, call.erasable)
        })
        .collect();
    assert_eq!(
        calls,
        [
            (SymbolKind::Constructor, &[0][..], false, false, false),
            (SymbolKind::Method, &[0, 1, 1], true, true, false),
            (SymbolKind::Method, &[0], false, true, true),
        ]
    );
    assert_eq!(bind(&[library, user], &[])[1].facts.calls.len(), 2);
}

#[test]
fn shapes_tell_a_cast_from_a_subtraction() {
    let text = "using System; class C { long M(int a, int[] b) => (a) - b.Length * (long)-a; }";
    let shapes = bind(&[text], &[]).remove(0).shapes;
    let seen: Vec<_> =
        shapes.into_iter().map(|shape| (&text[shape.span.range()], shape.kind)).collect();
    assert_eq!(
        seen,
        [
            ("(a) - b.Length * (long)-a", ShapeKind::Binary("-".into())),
            ("(a)", ShapeKind::Parenthesized),
            ("a", ShapeKind::Name),
            ("b.Length * (long)-a", ShapeKind::Binary("*".into())),
            ("b.Length", ShapeKind::MemberAccess),
            ("b", ShapeKind::Name),
            ("(long)-a", ShapeKind::Cast),
            ("-a", ShapeKind::Prefix("-".into())),
            ("a", ShapeKind::Name),
        ]
    );
}

#[test]
fn an_array_size_is_an_expression_although_it_stands_in_a_type() {
    let text = "class C { object M() => new C[4][]; object N() => new C(); }";
    let file = bind(&[text], &[]).remove(0);
    let shapes: Vec<_> = file.shapes.iter().map(|shape| &text[shape.span.range()]).collect();
    assert_eq!(shapes, ["new C[4][]", "4", "new C()"]);
    assert_eq!(file.facts.calls[&file.shapes[2].span].target.full_name, "C.C");
}

#[test]
fn a_call_without_a_parameter_for_each_argument_has_no_fact() {
    let text = "class C { void V(__arglist) => V(__arglist(1)); void D(dynamic d) => d.F(1); }";
    assert!(bind(&[text], &[])[0].facts.calls.is_empty());
}

#[test]
fn members_that_bind_with_errors_are_listed() {
    let text = "class C { int Fine() => 1; int Typo() => nothing; object Tainted() => D.f; }";
    let file = bind(&[text, "class D { public static Missing f; }"], &[]).remove(0);
    let members: Vec<_> = file.members_with_errors.iter().map(|span| &text[span.range()]).collect();
    assert_eq!(members, ["int Typo() => nothing;", "object Tainted() => D.f;"]);
    assert!(!file.facts.expressions.contains_key(&span_in(text, "nothing", "nothing")));
}
