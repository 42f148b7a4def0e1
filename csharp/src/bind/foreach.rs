//! `foreach`, as the loop that the compiler makes of it.

use super::arguments::Argument;
use super::*;
use crate::symbols::TypeKind;

/// The parts of the loop.
struct Walk {
    start: Vec<ExpressionId>,
    has_next: ExpressionId,
    current: ExpressionId,
    step: Vec<ExpressionId>,
    enumerator: Option<ExpressionId>,
}

impl Binder<'_> {
    pub(super) fn foreach(&mut self, node: Node<'_>) -> Option<StatementKind> {
        let (written, name, body) = (node.field("type")?, node.field("left")?, node.field("body")?);
        (node.child_of_kind("await").is_none() && written.kind() != "ref_type").then_some(())?;
        let span = node.child_of_kind("in")?.span();
        let collection = self.expression(node.field("right"));
        self.forget_conversions(&[collection]);
        let walk = match self.type_of(collection) {
            Type::Array(_) | Type::String => self.by_index(collection, span),
            Type::Named(id, _)
                if self.code[id].is_library && self.code[id].kind == TypeKind::Class =>
            {
                self.by_position(collection, span)
            }
            _ => self.by_enumerator(
                collection,
                ["(", "in", ")"].map(|it| node.child_of_kind(it).map_or(span, Node::span)),
            ),
        };
        let ty = match &walk {
            _ if !self.means_var(written) => self.written_type(Some(written)),
            Some(walk) => self.type_of(walk.current),
            None => Type::Unknown,
        };
        let (id, variable) = self.declare_named(name, ty.clone());
        self.body.variables[id.0].is_readonly = true;
        let body = self.embedded(body);
        let statement = |kind| Statement { kind, span };
        let evaluate = |value| statement(StatementKind::Expression(value));
        let Some(Walk { start, has_next, current, step, enumerator }) = walk else {
            let what = |binder: &Self| {
                format!("`foreach` over `{}`", binder.code.display(&binder.body[collection].ty))
            };
            return Some(StatementKind::Expression(self.give_up(&[collection], what, node.span())));
        };
        let element = self.cast(current, &ty, span);
        let body = statement(StatementKind::Block(vec![
            evaluate(self.assign(variable, element, span)),
            body,
        ]));
        let repeated = Loop { condition: Some(has_next), tests_first: true, body, step };
        let mut rest = statement(StatementKind::Loop(Box::new(repeated)));
        if let Some(enumerator) = enumerator.filter(|&it| self.may_be_disposable(&self.body[it].ty))
        {
            let Some(disposing) = self.disposing(enumerator, rest, span) else {
                return Some(StatementKind::Unsupported(
                    "an enumerator that may be disposable".to_owned(),
                ));
            };
            rest = statement(disposing);
        } else {
            self.body.notes.desugared.push(span);
        }
        Some(StatementKind::Block(start.into_iter().map(evaluate).chain([rest]).collect()))
    }

    fn may_be_disposable(&self, ty: &Type) -> bool {
        let (code, all) = (self.code, self.code.supertypes(ty));
        let disposable = code.library_type("System.IDisposable");
        !code.definition(ty).is_some_and(|id| code[id].is_sealed)
            || !code.has_known_supertypes(&all)
            || all.iter().any(|it| code.definition(it) == disposable)
            || code.is_ref_struct(ty)
    }

    fn by_index(&mut self, collection: ExpressionId, span: Span) -> Option<Walk> {
        let (hold, array) = self.hold(collection, span);
        let (reset, index, step) = self.counter(span);
        let (length, current) = match self.type_of(array) {
            Type::Array(element) => (
                self.add(ExpressionKind::ArrayLength(array), Type::INT, span),
                self.add(ExpressionKind::Element { array, index }, *element, span),
            ),
            _ => (
                self.implied_property(array, "Length", span)?,
                self.indexer(array, &[Argument::plain(index)], span)?,
            ),
        };
        let has_next = self.test(BinaryOperator::Less, [index, length], span);
        Some(Walk {
            start: vec![hold, reset],
            has_next,
            current,
            step: vec![step],
            enumerator: None,
        })
    }

    /// The library's collections have members for this, which stand for their enumerators.
    fn by_position(&mut self, collection: ExpressionId, span: Span) -> Option<Walk> {
        let ty = Some(self.type_of(collection)).filter(Type::is_known)?;
        let (hold, held) = self.hold(collection, span);
        let version = self.implied_call((held, &ty), "__Version", &[], span)?;
        let (remember, version) = self.hold(version, span);
        let (reset, index, step) = self.counter(span);
        let has_next = self.implied_call(
            (held, &ty),
            "__Reaches",
            &[version, index].map(Argument::plain),
            span,
        )?;
        let current = self.implied_call((held, &ty), "__At", &[Argument::plain(index)], span)?;
        Some(Walk {
            start: vec![hold, remember, reset],
            has_next,
            current,
            step: vec![step],
            enumerator: None,
        })
    }

    /// What sets a new variable to zero, the variable, and what adds one to it.
    fn counter(&mut self, span: Span) -> (ExpressionId, ExpressionId, ExpressionId) {
        let [zero, right] = [0, 1].map(|it| self.constant(Constant::Integer(it), Type::INT, span));
        let (reset, left) = self.hold(zero, span);
        let sum =
            ExpressionKind::Binary { operator: BinaryOperator::Add, left, right, checked: false };
        let sum = self.add(sum, Type::INT, span);
        (reset, left, self.assign(left, sum, span))
    }

    /// Each of the three calls stands at a token of its own, since each can be a claim.
    fn by_enumerator(
        &mut self,
        collection: ExpressionId,
        [first, span, last]: [Span; 3],
    ) -> Option<Walk> {
        let ty = Some(self.type_of(collection)).filter(Type::is_known)?;
        let made = self.implied_call((collection, &ty), "GetEnumerator", &[], first)?;
        let (hold, enumerator) = self.hold(made, span);
        let ty = Some(self.type_of(enumerator)).filter(Type::is_known)?;
        let has_next = self.implied_call((enumerator, &ty), "MoveNext", &[], span)?;
        let current = self.implied_property(enumerator, "Current", last)?;
        Some(Walk {
            start: vec![hold],
            has_next,
            current,
            step: Vec::new(),
            enumerator: Some(enumerator),
        })
    }
}
