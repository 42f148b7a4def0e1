//! Shrinks a sketch by leaving parts out. A candidate need not compile.

use super::Sketch;

/// Drops the part at a position in some list, or says that there is none.
type Cut = fn(&mut Sketch, usize) -> bool;

/// The largest parts first.
const CUTS: [Cut; 6] = [
    |sketch, at| cut([&mut sketch.probes], at, 1),
    |sketch, at| cut([&mut sketch.declarations], at, 0),
    |sketch, at| cut(sketch.probes.iter_mut().map(|it| &mut it.statements), at, 0),
    |sketch, at| cut(sketch.probes.iter_mut().map(|it| &mut it.inputs), at, 1),
    |sketch, at| cut(sketch.declarations.iter_mut().map(|it| &mut it.members), at, 0),
    |sketch, at| cut([&mut sketch.symbols], at, 0),
];

/// Counts through the lists that hold more than `least`, each from its end, since later parts
/// depend on earlier ones.
fn cut<'a, T: 'a>(
    lists: impl IntoIterator<Item = &'a mut Vec<T>>,
    mut at: usize,
    least: usize,
) -> bool {
    for list in lists.into_iter().filter(|list| list.len() > least) {
        if at < list.len() {
            list.remove(list.len() - 1 - at);
            return true;
        }
        at -= list.len();
    }
    false
}

impl Sketch {
    /// Offers at most `attempts` candidates, each smaller than the last one accepted. False if the
    /// attempts ran out first.
    pub fn reduce(&self, mut attempts: usize, mut accepts: impl FnMut(&Self) -> bool) -> bool {
        let (mut best, mut has_shrunk) = (self.clone(), true);
        while std::mem::take(&mut has_shrunk) {
            for cut in CUTS {
                let (mut candidate, mut at) = (best.clone(), 0);
                while cut(&mut candidate, at) {
                    let Some(left) = attempts.checked_sub(1) else { return false };
                    attempts = left;
                    if accepts(&candidate) {
                        (best, has_shrunk) = (candidate.clone(), true);
                    } else {
                        (candidate, at) = (best.clone(), at + 1);
                    }
                }
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::Origin;

    #[test]
    fn all_that_the_predicate_does_not_need_is_dropped() {
        let sketch = Sketch::generate(
            Origin { seed: 1, stream: 0, case: 0 },
            6000,
            crate::sketch::Purpose::Claims,
        );
        let needed = sketch.probes[2].statements[0].clone();
        let mut best = sketch.clone();
        let mut accepts = |candidate: &Sketch| {
            let is_kept = candidate.probes.iter().any(|probe| probe.statements.contains(&needed));
            is_kept.then(|| best = candidate.clone()).is_some()
        };
        assert!(!sketch.reduce(3, &mut accepts));
        assert!(sketch.reduce(1000, &mut accepts));
        assert_eq!((best.probes.len(), best.declarations.len(), best.symbols.len()), (1, 0, 0));
        assert_eq!((best.probes[0].inputs.len(), &best.probes[0].statements), (1, &vec![needed]));
    }
}
