//! Roslyn analyzers as a subject.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use sharpgate_oracles::dotnet::{AnalyzerSource, Analyzers, Error, Settings, Unit};
use sharpgate_oracles::subject::{Failure, Input, RoslynAnalyzers, Subject};

use crate::planted::{PLANTED, SDK, library};

fn load(source: AnalyzerSource, rules: &[&str]) -> Result<RoslynAnalyzers, Error> {
    let rules = rules.iter().map(|&id| id.to_owned()).collect();
    RoslynAnalyzers::load(&SDK, Analyzers { sources: vec![source], rules }, Settings::default())
}

fn planted(folder: &Path, arguments: &[&str]) -> RoslynAnalyzers {
    static LOADED: LazyLock<RoslynAnalyzers> =
        LazyLock::new(|| load(AnalyzerSource::Dll(PLANTED.clone()), &[]).unwrap());
    let arguments = arguments.iter().map(|&it| it.to_owned()).collect();
    LOADED.with_settings(Settings { folder: folder.to_owned(), arguments })
}

fn method(body: &str) -> Input {
    Input::single("src/é.cs", format!("using System;\nclass C {{ void M() {{\n{body}\n}} }}"))
}

/// `ID line:column message` for each diagnostic.
fn said(subject: &RoslynAnalyzers, input: &Input) -> Result<Vec<String>, Failure> {
    let diagnostics = subject.observe(input)?.diagnostics.into_iter();
    Ok(Vec::from_iter(diagnostics.map(|it| {
        let start = it.location.unwrap().start;
        format!("{} {}:{} {}", it.id, start.line, start.column, it.message)
    })))
}

fn rejection(result: Result<RoslynAnalyzers, Error>) -> String {
    match result.err() {
        Some(Error::Rejected(message)) => message,
        other => format!("not rejected: {other:?}"),
    }
}

#[test]
fn the_sdk_gives_rules_that_are_off_by_default_or_need_build_properties() {
    let subject = load(AnalyzerSource::Sdk, &["CA1416", "ca1305"]).unwrap();
    // The second time, the rules must not go by what they read the first.
    for number in [1, 2] {
        let input = method(&format!(r#"Console.Beep(int.Parse("1"), {number});"#));
        let found = subject.observe(&input).unwrap();
        let ids = Vec::from_iter(found.diagnostics.iter().map(|it| it.id.as_str()));
        assert_eq!(ids, ["CA1416", "CA1305"]);
    }
}

#[test]
fn analyzers_see_the_settings() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        (
            ".editorconfig",
            "[src/*.cs]\nplanted.word = near\ndotnet_diagnostic.PL002.severity = none",
        ),
        ("a.globalconfig", "is_global = true\nplanted.word = far"),
        ("words.txt", "extra"),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let with = |arguments| planted(folder.path(), arguments);
    let input = method("Console.Beep(); System.Threading.Thread.Sleep(1);");
    let global = with(&["-analyzerconfig:a.globalconfig"]);
    assert_eq!(said(&global, &input).unwrap(), ["PL008 3:1 far/", "PL002 3:17 a fixed delay"]);
    let all = with(&["-analyzerconfig:a.globalconfig,.editorconfig", "-additionalfile:words.txt"]);
    assert_eq!(said(&all, &input).unwrap(), ["PL008 3:1 near/extra"]);

    let guarded = method("#if A && B\nConsole.Beep();\n#endif");
    let defined = Input { defines: vec!["B".into()], ..guarded.clone() };
    assert_eq!(said(&with(&["-define:A"]), &guarded).unwrap(), [""; 0]);
    assert_eq!(said(&with(&["-define:A"]), &defined).unwrap(), ["PL008 4:1 /"]);
}

#[test]
fn source_must_compile_under_the_settings() {
    let error =
        |arguments: &[&str], body| match said(&planted(Path::new(""), arguments), &method(body)) {
            Err(Failure::InvalidSource(error)) => error.to_string()[..20].to_owned(),
            other => format!("{other:?}"),
        };
    assert_eq!(error(&[], "object o = new();"), "Ok([])");
    assert_eq!(error(&["-langversion:8"], "object o = new();"), "src/é.cs:3:12: CS84");
    assert_eq!(error(&["-warnaserror"], "int unused;"), "Ok([])");
    let (reference, generator) =
        (format!("-r:{}", PLANTED.display()), format!("-analyzer:{}", PLANTED.display()));
    assert_eq!(error(&[], "Planted.Sound s;"), "src/é.cs:3:1: CS024");
    assert_eq!(error(&[&reference], "Planted.Sound s;"), "Ok([])");
    assert_eq!(error(&[&generator], "_ = Made.Length;"), "Ok([])");
    for bad in ["-r:missing.dll", "-nonsense", "-additionalfile:missing.txt", "@missing.rsp"] {
        assert!(error(&[bad], "").starts_with("Err(Unavailable("), "{bad}");
    }
}

#[test]
fn a_suppressed_diagnostic_is_not_observed() {
    let input = method("GC.Collect(1);\n#pragma warning disable PL001\nGC.Collect(2);");
    assert_eq!(said(&planted(Path::new(""), &[]), &input).unwrap(), ["PL001 3:1 GC.Collect(1)"]);
}

#[test]
fn an_analyzer_that_throws_has_crashed() {
    let observed = said(&planted(Path::new(""), &[]), &method("Math.Sign((1));"));
    let expected = "Planted.Throws: System.InvalidCastException: planted";
    assert!(
        matches!(&observed, Err(Failure::Crashed(it)) if it.starts_with(expected)),
        "{observed:?}"
    );
}

#[test]
fn an_analyzer_that_loses_the_host_is_named_and_the_others_still_answer() {
    let subject = load(AnalyzerSource::Dll(PLANTED.clone()), &["PL001", "PL006"]).unwrap();
    let unit = |body| Unit { files: method(body).files, ..Unit::default() };
    let analysis = subject.analyze(&unit("Math.Cbrt((1)); GC.Collect();")).unwrap();
    let crashes = Vec::from_iter(analysis.crashes.iter().map(|it| (&*it.analyzer, &*it.cause)));
    assert_eq!(crashes, [("Planted.Overflows", "stack overflow")]);
    assert_eq!(analysis.diagnostics.len(), 1);
}

#[test]
fn an_analyzer_that_sleeps_for_ever_hangs() {
    let subject = load(AnalyzerSource::Dll(PLANTED.clone()), &["PL005"]).unwrap();
    let subject = subject.with_time_limit(Some(Duration::from_secs(4)));
    let expected = Failure::Crashed("Planted.Hangs: it ran past its time limit".to_owned());
    assert_eq!(said(&subject, &method("Math.Sqrt((1));")), Err(expected));
}

#[test]
fn what_is_no_usable_analyzer_is_rejected() {
    let of = |path: &Path, rules| rejection(load(AnalyzerSource::Dll(path.to_owned()), rules));
    let broken = r#"using Microsoft.CodeAnalysis.Diagnostics;
        [DiagnosticAnalyzer("C#")] class Broken : DiagnosticAnalyzer {
            public Broken() => throw new System.Exception("planted");
            public override void Initialize(AnalysisContext context) { }
            public override System.Collections.Immutable.ImmutableArray<
                Microsoft.CodeAnalysis.DiagnosticDescriptor> SupportedDiagnostics => [];
        }"#;
    let cases: [(&Path, &[&str], &str); 5] = [
        (Path::new("missing.dll"), &[], "cannot be read"),
        (Path::new("Cargo.toml"), &[], "is not an analyzer: it is not a .NET assembly"),
        (&SDK.references.join("System.Linq.dll"), &[], "is not an analyzer: no class in it has"),
        (&library("Broken", broken), &[], "failed to load: Broken: planted"),
        (&PLANTED, &["PL001", "PL999"], "no analyzer has the rule PL999"),
    ];
    for (path, rules, words) in cases {
        let message = of(path, rules);
        assert!(message.contains(words), "no {words:?} in {message:?}");
    }
}
