//! A campaign's speed and memory, and a reduction's speed: `cargo bench -p gates --bench fuzz`.
//!
//! It reports CPU time with children included, which criterion cannot measure.

use std::error::Error;
use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use cpu_time::ProcessTime;
use serde_json::Value;
use sharpgate_oracles::fuzz::{self, NEGATIVE, Tools, Trial};
use sharpgate_oracles::subject::{BuiltIn, Failure, Identity, Input, Observation, Subject};
use sharpgate_support::with_workers;

const CASES: u32 = 200;
const LARGE_BYTES: usize = 30 << 10;
const REDUCTIONS: usize = 5;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Fallible<()> {
    with_workers(1, reductions)??;
    println!("\nmode         .NET   cases   claims/CPU-s   peak MiB");
    let rows = [
        ("positive", false, CASES),
        ("negative", false, CASES),
        ("metamorphic", false, CASES),
        ("negative", false, 10 * CASES),
        ("positive", true, 5 * CASES),
    ];
    for (mode, dotnet, cases) in rows {
        let (speed, peak) = campaign(mode, dotnet, cases)?;
        println!("{mode:12} {dotnet:5} {cases:6} {speed:14.0} {peak:10.1}");
    }
    Ok(())
}

/// Claims per CPU-second, and the peak memory of `gates` itself.
fn campaign(mode: &str, dotnet: bool, cases: u32) -> Fallible<(f64, f64)> {
    let folder = tempfile::tempdir()?;
    let line = format!("fuzz --mode {mode} --seed 1 --cases {cases} --jobs 1 --out .");
    let mut gates = Command::new(env!("CARGO_BIN_EXE_gates"));
    gates.args(line.split(' ')).args(["--reduce-attempts", "0"]);
    gates.args((!dotnet).then_some("--no-dotnet")).current_dir(&folder).stdout(Stdio::null());
    let (start, mut peak) = (childrens_cpu_seconds()?, 0.0);
    let mut gates = gates.spawn()?;
    while gates.try_wait()?.is_none() {
        peak = peak_mebibytes(gates.id()).unwrap_or(peak);
        std::thread::sleep(Duration::from_millis(50));
    }
    let evidence = fs::read(folder.path().join(format!("fuzz-{mode}.json")))?;
    let evidence: Value = serde_json::from_slice(&evidence)?;
    if evidence["cases"] != cases || evidence["dotnet"] != dotnet {
        return Err(format!("the campaign did not run as planned: {evidence}").into());
    }
    let claims = evidence["counters"]["claims/answered"].as_f64().ok_or("no claim")?;
    Ok((claims / (childrens_cpu_seconds()? - start), peak))
}

/// Linux counts it in hundredths, in fields 16 and 17.
fn childrens_cpu_seconds() -> Fallible<f64> {
    let stat = fs::read_to_string("/proc/self/stat")?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ');
    Ok(fields.skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
}

fn peak_mebibytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kibibytes = status.split("VmHWM:").nth(1)?.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? / 1024.0)
}

/// The real verifier, except that it reads `^` as `|`.
struct MisreadsXor;

impl Subject for MisreadsXor {
    fn identity(&self) -> Identity {
        BuiltIn.identity()
    }

    fn makes_claims(&self) -> bool {
        true
    }

    fn observe(&self, input: &Input) -> Result<Observation, Failure> {
        let file = &input.files[0];
        BuiltIn.observe(&Input::single(&file.path, file.text.replace('^', "|")))
    }
}

/// Reduces the first large cases that show the fault, whichever they are.
fn reductions() -> Fallible<()> {
    println!("case   bytes   reduced   CPU-s   signature");
    let tools = &mut Tools { subject: &MisreadsXor, host: None };
    let (mut case, mut done) = (0, 0);
    while done < REDUCTIONS {
        let trial = Trial::generate(NEGATIVE, 1, case, LARGE_BYTES);
        case += 1;
        if trial.case.source.len() < LARGE_BYTES {
            continue;
        }
        let judgement = fuzz::judge_one(NEGATIVE, &trial, tools)?;
        let Some(finding) = judgement.findings().first() else { continue };
        let (start, signature) = (ProcessTime::now(), &finding.signature);
        let shrunk = fuzz::shrink(NEGATIVE, &trial, signature, 2000, tools, |_, _| ())?;
        let reduced = shrunk.ok_or("the finding is unstable")?.trial.case.source.len();
        let (bytes, seconds) = (trial.case.source.len(), start.elapsed().as_secs_f64());
        println!("{:4} {bytes:7} {reduced:9} {seconds:7.1}   {signature}", trial.origin.case);
        done += 1;
    }
    Ok(())
}
