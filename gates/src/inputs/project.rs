//! Asks MSBuild how a `.csproj` is compiled, or has it build one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;
use sharpgate_oracles::dotnet::{AnalyzerSource, Sdk};
use sharpgate_oracles::subject::SourceFile;
use sharpgate_support::process::{self, Ending, Limits};

use super::{Case, absolute, parent, text_of};
use crate::error::{Error, Result};
use crate::output::note;

/// For one run of MSBuild, which may restore packages and build other projects.
const TIME_LIMIT: Duration = Duration::from_secs(900);

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Reply {
    properties: BTreeMap<String, String>,
    #[serde(default)]
    items: BTreeMap<String, Vec<Item>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Item {
    identity: String,
    #[serde(default)]
    full_path: PathBuf,
}

impl Reply {
    fn property(&self, name: &str) -> &str {
        self.properties.get(name).map_or("", String::as_str)
    }

    fn items(&self, name: &str) -> &[Item] {
        self.items.get(name).map_or(&[], Vec::as_slice)
    }
}

/// The same analyzers, with each `.csproj` among them built and replaced by its assembly.
pub(crate) fn built(sources: Vec<AnalyzerSource>) -> Result<Vec<AnalyzerSource>> {
    let build = |source| match source {
        AnalyzerSource::Dll(path) if is_project(&path) => {
            let (msbuild, _) = MsBuild::open(&path, None)?;
            // With two properties, the answer is JSON.
            let reply = msbuild.ask(&["-target:Build", "-getProperty:TargetPath,TargetName"])?;
            Ok(AnalyzerSource::Dll(reply.property("TargetPath").into()))
        }
        other => Ok(other),
    };
    sources.into_iter().map(build).collect()
}

pub(crate) fn is_project(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("csproj"))
}

pub(super) fn read(path: &Path, framework: Option<&str>) -> Result<Case> {
    let (msbuild, outline) = MsBuild::open(path, framework)?;
    if !outline.items("ProjectReference").is_empty() {
        msbuild.run(&["-target:ResolveReferences"])?;
    }
    let query = [
        "-target:Compile",
        "-property:BuildProjectReferences=false",
        "-property:ProvideCommandLineArgs=true",
        "-property:SkipCompilerExecution=true",
        // An output that never exists, so that the target runs even if the build is up to date.
        "-property:NonExistentFile=__NonExistentSubDir__/__NonExistentFile__",
        "-getProperty:BaseIntermediateOutputPath,IntermediateOutputPath",
        "-getItem:CscCommandLineArgs,Compile",
    ];
    case(path, &msbuild.project, &msbuild.ask(&query)?)
}

/// Restores and builds a project, with `properties` as `NAME=VALUE` and these environment variables.
pub(crate) fn build_project(
    path: &Path,
    framework: Option<&str>,
    properties: &[String],
    environment: &[(&str, &Path)],
) -> Result<()> {
    let arguments = properties.iter().map(|it| format!("-property:{it}")).collect();
    let mut msbuild = MsBuild { arguments, environment, ..MsBuild::new(path)? };
    let outline = msbuild.ask(&["-getProperty:TargetFramework,TargetFrameworks"])?;
    let Some(selection) = msbuild.choose(&outline, framework)? else {
        return msbuild.run(&["-restore", "-target:Build"]).map(drop);
    };
    if framework.is_none() && outline.property("TargetFrameworks").trim_matches(';').contains(';') {
        note(format_args!("note: {} has several frameworks; taking the first", path.display()));
    }
    // Restoring for one framework would drop the others from the project's assets.
    msbuild.run(&["-target:Restore"])?;
    msbuild.arguments.push(selection);
    msbuild.run(&["-target:Build"]).map(drop)
}

/// The argument that selects a framework, for a project that has several.
fn choose(outline: &Reply, wanted: Option<&str>) -> Result<Option<String>, String> {
    let only = outline.property("TargetFramework");
    let listed = if only.is_empty() { outline.property("TargetFrameworks") } else { only };
    let mut frameworks = listed.split(';').map(str::trim).filter(|it| !it.is_empty());
    match (frameworks.find(|it| wanted.is_none_or(|wanted| *it == wanted)), wanted) {
        (None, Some(wanted)) => Err(format!("it targets {listed}, and not {wanted}")),
        (Some(name), _) if only.is_empty() => Ok(Some(format!("-property:TargetFramework={name}"))),
        _ => Ok(None),
    }
}

fn case(path: &Path, project: &Path, reply: &Reply) -> Result<Case> {
    let folder = parent(project);
    let scratch = ["BaseIntermediateOutputPath", "IntermediateOutputPath"]
        .map(|name| reply.property(name).replace('\\', "/"));
    let is_generated =
        |file: &Path| scratch.iter().any(|it| !it.is_empty() && file.starts_with(folder.join(it)));
    let mut case = Case::new(path.display().to_string(), folder, Vec::new())?;
    let sources = reply.items("Compile");
    for file in BTreeSet::from_iter(sources.iter().map(|it| &it.full_path)) {
        case.unit.files.push(SourceFile { path: relative(file, folder), text: text_of(file)? });
        case.fixed.push(is_generated(file));
    }
    let names = BTreeSet::from_iter(sources.iter().map(|it| it.identity.replace('\\', "/")));
    let arguments = reply.items("CscCommandLineArgs").iter().map(|it| it.identity.clone());
    case.unit.settings.arguments =
        arguments.filter(|it| !names.contains(&it.trim_matches('"').replace('\\', "/"))).collect();
    match case.unit.settings.arguments.is_empty() || case.fixed.iter().all(|&fixed| fixed) {
        true => Err(Error::input(format!("{}: the project compiles no C#", path.display()))),
        false => Ok(case),
    }
}

/// Both are absolute.
pub(crate) fn relative(file: &Path, folder: &Path) -> String {
    let shared = file.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    PathBuf::from_iter(up.chain(file.components().skip(shared))).to_string_lossy().into_owned()
}

struct MsBuild<'a> {
    sdk: Sdk,
    /// As the user named it.
    path: &'a Path,
    project: PathBuf,
    /// For every run, such as the one that selects a target framework.
    arguments: Vec<String>,
    environment: &'a [(&'a str, &'a Path)],
}

impl<'a> MsBuild<'a> {
    fn new(path: &'a Path) -> Result<Self> {
        let (shown, project) = (path.display(), absolute(path)?);
        let sdk = Sdk::find().map_err(|why| Error::infrastructure(format!("{shown}: {why}")))?;
        Ok(Self { sdk, path, project, arguments: Vec::new(), environment: &[] })
    }

    /// Restores the project if that has never been done, and tells what it refers to.
    fn open(path: &'a Path, framework: Option<&str>) -> Result<(Self, Reply)> {
        let msbuild = Self::new(path)?;
        let outline = msbuild.ask(&[
            "-getProperty:TargetFramework,TargetFrameworks,ProjectAssetsFile",
            "-getItem:ProjectReference",
        ])?;
        let arguments = Vec::from_iter(msbuild.choose(&outline, framework)?);
        if !Path::new(outline.property("ProjectAssetsFile")).exists() {
            msbuild.run(&["-target:Restore"])?;
        }
        Ok((Self { arguments, ..msbuild }, outline))
    }

    fn choose(&self, outline: &Reply, framework: Option<&str>) -> Result<Option<String>> {
        let refused = |why| Error::input(format!("{}: {why}", self.path.display()));
        choose(outline, framework).map_err(refused)
    }

    fn ask(&self, arguments: &[&str]) -> Result<Reply> {
        let output = self.run(arguments)?;
        // Warnings may come before it.
        let start = output.find("\n{").filter(|_| !output.starts_with('{')).unwrap_or(0);
        serde_json::from_str(&output[start..]).map_err(|cause| {
            let path = self.path.display();
            Error::infrastructure(format!("{path}: cannot read MSBuild's answer: {cause}"))
        })
    }

    fn run(&self, arguments: &[&str]) -> Result<String> {
        let mut command = self.sdk.cli();
        command.arg("msbuild").arg(&self.project).args(arguments).args(&self.arguments);
        command.envs(self.environment.iter().copied());
        // No server may outlive the run.
        command.args(["-nologo", "-verbosity:quiet", "-nodeReuse:false"]);
        command.arg("-property:UseSharedCompilation=false").current_dir(parent(&self.project));
        // Both cost more than they save in so short a run.
        command.envs([("DOTNET_gcServer", "0"), ("DOTNET_TieredPGO", "0")]);
        run_dotnet(&mut command, &format!("{}: MSBuild", self.path.display()), Error::Input)
    }
}

/// Gives what it printed. `blame` says whose fault it is if the command exits with an error.
pub(crate) fn run_dotnet(
    command: &mut Command,
    job: &str,
    blame: fn(String) -> Error,
) -> Result<String> {
    let output = process::run(command, b"", TIME_LIMIT, Limits::default());
    let output = output.map_err(Error::infrastructure)?;
    let said = format!("{}{}", output.stdout.text(), output.stderr.text());
    let message = format!("{job} {}\n{}", output.ending, said.trim());
    match output.ending {
        Ending::Exited(0) => Ok(output.stdout.text()),
        Ending::Exited(_) => Err(blame(message)),
        Ending::Interrupted => Err(Error::Interrupted),
        _ => Err(Error::infrastructure(message)),
    }
}
