//! Each speed target beside its baseline, from one run: `cargo bench --bench speed [-- PART...]`,
//! where a part is `metamorph`, `claims`, `workers` or `memory`.
//!
//! It reports CPU time with children included, which criterion cannot measure. A run is timed
//! whole, with its start and the reduction of its findings.

mod usage;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use sharpgate_oracles::dotnet::{Analyst, AnalyzerSource, Analyzers, Sdk};

use usage::{CHILDREN, OWN, cpu_seconds, mebibytes};

const SNIPPETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/analyzers");
const ONE_RULE: &str = "CA1309";
const CSC_SAMPLES: usize = 8;
const CASES: u32 = 200;

type Fallible<T = ()> = Result<T, Box<dyn Error>>;

struct Run {
    evidence: Value,
    seconds: f64,
    cpu_seconds: f64,
    /// Of `gates` and its hosts together, sampled at even steps of the clock.
    resident_mebibytes: Vec<f64>,
}

fn main() -> Fallible {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let parts = BTreeMap::from([
        ("claims", claims as fn() -> Fallible),
        ("memory", memory),
        ("metamorph", metamorph),
        ("workers", workers),
    ]);
    if let Some(name) = named.iter().find(|it| !parts.contains_key(it.as_str())) {
        return Err(format!("there is no part named {name}").into());
    }
    parts
        .iter()
        .filter(|it| named.is_empty() || named.contains(&it.0.to_string()))
        .try_for_each(|it| it.1())
}

fn show(what: &str, measured: f64, target: f64, basis: String) {
    let standing = if measured >= target { "met" } else { "MISSED" };
    println!("{what:44} {measured:7.2} of {target:5} {standing:6}  {basis}");
}

fn metamorph() -> Fallible {
    let csc = csc_seconds()?;
    let one_rule = format!("--rules={ONE_RULE}");
    let rows = [
        ("all rules", None, 150.0),
        ("all rules, no packing", Some("--packing=false"), 40.0),
        ("one rule", Some(one_rule.as_str()), 300.0),
    ];
    let mut findings = Vec::new();
    for (label, option, target) in rows {
        let line = ["metamorph", "--analyzer=sdk", "--jobs=1", "--each-file", SNIPPETS];
        let run = gates(&Vec::from_iter(line.into_iter().chain(option)), "metamorph")?;
        let variants = run.number("/variants")?;
        let (each, memory) = (run.cpu_seconds / variants, run.memory());
        let basis = format!(
            "{:.1} ms for each of {variants}, csc {:.0} ms; {memory}",
            1e3 * each,
            1e3 * csc
        );
        show(&format!("metamorph, {label}: times csc"), csc / each, target, basis);
        findings.push(run.evidence["findings"].as_array().ok_or("no findings")?.len() as f64);
    }
    let basis = format!("{} with packing, {} without", findings[0], findings[1]);
    show("metamorph: share of findings kept", findings[0] / findings[1], 1.0, basis);
    Ok(())
}

fn claims() -> Fallible {
    for mode in ["positive", "negative"] {
        let run = campaign(mode, CASES, 1)?;
        let (claims, bytes) = (run.counter("answered")?, run.number("/median_bytes")?);
        let basis = format!("{claims} claims, in programs of {bytes} bytes");
        show(&format!("{mode}: claims per CPU-second"), claims / run.cpu_seconds, 200.0, basis);
        let reached = run.counter("reached-solver")?;
        show(
            &format!("{mode}: share that reach Z3"),
            reached / claims,
            0.5,
            format!("{reached} claims"),
        );
    }
    Ok(())
}

/// This one reads the clock, so it needs two free cores.
fn workers() -> Fallible {
    let (one, two) = (campaign("negative", 2 * CASES, 1)?, campaign("negative", 2 * CASES, 2)?);
    let basis = format!("{:.1} s with one, {:.1} s with two", one.seconds, two.seconds);
    show("negative: two workers against one", one.seconds / two.seconds, 1.7, basis);
    Ok(())
}

fn memory() -> Fallible {
    println!("negative, {} cases: {}", 10 * CASES, campaign("negative", 10 * CASES, 1)?.memory());
    Ok(())
}

fn campaign(mode: &str, cases: u32, jobs: u32) -> Fallible<Run> {
    let line = format!("fuzz --mode {mode} --seed 1 --cases {cases} --jobs {jobs} --no-dotnet");
    let run = gates(&Vec::from_iter(line.split(' ')), &format!("fuzz-{mode}"))?;
    match run.evidence["status"] == "passed" {
        true => Ok(run),
        false => Err(format!("only a passing campaign is worth timing: {}", run.evidence).into()),
    }
}

fn gates(arguments: &[&str], gate: &str) -> Fallible<Run> {
    let folder = tempfile::tempdir()?;
    let mut gates = Command::new(env!("CARGO_BIN_EXE_gates"));
    gates.args(arguments).arg("--out=.").current_dir(&folder).stdout(Stdio::null());
    let (start, mut gates) = (Instant::now(), gates.stderr(Stdio::null()).spawn()?);
    // `gates` does not wait for the hosts that it ends, so their time never reaches ours.
    let (mut times, mut resident_mebibytes) = (BTreeMap::new(), Vec::new());
    while gates.try_wait()?.is_none() {
        let living = family_of(gates.id());
        times.extend(living.iter().filter_map(|it| Some((it.clone(), cpu_seconds(it, OWN)?))));
        let sizes = living.iter().filter_map(|it| mebibytes(it, "VmRSS"));
        resident_mebibytes.extend(sizes.reduce(|a, b| a + b));
        std::thread::sleep(Duration::from_millis(50));
    }
    let seconds = start.elapsed().as_secs_f64();
    let evidence = serde_json::from_slice(&fs::read(folder.path().join(format!("{gate}.json")))?)?;
    Ok(Run { evidence, seconds, cpu_seconds: times.values().sum(), resident_mebibytes })
}

fn family_of(process: u32) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    let children = String::from_iter(lists);
    children.split_whitespace().map(String::from).chain([process.to_string()]).collect()
}

impl Run {
    fn number(&self, pointer: &str) -> Fallible<f64> {
        let number = self.evidence.pointer(pointer).and_then(Value::as_f64);
        Ok(number.filter(|&it| it > 0.0).ok_or(format!("no {pointer} in {}", self.evidence))?)
    }

    fn counter(&self, claims: &str) -> Fallible<f64> {
        self.number(&format!("/counters/claims~1{claims}"))
    }

    fn memory(&self) -> String {
        let samples = &self.resident_mebibytes;
        let [early, middle, late] = [10, 50, 95].map(|it| samples[samples.len() * it / 100]);
        format!("{early:.0}, {middle:.0} and {late:.0} MiB after 10%, 50% and 95% of the time")
    }
}

fn files_in(folder: &Path, extension: &str) -> Fallible<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    Ok(paths)
}

/// The mean for one snippet with all CA rules. The compiler has the workstation collector, which is
/// its cheaper one.
fn csc_seconds() -> Fallible<f64> {
    let (sdk, folder) = (Sdk::find()?, tempfile::tempdir()?);
    let analyzers = Analyzers { sources: vec![AnalyzerSource::Sdk], rules: Vec::new() };
    let analyst = Analyst::start(&sdk, &analyzers)?;
    let rules = analyst.analyzers().iter().flat_map(|it| &it.rules);
    let severities = rules.map(|it| format!("dotnet_diagnostic.{}.severity = warning\n", it.id));
    fs::write(
        folder.path().join("rules"),
        format!("is_global = true\n{}", String::from_iter(severities)),
    )?;
    let option =
        |name: &'static str| move |path: PathBuf| format!("-{name}:\"{}\"", path.display());
    let mut options = Vec::from_iter(analyzers.paths(&sdk)?.into_iter().map(option("analyzer")));
    options.extend(files_in(&sdk.references, "dll")?.into_iter().map(option("reference")));
    let snippets = files_in(Path::new(SNIPPETS), "cs")?;
    let start = cpu_seconds("self", CHILDREN).ok_or("no /proc")?;
    for snippet in snippets.iter().step_by(snippets.len() / CSC_SAMPLES).take(CSC_SAMPLES) {
        let mut csc = sdk.exec(&sdk.roslyn().join("csc.dll"));
        csc.current_dir(&folder).env("DOTNET_gcServer", "0").args(&options).arg(snippet);
        let output =
            csc.args(["-noconfig", "-t:library", "-unsafe", "-analyzerconfig:rules"]).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stdout).into());
        }
    }
    Ok((cpu_seconds("self", CHILDREN).ok_or("no /proc")? - start) / CSC_SAMPLES as f64)
}
