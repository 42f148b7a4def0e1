//! Which state a call reads and writes.
//!
//! The host compares state before and after, so it sees no read, and no write of the value that
//! was already there. A copy of the file logs each access that Roslyn finds in it.

use std::collections::BTreeSet;

use sharpgate_csharp::facts::{Facts, SymbolKind};
use sharpgate_csharp::syntax::Node;
use sharpgate_oracles::dotnet::{Call, Options, State, Value};

use super::{File, run_all};
use crate::{host, program};

const LOG: &str = "
static class __Log {
    static readonly System.Collections.Generic.List<object> Reads = new(), Writes = new();
    static bool ReadsStatic, WritesStatic;
    public static T Of<T>(T owner, bool reads, bool writes) {
        if (reads) Reads.Add(owner);
        if (writes) Writes.Add(owner);
        return owner;
    }
    public static ref T Static<T>(ref T variable, bool reads, bool writes) {
        ReadsStatic |= reads;
        WritesStatic |= writes;
        return ref variable;
    }
}";

/// For each call, its accesses as members of `SharpProofEffect`.
pub(super) fn observe(file: &File, calls: &[Call]) -> Vec<BTreeSet<String>> {
    let options = Options { debug: true, state: true, ..Options::default() };
    let ran = run_all(&[program(&logging(file), calls.to_vec())], options).remove(0);
    let ran = ran.unwrap_or_else(|failure| panic!("{} with a log {failure}", file.name));
    ran.debug.iter().map(|execution| effects(execution.state.as_ref().unwrap())).collect()
}

fn effects(state: &State) -> BTreeSet<String> {
    let mut effects = BTreeSet::new();
    for (access, can_change) in [("Reads", false), ("Writes", true)] {
        let logged = objects([&state.statics[&format!("__Log.{access}")]]);
        let is_flagged = state.statics[&format!("__Log.{access}Static")] == Value::Bool(true);
        let regions = [
            ("Receiver", !logged.is_disjoint(&objects(&state.receiver)), state.receiver_changed),
            ("Argument", !logged.is_disjoint(&objects(&state.arguments)), state.arguments_changed),
            // The log is itself a change of static state.
            ("Static", is_flagged, false),
        ];
        for (region, is_logged, changed) in regions {
            if is_logged || can_change && changed {
                effects.insert(format!("{access}{region}State"));
            }
        }
    }
    effects
}

fn objects<'v>(roots: impl IntoIterator<Item = &'v Value>) -> BTreeSet<u32> {
    let (mut pending, mut found) = (Vec::from_iter(roots), BTreeSet::new());
    while let Some(value) = pending.pop() {
        match value {
            Value::Array { elements, .. } => pending.extend(elements),
            Value::Object { fields, .. } => pending.extend(fields.values()),
            _ => {}
        }
        if let Value::Array { id, .. } | Value::Object { id, .. } | Value::Shared(id) = value {
            found.insert(*id);
        }
    }
    found
}

fn logging(file: &File) -> String {
    let facts = host().facts(&[file.text()], &[]).unwrap().unwrap().remove(0).facts;
    let mut insertions: Vec<(u32, String)> = Vec::new();
    for node in file.tree().root().descendants() {
        let mut wrap = |inner: Node<'_>, opening: &str, access: Node<'_>| {
            insertions.push((inner.span().start, format!("__Log.{opening}")));
            insertions.push((inner.span().end, format!(", {})", reads_and_writes(access))));
        };
        if node.kind() == "element_access_expression" {
            wrap(node.field("expression").unwrap(), "Of(", node);
        } else if let Some(field) = mutable_field(file, &facts, node) {
            let qualified = node.parent().filter(|_| node.field_name() == Some("name"));
            let access = qualified.unwrap_or(node);
            if field.has_modifier("static") {
                wrap(access, "Static(ref ", access);
            } else if let Some(qualified) = qualified {
                wrap(qualified.field("expression").unwrap(), "Of(", access);
            } else {
                let receiver = format!("__Log.Of(this, {}).", reads_and_writes(access));
                insertions.push((node.span().start, receiver));
            }
        }
    }
    // The sort is stable, so an outer wrapper opens before an inner one.
    insertions.sort_by_key(|it| it.0);
    let mut text = format!("{}{LOG}", file.text());
    insertions.iter().rev().for_each(|(at, piece)| text.insert_str(*at as usize, piece));
    text
}

/// The declaration of the field that an identifier uses, unless that is constant or read-only.
fn mutable_field<'f>(file: &'f File, facts: &Facts, node: Node<'_>) -> Option<Node<'f>> {
    let symbol = facts.symbols.get(&node.span()).filter(|it| it.kind == SymbolKind::Field)?;
    let name = symbol.declaration?.name;
    let mut fields = file.tree().root().descendants().filter(|it| it.kind() == "field_declaration");
    let field = fields.find(|it| it.span().contains(name))?;
    let is_use = node.kind() == "identifier" && node.span() != name;
    (is_use && !field.has_modifier("const") && !field.has_modifier("readonly")).then_some(field)
}

fn reads_and_writes(access: Node<'_>) -> &'static str {
    let parent = access.parent().unwrap();
    let has = |token| parent.children().any(|child| child.text() == token);
    let is_target = parent.kind() == "assignment_expression" && access.field_name() == Some("left");
    match is_target || has("++") || has("--") {
        true if has("=") => "false, true",
        true => "true, true",
        false => "true, false",
    }
}
