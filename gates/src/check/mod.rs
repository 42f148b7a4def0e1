//! `gates check`: the built-in verifier on the user's own files.

mod analyzer_config;
mod build;
mod build_log;
mod choices;
mod configure;
mod confirm;
mod discover;
mod input;
mod json;
mod metadata;
mod outputs;
mod policy;
mod references;
mod resources;
pub(crate) mod sarif;
mod section;
mod severity;
pub(crate) mod source;
mod statistics;
#[cfg(test)]
pub(crate) mod tests;
mod text;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use sharpgate_csharp::Compilation;
use sharpgate_oracles::confirm::Confirmation;
use sharpgate_verifier::{ClaimKind, ClaimResult, Options, Severity, Statistics};
use sharpgate_worker::{Publication, Run, Settings};

use self::analyzer_config::AnalyzerConfig;
use self::build::Build;
use self::choices::Choices;
use self::configure::Configured;
use self::confirm::Confirmer;
pub(crate) use self::discover::csharp_files;
use self::input::Input;
pub(crate) use self::outputs::withdraw_after_misuse;
use self::outputs::{Outputs, not_source};
use self::policy::{Policy, Profile};
use self::resources::Resources;
use self::severity::Warnings;
use crate::cli::{Format, Globals};
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::inputs::is_project;
use crate::output::Answer;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// C# files and folders, which together form one compilation, or one .csproj
    #[arg(required_unless_present = "msbuild", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Judge every method with a body as if it made this claim (repeatable)
    #[arg(long = "claim", value_name = "KIND", value_parser = impliable_kind())]
    claims: Vec<ClaimKind>,
    /// Define a preprocessor symbol (repeatable, or separated by commas)
    #[arg(long = "define", value_name = "SYMBOL", value_delimiter = ',', value_parser = symbol)]
    defines: Vec<String>,
    /// Arithmetic outside `unchecked` throws on overflow, as with the compiler's option
    #[arg(long)]
    checked: bool,
    /// Run each counterexample on .NET. This runs your code
    #[arg(long, conflicts_with = "msbuild")]
    confirm: bool,
    /// Count what blocks the Unknown claims, and what the numeric domains find
    #[arg(long, conflicts_with = "msbuild")]
    stats: bool,
    /// Which target framework of a .csproj to take [default: its first]
    #[arg(long, value_name = "TFM")]
    framework: Option<String>,
    /// Set a property of a .csproj, such as Configuration=Release (repeatable)
    #[arg(long = "property", short, value_name = "NAME=VALUE")]
    properties: Vec<String>,
    #[command(flatten)]
    choices: Choices,
    /// Also write the report to this file, as SARIF 2.1.0
    #[arg(long, value_name = "FILE", value_parser = not_source)]
    sarif: Option<PathBuf>,
    /// Write the manifest, the request and the result into this folder
    #[arg(long, value_name = "DIR")]
    publish: Option<PathBuf>,
    /// How the package's targets call it, with their description of a compilation
    #[arg(long, hide = true, conflicts_with = "paths")]
    msbuild: Option<PathBuf>,
    #[command(flatten)]
    resources: Resources,
}

/// All that is settled before a source is read.
struct Job {
    input: Input,
    config: AnalyzerConfig,
    warnings: Warnings,
    policy: Policy,
    settings: Settings,
    outputs: Outputs,
    confirmer: Option<Confirmer>,
    counts: bool,
}

/// A run, whose diagnostics are as the configuration and the policy make them.
struct Checked {
    policy: Policy,
    compilation: Compilation,
    run: Run,
    /// By the claim's `id`. `None` unless they were asked for.
    confirmations: Option<BTreeMap<String, Confirmation>>,
    statistics: Option<Statistics>,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    if let Some(description) = &args.msbuild {
        return in_build(&Build::read(description)?, globals);
    }
    let checked = Job::on_command_line(args, globals)?.run(&args.claims)?;
    Ok(Answer::new(checked.exit(), &json::Document::new(&checked), text::render(&checked)))
}

fn in_build(build: &Build, globals: &Globals) -> Result<Answer> {
    let trouble = |severity, id, error: Error| {
        let exit = if severity == Severity::Error { error.exit() } else { Exit::Passed };
        (exit, build_log::trouble(severity, id, &error.to_string()))
    };
    let (exit, log) = match Job::in_build(build, globals).map(|job| (job.policy, job.run(&[]))) {
        Err(error) => trouble(Severity::Error, build_log::BAD_SETTING, error),
        Ok((_, Ok(checked))) => (checked.exit(), build_log::render(&checked, build.folder())),
        Ok((policy, Err(error @ Error::Input(_)))) => {
            trouble(policy.severity_of_fault(), build_log::UNREADABLE_INPUT, error)
        }
        Ok((policy, Err(error))) => {
            trouble(policy.severity_of_fault(), build_log::FAILED_RUN, error)
        }
    };
    Ok(Answer::new(exit, &json!({ "log": log }), &log))
}

impl Job {
    fn on_command_line(args: &Args, globals: &Globals) -> Result<Self> {
        let publication = args.publish.as_deref().map(Publication::in_folder);
        let outputs = Outputs { sarif: args.sarif.clone(), publication };
        outputs.withdraw()?;
        let (build, mut input) = match &args.paths[..] {
            [path] if is_project(path) && !path.is_dir() => {
                let build = Build::of_project(path, args.framework.as_deref(), &args.properties)?;
                let input = Input::of_build(&build, path.parent().unwrap_or(path))?;
                (build, input)
            }
            _ if args.framework.is_some() || !args.properties.is_empty() => {
                return Err(Error::input(
                    "--framework and --property need a .csproj as the only path",
                ));
            }
            paths => (Build::default(), Input::of_paths(paths)?),
        };
        input.defines.extend_from_slice(&args.defines);
        input.is_checked |= args.checked;
        let config = AnalyzerConfig::read(&input.configurations)?;
        let policy = args.choices.or(Choices::of_project(&build, &config)?).policy();
        let mut settings = args.resources.settings(&build, &policy, globals)?;
        settings.effort.proof_cores = globals.format == Format::Json || !outputs.is_empty();
        let confirms = args.confirm && policy.profile != Profile::Off;
        let confirmer = confirms.then(|| Confirmer::new(&build)).transpose()?;
        let warnings = Warnings::of(&build)?;
        Ok(Self {
            input,
            config,
            warnings,
            policy,
            settings,
            outputs,
            confirmer,
            counts: args.stats,
        })
    }

    fn in_build(build: &Build, globals: &Globals) -> Result<Self> {
        let input = Input::of_build(build, Path::new(""))?;
        let config = AnalyzerConfig::read(&input.configurations)?;
        let policy = Choices::of_project(build, &config)?.build_policy(build)?;
        let outputs = if policy.verify { Outputs::in_build(build)? } else { Outputs::default() };
        outputs.withdraw()?;
        let mut settings =
            Resources::in_build(build, &policy)?.settings(build, &policy, globals)?;
        settings.effort.proof_cores = !outputs.is_empty();
        let warnings = Warnings::of(build)?;
        Ok(Self {
            input,
            config,
            warnings,
            policy,
            settings,
            outputs,
            confirmer: None,
            counts: false,
        })
    }

    fn run(self, implied: &[ClaimKind]) -> Result<Checked> {
        let Self { input, config, warnings, policy, settings, outputs, confirmer, counts } = self;
        let compilation = match policy.profile {
            Profile::Off => Compilation::new(Vec::new()),
            Profile::Advisory | Profile::Strict => input.compile()?,
        };
        let options = Options::default().features(policy.features);
        let options = implied.iter().copied().fold(options, Options::imply);
        let mut run = sharpgate_worker::verify(&compilation, &options, &settings);
        if policy.profile != Profile::Off {
            let (report, configured) =
                (&mut run.report, Configured::new(&config, warnings, &input.files));
            let mut diagnostics = configured.problems(|path| input.name(path));
            diagnostics.append(&mut report.diagnostics);
            report.diagnostics = configured.apply(diagnostics, compilation.trees());
            report.diagnostics.extend(policy.diagnostics(report));
        }
        let confirmations =
            confirmer.map(|it| it.confirm(&input, &compilation, &mut run)).transpose()?;
        let statistics = counts.then(|| Statistics::of(&compilation, &options, &run.report));
        let checked = Checked { policy, compilation, run, confirmations, statistics };
        outputs.write(&checked)?;
        Ok(checked)
    }
}

impl Checked {
    fn confirmation(&self, claim: &ClaimResult) -> Option<&Confirmation> {
        self.confirmations.as_ref()?.get(&claim.id)
    }

    fn exit(&self) -> Exit {
        self.policy.exit(self.run.status, self.run.failure, &self.run.report)
    }
}

fn impliable_kind() -> impl TypedValueParser<Value = ClaimKind> {
    PossibleValuesParser::new(ClaimKind::IMPLIABLE.map(ClaimKind::name)).try_map(|name| {
        ClaimKind::IMPLIABLE.into_iter().find(|kind| kind.name() == name).ok_or("unknown kind")
    })
}

/// A misspelt list such as `A;B` would otherwise define nothing, in silence.
pub(crate) fn symbol(text: &str) -> Result<String, &'static str> {
    let starts_well = text.starts_with(|c: char| c.is_alphabetic() || c == '_');
    match starts_well && text.chars().all(|c| c.is_alphanumeric() || c == '_') {
        true => Ok(text.to_owned()),
        false => Err("a symbol is a C# identifier; separate several with commas"),
    }
}
