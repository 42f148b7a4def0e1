//! `Move(1, 2)` becomes `Move(y: 2, x: 1)`.

use sharpgate_csharp::details::Conversion;
use sharpgate_csharp::syntax::Node;

use super::Site;
use super::form::{File, Form};
use super::named_arguments::{label, nameable};
use super::order::commute;
use super::survey::{arguments, plain_value};

pub(super) const REORDERED_NAMED_ARGUMENTS: Form = Form {
    key: "reordered-named-arguments",
    needs: "call with two arguments that can be named and evaluated in either order",
    is_respelling: true,
    since: 400,
    find: |file| file.nodes().filter_map(|node| reorderings(file, node)).flatten().collect(),
};

/// Past this, a call is left alone, since every pair of its arguments is compared.
const MOST_ARGUMENTS: usize = 32;

const MOST_SITES_PER_CALL: usize = 3;

fn reorderings(file: &File<'_>, node: Node<'_>) -> Option<Vec<Site>> {
    let survey = &file.survey;
    let call = nameable(survey, node)?;
    let written: Vec<_> = arguments(node).collect();
    // An interpolated string's handler may be made from the arguments before it.
    let may_be_handler = |value: Node<'_>| {
        survey.natural_type(value) == Some("string")
            && survey.value(value).is_none_or(|it| it.conversion == Conversion::OfForm)
    };
    if !(2..=MOST_ARGUMENTS).contains(&written.len())
        || !file.can_shuffle(node.child_of_kind("argument_list")?.span())
        || written.iter().filter_map(|&it| plain_value(it)).any(may_be_handler)
    {
        return None;
    }
    let keeps_meaning = |order: &Vec<usize>| {
        order.iter().enumerate().all(|(slot, &moved)| {
            let mut overtaken = order[slot..].iter().filter(|&&other| other < moved);
            overtaken.all(|&other| commute(survey, written[other], written[moved]))
        })
    };
    let site = |order: Vec<usize>| {
        written.iter().zip(order).try_fold(Site::at(node.span()), |site, (slot, moved)| {
            let is_named = written[moved].field("name").is_some();
            let label = if is_named { String::new() } else { label(call, moved)? };
            Some(site.before(slot.span(), label).put(slot.span(), written[moved].span()))
        })
    };
    let safe = orders(written.len()).into_iter().filter(keeps_meaning);
    safe.take(MOST_SITES_PER_CALL).map(site).collect()
}

/// The reversal, the two rotations, and then each exchange of neighbours.
fn orders(count: usize) -> Vec<Vec<usize>> {
    let rotation = |by: usize| (0..count).map(|slot| (slot + by) % count).collect();
    let exchanges = (1..count).map(|at| {
        let mut order: Vec<usize> = (0..count).collect();
        order.swap(at - 1, at);
        order
    });
    let mut orders = vec![(0..count).rev().collect()];
    if count > 2 {
        orders.extend([rotation(1), rotation(count - 1)].into_iter().chain(exchanges));
    }
    orders
}
