//! Shared, simplified terms over booleans and bit-vectors, with SMT-LIB's meaning.

use std::collections::BTreeMap;

use sharpgate_csharp::census::Counted;

/// A term is always younger than its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Term(pub(crate) u32);

/// The width that stands for the boolean sort.
pub(crate) const BOOL: u32 = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Node {
    Constant(u128),
    Variable(u32, Purpose),
    Not(Term),
    Binary(Operator, Term, Term),
    If(Term, Term, Term),
    /// Truncates or extends to the term's own width.
    Resize {
        operand: Term,
        is_signed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Scalar,
    Reference,
    Length,
}

/// `And`, `Or`, `Xor` and `Equal` take booleans too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operator {
    And,
    Or,
    Xor,
    Equal,
    UnsignedLess,
    SignedLess,
    Add,
    Subtract,
    Multiply,
    UnsignedDivide,
    SignedDivide,
    UnsignedRemainder,
    SignedRemainder,
    ShiftLeft,
    LogicalShiftRight,
    ArithmeticShiftRight,
}

pub struct Terms {
    pub(crate) nodes: Vec<(Node, u32)>,
    /// Whether each term depends on a value that a replay will not know.
    hidden: Vec<bool>,
    replayable: BTreeMap<Term, Term>,
    known: BTreeMap<(Node, u32), Term>,
    _counted: Counted,
}

/// The value of every term that existed when it was made.
pub struct Model(Vec<u128>);

impl Model {
    pub fn holds(&self, term: Term) -> bool {
        self.bits(term) != 0
    }

    pub(crate) fn bits(&self, term: Term) -> u128 {
        self.0[term.0 as usize]
    }
}

impl Terms {
    pub const FALSE: Term = Term(0);
    pub const TRUE: Term = Term(1);

    pub(crate) fn new() -> Self {
        let mut terms = Self {
            nodes: Vec::new(),
            hidden: Vec::new(),
            replayable: BTreeMap::new(),
            known: BTreeMap::new(),
            _counted: Counted::default(),
        };
        terms.constant(0, BOOL);
        terms.constant(1, BOOL);
        terms
    }

    pub(crate) fn node(&self, term: Term) -> Node {
        self.nodes[term.0 as usize].0
    }

    pub(crate) fn width(&self, term: Term) -> u32 {
        self.nodes[term.0 as usize].1
    }

    pub(crate) fn is_hidden(&self, term: Term) -> bool {
        self.hidden[term.0 as usize]
    }

    pub(crate) fn value(&self, term: Term) -> Option<u128> {
        match self.node(term) {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    fn add(&mut self, node: Node, width: u32) -> Term {
        let is_leaf = matches!(node, Node::Constant(_) | Node::Variable(..));
        if !is_leaf && node.operands().all(|operand| self.value(operand).is_some()) {
            let value = self.apply(node, width, |operand| self.value(operand).unwrap_or_default());
            return self.constant(value, width);
        }
        let next = Term(self.nodes.len() as u32);
        let term = *self.known.entry((node, width)).or_insert(next);
        if term == next {
            self.hidden.push(node.operands().any(|operand| self.is_hidden(operand)));
            self.nodes.push((node, width));
        }
        term
    }

    pub(crate) fn constant(&mut self, value: u128, width: u32) -> Term {
        self.add(Node::Constant(value & mask(width)), width)
    }

    pub(crate) fn variable(&mut self, width: u32, purpose: Purpose, is_hidden: bool) -> Term {
        let term = self.add(Node::Variable(self.nodes.len() as u32, purpose), width);
        self.hidden[term.0 as usize] = is_hidden;
        term
    }

    pub fn not(&mut self, operand: Term) -> Term {
        match self.node(operand) {
            Node::Not(inner) => inner,
            _ => self.add(Node::Not(operand), self.width(operand)),
        }
    }

    fn are_opposite(&self, a: Term, b: Term) -> bool {
        self.node(a) == Node::Not(b) || self.node(b) == Node::Not(a)
    }

    /// Whether `guard` is `earlier` with more conditions added.
    pub(crate) fn extends(&self, mut guard: Term, earlier: Term) -> bool {
        while let (true, Node::Binary(Operator::And, before, _)) =
            (guard > earlier, self.node(guard))
        {
            guard = before;
        }
        guard == earlier || earlier == Self::TRUE
    }

    pub fn and(&mut self, a: Term, b: Term) -> Term {
        match (a, b) {
            (Self::FALSE, _) | (_, Self::FALSE) => Self::FALSE,
            (Self::TRUE, other) | (other, Self::TRUE) => other,
            _ if a == b => a,
            _ if self.are_opposite(a, b) => Self::FALSE,
            _ => self.add(Node::Binary(Operator::And, a, b), BOOL),
        }
    }

    pub fn or(&mut self, a: Term, b: Term) -> Term {
        match (a, b, self.node(a), self.node(b)) {
            (Self::TRUE, ..) | (_, Self::TRUE, ..) => Self::TRUE,
            (Self::FALSE, other, ..) | (other, Self::FALSE, ..) => other,
            _ if a == b => a,
            _ if self.are_opposite(a, b) => Self::TRUE,
            // The two arms of a branch meet again.
            (.., Node::Binary(Operator::And, before, x), Node::Binary(Operator::And, same, y))
                if before == same && self.are_opposite(x, y) =>
            {
                before
            }
            _ => self.add(Node::Binary(Operator::Or, a, b), BOOL),
        }
    }

    pub fn any(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        terms.into_iter().fold(Self::FALSE, |so_far, term| self.or(so_far, term))
    }

    pub(crate) fn choose(&mut self, condition: Term, then: Term, otherwise: Term) -> Term {
        match condition {
            Self::TRUE => then,
            Self::FALSE => otherwise,
            _ if then == otherwise => then,
            _ => self.add(Node::If(condition, then, otherwise), self.width(then)),
        }
    }

    pub(crate) fn equal(&mut self, a: Term, b: Term) -> Term {
        if a == b { Self::TRUE } else { self.binary(Operator::Equal, a.min(b), a.max(b)) }
    }

    pub(crate) fn binary(&mut self, operator: Operator, a: Term, b: Term) -> Term {
        match (operator, self.width(a)) {
            (Operator::And, BOOL) => self.and(a, b),
            (Operator::Or, BOOL) => self.or(a, b),
            (Operator::Equal | Operator::UnsignedLess | Operator::SignedLess, _) => {
                self.add(Node::Binary(operator, a, b), BOOL)
            }
            (_, width) => self.add(Node::Binary(operator, a, b), width),
        }
    }

    pub(crate) fn resize(&mut self, operand: Term, width: u32, is_signed: bool) -> Term {
        match self.width(operand) {
            same if same == width => operand,
            from => self.add(Node::Resize { operand, is_signed: is_signed && from < width }, width),
        }
    }

    /// The terms that `root` is made of, oldest first.
    pub(crate) fn parts(&self, root: Term) -> impl Iterator<Item = Term> {
        let mut is_part = vec![false; root.0 as usize + 1];
        is_part[root.0 as usize] = true;
        for term in (0..=root.0).rev().map(Term) {
            if is_part[term.0 as usize] {
                self.node(term).operands().for_each(|operand| is_part[operand.0 as usize] = true);
            }
        }
        (0..=root.0).map(Term).filter(move |term| is_part[term.0 as usize])
    }

    /// How many conjuncts it has, if a shared one counts each time.
    pub(crate) fn conjuncts(&self, root: Term) -> u64 {
        // For each term, as it is and negated.
        let mut counts = vec![[1u64; 2]; root.0 as usize + 1];
        for term in self.parts(root).filter(|&term| self.width(term) == BOOL) {
            let of = |operand: Term| counts[operand.0 as usize];
            counts[term.0 as usize] = match self.node(term) {
                Node::Not(a) => [of(a)[1], of(a)[0]],
                Node::Binary(Operator::And, a, b) => [of(a)[0].saturating_add(of(b)[0]), 1],
                Node::Binary(Operator::Or, a, b) => [1, of(a)[1].saturating_add(of(b)[1])],
                _ => [1; 2],
            };
        }
        counts[root.0 as usize][0]
    }

    /// Roughly how many adders the products, quotients and remainders in it take as circuits.
    pub(crate) fn multiplier_cells(&self, root: Term) -> u64 {
        use Operator::*;
        let cells = |term: Term| match self.node(term) {
            Node::Binary(
                Multiply | UnsignedDivide | SignedDivide | UnsignedRemainder | SignedRemainder,
                ..,
            ) => u64::from(self.width(term)).pow(2),
            _ => 0,
        };
        self.parts(root).map(cells).sum()
    }

    /// Where a replay will know the term's value, because no hidden value flows into it there.
    pub(crate) fn is_replayable(&mut self, term: Term) -> Term {
        if !self.is_hidden(term) {
            return Self::TRUE;
        }
        if let Some(&known) = self.replayable.get(&term) {
            return known;
        }
        let node = self.node(term);
        let operands: Vec<Term> = node.operands().map(|each| self.is_replayable(each)).collect();
        let condition = match (node, operands.as_slice()) {
            (Node::Variable(..), _) => Self::FALSE,
            (Node::If(test, ..), &[of_test, then, otherwise]) => {
                let of_arm = self.choose(test, then, otherwise);
                self.and(of_test, of_arm)
            }
            // A guard is built from left to right, so its later part only counts where it is reached.
            (Node::Binary(Operator::And, earlier, _), &[of_earlier, of_later])
                if self.width(term) == BOOL =>
            {
                let if_reached = self.choose(earlier, of_later, Self::TRUE);
                self.and(of_earlier, if_reached)
            }
            _ => operands.iter().fold(Self::TRUE, |so_far, &next| self.and(so_far, next)),
        };
        self.replayable.insert(term, condition);
        condition
    }

    /// Evaluates every term, given each variable's value.
    pub(crate) fn evaluate(&self, variable: impl Fn(Term, Purpose) -> u128) -> Model {
        let mut values: Vec<u128> = Vec::with_capacity(self.nodes.len());
        for (index, &(node, width)) in self.nodes.iter().enumerate() {
            let value = match node {
                Node::Variable(_, purpose) => variable(Term(index as u32), purpose),
                _ => self.apply(node, width, |operand| values[operand.0 as usize]),
            };
            values.push(value & mask(width));
        }
        Model(values)
    }

    /// The result before it is cut to `width`.
    fn apply(&self, node: Node, width: u32, value: impl Fn(Term) -> u128) -> u128 {
        let signed = |term: Term| to_signed(value(term), self.width(term));
        let (operator, left, right) = match node {
            Node::Constant(constant) => return constant,
            Node::Variable(..) => return 0,
            Node::Not(operand) => return !value(operand),
            Node::If(test, then, otherwise) => {
                return value(if value(test) != 0 { then } else { otherwise });
            }
            Node::Resize { operand, is_signed: true } => return signed(operand) as u128,
            Node::Resize { operand, .. } => return value(operand),
            Node::Binary(operator, left, right) => (operator, left, right),
        };
        let (a, b) = (value(left), value(right));
        let count = b.min(width.into()) as u32;
        match operator {
            Operator::And => a & b,
            Operator::Or => a | b,
            Operator::Xor => a ^ b,
            Operator::Equal => (a == b).into(),
            Operator::UnsignedLess => (a < b).into(),
            Operator::SignedLess => (signed(left) < signed(right)).into(),
            Operator::Add => a.wrapping_add(b),
            Operator::Subtract => a.wrapping_sub(b),
            Operator::Multiply => a.wrapping_mul(b),
            Operator::UnsignedDivide => a.checked_div(b).unwrap_or(u128::MAX),
            Operator::UnsignedRemainder => a.checked_rem(b).unwrap_or(a),
            Operator::SignedDivide => {
                let by_zero = if signed(left) < 0 { 1 } else { -1 };
                signed(left).checked_div(signed(right)).unwrap_or(by_zero) as u128
            }
            Operator::SignedRemainder => {
                signed(left).checked_rem(signed(right)).unwrap_or(signed(left)) as u128
            }
            Operator::ShiftLeft => a << count,
            Operator::LogicalShiftRight => a >> count,
            Operator::ArithmeticShiftRight => (signed(left) >> count) as u128,
        }
    }
}

impl Node {
    pub(crate) fn operands(self) -> impl Iterator<Item = Term> {
        let operands = match self {
            Node::Constant(_) | Node::Variable(..) => [None; 3],
            Node::Not(operand) | Node::Resize { operand, .. } => [Some(operand), None, None],
            Node::Binary(_, left, right) => [Some(left), Some(right), None],
            Node::If(test, then, otherwise) => [Some(test), Some(then), Some(otherwise)],
        };
        operands.into_iter().flatten()
    }
}

fn mask(width: u32) -> u128 {
    u128::MAX >> (128 - width.max(1))
}

pub(crate) fn to_signed(bits: u128, width: u32) -> i128 {
    ((bits << (128 - width)) as i128) >> (128 - width)
}
