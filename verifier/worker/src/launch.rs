//! Starts the worker under its limits, and hands it the artifact.

use std::process::Command;
use std::time::Duration;

use sharpgate_csharp::Compilation;
use sharpgate_support::process::{self, StartError, Started};
use sharpgate_support::sha256_hex;
use sharpgate_verifier::Options;
use sharpgate_verifier::stages::{Discovered, Selected};

use crate::accept::{Accepted, accept};
use crate::documents::Request;
use crate::protocol::{self, Artifact, Callable, Claim, Manifest, Source};
use crate::seal::seal;
use crate::{Fault, Limits, Run, Settings};

/// From the polite stop to the kill, which falls on the final deadline.
const STOPPING: Duration = Duration::from_millis(100);
const LONGEST_RESPONSE: usize = 1 << 30;

/// Each query has a fresh Z3 context of several megabytes. If glibc keeps those pages between
/// queries, a file of small proofs takes about a fifth less time.
const KEEP_FREED_PAGES: [(&str, &str); 2] =
    [("MALLOC_MMAP_THRESHOLD_", "33554432"), ("MALLOC_TRIM_THRESHOLD_", "67108864")];

/// Lowers on the current rayon pool, whose threads need large stacks. Starts no process unless
/// there is a claim.
pub fn verify(code: &Compilation, options: &Options, settings: &Settings) -> Run {
    let found = Discovered::new(code, options);
    let manifest = manifest(code, &found);
    let mut request = Request::new(settings);
    let answered = match manifest.claims().next() {
        None => Ok(Accepted::none(&found)),
        Some(_) => consult(&found, &manifest, settings, &mut request),
    };
    Run::new(&found, manifest, request, answered)
}

fn manifest(code: &Compilation, found: &Discovered<'_>) -> Manifest {
    let sources = (code.trees().iter())
        .map(|tree| Source { file: tree.path().to_owned(), sha256: sha256_hex(tree.text()) });
    let callable = |Selected { identity, name, location, kinds }: Selected<'_>| {
        let claims = identity.claims.iter().cloned().zip(kinds);
        Callable {
            id: identity.callable.clone(),
            method: name.to_owned(),
            file: location.file,
            line: location.start.line,
            claims: claims.map(|(id, kind)| Claim { id, kind }).collect(),
        }
    };
    Manifest { sources: sources.collect(), callables: found.callables().map(callable).collect() }
}

fn consult(
    found: &Discovered<'_>,
    manifest: &Manifest,
    settings: &Settings,
    request: &mut Request,
) -> Result<Accepted, Fault> {
    // It loads Z3 while the code is lowered.
    let worker = start(settings)?;
    let Settings { effort, limits, .. } = *settings;
    let (tool, code) = (protocol::tool(), found.lower());
    let artifact = seal(&Artifact { tool, effort, limits, manifest: manifest.clone(), code });
    request.artifact_sha256 = Some(artifact.sha256.clone());
    let output = worker.finish(artifact.bytes, time_to_answer(limits), STOPPING);
    accept(found, manifest, &artifact.sha256, output)
}

fn time_to_answer(limits: Limits) -> Duration {
    let last = limits.project_milliseconds.saturating_add(limits.grace_milliseconds);
    let project = Duration::from_millis(limits.project_milliseconds);
    Duration::from_millis(last).saturating_sub(STOPPING).max(project)
}

fn start(settings: &Settings) -> Result<Started, Fault> {
    let mut command = Command::new(&settings.worker.0);
    command.args(&settings.worker.1).arg(format!("--jobs={}", settings.jobs));
    command.envs(KEEP_FREED_PAGES);
    if let Some(folder) = &settings.cache {
        command.arg(format!("--cache-bytes={}", settings.cache_bytes)).arg("--cache").arg(folder);
    }
    let memory = process::MEASURES_MEMORY.then_some(settings.limits.memory_bytes);
    let limits = process::Limits { output: LONGEST_RESPONSE, memory };
    Started::new(&mut command, limits).map_err(|error| match error {
        StartError::Uncontained { .. } => Fault::Uncontained(error.to_string()),
        _ => Fault::NotStarted(error.to_string()),
    })
}
