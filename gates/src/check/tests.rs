//! What no source can bring about.

use sharpgate_csharp::syntax::{Position, Span, parse};
use sharpgate_verifier::{ClaimResult, Diagnostic, Location, Outcome, Reason, Vacuity};

use super::*;

fn advisory() -> Policy {
    Choices::default().policy()
}

fn class_name() -> Location {
    let (start, end) = (Position { line: 1, column: 7 }, Position { line: 1, column: 8 });
    Location { file: "A.cs".into(), span: Span { start: 6, end: 7 }, start, end }
}

fn render(report: &Report) -> String {
    text::render(report, &advisory(), &[parse("A.cs", "class A {}", &[]).unwrap()])
}

#[test]
fn an_error_diagnostic_is_shown_with_its_source_and_counted() {
    let (location, message) = (class_name(), "Bad.".into());
    let diagnostics = vec![Diagnostic { id: "X1", severity: Severity::Error, location, message }];
    let shown = render(&Report { diagnostics, ..Report::default() });
    for words in ["error[X1]: Bad.", "1 | class A {}", "; 1 error"] {
        assert!(shown.contains(words), "{shown}");
    }
}

/// No source can make a sound verifier contradict itself, so the fault is planted here.
#[test]
fn a_failed_replay_outranks_a_refutation_and_is_called_a_bug() {
    let claim = |outcome, reason| ClaimResult {
        id: "A".into(),
        stable_id: "A".into(),
        core: None,
        kind: ClaimKind::Pure,
        method: "A".into(),
        callable: class_name(),
        site: class_name(),
        outcome,
        reason,
        vacuity: Vacuity::None,
        model: Vec::new(),
        detail: String::new(),
        cause: None,
        solver_queries: 0,
    };
    let claims = vec![
        claim(Outcome::Refuted, Reason::None),
        claim(Outcome::Unknown, Reason::CounterexampleReplayFailed),
    ];
    let report = Report { claims, ..Report::default() };
    assert_eq!(advisory().exit(&report), Exit::Incomplete);
    let shown = render(&report);
    assert!(shown.contains("error: unknown (CounterexampleReplayFailed)"), "{shown}");
    assert!(shown.contains("a bug in Sharpgate"), "{shown}");
}
