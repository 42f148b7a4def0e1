//! Finds every claim. What looks like one but cannot be judged is found too, as an Unknown.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{CONTRACT_NAMESPACE, MethodId, MethodKind, TypeId};
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_ir::Site;
use sharpgate_lower::{ClauseKind, Contracts, Cover, Permission, Spellings};

use crate::call_sites::CallSites;
use crate::claim::{Claim, Claimant, Question};
use crate::guarded::{Guarded, is_value_attribute};
use crate::{ClaimKind, Features, Options, Reason};

/// Evidence that belongs to a feature which is not selected goes unreported, so it is not used.
pub(crate) fn contracts(code: &Compilation, features: Features) -> Contracts {
    let mut contracts = Contracts::read(code);
    match features {
        Features::Effects => contracts.disregard_assumptions(),
        Features::Contracts => contracts.controls.trusted = Cover::default(),
        Features::All => {}
    }
    contracts
}

pub(crate) fn files_with_clauses_compiled(code: &Compilation) -> Vec<usize> {
    let files = 0..code.trees().len();
    files.filter(|&file| code.trees()[file].is_defined("SHARPPROOF_CONTRACTS")).collect()
}

/// In the order of files, and then of source position.
pub(crate) fn claimants(
    code: &Compilation,
    contracts: &Contracts,
    options: &Options,
) -> Vec<Claimant> {
    let guarded = Guarded::new(code, contracts);
    let in_file = |file| File::new(code, contracts, file).claimants(options, &guarded);
    let mut claimants: Vec<Claimant> =
        (0..code.trees().len()).into_par_iter().flat_map_iter(in_file).collect();
    claimants.retain_mut(|claimant| {
        claimant.claims.retain(|claim| is_selected(options.features, claim.kind));
        !claimant.claims.is_empty()
    });
    if !files_with_clauses_compiled(code).is_empty() {
        for claim in claimants.iter_mut().flat_map(|claimant| &mut claimant.claims) {
            claim.question = unsupported("`SHARPPROOF_CONTRACTS` is defined.");
        }
    }
    claimants
}

fn is_selected(features: Features, kind: ClaimKind) -> bool {
    match kind {
        ClaimKind::Postcondition | ClaimKind::Precondition => features != Features::Effects,
        _ => features != Features::Contracts,
    }
}

fn unsupported(why: &str) -> Question {
    Question::Unanswerable(Reason::UnsupportedContract, why.to_owned())
}

struct File<'c> {
    code: &'c Compilation,
    contracts: &'c Contracts,
    file: usize,
    /// By the span of each callable's declaration.
    claimants: BTreeMap<Span, Claimant>,
    methods: BTreeMap<Span, MethodId>,
}

impl<'c> File<'c> {
    fn new(code: &'c Compilation, contracts: &'c Contracts, file: usize) -> Self {
        let declared =
            code.methods_in(file).iter().filter_map(|&id| Some((code[id].declaration?, id)));
        let methods = declared.map(|(node, id)| (code.node(node).span(), id)).collect();
        Self { code, contracts, file, claimants: BTreeMap::new(), methods }
    }

    fn claimants(mut self, options: &Options, guarded: &Guarded) -> Vec<Claimant> {
        let (code, contracts) = (self.code, self.contracts);
        let mut sites = CallSites::new(code, contracts, guarded, self.file);
        let mut seen: BTreeSet<Span> = BTreeSet::new();
        for (declaration, method) in self.methods.clone() {
            let mut claims = self.effect_claims(method, options);
            let postconditions = contracts.of(method).of_kind(ClauseKind::Ensures).enumerate();
            claims.extend(postconditions.map(|(position, clause)| Claim {
                kind: ClaimKind::Postcondition,
                site: clause.site,
                question: Question::Postcondition(position),
            }));
            // Without a claim, a contract that is written with a copy would pass for checked.
            let is_shown = claims.iter().any(|claim| claim.kind == ClaimKind::Postcondition);
            claims.extend(contracts.of(method).look_alike().filter(|_| !is_shown).map(|clause| {
                Claim {
                    kind: ClaimKind::Postcondition,
                    site: clause.site,
                    question: unsupported("Its contract uses a copy of SharpProof's API."),
                }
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
                "invocation_expression"
                    if is_stray_clause(&contracts.spellings, node, ClauseKind::Ensures) =>
                {
                    Some(ClaimKind::Postcondition)
                }
                _ => None,
            };
            let unsupported = || {
                let why = "Claims of this kind of callable cannot be judged.".to_owned();
                Question::Unanswerable(Reason::UnsupportedCallable, why)
            };
            let stray =
                stray.map(|kind| Claim { kind, site: self.site(node), question: unsupported() });
            if let Some(claim) = stray.or_else(|| sites.unresolved(node)) {
                self.enclosing_claimant(node, claim.kind).claims.push(claim);
            }
        }
        let mut claimants: Vec<Claimant> = self.claimants.into_values().collect();
        claimants.iter_mut().for_each(|each| each.claims.sort_by_key(|claim| claim.site));
        claimants
    }

    fn site(&self, node: Node<'_>) -> Site {
        Site { file: self.file, span: node.span() }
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
        let (name, span) = nearest_function(node);
        let site = Site { file: self.file, span };
        let key = Span { start: site.span.start, end: site.span.start };
        self.claimants.entry(key).or_insert_with(|| Claimant {
            method: None,
            signature: name.clone(),
            name,
            site,
            claims: Vec::new(),
        })
    }

    /// The claim of an attribute that is on no method of the symbol table.
    fn stray_attribute(&self, attribute: Node<'_>) -> Option<ClaimKind> {
        let target = attribute.parent()?.child_of_kind("attribute_target_specifier");
        let is_on_result = target.is_some_and(|target| target.text().starts_with("return"));
        let is_postcondition =
            is_on_result && is_value_attribute(&self.contracts.spellings, attribute);
        self.spelled_effect(attribute).or(is_postcondition.then_some(ClaimKind::Postcondition))
    }

    fn spelled_effect(&self, attribute: Node<'_>) -> Option<ClaimKind> {
        self.contracts
            .spellings
            .attribute_meanings(attribute)
            .iter()
            .find_map(|name| effect_kind(name))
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
            let Some(kind) = kind else { continue };
            let question = match attribute.class.filter(|_| is_genuine) {
                Some(class) => self.effect_question(method, kind, class),
                None => unsupported("The attribute does not resolve to SharpProof's own."),
            };
            claims.push(Claim { kind, site: self.site(node), question });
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
                    site: Site { file: self.file, span: name },
                    question: Question::Effect(Permission::default()),
                });
            }
        }
        claims
    }

    fn effect_question(&self, method: MethodId, kind: ClaimKind, class: TypeId) -> Question {
        let is_trusted = || self.contracts.boundary(self.code, method).is_some();
        match Permission::of(self.code, method, class) {
            _ if self.contracts.in_companions.contains(&method) => {
                unsupported("An effect attribute belongs on the target, not in its companion.")
            }
            Ok(it) if it.is_precondition_free && self.contracts.of(method).has_precondition() => {
                let why = "It says `PreconditionFree`, and has a precondition.".to_owned();
                Question::Unanswerable(Reason::EffectContractNotEstablished, why)
            }
            Ok(_) if kind == ClaimKind::EffectContract && is_trusted() => Question::Trusted,
            Ok(permission) => Question::Effect(permission),
            Err(why) => unsupported(&format!("The attribute is invalid: {why}.")),
        }
    }
}

/// Whether a node may be such a clause, of a callable that the symbol table does not have.
pub(crate) fn is_stray_clause(spellings: &Spellings, node: Node<'_>, kind: ClauseKind) -> bool {
    let is_unlisted = |outer: Node<'_>| {
        outer.is_nested_function()
            || matches!(outer.kind(), "global_statement" | "extension_declaration")
    };
    node.kind() == "invocation_expression"
        && ClauseKind::spelled_by(node) == Some(kind)
        && spellings.may_call_contract(node)
        && node.ancestors().any(is_unlisted)
}

/// The name of the function around a node, and where diagnostics about it point.
pub(crate) fn nearest_function(node: Node<'_>) -> (String, Span) {
    let is_callable = |outer: &Node<'_>| {
        outer.is_nested_function()
            || (outer.kind().ends_with("_declaration") && outer.field("name").is_some())
    };
    let Some(callable) = node.ancestors().find(is_callable) else {
        let first = node.tree().root().child_of_kind("global_statement");
        return ("<top level>".to_owned(), first.unwrap_or(node).span());
    };
    match callable.field("name") {
        Some(token) => (token.identifier().into_owned(), token.span()),
        None => {
            let mark = callable.child_of_kind("=>").or(callable.child_of_kind("delegate"));
            ("<lambda>".to_owned(), mark.unwrap_or(node).span())
        }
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
