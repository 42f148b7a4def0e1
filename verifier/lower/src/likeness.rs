//! Whether a companion's declarations are spelled to match those of its target.
//!
//! The binder keeps no nullability or constraints and leaves some types unknown, so syntax decides
//! what types cannot.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, MethodSymbol, NodeRef, Parameter, Scope, Type, TypeId};
use sharpgate_csharp::syntax::Node;

/// A whole is as alike as its least alike part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Different,
    Unsure,
    Same,
}

impl From<bool> for Likeness {
    fn from(is_same: bool) -> Self {
        if is_same { Self::Same } else { Self::Different }
    }
}

/// A target with its companion, and perhaps a method of each.
#[derive(Clone)]
pub(crate) struct Pairing<'c> {
    code: &'c Compilation,
    /// With the companion's type parameters as its arguments, if it is unbound.
    target: Type,
    companion: TypeId,
    methods: Option<(&'c MethodSymbol, &'c MethodSymbol)>,
}

/// A type as it is written.
type Written<'c> = (Scope, Node<'c>);

impl<'c> Pairing<'c> {
    pub(crate) fn new(code: &'c Compilation, target: Type, companion: TypeId) -> Self {
        Self { code, target, companion, methods: None }
    }

    /// Of the two types' own type parameters.
    pub(crate) fn constraints(&self) -> Likeness {
        let code = self.code;
        let heads = |id: TypeId| -> Vec<Written<'c>> {
            let types = std::iter::successors(Some(id), |&id| code[id].container);
            let parts = types.flat_map(|id| &code[id].declarations).map(|part| part.0);
            let head = |part: NodeRef| {
                let (_, inside) = code.type_declared_by(part.file?, code.node(part))?;
                Some((inside, code.node(part)))
            };
            parts.filter_map(head).collect()
        };
        let target = code.definition(&self.target).map_or_else(Vec::new, heads);
        self.constraints_of(&target, &heads(self.companion))
    }

    pub(crate) fn methods(&self, target: MethodId, counterpart: MethodId) -> Likeness {
        let (code, target, own) = (self.code, &self.code[target], &self.code[counterpart]);
        let receivers = usize::from(!target.is_static);
        let head = |it: &MethodSymbol| it.declaration.map(|node| (it.scope, code.node(node)));
        let (Some(theirs), Some(ours)) = (head(target), head(own)) else { return Likeness::Unsure };
        if own.type_parameters.len() != target.type_parameters.len()
            || own.parameters.len() != target.parameters.len() + receivers
        {
            return Likeness::Different;
        }
        let pairing = Self { methods: Some((target, own)), ..self.clone() };
        let (receiver, parameters) = own.parameters.split_at(receivers);
        let parameters = target.parameters.iter().zip(parameters).map(|(a, b)| {
            let (a, b) = (self.parameter(a), self.parameter(b));
            let modes = |it: Option<Node<'_>>| {
                ["ref", "out", "in", "readonly"]
                    .map(|word| it.is_some_and(|it| it.has_modifier(word)))
            };
            let types = pairing.fields((target.scope, a), (own.scope, b), "type");
            types.min((modes(a) == modes(b)).into())
        });
        let result = pairing.fields((theirs.0, Some(theirs.1)), (ours.0, Some(ours.1)), "returns");
        // An override inherits its constraints.
        let constraints = (!target.is_override).then(|| pairing.constraints_of(&[theirs], &[ours]));
        let receiver = receiver.iter().map(|receiver| self.receiver(receiver));
        parameters.chain(receiver).chain(constraints).fold(result, Ord::min)
    }

    fn parameter(&self, parameter: &Parameter) -> Option<Node<'c>> {
        parameter.name_token.and_then(|token| self.code.node(token).parent())
    }

    fn receiver(&self, receiver: &Parameter) -> Likeness {
        match receiver.is_by_reference() || receiver.is_optional() {
            true => Likeness::Different,
            false if !receiver.ty.is_known() || !self.target.is_known() => Likeness::Unsure,
            false => (receiver.ty == self.target).into(),
        }
    }

    fn fields(
        &self,
        target: (Scope, Option<Node<'c>>),
        own: (Scope, Option<Node<'c>>),
        field: &str,
    ) -> Likeness {
        match [target.1, own.1].map(|holder| holder?.field(field)) {
            [Some(theirs), Some(ours)] => self.types((target.0, theirs), (own.0, ours)),
            _ => Likeness::Unsure,
        }
    }

    fn types(&self, target: Written<'_>, own: Written<'_>) -> Likeness {
        let theirs = self.translate(&self.code.resolve_type(target.0, target.1));
        let ours = self.code.resolve_type(own.0, own.1);
        let (their_words, our_words) = (self.words(target.1, true), self.words(own.1, false));
        let count = |words: &[String], word: &str| words.iter().filter(|it| *it == word).count();
        let differs = |word| count(&their_words, word) != count(&our_words, word);
        let is_annotated_alike = !differs("?") || differs("Nullable");
        if !is_annotated_alike || differs("ref") || differs("readonly") {
            Likeness::Different
        } else if theirs.is_known() && ours.is_known() {
            (theirs == ours).into()
        } else if theirs == ours && their_words == our_words {
            Likeness::Same
        } else {
            Likeness::Unsure
        }
    }

    /// A type of the target's, in terms of the companion's type parameters.
    fn translate(&self, ty: &Type) -> Type {
        let ty = self.code.member_type(&self.target, ty);
        let Some((target, own)) = self.methods else { return ty };
        let arguments: Vec<Type> =
            own.type_parameters.iter().copied().map(Type::Parameter).collect();
        ty.substitute(&target.type_parameters, &arguments)
    }

    /// The tokens of a type or constraint without qualifiers, as the companion would write them.
    fn words(&self, written: Node<'_>, is_targets: bool) -> Vec<String> {
        let code = self.code;
        let of_type =
            code.definition(&self.target).into_iter().flat_map(|id| &code[id].type_parameters);
        let of_method = self.methods.into_iter().flat_map(|it| &it.0.type_parameters);
        let parameters =
            of_type.chain(of_method).map(|&id| Type::Parameter(id)).filter(|_| is_targets);
        let renamed: BTreeMap<String, String> =
            parameters.map(|ty| (code.display(&ty), code.display(&self.translate(&ty)))).collect();
        let is_qualifier =
            |node: Node<'_>| matches!(node.field_name(), Some("qualifier" | "alias"));
        let tokens = written.descendants().filter(|&node| {
            node.children().next().is_none()
                && !matches!(node.text(), "." | "::")
                && !std::iter::once(node).chain(node.ancestors()).any(is_qualifier)
        });
        let word = |token: Node<'_>| {
            let word = token.identifier().into_owned();
            renamed.get(&word).cloned().unwrap_or(word)
        };
        tokens.map(word).collect()
    }

    /// Of the `where` clauses of some declarations, in any order.
    fn constraints_of(&self, target: &[Written<'c>], own: &[Written<'c>]) -> Likeness {
        let list = |heads: &[Written<'c>], is_targets: bool| {
            let mut constraints = Vec::new();
            for &(scope, head) in heads {
                for clause in head.children_of_kind("type_parameter_constraints_clause") {
                    let subject =
                        clause.child_of_kind("identifier").map(|it| self.words(it, is_targets));
                    let each = clause.children_of_kind("type_parameter_constraint");
                    constraints.extend(each.map(|node| (subject.clone(), (scope, node))));
                }
            }
            constraints
        };
        let (theirs, ours) = (list(target, true), list(own, false));
        let compare = |a: &(_, Written<'c>), b: &(_, Written<'c>)| {
            let ((their_scope, their), (our_scope, our)) = (a.1, b.1);
            match (their.field("type"), our.field("type")) {
                _ if a.0 != b.0 => Likeness::Different,
                (Some(their), Some(our)) => self.types((their_scope, their), (our_scope, our)),
                _ => (self.words(their, true) == self.words(our, false)).into(),
            }
        };
        let forth = theirs.iter().map(|a| ours.iter().map(|b| compare(a, b)).max());
        let back = ours.iter().map(|b| theirs.iter().map(|a| compare(a, b)).max());
        forth
            .chain(back)
            .map(|best| best.unwrap_or(Likeness::Different))
            .fold(Likeness::Same, Ord::min)
    }
}
