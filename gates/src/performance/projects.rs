//! Two throwaway projects that differ only in the subject.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde_json::{Value, json};
use sharpgate_oracles::dotnet::Sdk;
use sharpgate_support::{Scratch, read_text, sha256_hex};

use super::measurable::Measurable;
use crate::error::{Error, Result};
use crate::inputs::run_dotnet;
use crate::{evidence, package};

const NUGET_CONFIG: &str = r#"<configuration>
  <config><add key="globalPackagesFolder" value="packages" /></config>
  <packageSources><clear /><add key="local" value="feed" /></packageSources>
</configuration>"#;

#[derive(Clone, Copy)]
pub(super) enum Side {
    Baseline,
    Subject,
}

impl Side {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Baseline => "baseline",
            Self::Subject => "advisory",
        }
    }
}

pub(super) struct Projects {
    sdk: Sdk,
    top: Scratch,
    /// Texts that the log of a build holds only if the subject took part.
    pub signs: Vec<String>,
    pub identity: SdkIdentity,
}

#[derive(Default, Serialize)]
pub(super) struct SdkIdentity {
    configured_version: Value,
    roll_forward: Value,
    resolved_version: String,
    global_json_sha256: String,
}

impl Projects {
    /// They are restored, and use the SDK that a build in `root` would.
    pub(super) fn new(subject: &Measurable, root: &Path) -> Result<Self> {
        let sdk = Sdk::find().map_err(Error::infrastructure)?;
        let top = Scratch::new().map_err(Error::infrastructure)?;
        let mut projects = Self { sdk, top, signs: Vec::new(), identity: SdkIdentity::default() };
        projects.identity = projects.pin_sdk(root)?;
        projects.write("nuget.config", NUGET_CONFIG)?;
        // MSBuild would otherwise go on looking above the temporary folder.
        projects.write("Directory.Build.props", "<Project />")?;
        projects.write("Directory.Build.targets", "<Project />")?;
        projects.write("feed/README", "")?;
        let items = projects.enlist(subject)?;
        for (side, items) in [(Side::Baseline, ""), (Side::Subject, &items)] {
            projects
                .write(&format!("{}/Workload.csproj", side.name()), &projects.project(items))?;
            projects.dotnet(&projects.folder(side), &["restore", "--disable-build-servers"])?;
        }
        Ok(projects)
    }

    pub(super) fn folder(&self, side: Side) -> PathBuf {
        self.top.path().join(side.name())
    }

    pub(super) fn assembly(&self, side: Side) -> PathBuf {
        self.folder(side).join("bin/Debug/Workload.dll")
    }

    /// Gives the log.
    pub(super) fn build(&self, side: Side) -> Result<String> {
        let words =
            ["build", "--no-restore", "--disable-build-servers", "-verbosity:normal", "-tl:off"];
        self.dotnet(&self.folder(side), &words).map_err(|error| match error {
            // The compiler's command line is pages long, and would bury the error.
            Error::Infrastructure(log) => {
                let lines = log.lines().filter(|line| !line.contains(" /reference:"));
                Error::Infrastructure(Vec::from_iter(lines).join("\n"))
            }
            other => other,
        })
    }

    fn pin_sdk(&self, root: &Path) -> Result<SdkIdentity> {
        let resolved_version = self.dotnet(root, &["--version"])?.trim().to_owned();
        let own = root.ancestors().map(|folder| folder.join("global.json")).find(|it| it.is_file());
        let text = match own {
            Some(path) => read_text(&path).map_err(Error::input)?,
            None => json!({ "sdk": { "version": resolved_version, "rollForward": "disable" } })
                .to_string(),
        };
        self.write("global.json", &text)?;
        let copied = self.dotnet(self.top.path(), &["--version"])?;
        if copied.trim() != resolved_version {
            return Err(Error::infrastructure(format!(
                "the project uses the SDK {resolved_version}, and a copy of its global.json {}",
                copied.trim()
            )));
        }
        // The file may hold comments, which .NET allows. Its hash is on record either way.
        let configured = serde_json::from_str::<Value>(&text).unwrap_or_default();
        Ok(SdkIdentity {
            configured_version: configured["sdk"]["version"].clone(),
            roll_forward: configured["sdk"]["rollForward"].clone(),
            resolved_version,
            global_json_sha256: sha256_hex(&text),
        })
    }

    /// The items that put the subject into a build.
    fn enlist(&mut self, subject: &Measurable) -> Result<String> {
        let Measurable::Roslyn { chosen, loaded, .. } = subject else {
            package::write_feed(&self.top.path().join("feed"))?;
            self.signs.push("Sharpgate: ".to_owned());
            let version = env!("CARGO_PKG_VERSION");
            return Ok(format!(r#"<PackageReference Include="Sharpgate" Version="{version}" />"#));
        };
        let paths = chosen.paths(&self.sdk)?;
        self.signs.extend(paths.iter().map(|path| path.display().to_string()));
        // The compiler passes over an analyzer unless it has a rule that could warn.
        let rules = loaded
            .rules()
            .iter()
            .map(|it| format!("dotnet_diagnostic.{}.severity = warning\n", it.id));
        let others = "is_global = true\ndotnet_analyzer_diagnostic.severity = none\n";
        self.write("rules.globalconfig", &(others.to_owned() + &String::from_iter(rules)))?;
        let items =
            self.signs.iter().map(|path| format!(r#"<Analyzer Include="{}" />"#, escaped(path)));
        Ok(String::from_iter(items) + r#"<EditorConfigFiles Include="../rules.globalconfig" />"#)
    }

    /// An analyzer that does not load, or throws, is only a warning by default.
    fn project(&self, items: &str) -> String {
        let major = self.identity.resolved_version.split('.').next().unwrap_or_default();
        format!(
            r#"<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net{major}.0</TargetFramework>
    <AppendTargetFrameworkToOutputPath>false</AppendTargetFrameworkToOutputPath>
    <EnableNETAnalyzers>false</EnableNETAnalyzers>
    <WarningsAsErrors>AD0001;CS8032;CS8033;CS8034;CS9057</WarningsAsErrors>
    <SharpProofProfile>advisory</SharpProofProfile>
  </PropertyGroup>
  <ItemGroup>{items}</ItemGroup>
</Project>"#
        )
    }

    fn write(&self, path: &str, text: &str) -> Result<()> {
        evidence::write(&self.top.path().join(path), text)
    }

    fn dotnet(&self, folder: &Path, arguments: &[&str]) -> Result<String> {
        let mut command = self.sdk.cli();
        command.args(arguments).current_dir(folder).env_remove("NUGET_PACKAGES");
        command.env("SharpgatePath", std::env::current_exe().map_err(Error::infrastructure)?);
        run_dotnet(&mut command, &format!("`dotnet {}`", arguments[0]), Error::Infrastructure)
    }
}

/// MSBuild's own escapes, which leave nothing that XML would read as markup.
fn escaped(text: &str) -> String {
    let escape = |c: char| match !c.is_ascii() || c.is_ascii_alphanumeric() || "/.-_".contains(c) {
        true => c.to_string(),
        false => format!("%{:02X}", c as u8),
    };
    text.chars().map(escape).collect()
}
