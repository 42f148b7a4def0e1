//! Whose state a replayed run has touched.

use std::collections::BTreeSet;

use sharpgate_ir::{Callable, Effect, Heap, Machine, ObjectId, Origin, Program, Site, Value};
use sharpgate_smt::Witness;

/// Each use of an object that existed at entry, as one effect for every root that reaches it.
///
/// What a root reaches at entry or at exit counts, so the list is never too short.
pub(crate) fn touches(
    program: &Program,
    callable: &Callable,
    witness: &Witness,
    machine: &Machine<'_>,
) -> Vec<(Vec<Effect>, Site)> {
    let heaps = [&witness.heap, &machine.heap];
    let inputs = |is_receiver: bool| {
        let all = program[callable.body].inputs.iter().zip(&witness.arguments);
        all.filter(|input| input.0.is_receiver == is_receiver).map(|input| *input.1).collect()
    };
    let statics = heaps.iter().flat_map(|heap| heap.statics.values().copied()).collect();
    let roots = [
        (Origin::Receiver, inputs(true)),
        (Origin::Argument, inputs(false)),
        (Origin::Static, statics),
    ];
    let reached = roots.map(|(origin, values)| (origin, reachable(heaps, values)));
    let touches = machine.touched.iter().map(|(&(what, object), &site)| {
        let origins = reached.iter().filter(|root| root.1.contains(&object));
        (origins.map(|root| Effect::Touches(what, Some(root.0))).collect(), site)
    });
    touches.collect()
}

fn reachable(heaps: [&Heap; 2], mut pending: Vec<Value>) -> BTreeSet<ObjectId> {
    let mut found = BTreeSet::new();
    while let Some(value) = pending.pop() {
        if let Value::Object(id) = value
            && found.insert(id)
        {
            for object in heaps.iter().filter_map(|heap| heap.objects.get(id.0)) {
                pending.extend(object.fields.values().chain(object.elements.values()));
            }
        }
    }
    found
}
