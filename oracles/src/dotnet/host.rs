//! The host process: starting it, talking to it, and starting it again.
//!
//! A request is one line, `{"limits": ..., "request": {KIND: ...}}`. Its reply is a list of items,
//! sent in one or more lines. A new kind of request is a [`Request`] variant and a case in
//! `Server.cs`. Both ends ship in one binary, so the protocol has no version.

use std::fs::File;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sharpgate_support::Scratch;
use sharpgate_support::process::{self, Ending, ExchangeError, Session};

use super::analyst::Question;
use super::counterexamples::{Counterexample, Sources};
use super::progress::Death;
use super::{Error, Options, Program, Sdk, assemblies};

/// The host enforces [`Limits`] itself. This is for when it cannot even do that.
const BACKSTOP: Duration = Duration::from_secs(3600);
const START_LIMIT: Duration = Duration::from_secs(300);

/// What one step may use before its program is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Limits {
    /// For one call, JIT included. Being CPU time, it does not depend on the machine's load.
    pub call_cpu_ms: u64,
    /// For a call that sleeps or deadlocks.
    pub call_wall_ms: u64,
    pub compile_cpu_ms: u64,
    /// For one run of analyzers. It is also how long they may sleep or deadlock.
    pub analysis_cpu_ms: u64,
    /// Resident in the whole host.
    pub memory_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            call_cpu_ms: 5_000,
            call_wall_ms: 60_000,
            compile_cpu_ms: 120_000,
            analysis_cpu_ms: 120_000,
            memory_bytes: 2 << 30,
        }
    }
}

/// Of the current host process, for benchmarks. A restart begins again from zero.
#[derive(Clone, Copy, Debug)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request<'a> {
    Usage {},
    Run { programs: Vec<&'a Program>, options: Options },
    Facts(super::facts::Question<'a>),
    Analyst(Question<'a>),
    Open(&'a Sources<'a>),
    Confirm(&'a Counterexample<'a>),
}

/// The items that arrived, and why the rest did not.
pub(super) struct Reply<T> {
    pub items: Vec<T>,
    pub death: Option<Death>,
}

/// One process that uses one core: start a host for each worker. Dropping it ends the process.
pub struct Host {
    pub limits: Limits,
    sdk: Sdk,
    assembly: PathBuf,
    running: Option<Running>,
}

struct Running {
    session: Session,
    progress: File,
}

impl Host {
    /// Compiles the host unless the cache has it, and waits until it answers.
    pub fn start(sdk: &Sdk) -> Result<Self, Error> {
        let assembly = assemblies::host(sdk)?;
        let running = Some(Running::start(sdk, &assembly)?);
        Ok(Self { limits: Limits::default(), sdk: sdk.clone(), assembly, running })
    }

    /// The cached assembly. `SharpProof.Attributes.dll` is in the same folder.
    pub fn assembly(&self) -> &std::path::Path {
        &self.assembly
    }

    pub fn usage(&mut self) -> Result<Usage, Error> {
        match self.ask(&Request::Usage {})?.items[..] {
            [(micros, resident_bytes)] => {
                Ok(Usage { cpu: Duration::from_micros(micros), resident_bytes })
            }
            _ => Err(Error::Tool("the .NET host died while it was idle".to_owned())),
        }
    }

    pub(super) fn ask<T: DeserializeOwned>(
        &mut self,
        request: &Request,
    ) -> Result<Reply<T>, Error> {
        // It is put back only after a whole reply, so that no stale line can be read later.
        let mut running = match self.running.take() {
            Some(running) => running,
            None => Running::start(&self.sdk, &self.assembly)?,
        };
        let mut items = Vec::new();
        let mut line = encode(request, self.limits);
        let (ending, stderr) = loop {
            match running.session.exchange(&std::mem::take(&mut line), BACKSTOP) {
                Ok(reply) => {
                    let part: Part<T> = serde_json::from_slice(&reply).map_err(|cause| {
                        Error::Tool(format!("the .NET host's reply is malformed: {cause}"))
                    })?;
                    items.extend(part.items);
                    if !part.more {
                        self.running = Some(running);
                        return Ok(Reply { items, death: None });
                    }
                }
                Err(ExchangeError::Ended { ending: Ending::Interrupted, .. }) => {
                    return Err(Error::Interrupted);
                }
                Err(ExchangeError::Ended { ending, stderr }) => break (Some(ending), stderr),
                Err(ExchangeError::ReplyTooLong) => break (None, String::new()),
            }
        };
        let death = Death::read(&running.progress, ending, &stderr).map_err(|cause| {
            Error::Tool(format!("the .NET host's progress file is unreadable: {cause}"))
        })?;
        Ok(Reply { items, death: Some(death) })
    }
}

impl Running {
    fn start(sdk: &Sdk, assembly: &std::path::Path) -> Result<Self, Error> {
        let scratch = Scratch::new().map_err(Error::at(&std::env::temp_dir()))?;
        let note = scratch.path().join("progress");
        let progress = File::create_new(&note).map_err(Error::at(&note))?;
        let mut command = sdk.exec(assembly);
        // Profile-guided recompilation makes Roslyn about a fifth faster, and is dear. A threshold
        // (in hexadecimal) keeps it to the hot methods. It does not apply to the programs we run.
        command.env("DOTNET_TC_CallCountThreshold", "800");
        command.args([&sdk.roslyn(), &sdk.references]).arg(&note);
        let failed = |cause: &dyn std::error::Error| {
            Error::Tool(format!("the .NET host {} did not start: {cause}", assembly.display()))
        };
        let mut session = Session::start(&mut command, process::Limits::default())
            .map_err(|cause| failed(&cause))?;
        match session.exchange(&encode(&Request::Usage {}, Limits::default()), START_LIMIT) {
            // Both ends have the file open now, so its name can go and nothing is left behind.
            Ok(_) => Ok(Self { session, progress }),
            Err(ExchangeError::Ended { ending: Ending::Interrupted, .. }) => {
                Err(Error::Interrupted)
            }
            Err(cause) => Err(failed(&cause)),
        }
    }
}

#[derive(Deserialize)]
struct Part<T> {
    items: Vec<T>,
    /// An empty line asks for the next part.
    more: bool,
}

fn encode(request: &Request, limits: Limits) -> Vec<u8> {
    #[derive(Serialize)]
    struct Line<'a> {
        limits: Limits,
        request: &'a Request<'a>,
    }
    serde_json::to_vec(&Line { limits, request }).expect("every key is a string")
}
