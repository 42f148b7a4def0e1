//! `if (c) S;` becomes `if (c) { S; }`, and the reverse.

use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::Form;
use super::statements::{embedded_statements, is_statement, span_assignments};

pub(super) const ADD_BRACES: Form = Form {
    key: "add-braces",
    needs: "`if`, loop or the like without braces",
    is_respelling: true,
    since: 100,
    find: |file| {
        let bare = file.nodes().flat_map(embedded_statements).filter(|it| it.kind() != "block");
        let lending = span_assignments(&file.survey);
        let spans = bare.map(Node::span).filter(|&it| !lending.overlap(it));
        spans.map(|it| Site::at(it).before(it, "{ ").after(it, " }")).collect()
    },
};

pub(super) const DROP_BRACES: Form = Form {
    key: "drop-braces",
    needs: "`if`, loop or the like with one statement in braces",
    is_respelling: true,
    since: 100,
    find: |file| file.nodes().flat_map(embedded_statements).filter_map(drop_braces).collect(),
};

fn drop_braces(block: Node<'_>) -> Option<Site> {
    let [open, statement, close] = block.children().collect::<Vec<_>>()[..] else { return None };
    let needs_a_block = matches!(
        statement.kind(),
        "local_declaration_statement" | "local_function_statement" | "labeled_statement"
    );
    // Any inner `if` counts, since the braces around it may be dropped too.
    let takes_the_else =
        precedes_else(block) && statement.descendants().any(|it| it.kind() == "if_statement");
    (block.kind() == "block" && is_statement(statement) && !needs_a_block && !takes_the_else)
        .then(|| Site::at(block.span()).replace(open.span(), "").replace(close.span(), ""))
}

fn precedes_else(block: Node<'_>) -> bool {
    let ending_here = std::iter::once(block).chain(block.ancestors());
    ending_here.take_while(|it| it.span().end == block.span().end).any(|statement| {
        statement.field_name() == Some("consequence")
            && statement.parent().is_some_and(|it| it.child_of_kind("else").is_some())
    })
}
