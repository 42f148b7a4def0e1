//! `gates check`: the built-in verifier on the user's own files.

mod discover;
mod json;
mod source;
mod text;

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sharpgate_csharp::syntax::SyntaxTree;
use sharpgate_verifier::{ClaimKind, Outcome, Report};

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
}

pub(crate) fn run(args: &Args, _: &Globals) -> Result<Answer> {
    let files = discover::csharp_files(&args.paths)?;
    let trees = source::parse_all(&files, &args.defines)?;
    let report = verify(&trees, &args.claims)?;
    let document = json::Document::new(&report, trees.len());
    Ok(Answer::new(exit(&report), &document, text::render(&report, &trees)))
}

fn verify(_: &[SyntaxTree], _: &[ClaimKind]) -> Result<Report> {
    Err(Error::infrastructure("this build has no verifier"))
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

/// A misspelt list such as `A;B` would otherwise define nothing, in silence.
fn symbol(text: &str) -> Result<String, &'static str> {
    let starts_well = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    match starts_well && text.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => Ok(text.to_owned()),
        false => Err("a symbol is a C# identifier; separate several with commas"),
    }
}
