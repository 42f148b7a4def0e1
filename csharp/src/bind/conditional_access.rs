//! `?.` and `?[]`. Nullable values are not modelled, so a result of a value type needs a `??`.

use super::*;

/// A chain of them: whether every receiver is there, and what is then evaluated.
struct Chain {
    is_reached: ExpressionId,
    value: ExpressionId,
}

impl Binder<'_> {
    pub(super) fn conditional_access(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let (chain, span) = (self.chain(node)?, node.span());
        let is_statement = node.parent().is_some_and(|it| it.kind() == "expression_statement");
        let ty = self.type_of(chain.value);
        Some(match ty {
            _ if self.code.is_reference(&ty) => self.or_null(&chain, span),
            Type::Void => self.choose_chain(&chain, None, span),
            _ if is_statement && ty.is_known() => {
                // Its own type is nullable, which is a fact that we do not give.
                let effect = self.choose_chain(&chain, None, span);
                self.add(ExpressionKind::Sequence(vec![effect]), Type::Unknown, span)
            }
            _ => self.give_up(
                &[chain.is_reached, chain.value],
                |_| "a nullable value".to_owned(),
                span,
            ),
        })
    }

    /// `a?.b ?? c`. `None`, with nothing bound, for any other binary expression.
    pub(super) fn access_with_fallback(&mut self, node: Node<'_>) -> Option<ExpressionId> {
        let left = node.field("left").filter(|it| it.kind() == "conditional_access_expression")?;
        (node.field("operator")?.text() == "??").then_some(())?;
        let (chain, span) = (self.chain(left)?, node.span());
        let (ty, right) = (self.type_of(chain.value), self.expression(node.field("right")));
        if self.code.is_reference(&ty) {
            let left = self.or_null(&chain, left.span());
            return Some(self.coalesce(left, right, span));
        }
        let is_scalar = ty == Type::Bool || self.code.integer_of(&ty).is_some();
        if !is_scalar || self.accepts(&ty, right) != Some(true) {
            let parts = [chain.is_reached, chain.value, right];
            return Some(self.give_up(&parts, |_| "`??` on these types".to_owned(), span));
        }
        let right = self.convert(right, &ty);
        Some(self.choose_chain(&chain, Some(right), span))
    }

    fn or_null(&mut self, chain: &Chain, span: Span) -> ExpressionId {
        let null = self.constant(Constant::Null, self.type_of(chain.value), span);
        self.choose_chain(chain, Some(null), span)
    }

    /// Without a fallback, it has no value.
    fn choose_chain(
        &mut self,
        chain: &Chain,
        fallback: Option<ExpressionId>,
        span: Span,
    ) -> ExpressionId {
        let ty = fallback.map_or(Type::Void, |it| self.type_of(it));
        let otherwise = fallback.unwrap_or_else(|| self.sequence(Vec::new(), span));
        let kind = ExpressionKind::Conditional {
            condition: chain.is_reached,
            then: chain.value,
            otherwise,
        };
        let choice = self.add(kind, ty, span);
        self.sequence(vec![choice], span)
    }

    fn chain(&mut self, node: Node<'_>) -> Option<Chain> {
        let mut links = vec![node];
        while let Some(next) =
            links.last()?.children().next_back().filter(|it| it.kind() == node.kind())
        {
            links.push(next);
        }
        let last = links
            .last()?
            .children()
            .next_back()
            .filter(|it| it.kind() != "assignment_expression")?;
        let (outer, mut tests) = (self.tested_receiver, Vec::new());
        for link in links {
            let (receiver, span) = (self.expression(link.field("condition")), link.span());
            let (hold, held) = self.hold(receiver, span);
            let is_null =
                self.code.is_reference(&self.body[held].ty).then(|| self.is_null(held, span));
            tests.push(match is_null.flatten() {
                Some(is_null) => {
                    let is_there = self.not(is_null, span);
                    self.sequence(vec![hold, is_there], span)
                }
                None => self.give_up(&[receiver], |_| "`?.` on this type".to_owned(), span),
            });
            self.tested_receiver = Some(held);
        }
        let mut value = self.expression(Some(last));
        self.tested_receiver = outer;
        let is_erased =
            matches!(&self.body[value].kind, ExpressionKind::Call(call) if call.is_erased);
        // A call that we cannot see may be erased too, and its receiver with it.
        if is_erased || self.body[value].ty == Type::Unknown {
            value = self.give_up(
                &[value],
                |_| "`?.` before a conditional call".to_owned(),
                last.span(),
            );
            return Some(Chain { is_reached: value, value });
        }
        let both = |first, second| self.test(BinaryOperator::AndAlso, [first, second], node.span());
        Some(Chain { is_reached: tests.into_iter().reduce(both)?, value })
    }
}
