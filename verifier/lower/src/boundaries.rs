//! Trusted boundaries: methods without a body, whose effect contract stands in for one.

use sharpgate_csharp::Compilation;
use sharpgate_csharp::symbols::{MethodId, MethodKind, Type, TypeId};
use sharpgate_ir::{
    Basis, Behaviour, Effect, Function, GapKind, Instruction, Origin, Sort, Span, Terminator,
    Thrown, Use,
};

use crate::builder::Builder;
use crate::contract::Form;
use crate::permission::SYNCHRONIZATION;
use crate::{ClauseKind, Contracts, Lowerer, Permission};

impl Contracts {
    /// What a method is trusted to keep to. Trust adds nothing where there is a body to judge.
    pub fn boundary(&self, code: &Compilation, method: MethodId) -> Option<Permission<TypeId>> {
        let symbol = &code[method];
        let is_opaque = symbol.body.is_none()
            && symbol.backing_field.is_none()
            && !symbol.is_partial
            && symbol.kind != MethodKind::Constructor;
        (is_opaque && self.controls.trusted.over_method(code, method).is_some()).then_some(())?;
        let class = code.library_type("SharpProof.Attributes.EffectContractAttribute")?;
        Permission::of(code, method, class).ok().filter(|permission| permission.is_complete)
    }
}

impl Lowerer<'_> {
    fn trusted_behaviour(&mut self, method: MethodId, allowed: &Permission<TypeId>) -> Behaviour {
        let mut effects = Vec::new();
        for what in [Use::Read, Use::Write] {
            for origin in Origin::ALL.into_iter().filter(|&origin| allowed.allows(what, origin)) {
                // The boundary's receiver and arguments can be any objects of its caller's.
                let is_passed = matches!(origin, Origin::Receiver | Origin::Argument);
                effects.push(Effect::Touches(what, Some(origin).filter(|_| !is_passed)));
                effects.extend(match (what, origin) {
                    (_, Origin::Ambient) => None,
                    (Use::Write, _) => Some(Effect::Writes),
                    (Use::Read, _) => (origin == Origin::Static).then_some(Effect::ReadsStatic),
                });
            }
        }
        let capabilities = (0..u32::BITS).map(|bit| allowed.capabilities & 1 << bit);
        effects.extend(capabilities.filter(|&flag| flag != 0).map(|flag| match flag {
            SYNCHRONIZATION => Effect::Synchronizes,
            _ => Effect::UsesCapability(flag),
        }));
        effects.extend(allowed.allows_allocation().then_some(Effect::Allocates));
        effects.extend(allowed.allows_nondeterminism().then_some(Effect::Nondeterministic));
        for &class in &allowed.exceptions {
            let ty = self.intern_type(&self.code.own_type(class));
            effects.push(Effect::Throws(Thrown { ty, is_exact: false }));
        }
        effects.extend(allowed.is_partial.then(|| self.throws_anything()));
        let symbol = &self.code[method];
        Behaviour {
            what: format!("`{}.{}`", self.code[symbol.owner].name, symbol.name),
            effects: effects.into_iter().collect(),
            basis: Basis::Trust,
            ..Behaviour::default()
        }
    }
}

impl Builder<'_, '_> {
    pub(crate) fn boundary(mut self, allowed: &Permission<TypeId>, name: Span) -> Function {
        self.require_own_preconditions(name);
        let ty = &self.code[self.method].return_type;
        let result = (*ty != Type::Void).then(|| self.temporary(self.sort_of(ty)));
        let behaviour = self.lowerer.trusted_behaviour(self.method, allowed);
        self.external(behaviour, result, None, name);
        self.finish(result, name)
    }

    /// The contract says nothing of a call that breaks a precondition.
    fn require_own_preconditions(&mut self, name: Span) {
        let (broken, kept) = (self.new_block(), self.new_block());
        let clauses = self.lowerer.contracts.of(self.method).of_kind(ClauseKind::Requires);
        for (clause, function) in clauses.zip(self.lowerer.preconditions(self.instance)) {
            // The effects of evaluating a written clause would pass for the boundary's.
            if !matches!(clause.form, Form::NotNull(_) | Form::Range { .. }) {
                self.leave(Terminator::Jump(broken), name);
            }
            let holds = self.temporary(Sort::Bool);
            let arguments = self.inputs.iter().map(|input| input.register).collect();
            let reach = self.reach;
            self.emit(Instruction::Call { result: Some(holds), function, arguments, reach }, name);
            self.jump_if(holds, false, broken, name);
        }
        self.end_block(Terminator::Jump(kept), broken, name);
        self.gap(GapKind::Unseen, "a trusted method whose precondition may not hold", name);
        self.enter(kept, name);
    }
}
