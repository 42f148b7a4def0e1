//! Bytes as the generator's choices. The program is judged as `gates fuzz` judges it without .NET.

use sharpgate_generators::program::{Origin, Settings};
use sharpgate_oracles::fuzz::{METAMORPHIC, Mode, NEGATIVE, POSITIVE, Tools, Trial, Verdict};
use sharpgate_oracles::subject::{BuiltIn, Subject};
use sharpgate_oracles::truth::Case;

use crate::Reached;

/// Smaller than a campaign's programs: more runs a second, and findings that are easier to read.
const PROGRAM_BYTES: usize = 512;

/// No true claim is Refuted, and no false one is Proven. The first byte says which are aimed at.
pub fn soundness(bytes: &[u8]) -> Reached {
    let aims_at_true = bytes.first().is_some_and(|byte| byte % 2 == 0);
    judge(if aims_at_true { POSITIVE } else { NEGATIVE }, &BuiltIn, bytes)
}

/// Stacked rewrites keep every outcome. The first two bytes choose them.
pub fn metamorphic(bytes: &[u8]) -> Reached {
    judge(METAMORPHIC, &BuiltIn, bytes)
}

pub(crate) fn judge(mode: &dyn Mode, subject: &dyn Subject, bytes: &[u8]) -> Reached {
    let Some((&seed, choices)) = bytes.split_first_chunk() else { return false };
    let origin = Origin { seed: u16::from_le_bytes(seed).into(), stream: mode.stream(), case: 0 };
    let case = Case::from_bytes(choices, Settings { size: PROGRAM_BYTES, claims: mode.aim() });
    let trials = [Trial { origin, case, sketch: None }];
    let judgements = mode.judge(&trials, &mut Tools { subject, host: None });
    match judgements.expect("no tool is needed").remove(0).verdict {
        Verdict::Findings(findings) => panic!("{findings:#?}\n{}", trials[0].case.source),
        verdict => verdict == Verdict::Agreed,
    }
}
