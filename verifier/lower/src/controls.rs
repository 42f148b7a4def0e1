//! The source that `[SharpProofTrusted]` and `[SharpProofSuppress]` cover.

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::MethodId;
use sharpgate_csharp::syntax::Span;
use sharpgate_ir::Site;

use crate::annotations::{Annotation, Annotations, Api};
use crate::contract::site_in;

pub struct Controls {
    pub trusted: Cover,
    pub suppressed: Cover,
}

/// Declarations, with all that is written inside them, each with the attribute that covers it.
#[derive(Default)]
pub struct Cover(Vec<(Site, Site)>);

impl Controls {
    pub(crate) fn read(code: &Compilation, annotations: &Annotations<'_>) -> Self {
        let cover = |name| {
            let valid = annotations
                .named(name)
                .filter(|it| it.api == Api::Genuine && it.gives_reason(code) == Some(true));
            Cover(
                valid
                    .flat_map(|it| covered(code, it).into_iter().map(|part| (part, it.site)))
                    .collect(),
            )
        };
        Self { trusted: cover("SharpProofTrusted"), suppressed: cover("SharpProofSuppress") }
    }
}

impl Cover {
    /// The attribute that covers a place.
    pub fn over(&self, site: Site) -> Option<Site> {
        let covers = |outer: Site| outer.file == site.file && outer.span.contains(site.span);
        self.0.iter().find(|entry| covers(entry.0)).map(|entry| entry.1)
    }

    /// An accessor goes by its own declaration, since it shares its name with the other one.
    pub fn over_method(&self, code: &Compilation, method: MethodId) -> Option<Site> {
        let declaration = code[method].declaration.unwrap_or(code[method].name_token);
        self.over(site_in(code, method, code.node(declaration).span()))
    }
}

fn covered(code: &Compilation, annotation: &Annotation<'_>) -> Vec<Site> {
    let file = annotation.site.file;
    let Some(holder) = annotation.holder() else {
        let span = Span { start: 0, end: u32::MAX };
        return (0..code.trees().len()).map(|file| Site { file, span }).collect();
    };
    let Some((id, _)) = code.type_declared_by(file, holder) else {
        return vec![Site { file, span: holder.span() }];
    };
    let parts = code[id].declarations.iter().map(|part| part.0);
    parts.filter_map(|part| Some(Site { file: part.file?, span: code.node(part).span() })).collect()
}
