//! Turns a lead into a finding: confirmed, reduced, given its evidence and saved.

use std::path::Path;

use sharpgate_oracles::dotnet::{
    Analysis, Analyst, AnalyzerSource, Equivalence, EquivalenceKind, Sdk,
};
use sharpgate_support::sha256_hex;

use super::known::Key;
use super::matching::Direction;
use super::pair::{Pair, Probe};
use super::report::{Csc, Finding, Rank};
use super::rules::Rules;
use super::saved::{self, REPORT, RESPONSE_FILE, Record, Saved};
use super::search::{Lead, SMALL_BYTES};
use super::{markdown, reduce, replay};
use crate::error::{Error, Result};
use crate::inputs::Case;
use crate::output::quote;
use crate::schema::SchemaVersion;

pub(super) struct Examiner<'a> {
    pub sdk: &'a Sdk,
    pub rules: Rules<'a>,
    /// As a replay should ask for them, and the assemblies that they came to.
    pub sources: Vec<AnalyzerSource>,
    pub assemblies: Vec<String>,
    pub configured: bool,
    /// Where the findings' folders go.
    pub folder: &'a Path,
}

pub(super) enum Verdict {
    Found(Box<Finding>),
    /// The variant does not mean what its baseline does, and this is how.
    Differs(String),
    /// The rule answers differently from one run to the next.
    Unsteady,
    /// It came of looking at one member alone, or it has not come back.
    Unconfirmed,
}

impl Examiner<'_> {
    pub(super) fn examine(
        &self,
        analyst: &mut Analyst,
        (case, baseline): (&Case, &Analysis),
        key: &Key,
        lead: &Lead,
    ) -> Result<Verdict> {
        let mut probe = Probe::new(analyst, &lead.difference.symptom, self.rules);
        let Some(whole) = probe.confirm(&case.unit, baseline, lead)? else {
            let (unit, edit) = (case.unit.clone(), lead.edit.as_ref().clone());
            let pair = Pair { unit, edit, difference: lead.difference.clone() };
            return Ok(match probe.counts(&pair)? {
                None => Verdict::Unsteady,
                Some(_) if key.direction == Direction::Crash => Verdict::Unsteady,
                Some(_) => Verdict::Unconfirmed,
            });
        };
        // Reduction may cut away the very code that shows a difference. A project is too dear to
        // build twice for each finding.
        if whole.unit.bytes() <= SMALL_BYTES {
            let Equivalence { kind, detail } = compare(probe.analyst, &whole)?;
            if kind == EquivalenceKind::Differs {
                return Ok(Verdict::Differs(detail));
            }
        }
        let line = line_of(&whole, lead);
        let pair = reduce::reduce(&mut probe, whole)?;
        let Some(counts) = probe.counts(&pair)? else { return Ok(Verdict::Unsteady) };
        let equivalence = compare(analyst, &pair)?;
        if equivalence.kind == EquivalenceKind::Differs {
            return Ok(Verdict::Differs(equivalence.detail));
        }
        let saved = self.save(analyst, key, &pair, equivalence, counts)?;
        let stands_alone = pair.difference.fatal || replay::reproduces(analyst, &saved) == Ok(true);
        Ok(Verdict::Found(Box::new(self.list(saved, key, case, lead, line, stands_alone)?)))
    }

    fn save(
        &self,
        analyst: &mut Analyst,
        key: &Key,
        pair: &Pair,
        equivalence: Equivalence,
        [before, after]: [usize; 2],
    ) -> Result<Saved> {
        let counts_show_it =
            if key.direction == Direction::Vanished { before > after } else { after > before };
        let moved = pair.difference.spots(&pair.edit.apply(&pair.unit)).filter(|_| !counts_show_it);
        let portable = analyst.portable(&pair.unit)?;
        let record = Record {
            schema_version: SchemaVersion,
            rule: key.rule.clone(),
            rewrite: key.rewrite.clone(),
            direction: key.direction,
            file: key.file.clone(),
            message: pair.difference.message.clone(),
            equivalence,
            moved: moved.map(|both| both.map(|(file, span)| (file, span.start, span.end))),
            sdk: self.sdk.version.clone(),
            analyzers: self.sources.clone(),
            configured: self.configured,
            arguments: portable.arguments.clone(),
            files: saved::file_names(&pair.unit),
        };
        let folder = self.folder.join(folder_name(key));
        let mut saved = Saved { folder, record, texts: saved::texts(pair) };
        let mut others = saved.options(&portable);
        let configs = others.iter().map(|(name, _)| format!("-analyzerconfig:{name}"));
        saved.record.arguments.extend(configs);
        let title = self.rules.get(&key.rule).map_or(&key.rule, |rule| &rule.title);
        let report = markdown::report(&saved, title, &others);
        let analyzers = self.assemblies.iter().map(|path| format!("-analyzer:\"{path}\""));
        let libraries = portable.libraries.iter().map(|path| format!("-reference:\"{path}\""));
        let lines = saved.record.arguments.iter().cloned().chain(analyzers).chain(libraries);
        let [first, second] = saved.commands(self.sdk);
        let script = format!(
            "#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit\necho baseline:\n{first}\necho variant:\n{second}\n"
        );
        others.extend([
            (RESPONSE_FILE, lines.map(|line| line + "\n").collect()),
            ("csc.sh", script),
            ("change.diff", saved.diff()),
            (REPORT, report),
        ]);
        saved.write(&others)?;
        Ok(saved)
    }

    fn list(
        &self,
        saved: Saved,
        key: &Key,
        case: &Case,
        lead: &Lead,
        line: Option<usize>,
        stands_alone: bool,
    ) -> Result<Finding> {
        let folder = std::path::absolute(&saved.folder).map_err(Error::infrastructure)?;
        let enter = format!("cd {}", quote(&folder.to_string_lossy()));
        let [baseline, variant] = saved.commands(self.sdk).map(|it| format!("{enter} && {it}"));
        let path = saved.folder.display().to_string();
        Ok(Finding {
            rank: Rank::of(lead),
            key: key.clone(),
            input: case.name.clone(),
            line,
            diff: saved.diff(),
            lines: saved.texts[0].iter().map(|text| text.lines().count()).sum(),
            csc: Csc { baseline, variant },
            markdown: saved.folder.join(REPORT).display().to_string(),
            repro: format!("gates repro {}", quote(&path)),
            path,
            // Which frames a stack trace has depends on what the JIT has inlined by then.
            message: saved.record.message.lines().next().unwrap_or_default().to_owned(),
            equivalence: saved.record.equivalence,
            stands_alone,
            also: Vec::new(),
        })
    }
}

fn compare(analyst: &mut Analyst, pair: &Pair) -> Result<Equivalence> {
    Ok(analyst.compare(&pair.unit, &pair.edit.apply(&pair.unit).changes())?)
}

/// Of the diagnostic, or else of the site, in the lead's file.
fn line_of(pair: &Pair, lead: &Lead) -> Option<usize> {
    let diagnostic = pair.difference.spots(&pair.edit.apply(&pair.unit)).map(|[old, _]| old);
    let mut spots = diagnostic.into_iter().chain(pair.edit.spots());
    let (file, span) = spots.find(|(file, _)| Some(*file) == lead.file)?;
    let before = pair.unit.files[file].text.bytes().take(span.start as usize);
    Some(1 + before.filter(|&byte| byte == b'\n').count())
}

/// Readable, and safe on every file system. The hash tells the inputs apart.
fn folder_name(Key { file, rule, rewrite, direction }: &Key) -> String {
    let plain = String::from_iter(rule.chars().filter(char::is_ascii_alphanumeric).take(32));
    format!("{plain}-{rewrite}-{direction}-{}", &sha256_hex(format!("{rule} {file}"))[..8])
}
