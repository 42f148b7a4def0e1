//! Works out the strings in a test from its syntax: literals, `+`, interpolation, and names.

use std::collections::BTreeMap;

use sharpgate_csharp::syntax::{Node, Span, unescape};

/// Each name in a chain may double a string, and a name may stand for itself.
const MOST_STEPS: usize = 2_000;

/// What the parameters of a test stand for in one of its rows.
pub(super) type Row<'t> = BTreeMap<String, Node<'t>>;

/// Whether the node is a string, or could join some.
pub(super) fn is_piece(node: Node<'_>) -> bool {
    match node.kind() {
        "binary_expression" => node.child_of_kind("+").is_some(),
        "parenthesized_expression" | "interpolated_string_expression" => true,
        kind => kind.ends_with("string_literal"),
    }
}

pub(super) struct Evaluation<'r, 't> {
    row: &'r Row<'t>,
    steps: usize,
    /// The initializers and arguments that names led to.
    pub parts: Vec<Span>,
}

impl<'r, 't> Evaluation<'r, 't> {
    pub(super) fn new(row: &'r Row<'t>) -> Self {
        Self { row, steps: 0, parts: Vec::new() }
    }

    /// `None` if it takes running the test to know.
    pub(super) fn text(&mut self, node: Node<'t>) -> Option<String> {
        self.steps += 1;
        let text = node.text();
        match node.kind() {
            _ if self.steps > MOST_STEPS => None,
            "string_literal" => unescaped(text.strip_prefix('"')?.strip_suffix('"')?),
            "verbatim_string_literal" => {
                Some(text.strip_prefix("@\"")?.strip_suffix('"')?.replace("\"\"", "\""))
            }
            "raw_string_literal" if text.ends_with('"') => {
                Some(dedented(&[Part::Text(text.trim_matches('"'))]))
            }
            "integer_literal" if text.bytes().all(|it| it.is_ascii_digit()) => Some(text.into()),
            "interpolated_string_expression" => self.interpolated(node),
            "parenthesized_expression" => self.text(node.child_after("(")?),
            "binary_expression" if is_piece(node) => {
                Some(self.text(node.children().next()?)? + &self.text(node.child_after("+")?)?)
            }
            "member_access_expression" if text.ends_with("Environment.NewLine") => {
                Some("\n".into())
            }
            "member_access_expression" if text.eq_ignore_ascii_case("string.Empty") => {
                Some(String::new())
            }
            "identifier" => {
                let value = self.row.get(&*node.identifier()).copied().or(initializer(node))?;
                self.parts.push(value.span());
                self.text(value)
            }
            _ => None,
        }
    }

    fn interpolated(&mut self, node: Node<'t>) -> Option<String> {
        let is_raw = node.child_of_kind("interpolation_quote").is_some();
        let is_verbatim = node.children().next()?.text().contains('@');
        let mut parts = Vec::new();
        for child in node.children() {
            let text = child.text();
            parts.push(match child.kind() {
                "string_content" if is_raw => Part::Text(text),
                "string_content" => {
                    let text = text.replace("{{", "{").replace("}}", "}");
                    Part::Value(if is_verbatim { text.replace("\"\"", "\"") } else { text })
                }
                "escape_sequence" => Part::Value(unescaped(text)?),
                // With an alignment or a format it has more children.
                "interpolation" if child.children().count() > 3 => return None,
                "interpolation" => Part::Value(self.text(child.children().nth(1)?)?),
                _ => continue,
            });
        }
        Some(dedented(&parts))
    }
}

fn unescaped(text: &str) -> Option<String> {
    String::from_utf16(&unescape(text)?).ok()
}

enum Part<'t> {
    /// As a raw string spells it.
    Text(&'t str),
    Value(String),
}

/// A raw string of several lines loses its first and last, and the last one's indentation.
fn dedented(parts: &[Part<'_>]) -> String {
    let last_line = match parts.last() {
        Some(Part::Text(text)) => text.rfind('\n').map(|at| &text[at..]),
        _ => None,
    };
    let pieces = parts.iter().map(|part| match part {
        Part::Text(text) => text.replace(last_line.unwrap_or("\n"), "\n"),
        Part::Value(text) => text.clone(),
    });
    let text = String::from_iter(pieces);
    let inner = last_line.and_then(|_| Some(text.split_once('\n')?.1.rsplit_once('\n')?.0));
    inner.unwrap_or(&text).to_owned()
}

/// The first value of the nearest local or field of this name, unless it is assigned again.
fn initializer(name: Node<'_>) -> Option<Node<'_>> {
    let is_it =
        |node: Option<Node<'_>>| node.is_some_and(|it| it.identifier() == name.identifier());
    for scope in name.ancestors() {
        let mut parameters = scope.field("parameters").into_iter().flat_map(Node::children);
        if parameters.any(|it| is_it(it.field("name"))) {
            return None;
        }
        let declarations =
            scope.children().filter_map(|it| it.child_of_kind("variable_declaration"));
        let mut declarators =
            declarations.flat_map(|it| it.children_of_kind("variable_declarator"));
        if let Some(declarator) = declarators.find(|it| is_it(it.field("name"))) {
            let is_constant = declarator.parent()?.parent()?.has_modifier("const");
            let assigns =
                |it: Node<'_>| it.kind() == "assignment_expression" && is_it(it.field("left"));
            return declarator
                .child_after("=")
                .filter(|_| is_constant || !scope.descendants().any(assigns));
        }
    }
    None
}

/// One for each `[InlineData]`, `[TestCase]` or `[DataRow]` of the method around the node.
pub(super) fn rows(node: Node<'_>) -> Vec<Row<'_>> {
    let Some(method) = node.ancestors().find(|it| it.kind() == "method_declaration") else {
        return Vec::new();
    };
    let parameters = method.field("parameters").into_iter().flat_map(Node::children);
    let names = Vec::from_iter(parameters.filter_map(|it| it.field("name")));
    let attributes = method.children_of_kind("attribute_list").flat_map(Node::children);
    let is_row = |attribute: &Node<'_>| {
        let name = attribute.field("name").and_then(|it| it.text().rsplit('.').next());
        matches!(name, Some("InlineData" | "TestCase" | "DataRow"))
    };
    let lists =
        attributes.filter(is_row).filter_map(|it| it.child_of_kind("attribute_argument_list"));
    Vec::from_iter(lists.map(|list| {
        let values = list.named_children().filter_map(|it| it.children().next_back());
        names.iter().map(|it| it.identifier().into_owned()).zip(values).collect()
    }))
}
