//! `throw` and `try`, and the jumps that leave a `try`.
//!
//! A `finally` block is lowered once. Each way into it leaves a number that says where to go next.

use sharpgate_csharp::bind::{Catch, ExpressionId, ExpressionKind, Statement, Try};
use sharpgate_ir::*;

use crate::builder::Builder;

/// The `try` statements around the code that is being lowered.
#[derive(Default)]
pub(crate) struct Protection {
    pub handler: Option<Handler>,
    /// What the innermost `catch` has taken.
    caught: Option<Register>,
    cleanups: Vec<Cleanup>,
    /// What is returned, while `finally` blocks run.
    result: Option<Register>,
}

struct Cleanup {
    entry: BlockId,
    selector: Register,
    exits: Vec<Exit>,
}

/// A block, with the number of `finally` blocks around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Target {
    pub block: BlockId,
    depth: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Jump(Target),
    Return(Option<Register>),
    Rethrow(Register),
}

impl Builder<'_, '_> {
    pub(crate) fn new_target(&mut self) -> Target {
        Target { block: self.new_block(), depth: self.protection.cleanups.len() }
    }

    /// Leaves by way of the `finally` blocks in between.
    pub(crate) fn exit(&mut self, mut exit: Exit, span: Span) {
        let depth = self.protection.cleanups.len();
        match exit {
            Exit::Jump(target) if target.depth == depth => {
                return self.leave(Terminator::Jump(target.block), span);
            }
            Exit::Return(result) if depth == 0 => return self.return_now(result, span),
            Exit::Return(Some(value)) => {
                let kept =
                    self.protection.result.unwrap_or_else(|| self.register(self.sort(value)));
                self.protection.result = Some(kept);
                self.copy(kept, value, span);
                exit = Exit::Return(Some(kept));
            }
            _ => {}
        }
        let Cleanup { entry, selector, exits } = &mut self.protection.cleanups[depth - 1];
        let number = exits.iter().position(|&known| known == exit).unwrap_or_else(|| {
            exits.push(exit);
            exits.len() - 1
        });
        let (entry, choice) =
            (*entry, Instruction::Assign(*selector, Operation::Integer(number as i128)));
        self.emit(choice, span);
        self.leave(Terminator::Jump(entry), span);
    }

    pub(crate) fn try_statement(&mut self, parts: &Try, span: Span) {
        let Some(finally) = &parts.finally else { return self.try_catch(parts, span) };
        let (end, entry) = (self.new_target(), self.new_block());
        let selector = self.register(Sort::Integer(Integer::Int));
        self.protection.cleanups.push(Cleanup { entry, selector, exits: Vec::new() });
        let handler = self.guarded(true, false, |builder| builder.try_catch(parts, span));
        self.exit(Exit::Jump(end), span);
        self.enter(handler.block, span);
        self.exit(Exit::Rethrow(handler.exception), span);
        self.enter(entry, span);
        self.clean_up(finally, span);
        self.enter(end.block, span);
    }

    fn clean_up(&mut self, finally: &Statement, span: Span) {
        let Some(Cleanup { selector, exits, .. }) = self.protection.cleanups.pop() else { return };
        self.statement(finally);
        for (number, &exit) in exits.iter().enumerate() {
            let next = self.new_block();
            if number + 1 < exits.len() {
                let number = self.integer(Integer::Int, number as i128, span);
                let is_chosen = self.compare(Comparison::Equal, selector, number, span);
                self.jump_if(is_chosen, false, next, span);
            }
            match exit {
                Exit::Rethrow(exception) => self.leave(Terminator::Rethrow(exception), span),
                _ => self.exit(exit, span),
            }
            self.enter(next, span);
        }
    }

    fn try_catch(&mut self, Try { body, catches, .. }: &Try, span: Span) {
        if catches.is_empty() {
            return self.statement(body);
        }
        let has_filter = catches.iter().any(|catch| catch.filter.is_some());
        let handler = self.guarded(false, has_filter, |builder| builder.statement(body));
        let end = self.new_block();
        self.end_block(Terminator::Jump(end), handler.block, span);
        for catch in catches {
            let next = self.new_block();
            self.with_temporaries(|builder| builder.select(catch, handler.exception, next));
            let outer = self.protection.caught.replace(handler.exception);
            self.statement(&catch.body);
            self.protection.caught = outer;
            self.end_block(Terminator::Jump(end), next, span);
        }
        self.end_block(Terminator::Rethrow(handler.exception), end, span);
    }

    /// Goes to `next` unless the clause takes the exception. A filter that throws does not.
    fn select(&mut self, catch: &Catch, exception: Register, next: BlockId) {
        let span = catch.body.span;
        if let Some(class) = &catch.class {
            let is_taken = self.has_class(exception, &self.actual(class), span);
            self.jump_if(is_taken, false, next, span);
        }
        if let Some(variable) = catch.variable {
            let place = self.place(variable);
            self.store(&place, exception, span);
        }
        if let Some(filter) = catch.filter {
            let failed = self.guarded(false, false, |builder| builder.test(filter, next));
            let taken = self.new_block();
            self.end_block(Terminator::Jump(taken), failed.block, span);
            self.end_block(Terminator::Jump(next), taken, span);
        }
    }

    /// Lowers code whose exceptions go to a new handler.
    fn guarded(
        &mut self,
        cleans_up: bool,
        has_filter: bool,
        lower: impl FnOnce(&mut Self),
    ) -> Handler {
        let is_filtered = has_filter || self.protection.handler.is_some_and(|it| it.is_filtered);
        let (block, exception) = (self.new_block(), self.register(Sort::Reference));
        let handler = Handler { block, exception, cleans_up, is_filtered };
        // A handler covers its whole block, and so must not share one with the code before.
        let start = self.new_block();
        self.enter(start, Span::default());
        let outer = self.protection.handler.replace(handler);
        lower(self);
        self.protection.handler = outer;
        handler
    }

    pub(crate) fn rethrow(&mut self, span: Span) {
        match self.protection.caught {
            Some(exception) => self.leave(Terminator::Rethrow(exception), span),
            None => self.gap(GapKind::Construct, "`throw;` outside a `catch`", span),
        }
    }

    pub(crate) fn throw(&mut self, exception: ExpressionId, span: Span) {
        // Whatever goes unmodelled while the exception is made, no later statement will run.
        let outer = self.reach;
        if self.protection.handler.is_none() {
            self.reach = Reach { source: span, may_return: false, ..outer };
        }
        let object = self.expression(exception);
        self.reach = Reach { first_site: self.reach.first_site, ..outer };
        if self.sort(object) != Sort::Reference {
            return self.gap(GapKind::Construct, "an exception of an unresolved type", span);
        }
        self.check_not_null(object, span);
        let expression = &self.body[exception];
        let is_sealed =
            self.code.definition(&expression.ty).is_some_and(|id| self.code[id].is_sealed);
        let is_exact = is_sealed || matches!(expression.kind, ExpressionKind::New(_));
        let ty = self.intern(&expression.ty);
        self.leave(Terminator::Throw(Thrown { ty, is_exact }, Some(object)), span);
    }
}
