//! Packing saves time, and changes no answer.

use serde_json::Value;

use super::{class, listed};
use crate::planted::library;
use crate::project::Project;

/// The planted analyzers, some that mind where code stands, and enough silent ones to pack.
fn crowd() -> String {
    let analyzer = |name: &str, method: &str, verdict: &str| {
        format!(
            r#"[DiagnosticAnalyzer(LanguageNames.CSharp)]
            public class {name}() : CallRule("{name}", "{method}") {{
                protected override string Judge(IInvocationOperation call, AnalyzerOptions options)
                    => {verdict} ? "planted" : null;
            }}"#
        )
    };
    let knows = r#"call.TargetMethod.ContainingType.ToString() == "Library.Guard"
        && First(call) is ParenthesizedExpressionSyntax"#;
    let qualified = r#"call.Syntax.ToString().Contains("global::")"#;
    let mut source = include_str!("../../../../oracles/tests/dotnet/planted/Planted.cs").to_owned();
    source += &(analyzer("KN001", "Check", knows) + &analyzer("GL001", "Own", qualified));
    let imports = "First(call) is ParenthesizedExpressionSyntax
        && ((CompilationUnitSyntax)call.Syntax.SyntaxTree.GetRoot()).Usings.Count > 0";
    let below = r#"First(call) is ParenthesizedExpressionSyntax
        && call.SemanticModel.GetEnclosingSymbol(call.Syntax.SpanStart).ToString().StartsWith("N.")"#;
    source += &(analyzer("IM001", "Abs", imports) + &analyzer("NS001", "Min", below));
    source.extend((0..32).map(|it| analyzer(&format!("QT{it:03}"), "Never", "true")));
    library("Crowd", &source).display().to_string()
}

/// The report with packing, once it has been held against the one without.
fn alike(project: &Project, arguments: &[&str]) -> Value {
    let report = |more: &[&str]| {
        let fixed = ["metamorph", "--jobs=1", "--format=json"];
        project.with_dotnet(&[&fixed, arguments, more].concat()).exits(1).json()
    };
    let (packed, mut alone) = (report(&["--packing=true"]), report(&["--packing=false"]));
    assert_eq!(alone["packed"], 0);
    assert_eq!(listed(&packed["findings"]), listed(&alone["findings"]), "packing lost a finding");
    alone["packed"] = packed["packed"].clone();
    assert_eq!(packed, alone);
    packed
}

#[test]
fn planted_faults_are_found_with_and_without_packing() {
    let project = Project::new();
    project.write(
        "in/Calls.cs",
        class("Math.Abs(x); Math.Sign(x); System.Threading.Thread.Sleep(5);"),
    );
    project.write(
        "in/Own.cs",
        "namespace N;\nclass C { static void Own() { } int M(int x) { C.Own(); return System.Math.Min(x, 1); } }",
    );
    project.write(
        "in/StandIn.cs",
        "namespace Library;\nclass Guard { public static void Check(int x) { } }\n\
         class User { void M(int x) { Guard.Check(x); } }",
    );
    let rewrites = "--rewrites=parentheses,global-qualified";
    let arguments = ["--each-file=in", rewrites, "--analyzer", &crowd()];
    let report = alike(&project, &arguments);
    let expected = [
        "crash PL004 parentheses in/Calls.cs",
        "appeared GL001 global-qualified in/Own.cs",
        "appeared IM001 parentheses in/Calls.cs",
        "appeared KN001 parentheses in/StandIn.cs",
        "appeared NS001 parentheses in/Own.cs",
        "appeared PL003 parentheses in/Calls.cs",
        "vanished PL002 parentheses in/Calls.cs",
    ];
    assert_eq!(listed(&report["findings"]), expected);
    assert!(report["packed"].as_u64() > Some(0));
    let unasked = project
        .with_dotnet(&[&["metamorph", "--jobs=1", "--format=json"], &arguments[..]].concat());
    assert_eq!(unasked.json()["packed"], 0, "only the SDK's rules are packed by default");
}

#[test]
#[ignore = "it runs all of the SDK's rules on every variant of every snippet"]
fn packing_loses_no_finding_of_the_sdks_rules() {
    let snippets = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/analyzers");
    let report = alike(&Project::new(), &["--analyzer=sdk", "--all", "--each-file", snippets]);
    assert!(2 * report["packed"].as_u64().unwrap() > report["variants"].as_u64().unwrap());
}
