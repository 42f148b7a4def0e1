//! `gates setup` with stand-in installers, which link to the machine's real SDK.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};

use sharpgate_oracles::dotnet::Sdk;

use crate::project::{Project, Run};

/// A machine with no .NET, and only what [`Self::tool`] puts on its path.
pub(crate) struct Bare(pub Project);

impl Bare {
    pub(crate) fn new() -> Self {
        Self(Project::new())
    }

    /// The script logs its arguments, and has the real path and the real SDK in `$sdk`.
    pub(crate) fn tool(&self, path: &str, script: &str) {
        let sdk = Sdk::find().unwrap_or_else(|missing| panic!("{missing}")).root;
        let (search, log) = (std::env::var("PATH").unwrap(), self.0.path("log"));
        let (sdk, log) = (sdk.display(), log.display());
        let head = format!("#!/bin/sh\nPATH='{search}'\nexport sdk='{sdk}'\necho \"$@\" >>'{log}'");
        self.0.write(path, format!("{head}\n{script}\n"));
        fs::set_permissions(self.0.path(path), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.0.command(arguments);
        command.env("PATH", self.0.path("bin")).env_remove("DOTNET_ROOT");
        command.env("SHARPGATE_CACHE", self.0.path("cache, é 1")).env("LC_ALL", "tr_TR.UTF-8");
        command
    }

    pub(crate) fn gates(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    fn log(&self) -> Vec<String> {
        fs::read_to_string(self.0.path("log")).unwrap().lines().map(str::to_owned).collect()
    }
}

const FILL_PREFIX: &str = r#"until [ "$1" = --prefix ]; do shift; done
[ ! -e "$2" ] && mkdir -p "$2/lib" && ln -s "$sdk" "$2/lib/dotnet""#;

#[test]
fn it_recovers_from_an_interruption_and_installs_once_however_often_it_runs() {
    let machine = Bare::new();
    machine.tool("bin/conda", &format!("{FILL_PREFIX}\nkill -s INT $PPID\nsleep 60"));
    machine.gates(&["setup"]).exits(130);
    machine.gates(&["doctor"]).exits(3).says("no .NET SDK");

    machine.tool("bin/micromamba", &format!("sleep 0.3\n{FILL_PREFIX}"));
    let start = || {
        let mut command = machine.command(&["setup", "--format", "json"]);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for child in [start(), start()] {
        let run = Run::from(child.wait_with_output().unwrap()).exits(0);
        assert_eq!(run.json()["sdk"]["version"], Sdk::find().unwrap().version);
    }
    machine.gates(&["setup"]).exits(0).says("from the cache");
    let log = machine.log();
    assert_eq!(log.len(), 2, "{log:?}");
    assert!(log[1].contains("--channel conda-forge") && log[1].contains("dotnet-sdk==10."));
}

#[test]
fn without_conda_it_runs_microsofts_installer() {
    let machine = Bare::new();
    machine
        .gates(&["setup"])
        .exits(3)
        .says("no micromamba, mamba or conda")
        .says("`curl` was not found");

    machine.tool("bin/bash", r#"exec sh "$@""#);
    let downloading =
        |script| format!(r#"until [ "$1" = --output ]; do shift; done; echo '{script}' >"$2""#);
    machine.tool("bin/curl", &downloading("echo disk full >&2; exit 1"));
    machine.gates(&["setup"]).exits(3).says("disk full");
    machine.tool("bin/curl", &downloading("exit 0"));
    machine.gates(&["setup"]).exits(3).says("after installing");
    let link =
        r#"until [ "$1" = --install-dir ]; do shift; done; mkdir -p "${2%/*}"; ln -s "$sdk" "$2""#;
    machine.tool("bin/curl", &downloading(link));
    machine.gates(&["setup"]).exits(0).says("from the cache");
    assert!(machine.log().last().unwrap().contains("--version 10."));
}
