//! Finding a .NET SDK.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fmt, fs};

use sharpgate_support::process;

use super::{Error, install};

/// The host uses C# 14 and the libraries of this version.
const OLDEST_MAJOR: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    DotnetRoot,
    Path,
    /// Where `gates setup` installs.
    Cache,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DotnetRoot => "DOTNET_ROOT",
            Self::Path => "PATH",
            Self::Cache => "the cache",
        })
    }
}

/// A `dotnet` that was found and cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} (from {origin}) {problem}", dotnet.display())]
pub struct Rejected {
    pub origin: Origin,
    pub dotnet: PathBuf,
    pub problem: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no .NET SDK {OLDEST_MAJOR} or newer was found; `gates setup` installs one{}",
    rejected.iter().map(|rejected| format!("\n  {rejected}")).collect::<String>()
)]
pub struct NoSdk {
    pub rejected: Vec<Rejected>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sdk {
    pub origin: Origin,
    pub root: PathBuf,
    pub version: String,
    /// What came earlier in the search.
    pub passed_over: Vec<Rejected>,
    pub(super) major: u32,
    /// The folder of its reference assemblies.
    pub references: PathBuf,
}

impl Sdk {
    /// The first usable SDK of `DOTNET_ROOT`, `PATH` and the cache.
    pub fn find() -> Result<Self, NoSdk> {
        let named = env::var_os("DOTNET_ROOT").filter(|root| !root.is_empty());
        let candidates = [
            (Origin::DotnetRoot, named.map(|root| executable(Path::new(&root), "dotnet"))),
            (Origin::Path, on_path("dotnet")),
            (Origin::Cache, install::installed_root().map(|root| executable(&root, "dotnet"))),
        ];
        let mut rejected = Vec::new();
        for (origin, dotnet) in candidates {
            match dotnet.map(|dotnet| Self::examine(origin, dotnet)) {
                Some(Ok(sdk)) => return Ok(Self { passed_over: rejected, ..sdk }),
                Some(Err(unusable)) => rejected.push(unusable),
                None => {}
            }
        }
        Err(NoSdk { rejected })
    }

    pub(super) fn examine(origin: Origin, dotnet: PathBuf) -> Result<Self, Rejected> {
        let examined = newest_sdk(&dotnet).and_then(|(version, root)| {
            let major = version_key(&version).0[0];
            if major < OLDEST_MAJOR {
                return Err(format!("is too old: its newest SDK is {version}"));
            }
            newest_of(&root.join("shared/Microsoft.NETCore.App"), major)?;
            let pack = newest_of(&root.join("packs/Microsoft.NETCore.App.Ref"), major)?;
            let references = pack.join(format!("ref/net{major}.0"));
            let sdk = Self { origin, root, version, passed_over: Vec::new(), major, references };
            let needed = [sdk.roslyn().join("csc.dll"), sdk.references.join("System.Runtime.dll")];
            match needed.iter().find(|file| !file.is_file()) {
                Some(file) => Err(format!("is broken: {} is missing", file.display())),
                None => Ok(sdk),
            }
        });
        examined.map_err(|problem| Rejected { origin, dotnet, problem })
    }

    /// The folder of `csc.dll` and of the assemblies that an analyzer is compiled against.
    pub fn roslyn(&self) -> PathBuf {
        self.root.join("sdk").join(&self.version).join("Roslyn/bincore")
    }

    pub(super) fn analyzers(&self) -> PathBuf {
        self.root.join("sdk").join(&self.version).join("Sdks/Microsoft.NET.Sdk/analyzers")
    }

    /// `dotnet`, with no greeting, telemetry or other side job.
    pub fn cli(&self) -> Command {
        let mut command = Command::new(executable(&self.root, "dotnet"));
        let switches = [
            "DOTNET_CLI_TELEMETRY_OPTOUT",
            "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE",
            "DOTNET_NOLOGO",
            "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT",
        ];
        command.env("DOTNET_ROOT", &self.root).envs(switches.map(|name| (name, "true")));
        command.env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false");
        command
    }

    /// `dotnet exec`, with none of the user's runtime settings, which could switch the optimiser off.
    pub fn exec(&self, assembly: &Path) -> Command {
        let mut command = Command::new(executable(&self.root, "dotnet"));
        for (name, _) in env::vars_os() {
            let upper = name.to_string_lossy().to_ascii_uppercase();
            if ["DOTNET_", "COMPLUS_", "CORECLR_"].iter().any(|prefix| upper.starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command.arg("exec").arg(assembly).envs([
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            // The diagnostics server leaves sockets in the temporary folder when it is killed.
            ("DOTNET_EnableDiagnostics", "0"),
            // Mapping each piece of new code twice is a large part of what loading a program costs.
            ("DOTNET_EnableWriteXorExecute", "0"),
        ]);
        command
    }
}

pub(super) fn executable(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{}", env::consts::EXE_SUFFIX))
}

pub(super) fn on_path(name: &str) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders)
        .filter(|folder| folder.is_absolute())
        .map(|folder| executable(&folder, name))
        .find(|file| file.is_file())
}

/// Asks `dotnet` itself, since it may be a version manager's shim far from the SDK.
fn newest_sdk(dotnet: &Path) -> Result<(String, PathBuf), String> {
    if !dotnet.is_file() {
        return Err("does not exist".to_owned());
    }
    let mut command = Command::new(dotnet);
    command.arg("--list-sdks");
    let run = process::run(&mut command, b"", Duration::from_secs(60), process::Limits::default());
    let listing = Error::unless_succeeded("`dotnet --list-sdks`", run)
        .map_err(|error| format!("is broken: {error}"))?;
    let listing = listing.stdout.text();
    let sdks = listing.lines().filter_map(|line| {
        let (version, folder) = line.trim_end().strip_suffix(']')?.split_once(" [")?;
        Some((version.to_owned(), std::path::absolute(Path::new(folder).parent()?).ok()?))
    });
    sdks.max_by_key(|(version, _)| version_key(version)).ok_or_else(|| "has no SDK".to_owned())
}

/// The subfolder named for the newest release of one major version.
fn newest_of(folder: &Path, major: u32) -> Result<PathBuf, String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .map(|entry| (version_key(&entry.file_name().to_string_lossy()), entry.path()))
        .filter(|((numbers, _), _)| numbers[0] == major)
        .max()
        .map(|(_, path)| path)
        .ok_or_else(|| format!("is broken: {} has no version {major}", folder.display()))
}

/// Sorts by number, and a preview before its release.
fn version_key(version: &str) -> ([u32; 3], bool) {
    let mut numbers = version.split(['.', '-']).map(|number| number.parse().unwrap_or(0));
    ([(); 3].map(|()| numbers.next().unwrap_or(0)), !version.contains('-'))
}
