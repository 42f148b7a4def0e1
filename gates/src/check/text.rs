//! The report as a compiler would print it: one line for what needs no attention, the source for
//! what does, and a summary last.

use std::collections::BTreeMap;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use sharpgate_oracles::confirm::{Confirmation, Verdict};
use sharpgate_verifier::{
    ClaimKind, ClaimResult, Diagnostic, Location, Outcome, Reason, Report, Severity, Vacuity,
};

use super::Checked;
use super::policy::{Policy, Profile};
use crate::wording::count;

/// Characters shown on each side of where a span starts. Generated code can be one endless line.
const CONTEXT: usize = 200;

pub(super) fn render(checked: &Checked) -> String {
    let Checked { policy, compilation, run, confirmations, statistics } = checked;
    let (report, trees) = (&run.report, compilation.trees());
    if policy.profile == Profile::Off {
        return "The profile is off, so nothing was verified.".to_owned();
    }
    let sources = Sources(trees.iter().map(|tree| (tree.path(), tree.text())).collect());
    let (mut lines, mut blocks) = (Vec::new(), Vec::new());
    for claim in &report.claims {
        if claim.outcome == Outcome::Proven && claim.vacuity == Vacuity::None {
            lines.push(format!("{}: proven: {}", place(&claim.site), subject(claim)));
        } else {
            let confirmation = checked.confirmation(claim).map(confirmation);
            blocks.push(
                sources
                    .claim(claim, policy)
                    .elements(confirmation.map(|it| Level::NOTE.message(it))),
            );
        }
    }
    for diagnostic @ Diagnostic { id, severity, location, message } in &report.diagnostics {
        match severity {
            Severity::Hidden => {}
            Severity::Info => lines.push(format!("{}: info {id}: {message}", place(location))),
            Severity::Warning => {
                lines.push(format!("{}: warning {id}: {message}", place(location)))
            }
            Severity::Error => blocks.push(sources.error(diagnostic)),
        }
    }
    let lines = (!lines.is_empty()).then(|| lines.join("\n"));
    let blocks = blocks.into_iter().map(|block| Renderer::plain().render(&[block]));
    let mut summary = totals(report, trees.len());
    if report.claims.is_empty() {
        summary += ".\nAdd contracts, or ask a question of every method, such as \
                    `--claim does-not-throw`.";
    }
    if let Some(all) = confirmations {
        let counts = [Verdict::Confirmed, Verdict::Contradicted, Verdict::NotRun].map(|verdict| {
            format!(
                "{} {}",
                all.values().filter(|it| it.verdict == verdict).count(),
                verdict.name()
            )
        });
        summary +=
            &format!("\n{} on .NET: {}", count(all.len(), "counterexample"), counts.join(", "));
    }
    let fault = run.fault.iter().map(|fault| format!("error: the run is not complete: {fault}"));
    let counts = statistics.as_ref().map(super::statistics::text);
    Vec::from_iter(lines.into_iter().chain(blocks).chain(counts).chain(fault).chain([summary]))
        .join("\n\n")
}

fn confirmation(Confirmation { verdict, reason }: &Confirmation) -> String {
    match verdict {
        Verdict::Confirmed => format!("confirmed on .NET: {reason}"),
        Verdict::Contradicted => {
            format!("contradicted on .NET: {reason}; this is a bug in Sharpgate, and fails the run")
        }
        Verdict::NotRun => format!("not run to a verdict on .NET: {reason}"),
    }
}

/// Each file's text, by path.
struct Sources<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Sources<'a> {
    fn claim(&self, claim: &'a ClaimResult, policy: &Policy) -> Group<'a> {
        let verdict = match claim.outcome {
            Outcome::Refuted => "refuted".to_owned(),
            Outcome::Proven => "proven vacuously".to_owned(),
            Outcome::Unknown => format!("unknown ({:?})", claim.reason),
        };
        let fails = claim.reason.is_fatal() || policy.severity(claim) == Some(Severity::Error);
        let level = if fails { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(format!("{verdict}: {}", subject(claim)));
        let cause = claim.cause.iter().filter(|&cause| *cause != claim.site);
        Group::with_title(title)
            .elements(self.excerpt(&claim.site, AnnotationKind::Primary))
            .elements(cause.flat_map(|cause| self.excerpt(cause, AnnotationKind::Context)))
            .elements(notes(claim).into_iter().map(|note| Level::NOTE.message(note)))
    }

    fn error(&self, diagnostic: &'a Diagnostic) -> Group<'a> {
        Group::with_title(Level::ERROR.primary_title(&diagnostic.message).id(diagnostic.id))
            .elements(self.excerpt(&diagnostic.location, AnnotationKind::Primary))
    }

    /// The place, then the line on which the span starts, with the span marked.
    fn excerpt(&self, location: &'a Location, mark: AnnotationKind) -> Vec<Element<'a>> {
        let (line, column) = (location.start.line as usize, location.start.column as usize);
        let origin = Origin::path(&location.file).line(line).char_column(column);
        let Some(text) = self.0.get(location.file.as_str()) else { return vec![origin.into()] };
        let span = location.span.range();
        let (before, after) = text.split_at_checked(span.start).unwrap_or_default();
        let lead = length_within_line(before.chars().rev());
        let rest = length_within_line(after.chars());
        let shown = &text[before.len() - lead..before.len() + rest];
        let marked = mark.span(lead..lead + span.len().min(rest));
        let snippet = Snippet::source(shown).line_start(line).annotation(marked);
        if column <= CONTEXT {
            return vec![snippet.path(&location.file).into()];
        }
        // The snippet would count its column from where the line was cut.
        vec![origin.into(), snippet.into()]
    }
}

fn length_within_line(characters: impl Iterator<Item = char>) -> usize {
    let ends_line = |c: &char| matches!(c, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    characters.take(CONTEXT).take_while(|c| !ends_line(c)).map(char::len_utf8).sum()
}

fn place(location: &Location) -> String {
    format!("{}:{}:{}", location.file, location.start.line, location.start.column)
}

pub(super) fn subject(ClaimResult { kind, method, .. }: &ClaimResult) -> String {
    match kind {
        ClaimKind::Postcondition => format!("postcondition of `{method}`"),
        ClaimKind::Precondition => format!("precondition of a call in `{method}`"),
        effect => format!("{} claim of `{method}`", effect.name()),
    }
}

pub(super) fn notes(claim: &ClaimResult) -> Vec<String> {
    let inputs =
        Vec::from_iter(claim.model.iter().map(|(name, value)| format!("{name} = {value}")));
    let vacuity = match claim.vacuity {
        Vacuity::None => None,
        Vacuity::ContradictoryPreconditions => Some("no input meets the preconditions"),
        Vacuity::NoModeledNormalReturn => Some("the method never returns normally"),
    };
    let is_bug = claim.reason.is_fatal() && claim.reason != Reason::InfrastructureFailure;
    let notes = [
        (!claim.detail.is_empty()).then(|| claim.detail.clone()),
        (!inputs.is_empty()).then(|| format!("counterexample: {}", inputs.join(", "))),
        vacuity.map(|why| format!("{why}, so this proof says nothing")),
        is_bug.then(|| "this is a bug in Sharpgate, and fails the run".to_owned()),
    ];
    notes.into_iter().flatten().collect()
}

pub(super) fn totals(report: &Report, files: usize) -> String {
    let claims = &report.claims;
    let files = count(files, "file");
    let errors = report.diagnostics.iter().filter(|it| it.severity == Severity::Error).count();
    let errors = if errors == 0 { String::new() } else { format!("; {}", count(errors, "error")) };
    if claims.is_empty() {
        return format!("No claims in {files}, so nothing was verified{errors}");
    }
    let [proven, refuted, unknown] = [Outcome::Proven, Outcome::Refuted, Outcome::Unknown]
        .map(|outcome| claims.iter().filter(|claim| claim.outcome == outcome).count());
    let vacuous = match claims.iter().filter(|claim| claim.vacuity != Vacuity::None).count() {
        0 => String::new(),
        number => format!(" ({number} vacuously)"),
    };
    let claims = count(claims.len(), "claim");
    format!(
        "{claims} in {files}: {proven} proven{vacuous}, {refuted} refuted, {unknown} unknown{errors}"
    )
}
