//! Counterexamples on .NET. Each row of `confirm/Rows.cs` is a comment above a callable.

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::{Position, Span, parse};
use sharpgate_oracles::confirm::{self, Verdict};
use sharpgate_oracles::dotnet::Sources;
use sharpgate_verifier::{ClaimKind, ClaimResult, Location, Options, verify};

const FILES: [(&str, &str); 2] =
    [("Rows.cs", include_str!("confirm/Rows.cs")), ("Types.cs", include_str!("confirm/Types.cs"))];

/// Where `mark` ends, on that line.
fn after(mark: &str, line: usize, text: &str) -> Option<Location> {
    let start =
        Position { line: line as u32 + 1, column: (text.find(mark)? + mark.len() + 1) as u32 };
    Some(Location { file: FILES[0].0.into(), span: Span { start: 0, end: 0 }, start, end: start })
}

/// A row is `//: VERDICT KIND; NAME = VALUE; ...`. `/*m*/` marks the name, and `/*c*/` the claim.
fn rows() -> Vec<(&'static str, ClaimResult)> {
    let tree = parse("A.cs", "class A { static int M(int x) => 1 / x; }", &[]).unwrap();
    let options = Options::default().imply(ClaimKind::DoesNotThrow);
    let refuted = verify(&Compilation::new(vec![tree]), &options).claims.remove(0);
    let lines = Vec::from_iter(FILES[0].1.lines().enumerate());
    let row = |&(at, text): &(usize, &'static str)| {
        let row = text.trim().strip_prefix("//: ")?;
        let mut parts = row.split("; ");
        let kind = parts.next()?.split_once(' ').unwrap().1;
        let entry =
            |it: &str| it.split_once(" = ").map(|(name, value)| (name.into(), value.into()));
        let &(line, code) = lines[at..].iter().find(|(_, text)| text.contains("/*m*/")).unwrap();
        let callable = after("/*m*/", line, code).unwrap();
        let claim = ClaimResult {
            kind: serde_json::from_value::<ClaimKind>(kind.into()).unwrap(),
            site: after("/*c*/", line, code).unwrap_or_else(|| callable.clone()),
            callable,
            model: parts.map(|it| entry(it).unwrap()).collect(),
            ..refuted.clone()
        };
        Some((row, claim))
    };
    lines.iter().filter_map(row).collect()
}

#[test]
fn each_counterexample_gets_the_verdict_of_its_row() {
    let rows = rows();
    let defines = ["SHIPPED".to_owned()];
    let sources =
        Sources { files: FILES.into(), defines: &defines, is_checked: true, references: &[] };
    let claims = Vec::from_iter(rows.iter().map(|(_, claim)| claim));
    let all = confirm::all(&mut crate::host(), &sources, &claims).unwrap();
    let wrong =
        rows.iter().zip(&all).filter(|((row, _), got)| !row.starts_with(got.verdict.name()));
    let wrong =
        wrong.map(|((row, claim), got)| format!("{}: {row}: {got:?}", claim.site.start.line));
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "rows with another verdict:\n{}", wrong.join("\n"));
    for verdict in [Verdict::Confirmed, Verdict::Contradicted, Verdict::NotRun] {
        assert!(all.iter().filter(|it| it.verdict == verdict).count() > 5);
    }
}
