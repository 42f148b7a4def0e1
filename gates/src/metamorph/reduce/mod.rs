//! Shrinks a pair. Only the baseline is cut. The rewrite then finds its site afresh, so that its
//! guard vouches for the smaller pair as it did for the first.

mod cuts;
mod shake;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use sharpgate_csharp::syntax::{Node, Span, SyntaxTree, parse};
use sharpgate_oracles::dotnet::{Changes, Error, Unit};
use sharpgate_support::sha256_hex;

use self::cuts::Cut;
use super::edit::{Spot, overlaps};
use super::matching::Direction;
use super::pair::{Pair, Probe};
use super::search::{SMALL_BYTES, sites_of};

const ATTEMPTS: usize = 300;
/// Each step that succeeds loses the host once more, and may wait out a time limit.
const FATAL_STEPS: usize = 2;
/// Several sites may be about the same code, as are the orders of one call's arguments.
const SITES_TRIED: usize = 3;

struct Reducer<'p, 'a> {
    probe: &'p mut Probe<'a>,
    defines: Vec<String>,
    best: Pair,
    tried: BTreeSet<String>,
    steps: usize,
}

/// The pair that one round of cuts is measured from.
struct Round {
    pair: Pair,
    /// Of each file that our parser takes.
    trees: Vec<(usize, SyntaxTree)>,
    /// The sites and the diagnostic, which no cut may take away.
    anchors: Vec<Spot>,
}

pub(super) fn reduce(probe: &mut Probe, pair: Pair) -> Result<Pair, Error> {
    let defines = probe.analyst.defines(&pair.unit)?;
    let mut reducer = Reducer { probe, defines, best: pair, tried: BTreeSet::new(), steps: 0 };
    if !reducer.best.difference.fatal {
        reducer.all_at_once(cuts::of_comments)?;
    }
    if reducer.best.unit.bytes() > SMALL_BYTES && !reducer.best.edit.sites.is_empty() {
        reducer.all_at_once(cuts::of_bodies)?;
        if !reducer.all_at_once(|round| shake::cuts(round, false))? {
            reducer.all_at_once(|round| shake::cuts(round, true))?;
        }
    }
    while reducer.piece_by_piece()? {}
    reducer.tried.clear();
    reducer.all_at_once(cuts::of_comments)?;
    Ok(reducer.best)
}

impl Reducer<'_, '_> {
    fn round(&self) -> Round {
        let pair = self.best.clone();
        let files = pair.unit.files.iter().enumerate();
        let trees = files.filter_map(|(at, file)| {
            Some((at, parse(&file.path, &file.text, &self.defines).ok()?))
        });
        let diagnostic = pair.difference.spots(&pair.edit.apply(&pair.unit)).map(|[old, _]| old);
        let anchors = pair.edit.spots().chain(diagnostic).collect();
        Round { trees: trees.collect(), anchors, pair }
    }

    fn all_at_once(&mut self, plan: impl Fn(&Round) -> Vec<Cut>) -> Result<bool, Error> {
        let round = self.round();
        let cuts = plan(&round);
        Ok(!cuts.is_empty() && self.attempt(&round.pair, cuts)?)
    }

    /// Tries to drop all the pieces, then each half, and so on. A piece that must stay gives way
    /// to the pieces inside it. Says whether anything was gained.
    fn piece_by_piece(&mut self) -> Result<bool, Error> {
        let round = self.round();
        let roots = Vec::from_iter(round.trees.iter().map(|(file, tree)| (*file, tree.root())));
        let mut queue = VecDeque::from([round.loose(roots)]);
        let mut made = Vec::<Cut>::new();
        while let Some(pieces) = queue.pop_front().filter(|_| !self.is_spent()) {
            let mut attempt = |more: Vec<Cut>| -> Result<bool, Error> {
                let holds =
                    !more.is_empty() && self.attempt(&round.pair, [&*made, &more].concat())?;
                made.extend(more.into_iter().filter(|_| holds));
                Ok(holds)
            };
            if attempt(pieces.iter().map(|&(file, node)| cuts::of_piece(file, node)).collect())? {
                continue;
            }
            match pieces[..] {
                [] => {}
                [(file, node)] if attempt(Vec::from_iter(cuts::of_body(file, node)))? => {}
                [(file, node)] => queue.push_back(round.loose(cuts::pieces_in(file, node))),
                _ => {
                    // Later code tends to need earlier code, so it goes first.
                    let (first, second) = pieces.split_at(pieces.len() / 2);
                    queue.push_front(first.to_vec());
                    queue.push_front(second.to_vec());
                }
            }
        }
        Ok(!made.is_empty())
    }

    fn is_spent(&self) -> bool {
        self.tried.len() >= ATTEMPTS || (self.best.difference.fatal && self.steps >= FATAL_STEPS)
    }

    fn attempt(&mut self, from: &Pair, cuts: Vec<Cut>) -> Result<bool, Error> {
        let (unit, spots) = cuts::apply(&from.unit, cuts, from.edit.spots());
        let is_new = !self.is_spent() && self.tried.insert(sha256_hex(format!("{:?}", unit.files)));
        let smaller = if is_new { self.pair_in(from, &unit, &spots)? } else { None };
        let holds = smaller.map(|pair| self.best = pair).is_some();
        self.steps += usize::from(holds);
        Ok(holds)
    }

    /// `spots` are where the sites of `from` should be in `unit`.
    fn pair_in(&mut self, from: &Pair, unit: &Unit, spots: &[Spot]) -> Result<Option<Pair>, Error> {
        let (before, symptom) = (self.probe.analyze(unit, &Changes::new())?, self.probe.symptom);
        let has_nothing_to_lose = symptom.direction == Direction::Vanished
            && before.diagnostics.iter().all(|it| it.id != symptom.rule);
        if !before.errors.is_empty() || has_nothing_to_lose {
            return Ok(None);
        }
        let Some(rewrite) = from.edit.rewrite else {
            return self.probe.pair(unit, &before, from.edit.clone());
        };
        let mut sites = BTreeMap::new();
        for file in BTreeSet::from_iter(spots.iter().map(|(file, _)| *file)) {
            let found = sites_of(self.probe.analyst, unit, file, &[rewrite])?;
            sites.insert(file, found.map(|(_, sites)| sites.concat()).unwrap_or_default());
        }
        let nearest = |&(file, span): &Spot| {
            let mut near = sites[&file].clone();
            near.retain(|site| overlaps(site.span(), span));
            near.sort_by_key(|it| {
                it.span().start.abs_diff(span.start) + it.span().end.abs_diff(span.end)
            });
            near.into_iter().map(move |site| (file, site))
        };
        let choices = match spots {
            [only] => nearest(only).take(SITES_TRIED).map(|site| vec![site]).collect(),
            _ => vec![Vec::from_iter(spots.iter().filter_map(|spot| nearest(spot).next()))],
        };
        for sites in choices {
            if let Some(pair) = self.probe.pair(unit, &before, from.edit.with(&sites))? {
                return Ok(Some(pair));
            }
        }
        Ok(None)
    }
}

impl Round {
    fn holds_anchor(&self, file: usize, span: Span) -> bool {
        self.anchors.iter().any(|&(own, anchor)| own == file && span.contains(anchor))
    }

    /// The pieces, with each that holds an anchor replaced by those inside it.
    fn loose<'t>(&self, pieces: Vec<(usize, Node<'t>)>) -> Vec<(usize, Node<'t>)> {
        let free = |(file, node): (usize, Node<'t>)| match self.holds_anchor(file, node.span()) {
            true => self.loose(cuts::pieces_in(file, node)),
            false => vec![(file, node)],
        };
        pieces.into_iter().flat_map(free).collect()
    }
}
