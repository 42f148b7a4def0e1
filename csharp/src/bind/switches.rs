//! `switch` statements and expressions.

use super::*;

type Section = (CaseLabel, Vec<Statement>);

impl Binder<'_> {
    pub(super) fn switch(&mut self, node: Node<'_>) -> Option<StatementKind> {
        let body = node.field("body")?;
        let mut value = self.expression(node.field("value"));
        let ty = self.type_of(value);
        let is_constant = |section: Node<'_>| {
            section.child_of_kind("when_clause").is_none()
                && section
                    .child_after("case")
                    .is_none_or(|label| label.kind() == "constant_pattern")
        };
        let is_scalar = ty == Type::Bool || self.code.integer_of(&ty).is_some();
        let mut held = None;
        if !is_scalar || !body.named_children().all(is_constant) {
            let (hold, variable) = self.hold(value, node.span());
            (value, held) = (hold, Some(variable));
        }
        let outer = std::mem::replace(&mut self.switch_type, ty);
        let sections: Vec<Option<Section>> = self.in_new_scope(|binder| {
            body.named_children().map(|section| binder.section(section, held)).collect()
        });
        self.switch_type = outer;
        Some(match sections.into_iter().collect() {
            Some(sections) => StatementKind::Switch { value, sections },
            None => StatementKind::Unsupported("a case that is no known constant".to_owned()),
        })
    }

    /// With a variable that holds the value, each label is a pattern.
    fn section(&mut self, section: Node<'_>, held: Option<ExpressionId>) -> Option<Section> {
        let first = self.declared.len();
        let label = match (section.child_after("case"), held) {
            (None, _) => Some(CaseLabel::Default),
            (Some(label), None) => self.case_label(label),
            (Some(pattern), Some(held)) => {
                Some(CaseLabel::Test(self.guarded(held, pattern, section)))
            }
        };
        let of_label = first..self.declared.len();
        let statements = section.children().skip_while(|child| child.kind() != ":").skip(1);
        let statements = statements.map(|node| self.statement(node)).collect();
        // Locals are in scope in all sections, and a label's variables only in their own.
        for id in self.declared.drain(of_label) {
            let namesakes = self.visible.get_mut(&self.body.variables[id.0].name);
            namesakes.into_iter().for_each(|all| all.retain(|&other| other != id));
        }
        Some((label?, statements))
    }

    pub(super) fn case_label(&mut self, label: Node<'_>) -> Option<CaseLabel> {
        let constant = label.children().next().filter(|_| label.kind() == "constant_pattern");
        let value = self.converted(constant.or(Some(label)), &self.switch_type.clone());
        match self.constant_of(value)? {
            Constant::Integer(value) => Some(CaseLabel::Value(*value)),
            Constant::Bool(value) => Some(CaseLabel::Value(i128::from(*value))),
            _ => None,
        }
    }

    /// A pattern, and the `when` clause of its section or arm.
    fn guarded(
        &mut self,
        value: ExpressionId,
        pattern: Node<'_>,
        holder: Node<'_>,
    ) -> ExpressionId {
        let test = self.pattern(value, pattern);
        let Some(clause) = holder.child_of_kind("when_clause") else { return test };
        let guard = self.converted(clause.child_after("when"), &Type::Bool);
        self.test(BinaryOperator::AndAlso, [test, guard], clause.span())
    }

    /// `target` is what the context converts it to, where that is plain.
    pub(super) fn switch_expression(
        &mut self,
        node: Node<'_>,
        target: Option<&Type>,
    ) -> ExpressionId {
        let (value, span) = (self.expression(node.children().next()), node.span());
        let (hold, held) = self.hold(value, span);
        let arm = |arm: Node<'_>| {
            self.in_new_scope(|binder| {
                let test = binder.guarded(held, arm.children().next().unwrap_or(arm), arm);
                (test, binder.expression(arm.child_after("=>")))
            })
        };
        let arms: Vec<_> = node.children_of_kind("switch_expression_arm").map(arm).collect();
        let results: Vec<ExpressionId> = arms.iter().map(|arm| arm.1).collect();
        let Some(ty) = &self.type_of_arms(&results, target) else {
            return self.give_up(
                &results,
                |_| "a switch expression of several types".to_owned(),
                span,
            );
        };
        let mut otherwise = self.add(ExpressionKind::NoMatch, ty.clone(), span);
        for (condition, result) in arms.into_iter().rev() {
            let then = self.convert(result, ty);
            otherwise = self.add(
                ExpressionKind::Conditional { condition, then, otherwise },
                ty.clone(),
                span,
            );
        }
        self.forget_conversions(&results);
        self.sequence(vec![hold, otherwise], span)
    }

    /// The arms' best common type wins over the target. We know it only where they all agree, and
    /// else need a target with which it makes no difference.
    fn type_of_arms(&self, arms: &[ExpressionId], target: Option<&Type>) -> Option<Type> {
        let takes_all = |ty: &&Type| arms.iter().all(|&it| self.accepts(ty, it) == Some(true));
        let mut types: Vec<Type> = arms.iter().map(|&it| self.type_of(it)).collect();
        types.retain(|ty| *ty != Type::Typeless);
        types.dedup();
        if let [only] = &types[..]
            && takes_all(&only)
        {
            return match target.map_or(Some(true), |target| self.code.converts(only, target))? {
                true => Some(only.clone()),
                false => target.filter(takes_all).cloned(),
            };
        }
        let are_all = |test: &dyn Fn(&Type) -> bool| types.iter().chain(target).all(test);
        let is_same_either_way = are_all(&|ty| matches!(ty, Type::Integer(_)))
            || are_all(&|ty| self.code.is_reference(ty))
            || types.len() < 2;
        target.filter(|_| is_same_either_way).filter(takes_all).cloned()
    }
}
