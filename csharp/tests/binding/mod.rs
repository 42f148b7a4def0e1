//! The binder's rules, as tables written in C#.
//!
//! In `cases/`, a line `_ = EXPRESSION; //: TYPE = CONSTANT` gives the facts of the expression, and
//! `//: ?` says that the binder must not know. The tests of the `frontend` oracle hold the same
//! files against Roslyn. A marker line starts another file, or code that only Roslyn is given.

use sharpgate_csharp::facts::{Expression, Facts};
use sharpgate_csharp::syntax::{Span, parse};
use sharpgate_csharp::{Compilation, Constant};

const NEXT_FILE: &str = "// ---- file\n";
const UNSEEN: &str = "// ---- unseen\n";

fn compile(texts: &[&str]) -> Compilation {
    Compilation::new(texts.iter().map(|text| parse("case.cs", text, &[]).unwrap()).collect())
}

fn describe(Expression { natural_type, constant, .. }: &Expression) -> String {
    let ty = natural_type.as_deref().unwrap_or_default().replace("global::", "");
    match constant {
        None => ty,
        Some(Constant::Null) => format!("{ty} = null"),
        Some(Constant::Real) => format!("{ty} = real"),
        Some(Constant::Bool(value)) => format!("{ty} = {value}"),
        Some(Constant::Integer(value)) => format!("{ty} = {value}"),
        Some(Constant::String(units)) => format!("{ty} = {:?}", String::from_utf16_lossy(units)),
    }
}

fn check(table: &str) {
    let texts: Vec<&str> = table.split(UNSEEN).next().unwrap().split(NEXT_FILE).collect();
    let code = compile(&texts);
    let (mut rows, mut wrong) = (0, Vec::new());
    for (file, text) in texts.iter().enumerate() {
        let facts = code.facts(file);
        for (end, marker) in text.match_indices("; //: ") {
            let start = text[..end].rfind("_ = ").unwrap() + "_ = ".len();
            let expected = text[end + marker.len()..].lines().next().unwrap();
            let fact = facts.expressions.get(&Span { start: start as u32, end: end as u32 });
            let found = fact.map_or("?".to_owned(), describe);
            if found != expected {
                wrong.push(format!("{} is {found}, not {expected}", &text[start..end]));
            }
            rows += 1;
        }
    }
    assert!(rows > 0 && wrong.is_empty(), "{rows} rows: {wrong:#?}");
}

macro_rules! tables {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".cs")));
        }
    )*};
}

tables!(overloads, parameter_lists, inheritance, operators, user_operators, indexers);
tables!(declarations, usings, nested_types, scopes, unseen_code);

/// The facts of a file, and the span of what it has between `«` and `»`.
fn marked(text: &str) -> (Facts, Span) {
    let (start, end) = (text.find('«').unwrap(), text.find('»').unwrap() - '«'.len_utf8());
    let facts = compile(&[&text.replace(['«', '»'], "")]).facts(0);
    (facts, Span { start: start as u32, end: end as u32 })
}

#[test]
fn a_called_name_is_never_a_member_that_cannot_be_invoked() {
    let rows = [
        ("int F;", None),
        ("class F { }", None),
        ("int F => 0;", None),
        ("D F;", Some("Outer.Inner.F")),
        ("", Some("Outer.F")),
    ];
    for (member, expected) in rows {
        let (facts, span) = marked(&format!(
            "delegate void D();
             class Outer {{ static void F() {{ }} class Inner {{ {member} void M() {{ «F»(); }} }} }}"
        ));
        assert_eq!(facts.symbols.get(&span).map(|it| &*it.full_name), expected, "{member}");
    }
}

#[test]
fn a_converted_type_is_given_only_where_the_context_is_understood() {
    let rows = [
        ("long l = «b»;", Some("long")),
        ("_ = «b» + 1;", Some("int")),
        ("throw «e»;", Some("global::System.Exception")),
        ("foreach (var x in «n») { }", None),
        ("_ = this[«b»];", Some("long")),
        ("_ = this[at: «b»];", None),
        ("«n».Extended();", None),
        ("_ = «n».Length;", Some("int[]")),
        ("_ = f ? this : «b»;", None),
        ("long? l = 0; l += «b»;", None),
        ("_ = b switch { _ => «b» };", None),
    ];
    for (statement, expected) in rows {
        let (facts, span) = marked(&format!(
            "class C {{
                 int this[long at] => 0;
                 public static implicit operator long(C c) => 0;
                 void M(byte b, bool f, int[] n, System.FormatException e) {{ {statement} }}
             }}"
        ));
        assert_eq!(facts.expressions[&span].converted_type.as_deref(), expected, "{statement}");
    }
}

#[test]
fn a_structs_only_constructor_is_still_overloaded() {
    for (kind, expected) in [("class", false), ("struct", true)] {
        let (facts, span) = marked(&format!("{kind} T {{ T(int x) {{ }} T M() => «new T(1)»; }}"));
        assert_eq!(facts.calls[&span].overloaded, expected, "{kind}");
    }
}

#[test]
fn every_model_of_the_library_is_bound_whole() {
    use sharpgate_csharp::bind::ExpressionKind::Unsupported;
    let code = Compilation::new(Vec::new());
    let methods: Vec<_> = code.types().flat_map(|id| &code[id].methods).collect();
    let mut unsupported = Vec::new();
    for &&id in &methods {
        let body = code.bind(id);
        unsupported.extend(body.expressions().filter_map(|(_, it)| match &it.kind {
            Unsupported(cause) => Some(format!("{}: {}", code[id].name, cause.what)),
            _ => None,
        }));
    }
    assert!(methods.len() > 200);
    assert_eq!(unsupported, [""; 0]);
}
