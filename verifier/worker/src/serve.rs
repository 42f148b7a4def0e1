//! The worker: a sealed artifact in, a sealed response out. It reads no source.

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use sharpgate_verifier::Reason;
use sharpgate_verifier::stages::{Bench, Cache, Verdict};

use crate::CacheUse;
use crate::cache::Folder;
use crate::protocol::{self, Answer, Artifact, INVALID_REQUEST, MANIFEST_MISMATCH, Response};
use crate::schedule::{Schedule, Unfinished};
use crate::seal::{self, seal};

/// What the worker may use. None of it can change a verdict, so none of it is sealed.
#[derive(Default)]
pub struct Resources {
    pub jobs: usize,
    pub cache: Option<PathBuf>,
    pub cache_bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("the artifact is unusable: {0}")]
    Invalid(String),
    #[error("the artifact's code does not make the claims of its manifest")]
    Mismatch,
    #[error("cannot start a thread: {0}")]
    NoThread(#[from] std::io::Error),
}

impl Refusal {
    pub fn exit_code(&self) -> u8 {
        match self {
            Self::Invalid(_) => INVALID_REQUEST,
            Self::Mismatch => MANIFEST_MISMATCH,
            Self::NoThread(_) => 3,
        }
    }
}

/// Threads may still be in the solver when it returns, so the caller must exit at once.
pub fn serve(input: &[u8], resources: Resources) -> Result<Vec<u8>, Refusal> {
    let (Artifact { tool, effort, limits, manifest, code }, artifact_sha256) =
        seal::open(input).map_err(|broken| Refusal::Invalid(broken.to_string()))?;
    if tool != protocol::tool() {
        return Err(Refusal::Invalid(format!("it is for {tool}, not {}", protocol::tool())));
    }
    let kinds = manifest.callables.iter().map(|it| it.claims.iter().map(|it| it.kind).collect());
    if !code.asks(&Vec::from_iter(kinds)) {
        return Err(Refusal::Mismatch);
    }
    let jobs = NonZero::new(resources.jobs).or_else(|| std::thread::available_parallelism().ok());
    let schedule = Schedule {
        lanes: jobs.map_or(1, NonZero::get),
        each: limits.method_milliseconds.map_or(Duration::MAX, Duration::from_millis),
        all: Duration::from_millis(limits.project_milliseconds),
    };
    let folder = resources.cache.map(|path| Arc::new(Folder(path)));
    let (bench, shared) = (Bench::new(code, effort), folder.clone());
    let judge = move |index| bench.judge(index, shared.as_deref().map(|it| it as &dyn Cache));
    let results = schedule.run(manifest.callables.len(), judge)?;

    let (mut answers, mut cache) = (Vec::new(), CacheUse::default());
    for (callable, result) in manifest.callables.into_iter().zip(results) {
        let (verdicts, used) = result.unwrap_or_else(|why| {
            (vec![unfinished(why); callable.claims.len()], CacheUse::default())
        });
        cache.hits += used.hits;
        cache.misses += used.misses;
        cache.written += used.written;
        let judged = callable.claims.into_iter().zip(verdicts);
        answers.extend(judged.map(|(claim, verdict)| Answer { claim: claim.id, verdict }));
    }
    if let Some(folder) = folder.filter(|_| cache.written > 0) {
        folder.trim(resources.cache_bytes);
    }
    Ok(seal(&Response { artifact_sha256, answers, cache }).bytes)
}

fn unfinished(why: Unfinished) -> Verdict {
    let (reason, detail) = match why {
        Unfinished::Overdue => (Reason::MethodTimeout, "The callable's time ran out.".to_owned()),
        Unfinished::OutOfTime => (Reason::ProjectTimeout, "The project's time ran out.".to_owned()),
        Unfinished::Panicked(message) => {
            (Reason::InfrastructureFailure, format!("The verifier panicked: {message}."))
        }
    };
    Verdict::unknown(reason, detail, None)
}
