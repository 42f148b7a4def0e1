//! `Move(1, 2)` becomes `Move(x: 1, y: 2)`.

use sharpgate_csharp::details::Mark;
use sharpgate_csharp::facts::Call;
use sharpgate_csharp::syntax::Node;

use super::names::spell;
use super::survey::{Survey, arguments};
use super::verbatim::Verbatim;
use super::{Rewrite, Site, Source};

pub(super) struct NamedArguments;

impl Rewrite for NamedArguments {
    fn key(&self) -> &'static str {
        "named-arguments"
    }

    fn needs(&self) -> &'static str {
        "positional argument of a resolved call without overloads"
    }

    fn is_respelling(&self) -> bool {
        true
    }

    fn sites(&self, source: Source<'_>) -> Vec<Site> {
        let survey = Survey::new(source);
        let verbatim = Verbatim::new(&survey);
        let free = survey.nodes().filter(|&node| !verbatim.covers(node));
        free.filter_map(|node| name_arguments(&survey, node)).collect()
    }
}

/// All of a call's arguments are named at once, since a named argument before a positional one
/// needs C# 7.2.
fn name_arguments(survey: &Survey<'_>, node: Node<'_>) -> Option<Site> {
    let call = nameable(survey, node)?;
    let mut site = None;
    for (index, argument) in arguments(node).enumerate() {
        if argument.field("name").is_none() {
            let label = label(call, index)?;
            site = Some(site.unwrap_or(Site::at(node.span())).before(argument.span(), label));
        }
    }
    site
}

pub(super) fn nameable<'a>(survey: &Survey<'a>, node: Node<'_>) -> Option<&'a Call> {
    // Names can make an overload applicable that has the same parameters in another order.
    survey.call(node).filter(|call| match survey.details {
        Some(_) => {
            let packs = call.expanded && call.arguments.contains(&(call.parameters.len() - 1));
            survey.is_marked(node, Mark::Nameable) && survey.has_version(400) && !packs
        }
        None => !call.overloaded && !call.expanded,
    })
}

/// `name: ` for the argument that is written at `index`.
pub(super) fn label(call: &Call, index: usize) -> Option<String> {
    let name = call.parameters.get(*call.arguments.get(index)?);
    Some(format!("{}: ", spell(name.filter(|name| !name.is_empty())?)))
}
