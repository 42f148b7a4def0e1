//! `gates init`: starts a project in the working directory, and overwrites nothing.

mod survey;

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

use serde::Serialize;

use self::survey::Survey;
use crate::cli::Globals;
use crate::config::{FILE_NAME, SEEDS};
use crate::corpus;
use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::Answer;
use crate::performance;

const CI_FILE: &str = ".github/workflows/sharpgate.yml";

macro_rules! starter {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../starter/", $folder, "/", $name)))),*]
    };
}

type Seeds = &'static [(&'static str, &'static str)];

const VERIFIER_SEEDS: Seeds = starter!("verifier": "Abs.cs", "Counter.cs", "Max.cs", "labels.json");
const ANALYZER_SEEDS: Seeds = starter!("analyzer": "Basket.cs", "Shapes.cs", "Words.cs");

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The analyzer's .csproj or DLL, or `sdk` (repeatable) [default: the projects found here]
    #[arg(long = "analyzer", value_name = "ANALYZER")]
    analyzers: Vec<String>,
}

#[derive(Default, Serialize)]
struct Report {
    written: Vec<String>,
    /// They were there already.
    kept: Vec<String>,
    notes: Vec<String>,
    next: Vec<&'static str>,
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    if globals.config.is_some() {
        return Err(Error::input(
            "`gates init` works in the working directory; leave out --config",
        ));
    }
    if let Some(name) = args.analyzers.iter().find(|it| *it != "sdk" && !Path::new(it).is_file()) {
        return Err(Error::input(format!("--analyzer {name}: there is no such file")));
    }
    let mut survey = Survey::take()?;
    if !args.analyzers.is_empty() {
        survey.analyzers.clone_from(&args.analyzers);
    }
    let has_analyzer = !survey.analyzers.is_empty();
    let mut report = Report::default();
    // MSBuild would compile the seeds into a project that lies above them, unless they are hidden.
    let home = if survey.has_project_at_top { ".gates/" } else { "" };
    let seeds = PathBuf::from(format!("{home}corpus/{SEEDS}"));
    let is_new = report.write(Path::new(FILE_NAME), &configuration(&survey, home))?;
    let ratchets = PathBuf::from(format!("{home}ratchets/{SEEDS}"));
    let has_own_seeds = seeds.exists() || ratchets.exists();
    let mut is_recorded = !is_new;
    if is_new && !has_own_seeds {
        for (name, text) in if has_analyzer { ANALYZER_SEEDS } else { VERIFIER_SEEDS } {
            report.write(&seeds.join(name), text)?;
        }
        // An analyzer would have to be built first, which writes over its earlier build.
        if !has_analyzer {
            record(globals, [&seeds, &ratchets], &mut report)?;
            is_recorded = true;
        }
    }
    if is_new {
        let limits = format!("{home}ratchets/{}", performance::LIMITS_FILE);
        report.write(Path::new(&limits), performance::STARTING_LIMITS)?;
    }
    let gates: &[&str] = match has_analyzer {
        true => &["gates setup", "gates metamorph", "gates corpus"],
        false => &["gates corpus", "gates fuzz --mode negative --seed 1 --cases 200"],
    };
    if report.write(Path::new(CI_FILE), &workflow(gates))? {
        report.notes.push(format!("{CI_FILE} needs the repository variable SHARPGATE_GIT."));
    }
    if is_new && !has_analyzer {
        report.notes.push("No analyzer was found, so the subject is the built-in verifier.".into());
    }
    if is_new && survey.has_project_at_top {
        report.notes.push(
            "Findings are C# files in target/, which the project in this folder would compile. \
             Add <Compile Remove=\"target/**\" /> to an ItemGroup of it."
                .into(),
        );
    }
    report.next = gates.to_vec();
    if !is_recorded && let Some(step) = report.next.iter_mut().find(|it| **it == "gates corpus") {
        *step = "gates corpus --update";
    }
    Ok(Answer::new(Exit::Passed, &report, report.text()))
}

fn record(globals: &Globals, folders: [&Path; 2], report: &mut Report) -> Result<()> {
    // Its evidence is not kept: there may be an earlier run's in the usual place.
    let scratch = sharpgate_support::Scratch::new().map_err(Error::infrastructure)?;
    let globals = Globals { out: Some(scratch.path().to_owned()), ..globals.clone() };
    if corpus::record_first(&globals)?.exit != Exit::Passed {
        return Err(Error::infrastructure("the starter seeds fail, which is a bug in Sharpgate"));
    }
    for folder in folders {
        let files = fs::read_dir(folder).map_err(Error::infrastructure)?.flatten();
        report.written.extend(files.map(|file| file.path().display().to_string()));
    }
    report.written.sort();
    report.written.dedup();
    Ok(())
}

fn configuration(survey: &Survey, home: &str) -> String {
    let list = |paths: &[String]| toml::Value::from(paths.to_vec());
    let mut text = "# Sharpgate's docs/configuration.md describes every key.\nschema-version = 1\n\n[subject]\n".to_owned();
    if survey.analyzers.is_empty() {
        text += "# For a Roslyn analyzer: kind = \"analyzer\" and analyzers = [\"Mine.csproj\"].\n\
                 kind = \"built-in\"\n";
    } else {
        let (analyzers, tests) = (list(&survey.analyzers), list(&survey.tests));
        let _ = write!(
            text,
            "kind = \"analyzer\"\nanalyzers = {analyzers}\n\n\
             # What `gates metamorph` and `gates diff` take when they are given no input.\n\
             [inputs]\nfrom-tests = {tests}\nsuites = [\"{SEEDS}\"]\n"
        );
    }
    if !home.is_empty() {
        let _ =
            write!(text, "\n[corpus]\nfolder = \"{home}corpus\"\nratchets = \"{home}ratchets\"\n");
    }
    text
}

fn workflow(gates: &[&str]) -> String {
    let steps = Vec::from_iter(gates.iter().map(|command| format!("run: {command}")));
    include_str!("../../starter/workflow.yml").replace("run: GATES", &steps.join("\n      - "))
}

impl Report {
    /// Whether the file is new. Even a link that leads nowhere is left alone.
    fn write(&mut self, path: &Path, text: &str) -> Result<bool> {
        let failed = |cause| Error::infrastructure(format!("{}: {cause}", path.display()));
        fs::create_dir_all(path.parent().unwrap_or(path)).map_err(failed)?;
        let is_new = match File::create_new(path) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => false,
            file => file
                .and_then(|mut it| it.write_all(text.as_bytes()))
                .map(|()| true)
                .map_err(failed)?,
        };
        let list = if is_new { &mut self.written } else { &mut self.kept };
        list.push(path.display().to_string());
        Ok(is_new)
    }

    fn text(&self) -> String {
        let written = self.written.iter().map(|path| format!("wrote {path}\n"));
        let kept = self.kept.iter().map(|path| format!("kept {path}\n"));
        let notes = self.notes.iter().map(|note| format!("note: {note}\n"));
        let files = String::from_iter(written.chain(kept).chain(notes));
        format!("{files}\nNext:\n  {}", self.next.join("\n  "))
    }
}
