//! What syntax alone says of a name, for the places where the binder cannot be asked.

use std::borrow::Cow;
use std::collections::BTreeSet;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::syntax::Node;

/// The using directives of a whole compilation, without their scopes. That can only make a name
/// seem to mean too much, which costs an Unknown and hides nothing.
#[derive(Default)]
pub struct Spellings {
    /// Each alias with the last identifier of its target.
    aliases: BTreeSet<(String, String)>,
    imports_contract: bool,
}

impl Spellings {
    pub(crate) fn read(code: &Compilation) -> Self {
        let mut spellings = Self::default();
        let nodes = code.trees().iter().flat_map(|tree| tree.root().descendants());
        for directive in nodes.filter(|node| node.kind() == "using_directive") {
            let Some(target) = directive.named_children().last() else { continue };
            if target.text().contains("Diagnostics") {
                continue;
            }
            let target = called_name(target).into_owned();
            spellings.imports_contract |= target == "Contract";
            let alias = directive.field("name").map(|alias| alias.identifier().into_owned());
            spellings.aliases.extend(alias.map(|alias| (alias, target)));
        }
        spellings
    }

    /// The last identifier of a name, and that of each type for which it may be an alias.
    pub fn meanings(&self, name: Node<'_>) -> Vec<String> {
        let name = called_name(name).into_owned();
        let aliases = self.aliases.range((name.clone(), String::new())..);
        let targets = aliases.take_while(|alias| alias.0 == name).map(|alias| alias.1.clone());
        std::iter::once(name.clone()).chain(targets).collect()
    }

    /// The same for an attribute's class, without the suffix `Attribute`.
    pub fn attribute_meanings(&self, attribute: Node<'_>) -> Vec<String> {
        let names = attribute.field("name").into_iter().flat_map(|name| self.meanings(name));
        names.map(|name| name.strip_suffix("Attribute").unwrap_or(&name).to_owned()).collect()
    }

    /// Whether an invocation may call a method of SharpProof's `Contract`.
    pub fn may_call_contract(&self, invocation: Node<'_>) -> bool {
        match invocation.field("function").and_then(|function| function.field("expression")) {
            Some(receiver) => {
                self.meanings(receiver).iter().any(|name| name == "Contract")
                    && !receiver.text().contains("Diagnostics")
            }
            None => self.imports_contract,
        }
    }
}

/// The last identifier of a name or member access.
pub fn called_name(name: Node<'_>) -> Cow<'_, str> {
    let last = name.field("name").unwrap_or(name);
    last.child_of_kind("identifier").unwrap_or(last).identifier()
}
