//! `differential` without Z3, against Roslyn alone:
//! `cargo bench -p sharpgate-oracles --bench differential [-- ROUNDS]`.
//!
//! Each round takes one set of programs through the whole mode, generation included, and through
//! nothing but two compilations, so that a change in the machine's load falls on both alike.

use std::error::Error;
use std::time::Duration;

use sharpgate_oracles::differential::Differential;
use sharpgate_oracles::dotnet::{Host, Sdk};
use sharpgate_oracles::fuzz::{Mode, Tools, Trial};
use sharpgate_oracles::subject::BuiltIn;

const MODE: Differential = Differential { solves: false };
const ROUND_BYTES: usize = 256 << 10;

/// Roslyn's own code is still being compiled in these, so they are not counted.
const WARM_ROUNDS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let rounds = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(16);
    let mut host = Host::start(&Sdk::find()?)?;
    println!("program   mode KiB/s   Roslyn KiB/s   mode/Roslyn   ours/mode");
    for (seed, size) in [(1, 1280), (2, 8192)] {
        let [mut ours, mut theirs, mut roslyn] = [Duration::ZERO; 3];
        let (mut bytes, mut programs) = (0, 0);
        let count = ROUND_BYTES / size;
        for round in 0..WARM_ROUNDS + rounds {
            let start = (own_cpu(), host.usage()?.cpu);
            let cases = round * count..(round + 1) * count;
            let trials = cases.map(|case| Trial::generate(&MODE, seed, case as u64, size));
            let trials: Vec<_> = trials.collect();
            let mut tools = Tools { subject: &BuiltIn, host: Some(&mut host) };
            for judgement in MODE.judge(&trials, &mut tools)? {
                assert_eq!(judgement.findings(), []);
            }
            let judged = (own_cpu(), host.usage()?.cpu);
            let sources: Vec<_> = trials.iter().map(|trial| &*trial.case.source).collect();
            host.compile(&sources)?.into_iter().collect::<Result<(), _>>()?;
            if round >= WARM_ROUNDS {
                ours += judged.0 - start.0;
                theirs += judged.1 - start.1;
                roslyn += host.usage()?.cpu - judged.1;
                bytes += sources.iter().map(|source| source.len()).sum::<usize>();
                programs += count;
            }
        }
        let speed = |time: Duration| bytes as f64 / 1024.0 / time.as_secs_f64();
        println!(
            "{:5} B {:12.0} {:14.0} {:13.2} {:11.2}",
            bytes / programs,
            speed(ours + theirs),
            speed(roslyn),
            (ours + theirs).div_duration_f64(roslyn),
            ours.div_duration_f64(ours + theirs),
        );
    }
    Ok(())
}

/// Linux gives user and system time in hundredths of a second, in fields 14 and 15.
fn own_cpu() -> Duration {
    let stat = std::fs::read_to_string("/proc/self/stat").expect("this is Linux");
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    let ticks = fields.skip(11).take(2).map(|field| field.parse::<u64>().expect("a count"));
    Duration::from_millis(ticks.sum::<u64>() * 10)
}
