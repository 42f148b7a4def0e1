//! The evidence that a variant means what its baseline does.

use sharpgate_oracles::dotnet::EquivalenceKind::{
    Differs, EqualBehaviour, Guard, IdenticalAssembly, IdenticalIl,
};
use sharpgate_oracles::dotnet::{Analyst, AnalyzerSource, Analyzers, Changes, Unit};
use sharpgate_oracles::subject::Input;

use crate::planted::{PLANTED, SDK};

#[test]
fn each_pair_gets_the_best_evidence_that_is_true_of_it() {
    let analyzers =
        Analyzers { sources: vec![AnalyzerSource::Dll(PLANTED.clone())], rules: vec![] };
    let mut analyst = Analyst::start(&SDK, &analyzers).unwrap();
    let pairs = [
        ("int F(int x) => x + 1;", "int F(int x) { return (x) + 1; }", IdenticalAssembly),
        (r#"string F() => "a"; int G() => 1;"#, r#"int G() => 1; string F() => "a";"#, IdenticalIl),
        ("bool F(int x, int y) => x < y;", "bool F(int x, int y) => y > x;", EqualBehaviour),
        ("bool F(int x, int y) => x < y;", "bool F(int x, int y) => y >= x;", Differs),
        // The bytes of the two bodies are the same.
        (r#"string F() => "a";"#, r#"string F() => "b";"#, Differs),
        ("int n; void F() { n = 1; }", "int n; void F() { n = 2; }", Differs),
        ("static int n; void F() { n++; }", "static int n; void F() { n--; }", Differs),
        ("void F(List<int> l) => l.Add(1);", "void F(List<int> l) => l.Add(2);", Differs),
        ("void F() => Console.Write(1);", "void F() => Console.Write(2);", Differs),
        ("int F(int x) => 6 / x;", "int F(int x) => x == 0 ? 0 : 6 / x;", Differs),
        (
            "IEnumerable<int> F(int x) { yield return x + 1; }",
            "IEnumerable<int> F(int x) { yield return 1 + x; }",
            EqualBehaviour,
        ),
        // A release build would erase both calls.
        ("void F(int x) => Debug.Assert(x > 0);", "void F(int x) => Debug.Assert(x > 1);", Guard),
        // It must not be run.
        (r#"bool F() => File.Exists("a");"#, r#"bool F() => !File.Exists("a");"#, Guard),
        // No input reaches the end, so the runs show nothing.
        (
            "int F(Type t) => t == null ? throw null : 1;",
            "int F(Type t) => t == null ? throw null : 2;",
            Guard,
        ),
        ("int F<T>() => 1;", "int F<T>() => 2;", Guard),
        ("[Obsolete] int n;", "int n;", Guard),
    ];
    let class = |members| {
        format!(
            "using System; using System.Collections.Generic; using System.Diagnostics; using System.IO; class C {{ {members} }}"
        )
    };
    for (before, after, expected) in pairs {
        let unit = Unit { files: Input::single("a.cs", class(before)).files, ..Unit::default() };
        let found = analyst.compare(&unit, &Changes::from([(0, &*class(after))])).unwrap();
        assert_eq!(found.kind, expected, "{before} against {after}: {found}");
    }
}
