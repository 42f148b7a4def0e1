//! Checks `[ContractFor]` classes, and pairs their methods with those of their targets.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, MethodKind, Type, TypeId};
use sharpgate_csharp::syntax::Node;
use sharpgate_ir::Site;

use crate::annotations::{Annotation, Annotations, Api};
use crate::likeness::{Likeness, Pairing};
use crate::{Contract, Problem, called_name, name_of};

/// What a method of a companion stands for.
pub(crate) enum Counterpart {
    Of(MethodId),
    /// Nothing for sure, but perhaps one of these.
    Unmatched(Vec<MethodId>),
}

struct Companion<'a> {
    class: TypeId,
    annotation: &'a Annotation<'a>,
    /// What `typeof` names. The arguments of an unbound generic type are unknown.
    target: Type,
    written: Option<Node<'a>>,
}

/// An entry for every method of every companion.
pub(crate) fn counterparts(
    code: &Compilation,
    annotations: &Annotations<'_>,
    written: &BTreeMap<MethodId, Contract>,
    problems: &mut BTreeSet<Problem>,
) -> BTreeMap<MethodId, Counterpart> {
    let companions = annotations.named("ContractFor").filter_map(|it| Companion::read(code, it));
    let companions: Vec<Companion<'_>> = companions.collect();
    if companions.is_empty() {
        return BTreeMap::new();
    }
    let methods = ordinary_methods(code);
    let methods_of = |class: &TypeId| methods.get(class).map_or(&[][..], Vec::as_slice);
    let mut counterparts = BTreeMap::new();
    for companion in &companions {
        let own = methods_of(&companion.class);
        let candidates = methods.keys().filter(|&&class| companion.may_target(code, class));
        let targets: Vec<MethodId> = candidates.flat_map(methods_of).copied().collect();
        let mut matched = BTreeMap::new();
        if let Some(problem) = companion.flaw(code, &companions) {
            problems.insert(problem);
        } else if let Some(pairing) = companion.pairing(code) {
            matched = pair_methods(code, &pairing, &targets, own, written, problems);
            // Generic code is lowered once, so it cannot have a contract for one instantiation.
            matched
                .retain(|_, _| companion.is_unbound() || companion.target.arguments().is_empty());
        }
        for &method in own {
            let namesakes =
                targets.iter().copied().filter(|&it| code[it].name == code[method].name);
            let unmatched = || Counterpart::Unmatched(namesakes.collect());
            counterparts
                .insert(method, matched.remove(&method).map_or_else(unmatched, Counterpart::Of));
        }
    }
    counterparts
}

/// Those of each type in the source. A partial method counts once.
fn ordinary_methods(code: &Compilation) -> BTreeMap<TypeId, Vec<MethodId>> {
    let mut by_type: BTreeMap<TypeId, Vec<MethodId>> = BTreeMap::new();
    for &id in (0..code.trees().len()).flat_map(|file| code.methods_in(file)) {
        let declaration = code[id].declaration.map(|node| code.node(node));
        let interface = declaration.and_then(|it| it.child_of_kind("explicit_interface_specifier"));
        if code[id].kind == MethodKind::Ordinary && interface.is_none() {
            by_type.entry(code[id].owner).or_default().push(id);
        }
    }
    let types = |id: MethodId| code[id].parameters.iter().map(|each| code.display(&each.ty));
    for methods in by_type.values_mut() {
        let mut implemented = methods.clone();
        implemented.retain(|&id| code[id].is_partial && code[id].body.is_some());
        methods.retain(|&id| {
            let is_same =
                |&it: &MethodId| code[it].name == code[id].name && types(it).eq(types(id));
            code[id].body.is_some() || !implemented.iter().any(is_same)
        });
    }
    by_type
}

impl<'a> Companion<'a> {
    fn read(code: &Compilation, annotation: &'a Annotation<'a>) -> Option<Self> {
        let (class, _) = code.type_declared_by(annotation.site.file, annotation.holder()?)?;
        let mut nodes = annotation.node.descendants();
        let written =
            nodes.find(|node| node.kind() == "typeof_expression").and_then(|it| it.field("type"));
        let target = written.map_or(Type::Unknown, |ty| code.resolve_type(annotation.scope, ty));
        Some(Self { class, annotation, target, written })
    }

    fn is_unbound(&self) -> bool {
        let mut parts = self.written.into_iter().flat_map(Node::descendants);
        parts.any(|it| it.kind() == "type_argument_list" && it.named_children().next().is_none())
    }

    /// A name that does not resolve may still be meant for a type of the source.
    fn may_target(&self, code: &Compilation, class: TypeId) -> bool {
        match code.definition(&self.target) {
            Some(target) => target == class,
            None => self.written.is_some_and(|name| called_name(name) == code[class].name),
        }
    }

    /// `None` unless the target's members can be seen.
    fn pairing<'c>(&self, code: &'c Compilation) -> Option<Pairing<'c>> {
        let target = code.definition(&self.target).filter(|&id| !code[id].is_library)?;
        let own = code[self.class].type_parameters.iter().copied().map(Type::Parameter);
        let target = match self.is_unbound() {
            true => Type::Named(target, own.collect()),
            false => self.target.clone(),
        };
        (self.annotation.api == Api::Genuine).then(|| Pairing::new(code, target, self.class))
    }

    /// What makes the class as a whole invalid.
    fn flaw(&self, code: &Compilation, all: &[Self]) -> Option<Problem> {
        let (name, site) = (&code[self.class].name, self.annotation.site);
        let at_attribute =
            |id, words: &str| Some(Problem::new(id, site, format!("'{name}' {words}.")));
        let is_unnamed =
            |ty: Node<'_>| ty.kind() == "array_type" || ty.kind().ends_with("pointer_type");
        match self.annotation.api {
            Api::Unresolved => None,
            Api::LookAlike => {
                let site = Site { span: self.annotation.holder()?.field("name")?.span(), ..site };
                let message = format!("The [ContractFor] on '{name}' is not SharpProof's own.");
                Some(Problem::new("SPCF0001", site, message))
            }
            _ if self.written.is_none_or(is_unnamed) => {
                at_attribute("SPCF0001", "must have one named type as its target")
            }
            _ if code.definition(&self.target) == Some(self.class) => {
                at_attribute("SPCF0009", "cannot be its own companion")
            }
            _ if self.is_in_cycle(code, all) => {
                at_attribute("SPCF0010", "is in a cycle of companions")
            }
            _ if all.iter().any(|other| self.is_rival(code, other)) => {
                at_attribute("SPCF0002", "is not the only companion of its target")
            }
            _ if !self.has_right_shape(code) => at_attribute(
                "SPCF0003",
                "must be a static class with the type parameters and constraints of its target",
            ),
            _ => None,
        }
    }

    fn is_in_cycle(&self, code: &Compilation, all: &[Self]) -> bool {
        let target_of = |class: &TypeId| {
            code.definition(&all.iter().find(|other| other.class == *class)?.target)
        };
        let targets = std::iter::successors(target_of(&self.class), target_of);
        targets.take(all.len()).any(|class| class == self.class)
    }

    fn is_rival(&self, code: &Compilation, other: &Self) -> bool {
        let shares_definition =
            code.definition(&self.target).is_some_and(|id| other.may_target(code, id));
        let is_same = self.target.is_known() && self.target == other.target;
        other.annotation.site != self.annotation.site
            && other.annotation.api == Api::Genuine
            && other.target != Type::Unknown
            && (is_same || (shares_definition && (self.is_unbound() || other.is_unbound())))
    }

    fn has_right_shape(&self, code: &Compilation) -> bool {
        let symbol = &code[self.class];
        let is_static = symbol.declarations.iter().any(|it| code.node(it.0).has_modifier("static"));
        let arity = if self.is_unbound() { self.target.arguments().len() } else { 0 };
        let has_constraints = |pairing: Pairing<'_>| pairing.constraints() != Likeness::Different;
        is_static
            && (self.target == Type::Unknown || symbol.type_parameters.len() == arity)
            && (arity == 0 || self.pairing(code).is_none_or(has_constraints))
    }
}

/// For each method of the companion that surely has one, its target.
fn pair_methods(
    code: &Compilation,
    pairing: &Pairing<'_>,
    targets: &[MethodId],
    own: &[MethodId],
    written: &BTreeMap<MethodId, Contract>,
    problems: &mut BTreeSet<Problem>,
) -> BTreeMap<MethodId, MethodId> {
    let all = targets.iter().flat_map(|&target| own.iter().map(move |&method| (target, method)));
    let namesakes: Vec<(MethodId, MethodId, Likeness)> = all
        .filter(|&(target, method)| code[target].name == code[method].name)
        .map(|(target, method)| (target, method, pairing.methods(target, method)))
        .collect();
    let count = |id: MethodId, least: Likeness| {
        namesakes.iter().filter(|it| (it.0 == id || it.1 == id) && it.2 >= least).count()
    };
    let mut report = |id, method: MethodId, words: &str| {
        let message = format!("'{}' {words}.", code[method].name);
        problems.insert(Problem::new(id, name_of(code, method), message));
    };
    let is_alone = |id: MethodId| count(id, Likeness::Unsure) == 0;
    let is_helper =
        |id: MethodId| count(id, Likeness::Different) == 0 && !written.contains_key(&id);
    for &method in own.iter().filter(|&&id| is_alone(id) && !is_helper(id)) {
        report("SPCF0005", method, "has the signature of no method that the target declares");
    }
    for &target in targets.iter().filter(|&&id| is_alone(id)) {
        if !namesakes.iter().any(|it| it.0 == target && is_alone(it.1)) {
            report("SPCF0004", target, "has no counterpart in the companion");
        }
    }
    for &method in targets.iter().chain(own).filter(|&&id| count(id, Likeness::Same) > 1) {
        report("SPCF0006", method, "has several matches");
    }
    let mut matched = BTreeMap::new();
    for &(target, method, _) in namesakes.iter().filter(|it| it.2 == Likeness::Same) {
        if count(target, Likeness::Same) == 1 && count(method, Likeness::Same) == 1 {
            matched.insert(method, target);
            if code[method].body.is_none() {
                report("SPCF0007", method, "needs a body to hold its clauses");
            }
        }
    }
    matched
}
