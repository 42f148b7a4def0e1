//! What the worker may spend, and its cache: from the options, and then the project's properties.

use std::num::{NonZeroU16, NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use sharpgate_worker::Settings;

use super::build::Build;
use super::policy::{Policy, VerifyPolicy};
use crate::cli::Globals;
use crate::error::{Error, Result};

const LONGEST_GRACE: u64 = 300_000;

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Resources")]
pub(super) struct Resources {
    /// Z3 resource units for one query [default: 3000000]
    #[arg(long, value_name = "N")]
    query_rlimit: Option<NonZeroU32>,
    /// Z3 resource units for one callable [default: 20000000]
    #[arg(long, value_name = "N")]
    method_rlimit: Option<NonZeroU32>,
    /// Time for one callable [default: no limit]
    #[arg(long, value_name = "N")]
    method_milliseconds: Option<NonZeroU64>,
    /// Time for all of them [default: 300000]
    #[arg(long, value_name = "N")]
    project_milliseconds: Option<NonZeroU64>,
    /// How much later the worker is killed [default: 1000]
    #[arg(long, value_name = "N")]
    grace_milliseconds: Option<NonZeroU64>,
    /// The worker's resident memory [default: 2 GiB]
    #[arg(long, value_name = "N")]
    memory_bytes: Option<NonZeroU64>,
    /// Keep counterexamples in this folder, unless proof is required
    #[arg(long, value_name = "DIR")]
    cache: Option<PathBuf>,
    /// The most that the cache may hold [default: 512 MiB]
    #[arg(long, value_name = "N")]
    cache_bytes: Option<NonZeroU64>,
}

impl Resources {
    /// Those of a build, which has a cache while it verifies.
    pub(super) fn in_build(build: &Build, policy: &Policy) -> Result<Self> {
        let is_enabled = build.switch("SharpProofVerifyCacheEnabled")?.unwrap_or(true);
        let cache = build.path("SharpProofVerifyCacheDirectory");
        Ok(Self { cache: cache.filter(|_| is_enabled && policy.verify), ..Self::default() })
    }

    pub(super) fn settings(
        &self,
        build: &Build,
        policy: &Policy,
        globals: &Globals,
    ) -> Result<Settings> {
        let mut settings = crate::worker::settings(globals)?;
        let Settings { effort, limits, cache_bytes, .. } = &mut settings;
        let units = |option: Option<NonZeroU32>, name| {
            Ok::<_, Error>(option.or(build.parsed(name, str::parse)?).map(u32::from))
        };
        let amount = |option: Option<NonZeroU64>, name| {
            Ok::<_, Error>(option.or(build.parsed(name, str::parse)?).map(u64::from))
        };
        set(&mut effort.query_rlimit, units(self.query_rlimit, "SharpProofVerifyQueryRlimit")?);
        set(&mut effort.method_rlimit, units(self.method_rlimit, "SharpProofVerifyMethodRlimit")?);
        limits.method_milliseconds =
            amount(self.method_milliseconds, "SharpProofVerifyMethodWallTimeMilliseconds")?;
        for (field, option, name) in [
            (
                &mut limits.project_milliseconds,
                self.project_milliseconds,
                "SharpProofVerifyProjectWallTimeMilliseconds",
            ),
            (
                &mut limits.grace_milliseconds,
                self.grace_milliseconds,
                "SharpProofVerifyTerminationGraceMilliseconds",
            ),
            (
                &mut limits.memory_bytes,
                self.memory_bytes,
                "SharpProofVerifyProcessMemoryLimitBytes",
            ),
            (cache_bytes, self.cache_bytes, "SharpProofVerifyCacheMaximumBytes"),
        ] {
            set(field, amount(option, name)?);
        }
        let lanes = build.parsed("SharpProofVerifyMaxParallelism", str::parse::<NonZeroU16>)?;
        set(&mut settings.jobs, globals.jobs.or(lanes.map(u16::from)).map(usize::from));
        let is_fresh = policy.verify_policy == VerifyPolicy::RequireProven;
        settings.cache = self.cache.clone().filter(|_| !is_fresh);
        contradiction(&settings).map_or(Ok(settings), |why| Err(Error::input(why)))
    }
}

fn set<T>(field: &mut T, value: Option<T>) {
    if let Some(value) = value {
        *field = value;
    }
}

fn contradiction(Settings { effort, limits, .. }: &Settings) -> Option<String> {
    let (method, project) = (limits.method_milliseconds.unwrap_or(0), limits.project_milliseconds);
    let pairs = [
        ("a query's rlimit", effort.query_rlimit.into(), "a method's", effort.method_rlimit.into()),
        ("a method's time", method, "the project's", project),
        ("the grace", limits.grace_milliseconds, "the longest", LONGEST_GRACE),
    ];
    let (part, amount, whole, most) = pairs.into_iter().find(|pair| pair.1 > pair.3)?;
    Some(format!("{part}, {amount}, is more than {whole}, {most}"))
}
