//! Lists the callables that ask to be believed, by `Assume` or by `[SharpProofTrusted]`.

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::MethodKind;
use sharpgate_ir::Site;
use sharpgate_lower::{ClauseKind, Contracts, name_of};

use crate::assemble::locate;
use crate::discover::{is_stray_clause, nearest_function};
use crate::{AssumptionKind, Features, Reliance};

/// In the order of the callables' names.
pub(crate) fn reliances(
    code: &Compilation,
    contracts: &Contracts,
    features: Features,
) -> Vec<Reliance> {
    let mut found: Vec<(Site, Site, AssumptionKind, String)> = Vec::new();
    for (file, tree) in code.trees().iter().enumerate() {
        let methods = code.methods_in(file).iter().copied();
        for method in methods.filter(|&id| !matches!(code[id].kind, MethodKind::Initializer(_))) {
            let assumed = contracts.of(method).of_kind(ClauseKind::Assume);
            let assumed = assumed.map(|clause| (clause.site, AssumptionKind::UserAssume));
            let trust = contracts.controls.trusted.over_method(code, method);
            for (site, kind) in assumed.chain(trust.map(|it| (it, AssumptionKind::TrustedBoundary)))
            {
                found.push((name_of(code, method), site, kind, code[method].name.clone()));
            }
        }
        let nodes = tree.text().contains("Assume").then(|| tree.root().descendants());
        for node in nodes.into_iter().flatten() {
            if is_stray_clause(&contracts.spellings, node, ClauseKind::Assume) {
                let (name, span) = nearest_function(node);
                let site = Site { file, span: node.span() };
                found.push((Site { file, span }, site, AssumptionKind::UserAssume, name));
            }
        }
    }
    found.retain(|it| features != Features::Effects || it.2 != AssumptionKind::UserAssume);
    found.sort();
    let reliance = |(callable, site, kind, method)| Reliance {
        kind,
        method,
        callable: locate(code, callable),
        site: locate(code, site),
    };
    found.into_iter().map(reliance).collect()
}
