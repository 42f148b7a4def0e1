//! `gates repro`: judges one case again, from its folder or from its seed.

use std::path::PathBuf;

use serde::Serialize;
use sharpgate_oracles::fuzz::{self, Verdict};

use super::finding::Stored;
use super::plan::{self, Generation, ModeName};
use super::setting::{DotnetArgs, Setting, broken};
use super::tally::Listed;
use super::text;
use crate::cli::Globals;
use crate::error::Result;
use crate::exit::Exit;
use crate::metamorph;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A finding's folder
    #[arg(required_unless_present = "mode", conflicts_with_all = ["mode", "seed", "case", "size"])]
    finding: Option<PathBuf>,
    /// The campaign's mode, in place of a folder
    #[arg(long, value_enum, requires_all = ["seed", "case"])]
    mode: Option<ModeName>,
    /// The campaign's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The case's number, from 0
    #[arg(long, value_name = "I")]
    case: Option<u64>,
    /// The campaign's --size
    #[arg(long, value_name = "BYTES", default_value_t = plan::default_size())]
    #[arg(value_parser = plan::size_parser())]
    size: usize,
    #[command(flatten)]
    dotnet: DotnetArgs,
}

/// The answer of `repro` and of `reduce`.
#[derive(Serialize)]
pub(super) struct Replay {
    source: String,
    dotnet: bool,
    /// Why the case was not compared with anything.
    discarded: Option<String>,
    findings: Vec<Listed>,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    if let Some(pair) = args.finding.as_deref().and_then(metamorph::saved::folder_of) {
        return metamorph::replay::run(pair, globals);
    }
    let (Some(mode), Some(seed), Some(case)) = (args.mode, args.seed, args.case) else {
        let stored = Stored::read(&args.finding.clone().unwrap_or_default())?;
        let setting = stored.setting(globals, args.dotnet)?;
        let findings = setting.with_tools(|tools| stored.replay(tools))?;
        return Ok(Replay::of(stored.source(), &setting, findings).answer());
    };
    let setting = Setting::new(globals)?.with_dotnet(mode, args.dotnet)?;
    let generation = Generation::new(mode, seed, args.size);
    let trial = generation.trial(case)?;
    let judgement =
        setting.with_tools(|tools| fuzz::judge_one(&*mode, &trial, tools).map_err(broken))?;
    let repro = Some(format!("gates repro {}", generation.flags(case)));
    let list = |it| Listed { case: Some(case), repro: repro.clone(), ..Listed::from(it) };
    let findings = judgement.findings().iter().map(list).collect();
    let mut replay = Replay::of(trial.case.source, &setting, findings);
    if let Verdict::Discarded(cause) = judgement.verdict {
        replay.discarded = Some(cause);
    }
    Ok(replay.answer())
}

impl Replay {
    pub(super) fn of(source: String, setting: &Setting, findings: Vec<Listed>) -> Self {
        Self { source, dotnet: setting.sdk.is_some(), discarded: None, findings }
    }

    pub(super) fn answer(&self) -> Answer {
        let numbered = (1..).zip(self.source.lines()).map(|(at, line)| format!("{at:>4} | {line}"));
        let mut lines = Vec::from_iter(numbered);
        lines.extend(self.findings.iter().map(|it| format!("\n{}", text::finding(it))));
        let (exit, verdict) = match (self.findings.is_empty(), &self.discarded) {
            (false, _) => (Exit::Failed, "It reproduces".to_owned()),
            (true, None) => (Exit::Passed, "No finding".to_owned()),
            (true, Some(cause)) => (Exit::Passed, format!("No finding: it is discarded ({cause})")),
        };
        lines.push(format!("\n{verdict}{}.", if self.dotnet { "" } else { " (without .NET)" }));
        Answer::new(exit, self, lines.join("\n"))
    }
}
