//! Every attribute with one of SharpProof's names that takes arguments, wherever it stands.

use std::collections::BTreeSet;

use sharpgate_csharp::bind::AttributeValue;
use sharpgate_csharp::symbols::{Attribute, CONTRACT_NAMESPACE, Scope};
use sharpgate_csharp::syntax::Node;
use sharpgate_csharp::{Compilation, Constant};
use sharpgate_ir::Site;

use crate::{Permission, Problem, Spellings, values};

const NAMES: [&str; 7] = [
    "AllowedCapabilities",
    "AllowedExceptions",
    "ContractFor",
    "EffectContract",
    "InRange",
    "SharpProofSuppress",
    "SharpProofTrusted",
];

/// Whose API a name resolves to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Api {
    Genuine,
    LookAlike,
    Unresolved,
}

pub(crate) struct Annotation<'c> {
    /// Without the suffix `Attribute`.
    pub name: &'static str,
    pub api: Api,
    pub node: Node<'c>,
    pub site: Site,
    pub scope: Scope,
    pub attribute: Attribute,
}

pub(crate) struct Annotations<'c>(Vec<Annotation<'c>>);

impl<'c> Annotations<'c> {
    pub(crate) fn read(code: &'c Compilation, spellings: &Spellings) -> Self {
        let in_file = |(file, tree): (usize, &'c sharpgate_csharp::syntax::SyntaxTree)| {
            let attributes = tree.root().descendants().filter(|node| node.kind() == "attribute");
            attributes.filter_map(move |node| Annotation::read(code, spellings, file, node))
        };
        Self(code.trees().iter().enumerate().flat_map(in_file).collect())
    }

    pub(crate) fn named(&self, name: &'static str) -> impl Iterator<Item = &Annotation<'c>> {
        self.0.iter().filter(move |annotation| annotation.name == name)
    }

    pub(crate) fn invalid_arguments(&self, code: &Compilation) -> BTreeSet<Problem> {
        let genuine = self.0.iter().filter(|annotation| annotation.api == Api::Genuine);
        let problem = |annotation: &Annotation<'_>| {
            let message = format!("[{}] is invalid: {}.", annotation.name, annotation.flaw(code)?);
            Some(Problem::new("SP0024", annotation.site, message))
        };
        genuine.filter_map(problem).collect()
    }
}

impl<'c> Annotation<'c> {
    fn read(
        code: &Compilation,
        spellings: &Spellings,
        file: usize,
        node: Node<'c>,
    ) -> Option<Self> {
        let known = |name: &str| NAMES.into_iter().find(|&known| known == name);
        let spelled = spellings.attribute_meanings(node).iter().find_map(|name| known(name))?;
        let (scope, attribute) = code.attribute_at(file, node);
        let (name, api) = match attribute.class {
            None => (spelled, Api::Unresolved),
            Some(class) => {
                let name = code[class].full_name.strip_prefix(CONTRACT_NAMESPACE)?;
                let name = known(name.strip_prefix('.')?.strip_suffix("Attribute")?)?;
                (name, if code.is_contract_type(class) { Api::Genuine } else { Api::LookAlike })
            }
        };
        Some(Self { name, api, node, site: Site { file, span: node.span() }, scope, attribute })
    }

    /// The declaration that it stands on. `None` for the assembly or the module.
    pub(crate) fn holder(&self) -> Option<Node<'c>> {
        self.node.parent().filter(|list| list.kind() == "attribute_list")?.parent()
    }

    /// Whether its reason says something. `None` if it cannot be read.
    pub(crate) fn gives_reason(&self, code: &Compilation) -> Option<bool> {
        match code.attribute_arguments(self.scope, &self.attribute)?.as_slice() {
            [(_, AttributeValue::Constant(Constant::String(units)))] => {
                Some(!String::from_utf16_lossy(units).trim().is_empty())
            }
            [(_, AttributeValue::Constant(Constant::Null))] => Some(false),
            _ => None,
        }
    }

    /// What is surely wrong with its arguments.
    fn flaw(&self, code: &Compilation) -> Option<&'static str> {
        match self.name {
            "ContractFor" => None,
            "InRange" => values::bounds(code, self.scope, &self.attribute)
                .filter(|(minimum, maximum)| minimum > maximum)
                .map(|_| "its minimum is above its maximum"),
            "SharpProofSuppress" | "SharpProofTrusted" => {
                (self.gives_reason(code) == Some(false)).then_some("it needs a reason")
            }
            _ => Permission::read(code, self.scope, &self.attribute).err(),
        }
    }
}
