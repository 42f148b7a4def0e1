//! A chain of classes whose members hide and override each other, and whose constructors chain.

use super::Writer;
use super::effects::static_constructor;

/// A method or a property that any class of the chain may declare again.
struct Slot {
    declared: &'static str,
    used: &'static str,
    /// The accessibility that an override must have, if there can be one.
    overridable: Option<&'static str>,
}

pub(super) fn classes(w: &mut Writer) {
    let names = Vec::from_iter((0..w.choose.between(2, 3)).map(|_| w.name("C")));
    let mut slots = [("M(int x)", "M(1)"), ("Q", "Q")].map(|(declared, used)| Slot {
        declared,
        used,
        overridable: None,
    });
    for (level, name) in names.iter().enumerate() {
        let is_root = level == 0;
        let sealed = if level + 1 == names.len() { w.maybe(30, "sealed ") } else { "" };
        let mut members = fields(w, is_root);
        members.extend(constructors(w, name, is_root));
        for slot in &mut slots {
            members.extend(redeclare(w, slot, is_root, !sealed.is_empty()));
        }
        if w.choose.percent(15) {
            members.push(format!("public int M(long x) => {};", w.mark()));
        }
        let base = if is_root { String::new() } else { format!(" : {}", names[level - 1]) };
        w.declare(format!("public {sealed}class {name}{base}"), members);
    }
    for _ in 0..4 {
        let statement = use_an_instance(w, &names);
        w.probe(vec![statement]);
    }
}

/// The root's members are public, so a probe can always name them.
fn access(w: &mut Writer, is_root: bool) -> &'static str {
    let options = ["public", "public", "internal", "protected", "protected", "private"];
    if is_root { "public" } else { w.choose.pick(&options) }
}

fn fields(w: &mut Writer, is_root: bool) -> Vec<String> {
    let mut fields = Vec::from_iter(is_root.then(|| "public int Trail;".to_owned()));
    if is_root || w.choose.percent(50) {
        let value = if w.choose.percent(10) { w.tick().to_owned() } else { w.mark().to_string() };
        let new = if is_root { "" } else { "new " };
        fields.push(format!("{} {new}int F = {value};", access(w, is_root)));
    }
    fields
}

fn constructors(w: &mut Writer, name: &str, is_root: bool) -> Vec<String> {
    let chains = ["", " : this()", " : this()", " : base()", " : base(x + 1)"];
    let chain = w.choose.pick(&chains[..if is_root { 4 } else { 5 }]);
    let mut constructors = vec![
        format!("public {name}() {{ Trail = (Trail << 4) + {}; }}", w.mark()),
        format!("public {name}(int x){chain} {{ Trail = (Trail << 4) + x + F; }}"),
    ];
    if w.choose.percent(8) {
        constructors.push(static_constructor(w, name));
    }
    constructors
}

fn redeclare(w: &mut Writer, slot: &mut Slot, is_root: bool, is_sealed: bool) -> Option<String> {
    if !is_root && w.choose.percent(20) {
        return None;
    }
    let modifiers = match slot.overridable {
        Some(access) if w.choose.percent(65) => {
            let sealed = w.maybe(20, "sealed ");
            slot.overridable = sealed.is_empty().then_some(access);
            format!("{access} {sealed}override")
        }
        _ => {
            let access = access(w, is_root);
            let is_virtual = access != "private" && !is_sealed && w.choose.percent(45);
            // A subclass does not see a private member, and overrides past it.
            if access != "private" {
                slot.overridable = is_virtual.then_some(access);
            }
            let new = if is_root { "" } else { " new" };
            format!("{access}{new}{}", if is_virtual { " virtual" } else { "" })
        }
    };
    let inherited = format!(" + base.{}", slot.used);
    let terms = ["", "", " + F", " + base.F", &inherited, &inherited];
    let term = w.choose.pick(&terms[..if is_root { 3 } else { 6 }]);
    Some(format!("{modifiers} int {} => {}{term};", slot.declared, 100 * w.mark()))
}

fn use_an_instance(w: &mut Writer, names: &[String]) -> String {
    let level = w.choose.below(names.len());
    let (declared, root) = (&names[level], &names[0]);
    let create = |w: &mut Writer| {
        let class = &names[w.choose.between(level, names.len() - 1)];
        format!("new {class}({})", w.choose.pick(&["", "a", "b"]))
    };
    let (first, second, condition) = (create(w), create(w), w.condition());
    let value = w.one_of([
        format!("{condition} ? ({declared}){first} : {second}"),
        format!("{condition} ? null : {first}"),
        first,
    ]);
    let usage = w.one_of([
        "r += x.M(a);".to_owned(),
        "r += x.M(b) + x.Trail;".to_owned(),
        "r += x.Q;".to_owned(),
        "r += x.F + x.Trail;".to_owned(),
        format!("x.F = a; r += (({root})x).F;"),
    ]);
    format!("{{ {declared} x = {value}; {usage} }}")
}
