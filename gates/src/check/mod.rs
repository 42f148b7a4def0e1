//! `gates check`: the built-in verifier on the user's own files.

mod discover;
mod json;
mod sarif;
pub(crate) mod source;
mod text;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sharpgate_csharp::Compilation;
use sharpgate_support::write_atomically;
use sharpgate_verifier::{ClaimKind, Options, Outcome, Report, verify};

pub(crate) use self::discover::csharp_files;
use crate::cli::Globals;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// C# files and folders, which together form one compilation
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge every method with a body as if it made this claim (repeatable)
    #[arg(long = "claim", value_name = "KIND", value_parser = impliable_kind())]
    claims: Vec<ClaimKind>,
    /// Define a preprocessor symbol (repeatable, or separated by commas)
    #[arg(long = "define", value_name = "SYMBOL", value_delimiter = ',', value_parser = symbol)]
    defines: Vec<String>,
    /// Also write the report to this file, as SARIF 2.1.0
    #[arg(long, value_name = "FILE", value_parser = not_source)]
    sarif: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, _: &Globals) -> Result<Answer> {
    let unwritable =
        |path: &Path, cause| Error::infrastructure(format!("{}: {cause}", path.display()));
    // A run that ends early must not leave an earlier run's log to be taken for its own.
    if let Some(path) = args.sarif.as_ref().filter(|path| path.is_file()) {
        write_atomically(path, "").map_err(|cause| unwritable(path, cause))?;
    }
    let files = csharp_files(&args.paths)?;
    let compilation = Compilation::new(source::parse_all(&files, &args.defines)?);
    let options = args.claims.iter().copied().fold(Options::default(), Options::imply);
    let report = verify(&compilation, &options);
    if let Some(path) = &args.sarif {
        write_atomically(path, sarif::log(&report)).map_err(|cause| unwritable(path, cause))?;
    }
    let document = json::Document::new(&report, files.len());
    Ok(Answer::new(exit(&report), &document, text::render(&report, compilation.trees())))
}

/// A fault in the verifier comes first, because it puts the other answers in doubt.
fn exit(report: &Report) -> Exit {
    if report.claims.iter().any(|claim| claim.reason.is_fatal()) {
        Exit::Incomplete
    } else if report.claims.iter().any(|claim| claim.outcome == Outcome::Refuted) {
        Exit::Refuted
    } else {
        Exit::Passed
    }
}

fn impliable_kind() -> impl TypedValueParser<Value = ClaimKind> {
    PossibleValuesParser::new(ClaimKind::IMPLIABLE.map(ClaimKind::name)).try_map(|name| {
        ClaimKind::IMPLIABLE.into_iter().find(|kind| kind.name() == name).ok_or("unknown kind")
    })
}

/// `--sarif *.cs` would otherwise overwrite the first of them.
fn not_source(text: &str) -> Result<PathBuf, &'static str> {
    match text.to_ascii_lowercase().ends_with(".cs") {
        true => Err("this names the file to write, which must not be a C# file"),
        false => Ok(text.into()),
    }
}

/// A misspelt list such as `A;B` would otherwise define nothing, in silence.
pub(crate) fn symbol(text: &str) -> Result<String, &'static str> {
    let starts_well = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    match starts_well && text.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => Ok(text.to_owned()),
        false => Err("a symbol is a C# identifier; separate several with commas"),
    }
}

#[cfg(test)]
mod tests {
    use sharpgate_csharp::syntax::{Position, Span, parse};
    use sharpgate_verifier::{ClaimResult, Diagnostic, Location, Reason, Severity, Vacuity};

    use super::*;

    fn class_name() -> Location {
        let (start, end) = (Position { line: 1, column: 7 }, Position { line: 1, column: 8 });
        Location { file: "A.cs".into(), span: Span { start: 6, end: 7 }, start, end }
    }

    fn render(report: &Report) -> String {
        text::render(report, &[parse("A.cs", "class A {}", &[]).unwrap()])
    }

    #[test]
    fn an_error_diagnostic_is_shown_with_its_source_and_counted() {
        let (location, message) = (class_name(), "Bad.".into());
        let diagnostics =
            vec![Diagnostic { id: "X1", severity: Severity::Error, location, message }];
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
        assert_eq!(exit(&report), Exit::Incomplete);
        let shown = render(&report);
        assert!(shown.contains("error: unknown (CounterexampleReplayFailed)"), "{shown}");
        assert!(shown.contains("a bug in Sharpgate"), "{shown}");
    }
}
