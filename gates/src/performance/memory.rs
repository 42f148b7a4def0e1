//! What the subject adds to compilations that are kept, and what it keeps of those that are not.

use serde_json::json;
use sharpgate_csharp::syntax::parse;
use sharpgate_csharp::{Compilation, census};
use sharpgate_oracles::dotnet::{Retention, RetentionProbe};
use sharpgate_support::process::own_resident_bytes;
use sharpgate_verifier::{Options, Report, verify};

use super::limits::Limits;
use super::measurable::{FILE, Measurable, unit};
use super::report::{Figure, Measured};
use super::workload;
use crate::error::{Error, Result};

const COMPILATIONS: usize = 40;
const MIB: f64 = (1 << 20) as f64;

pub(super) fn measure(subject: &Measurable, limits: &Limits) -> Result<Measured> {
    let Limits { protocol, maximum, .. } = limits;
    // Nothing is freed before the last probe, since resident memory would hide its reuse.
    let mut kept = Vec::new();
    let mut take = |analyzed, held: bool| {
        let probe = RetentionProbe { warmups: protocol.warmups, analyzed, held };
        let edits = 0..probe.warmups + COMPILATIONS;
        let texts = Vec::from_iter(edits.map(|edit| workload::source(!held, edit)));
        match subject {
            Measurable::BuiltIn => in_process(&texts, probe, &mut kept),
            Measurable::Roslyn { loaded, settings, .. } => {
                let unit = unit(settings, texts[0].clone());
                Ok(loaded.with_analyst(|analyst| analyst.retention(&unit, &texts, probe))?)
            }
        }
    };
    let (baseline, held, released) = (take(false, true)?, take(true, true)?, take(true, false)?);
    let mib = |it: Retention| it.increase_bytes as f64 / MIB;
    let ratio = (mib(baseline) > 0.0).then(|| mib(held) / mib(baseline));
    let figures = vec![
        Figure::new("held-memory-ratio", ratio, maximum.held_memory_ratio),
        Figure::new(
            "held-memory-increase-mib",
            mib(held) - mib(baseline),
            maximum.held_memory_increase_mib,
        ),
        Figure::new("released-reachable", released.reachable as f64, maximum.released_reachable),
        Figure::new(
            "released-memory-increase-mib",
            mib(released),
            maximum.released_memory_increase_mib,
        ),
    ];
    let raw = json!({
        "compilations": COMPILATIONS, "baseline": baseline, "held": held, "released": released,
    });
    Ok(Measured { figures, raw })
}

fn in_process(
    texts: &[String],
    probe: RetentionProbe,
    kept: &mut Vec<(Compilation, Option<Report>)>,
) -> Result<Retention> {
    let mut compile = |text: &String| {
        let code = Compilation::new(vec![parse(FILE, text, &[]).map_err(Error::infrastructure)?]);
        let report = probe.analyzed.then(|| verify(&code, &Options::default()));
        kept.extend(probe.held.then_some((code, report)));
        Ok(())
    };
    let resident = || {
        own_resident_bytes()
            .ok_or(Error::infrastructure("this system does not tell resident memory"))
    };
    let (warmups, measured) = texts.split_at(probe.warmups);
    warmups.iter().try_for_each::<_, Result<()>>(&mut compile)?;
    let (bytes, objects) = (resident()?, census::alive());
    measured.iter().try_for_each(compile)?;
    let increase_bytes = resident()? as i64 - bytes as i64;
    Ok(Retention { increase_bytes, reachable: census::alive().saturating_sub(objects) })
}
