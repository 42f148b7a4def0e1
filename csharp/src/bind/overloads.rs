//! Overload resolution. It picks a method only if no unseen or unsure candidate could beat it.

use std::cmp::Ordering;

use super::arguments::Argument;
use super::*;
use crate::Integer;
use crate::symbols::lookup::Members;
use crate::symbols::{Member, Passing};

/// A method in one of its forms, with each argument given to a parameter.
pub(super) struct Candidate {
    pub method: MethodId,
    /// The method that `method` overrides, or else itself.
    pub introduced_by: MethodId,
    pub owner: Type,
    pub type_arguments: Vec<Type>,
    /// For each argument, its parameter's position and the type that it converts to.
    pub slots: Vec<(usize, Type)>,
    pub is_expanded: bool,
    uses_defaults: bool,
    /// Its position among the members found, which go from derived to base types.
    rank: usize,
    pub is_surely_applicable: bool,
}

impl Binder<'_> {
    /// `is_last_resort` says that no extension method could take the call instead.
    pub(super) fn resolve_overload(
        &self,
        members: &Members,
        type_arguments: &[Type],
        arguments: &[Argument<'_>],
        is_last_resort: bool,
    ) -> Option<Candidate> {
        let candidates = self.candidates(members, type_arguments, arguments)?;
        self.choose_overload(candidates, members, arguments, is_last_resort)
    }

    /// The members that may apply. `None` if one brings in a rule that is not modelled.
    pub(super) fn candidates(
        &self,
        members: &Members,
        type_arguments: &[Type],
        arguments: &[Argument<'_>],
    ) -> Option<Vec<Candidate>> {
        let code = self.code;
        let mut candidates = Vec::new();
        for (rank, (member, owner)) in members.found.iter().enumerate() {
            let Member::Method(method) = *member else { return None };
            // An attribute can make a parameter optional, or give an overload priority.
            if members.found.len() > 1 && code.has_unmodelled_attribute(method) {
                return None;
            }
            if self.is_open_to_doubt(method, owner, arguments) {
                return None;
            }
            if code[method].is_override {
                continue;
            }
            let form = |is_expanded| {
                self.candidate(method, owner, type_arguments, arguments, is_expanded, rank)
            };
            let normal = form(false);
            let may_expand = !normal.as_ref().is_some_and(|form| form.is_surely_applicable);
            candidates.extend(normal.into_iter().chain(may_expand.then(|| form(true)).flatten()));
        }
        Some(candidates)
    }

    pub(super) fn choose_overload(
        &self,
        mut candidates: Vec<Candidate>,
        members: &Members,
        arguments: &[Argument<'_>],
        is_last_resort: bool,
    ) -> Option<Candidate> {
        // An applicable method hides everything in its base classes.
        let owner = candidates.first()?.owner.clone();
        let is_peer = |it: &&Candidate| it.owner == owner || self.code[it.method].is_extension;
        let level = candidates.iter().take_while(is_peer).count();
        let is_only_one = candidates.len() == 1 && members.unseen_from.is_none();
        candidates.truncate(level);
        let is_whole = members.unseen_from.is_none_or(|from| from > candidates[0].rank);
        let best = if let Some(exact) = candidates.iter().position(|c| self.is_exact(c, arguments))
        {
            exact
        } else if is_whole && candidates.iter().all(|candidate| candidate.is_surely_applicable) {
            (0..level).find(|&this| {
                (0..level).filter(|&other| other != this).all(|other| {
                    self.is_better(&candidates[this], &candidates[other], arguments) == Some(true)
                })
            })?
        } else if is_only_one && is_last_resort && !self.may_be_dynamic(arguments) {
            // The input compiles, so the only candidate must apply.
            0
        } else {
            return None;
        };
        self.most_derived_override(candidates.swap_remove(best), members)
    }

    /// Whether a member of the group brings in a rule that is not modelled.
    fn is_open_to_doubt(&self, method: MethodId, owner: &Type, arguments: &[Argument<'_>]) -> bool {
        let symbol = &self.code[method];
        // An override's own names and defaults decide whether the method that it overrides applies.
        let may_use_default =
            symbol.parameters.iter().skip(arguments.len()).any(|p| p.default.is_some());
        let is_named = arguments.iter().any(|argument| argument.name.is_some());
        // A recursive call can put a method's own type parameters into its owner, and then our two
        // substitutions would run into each other.
        let erased = vec![Type::Void; symbol.type_parameters.len()];
        (symbol.is_override && (may_use_default || is_named))
            || owner.substitute(&symbol.type_parameters, &erased) != *owner
    }

    /// A call with a `dynamic` argument is bound at run time, and its result is `dynamic` too.
    fn may_be_dynamic(&self, arguments: &[Argument<'_>]) -> bool {
        self.code.table.names_dynamic
            && arguments.iter().any(|argument| self.body[argument.value].ty == Type::Unknown)
    }

    /// Nothing else in the same type can be better than a plain method with the very types.
    fn is_exact(&self, candidate: &Candidate, arguments: &[Argument<'_>]) -> bool {
        let symbol = &self.code[candidate.method];
        let is_generic = !symbol.type_parameters.is_empty()
            || (!candidate.owner.arguments().is_empty() && !self.code[symbol.owner].is_library);
        candidate.is_surely_applicable
            && symbol.parameters.iter().all(|it| it.passing != Passing::In)
            && !candidate.is_expanded
            && !candidate.uses_defaults
            && (!is_generic || arguments.is_empty())
            && arguments
                .iter()
                .zip(&candidate.slots)
                .all(|(a, (_, ty))| self.body[a.value].ty == *ty || a.inferred.is_some())
    }

    /// An override is never a candidate, but it takes the call.
    fn most_derived_override(&self, mut chosen: Candidate, members: &Members) -> Option<Candidate> {
        let code = self.code;
        let signature = |method: MethodId, owner: &Type| -> Vec<Type> {
            code[method].parameters.iter().map(|each| code.member_type(owner, &each.ty)).collect()
        };
        let wanted = signature(chosen.method, &chosen.owner);
        for (member, owner) in &members.found[..chosen.rank] {
            let Member::Method(method) = *member else { continue };
            if !code[method].is_override || code[method].parameters.len() != wanted.len() {
                continue;
            }
            let own = signature(method, owner);
            if chosen.uses_defaults
                || !code[method].type_parameters.is_empty()
                || !own.iter().chain(&wanted).all(Type::is_known)
                || code[method].parameters.iter().any(|parameter| parameter.is_by_reference())
            {
                return None;
            }
            if own == wanted {
                (chosen.method, chosen.owner) = (method, owner.clone());
                break;
            }
        }
        Some(chosen)
    }

    /// `None` if the method surely does not apply in this form.
    fn candidate(
        &self,
        method: MethodId,
        owner: &Type,
        written_type_arguments: &[Type],
        arguments: &[Argument<'_>],
        is_expanded: bool,
        rank: usize,
    ) -> Option<Candidate> {
        let (code, symbol) = (self.code, &self.code[method]);
        let positions = self.positions(method, arguments, is_expanded)?;
        let declared: Vec<Type> = positions
            .iter()
            .map(|&at| match code.member_type(owner, &symbol.parameters[at].ty) {
                ty if !(is_expanded && symbol.parameters[at].is_params) => ty,
                Type::Array(element) => *element,
                _ => Type::Unknown,
            })
            .collect();
        let type_arguments = match written_type_arguments {
            [] => self.infer(method, &declared, arguments)?,
            written => written.to_vec(),
        };
        let slots: Vec<(usize, Type)> = (positions.iter().zip(&declared))
            .map(|(&at, ty)| (at, ty.substitute(&symbol.type_parameters, &type_arguments)))
            .collect();
        // A violated constraint would remove the candidate.
        let mut is_surely_applicable =
            code.satisfies(owner, &symbol.type_parameters, &type_arguments);
        for (argument, (at, ty)) in arguments.iter().zip(&slots) {
            is_surely_applicable &= match self.takes(&symbol.parameters[*at], ty, argument) {
                Some(false) => return None,
                answer => answer.is_some(),
            };
        }
        let required = symbol.parameters.len() - usize::from(is_expanded);
        Some(Candidate {
            method,
            introduced_by: method,
            owner: owner.clone(),
            type_arguments,
            slots,
            is_expanded,
            uses_defaults: (0..required).any(|at| !positions.contains(&at)),
            rank,
            is_surely_applicable,
        })
    }

    /// The parameter of each argument, if the arguments fit the parameter list.
    fn positions(
        &self,
        method: MethodId,
        arguments: &[Argument<'_>],
        is_expanded: bool,
    ) -> Option<Vec<usize>> {
        let parameters = &self.code[method].parameters;
        let rest = parameters.iter().position(|each| each.is_params).filter(|_| is_expanded);
        if is_expanded && rest.is_none() {
            return None;
        }
        let mut is_given = vec![false; parameters.len()];
        let mut is_out_of_place = false;
        let mut positions = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            let at = match argument.name.map(Node::identifier) {
                Some(name) => parameters.iter().position(|each| each.name == name)?,
                None if is_out_of_place => return None,
                None => rest.map_or(index, |rest| rest.min(index)),
            };
            let is_repeated = std::mem::replace(is_given.get_mut(at)?, true);
            if is_repeated && (Some(at) != rest || argument.name.is_some()) {
                return None;
            }
            is_out_of_place |= argument.name.is_some() && at != index;
            positions.push(at);
        }
        let is_covered =
            |at: usize| is_given[at] || parameters[at].default.is_some() || Some(at) == rest;
        (0..parameters.len()).all(is_covered).then_some(positions)
    }

    fn is_better(&self, a: &Candidate, b: &Candidate, arguments: &[Argument<'_>]) -> Option<bool> {
        let (mut wins, mut loses) = (false, false);
        for (argument, (first, second)) in arguments.iter().zip(a.slots.iter().zip(&b.slots)) {
            // No conversion of an `out var` is better than another.
            if argument.inferred.is_some() {
                continue;
            }
            let order = self.compare_targets(argument.value, &first.1, &second.1)?;
            wins |= order.is_gt();
            loses |= order.is_lt();
        }
        if wins || loses {
            return Some(!loses);
        }
        // Of the tie-breakers, only those that agree with each other are trusted.
        let has_same_types =
            a.slots.iter().zip(&b.slots).all(|(first, second)| first.1 == second.1);
        let flaws = |c: &Candidate| [!c.type_arguments.is_empty(), c.is_expanded, c.uses_defaults];
        let is_no_worse = flaws(a).iter().zip(flaws(b)).all(|(&ours, theirs)| !ours || theirs);
        let has_in = |c: &Candidate| {
            self.code[c.method].parameters.iter().any(|it| it.passing == Passing::In)
        };
        (has_same_types && !has_in(a) && !has_in(b) && is_no_worse && flaws(a) != flaws(b))
            .then_some(true)
    }

    /// `Greater` if the argument's conversion to `first` is the better one.
    fn compare_targets(
        &self,
        value: ExpressionId,
        first: &Type,
        second: &Type,
    ) -> Option<Ordering> {
        let ty = &self.body[value].ty;
        if first == second || ty == first || ty == second {
            return Some((ty == first).cmp(&(ty == second)));
        }
        let order = self.code.converts(first, second)?.cmp(&self.code.converts(second, first)?);
        let signedness = |ty: &Type| match ty {
            Type::Integer(integer) if *integer != Integer::Char => Some(integer.is_signed()),
            _ => None,
        };
        Some(match (signedness(first), signedness(second)) {
            (Some(first), Some(second)) => order.then(first.cmp(&second)),
            _ => order,
        })
    }
}
