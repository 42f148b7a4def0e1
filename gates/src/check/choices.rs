//! The policy that a run is held to, from its options, then the project's properties, then the
//! global analyzer configuration.

use clap::ValueEnum;
use sharpgate_verifier::Features;

use super::analyzer_config::{AnalyzerConfig, Entries, Entry};
use super::build::Build;
use super::policy::{AssumptionPolicy, CallSites, Policy, Profile, VerifyPolicy};
use crate::error::{Error, Result};

/// The analyzer options, which hold for a whole compilation.
pub(super) const KEYS: [&str; 3] = ["sharpproof_profile", "sharpproof_features", "sharpproof_mode"];

#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct Choices {
    /// `strict` requires proof and rejects assumptions; `off` checks nothing [default: advisory]
    #[arg(long, value_enum)]
    profile: Option<Profile>,
    /// Which claims to take: effects, contracts or all [default: all]
    #[arg(long)]
    features: Option<Features>,
    /// What an Unknown claim does to the run [default: by the profile]
    #[arg(long, value_enum, value_name = "POLICY")]
    verify_policy: Option<VerifyPolicy>,
    /// What `Contract.Assume` and trusted code do to the run [default: by the profile]
    #[arg(long, value_enum, value_name = "POLICY")]
    assumption_policy: Option<AssumptionPolicy>,
    /// Whether a call's claim to meet a precondition can fail the run [default: enforce]
    #[arg(long, value_enum, value_name = "POLICY")]
    call_sites: Option<CallSites>,
}

impl Choices {
    pub(super) fn of_project(build: &Build, config: &AnalyzerConfig) -> Result<Self> {
        let chosen = Self {
            profile: build.parsed("SharpProofProfile", word)?,
            features: build.parsed("SharpProofFeatures", str::parse)?,
            verify_policy: build.parsed("SharpProofVerifyPolicy", word)?,
            assumption_policy: build.parsed("SharpProofAssumptionPolicy", word)?,
            call_sites: build.parsed("SharpgateCallSites", word)?,
        };
        let alias = build.parsed("SharpProofMode", |text| chosen.mode(text))?;
        Ok(chosen.or(alias.unwrap_or_default()).or(Self::of_config(&config.global).0))
    }

    /// An entry that cannot be used is left out, and returned with the reason.
    pub(super) fn of_config(global: &Entries) -> (Self, Vec<(&Entry, String)>) {
        let (mut chosen, mut refused) = (Self::default(), Vec::new());
        for key in KEYS {
            let Some(entry @ Entry { value, .. }) = global.get(key) else { continue };
            let read = match key {
                "sharpproof_profile" => word(value).map(|it| chosen.profile = Some(it)),
                "sharpproof_features" => value.parse().map(|it| chosen.features = Some(it)),
                _ => chosen.mode(value).map(|it| chosen = it),
            };
            refused.extend(read.err().map(|why| (entry, format!("{key} is '{value}': {why}."))));
        }
        (chosen, refused)
    }

    /// What the deprecated single setting stands for.
    fn mode(self, text: &str) -> Result<Self, String> {
        if self.profile.is_some() || self.features.is_some() {
            return Err("a mode cannot be combined with a profile or features".into());
        }
        let (profile, features) = match &*text.to_ascii_lowercase() {
            "off" => (Profile::Off, Features::All),
            "effects" => (Profile::Advisory, Features::Effects),
            "contracts" => (Profile::Advisory, Features::Contracts),
            "all-experimental" => (Profile::Advisory, Features::All),
            _ => return Err("expected one of off, effects, contracts, all-experimental".into()),
        };
        Ok(Self { profile: Some(profile), features: Some(features), ..Self::default() })
    }

    pub(super) fn or(self, other: Self) -> Self {
        Self {
            profile: self.profile.or(other.profile),
            features: self.features.or(other.features),
            verify_policy: self.verify_policy.or(other.verify_policy),
            assumption_policy: self.assumption_policy.or(other.assumption_policy),
            call_sites: self.call_sites.or(other.call_sites),
        }
    }

    /// On the command line, where to ask for a check is to ask for verification.
    pub(super) fn policy(self) -> Policy {
        let profile = self.profile.unwrap_or(Profile::Advisory);
        let (verify_policy, assumption_policy) = match profile {
            Profile::Strict => (VerifyPolicy::RequireProven, AssumptionPolicy::Error),
            Profile::Advisory | Profile::Off => (VerifyPolicy::Advisory, AssumptionPolicy::Allow),
        };
        Policy {
            profile,
            features: self.features.unwrap_or_default(),
            verify: profile != Profile::Off,
            verify_policy: self.verify_policy.unwrap_or(verify_policy),
            assumption_policy: self.assumption_policy.unwrap_or(assumption_policy),
            call_sites: self.call_sites.unwrap_or(CallSites::Enforce),
        }
    }

    /// In a build, which passes and fails as it would with SharpProof.
    pub(super) fn build_policy(self, build: &Build) -> Result<Policy> {
        let policy = self.or(Self { call_sites: Some(CallSites::Report), ..self }).policy();
        let verify = match (policy.profile, build.switch("SharpProofVerify")?) {
            (Profile::Strict, Some(false)) => {
                return Err(Error::input(
                    "the strict profile always verifies, and SharpProofVerify is false",
                ));
            }
            (Profile::Strict, _) | (Profile::Advisory, Some(true)) => true,
            (Profile::Advisory | Profile::Off, _) => false,
        };
        Ok(Policy { verify, ..policy })
    }
}

fn word<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        format!("expected one of {}", names.join(", "))
    })
}
