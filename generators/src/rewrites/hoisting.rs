//! Moving a value into a local that is declared before its statement.

use sharpgate_csharp::Constant;
use sharpgate_csharp::syntax::{Node, Span};

use super::Site;
use super::names::LINE_ENDS;
use super::statements::ExpressionBody;
use super::survey::{Survey, is_identifier};
use super::verbatim::Verbatim;

/// Code before which a declaration can go.
pub(super) enum Place<'a> {
    Listed(Node<'a>),
    /// The body of an `if` or a loop that has no braces yet.
    Embedded(Node<'a>),
    Body(ExpressionBody<'a>),
}

impl<'a> Place<'a> {
    fn start(&self) -> Node<'a> {
        match self {
            Self::Listed(statement) | Self::Embedded(statement) => *statement,
            Self::Body(body) => body.arrow,
        }
    }

    pub(super) fn can_precede(&self, value: Node<'_>, verbatim: &Verbatim) -> bool {
        let moved = Span { start: self.start().span().start, end: value.span().end };
        let text = value.tree().text();
        let passed = &text[moved.start as usize..value.span().start as usize];
        let lines_stay = !passed.contains(LINE_ENDS) && !value.text().contains(LINE_ENDS);
        let declared = first_declarator(self.start()).and_then(|it| it.field("name"));
        let is_declared = |name: Node<'_>| {
            is_identifier(name) && declared.is_some_and(|it| it.identifier() == name.identifier())
        };
        // Across lines, a directive could be passed, or a call be put on another line.
        (lines_stay || !(text[moved.range()].contains('#') || verbatim.knows_its_place(moved)))
            && !value.descendants().any(is_declared)
    }

    pub(super) fn hoist(&self, value: Node<'_>, local_type: &str, name: &str) -> Site {
        let start = self.start().span();
        let opening = if matches!(self, Self::Listed(_)) { "" } else { "{ " };
        let site = Site::at(value.span())
            .before(start, format!("{opening}{local_type} {name} = "))
            .hoist(value.span(), start, name);
        match self {
            Self::Listed(_) => site.before(start, "; "),
            Self::Embedded(_) => site.before(start, "; ").after(start, " }"),
            Self::Body(body) => body.to_block(site, ";", " }"),
        }
    }
}

pub(super) fn first_declarator(statement: Node<'_>) -> Option<Node<'_>> {
    statement.child_of_kind("variable_declaration")?.child_of_kind("variable_declarator")
}

/// After `a && Try(out x)` the compiler knows that `x` is assigned if the value is true. A local
/// would forget that.
pub(super) fn informs_flow_analysis(survey: &Survey<'_>, value: Node<'_>) -> bool {
    let is_condition =
        survey.natural_type(value) == Some("bool") && survey.constant(value).is_none();
    value.descendants().any(|part| match part.kind() {
        "declaration_expression" | "is_pattern_expression" | "ref_expression" => true,
        "out" | "assignment_expression" | "throw_expression" => is_condition,
        // A local function may assign the variables that it captures.
        "invocation_expression" if is_condition && part != value => {
            let target = survey.call(part).map(|call| survey.declaration(&call.target));
            target.is_none_or(|it| it.is_some_and(|it| it.kind() == "local_function_statement"))
        }
        _ => {
            let is_operand = part.parent().is_some_and(|it| it.kind() != "argument");
            is_condition && is_operand && matches!(survey.constant(part), Some(Constant::Bool(_)))
        }
    })
}
