//! CPU time of `gates corpus` on this repository's own corpus, whole and by stage.
//!
//! Each sample is a run of the real binary, which reports the CPU time of its stages in its
//! evidence. CPU time, unlike the clock, means something on a busy machine.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use serde_json::Value;

const STAGES: [&str; 5] = ["total", "variants", "sources", "analysis", "replays"];

fn cpu_time(stage: &str, out: &Path) -> Duration {
    let mut gates = Command::new(env!("CARGO_BIN_EXE_gates"));
    gates.current_dir(env!("CARGO_MANIFEST_DIR")).arg("corpus").arg("--out").arg(out);
    let output = gates.output().expect("the binary starts");
    assert!(output.status.success(), "only a passing gate is worth timing: {output:?}");
    let evidence = std::fs::read(out.join("corpus.json")).expect("the gate leaves evidence");
    let evidence: Value = serde_json::from_slice(&evidence).expect("the evidence is JSON");
    Duration::from_secs_f64(evidence["cpu_seconds"][stage].as_f64().expect("the stage was timed"))
}

fn corpus(criterion: &mut Criterion) {
    let out = tempfile::tempdir().expect("a scratch folder");
    let mut group = criterion.benchmark_group("corpus");
    // One run to warm up, which also fills the source cache, and then ten samples of one run each.
    let instant = Duration::from_nanos(1);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(instant).measurement_time(instant);
    for stage in STAGES {
        group.bench_function(stage, |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| cpu_time(stage, out.path())).sum());
        });
    }
    group.finish();
}

criterion_group!(benches, corpus);
criterion_main!(benches);
