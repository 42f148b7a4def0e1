//! Comments and white space before members, statements and argument lists, and around operators.

use sharpgate_csharp::syntax::{Node, Span};

use super::regions::Regions;
use super::statements::is_statement;
use super::survey::{Survey, is_member, is_type_declaration};
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct Trivia;

impl Rewrite for Trivia {
    fn key(&self) -> &'static str {
        "trivia"
    }

    fn needs(&self) -> &'static str {
        "declaration or statement"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let strings =
            Regions::of_nodes(source.tree, |node| node.kind() == "interpolated_string_expression");
        let text = source.tree.text();
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let site = |node: Node<'_>| {
            let span = node.span();
            if starts_a_line(node) {
                // A new line would shift every `[CallerLineNumber]` below it.
                let rest = Span { start: span.start, end: text.len() as u32 };
                let comment = match verbatim.knows_its_place(rest) {
                    true => "/* return; } */ ".to_owned(),
                    false => format!("// return; }}{line_end}\t"),
                };
                Some(Site::at(span).before(span, comment))
            } else if node.field_name() == Some("operator") || node.kind() == "argument_list" {
                Some(Site::at(span).before(span, " /* - */").after(span, "\t"))
            } else {
                None
            }
        };
        let free = survey.nodes().filter(|&node| !verbatim.covers(node) && !strings.cover(node));
        free.filter_map(site).collect()
    }
}

fn starts_a_line(node: Node<'_>) -> bool {
    is_type_declaration(node)
        || is_member(node)
        || (is_statement(node) && !matches!(node.kind(), "block" | "global_statement"))
}
