//! How fast and how far large findings are reduced: `cargo bench --bench reduction`.

use std::error::Error;

use cpu_time::ProcessTime;
use sharpgate_oracles::fuzz::{self, NEGATIVE, Tools, Trial};
use sharpgate_oracles::subject::{BuiltIn, Failure, Identity, Input, Observation, Subject};
use sharpgate_support::with_workers;

const LARGE_BYTES: usize = 30 << 10;
const REDUCTIONS: usize = 5;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> Fallible<()> {
    with_workers(1, reductions)?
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
