//! Puts together each method's contract, from its own source or from its companion's.
//!
//! Anything that looks like a clause and cannot be used as one is kept, so that it shows up as an
//! Unknown instead of vanishing.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::ExpressionId;
use sharpgate_csharp::symbols::MethodId;
use sharpgate_csharp::syntax::{Node, Span};
use sharpgate_ir::Site;

use crate::annotations::Annotations;
use crate::companions::{self, Counterpart};
use crate::controls::Controls;
use crate::{Spellings, called_name, prologue, values};

#[derive(Default)]
pub struct Contract {
    /// Parameter attributes first, then clauses in source order, then return attributes.
    pub clauses: Vec<Clause>,
}

#[derive(Clone)]
pub struct Clause {
    pub kind: ClauseKind,
    pub site: Site,
    /// The method that it is written in, whose inputs are those of the method that it is about.
    pub(crate) source: MethodId,
    pub(crate) form: Form,
    pub(crate) is_attribute: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClauseKind {
    Requires,
    Assume,
    Ensures,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Condition(ExpressionId),
    /// On the parameter at this position, or on the result.
    NotNull(Option<usize>),
    Range {
        subject: Option<usize>,
        minimum: i128,
        maximum: i128,
    },
    Misplaced,
    /// It resolves to a copy of SharpProof's API in the source.
    LookAlike,
    Unusable(&'static str),
}

/// A misuse of the contract language.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Problem {
    pub site: Site,
    pub id: &'static str,
    pub message: String,
}

impl Problem {
    pub(crate) fn new(id: &'static str, site: Site, message: impl Into<String>) -> Self {
        Self { site, id, message: message.into() }
    }
}

/// The contracts of a whole compilation.
pub struct Contracts {
    by_method: BTreeMap<MethodId, Contract>,
    empty: Contract,
    /// The methods of companions, whose bodies are not what their contracts are about.
    pub in_companions: BTreeSet<MethodId>,
    pub spellings: Spellings,
    pub controls: Controls,
    pub problems: BTreeSet<Problem>,
}

impl Contracts {
    pub fn read(code: &Compilation) -> Self {
        let spellings = Spellings::read(code);
        let annotations = Annotations::read(code, &spellings);
        let mut problems = annotations.invalid_arguments(code);
        let mut by_method: BTreeMap<MethodId, Contract> = BTreeMap::new();
        for file in 0..code.trees().len() {
            let methods = code.methods_in(file).iter();
            let mut clauses: Vec<Clause> =
                methods.flat_map(|&method| values::clauses(code, method, &mut problems)).collect();
            clauses.extend(prologue::clauses(code, &spellings, file, &mut problems));
            for clause in clauses {
                by_method.entry(clause.source).or_default().clauses.push(clause);
            }
        }
        let counterparts = companions::counterparts(code, &annotations, &by_method, &mut problems);
        let clauses = by_method.values().flat_map(|contract| &contract.clauses);
        problems.extend(clauses.filter(|it| it.form == Form::Misplaced).map(|clause| {
            let id = if counterparts.contains_key(&clause.source) { "SPCF0008" } else { "SP0024" };
            Problem::new(id, clause.site, prologue::MISPLACED)
        }));
        let controls = Controls::read(code, &annotations);
        let (empty, in_companions) = (Contract::default(), counterparts.keys().copied().collect());
        let mut contracts = Self { by_method, empty, in_companions, spellings, controls, problems };
        contracts.apply_companions(&counterparts);
        for contract in contracts.by_method.values_mut() {
            contract.clauses.sort_by_key(Clause::stage);
        }
        contracts
    }

    /// Moves the clauses of each companion's method to the method that they are about.
    fn apply_companions(&mut self, counterparts: &BTreeMap<MethodId, Counterpart>) {
        const UNMATCHED: Form = Form::Unusable("a companion that is invalid or cannot be matched");
        let mut take = |method| self.by_method.remove(method).unwrap_or_default().clauses;
        let taken: Vec<Vec<Clause>> = counterparts.keys().map(&mut take).collect();
        for ((&method, counterpart), mut clauses) in counterparts.iter().zip(taken) {
            match counterpart {
                Counterpart::Of(target) => {
                    // The calls in its own body are not to be refuted by inputs that it rules out.
                    let kept = clauses.iter().filter(|it| it.kind != ClauseKind::Ensures);
                    let kept = kept.map(|it| Clause { kind: ClauseKind::Requires, ..it.clone() });
                    self.by_method.entry(method).or_default().clauses.extend(kept);
                    self.by_method.entry(*target).or_default().adopt(clauses);
                }
                Counterpart::Unmatched(namesakes) => {
                    clauses.iter_mut().for_each(|clause| clause.form = UNMATCHED);
                    // Without these, a namesake could be refuted by an input that was ruled out.
                    let at_entry = clauses.iter().filter(|it| it.kind != ClauseKind::Ensures);
                    let at_entry: Vec<Clause> = at_entry.cloned().collect();
                    for &target in namesakes {
                        self.by_method.entry(target).or_default().adopt(at_entry.clone());
                    }
                    self.by_method.entry(method).or_default().clauses.extend(clauses);
                }
            }
        }
    }

    /// Keeps proofs and counterexamples alike from resting on `Assume`.
    pub fn disregard_assumptions(&mut self) {
        let clauses = self.by_method.values_mut().flat_map(|contract| &mut contract.clauses);
        for clause in clauses.filter(|clause| clause.kind == ClauseKind::Assume) {
            clause.form = Form::Unusable("`Assume`, while only effects are selected");
        }
    }

    pub fn of(&self, method: MethodId) -> &Contract {
        self.by_method.get(&method).unwrap_or(&self.empty)
    }

    fn all(&self) -> impl Iterator<Item = (MethodId, &Contract)> {
        self.by_method.iter().map(|(&method, contract)| (method, contract))
    }

    pub fn with_preconditions(&self) -> impl Iterator<Item = MethodId> {
        self.all().filter(|(_, contract)| contract.has_precondition()).map(|(id, _)| id)
    }
}

impl Contract {
    pub fn of_kind(&self, kind: ClauseKind) -> impl Iterator<Item = &Clause> {
        self.clauses.iter().filter(move |clause| clause.kind == kind)
    }

    pub fn has_precondition(&self) -> bool {
        self.of_kind(ClauseKind::Requires).next().is_some()
    }

    pub fn has_unusable_precondition(&self) -> bool {
        self.of_kind(ClauseKind::Requires).any(|clause| matches!(clause.form, Form::Unusable(_)))
    }

    pub fn look_alike(&self) -> Option<&Clause> {
        self.clauses.iter().find(|clause| clause.form == Form::LookAlike)
    }

    /// Takes a companion's attributes, and its clauses unless the method has a valid one itself.
    fn adopt(&mut self, mut clauses: Vec<Clause>) {
        let has_own = self.clauses.iter().any(|clause| matches!(clause.form, Form::Condition(_)));
        clauses.retain(|clause| clause.is_attribute || !has_own);
        if clauses.iter().any(|clause| !clause.is_attribute) {
            // A misplaced postcondition stays, as a claim that cannot be judged.
            self.clauses
                .retain(|own| own.form != Form::Misplaced || own.kind == ClauseKind::Ensures);
        }
        self.clauses.extend(clauses);
    }
}

impl Clause {
    /// Parameter attributes hold before the written clauses are evaluated.
    fn stage(&self) -> u8 {
        match (self.is_attribute, self.kind) {
            (true, ClauseKind::Requires) => 0,
            (false, _) => 1,
            (true, _) => 2,
        }
    }
}

impl ClauseKind {
    /// The clause that an invocation is by its name, whatever it resolves to.
    pub fn spelled_by(invocation: Node<'_>) -> Option<Self> {
        match &*called_name(invocation.field("function")?) {
            "Requires" => Some(Self::Requires),
            "Assume" => Some(Self::Assume),
            "Ensures" => Some(Self::Ensures),
            _ => None,
        }
    }
}

/// A place in the file of a method.
pub(crate) fn site_in(code: &Compilation, method: MethodId, span: Span) -> Site {
    Site { file: code[method].scope.file().unwrap_or_default(), span }
}

/// Where diagnostics about a method point.
pub fn name_of(code: &Compilation, method: MethodId) -> Site {
    site_in(code, method, code.node(code[method].name_token).span())
}
