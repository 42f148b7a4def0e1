//! `gates check`: the built-in verifier on the user's own files.

mod analyzer_config;
mod build;
mod build_log;
mod choices;
mod configure;
mod discover;
mod input;
mod json;
mod policy;
mod sarif;
mod section;
mod severity;
pub(crate) mod source;
#[cfg(test)]
mod tests;
mod text;

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use sharpgate_csharp::Compilation;
use sharpgate_support::write_atomically;
use sharpgate_verifier::{ClaimKind, Options, Report, Severity, verify};

use self::analyzer_config::AnalyzerConfig;
use self::build::Build;
use self::choices::Choices;
use self::configure::Configured;
pub(crate) use self::discover::csharp_files;
use self::input::Input;
use self::policy::{Policy, Profile};
use self::severity::Warnings;
use crate::cli::Globals;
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
    /// How the package's targets call it, with their description of a compilation
    #[arg(long, hide = true, conflicts_with = "paths")]
    msbuild: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, _: &Globals) -> Result<Answer> {
    match &args.msbuild {
        Some(description) => in_build(args, &Build::read(description)?),
        None => on_command_line(args),
    }
}

fn on_command_line(args: &Args) -> Result<Answer> {
    // A run that ends early must not leave an earlier run's log to be taken for its own.
    if let Some(path) = args.sarif.as_ref().filter(|path| path.is_file()) {
        write(path, "")?;
    }
    let (build, mut input) = match &args.paths[..] {
        [project] if is_project(project) && !project.is_dir() => {
            let build = Build::of_project(project, args.framework.as_deref(), &args.properties)?;
            let input = Input::of_build(&build, project.parent().unwrap_or(project))?;
            (build, input)
        }
        _ if args.framework.is_some() || !args.properties.is_empty() => {
            return Err(Error::input("--framework and --property need a .csproj as the only path"));
        }
        paths => (Build::default(), Input::of_paths(paths)?),
    };
    input.defines.extend_from_slice(&args.defines);
    input.is_checked |= args.checked;
    let config = AnalyzerConfig::read(&input.configurations)?;
    let policy = choices(args, &build, &config)?.policy();
    let (compilation, report) = judge(args, &build, &input, &config, &policy)?;
    if let Some(path) = &args.sarif {
        write(path, &sarif::log(&report, &policy))?;
    }
    let document = json::Document::new(&report, &policy, compilation.trees().len());
    let text = text::render(&report, &policy, compilation.trees());
    Ok(Answer::new(policy.exit(&report), &document, text))
}

fn in_build(args: &Args, build: &Build) -> Result<Answer> {
    let answer = |exit, log: String| Ok(Answer::new(exit, &json!({ "log": log }), &log));
    let input = Input::of_build(build, Path::new(""))?;
    let config = AnalyzerConfig::read(&input.configurations)?;
    let policy = match choices(args, build, &config).and_then(|it| it.build_policy(build)) {
        Ok(policy) => policy,
        Err(error) => {
            let log =
                build_log::trouble(Severity::Error, build_log::BAD_SETTING, &error.to_string());
            return answer(error.exit(), log);
        }
    };
    match judge(args, build, &input, &config, &policy) {
        Ok((compilation, report)) => {
            if let Some(path) = build.path("SharpProofVerifySarifFile").filter(|_| policy.verify) {
                write(&path, &sarif::log(&report, &policy))?;
            }
            let log = build_log::render(&report, &policy, compilation.trees(), build.folder());
            answer(policy.exit(&report), log)
        }
        Err(Error::Interrupted) => Err(Error::Interrupted),
        Err(error) => {
            let id = match error {
                Error::Input(_) => build_log::UNREADABLE_INPUT,
                _ => build_log::FAILED_RUN,
            };
            // The compiler has accepted this code, and nobody has asked for proof.
            let (exit, severity) = match policy.verify {
                true => (error.exit(), Severity::Error),
                false => (Exit::Passed, Severity::Warning),
            };
            answer(exit, build_log::trouble(severity, id, &error.to_string()))
        }
    }
}

fn choices(args: &Args, build: &Build, config: &AnalyzerConfig) -> Result<Choices> {
    Ok(args.choices.or(Choices::of_build(build)?).or(Choices::of_config(&config.global).0))
}

fn judge(
    args: &Args,
    build: &Build,
    input: &Input,
    config: &AnalyzerConfig,
    policy: &Policy,
) -> Result<(Compilation, Report)> {
    if policy.profile == Profile::Off {
        return Ok((Compilation::new(Vec::new()), Report::default()));
    }
    let compilation = input.compile()?;
    let options = args.claims.iter().copied().fold(Options::default(), Options::imply);
    let mut report = verify(&compilation, &options);
    let configured = Configured::new(config, Warnings::of(build)?, &input.files);
    let mut diagnostics = configured.problems(|path| input.name(path));
    diagnostics.append(&mut report.diagnostics);
    report.diagnostics = configured.apply(diagnostics, compilation.trees());
    report.diagnostics.extend(policy.diagnostics(&report));
    Ok((compilation, report))
}

fn write(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, text)
        .map_err(|cause| Error::infrastructure(format!("{}: {cause}", path.display())))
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
