//! Implicit conversions and casts.
//!
//! Whether a conversion exists has three answers: `Some(true)`, `Some(false)`, and `None` when a
//! user-defined conversion, variance or an unseen type could decide.

use super::*;
use crate::Integer;
use crate::symbols::{Real, TypeKind};

impl Binder<'_> {
    /// Whether an expression converts implicitly to `ty`.
    pub(super) fn accepts(&self, ty: &Type, value: ExpressionId) -> Option<bool> {
        let (code, expression) = (self.code, &self.body[value]);
        match (&expression.kind, &expression.ty, ty) {
            (_, _, Type::Unknown) => None,
            (_, _, Type::Typeless | Type::Void) => Some(false),
            (ExpressionKind::Constant(_), Type::Typeless, _) => match ty {
                _ if code.is_reference(ty) => Some(true),
                _ => (!code.may_have_operators(ty)).then_some(false),
            },
            (ExpressionKind::Default | ExpressionKind::Throw(_), Type::Typeless, _) => Some(true),
            (ExpressionKind::NoMatch, ..) => Some(true),
            (ExpressionKind::Constant(Constant::Integer(value)), Type::Integer(from), _)
                if self.constant_fits(*value, *from, ty) =>
            {
                Some(true)
            }
            // The compiler lets a zero of a real type pass for an enum.
            (ExpressionKind::Constant(Constant::Real), ..)
                if code.enum_underlying(ty).is_some() =>
            {
                None
            }
            (_, from, _) => code.converts(from, ty),
        }
    }

    fn constant_fits(&self, value: i128, from: Integer, to: &Type) -> bool {
        match (from, to) {
            (_, Type::Integer(Integer::Char)) | (Integer::Char, _) => false,
            (Integer::Int, Type::Integer(to)) => to.contains(value),
            (Integer::Long, Type::Integer(Integer::ULong)) => value >= 0,
            _ => value == 0 && self.code.enum_underlying(to).is_some(),
        }
    }

    /// Whether a conditional might reach `ty` by converting each of its arms instead.
    pub(super) fn arms_may_convert(&self, ty: &Type, value: ExpressionId) -> bool {
        match self.body[value].kind {
            ExpressionKind::Conditional { then, otherwise, .. } => [then, otherwise]
                .iter()
                .all(|&arm| self.accepts(ty, arm) != Some(false) || self.arms_may_convert(ty, arm)),
            // A `switch` expression holds its value, and then chooses.
            ExpressionKind::Sequence(ref steps) if steps.len() == 2 => {
                self.arms_may_convert(ty, steps[1])
            }
            _ => false,
        }
    }

    /// The type of a conditional with these arms.
    pub(super) fn common_type(&self, first: ExpressionId, second: ExpressionId) -> Option<Type> {
        let (a, b) = (self.type_of(first), self.type_of(second));
        match (self.accepts(&a, second)?, self.accepts(&b, first)?) {
            (true, true) if a != b => {
                match (self.code.converts(&b, &a)?, self.code.converts(&a, &b)?) {
                    (true, false) => Some(a),
                    (false, true) => Some(b),
                    _ => None,
                }
            }
            (true, _) => Some(a),
            (false, true) => Some(b),
            (false, false) => None,
        }
    }

    /// Applies an implicit conversion.
    pub(super) fn convert(&mut self, value: ExpressionId, ty: &Type) -> ExpressionId {
        let span = self.body[value].span;
        match (self.accepts(ty, value), self.body[value].kind.clone()) {
            (Some(true), _) => {
                self.body.notes.converted.push((value, ty.clone()));
                self.apply_conversion(value, ty, span)
            }
            (Some(false), ExpressionKind::Conditional { condition, then, otherwise }) => {
                self.body.notes.converted.push((value, Type::Unknown));
                self.choose(condition, [then, otherwise], ty.clone(), span)
            }
            _ => {
                self.body.notes.converted.push((value, Type::Unknown));
                self.unsupported_conversion(value, ty, span)
            }
        }
    }

    pub(super) fn cast(&mut self, value: ExpressionId, ty: &Type, span: Span) -> ExpressionId {
        let is_integer = |ty: &Type| self.code.integer_of(ty).is_some();
        let is_numeric = is_integer(&self.body[value].ty) && is_integer(ty);
        if !is_numeric && self.accepts(ty, value) != Some(true) {
            let explicit =
                self.real_cast(value, ty, span).or_else(|| self.downcast(value, ty, span));
            return explicit.unwrap_or_else(|| self.unsupported_conversion(value, ty, span));
        }
        // A cast to the same type still ends a conditional's freedom to convert arm by arm.
        let converted = self.apply_conversion(value, ty, span);
        match self.body[converted].kind.clone() {
            _ if converted != value => converted,
            constant @ ExpressionKind::Constant(_) => self.add(constant, ty.clone(), span),
            _ => self.add(ExpressionKind::Sequence(vec![value]), ty.clone(), span),
        }
    }

    fn downcast(&mut self, operand: ExpressionId, to: &Type, span: Span) -> Option<ExpressionId> {
        let is_plain = |ty: &Type| {
            ty.is_known() && self.code.is_reference(ty) && !self.code.may_have_operators(ty)
        };
        let kind = match self.constant_of(operand) {
            Some(Constant::Null) => ExpressionKind::Constant(Constant::Null),
            _ => ExpressionKind::Convert { operand, conversion: Conversion::Downcast },
        };
        (is_plain(&self.body[operand].ty) && is_plain(to)).then(|| self.add(kind, to.clone(), span))
    }

    fn unsupported_conversion(
        &mut self,
        value: ExpressionId,
        to: &Type,
        span: Span,
    ) -> ExpressionId {
        let from = self.type_of(value);
        self.body.notes.unresolved_conversions.push((span, from, to.clone()));
        let describe = |binder: &Self| match to.is_known() {
            true => format!(
                "a conversion from `{}` to `{}`",
                binder.code.display(&binder.body[value].ty),
                binder.code.display(to)
            ),
            false => "a conversion to a type that is unresolved or not modelled".to_owned(),
        };
        self.give_up(&[value], describe, span)
    }

    /// Builds a conversion that is known to exist and to be predefined.
    pub(super) fn apply_conversion(
        &mut self,
        operand: ExpressionId,
        to: &Type,
        span: Span,
    ) -> ExpressionId {
        let (code, Expression { kind, ty: from, .. }) = (self.code, self.body[operand].clone());
        if from == *to {
            return operand;
        }
        let conversion = match (kind, code.integer_of(to)) {
            (ExpressionKind::Default, _) if from == Type::Typeless => {
                return self.default_of(to.clone(), span);
            }
            (kind @ (ExpressionKind::Throw(_) | ExpressionKind::Constant(Constant::Null)), _) => {
                return self.add(kind, to.clone(), span);
            }
            (ExpressionKind::Constant(Constant::Integer(value)), Some(integer)) => {
                return self.constant(Constant::Integer(integer.wrap(value)), to.clone(), span);
            }
            (ExpressionKind::Constant(_), _) if matches!(to, Type::Real(_)) => {
                return self.constant(Constant::Real, to.clone(), span);
            }
            (_, Some(_)) => Conversion::Integer { checked: self.checked },
            _ if code.is_reference(&from) => Conversion::Reference,
            _ if code.is_reference(to) => Conversion::Boxing,
            _ if super::reals::is_binary(to) => {
                return self.add(ExpressionKind::Real(vec![operand]), to.clone(), span);
            }
            _ => return self.unsupported_conversion(operand, to, span),
        };
        self.add(ExpressionKind::Convert { operand, conversion }, to.clone(), span)
    }
}

impl Compilation {
    /// Whether every value of one type converts implicitly to another.
    pub(super) fn converts(&self, from: &Type, to: &Type) -> Option<bool> {
        match (from, to) {
            (Type::Unknown, _) | (_, Type::Unknown) => None,
            (Type::Void | Type::Typeless, _) | (_, Type::Void | Type::Typeless) => Some(false),
            (_, Type::Object) => Some(true),
            _ if !from.is_known() || !to.is_known() => None,
            _ if from == to => Some(true),
            (Type::Integer(from), Type::Integer(to)) => Some(
                *to != Integer::Char && to.contains(from.minimum()) && to.contains(from.maximum()),
            ),
            (Type::Integer(_), Type::Real(_))
            | (Type::Real(Real::Float), Type::Real(Real::Double)) => Some(true),
            (Type::Parameter(_), _) => self.supertypes(from).contains(to).then_some(true),
            (Type::Array(_), Type::Named(..)) if self.supertypes(from).contains(to) => Some(true),
            _ if self.grid_element(from).is_some() && self.grid_element(to).is_some() => None,
            (Type::Array(from), Type::Array(to)) => match (self.is_reference(from), &**from) {
                (_, Type::Parameter(_)) => None,
                (true, _) if self.is_reference(to) => self.converts(from, to),
                _ => Some(false),
            },
            (_, Type::Named(id, _)) if self[*id].kind == TypeKind::Interface => {
                self.implements(from, to)
            }
            (Type::Array(_), Type::Named(id, _)) if self[*id].is_library => None,
            _ if self.base_chain(from).any(|base| base == *to) => Some(true),
            _ if self.may_have_operators(from) => None,
            (_, Type::Parameter(_)) => Some(false),
            _ => (!self.may_have_operators(to)).then_some(false),
        }
    }

    fn implements(&self, ty: &Type, interface: &Type) -> Option<bool> {
        let known = self.interfaces_of(ty);
        if known.contains(interface) {
            return Some(true);
        }
        // Some of the library's lists of interfaces are partial, but none lacks one of the source.
        let wanted = self.definition(interface)?;
        let is_unsure = (self[wanted].is_library
            && !self.has_known_supertypes(&self.supertypes(ty)))
            || self.may_have_operators(ty)
            || known.iter().any(|other| self.definition(other).is_none_or(|id| id == wanted));
        (!is_unsure).then_some(false)
    }
}
