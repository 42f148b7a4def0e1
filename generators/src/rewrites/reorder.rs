//! `int a = x + 1; int b = y;` becomes `int b = y; int a = x + 1;`.
//!
//! A statement is *inert* if it cannot throw, calls nothing, and touches only variables that no
//! other code can reach. Two inert statements swap if neither writes what the other mentions. An
//! inert declaration also swaps with any other simple statement, which cannot see it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use sharpgate_csharp::Constant;
use sharpgate_csharp::syntax::{Node, Span};

use super::regions::Regions;
use super::statements::after_prologue;
use super::survey::{Survey, is_identifier, is_member, plain_value, written_target};
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct Reorder;

impl Rewrite for Reorder {
    fn key(&self) -> &'static str {
        "reorder-independent-statements"
    }

    fn needs(&self) -> &'static str {
        "pair of adjacent statements known to be independent"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let inertia = Inertia::new(&survey);
        let mut sites = Vec::new();
        for list in survey.nodes().filter(|&node| !verbatim.covers(node)) {
            let uses: Vec<_> =
                after_prologue(list).into_iter().map(|it| inertia.uses(it)).collect();
            for pair in uses.windows(2) {
                let [Some(first), Some(second)] = pair else { continue };
                let span = Span { start: first.span.start, end: second.span.end };
                let may_hold_directive = source.tree.text()[span.range()].contains('#');
                if first.commutes_with(second)
                    && !may_hold_directive
                    && !verbatim.knows_its_place(span)
                {
                    sites.push(Site::at(span).swap(first.span, second.span));
                }
            }
        }
        sites
    }
}

/// What a declaration or an expression statement does with variables, by name.
struct Uses<'a> {
    span: Span,
    /// Whether it declares variables that only a mention by name can reach.
    is_private_declaration: bool,
    inert: bool,
    mentions: BTreeSet<Cow<'a, str>>,
    writes: BTreeSet<Cow<'a, str>>,
}

impl Uses<'_> {
    fn commutes_with(&self, other: &Self) -> bool {
        let unseen = |uses: &Self| uses.inert && uses.is_private_declaration;
        ((self.inert && other.inert) || unseen(self) || unseen(other))
            && self.writes.is_disjoint(&other.mentions)
            && other.writes.is_disjoint(&self.mentions)
    }
}

struct Inertia<'s, 'a> {
    survey: &'s Survey<'a>,
    members: Regions,
    checked: Regions,
    /// By member, the names of variables that a closure or a reference may reach.
    exposed: BTreeSet<(Option<Span>, Cow<'a, str>)>,
    /// By member, the names that a call of a local function may use without mentioning them.
    in_local_functions: BTreeSet<(Option<Span>, Cow<'a, str>)>,
}

impl<'s, 'a> Inertia<'s, 'a> {
    fn new(survey: &'s Survey<'a>) -> Self {
        let members = Regions::of_nodes(survey.tree, is_member);
        let checked = survey.checked_code();
        let names_in = |chosen: &dyn Fn(Node<'_>) -> bool| {
            let regions = Regions::of_nodes(survey.tree, chosen);
            let names = survey.identifiers().filter(|&name| regions.cover(name));
            names.map(|it| (members.around(it.span()), it.identifier())).collect()
        };
        let exposed = names_in(&|node| exposes_variables(survey, node));
        let in_local_functions = names_in(&|node| node.kind() == "local_function_statement");
        Self { survey, members, checked, exposed, in_local_functions }
    }

    fn uses(&self, statement: Node<'a>) -> Option<Uses<'a>> {
        let declaration = statement.child_of_kind("variable_declaration");
        let inert = match statement.kind() {
            "expression_statement" => self.is_inert_step(statement.children().next()?),
            "local_declaration_statement" if statement.child_of_kind("using").is_none() => {
                declaration?.children_of_kind("variable_declarator").all(|declarator| {
                    declarator.child_after("=").is_none_or(|value| self.is_inert(value))
                })
            }
            _ => return None,
        };
        let written =
            Regions::new(statement.descendants().filter_map(written_target).map(Node::span));
        let names = || statement.descendants().filter(|&node| is_identifier(node));
        let writes: BTreeSet<_> =
            names().filter(|&name| written.cover(name)).map(Node::identifier).collect();
        let member = self.members.around(statement.span());
        let is_shared =
            |name: &Cow<'a, str>| self.in_local_functions.contains(&(member, name.clone()));
        Some(Uses {
            span: statement.span(),
            is_private_declaration: declaration.is_some() && !writes.iter().any(is_shared),
            inert,
            mentions: names().map(Node::identifier).collect(),
            writes,
        })
    }

    fn is_inert_step(&self, step: Node<'_>) -> bool {
        let Some(variable) = written_target(step).filter(|&it| self.is_own_variable(it)) else {
            return false;
        };
        let Some(value) = step.field("right") else {
            return self.survey.is_scalar(variable) && self.is_total("+", step, None);
        };
        let operator = step.field("operator").and_then(|it| it.kind().strip_suffix('='));
        self.is_inert(value)
            && operator.is_some_and(|operator| {
                operator.is_empty()
                    || (self.survey.is_scalar(variable)
                        && self.survey.is_scalar(value)
                        && self.is_total(operator, step, Some(value)))
            })
    }

    fn is_inert(&self, value: Node<'_>) -> bool {
        let mut pending = vec![value];
        while let Some(next) = pending.pop() {
            match self.operands_if_inert(next) {
                Some(operands) => pending.extend(operands),
                None => return false,
            }
        }
        true
    }

    /// `None` if the expression's own operation or its conversion may do more than give a value.
    fn operands_if_inert<'n>(&self, node: Node<'n>) -> Option<Vec<Node<'n>>> {
        let survey = self.survey;
        let converted = survey.converted_type(node)?;
        let is_null = survey.constant(node) == Some(&Constant::Null);
        let converts_quietly = survey.is_scalar(node)
            || survey.natural_type(node) == Some(converted)
            || (is_null && is_plain_reference(converted));
        if !converts_quietly {
            return None;
        }
        if survey.constant(node).is_some() {
            return Some(Vec::new());
        }
        let last = node.children().next_back();
        let (operator, operands) = match node.kind() {
            "identifier" => return self.is_own_variable(node).then(Vec::new),
            "parenthesized_expression" => return Some(vec![node.child_after("(")?]),
            "conditional_expression" if survey.is_scalar(node.field("condition")?) => {
                return ["condition", "consequence", "alternative"]
                    .map(|field| node.field(field))
                    .into_iter()
                    .collect();
            }
            "binary_expression" => {
                (node.field("operator")?.kind(), vec![node.field("left")?, last?])
            }
            "prefix_unary_expression" => (node.children().next()?.kind(), vec![last?]),
            // A cast can fail where a sum can.
            "cast_expression" => ("+", vec![last?]),
            _ => return None,
        };
        let is_built_in = operands.iter().all(|&operand| {
            survey.is_scalar(operand)
                || (matches!(operator, "==" | "!=")
                    && survey.converted_type(operand).is_some_and(is_plain_reference))
        });
        (is_built_in && survey.is_scalar(node) && self.is_total(operator, node, last))
            .then_some(operands)
    }

    /// Whether a built-in operator has a result for all operands, and no effect.
    fn is_total(&self, operator: &str, at: Node<'_>, right: Option<Node<'_>>) -> bool {
        let may_overflow = self.checked.cover(at);
        match operator {
            "+" | "-" | "*" => !may_overflow,
            "/" | "%" => {
                let divisor = right.and_then(|right| self.survey.constant(right));
                !may_overflow && matches!(divisor, Some(Constant::Integer(1..)))
            }
            // A compound assignment narrows its result, which can overflow.
            "<<" | ">>" | ">>>" | "&" | "|" | "^" => {
                !may_overflow || at.kind() == "binary_expression"
            }
            "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||" | "!" | "~" => true,
            _ => false,
        }
    }

    /// A local or by-value parameter that changes only where it is assigned by name.
    fn is_own_variable(&self, name: Node<'_>) -> bool {
        let survey = self.survey;
        let declaration = survey.symbol(name).and_then(|symbol| survey.declaration(symbol));
        name.kind() == "identifier"
            && declaration.is_some_and(holds_own_value)
            // A struct could change through its own members.
            && (survey.is_scalar(name) || survey.natural_type(name).is_some_and(is_plain_reference))
            && !self.exposed.contains(&(self.members.around(name.span()), name.identifier()))
    }
}

fn is_plain_reference(type_name: &str) -> bool {
    matches!(type_name, "string" | "object") || type_name.ends_with(']')
}

fn holds_own_value(declaration: Node<'_>) -> bool {
    let Some(list) = declaration.parent() else { return false };
    match declaration.kind() {
        "parameter" => {
            declaration.child_of_kind("modifier").is_none() && list.parent().is_some_and(is_member)
        }
        "variable_declarator" => {
            list.parent().is_some_and(|it| it.kind().ends_with("_statement"))
                && list
                    .field("type")
                    .is_some_and(|it| !matches!(it.kind(), "ref_type" | "scoped_type"))
        }
        _ => false,
    }
}

fn exposes_variables(survey: &Survey<'_>, node: Node<'_>) -> bool {
    match node.kind() {
        "lambda_expression"
        | "anonymous_method_expression"
        | "local_function_statement"
        | "query_expression"
        | "ref_expression"
        | "makeref_expression" => true,
        "argument" => plain_value(node).is_none(),
        "prefix_unary_expression" => node.child_of_kind("&").is_some(),
        // A `this ref` extension takes a value type's receiver by reference.
        "member_access_expression" => node
            .field("expression")
            .is_some_and(|receiver| !survey.natural_type(receiver).is_some_and(is_plain_reference)),
        _ => false,
    }
}
