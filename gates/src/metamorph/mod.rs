//! `gates metamorph`: rewrites code without changing its meaning, and reports where an analyzer
//! changes its answer.
//!
//! The [`gate`] has a [`search`] make variants, and [`matching`] tells what differs. Each new
//! difference is [`examine`]d: confirmed as a [`pair`], [`reduce`]d and [`saved`].

mod choice;
mod edit;
mod examine;
mod gate;
pub(crate) mod known;
mod markdown;
mod matching;
mod packing;
mod pair;
mod reduce;
pub(crate) mod replay;
mod report;
mod rules;
pub(crate) mod saved;
mod search;
mod settings;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeSet;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sharpgate_generators::rewrites::{ALL_REWRITES, BASELINE, Rewrite};
use sharpgate_oracles::dotnet::{self, AnalyzerSource, Analyzers, Sdk};
use sharpgate_oracles::subject::{RoslynAnalyzers, Subject};
use sharpgate_support::read_text;

use self::examine::Examiner;
use self::gate::{Gate, shown_name};
use self::known::{Key, Known};
use self::report::Report;
use self::rules::Rules;
pub(crate) use self::settings::Settings;
use crate::cli::Globals;
use crate::config::{self, Config};
use crate::error::{Error, Result};
use crate::evidence::Evidence;
use crate::inputs::{self, Case, CompilerOptions, InputArguments};
use crate::output::Answer;

pub(crate) const GATE: &str = "metamorph";
/// Beside the evidence. It is hidden, or a project above it would compile the C# files in it.
const FINDINGS: &str = ".metamorph-findings";
/// Beside `gates.toml`.
const USUAL_BASELINE: &str = "metamorph-baseline.json";
const USUAL_BUDGET: u32 = 1000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// An analyzer's DLL or .csproj, or `sdk` for the SDK's CA rules (repeatable)
    /// [default: the subject of gates.toml, or else sdk]
    #[arg(long = "analyzer", value_name = "DLL")]
    analyzers: Vec<AnalyzerSource>,
    /// Run only these rules
    #[arg(long, value_name = "ID,...", value_delimiter = ',')]
    rules: Vec<String>,
    /// Apply only these rewrites
    #[arg(long, value_name = "KEY,...", value_delimiter = ',', value_parser = rewrite_key)]
    rewrites: Vec<String>,
    /// Also report likely limitations, such as a diagnostic lost behind a temporary
    #[arg(long)]
    all: bool,
    /// Judge style rules like the others, and not for crashes only
    #[arg(long)]
    style_rules: bool,
    /// How many sites of each compilation get a variant of their own [default: 1000]
    #[arg(long, value_name = "N")]
    budget: Option<NonZeroU32>,
    /// Save time by leaving out the analyzers that are silent on a pack of a snippet's variants
    /// [default: true for the SDK's rules alone]
    #[arg(long, value_name = "BOOL")]
    packing: Option<bool>,
    /// CPU time after which one analysis is a hang [default: 10, and 1 for each kB of source]
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<NonZeroU32>,
    /// The known findings [default: metamorph-baseline.json beside gates.toml, if it exists]
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Add the new findings to the baseline, and drop its stale entries
    #[arg(long)]
    update_baseline: bool,
    #[command(flatten)]
    inputs: InputArguments,
}

fn rewrite_key(word: &str) -> Result<String, String> {
    let keys = Vec::from_iter(ALL_REWRITES.iter().map(|rewrite| rewrite.key()));
    keys.contains(&word).then(|| word.to_owned()).ok_or(format!("choose from {}", keys.join(", ")))
}

pub(crate) fn run(args: &Args, globals: &Globals) -> Result<Answer> {
    let root = &config::project_root(globals.config.as_deref());
    Evidence::begin(GATE, globals.out.as_deref(), root)?.record(|evidence| {
        let report = judge(args, globals, root, evidence)?;
        Ok((Answer::new(report.exit(), &report, text::report(&report, evidence.path())), report))
    })
}

fn judge(args: &Args, globals: &Globals, root: &Path, evidence: &mut Evidence) -> Result<Report> {
    let config = Config::find(globals.config.as_deref())?;
    let settings = config.as_ref().map(|it| it.metamorph.clone()).unwrap_or_default();
    if args.analyzers.is_empty() && config.as_ref().is_some_and(Config::has_command_subject) {
        return Err(Error::input(
            "the subject is a command, and `gates metamorph` tests only Roslyn analyzers\n\
             Name one with --analyzer, or run `gates fuzz --mode metamorphic`.",
        ));
    }
    let known = args.known(&settings, root)?;
    let cases = inputs::load(&args.inputs, config.as_ref())?;
    bind(evidence, config.as_ref(), &known, &cases)?;

    let sdk = Sdk::find().map_err(Error::infrastructure)?;
    let config = config.filter(|it| args.analyzers.is_empty() && it.has_analyzer_subject());
    let configured = config.as_ref().map(Config::analyzers).transpose()?.flatten();
    let named = args.named_analyzers(configured.as_ref())?;
    let analyzers =
        Analyzers { sources: inputs::built(named.sources.clone())?, rules: named.rules };
    let assemblies = analyzers.paths(&sdk)?.iter().map(|it| it.display().to_string()).collect();
    let subject = RoslynAnalyzers::load(&sdk, analyzers, dotnet::Settings::default())?
        .with_time_limit(args.timeout.map(|it| Duration::from_secs(it.get().into())));
    // Each input has its own settings, but the configured ones are part of the subject's identity.
    let compiler = config.as_ref().map(Config::compiler_settings).transpose()?;
    evidence.bind_subject(subject.with_settings(compiler.unwrap_or_default()).identity());

    let folder = evidence.path().with_file_name(FINDINGS);
    if folder.exists() {
        let failed = |cause| Error::infrastructure(format!("{}: {cause}", folder.display()));
        std::fs::remove_dir_all(&folder).map_err(failed)?;
    }
    let (rules, configured) = (Rules(subject.analyzers()), configured.is_some());
    // A pack changes namespaces, which only the SDK's rules have been shown not to mind.
    let packs = args.packing.unwrap_or(named.sources == [AnalyzerSource::Sdk]);
    let gate = Gate {
        subject: &subject,
        examiner: Examiner {
            sdk: &sdk,
            rules,
            sources: named.sources,
            assemblies,
            configured,
            folder: &folder,
        },
        rewrites: &args.chosen_rewrites(),
        budget: args.budget.or(settings.budget).map_or(USUAL_BUDGET, u32::from),
        packs,
        shows_all: args.all,
        judges_style: args.style_rules || settings.style_rules,
        exemptions: &settings.exemptions,
        known: &known,
    };
    let (mut report, seen) = gate.run(&cases)?;
    report.selection = args.selection();
    args.reconcile(&known, &cases, &seen, &mut report)?;
    Ok(report)
}

fn bind(
    evidence: &mut Evidence,
    config: Option<&Config>,
    known: &Known,
    cases: &[Case],
) -> Result<()> {
    if let Some(config) = config {
        evidence.bind_file(&config.path, &config.text);
    }
    if let Some(path) = known.path.as_deref().filter(|path| path.exists()) {
        evidence.bind_file(path, &read_text(path).map_err(Error::input)?);
    }
    for case in cases {
        for (at, file) in case.unit.files.iter().enumerate() {
            match shown_name(case, Some(at)) {
                name if Path::new(&name).is_file() && !case.fixed[at] => {
                    evidence.bind_file(Path::new(&name), &file.text);
                }
                name => evidence.bind_input(name, &file.text),
            }
        }
    }
    Ok(())
}

impl Args {
    /// Their paths are absolute, and their projects are not built yet.
    fn named_analyzers(&self, configured: Option<&Analyzers>) -> Result<Analyzers> {
        let mut named = configured.cloned().unwrap_or(Analyzers {
            sources: if self.analyzers.is_empty() {
                vec![AnalyzerSource::Sdk]
            } else {
                self.analyzers.clone()
            },
            rules: Vec::new(),
        });
        if !self.rules.is_empty() {
            named.rules = self.rules.iter().map(|id| id.trim().to_owned()).collect();
        }
        for source in &mut named.sources {
            if let AnalyzerSource::Dll(path) = source {
                *path = std::path::absolute(&*path).map_err(Error::input)?;
            }
        }
        Ok(named)
    }

    fn chosen_rewrites(&self) -> Vec<&'static dyn Rewrite> {
        ALL_REWRITES.iter().copied().filter(|it| self.applies(it.key())).collect()
    }

    fn applies(&self, key: &str) -> bool {
        self.rewrites.is_empty() || key == BASELINE || self.rewrites.iter().any(|it| it == key)
    }

    fn known(&self, settings: &Settings, root: &Path) -> Result<Known> {
        let named = self.baseline.clone().or(settings.baseline.as_ref().map(|it| root.join(it)));
        let usual =
            Some(root.join(USUAL_BASELINE)).filter(|it| self.update_baseline || it.exists());
        named.or(usual).map_or(Ok(Known::default()), |it| Known::read(it, self.update_baseline))
    }

    fn selection(&self) -> Vec<&'static str> {
        let options = [
            ("PATH", !self.inputs.is_empty()),
            ("--analyzer", !self.analyzers.is_empty()),
            ("--rules", !self.rules.is_empty()),
            ("--rewrites", !self.rewrites.is_empty()),
            ("--framework", self.inputs.framework.is_some()),
            ("compiler options", self.inputs.compiler != CompilerOptions::default()),
            ("--budget", self.budget.is_some()),
            ("--baseline", self.baseline.is_some()),
            ("--update-baseline", self.update_baseline),
        ];
        options.into_iter().filter(|(_, is_given)| *is_given).map(|(name, _)| name).collect()
    }

    /// Finds the stale entries among those that this run could have seen, and updates the file.
    fn reconcile(
        &self,
        known: &Known,
        cases: &[Case],
        seen: &BTreeSet<Key>,
        report: &mut Report,
    ) -> Result<()> {
        let Some(path) = &known.path else { return Ok(()) };
        report.baseline = Some(path.display().to_string());
        let names = |case: &Case| {
            let files = (0..case.unit.files.len()).map(Some).chain([None]);
            Vec::from_iter(files.map(|file| known.stored_name(&shown_name(case, file))))
        };
        let files = BTreeSet::from_iter(cases.iter().flat_map(names));
        let is_broken = |case: &&Case| report.not_compiling.iter().any(|it| it.file == case.name);
        let mut left_out = BTreeSet::from_iter(cases.iter().filter(is_broken).flat_map(names));
        left_out.extend(report.not_parsed.iter().map(|it| known.stored_name(&it.file)));
        let was_sought = |key: &Key| {
            (self.inputs.is_empty() || files.contains(&key.file) || !known.may_exist(key))
                && !left_out.contains(&key.file)
                && (self.rules.is_empty()
                    || self.rules.iter().any(|it| it.eq_ignore_ascii_case(&key.rule)))
                && self.applies(&key.rewrite)
        };
        report.stale = known.keys.difference(seen).filter(|it| was_sought(it)).cloned().collect();
        // A run that checked nothing would otherwise empty the file.
        if self.update_baseline && report.variants > 0 {
            let mut keys = known.keys.clone();
            keys.retain(|key| !report.stale.contains(key));
            for finding in &report.findings {
                let key = |file: &String| {
                    known.stored(&Key { file: file.clone(), ..finding.key.clone() })
                };
                keys.extend(finding.also.iter().chain([&finding.key.file]).map(key));
            }
            known.save(keys)?;
            report.baseline_updated = true;
        }
        Ok(())
    }
}
