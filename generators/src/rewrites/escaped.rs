//! `count` becomes `@count`, or `\u0063ount`.

use sharpgate_csharp::syntax::Node;

use super::form::Form;
use super::names::is_contextual_keyword;
use super::regions::Regions;
use super::survey::{Survey, is_identifier};
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) const UNICODE_ESCAPES: Form = Form {
    key: "unicode-escapes",
    needs: "identifier that starts with a letter",
    is_respelling: true,
    since: 100,
    find: |file| {
        let special = Regions::of_nodes(file.survey.tree, |node| {
            matches!(node.kind(), "calling_convention" | "interpolation")
        });
        let names = file.nodes().filter(|&node| is_identifier(node) && !special.cover(node));
        let sites = names.filter(|name| !is_contextual_keyword(name.text())).filter_map(|name| {
            let first = name.text().chars().next().filter(char::is_ascii_alphabetic)?;
            let escaped = format!("\\u{:04x}{}", first as u32, &name.text()[1..]);
            Some(Site::at(name.span()).replace(name.span(), escaped))
        });
        sites.collect()
    },
};

pub(super) struct Escaped;

impl Rewrite for Escaped {
    fn key(&self) -> &'static str {
        "escaped"
    }

    fn needs(&self) -> &'static str {
        "identifier that can take an `@`"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let special = Regions::of_nodes(source.tree, escape_changes_lookup);
        survey
            .identifiers()
            .filter(|&name| !verbatim.covers(name) && !special.cover(name))
            .filter(|name| {
                !name.text().starts_with('@') && !is_contextual_keyword(&name.identifier())
            })
            .map(|name| Site::at(name.span()).before(name.span(), "@"))
            .collect()
    }
}

/// `[@Pure]` no longer finds `PureAttribute`, and calling conventions are matched as written.
fn escape_changes_lookup(node: Node<'_>) -> bool {
    let in_attribute = node.parent().is_some_and(|parent| parent.kind() == "attribute");
    node.kind() == "calling_convention" || (in_attribute && node.field_name() == Some("name"))
}
