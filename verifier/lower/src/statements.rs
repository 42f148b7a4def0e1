//! Statements to control flow.

use std::collections::BTreeMap;

use sharpgate_csharp::Constant;
use sharpgate_csharp::bind::{
    CaseLabel, ExpressionId, ExpressionKind, Loop, Statement, StatementKind,
};
use sharpgate_ir::*;

use crate::builder::Builder;
use crate::exceptions::{Exit, Target};

impl Builder<'_, '_> {
    pub(crate) fn statement(&mut self, statement: &Statement) {
        self.with_temporaries(|builder| builder.statement_kind(&statement.kind, statement.span));
    }

    fn statement_kind(&mut self, kind: &StatementKind, span: Span) {
        match kind {
            StatementKind::Block(statements) => statements.iter().for_each(|s| self.statement(s)),
            StatementKind::Expression(expression) => {
                self.expression(*expression);
            }
            StatementKind::If { condition, then, otherwise } => {
                let (other, end) = (self.new_block(), self.new_block());
                self.test(*condition, other);
                self.statement(then);
                self.end_block(Terminator::Jump(end), other, span);
                otherwise.iter().for_each(|otherwise| self.statement(otherwise));
                self.enter(end, span);
            }
            StatementKind::Loop(parts) => self.repeating(|it| it.any_loop(parts, span)),
            StatementKind::Switch { value, sections } => self.switch(*value, sections, span),
            StatementKind::GotoCase(label) => {
                self.jump(self.case_targets.get(label).copied(), span)
            }
            StatementKind::Break => self.jump(self.break_target, span),
            StatementKind::Continue => self.jump(self.continue_target, span),
            StatementKind::Return(value) => {
                let value = value.map(|value| self.expression(value));
                self.exit(Exit::Return(value), span);
            }
            StatementKind::Lock { gate, body } => {
                let object = self.expression(*gate);
                if self.sort(object) != Sort::Reference {
                    return self.gap(GapKind::Construct, "a lock on this type", span);
                }
                let is_null = self.is_null(object, span);
                self.throw_if(is_null, true, "System.ArgumentNullException", span);
                self.emit(Instruction::Lock, self.body[*gate].span);
                self.statement(body);
            }
            StatementKind::Try(parts) => self.try_statement(parts, span),
            StatementKind::Rethrow => self.rethrow(span),
            StatementKind::Unsupported(what) => self.gap(GapKind::Construct, what, span),
        }
    }

    /// Goes on if the condition holds, and else to `otherwise`.
    pub(crate) fn test(&mut self, condition: ExpressionId, otherwise: BlockId) {
        // The numeric domains do not follow a `bool`.
        if let ExpressionKind::Constant(Constant::Bool(true)) = self.body[condition].kind {
            return;
        }
        self.with_temporaries(|builder| {
            let holds = builder.expression(condition);
            builder.jump_if(holds, false, otherwise, builder.body[condition].span);
        });
    }

    fn jump(&mut self, target: Option<Target>, span: Span) {
        match target {
            Some(target) => self.exit(Exit::Jump(target), span),
            None => self.gap(GapKind::Construct, "a jump without a target", span),
        }
    }

    fn any_loop(&mut self, parts: &Loop, span: Span) {
        let (head, next, end) = (self.new_block(), self.new_target(), self.new_target());
        let outer = (self.break_target.replace(end), self.continue_target.replace(next));
        let (next, end) = (next.block, end.block);
        self.enter(head, span);
        if let Some(condition) = parts.condition.filter(|_| parts.tests_first) {
            self.test(condition, end);
        }
        self.statement(&parts.body);
        self.enter(next, span);
        for &step in &parts.step {
            self.expression(step);
        }
        if let Some(condition) = parts.condition.filter(|_| !parts.tests_first) {
            self.test(condition, end);
        }
        self.end_block(Terminator::Jump(head), end, span);
        (self.break_target, self.continue_target) = outer;
    }

    fn switch(
        &mut self,
        value: ExpressionId,
        sections: &[(CaseLabel, Vec<Statement>)],
        span: Span,
    ) {
        let value = self.expression(value);
        let end = self.new_target();
        let blocks: Vec<Target> = sections.iter().map(|_| self.new_target()).collect();
        let targets: BTreeMap<CaseLabel, Target> =
            sections.iter().map(|section| section.0).zip(blocks.iter().copied()).collect();
        for (&label, &Target { block: target, .. }) in &targets {
            if let CaseLabel::Test(pattern) = label {
                let next = self.new_block();
                self.test(pattern, next);
                self.end_block(Terminator::Jump(target), next, span);
            }
            let CaseLabel::Value(constant) = label else { continue };
            self.with_temporaries(|builder| {
                let constant = match builder.sort(value) {
                    Sort::Integer(ty) => builder.integer(ty, constant, span),
                    _ => builder.compute(Sort::Bool, Operation::Bool(constant != 0), span),
                };
                let matches = builder.compare(Comparison::Equal, value, constant, span);
                builder.jump_if(matches, true, target, span);
            });
        }
        let unmatched = targets.get(&CaseLabel::Default).copied().unwrap_or(end);
        self.leave(Terminator::Jump(unmatched.block), span);
        let outer_break = self.break_target.replace(end);
        let outer_cases = std::mem::replace(&mut self.case_targets, targets);
        self.repeating(|builder| {
            for ((_, statements), block) in sections.iter().zip(blocks) {
                builder.enter(block.block, span);
                statements.iter().for_each(|statement| builder.statement(statement));
            }
        });
        self.enter(end.block, span);
        (self.break_target, self.case_targets) = (outer_break, outer_cases);
    }
}
