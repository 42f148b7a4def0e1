//! `gates metamorph` against one `csc` process for each variant, and its host's memory:
//! `cargo bench -p gates --bench metamorph [-- VARIANTS]`.
//!
//! It reports CPU time with children included, which criterion cannot measure. A run is timed
//! whole, with its start, its facts and the reduction of its findings.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use sharpgate_oracles::dotnet::{Analyst, AnalyzerSource, Analyzers, Sdk};

const SNIPPETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../corpus/analyzers");
const ONE_RULE: &str = "CA1309";
const CSC_SAMPLES: usize = 8;
const TICKS_PER_SECOND: f64 = 100.0;

type Fallible<T> = Result<T, Box<dyn Error>>;

struct Run {
    variants: f64,
    cpu_seconds: f64,
    /// The host's, sampled at even steps of the clock.
    resident_mebibytes: Vec<f64>,
}

fn main() -> Fallible<()> {
    let wanted = std::env::args().find_map(|it| it.parse().ok()).unwrap_or(10_000.0);
    let sdk = Sdk::find()?;
    let analyzers = Analyzers { sources: vec![AnalyzerSource::Sdk], rules: Vec::new() };
    let analyst = Analyst::start(&sdk, &analyzers)?;
    let rules = analyst.analyzers().iter().flat_map(|it| &it.rules);
    let all = Vec::from_iter(rules.map(|rule| rule.id.as_str()));
    let csc_all = csc_seconds(&sdk, &analyzers, &all)?;
    let csc_one = csc_seconds(&sdk, &analyzers, &[ONE_RULE])?;
    println!("csc: {:.0} ms with all rules, {:.0} ms with one", 1e3 * csc_all, 1e3 * csc_one);
    let snippets = files_in(Path::new(SNIPPETS), "cs")?.len();
    let per_snippet = metamorph(snippets, Some(ONE_RULE))?.variants / snippets as f64;
    let inputs = (1.02 * wanted / per_snippet).ceil() as usize;
    println!("rules  variants  ms each  times csc (all, one)  host MiB at 10%, 50%, 100%");
    for (label, rule) in [("one", Some(ONE_RULE)), ("all", None)] {
        let Run { variants, cpu_seconds, resident_mebibytes: resident } = metamorph(inputs, rule)?;
        let each = cpu_seconds / variants;
        let [early, middle, late] =
            [10, 50, 100].map(|it| resident[(resident.len() - 1) * it / 100]);
        println!(
            "{label:5} {variants:9} {:8.2} {:12.0} {:8.0} {early:13.0} {middle:5.0} {late:5.0}",
            1e3 * each,
            csc_all / each,
            csc_one / each,
        );
    }
    Ok(())
}

fn files_in(folder: &Path, extension: &str) -> Fallible<Vec<PathBuf>> {
    let mut paths = Vec::from_iter(fs::read_dir(folder)?.flatten().map(|entry| entry.path()));
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort();
    Ok(paths)
}

/// The mean for one snippet. The compiler has the workstation collector, which is its cheaper one.
fn csc_seconds(sdk: &Sdk, analyzers: &Analyzers, rules: &[&str]) -> Fallible<f64> {
    let folder = tempfile::tempdir()?;
    let severities = rules.iter().map(|id| format!("dotnet_diagnostic.{id}.severity = warning\n"));
    let head = "is_global = true\ndotnet_analyzer_diagnostic.severity = none\n";
    fs::write(folder.path().join("rules"), format!("{head}{}", String::from_iter(severities)))?;
    let option =
        |name: &'static str| move |path: PathBuf| format!("-{name}:\"{}\"", path.display());
    let mut options = Vec::from_iter(analyzers.paths(sdk)?.into_iter().map(option("analyzer")));
    options.extend(files_in(&sdk.references, "dll")?.into_iter().map(option("reference")));
    let snippets = files_in(Path::new(SNIPPETS), "cs")?;
    let start = cpu_seconds("self", 13).ok_or("no /proc")?;
    for snippet in snippets.iter().step_by(snippets.len() / CSC_SAMPLES).take(CSC_SAMPLES) {
        let mut csc = sdk.exec(&sdk.roslyn().join("csc.dll"));
        csc.current_dir(&folder).env("DOTNET_gcServer", "0").args(&options).arg(snippet);
        let output =
            csc.args(["-noconfig", "-t:library", "-unsafe", "-analyzerconfig:rules"]).output()?;
        if !output.status.success() {
            return Err(String::from_utf8_lossy(&output.stdout).into());
        }
    }
    Ok((cpu_seconds("self", 13).ok_or("no /proc")? - start) / CSC_SAMPLES as f64)
}

/// Goes round the snippets until it has that many inputs.
fn metamorph(inputs: usize, rule: Option<&str>) -> Fallible<Run> {
    let folder = tempfile::tempdir()?;
    let snippets = files_in(Path::new(SNIPPETS), "cs")?;
    for (copy, snippet) in snippets.iter().cycle().take(inputs).enumerate() {
        fs::copy(snippet, folder.path().join(format!("{copy}.cs")))?;
    }
    let mut gates = Command::new(env!("CARGO_BIN_EXE_gates"));
    gates.args("metamorph --analyzer sdk --each-file . --jobs 1 --out out".split(' '));
    gates.args(rule.map(|id| format!("--rules={id}"))).current_dir(&folder).stdout(Stdio::null());
    let mut gates = gates.spawn()?;
    // `gates` does not wait for the hosts that it ends, so their time never reaches ours.
    let (mut children, mut resident_mebibytes) = (BTreeMap::new(), Vec::new());
    while gates.try_wait()?.is_none() {
        let living = children_of(gates.id());
        children.extend(living.iter().filter_map(|it| Some((it.clone(), cpu_seconds(it, 11)?))));
        resident_mebibytes.extend(living.iter().filter_map(|it| resident(it)).reduce(f64::max));
        std::thread::sleep(Duration::from_millis(50));
    }
    let evidence: Value =
        serde_json::from_slice(&fs::read(folder.path().join("out/metamorph.json"))?)?;
    let own = evidence["cpu_seconds"]["total"].as_f64().ok_or("the run did not finish")?;
    let variants = evidence["variants"].as_f64().filter(|&it| it > 0.0).ok_or("no variant")?;
    Ok(Run { variants, cpu_seconds: own + children.values().sum::<f64>(), resident_mebibytes })
}

fn children_of(process: u32) -> Vec<String> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    String::from_iter(lists).split_whitespace().map(String::from).collect()
}

/// User and system time, from two fields of `stat`: 11 for its own, and 13 for its children's.
fn cpu_seconds(process: &str, field: usize) -> Option<f64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    let fields = stat.rsplit(") ").next()?.split(' ').skip(field).take(2);
    Some(fields.map(|it| it.parse::<f64>().ok()).sum::<Option<f64>>()? / TICKS_PER_SECOND)
}

/// `None` for a process that is too small to be a host.
fn resident(process: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes: f64 = status.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes / 1024.0).filter(|&it| it > 20.0)
}
