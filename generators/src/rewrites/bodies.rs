//! `{ return a; }` becomes `=> a;`, and the reverse.

use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::precedence::binds_tighter;
use super::statements::{is_clause, is_clause_statement, returns_value};

pub(super) const EXPRESSION_BODY: Form = Form {
    key: "expression-body",
    needs: "function whose body is one expression",
    is_respelling: true,
    since: 600,
    find: |file| file.nodes_of_kind("block").filter_map(|it| to_arrow(file, it)).collect(),
};

pub(super) const BLOCK_BODY: Form = Form {
    key: "block-body",
    needs: "function or property with an expression body",
    is_respelling: true,
    since: 600,
    find: |file| file.nodes_of_kind("arrow_expression_clause").filter_map(to_block).collect(),
};

/// A lambda is left alone: the form of its body decides which overloads it fits.
fn to_arrow(file: &File<'_>, block: Node<'_>) -> Option<Site> {
    let function = block.parent().filter(|&it| returns_value(it).is_some())?;
    let [open, statement, close] = block.children().collect::<Vec<_>>()[..] else { return None };
    let is_early = function.kind() == "method_declaration" || function.kind().contains("operator");
    let has_new_syntax = file.survey.has_version(700);
    let site = Site::at(block.span()).replace(open.span(), "=>").replace(close.span(), "");
    let (keyword, operand) = (statement.children().next()?, statement.children().nth(1)?);
    match statement.kind() {
        _ if !is_early && !has_new_syntax => None,
        "return_statement" if operand.kind() != ";" => Some(site.replace(keyword.span(), "")),
        "throw_statement" if has_new_syntax && binds_tighter(operand, "??") => Some(site),
        "expression_statement" if !is_clause_statement(statement) => Some(site),
        _ => None,
    }
}

fn to_block(body: Node<'_>) -> Option<Site> {
    let function = body.parent()?;
    let expression = body.child_after("=>").filter(|&it| !is_clause(it))?;
    let returns = returns_value(function)? && expression.kind() != "throw_expression";
    let (opening, closing) = match function.kind() {
        "property_declaration" | "indexer_declaration" => ("{ get {", " } }"),
        _ => ("{", " }"),
    };
    let opening = format!("{opening}{}", if returns { " return" } else { "" });
    let site = Site::at(body.span()).replace(body.child_of_kind("=>")?.span(), opening);
    Some(site.after(function.child_of_kind(";")?.span(), closing))
}
