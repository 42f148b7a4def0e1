//! The children of each kind of node. Checking, fitting and reducing all walk the tree through here.

use super::tree::{Block, Constraint, Expression, Kind, Limit, Method, Statement, Tree};

/// One list of children serves both shared and mutable access.
macro_rules! for_each_child {
    ($kind:expr, $visit:ident, $($borrow:tt)+) => {
        match $kind {
            Kind::Literal(..)
            | Kind::Text(_)
            | Kind::Null
            | Kind::Default(_)
            | Kind::This
            | Kind::Variable(_)
            | Kind::Static(_)
            | Kind::New(_)
            | Kind::Result => {}
            Kind::Field(operand, _)
            | Kind::Length(operand)
            | Kind::Unary(_, operand)
            | Kind::Threshold(_, operand, _)
            | Kind::IsNull(_, operand)
            | Kind::Cast(_, operand)
            | Kind::Context(_, operand)
            | Kind::Step(_, operand)
            | Kind::NewArray(_, operand)
            | Kind::Old(operand) => $visit(operand),
            Kind::Element(left, right)
            | Kind::Binary(_, left, right)
            | Kind::Assign(_, left, right) => {
                $visit(left);
                $visit(right);
            }
            Kind::Conditional(condition, then, otherwise) => {
                $visit(condition);
                $visit(then);
                $visit(otherwise);
            }
            Kind::Call(call) => {
                if let Some(receiver) = $($borrow)+ call.receiver {
                    $visit(receiver);
                }
                for argument in $($borrow)+ call.arguments {
                    $visit($($borrow)+ argument.value);
                }
            }
            Kind::ArrayOf(_, items) => {
                for item in items {
                    $visit(item);
                }
            }
        }
    };
}

impl Expression {
    pub(crate) fn children<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        for_each_child!(&self.kind, visit, &);
    }

    pub(crate) fn children_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        for_each_child!(&mut self.kind, visit, &mut);
    }

    /// Visits every node, parents first.
    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.children_mut(&mut |child| child.walk_mut(visit));
    }

    pub(crate) fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        let mut found = test(self);
        self.children(&mut |child| found = found || child.any(test));
        found
    }
}

impl Statement {
    /// The expression that the statement itself holds, and the blocks directly inside it.
    pub(crate) fn parts_mut(&mut self) -> (Option<&mut Expression>, Vec<&mut Block>) {
        match self {
            Self::Break | Self::Continue | Self::Goto(_) | Self::Throw(_) => (None, Vec::new()),
            Self::Declare(.., value) | Self::Expression(value) => (Some(value), Vec::new()),
            Self::Return(value) => (value.as_mut(), Vec::new()),
            Self::If(condition, then, otherwise) => (Some(condition), vec![then, otherwise]),
            Self::Switch(value, sections) => {
                (Some(value), sections.iter_mut().map(|section| &mut section.body).collect())
            }
            Self::Loop(repeat) => (repeat.condition.as_mut(), vec![&mut repeat.body]),
            Self::Try(body, catches, finally) => {
                let handlers = catches.iter_mut().map(|(_, handler)| handler);
                (None, [body].into_iter().chain(handlers).chain(finally).collect())
            }
            Self::Lock(gate, body) => (Some(gate), vec![body]),
            Self::Context(_, body) => (None, vec![body]),
        }
    }
}

/// Visits every expression node in a block, parents first.
pub(crate) fn walk_block(block: &mut Block, visit: &mut impl FnMut(&mut Expression)) {
    for statement in block {
        let (expression, blocks) = statement.parts_mut();
        if let Some(expression) = expression {
            expression.walk_mut(visit);
        }
        for inner in blocks {
            walk_block(inner, visit);
        }
    }
}

impl Method {
    /// The attributes on the parameters and on the return value.
    pub fn constraints_mut(&mut self) -> impl Iterator<Item = &mut Constraint> {
        let of_parameters = self.parameters.iter_mut().map(|parameter| &mut parameter.constraint);
        of_parameters.chain([&mut self.contract.result]).flatten()
    }

    /// Visits every expression node of the contract and the body, parents first.
    pub(crate) fn walk_mut(&mut self, visit: &mut impl FnMut(&mut Expression)) {
        for clause in self.contract.requires.iter_mut().chain(&mut self.contract.ensures) {
            clause.walk_mut(visit);
        }
        walk_block(&mut self.body, visit);
    }
}

impl Tree {
    /// Visits every limit, in attributes and in comparisons.
    pub fn limits_mut(&mut self, visit: &mut impl FnMut(&mut Limit)) {
        for method in &mut self.methods {
            for constraint in method.constraints_mut() {
                if let Constraint::InRange(limits) = constraint {
                    limits.iter_mut().for_each(&mut *visit);
                }
            }
            method.walk_mut(&mut |expression| {
                if let Kind::Threshold(_, _, limit) = &mut expression.kind {
                    visit(limit);
                }
            });
        }
    }
}
