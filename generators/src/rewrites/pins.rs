//! Collects the uses of names that a rename could not follow, or that would make it visible.

use std::collections::BTreeSet;

use sharpgate_csharp::facts::Symbol;
use sharpgate_csharp::syntax::{Node, Span};

use super::names::{LINE_ENDS, words};
use super::regions::Regions;
use super::survey::{
    Survey, is_call, is_identifier, is_member, is_nameof, is_variable, last_identifier,
};
use super::verbatim::Verbatim;

pub(super) struct Pins {
    members: Regions,
    /// Each pinned name, with the member in which it is pinned.
    pinned: BTreeSet<(String, Option<Span>)>,
    argument_names: BTreeSet<String>,
    base_types: BTreeSet<String>,
    reflected_types: BTreeSet<String>,
    objects_may_be_inspected: bool,
}

impl Pins {
    pub(super) fn new(survey: &Survey<'_>, verbatim: &Verbatim) -> Self {
        let names_under = |kind: &str| {
            // A type that has an alias may be meant without being named.
            let chosen = |node: Node<'_>| [kind, "using_directive"].contains(&node.kind());
            let regions = Regions::of_nodes(survey.tree, chosen);
            survey.identifiers().filter(|&name| regions.cover(name)).map(owned).collect()
        };
        let labels = survey.identifiers().filter(|&name| is_argument_name(name));
        let mut pins = Self {
            members: Regions::of_nodes(survey.tree, is_member),
            pinned: BTreeSet::new(),
            argument_names: labels.map(owned).collect(),
            base_types: names_under("base_list"),
            reflected_types: names_under("typeof_expression"),
            objects_may_be_inspected: survey.nodes().any(|node| may_inspect(survey, node)),
        };
        pins.pin_identifiers(survey, verbatim);
        pins.pin_words_outside_code(survey);
        pins
    }

    /// Whether the name of a type or member has to stay.
    pub(super) fn holds(&self, name: &str) -> bool {
        let from = (name.to_owned(), None);
        self.pinned.range(from..).next().is_some_and(|(pinned, _)| pinned == name)
    }

    /// Whether the name of a local or parameter has to stay.
    pub(super) fn holds_variable(&self, name: &str, declaration: Node<'_>) -> bool {
        let scopes = [None, self.members.around(declaration.span())];
        scopes.iter().any(|&scope| self.pinned.contains(&(name.to_owned(), scope)))
    }

    pub(super) fn names_an_argument(&self, name: &str) -> bool {
        self.argument_names.contains(name)
    }

    pub(super) fn is_base_type(&self, name: &str) -> bool {
        self.base_types.contains(name)
    }

    pub(super) fn is_reflected(&self, name: &str) -> bool {
        self.reflected_types.contains(name)
    }

    /// Whether code that we cannot see may print or serialize an object of this file.
    pub(super) fn objects_may_be_inspected(&self) -> bool {
        self.objects_may_be_inspected
    }

    fn pin_identifiers(&mut self, survey: &Survey<'_>, verbatim: &Verbatim) {
        let quoted = Regions::of_nodes(survey.tree, |node| {
            is_nameof(node) || node.kind() == "typeof_expression"
        });
        for node in survey.nodes() {
            // An accessor's copy of an indexer's parameter is one that has no declaration.
            let is_traced = |symbol: &Symbol| symbol.declaration.is_some() || !is_variable(symbol);
            let is_stuck = is_identifier(node)
                && (!survey.symbol(node).is_some_and(is_traced)
                    || verbatim.covers(node)
                    || quoted.cover(node));
            if let Some(name) = if is_stuck { Some(node) } else { inferred_name(node) } {
                // An argument's name reaches into another member.
                let scope = self.members.around(name.span()).filter(|_| !is_argument_name(name));
                self.pinned.insert((owned(name), scope));
            }
        }
    }

    /// A string may name a member for reflection, and inactive `#if` text may use one.
    fn pin_words_outside_code(&mut self, survey: &Survey<'_>) {
        let text = survey.tree.text();
        let mut stretches = Vec::new();
        let mut previous_end = 0;
        for token in survey.nodes().filter(|node| node.children().next().is_none()) {
            let span = token.span();
            stretches.push((Span { start: previous_end.min(span.start), end: span.start }, true));
            if token.kind().contains("string") {
                stretches.push((span, false));
            }
            previous_end = span.end;
        }
        stretches.push((Span { start: previous_end, end: text.len() as u32 }, true));
        for (span, is_gap) in stretches {
            let stretch = &text[span.range()];
            if !is_gap || stretch.split(LINE_ENDS).any(is_conditional_directive) {
                let scope = self.members.around(span).filter(|_| !is_gap);
                self.pinned.extend(words(stretch).map(|word| (word.to_owned(), scope)));
            }
        }
    }
}

fn is_conditional_directive(line: &str) -> bool {
    let directive = line.trim_start().strip_prefix('#').and_then(|rest| words(rest).next());
    matches!(directive, Some("if" | "elif" | "else"))
}

fn owned(name: Node<'_>) -> String {
    name.identifier().into_owned()
}

fn is_argument_name(name: Node<'_>) -> bool {
    name.field_name() == Some("name")
        && name.parent().is_some_and(|it| it.kind().ends_with("argument"))
}

/// `x` in `(x, 1)` and in `new { p.x }`, where it also names the element or property.
fn inferred_name(node: Node<'_>) -> Option<Node<'_>> {
    let parent = node.parent()?;
    match (parent.kind(), node.kind()) {
        ("anonymous_object_creation_expression", _) => last_identifier(node),
        ("tuple_expression", "argument") => last_identifier(node.children().next_back()?),
        _ => None,
    }
}

fn may_inspect(survey: &Survey<'_>, node: Node<'_>) -> bool {
    match node.kind() {
        "interpolation" | "record_declaration" => true,
        // Joining an object to a string prints it.
        "binary_expression" | "assignment_expression" => {
            let prints = |side| {
                let operand = node.field(side);
                !operand.is_some_and(|it| {
                    survey.is_scalar(it) || survey.natural_type(it) == Some("string")
                })
            };
            node.field("operator").is_some_and(|it| matches!(it.kind(), "+" | "+="))
                && (prints("left") || prints("right"))
        }
        // An exception's default message holds the name of its type.
        "base_list" => node.named_children().any(|base| {
            base.kind() != "predefined_type"
                && survey.symbol(base).is_none_or(|symbol| symbol.declaration.is_none())
        }),
        _ if is_call(node) && !is_nameof(node) => survey.call(node).is_none_or(|call| {
            let is_clause = node.field("function").is_some_and(|it| survey.is_contract_api(it));
            call.target.declaration.is_none() && !is_clause
        }),
        _ => false,
    }
}
