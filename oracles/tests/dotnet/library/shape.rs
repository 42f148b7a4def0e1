//! The library's declarations, against reflection. Each side describes a type as a set of facts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::*;
use sharpgate_csharp::syntax::Node;
use sharpgate_oracles::dotnet::Value;

use super::{assert_none, compile, on_dotnet, returned_text};

type Facts = BTreeSet<String>;

struct Reflected {
    facts: BTreeMap<String, Facts>,
    taken_names: BTreeSet<String>,
}

static REAL: LazyLock<Reflected> = LazyLock::new(|| {
    let code = compile("");
    let types = Vec::from_iter(declared(&code).map(|id| runtime_name(&code, id)));
    let lines = LIBRARY_SOURCE.lines();
    let named = lines.filter_map(|line| line.strip_prefix("namespace ")?.split(' ').next());
    // Declaring a namespace declares those around it.
    let around = |name: &'static str| name.match_indices('.').map(move |dot| &name[..dot.0]);
    let namespaces = Vec::from_iter(named.flat_map(|name| around(name).chain([name])));
    let ask = |method, names: String| crate::call(method, [Value::string(&names)]);
    // The facts of all types together are more than the host shows of one string.
    let parts = types.chunks(8).map(|part| ask("Facts", part.join(" ")));
    let calls = parts.chain([ask("TakenNames", namespaces.join(" "))]).collect();
    let mut answers =
        Vec::from_iter(on_dotnet(include_str!("Reflect.cs"), calls).iter().map(returned_text));
    let taken_names = answers.pop().unwrap().split(' ').map(str::to_owned).collect();
    let mut facts = BTreeMap::<String, Facts>::new();
    for (ty, fact) in answers.join("\n").lines().filter_map(|line| line.split_once('\t')) {
        facts.entry(ty.to_owned()).or_default().insert(fact.to_owned());
    }
    Reflected { facts, taken_names }
});

fn declared(code: &Compilation) -> impl Iterator<Item = TypeId> {
    code.types().filter(|&id| !code[id].full_name.starts_with(MODEL_NAMESPACE))
}

fn runtime_name(code: &Compilation, id: TypeId) -> String {
    let symbol = &code[id];
    let (name, inherited) = symbol.container.map_or((symbol.full_name.clone(), 0), |outer| {
        let name = format!("{}.{}", runtime_name(code, outer), symbol.name);
        (name, code[outer].type_parameters.len())
    });
    match symbol.type_parameters.len() - inherited {
        0 => name,
        arity => format!("{name}`{arity}"),
    }
}

fn spell(code: &Compilation, ty: &Type) -> String {
    match (ty, code.definition(ty)) {
        (Type::Void, _) => "System.Void".to_owned(),
        (Type::Array(element), _) => spell(code, element) + "[]",
        (_, None) => code.display(ty),
        (_, Some(id)) if ty.arguments().is_empty() => runtime_name(code, id),
        (_, Some(id)) => {
            let arguments = Vec::from_iter(ty.arguments().iter().map(|it| spell(code, it)));
            format!("{}<{}>", runtime_name(code, id), arguments.join(", "))
        }
    }
}

fn flag(holds: bool, word: &str) -> &str {
    if holds { word } else { "" }
}

fn is_visible(access: Access) -> bool {
    matches!(access, Access::Public | Access::Protected)
}

fn head(code: &Compilation, id: TypeId) -> Node<'_> {
    code.node(code[id].declarations[0].0)
}

fn method_fact(code: &Compilation, method: &MethodSymbol) -> String {
    let name = match method.kind {
        MethodKind::Constructor => ".ctor",
        MethodKind::Accessor if method.name == "this" => "this[]",
        _ => &method.name,
    };
    let flags = [
        flag(method.kind == MethodKind::Accessor, " accessor"),
        flag(method.access == Access::Protected, " protected"),
        flag(method.is_static, " static"),
        flag(method.is_overridable, " virtual"),
    ];
    let generic = Vec::from_iter(method.type_parameters.iter().map(|&id| code[id].name.as_str()));
    let parameters = Vec::from_iter(method.parameters.iter().map(|it| {
        let optional = flag(it.is_optional(), " optional");
        format!("{:?} {} {}{optional}", it.passing, spell(code, &it.ty), it.name)
    }));
    let (generic, parameters) = (generic.join(", "), parameters.join(", "));
    let result = spell(code, &method.return_type);
    format!("member {name}{} <{generic}>({parameters}) {result}", flags.concat())
}

fn facts(code: &Compilation, id: TypeId) -> Facts {
    let (symbol, own) = (&code[id], code.own_type(id));
    let is_static = head(code, id).has_modifier("static");
    let flags = [
        flag(symbol.is_sealed && !is_static, " sealed"),
        flag(symbol.is_abstract && !is_static, " abstract"),
        flag(is_static, " static"),
    ];
    let mut facts = Facts::from([format!("kind {:?}{}", symbol.kind, flags.concat())]);
    let base = match symbol.kind {
        TypeKind::Class => code.base_chain(&own).nth(1),
        _ => code.enum_underlying(&own).map(Type::Integer),
    };
    facts.extend(base.map(|it| format!("base {}", spell(code, &it))));
    let interfaces = code.interfaces_of(&own).into_iter().filter(|it| *it != own);
    facts.extend(interfaces.map(|it| format!("interface {}", spell(code, &it))));
    let nested = code.types().filter(|&it| code[it].container == Some(id));
    facts.extend(nested.map(|it| format!("member {} type", code[it].name)));
    let fields = symbol.fields.iter().map(|&it| &code[it]);
    facts.extend(fields.filter(|it| is_visible(it.access) && !is_hidden(code, it)).map(|it| {
        let ty = spell(code, &it.ty);
        format!("member {} field{} {ty}", it.name, flag(it.is_static, " static"))
    }));
    let methods = symbol.methods.iter().map(|&it| &code[it]).filter(|it| {
        let is_ours = it.name.starts_with("__") || it.declaration.is_none();
        let is_initializer = matches!(it.kind, MethodKind::Initializer(_));
        is_visible(it.access) && it.implements.is_none() && !is_ours && !is_initializer
    });
    facts.extend(methods.map(|it| method_fact(code, it)));
    facts
}

/// That of an automatic property.
fn is_hidden(code: &Compilation, field: &FieldSymbol) -> bool {
    code.node(field.name_token).parent().is_some_and(|it| it.kind() == "property_declaration")
}

fn listed<'c>(code: &'c Compilation, id: TypeId, attribute: &str) -> Option<BTreeSet<&'c str>> {
    let mut lists = head(code, id).children_of_kind("attribute_list");
    let list = lists.find(|it| it.text().starts_with(&format!("[{attribute}(")))?;
    Some(list.text().split('"').skip(1).step_by(2).flat_map(str::split_whitespace).collect())
}

/// Whether the binder takes the lack of this fact to mean that it is false.
fn is_promised(code: &Compilation, id: TypeId, fact: &str) -> bool {
    let is_whole = |ty: &Type| listed(code, code.definition(ty).unwrap(), "WholeBut").is_some();
    match *Vec::from_iter(fact.split([' ', '<'])) {
        // C# cannot name the first, and the binder has its own idea of these types' operators.
        ["member", "Finalize", ..] => false,
        ["member", name, ..] if name.starts_with("op_") => {
            !matches!(code.own_type(id), Type::String | Type::Real(_))
        }
        ["member", name, ..] => match listed(code, id, "WholeBut") {
            Some(others) => !others.contains(name),
            None => listed(code, id, "Whole").is_some_and(|names| names.contains(name)),
        },
        ["interface", name, ..] => {
            code.library_type(name).is_some()
                && code.supertypes(&code.own_type(id)).iter().all(is_whole)
        }
        _ => true,
    }
}

fn differences(real: &BTreeMap<String, Facts>) -> Vec<String> {
    let (code, mut faults) = (compile(""), Vec::new());
    for id in declared(&code) {
        let (name, ours) = (runtime_name(&code, id), facts(&code, id));
        let theirs = real.get(&name).cloned().unwrap_or_default();
        // `?` is a type that the library does not declare.
        let undeclared = |fact: &String, other: &String| {
            let split = fact.strip_suffix('?').and_then(|start| other.strip_prefix(start));
            split.is_some_and(|ty| code.library_type(ty).is_none())
        };
        let wrong = ours.difference(&theirs).filter(|a| !theirs.iter().any(|b| undeclared(a, b)));
        faults.extend(wrong.map(|fact| format!("{name}: .NET lacks {fact}")));
        let missing = theirs.difference(&ours).filter(|b| !ours.iter().any(|a| undeclared(a, b)));
        let missing = missing.filter(|fact| is_promised(&code, id, fact));
        faults.extend(missing.map(|fact| format!("{name}: the library lacks {fact}")));
    }
    faults
}

#[test]
fn what_is_declared_is_real_and_what_is_called_whole_is_whole() {
    assert_none(&differences(&REAL.facts));
}

#[test]
fn each_kind_of_difference_is_found() {
    const LIST: &str = "System.Collections.Generic.List`1";
    let found = |ty: &str, from: &str, to: &str| {
        let mut real = REAL.facts.clone();
        real.insert(ty.to_owned(), real[ty].iter().map(|it| it.replace(from, to)).collect());
        differences(&real).len()
    };
    assert_eq!(found("System.OverflowException", "Arithmetic", "System"), 2);
    assert_eq!(found("System.Math", "Int32 min", "Int32 least"), 1);
    assert_eq!(found("System.Math", "member Cbrt", "member Pow"), 1);
    assert_eq!(found("System.Object", "ToString virtual", "ToString"), 2);
    assert_eq!(found(LIST, "member Slice", "member Cut"), 1);
    assert_eq!(found(LIST, "interface System.Collections.IList", "interface System.ICloneable"), 1);
}

#[test]
fn every_name_that_dotnet_takes_is_listed() {
    let lines = include_str!("../../../../csharp/library/taken-names.txt").lines();
    let names = lines.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
    let ours = BTreeSet::from_iter(names.map(str::to_owned));
    assert!(REAL.taken_names.contains("SelectMany") && REAL.taken_names.contains("PadLeft"));
    let missing = Vec::from_iter(REAL.taken_names.difference(&ours));
    assert!(missing.is_empty(), "taken-names.txt lacks {missing:?}");
}
