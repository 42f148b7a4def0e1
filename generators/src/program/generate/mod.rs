//! Builds a tree from choices.
//!
//! Every node goes through the typing rules as it is made, and one that they refuse is dropped and
//! another row of the table is tried. So nothing here needs to know C#'s corner cases.

mod bounds;
mod calls;
mod choices;
mod contracts;
mod declarations;
mod expressions;
mod guards;
mod operators;
mod places;
mod references;
mod statements;
mod table;

use arbitrary::Unstructured;
use serde::{Deserialize, Serialize};

pub(crate) use choices::Choices;

use super::tree::{Expression, Kind, Tree, Variable};
use super::typing::{Local, Scope, annotate};
use super::{Construct, Constructs, Integer, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Settings {
    /// Roughly how many bytes a program prints to, leaving its contracts aside.
    pub size: usize,
    /// With an aim, the entry's inputs are bounded and it makes claims.
    pub claims: Option<Aim>,
}

/// What the claims are meant to be. Only running the program tells what they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aim {
    True,
    False,
    Mixed,
}

impl Settings {
    /// A greater `size` is taken as this.
    pub const LARGEST: usize = 256 * 1024;

    pub(crate) fn size(self) -> usize {
        self.size.min(Self::LARGEST)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self { size: 1152, claims: None }
    }
}

/// Measured over many programs, counting the nodes that were made and then dropped.
const BYTES_PER_NODE: usize = 8;

/// What an expression is wanted for.
#[derive(Clone, Copy)]
struct Goal {
    /// `Void` asks for a side effect.
    ty: Type,
    depth: u8,
    /// A reference must not be null, and an array must have two elements or more.
    safe: bool,
}

impl Goal {
    fn new(ty: Type, depth: u8) -> Self {
        Self { ty, depth, safe: false }
    }

    fn safe(self) -> Self {
        Self { safe: true, ..self }
    }

    /// The goal of an operand.
    fn inner(self, ty: Type) -> Self {
        Self::new(ty, self.depth.saturating_sub(1))
    }
}

/// A variable in scope.
#[derive(Clone, Copy)]
struct Binding {
    variable: Variable,
    local: Local,
    /// It only ever holds what `Goal::safe` asks for.
    safe: bool,
    /// Nothing has read its latest value. These are preferred as operands, so little code is dead.
    unread: bool,
}

/// A finished method.
struct Callee {
    /// The nodes that one call may evaluate.
    cost: usize,
    safe_parameters: Vec<bool>,
    calls_from_entry: usize,
    called_from_helper: bool,
}

/// What surrounds the statement being made.
#[derive(Clone, Default)]
struct Nesting {
    depth: u8,
    /// The product of the counts of the enclosing loops, if there is one.
    repeats: Option<usize>,
    can_break: bool,
    in_try: bool,
    in_finally: bool,
}

struct Generator<'a, 'data> {
    choices: Choices<'a, 'data>,
    tree: Tree,
    enabled: Constructs,
    /// For each sort, the enabled rows of the table, each as often as its weight.
    decks: [Vec<u8>; table::SORTS],
    statement_deck: Vec<u8>,
    /// The integer types that this case mostly uses.
    palette: [Integer; 4],
    callees: Vec<Callee>,
    /// Nodes made so far, and the number to make in all.
    nodes: usize,
    budget: usize,
    /// How many more operations may throw. Without a limit a long program would always throw.
    risks: usize,
    /// How many more multiplications and divisions there may be, each in proportion to its width.
    /// They are what a bit-vector solver spends its time on.
    products: usize,

    scope: Scope,
    bindings: Vec<Binding>,
    next_variable: Variable,
    nesting: Nesting,
    /// How many rows of the table are emitting the expressions around this one.
    open_rows: usize,
    in_entry: bool,
    /// The nodes that the current method's callees may evaluate.
    callee_cost: usize,
}

pub(super) fn tree(data: &mut Unstructured, settings: Settings) -> Tree {
    let mut choices = Choices::new(data);
    let mut enabled = Constructs::default();
    for &construct in Construct::ALL {
        if choices.percent(table::popularity(construct)) {
            enabled.insert(construct);
        }
    }
    let budget = settings.size() * choices.between(70, 130) / 100 / BYTES_PER_NODE;
    let mut generator = Generator {
        palette: std::array::from_fn(|_| choices.integer()),
        risks: choices.below(5),
        products: if settings.claims.is_some() { choices.below(5) } else { usize::MAX },
        choices,
        tree: Tree::default(),
        enabled,
        decks: Default::default(),
        statement_deck: Vec::with_capacity(128),
        callees: Vec::new(),
        nodes: 0,
        budget,
        scope: Scope::default(),
        bindings: Vec::with_capacity(16),
        next_variable: 0,
        nesting: Nesting::default(),
        open_rows: 0,
        in_entry: false,
        callee_cost: 0,
    };
    let plan = settings.claims.map(|aim| generator.plan(aim));
    generator.deal();
    generator.program(plan.as_ref());
    generator.tree
}

impl Generator<'_, '_> {
    fn deal(&mut self) {
        for (bit, deck) in self.decks.iter_mut().enumerate() {
            deck.reserve(192);
            for (row, &(construct, sorts, weight, _)) in table::EXPRESSIONS.iter().enumerate() {
                if sorts >> bit & 1 == 1 && self.enabled.contains(construct) {
                    deck.resize(deck.len() + usize::from(weight), row as u8);
                }
            }
        }
        for (row, &(construct, weight, _)) in table::STATEMENTS.iter().enumerate() {
            if construct.is_none_or(|construct| self.enabled.contains(construct)) {
                let deck = &mut self.statement_deck;
                deck.resize(deck.len() + usize::from(weight), row as u8);
            }
        }
    }

    fn has(&self, construct: Construct) -> bool {
        self.enabled.contains(construct)
    }

    /// Whether the construct is on in this case, and also chosen this time.
    fn sometimes(&mut self, construct: Construct, chance: usize) -> bool {
        self.has(construct) && self.choices.percent(chance)
    }

    /// Types a node, or gives `None` if it would not compile.
    fn node(&mut self, kind: Kind) -> Option<Expression> {
        let mut expression = Expression::from(kind);
        self.nodes += 1;
        annotate(&self.tree, &self.scope, &mut expression).ok()?;
        Some(expression)
    }

    /// Types a node that cannot be refused.
    fn sure(&mut self, kind: Kind) -> Expression {
        self.node(kind).expect("the node is well typed")
    }

    /// Whether to make an operation that may throw. The chances are spread over the whole program.
    fn takes_risk(&mut self, chance: usize) -> bool {
        if self.nesting.in_try {
            return self.choices.percent(chance.max(50));
        }
        let spread = (chance * 256 / self.budget.max(256)).max(1);
        let taken = self.risks > 0 && self.choices.percent(spread);
        self.risks -= usize::from(taken);
        taken
    }

    fn bind(&mut self, local: Local, safe: bool) -> Variable {
        let variable = self.next_variable;
        self.next_variable += 1;
        self.scope.set(variable, Some(local));
        self.bindings.push(Binding { variable, local, safe, unread: local.writable });
        variable
    }
}
