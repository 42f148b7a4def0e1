//! The code that `gates metamorph` and `gates diff` work on, as a list of compilations.
//!
//! Nothing is compiled here. Whoever analyses a case reports it if it does not compile.

mod compiler;
mod markup;
mod project;
mod snippets;
mod strings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use sharpgate_oracles::dotnet::{Settings, Unit};
use sharpgate_oracles::subject::SourceFile;
use sharpgate_support::read_lossy;

pub(crate) use self::compiler::CompilerOptions;
pub(crate) use self::project::{build_project, built, is_project, relative, run_dotnet};
pub(crate) use self::snippets::has_snippets;
use crate::check::csharp_files;
use crate::config::{Config, FILE_NAME, SEEDS};
use crate::corpus::{is_csharp_source, source_text, suite_files};
use crate::error::{Error, Result};
use crate::output::note;
use crate::sources::{LocalCopy, folder};

#[derive(clap::Args, Clone, Debug, Default)]
pub(crate) struct InputArguments {
    /// A .cs file, a folder or a .csproj. Each is a compilation of its own
    /// [default: what [inputs] in gates.toml names, or else the seeds]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Compile each .cs file in this folder alone (repeatable)
    #[arg(long, value_name = "DIR")]
    pub each_file: Vec<PathBuf>,
    /// Take the C# in the string literals of these tests, a file or a folder (repeatable)
    #[arg(long, value_name = "PATH")]
    pub from_tests: Vec<PathBuf>,
    /// A suite of gates.toml, or `seeds` (repeatable)
    #[arg(long = "suite", value_name = "NAME")]
    pub suites: Vec<String>,
    /// Read a suite's source from a local clone, folder or .tar.gz archive (repeatable)
    #[arg(long = "source", value_name = "NAME=PATH")]
    pub sources: Vec<LocalCopy>,
    /// Which target framework of a .csproj to take [default: its first]
    #[arg(long, value_name = "TFM")]
    pub framework: Option<String>,
    #[command(flatten)]
    pub compiler: CompilerOptions,
}

/// One compilation.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    /// The input as the user named it. For a snippet, its file and line. Unique in a run.
    pub name: String,
    pub unit: Unit,
    /// For each file, whether the build wrote it. Such a file is compiled but never rewritten.
    pub fixed: Vec<bool>,
}

/// Never empty, and sorted by name.
pub(crate) fn load(arguments: &InputArguments, config: Option<&Config>) -> Result<Vec<Case>> {
    let wanted = &arguments.or_configured(config)?;
    let shared = match config {
        Some(config) => config.compiler.arguments(config.root())?,
        None => Vec::new(),
    };
    let own = arguments.compiler.arguments(Path::new(""))?;
    let mut cases = Vec::new();
    for path in distinct(&wanted.paths)? {
        cases.push(match path {
            _ if path.is_dir() => whole_folder(path)?,
            _ if is_project(path) => project::read(path, wanted.framework.as_deref())?,
            _ if file_name(path).to_ascii_lowercase().ends_with(".cs") => single_file(path)?,
            _ => {
                let path = path.display();
                return Err(Error::input(format!("{path}: not a .cs file, a folder or a .csproj")));
            }
        });
    }
    for file in csharp_files(&wanted.each_file)? {
        cases.push(single_file(&file)?);
    }
    for tests in distinct(&wanted.from_tests)? {
        cases.extend(snippets::read(tests)?);
    }
    cases.extend(suites(wanted, config)?);
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases.dedup_by(|a, b| a.name == b.name);
    for Case { unit, .. } in &mut cases {
        // The compiler lets the last of two settings win.
        unit.settings.arguments = [&shared[..], &unit.settings.arguments, &own].concat();
    }
    Ok(cases)
}

impl InputArguments {
    pub(crate) fn is_empty(&self) -> bool {
        [&self.paths, &self.each_file, &self.from_tests].iter().all(|it| it.is_empty())
            && self.suites.is_empty()
    }

    fn or_configured(&self, config: Option<&Config>) -> Result<Self> {
        let config = match config {
            _ if !self.is_empty() => return Ok(self.clone()),
            Some(config) => config,
            None => {
                return Err(Error::input(format!(
                    "there is no input, and no {FILE_NAME} that names one\n\
                     Give .cs files, a folder or a .csproj, or run `gates init`."
                )));
            }
        };
        let rooted = |paths: &[PathBuf]| paths.iter().map(|it| config.root().join(it)).collect();
        let mut configured = Self {
            paths: rooted(&config.inputs.paths),
            each_file: rooted(&config.inputs.each_file),
            from_tests: rooted(&config.inputs.from_tests),
            suites: config.inputs.suites.clone(),
            ..self.clone()
        };
        if configured.is_empty() {
            configured.suites.push(SEEDS.to_owned());
        }
        Ok(configured)
    }
}

impl Case {
    /// Of files that may all be rewritten, with paths that start from `folder`.
    fn new(name: String, folder: &Path, files: Vec<SourceFile>) -> Result<Self> {
        let settings = Settings { folder: absolute(folder)?, arguments: Vec::new() };
        Ok(Self { name, fixed: vec![false; files.len()], unit: Unit { files, settings } })
    }

    fn defining(mut self, symbols: &[String]) -> Self {
        self.unit.settings.arguments.extend(symbols.iter().map(|it| format!("-define:{it}")));
        self
    }
}

/// Each once, however it is spelled.
fn distinct(paths: &[PathBuf]) -> Result<Vec<&Path>> {
    let (mut seen, mut kept) = (BTreeSet::new(), Vec::new());
    for path in BTreeSet::from_iter(paths) {
        if seen.insert(absolute(path)?) {
            kept.push(path.as_path());
        }
    }
    Ok(kept)
}

/// The path must exist. The empty one is the working directory.
fn absolute(path: &Path) -> Result<PathBuf> {
    let found = Path::new(".").join(path).canonicalize();
    found.map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn text_of(path: &Path) -> Result<String> {
    Ok(read_lossy(path).map_err(Error::input)?.text.replace("\r\n", "\n").replace('\r', "\n"))
}

fn single_file(path: &Path) -> Result<Case> {
    let file = SourceFile { path: file_name(path), text: text_of(path)? };
    Case::new(path.display().to_string(), parent(path), vec![file])
}

/// With the analyzer configuration that lies in it.
fn whole_folder(path: &Path) -> Result<Case> {
    let shown = path.display();
    let is_configuration = |file: &str| {
        matches!(file.rsplit('/').next(), Some(".editorconfig" | ".globalconfig"))
            && !file.split('/').any(|part| matches!(&*part.to_ascii_lowercase(), "bin" | "obj"))
    };
    let is_project = |file: &str| !file.contains('/') && is_project(Path::new(file));
    let wanted = |file: &str| is_csharp_source(file) || is_configuration(file) || is_project(file);
    let found = folder::read(path, &wanted).map_err(|why| Error::input(format!("{shown}: {why}")));
    let mut case = Case::new(shown.to_string(), path, Vec::new())?;
    for (file, bytes) in found?.by_path {
        if is_configuration(&file) {
            case.unit.settings.arguments.push(compiler::with_path("analyzerconfig", &file));
        } else if is_project(&file) {
            let project = path.join(file);
            note(format_args!("note: name {} to compile as it does", project.display()));
        } else {
            case.unit.files.push(SourceFile { path: file, text: source_text(&bytes).text });
            case.fixed.push(false);
        }
    }
    match case.fixed.is_empty() {
        true => Err(Error::input(format!(
            "{shown}: no C# file in this folder, outside bin, obj and hidden folders"
        ))),
        false => Ok(case),
    }
}

fn suites(wanted: &InputArguments, config: Option<&Config>) -> Result<Vec<Case>> {
    let mut unclaimed = Vec::from_iter(&wanted.sources);
    let mut cases = Vec::new();
    for name in BTreeSet::from_iter(&wanted.suites) {
        let config = config
            .ok_or_else(|| Error::input(format!("--suite {name}: there is no {FILE_NAME}")))?;
        if name == SEEDS {
            for seed in csharp_files(&[config.seed_folder()])? {
                cases.push(single_file(&seed)?.defining(&config.corpus.seeds.defines));
            }
            continue;
        }
        let Some((_, suite)) = config.corpus.suites().find(|it| it.0 == name) else {
            let path = config.path.display();
            return Err(Error::input(format!("{path}: there is no [corpus.suites.{name}]")));
        };
        let local = wanted.sources.iter().find(|copy| copy.name == *suite.source.get_ref());
        unclaimed.retain(|copy| copy.name != *suite.source.get_ref());
        let files = suite_files(config, suite, local.map(|copy| copy.path.as_path()))?;
        cases.push(
            Case::new(format!("suite {name}"), config.root(), files)?.defining(&suite.defines),
        );
    }
    match unclaimed.first() {
        Some(LocalCopy { name, .. }) => {
            Err(Error::input(format!("--source {name}: no suite of this run reads that source")))
        }
        None => Ok(cases),
    }
}
