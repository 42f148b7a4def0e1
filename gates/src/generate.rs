//! `gates generate`: prints one random program.

use clap::{ValueEnum, value_parser};
use serde::Serialize;
use sharpgate_generators::claims::Claim;
use sharpgate_generators::program::{Aim, GENERATOR_VERSION, Origin, Settings};
use sharpgate_oracles::fuzz::Trial;
use sharpgate_oracles::truth::{Case, Truth};

use crate::exit::Exit;
use crate::fuzz::plan::ModeName;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Any number that fits in 64 bits without a sign
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Which of the seed's programs to print
    #[arg(long, value_name = "I", default_value_t = 0)]
    case: u64,
    /// Roughly how long the program is, leaving its contracts aside
    #[arg(long, value_name = "BYTES", default_value_t = Settings::default().size as u64)]
    #[arg(value_parser = value_parser!(u64).range(..=Settings::LARGEST as u64))]
    size: u64,
    /// What its claims are meant to be
    #[arg(long, value_enum, default_value = "mixed")]
    claims: Claims,
    /// Print the very program that `gates fuzz` judges in this mode
    #[arg(long, value_enum, conflicts_with = "claims")]
    mode: Option<ModeName>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Claims {
    True,
    False,
    Mixed,
    None,
}

#[derive(Serialize)]
struct Report<'a> {
    generator_version: u32,
    source: &'a str,
    claims: Vec<JudgedClaim<'a>>,
}

#[derive(Serialize)]
struct JudgedClaim<'a> {
    #[serde(flatten)]
    claim: &'a Claim,
    truth: &'a Truth,
}

pub(crate) fn run(args: &Args) -> Answer {
    let claims = match args.claims {
        Claims::True => Some(Aim::True),
        Claims::False => Some(Aim::False),
        Claims::Mixed => Some(Aim::Mixed),
        Claims::None => None,
    };
    let (seed, case, size) = (args.seed, args.case, args.size as usize);
    let case = match args.mode {
        Some(mode) => Trial::generate(&*mode, seed, case, size).case,
        None => Case::generate(Origin { seed, stream: 0, case }, Settings { size, claims }),
    };
    let claims = case.claims.iter().map(|(claim, truth)| JudgedClaim { claim, truth }).collect();
    let report = Report { generator_version: GENERATOR_VERSION, source: &case.source, claims };
    Answer::new(Exit::Passed, &report, &case.source)
}
