//! Plain C# files that a mode judges beside its generated cases.

use std::path::PathBuf;

use sharpgate_csharp::syntax::parse;
use sharpgate_oracles::fuzz::{Tools, Verdict};
use sharpgate_oracles::subject::{Input, SourceFile};
use sharpgate_support::{decode, read_lossy};

use super::plan::ModeName;
use super::setting::{Setting, broken};
use super::tally::{Listed, Tally, add_up};
use crate::check::{csharp_files, symbol};
use crate::corpus::is_csharp_source;
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::sources::{self, Subtree};

pub(super) const JUDGED: &str = "files/judged";
pub(super) const GIVEN: &str = "files/given";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new("plain"))]
#[command(next_help_heading = "Plain files, for the mode frontend")]
pub(super) struct Args {
    /// Also judge these C# files and folders, as one compilation
    #[arg(long, group = "plain", value_name = "PATH", num_args = 1..)]
    files: Vec<PathBuf>,
    /// Also judge this source of gates.toml, as one compilation
    #[arg(long, group = "plain", value_name = "NAME")]
    source: Option<String>,
    /// Leave out this file or folder of the source (repeatable)
    #[arg(long, requires = "source", value_name = "PATH")]
    exclude: Vec<String>,
    /// Define a preprocessor symbol (repeatable, or separated by commas)
    #[arg(long = "define", requires = "plain", value_name = "SYMBOL")]
    #[arg(value_delimiter = ',', value_parser = symbol)]
    defines: Vec<String>,
}

/// `None` if no file was asked for.
pub(super) fn read(
    args: &Args,
    mode: ModeName,
    setting: &Setting,
    evidence: &mut Evidence,
) -> Result<Option<Input>> {
    let files = match &args.source {
        None if args.files.is_empty() => return Ok(None),
        _ if !mode.takes_files() => {
            return Err(Error::input(format!("the mode {mode} judges only generated programs")));
        }
        None => csharp_files(&args.files)?.into_iter().map(read_file).collect::<Result<_>>()?,
        Some(name) => read_source(name, &args.exclude, setting)?,
    };
    for SourceFile { path, text } in &files {
        evidence.bind_input(path.clone(), text);
    }
    Ok(Some(Input { files, defines: args.defines.clone(), implied: Vec::new() }))
}

fn read_file(path: PathBuf) -> Result<SourceFile> {
    let text = read_lossy(&path).map_err(Error::input)?.text;
    Ok(SourceFile { path: path.to_string_lossy().into_owned(), text })
}

fn read_source(name: &str, exclude: &[String], setting: &Setting) -> Result<Vec<SourceFile>> {
    let source = setting.config.as_ref().and_then(|config| config.sources.get(name));
    let source =
        source.ok_or_else(|| Error::input(format!("gates.toml has no [sources.{name}]")))?;
    let mut files =
        sources::read(name, &source.pin, &setting.root, None, &is_csharp_source)?.files.by_path;
    let excluded = Vec::from_iter(exclude.iter().cloned().map(Subtree::from));
    let is_idle = |(_, subtree): &(_, &Subtree)| !files.keys().any(|path| subtree.contains(path));
    if let Some((path, _)) = exclude.iter().zip(&excluded).find(is_idle) {
        return Err(Error::input(format!(
            "--exclude {path}: source `{name}` has no .cs file there"
        )));
    }
    files.retain(|path, _| !excluded.iter().any(|it| it.contains(path)));
    if files.is_empty() {
        return Err(Error::input(format!("source `{name}` has no .cs file to judge")));
    }
    Ok(files.into_iter().map(|(path, it)| SourceFile { path, text: decode(&it).text }).collect())
}

pub(super) fn judge(
    mode: ModeName,
    input: &Input,
    tools: &mut Tools,
    tally: &mut Tally,
) -> Result<()> {
    let judgements = mode.judge_files(input, tools).map_err(broken)?;
    add_up(&mut tally.counters, [(GIVEN.to_owned(), input.files.len() as u64)]);
    for (file, judgement) in input.files.iter().zip(judgements) {
        let placed = |finding| Listed { path: Some(file.path.clone()), ..Listed::from(finding) };
        tally.standing.extend(judgement.findings().iter().map(placed));
        let fate = match judgement.verdict {
            // A syntax error is the file's fault here: one that Roslyn does not share is a finding.
            Verdict::Discarded(cause) => {
                parse(&file.path, &file.text, &input.defines).map_err(Error::input)?;
                format!("files/discarded/{cause}")
            }
            _ => JUDGED.to_owned(),
        };
        let counters = judgement.counters.into_iter().map(|(it, n)| (format!("files/{it}"), n));
        add_up(&mut tally.counters, counters.chain([(fate, 1)]));
    }
    Ok(())
}
