//! The parameters of a function that has a contract become `formal`, `formal2` and so on, in its
//! clauses, its body and its callers' named arguments.

use sharpgate_csharp::syntax::Node;

use super::renamable::{renamable, rename};
use super::statements::is_clause_statement;
use super::survey::{Survey, last_identifier};
use super::{Rewrite, Site, Source};

pub(super) struct AlphaRename;

impl Rewrite for AlphaRename {
    fn key(&self) -> &'static str {
        "alpha-rename-contract-formals"
    }

    fn needs(&self) -> &'static str {
        "renamable parameter of a function with a precondition or postcondition"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let mut formals = renamable(&survey, source.standalone);
        formals.retain(|symbol| {
            let function = symbol.declaration.ancestors().nth(1);
            symbol.declaration.kind() == "parameter" && function.is_some_and(has_contract)
        });
        rename(source.tree, formals, |_| "formal".to_owned())
    }
}

fn has_contract(function: Node<'_>) -> bool {
    let first_statement = function.field("body").and_then(|body| body.named_children().next());
    let signature = function.children().filter(|child| child.field_name() != Some("body"));
    first_statement.is_some_and(is_clause_statement)
        || signature.flat_map(Node::descendants).any(is_value_attribute)
}

fn is_value_attribute(node: Node<'_>) -> bool {
    let name = node.field("name").filter(|_| node.kind() == "attribute").and_then(last_identifier);
    name.is_some_and(|name| {
        matches!(
            name.identifier().trim_end_matches("Attribute"),
            "NotNull" | "Positive" | "InRange"
        )
    })
}
