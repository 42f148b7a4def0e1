//! `gates diff`: what two subjects say differently of the same code.

mod compare;
mod report;
mod side;

use std::collections::BTreeSet;

use rayon::prelude::*;
use sharpgate_support::interrupt;

use self::compare::Comparison;
use self::report::Report;
use self::side::Side;
use crate::cli::Globals;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::inputs::{self, Case, InputArguments};
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An analyzer's DLL or .csproj, or `sdk` (repeatable); or `built-in`, or a gates.toml
    #[arg(long, required = true, value_name = "SUBJECT")]
    old: Vec<String>,
    /// The same for the other side [default: the subject of gates.toml]
    #[arg(long, value_name = "SUBJECT")]
    new: Vec<String>,
    /// Compare only these rules or kinds of claim (separated by commas)
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    rules: Vec<String>,
    #[command(flatten)]
    inputs: InputArguments,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let config = Config::find(globals.config.as_deref())?;
    let cases = inputs::load(&args.inputs, config.as_ref())?;
    let new = match (&config, args.new.is_empty()) {
        (_, false) => Side::named(&args.new)?,
        (Some(config), true) => Side::of(config, Vec::new())?,
        (None, true) => return Err(Error::input("there is no gates.toml, so --new is needed")),
    };
    let sides = [Side::named(&args.old)?, new];
    let rules = BTreeSet::from_iter(args.rules.iter().map(|rule| rule.to_ascii_lowercase()));
    if let Some(rule) = args.rules.iter().find(|rule| !sides.iter().any(|it| it.may_have(rule))) {
        return Err(Error::input(format!("--rules: neither subject has the rule {rule}")));
    }
    let compare = |case: &Case| {
        if interrupt::requested() {
            return Err(Error::Interrupted);
        }
        Ok(Comparison::of(&case.name, [sides[0].ask(case)?, sides[1].ask(case)?], &rules))
    };
    // Collected whole, so that the error reported does not depend on which thread won.
    let comparisons: Vec<_> = cases.par_iter().map(compare).collect();
    let comparisons = comparisons.into_iter().collect::<Result<_>>()?;
    let report = Report::new(sides.each_ref().map(Side::identity), comparisons);
    Ok(Answer::new(report.exit(), &report, &report))
}
