//! Makes variants, has them analysed, and gathers leads: differences that are yet to be examined.
//!
//! Within the budget, each site has a variant of its own. In a large compilation only the member
//! that holds the site is analysed again. One *sweep* for each rewrite then applies it at every
//! site and analyses everything, which covers the other sites, and the effects on other members.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use sharpgate_csharp::syntax::{Span, SyntaxError, SyntaxTree, parse};
use sharpgate_generators::rewrites::{Rewrite, Site, Source};
use sharpgate_oracles::dotnet::{Analysis, Analyst, Analyzer, Changes, Error, Focus, Unit};

use super::choice;
use super::edit::{Edit, Rewritten, distance};
use super::matching::{Difference, differences};
use super::packing::{Needed, Packer};
use super::rules::Rules;
use crate::inputs::Case;

/// Up to this size, analysing a whole compilation costs little more than analysing a member.
pub(super) const SMALL_BYTES: usize = 8 << 10;
/// How many of a sweep's sites are worth trying one by one, before halving them all.
const SUSPECTS: usize = 3;

const MEMBERS: [&str; 9] = [
    "method_declaration",
    "constructor_declaration",
    "destructor_declaration",
    "operator_declaration",
    "conversion_operator_declaration",
    "property_declaration",
    "indexer_declaration",
    "event_declaration",
    "field_declaration",
];

pub(super) struct Lead {
    /// Where the diagnostic is, or else the site. `None` for a sweep's lead that has no place.
    pub file: Option<usize>,
    pub edit: Arc<Edit>,
    pub difference: Difference,
    /// Positions among the edit's sites of those nearest to the diagnostic.
    pub suspects: Vec<usize>,
}

/// A variant that does not compile, or is seen to behave otherwise. It is Sharpgate's bug.
pub(super) struct Fault {
    pub file: usize,
    pub rewrite: &'static str,
    pub problem: String,
}

/// What some of the work on one compilation gave.
#[derive(Default)]
pub(super) struct Haul {
    /// By rewrite.
    pub variants: BTreeMap<&'static str, u64>,
    pub sweeps: u64,
    /// Variants that only the analyzers which a pack had named took part in.
    pub packed: u64,
    pub fired: BTreeSet<String>,
    pub leads: Vec<Lead>,
    pub faults: Vec<Fault>,
    /// Analyzers that took the host down. They sit out the rest, as each time would be slow.
    pub benched: BTreeSet<String>,
}

type SitesByRewrite = Vec<Vec<Site>>;

/// The sites of one file.
#[derive(Default)]
pub(super) struct Survey {
    pub sites: SitesByRewrite,
    /// How many of each had a variant of their own.
    pub tried: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub case: &'a Case,
    pub baseline: &'a Analysis,
    pub rules: Rules<'a>,
    pub rewrites: &'a [&'static dyn Rewrite],
    pub packs: bool,
}

/// The sites of some rewrites in one file. The error is that our parser refuses what Roslyn takes.
pub(super) fn sites_of(
    analyst: &mut Analyst,
    unit: &Unit,
    file: usize,
    rewrites: &[&dyn Rewrite],
) -> Result<Result<(SyntaxTree, SitesByRewrite), SyntaxError>, Error> {
    let (defines, facts) = (analyst.defines(unit)?, analyst.facts(unit, file)?);
    Ok(parse(&unit.files[file].path, &unit.files[file].text, &defines).map(|tree| {
        let source = Source { tree: &tree, facts: &facts, standalone: unit.files.len() == 1 };
        let sites = rewrites.iter().map(|rewrite| rewrite.sites(source)).collect();
        (tree, sites)
    }))
}

impl Search<'_> {
    /// What the baseline shows by itself.
    pub(super) fn start(&self) -> Haul {
        let mut haul = Haul::default();
        haul.note(self.baseline);
        let file = (self.case.unit.files.len() == 1).then_some(0);
        haul.leads.extend(self.baseline.crashes.iter().map(|crash| Lead {
            file,
            edit: Arc::default(),
            difference: Difference::of_crash(crash, &self.rules),
            suspects: Vec::new(),
        }));
        haul
    }

    /// Each file's part of the budget.
    pub(super) fn shares(&self, budget: usize) -> Vec<usize> {
        let Case { unit, fixed, .. } = self.case;
        let size = |file: usize| match fixed[file] {
            true => (0, 0),
            false => (unit.files[file].text.len(), self.diagnostics_in(file).len()),
        };
        choice::shares(budget, &Vec::from_iter((0..fixed.len()).map(size)))
    }

    fn diagnostics_in(&self, file: usize) -> Vec<Span> {
        let places = self.baseline.diagnostics.iter().filter_map(|it| it.place);
        places.filter(|place| place.file == file).map(|place| place.span).collect()
    }

    fn is_small(&self) -> bool {
        self.case.unit.bytes() <= SMALL_BYTES
    }

    pub(super) fn one_by_one(
        &self,
        analyst: &mut Analyst,
        file: usize,
        budget: usize,
    ) -> Result<Result<(Survey, Haul), SyntaxError>, Error> {
        let unit = &self.case.unit;
        let (tree, sites) = match sites_of(analyst, unit, file, self.rewrites)? {
            Ok(found) => found,
            Err(refusal) => return Ok(Err(refusal)),
        };
        let mut haul = Haul { benched: self.start().benched, ..Haul::default() };
        let mut tried = vec![0; sites.len()];
        let mut baselines = BTreeMap::<Span, Analysis>::new();
        let chosen = choice::choose(&sites, &self.diagnostics_in(file), budget, file);
        let edits = Vec::from_iter(chosen.into_iter().map(|(rewrite, at)| {
            tried[rewrite] += 1;
            let sites = vec![(file, sites[rewrite][at].clone())];
            Edit { rewrite: Some(self.rewrites[rewrite]), sites }
        }));
        let needs = self.needs(analyst, &tree, &edits, &haul)?;
        for (edit, needed) in edits.into_iter().zip(needs) {
            let rewritten = edit.apply(unit);
            let (Some((old, new)), Some(mut analyzers)) =
                (rewritten.stretch(file), self.fit(&haul, self.is_small()))
            else {
                continue;
            };
            if let Some(needed) = needed {
                analyzers.retain(|it| needed.contains(it));
                haul.packed += 1;
            }
            let (mut focus, mut before) =
                (Focus { analyzers: Some(&analyzers), scope: None }, self.baseline);
            if !self.is_small() {
                let member = member_around(&tree, old);
                if let Entry::Vacant(entry) = baselines.entry(member) {
                    let focus = Focus { scope: Some((file, member)), ..focus };
                    entry.insert(analyst.analyze(unit, &Changes::new(), focus)?);
                }
                before = &baselines[&member];
                focus.scope = Some((file, Span { end: member.end + new.end - old.end, ..member }));
            }
            let after = analyst.analyze(unit, &rewritten.changes(), focus)?;
            match after.error(unit) {
                Some(error) => haul.faults.push(Fault::does_not_compile(file, &edit, &error)),
                None => self.gather(&mut haul, edit, &rewritten, before, &after),
            }
        }
        Ok(Ok((Survey { sites, tried }, haul)))
    }

    /// One for each edit.
    fn needs(
        &self,
        analyst: &mut Analyst,
        tree: &SyntaxTree,
        edits: &[Edit],
        haul: &Haul,
    ) -> Result<Vec<Needed>, Error> {
        let (unit, analyzers) = (&self.case.unit, &self.fit(haul, true).unwrap_or_default());
        if !self.packs || !self.is_small() {
            return Ok(vec![None; edits.len()]);
        }
        Packer { unit, baseline: self.baseline, rules: self.rules, analyzers }
            .narrow(analyst, tree, edits)
    }

    /// `surveys` has one for each file.
    pub(super) fn needs_sweep(&self, rewrite: usize, surveys: &[Survey]) -> bool {
        let sites: usize =
            surveys.iter().filter_map(|it| it.sites.get(rewrite)).map(Vec::len).sum();
        let tried: usize = surveys.iter().filter_map(|it| it.tried.get(rewrite)).sum();
        sites > 0 && (!self.is_small() || tried < sites)
    }

    /// `benched` is as in [`Haul`].
    pub(super) fn sweep(
        &self,
        analyst: &mut Analyst,
        rewrite: usize,
        surveys: &[Survey],
        benched: &BTreeSet<String>,
    ) -> Result<Haul, Error> {
        let mut haul = Haul { benched: benched.clone(), ..Haul::default() };
        let mut edit = Edit { rewrite: Some(self.rewrites[rewrite]), sites: Vec::new() };
        for (file, survey) in surveys.iter().enumerate() {
            let sites = survey.sites.get(rewrite).into_iter().flatten();
            edit.sites.extend(sites.map(|site| (file, site.clone())));
        }
        let Some(analyzers) = self.fit(&haul, true) else { return Ok(haul) };
        let (unit, focus) = (&self.case.unit, Focus { analyzers: Some(&analyzers), scope: None });
        while let Some(&(first, _)) = edit.sites.first() {
            let rewritten = edit.apply(unit);
            let after = analyst.analyze(unit, &rewritten.changes(), focus)?;
            let Some(error) = after.error(unit) else {
                haul.sweeps += 1;
                self.gather(&mut haul, edit, &rewritten, self.baseline, &after);
                break;
            };
            let broken = BTreeSet::from_iter(after.errors.iter().filter_map(|it| it.place));
            let broken = BTreeSet::from_iter(broken.into_iter().map(|place| place.file));
            let file = broken.first().copied().unwrap_or(first);
            haul.faults.push(Fault::does_not_compile(file, &edit, &error));
            // The other files still deserve their sweep, unless they are to blame.
            let count = edit.sites.len();
            edit.sites.retain(|(file, _)| !broken.contains(file));
            if edit.sites.len() == count {
                break;
            }
        }
        Ok(haul)
    }

    /// The analyzers that can take part in a whole analysis, or in that of a member, if there are any.
    fn fit(&self, haul: &Haul, is_whole: bool) -> Option<Vec<usize>> {
        let fits =
            |it: &Analyzer| !haul.benched.contains(&it.name) && (is_whole || !it.needs_everything);
        Some(self.rules.positions(fits)).filter(|it| !it.is_empty())
    }

    fn gather(
        &self,
        haul: &mut Haul,
        edit: Edit,
        rewritten: &Rewritten,
        before: &Analysis,
        after: &Analysis,
    ) {
        *haul.variants.entry(edit.key()).or_default() += 1;
        let mut found = differences(before, after, rewritten, &self.rules);
        found.retain(|it| !haul.benched.iter().any(|name| self.rules.has(name, &it.symptom.rule)));
        haul.note(after);
        let only_file =
            rewritten.changes().into_keys().next().filter(|_| rewritten.changes().len() == 1);
        let edit = Arc::new(edit);
        haul.leads.extend(found.into_iter().map(|difference| Lead {
            file: difference.spot.map(|(file, _)| file).or(only_file),
            suspects: suspects(&edit, rewritten, &difference),
            edit: edit.clone(),
            difference,
        }));
    }
}

impl Haul {
    fn note(&mut self, analysis: &Analysis) {
        self.fired.extend(analysis.diagnostics.iter().map(|it| it.id.clone()));
        let fatal = analysis.crashes.iter().filter(|crash| crash.fatal);
        self.benched.extend(fatal.map(|crash| crash.analyzer.clone()));
    }

    pub(super) fn add(&mut self, other: Self) {
        for (rewrite, count) in other.variants {
            *self.variants.entry(rewrite).or_default() += count;
        }
        self.sweeps += other.sweeps;
        self.packed += other.packed;
        self.fired.extend(other.fired);
        self.leads.extend(other.leads);
        self.faults.extend(other.faults);
        self.benched.extend(other.benched);
    }
}

impl Fault {
    fn does_not_compile(file: usize, edit: &Edit, error: &SyntaxError) -> Self {
        Self { file, rewrite: edit.key(), problem: format!("it does not compile: {error}") }
    }
}

/// The whole file, if no one member holds the span.
fn member_around(tree: &SyntaxTree, span: Span) -> Span {
    let around = std::iter::successors(Some(tree.root()), |node| {
        node.children().find(|child| child.span().contains(span))
    });
    let member =
        around.filter(|node| MEMBERS.contains(&node.kind())).map(|node| node.span()).next();
    member.unwrap_or(Span { start: 0, end: tree.text().len() as u32 })
}

fn suspects(edit: &Edit, rewritten: &Rewritten, difference: &Difference) -> Vec<usize> {
    let Some([_, (file, span)]) = difference.spots(rewritten) else { return Vec::new() };
    let beside = edit.spots().enumerate().filter(|(_, site)| site.0 == file);
    let mut ranked = Vec::from_iter(beside.map(|(at, site)| {
        let place = rewritten.places(site)[0];
        (distance(place, span), place.start.abs_diff(span.start) + place.end.abs_diff(span.end), at)
    }));
    ranked.sort();
    ranked.into_iter().take(SUSPECTS).map(|(_, _, at)| at).collect()
}
