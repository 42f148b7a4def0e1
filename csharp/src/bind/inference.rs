//! Infers a method's type arguments, where all that the arguments say of each is one type.

use super::arguments::Argument;
use super::*;
use crate::symbols::TypeParameterId;

struct Bounds<'p> {
    parameters: &'p [TypeParameterId],
    found: Vec<Vec<Type>>,
}

impl Bounds<'_> {
    fn mentions(&self, ty: &Type) -> bool {
        !ty.is_known()
            || ty.substitute(self.parameters, &vec![Type::Void; self.parameters.len()]) != *ty
    }

    /// Whatever `declared` mentions may have a bound that we cannot tell.
    fn doubt(&mut self, declared: &Type) {
        for (&parameter, found) in self.parameters.iter().zip(&mut self.found) {
            if !declared.is_known() || declared.substitute(&[parameter], &[Type::Void]) != *declared
            {
                found.push(Type::Unknown);
            }
        }
    }

    /// For two types of one shape.
    fn unify(&mut self, declared: &Type, actual: &Type) {
        match (declared, actual) {
            _ if !self.mentions(declared) => {}
            (Type::Parameter(id), _) => {
                let position = self.parameters.iter().position(|it| it == id);
                position.into_iter().for_each(|at| self.found[at].push(actual.clone()));
            }
            (Type::Array(declared), Type::Array(actual)) => self.unify(declared, actual),
            (Type::Named(id, declared), Type::Named(same, actual)) if id == same => {
                declared.iter().zip(actual).for_each(|pair| self.unify(pair.0, pair.1));
            }
            _ => self.doubt(declared),
        }
    }
}

impl Binder<'_> {
    /// `None` if inference surely fails.
    pub(super) fn infer(
        &self,
        method: MethodId,
        declared: &[Type],
        arguments: &[Argument<'_>],
    ) -> Option<Vec<Type>> {
        let (code, parameters) = (self.code, &self.code[method].type_parameters);
        if parameters.is_empty() {
            return Some(Vec::new());
        }
        let mut bounds = Bounds { parameters, found: vec![Vec::new(); parameters.len()] };
        for (declared, argument) in declared.iter().zip(arguments) {
            let actual = &self.body[argument.value].ty;
            match declared {
                _ if *actual == Type::Typeless || argument.inferred.is_some() => {}
                Type::Named(id, _) if bounds.mentions(declared) => {
                    let all = code.supertypes(actual);
                    let alike: Vec<&Type> =
                        all.iter().filter(|it| code.definition(it) == Some(*id)).collect();
                    let is_whole = code.has_known_supertypes(&all)
                        || (!code[*id].is_library && !all.contains(&Type::Unknown));
                    match alike[..] {
                        [only] if !all.contains(&Type::Unknown) => bounds.unify(declared, only),
                        [] if is_whole => {}
                        _ => bounds.doubt(declared),
                    }
                }
                _ => bounds.unify(declared, actual),
            }
        }
        let fix = |found: Vec<Type>| {
            let first = found.first()?;
            Some(if found.iter().all(|it| it == first) { first.clone() } else { Type::Unknown })
        };
        bounds.found.into_iter().map(fix).collect()
    }
}
