//! `gates corpus label`: the only command that changes a label.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::commands::Commands;
use super::plan::chosen_suites;
use super::record::Verdict;
use super::seeds;
use super::store::{Access, Changes, Decision, Label, Store, Stored, Support};
use crate::config::{Config, SEEDS};
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::Answer;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change").required(true).multiple(true))]
pub(super) struct Args {
    /// Seeds or real methods, such as E01 or OSS0042. A label covers every form of a seed
    #[arg(required = true, value_name = "CASE")]
    cases: Vec<String>,
    /// The verdict to expect
    #[arg(long, group = "change", value_enum, ignore_case = true)]
    verdict: Option<Verdict>,
    /// [default: Supported if the verdict becomes Proven or Refuted, and otherwise unchanged]
    #[arg(long, group = "change", value_enum, ignore_case = true)]
    support: Option<Support>,
    /// Why; it is kept in the suite's decisions.json
    #[arg(long, value_name = "TEXT", value_parser = super::reason)]
    reason: String,
}

#[derive(Default, Serialize)]
struct Report {
    changes: Vec<String>,
    written: Vec<String>,
}

pub(super) fn run(args: &Args, config: &Config, commands: &Commands) -> Result<Answer> {
    let store = Store::open(config, Access::Write)?;
    let named = commands.suite.as_deref();
    let mut suites = BTreeMap::new();
    for name in chosen_suites(config, named)? {
        let stored = store.load(name)?;
        suites.insert(name, (members(config, &stored)?, stored));
    }
    let mut chosen: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for case in &args.cases {
        let homes = suites.iter().filter_map(|(suite, it)| Some((*suite, base_of(case, &it.0)?)));
        let (suite, base) = home(case, named, homes.collect())?;
        chosen.entry(suite).or_default().insert(base);
    }

    let (mut report, mut changes) = (Report::default(), Changes::default());
    for (suite, bases) in chosen {
        let stored = &suites[suite].1;
        let mut labels = stored.labels.clone();
        let mut lines = Vec::new();
        for base in bases {
            let old = labels.get(base).copied();
            let new = relabel(args, old).map_err(|why| Error::input(format!("{base}: {why}")))?;
            if labels.insert(base.to_owned(), new) != Some(new) {
                let old = old.map_or("unlabelled".into(), |it| it.to_string());
                lines.push(format!("{base}: {old} -> {new}"));
            }
        }
        report.changes.extend(lines.clone());
        changes.labels(stored, &labels);
        changes.decision(stored, Decision { reason: args.reason.clone(), changes: lines });
    }
    report.written = store.commit(changes)?.iter().map(|it| it.display().to_string()).collect();
    let summary = match report.changes.is_empty() {
        true => "The labels were already so.".into(),
        false => report.changes.join("\n"),
    };
    Ok(Answer::new(Exit::Passed, &report, format!("{summary}\nNext: {}", commands.update())))
}

/// The names that can be labelled in a suite.
fn members(config: &Config, stored: &Stored) -> Result<BTreeSet<String>> {
    if stored.suite == SEEDS {
        return Ok(seeds::find(config)?.into_iter().map(|seed| seed.name).collect());
    }
    Ok(stored.manifest.iter().flat_map(|it| &it.methods).map(|it| it.id.clone()).collect())
}

fn base_of<'m>(case: &str, members: &'m BTreeSet<String>) -> Option<&'m str> {
    members.get(case).or_else(|| members.get(case.strip_suffix(".baseline")?)).map(String::as_str)
}

/// Picks among the suites that have the case, each given with the case's name there.
fn home<'a>(
    case: &str,
    named: Option<&str>,
    homes: Vec<(&'a str, &'a str)>,
) -> Result<(&'a str, &'a str)> {
    match (homes.iter().find(|(suite, _)| Some(*suite) == named), homes.as_slice()) {
        (Some(home), _) | (None, [home]) => Ok(*home),
        (None, []) => Err(Error::input(format!(
            "there is no seed or real method {case:?}\n\
             Name a seed without its form, and an opt-in suite with --suite."
        ))),
        (None, _) => Err(Error::input(format!(
            "{case} is in the suites {}; choose one with --suite",
            Vec::from_iter(homes.iter().map(|(suite, _)| *suite)).join(" and ")
        ))),
    }
}

fn relabel(args: &Args, old: Option<Label>) -> Result<Label, String> {
    let verdict = args.verdict.or(old.map(|it| it.expected_verdict));
    let verdict = verdict.ok_or("it has no label yet, so give --verdict too")?;
    // Support is gained by default, but is only ever given up in so many words.
    let kept = old.filter(|it| it.expected_verdict.is_decided() || !verdict.is_decided());
    let support = args.support.or(kept.map(|it| it.support)).unwrap_or(Support::Supported);
    if support == Support::Supported && !verdict.is_decided() {
        return Err(format!(
            "a Supported case must be Proven or Refuted, not {verdict}; give such a --verdict, \
             or --support IntentionallyUnsupported"
        ));
    }
    Ok(Label { expected_verdict: verdict, support })
}
