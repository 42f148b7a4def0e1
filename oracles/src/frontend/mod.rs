//! Holds our parser and binder against Roslyn.
//!
//! A fact that we give and Roslyn contradicts is a finding. One that we withhold is undecided.

mod facts;
mod shapes;

use std::collections::BTreeSet;
use std::fmt::Debug;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::facts::Facts;
use sharpgate_csharp::syntax::{self, Span, SyntaxTree};
use sharpgate_generators::program::Aim;
use sharpgate_generators::sketch::Purpose;

use crate::dotnet::{Error, FileFacts, Host};
use crate::fuzz::{Finding, Judgement, Mode, Tools, Trial, Verdict};
use crate::subject::Input;

pub struct Frontend;

/// Whether a finding may show names and values from the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Allowed,
    Never,
}

impl Mode for Frontend {
    fn name(&self) -> &'static str {
        "frontend"
    }

    fn stream(&self) -> u32 {
        5
    }

    /// Claims bring attributes and contract calls to bind.
    fn aim(&self) -> Option<Aim> {
        Some(Aim::Mixed)
    }

    /// Sketches bring inheritance, operators and directives.
    fn sketch(&self, case: u64) -> Option<Purpose> {
        (case % 2 == 1).then_some(Purpose::Claims)
    }

    fn needs_dotnet(&self) -> bool {
        true
    }

    fn batch(&self) -> usize {
        16
    }

    fn judge(&self, trials: &[Trial], tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        let judge = |trial: &Trial| {
            let text = trial.case.source.as_str();
            Ok(judge_texts(host(tools)?, &[text], &[], Quoting::Allowed)?.remove(0))
        };
        trials.iter().map(judge).collect()
    }

    fn judge_files(&self, input: &Input, tools: &mut Tools) -> Result<Vec<Judgement>, Error> {
        let texts: Vec<&str> = input.files.iter().map(|file| &*file.text).collect();
        judge_texts(host(tools)?, &texts, &input.defines, Quoting::Never)
    }

    fn takes_files(&self) -> bool {
        true
    }
}

fn host<'t>(tools: &'t mut Tools) -> Result<&'t mut Host, Error> {
    tools.host.as_deref_mut().ok_or_else(|| Error::Tool("the mode frontend needs .NET".to_owned()))
}

/// One judgement for each file of a compilation.
fn judge_texts(
    host: &mut Host,
    texts: &[&str],
    defines: &[String],
    quoting: Quoting,
) -> Result<Vec<Judgement>, Error> {
    let symbols: Vec<&str> = defines.iter().map(String::as_str).collect();
    let Ok(roslyn) = host.facts(texts, &symbols)? else {
        return Ok(vec![Verdict::Discarded("dotnet-limit".to_owned()).into(); texts.len()]);
    };
    let parse = |text: &str| syntax::parse("input.cs", text, defines);
    let mut refusals = Vec::new();
    // An empty file takes the place of a refused one, so that both sides number the files alike.
    let trees = texts.iter().enumerate().map(|(file, text)| {
        parse(text).unwrap_or_else(|error| {
            refusals.push((file, error));
            parse("").expect("an empty file parses")
        })
    });
    let code = Compilation::new(trees.collect());
    let judge = |(file, theirs): (usize, &FileFacts)| match refusals.iter().find(|r| r.0 == file) {
        Some((_, error)) if theirs.errors.is_empty() => {
            let shown = if quoting == Quoting::Allowed { &error.message } else { "a syntax error" };
            let finding = Finding::new("syntax/refused", "the file is read", shown);
            let line = Some(error.position.line as usize);
            Verdict::Findings(vec![Finding { line, needs_dotnet: true, ..finding }]).into()
        }
        Some(_) => Verdict::Discarded("does-not-parse".to_owned()).into(),
        // The binder must be given every file.
        None if !refusals.is_empty() => Verdict::Discarded("beside-refused-file".to_owned()).into(),
        None => compare(&code.trees()[file], &code.facts(file), theirs, quoting),
    };
    Ok(roslyn.iter().enumerate().map(judge).collect())
}

/// Compares the two readings of one file.
pub fn compare(tree: &SyntaxTree, ours: &Facts, theirs: &FileFacts, quoting: Quoting) -> Judgement {
    let judgement = Verdict::Discarded("nothing-to-compare".to_owned()).into();
    let mut tally = Tally { tree, theirs, quoting, judgement, reported: BTreeSet::new() };
    shapes::compare(&mut tally);
    facts::compare(&mut tally, ours);
    tally.judgement
}

struct Tally<'a> {
    tree: &'a SyntaxTree,
    theirs: &'a FileFacts,
    quoting: Quoting,
    judgement: Judgement,
    /// A file gets one finding for each signature and line.
    reported: BTreeSet<(String, u32)>,
}

/// The part of a fact that differs, with Roslyn's value and ours.
struct Difference(&'static str, String, String);

fn same<T: PartialEq + Debug>(part: &'static str, theirs: T, ours: T) -> Result<(), Difference> {
    if theirs == ours {
        Ok(())
    } else {
        Err(Difference(part, format!("{theirs:?}"), format!("{ours:?}")))
    }
}

impl Tally<'_> {
    /// Roslyn only guesses inside a member that has an error.
    fn is_in_error(&self, span: Span) -> bool {
        self.theirs.members_with_errors.iter().any(|member| member.contains(span))
    }

    fn count(&mut self, kind: &str, what: &str) {
        self.judgement.count(format!("{kind}/{what}"), 1);
    }

    fn record(&mut self, kind: &str, span: Span, result: Result<(), Difference>) {
        self.count(kind, "compared");
        let Err(Difference(part, theirs, ours)) = result else {
            if let Verdict::Discarded(_) = self.judgement.verdict {
                self.judgement.verdict = Verdict::Agreed;
            }
            return;
        };
        self.count(kind, "contradicted");
        let (signature, line) = (format!("{kind}/{part}"), self.tree.position(span.start).line);
        if !self.reported.insert((signature.clone(), line)) {
            return;
        }
        let (expected, observed) = match self.quoting {
            Quoting::Allowed => (format!("`{}`: {theirs}", &self.tree.text()[span.range()]), ours),
            Quoting::Never => {
                (format!("Roslyn's reading of bytes {:?}", span.range()), "another".to_owned())
            }
        };
        let finding = Finding::new(signature, expected, observed);
        self.judgement.report(Finding { line: Some(line as usize), needs_dotnet: true, ..finding });
    }
}
