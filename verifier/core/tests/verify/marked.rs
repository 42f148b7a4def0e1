//! Each file in `cases/` says what it expects in `//>` comments, on the line where the clause,
//! attribute or call stands. Every claim must be marked, and so must every warning and error.

use std::collections::BTreeMap;

use sharpgate_verifier::{Options, Outcome, Severity, Vacuity};

use crate::verify_files;

fn check(source: &str) {
    let report = verify_files(&[("input.cs", source)], &Options::default());
    let mut found: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for claim in &report.claims {
        found.entry(claim.site.start.line as usize).or_default().push(
            match (claim.outcome, claim.vacuity) {
                (Outcome::Unknown, _) => format!("{:?}", claim.reason),
                (outcome, Vacuity::None) => format!("{outcome:?}"),
                (_, vacuity) => format!("{vacuity:?}"),
            },
        );
    }
    for diagnostic in
        report.diagnostics.iter().filter(|diagnostic| diagnostic.severity > Severity::Info)
    {
        found
            .entry(diagnostic.location.start.line as usize)
            .or_default()
            .push(diagnostic.id.into());
    }
    let mut mismatches = String::new();
    for (index, line) in source.lines().enumerate() {
        let (code, expected) = line.split_once("//>").unwrap_or((line, ""));
        let actual = found.remove(&(index + 1)).unwrap_or_default().join(" ");
        if actual != expected.trim() {
            let claims =
                report.claims.iter().filter(|claim| claim.site.start.line as usize == index + 1);
            let details: Vec<&str> = claims.map(|claim| claim.detail.as_str()).collect();
            mismatches += &format!(
                "{}: {}\n  expected{expected}, got {actual} {details:?}\n",
                index + 1,
                code.trim()
            );
        }
    }
    assert!(!report.claims.is_empty());
    assert!(mismatches.is_empty(), "\n{mismatches}");
}

macro_rules! cases {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".cs")));
        }
    )*};
}

cases!(
    scalars,
    control_flow,
    contracts,
    misuse,
    companions,
    companion_errors,
    call_sites,
    nested_calls,
    indexers,
    effects,
    effect_contracts,
    boundaries,
    heap,
    replay,
    hidden_state,
    type_initializers,
    library,
    spellings,
    exceptions,
    variables,
    classes,
    patterns,
    collections,
    induction,
    corners,
    unseen_code,
    unsupported
);
