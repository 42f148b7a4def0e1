//! The report in the compiler's form of line, which MSBuild turns into errors and warnings.

use std::collections::BTreeMap;
use std::path::Path;

use sharpgate_verifier::{Location, Outcome, Severity, Vacuity};

use super::Checked;
use super::text::{notes, subject, totals};

pub(super) const BAD_SETTING: &str = "SP0025";
pub(super) const UNREADABLE_INPUT: &str = "SP0049";
pub(super) const FAILED_RUN: &str = "SG0003";
const REFUTED: &str = "SG0001";
const VACUOUS: &str = "SG0002";
/// The origin of what has no place in the source.
const TOOL: &str = "Sharpgate ";

/// Names of files start from `folder`.
pub(super) fn render(Checked { policy, compilation, run, .. }: &Checked, folder: &Path) -> String {
    let (report, trees) = (&run.report, compilation.trees());
    let by_name = BTreeMap::from_iter(trees.iter().map(|tree| (tree.path(), tree)));
    let origin = |Location { file, span, start, .. }: &Location| {
        let mapped = by_name.get(&**file).map(|tree| tree.mapped_position(span.start));
        let (name, start) = mapped.unwrap_or((file, *start));
        // A `#line` directive names a file from the folder of the one that holds it.
        let base = Path::new(file).parent().filter(|_| name != file).unwrap_or(Path::new(""));
        format!("{}({},{})", folder.join(base).join(name).display(), start.line, start.column)
    };
    let mut lines = Vec::new();
    for claim in &report.claims {
        let (id, verdict) = match claim.outcome {
            Outcome::Refuted => (REFUTED, "refuted"),
            Outcome::Proven if claim.vacuity != Vacuity::None => (VACUOUS, "proven vacuously"),
            Outcome::Proven | Outcome::Unknown => continue,
        };
        let message = format!("The {} is {verdict}. {}", subject(claim), notes(claim).join(" "));
        let severity = policy.severity(claim).unwrap_or(Severity::Info);
        lines.push(line(&origin(&claim.site), severity, id, &message));
    }
    for it in report.diagnostics.iter().filter(|it| it.severity != Severity::Hidden) {
        lines.push(line(&origin(&it.location), it.severity, it.id, &it.message));
    }
    let fault = run.fault.iter().map(|fault| format!("The run is not complete: {fault}"));
    lines.extend(fault.map(|it| line(TOOL, policy.severity_of_fault(), FAILED_RUN, &it)));
    lines.push(format!("Sharpgate: {}", totals(report, trees.len())));
    lines.join("\n")
}

/// A line for each of the message's.
pub(super) fn trouble(severity: Severity, id: &str, message: &str) -> String {
    Vec::from_iter(message.lines().map(|it| line(TOOL, severity, id, it))).join("\n")
}

fn line(origin: &str, severity: Severity, id: &str, message: &str) -> String {
    let category = match severity {
        Severity::Hidden | Severity::Info => "info",
        Severity::Warning => "warning",
        Severity::Error => "error",
    };
    format!("{origin}: {category} {id}: {}", message.trim_end()).replace(['\r', '\n'], " ")
}
