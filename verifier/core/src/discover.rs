//! Finds every claim. What looks like one but cannot be judged is found too, as an Unknown.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use sharpgate_csharp::bind::AttributeValue;
use sharpgate_csharp::symbols::{Attribute, CONTRACT_NAMESPACE, MethodId, MethodKind, TypeId};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_csharp::{Compilation, Constant};
use sharpgate_ir::Site;
use sharpgate_lower::{ClauseKind, Contracts, Spellings, is_nested_function};

use crate::call_sites::CallSites;
use crate::claim::{Claim, Claimant, Permission, Question};
use crate::guarded::{Guarded, is_value_attribute};
use crate::{ClaimKind, Options, Reason};

const ALL_CAPABILITIES: i128 = (1 << 13) - 1;

/// In the order of files, and then of source position.
pub(crate) fn claimants(
    code: &Compilation,
    contracts: &Contracts,
    options: &Options,
) -> Vec<Claimant> {
    let guarded = Guarded::new(code, contracts);
    let in_file =
        |file| File::new(code, &contracts.spellings, file).claimants(contracts, options, &guarded);
    (0..code.trees().len()).into_par_iter().flat_map_iter(in_file).collect()
}

struct File<'c> {
    code: &'c Compilation,
    spellings: &'c Spellings,
    file: usize,
    /// By the span of each callable's declaration.
    claimants: BTreeMap<Span, Claimant>,
    methods: BTreeMap<Span, MethodId>,
}

impl<'c> File<'c> {
    fn new(code: &'c Compilation, spellings: &'c Spellings, file: usize) -> Self {
        let declared =
            code.methods_in(file).iter().filter_map(|&id| Some((code[id].declaration?, id)));
        let methods = declared.map(|(node, id)| (code.node(node).span(), id)).collect();
        Self { code, spellings, file, claimants: BTreeMap::new(), methods }
    }

    fn claimants(
        mut self,
        contracts: &Contracts,
        options: &Options,
        guarded: &Guarded,
    ) -> Vec<Claimant> {
        let code = self.code;
        let mut sites = CallSites::new(code, contracts, guarded);
        let mut seen: BTreeSet<Span> = BTreeSet::new();
        for (declaration, method) in self.methods.clone() {
            let mut claims = self.effect_claims(method, options);
            let postconditions = contracts.of(method).of_kind(ClauseKind::Ensures).enumerate();
            claims.extend(postconditions.map(|(position, clause)| Claim {
                kind: ClaimKind::Postcondition,
                span: clause.span,
                question: Question::Postcondition(position),
            }));
            claims.extend(sites.in_method(method));
            seen.extend(code[method].attributes.iter().map(|each| code.node(each.node).span()));
            if !claims.is_empty() {
                self.method_claimant(declaration, method).claims.extend(claims);
            }
        }
        for node in code.trees()[self.file].root().descendants() {
            let stray = match node.kind() {
                "attribute" if !seen.contains(&node.span()) => self.stray_attribute(node),
                "invocation_expression" if self.is_stray_postcondition(node) => {
                    Some(ClaimKind::Postcondition)
                }
                _ => None,
            };
            let unsupported = || {
                let why = "Claims of this kind of callable cannot be judged.".to_owned();
                Question::Unanswerable(Reason::UnsupportedCallable, why)
            };
            let stray =
                stray.map(|kind| Claim { kind, span: node.span(), question: unsupported() });
            if let Some(claim) = stray.or_else(|| sites.unresolved(node)) {
                self.enclosing_claimant(node, claim.kind).claims.push(claim);
            }
        }
        let mut claimants: Vec<Claimant> = self.claimants.into_values().collect();
        claimants.iter_mut().for_each(|each| each.claims.sort_by_key(|claim| claim.span));
        claimants
    }

    fn method_claimant(&mut self, declaration: Span, method: MethodId) -> &mut Claimant {
        let (code, symbol) = (self.code, &self.code[method]);
        self.claimants.entry(declaration).or_insert_with(|| {
            let types: Vec<String> =
                symbol.parameters.iter().map(|p| code.display(&p.ty)).collect();
            Claimant {
                method: Some(method),
                name: symbol.name.clone(),
                signature: format!(
                    "{}.{}({})",
                    code[symbol.owner].full_name,
                    symbol.name,
                    types.join(",")
                ),
                site: Site { file: self.file, span: code.node(symbol.name_token).span() },
                claims: Vec::new(),
            }
        })
    }

    /// The method around a node, if the symbol table has one. A primary constructor's
    /// declaration is its whole type, which does not count.
    fn enclosing_method(&self, node: Node<'_>) -> Option<(Span, MethodId)> {
        let mut around = std::iter::once(node).chain(node.ancestors());
        let found =
            around.find_map(|outer| Some((outer.span(), *self.methods.get(&outer.span())?)));
        found.filter(|found| self.code[found.1].body.is_some())
    }

    /// A call belongs to the member around it, and other claims to the nearest function.
    fn enclosing_claimant(&mut self, node: Node<'_>, kind: ClaimKind) -> &mut Claimant {
        if let Some((span, method)) =
            self.enclosing_method(node).filter(|_| kind == ClaimKind::Precondition)
        {
            return self.method_claimant(span, method);
        }
        let is_callable = |outer: &Node<'_>| {
            is_nested_function(*outer)
                || (outer.kind().ends_with("_declaration") && outer.field("name").is_some())
        };
        let callable = node.ancestors().find(is_callable);
        let token = callable.and_then(|callable| callable.field("name"));
        let name = match (callable, token) {
            (_, Some(token)) => token.identifier().into_owned(),
            (Some(_), None) => "<lambda>".to_owned(),
            (None, None) => "<top level>".to_owned(),
        };
        let site = Site { file: self.file, span: token.unwrap_or(node).span() };
        let key = Span { start: site.span.start, end: site.span.start };
        self.claimants.entry(key).or_insert_with(|| Claimant {
            method: None,
            signature: name.clone(),
            name,
            site,
            claims: Vec::new(),
        })
    }

    fn is_stray_postcondition(&self, invocation: Node<'_>) -> bool {
        ClauseKind::spelled_by(invocation) == Some(ClauseKind::Ensures)
            && self.spellings.may_call_contract(invocation)
            && (invocation.ancestors().any(is_nested_function)
                || self.enclosing_method(invocation).is_none())
    }

    /// The claim of an attribute that is on no method of the symbol table.
    fn stray_attribute(&self, attribute: Node<'_>) -> Option<ClaimKind> {
        let target = attribute.parent()?.child_of_kind("attribute_target_specifier");
        let is_on_result = target.is_some_and(|target| target.text().starts_with("return"));
        let is_postcondition = is_on_result && is_value_attribute(self.spellings, attribute);
        self.spelled_effect(attribute).or(is_postcondition.then_some(ClaimKind::Postcondition))
    }

    fn spelled_effect(&self, attribute: Node<'_>) -> Option<ClaimKind> {
        self.spellings.attribute_meanings(attribute).iter().find_map(|name| effect_kind(name))
    }

    fn effect_claims(&self, method: MethodId, options: &Options) -> Vec<Claim> {
        let (code, symbol) = (self.code, &self.code[method]);
        let mut claims = Vec::new();
        for attribute in symbol.attributes.iter().filter(|attribute| !attribute.on_return) {
            let node = code.node(attribute.node);
            let (kind, is_genuine) = match attribute.class {
                Some(id) if code[id].full_name.starts_with(CONTRACT_NAMESPACE) => {
                    (effect_kind(&code[id].name), code.is_contract_type(id))
                }
                Some(_) => continue,
                None => (self.spelled_effect(node), false),
            };
            let unsupported =
                |why: &str| Question::Unanswerable(Reason::UnsupportedContract, why.to_owned());
            let question = match kind {
                None => continue,
                _ if !is_genuine => {
                    unsupported("The attribute does not resolve to SharpProof's own.")
                }
                Some(ClaimKind::EffectContract) => unsupported("`EffectContract` is not modelled."),
                Some(_) => Question::Effect(self.permission(method, attribute)),
            };
            claims.extend(kind.map(|kind| Claim { kind, span: node.span(), question }));
        }
        let name = code.node(symbol.name_token).span();
        for implied in &options.implied {
            let is_chosen =
                implied.targets.as_ref().is_none_or(|all| all.contains(&(self.file, name)));
            let is_method = symbol.kind == MethodKind::Ordinary && symbol.body.is_some();
            let is_new = claims.iter().all(|claim| claim.kind != implied.kind);
            if is_chosen && is_method && is_new && ClaimKind::IMPLIABLE.contains(&implied.kind) {
                claims.push(Claim {
                    kind: implied.kind,
                    span: name,
                    question: Question::Effect(Permission::default()),
                });
            }
        }
        claims
    }

    /// Repeated attributes allow the union of what each does.
    fn permission(&self, method: MethodId, attribute: &Attribute) -> Permission<TypeId> {
        let symbol = &self.code[method];
        let mut permission = Permission::default();
        for repeat in symbol.attributes.iter().filter(|other| other.class == attribute.class) {
            let arguments = self.code.attribute_arguments(symbol.scope, repeat);
            permission.is_partial |= arguments.is_none();
            for (_, value) in arguments.into_iter().flatten() {
                match value {
                    AttributeValue::Class(class) => permission.exceptions.push(class),
                    AttributeValue::Constant(Constant::Integer(bits @ 0..=ALL_CAPABILITIES)) => {
                        permission.capabilities |= bits;
                    }
                    AttributeValue::Constant(_) => permission.is_partial = true,
                }
            }
        }
        permission
    }
}

fn effect_kind(attribute_name: &str) -> Option<ClaimKind> {
    Some(match attribute_name.strip_suffix("Attribute").unwrap_or(attribute_name) {
        "EnforcePure" => ClaimKind::Pure,
        "ZeroAllocations" => ClaimKind::ZeroAllocations,
        "DoesNotThrow" => ClaimKind::DoesNotThrow,
        "AllowedExceptions" => ClaimKind::AllowedExceptions,
        "AllowedCapabilities" => ClaimKind::AllowedCapabilities,
        "EffectContract" => ClaimKind::EffectContract,
        _ => return None,
    })
}
