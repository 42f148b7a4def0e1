//! What the commands judge with, and where they write. None of them needs a `gates.toml`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Mutex;

use sharpgate_oracles::dotnet::{self, Host, Sdk};
use sharpgate_oracles::fuzz::Tools;
use sharpgate_oracles::subject::{BuiltIn, Failure, Identity, Input, Observation, Subject};
use sharpgate_support::interrupt;

use super::plan::ModeName;
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::output::note;

#[derive(clap::Args, Clone, Copy)]
pub(super) struct DotnetArgs {
    /// Do without .NET even if there is an SDK
    #[arg(long)]
    pub no_dotnet: bool,
}

pub(super) struct Setting {
    pub config: Option<Config>,
    /// The project's folder, or else the working directory.
    pub root: PathBuf,
    pub out: PathBuf,
    pub subject: Box<dyn Subject>,
    pub sdk: Option<Sdk>,
}

impl Setting {
    /// It has no SDK yet.
    pub(super) fn new(globals: &Globals) -> Result<Self> {
        let config = Config::find(globals.config.as_deref())?;
        let subject = config.as_ref().map_or(Ok(Box::new(BuiltIn) as _), Config::subject)?;
        let root = config::project_root(globals.config.as_deref());
        let out = Evidence::folder_of(globals.out.as_deref(), &root);
        show_each_panic_once();
        Ok(Self { config, root, out, subject: Box::new(Interruptible(subject)), sdk: None })
    }

    pub(super) fn with_dotnet(self, mode: ModeName, args: DotnetArgs) -> Result<Self> {
        let needer = mode.needs_dotnet().then(|| format!("the mode {mode}"));
        self.with_sdk(needer.as_deref(), args)
    }

    /// `needer` names what cannot do without one.
    pub(super) fn with_sdk(self, needer: Option<&str>, args: DotnetArgs) -> Result<Self> {
        let sdk = match (needer, args.no_dotnet) {
            (None, true) => None,
            (None, false) => Sdk::find().ok(),
            (Some(needer), true) => {
                return Err(Error::input(format!("{needer} needs .NET; leave out --no-dotnet")));
            }
            (Some(needer), false) => {
                Some(Sdk::find().map_err(|cause| {
                    Error::infrastructure(format!("{needer} needs .NET: {cause}"))
                })?)
            }
        };
        Ok(Self { sdk, ..self })
    }

    pub(super) fn bind(&self, evidence: &mut Evidence) {
        evidence.bind_subject(self.subject.identity());
        if let Some(config) = &self.config {
            evidence.bind_file(&config.path, &config.text);
        }
    }

    /// Of everything but the generator that can change an answer.
    pub(super) fn versions(&self) -> BTreeMap<String, String> {
        let Identity { name, mut versions } = self.subject.identity();
        versions.insert("subject".to_owned(), name);
        versions.insert("gates".to_owned(), env!("CARGO_PKG_VERSION").to_owned());
        versions.extend(self.sdk.iter().map(|sdk| ("dotnet".to_owned(), sdk.version.clone())));
        versions
    }

    /// Lends out the tools, with a .NET host of their own that ends with the work.
    pub(super) fn with_tools<T>(&self, work: impl FnOnce(&mut Tools) -> Result<T>) -> Result<T> {
        let mut host = self.sdk.as_ref().map(Host::start).transpose().map_err(broken)?;
        work(&mut Tools { subject: &*self.subject, host: host.as_mut() })
    }
}

pub(super) fn broken(error: dotnet::Error) -> Error {
    if interrupt::requested() { Error::Interrupted } else { Error::infrastructure(error) }
}

/// Gives up after Ctrl-C, which ends a batch or a reduction at its next question.
struct Interruptible(Box<dyn Subject>);

impl Subject for Interruptible {
    fn identity(&self) -> Identity {
        self.0.identity()
    }

    fn makes_claims(&self) -> bool {
        self.0.makes_claims()
    }

    fn makes_promises(&self) -> bool {
        self.0.makes_promises()
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let observation = (!interrupt::requested()).then(|| self.0.observe(input));
        let uncut = observation.filter(|_| !interrupt::requested());
        uncut.unwrap_or_else(|| Err(Failure::Unavailable("interrupted".to_owned())))
    }
}

/// A panic is a finding here, and reducing one repeats it hundreds of times.
fn show_each_panic_once() {
    let places = Mutex::new(BTreeSet::new());
    std::panic::set_hook(Box::new(move |panic| {
        let place = panic.location().map(ToString::to_string);
        if places.lock().is_ok_and(|mut seen| seen.insert(place)) {
            note(panic);
        }
    }));
}
