//! The state of lowering one function: its registers, its blocks and where code goes next.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, CaseLabel, ExpressionId, VariableId};
use sharpgate_csharp::symbols::{MethodId, Type};
use sharpgate_ir::*;

use crate::Lowerer;
use crate::exceptions::{Protection, Target};
use crate::instances::Instance;
use crate::places::Place;

pub(crate) struct Builder<'l, 'c> {
    pub lowerer: &'l mut Lowerer<'c>,
    pub code: &'c Compilation,
    pub method: MethodId,
    pub instance: &'l Instance,
    pub body: &'l Body,
    pub inputs: Vec<Input>,
    registers: Vec<Sort>,
    blocks: Vec<OpenBlock>,
    current: BlockId,
    pub this: Option<Place>,
    pub variables: BTreeMap<VariableId, Place>,
    /// The variables that are passed by reference somewhere, and so live in cells.
    pub shared: BTreeSet<VariableId>,
    /// The parameters among them, each with the register that a postcondition reads.
    pub shared_parameters: Vec<(VariableId, Register)>,
    pub protection: Protection,
    /// Temporaries are reused from statement to statement, which keeps symbolic states small.
    temporaries: Vec<Register>,
    spare: BTreeMap<Sort, Vec<Register>>,
    pub break_target: Option<Target>,
    pub continue_target: Option<Target>,
    pub case_targets: BTreeMap<CaseLabel, Target>,
    pub reach: Reach,
    sites: usize,
    may_repeat: bool,
    pub role: Role,
    /// In a postcondition, the registers of `Result` and of each `Old`.
    pub ghosts: BTreeMap<ExpressionId, Register>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Method,
    Clause,
    /// One call, whose variables become inputs as they are met.
    IsolatedCall,
}

#[derive(Default)]
struct OpenBlock {
    instructions: Vec<(Instruction, Site)>,
    terminator: Option<(Terminator, Site)>,
    handler: Option<Handler>,
}

impl<'l, 'c> Builder<'l, 'c> {
    pub(crate) fn new(
        lowerer: &'l mut Lowerer<'c>,
        instance: &'l Instance,
        body: &'l Body,
    ) -> Self {
        Self {
            code: lowerer.code,
            lowerer,
            method: instance.method,
            instance,
            body,
            inputs: Vec::new(),
            registers: Vec::new(),
            blocks: vec![OpenBlock::default()],
            current: BlockId(0),
            this: None,
            variables: BTreeMap::new(),
            shared: BTreeSet::new(),
            shared_parameters: Vec::new(),
            protection: Protection::default(),
            temporaries: Vec::new(),
            spare: BTreeMap::new(),
            break_target: None,
            continue_target: None,
            case_targets: BTreeMap::new(),
            reach: Reach::EVERYTHING,
            sites: 0,
            may_repeat: false,
            role: Role::Method,
            ghosts: BTreeMap::new(),
        }
    }

    pub(crate) fn site(&self, span: Span) -> Site {
        self.code[self.method].scope.file().map_or(Site::LIBRARY, |file| Site { file, span })
    }

    /// A type of the body, with this instance's type arguments. Every type that `Lowerer` is given
    /// has been through this.
    pub(crate) fn actual(&self, ty: &Type) -> Type {
        self.instance.apply(self.code, ty)
    }

    pub(crate) fn intern(&mut self, ty: &Type) -> TypeId {
        self.lowerer.intern_type(&self.actual(ty))
    }

    pub(crate) fn sort_of(&self, ty: &Type) -> Sort {
        self.lowerer.sort(&self.actual(ty))
    }

    pub(crate) fn sort(&self, register: Register) -> Sort {
        self.registers[register.0]
    }

    pub(crate) fn register(&mut self, sort: Sort) -> Register {
        self.registers.push(sort);
        Register(self.registers.len() - 1)
    }

    pub(crate) fn input(&mut self, name: &str, ty: &Type) -> Register {
        let ty = self.intern(ty);
        self.typed_input(name, ty)
    }

    pub(crate) fn typed_input(&mut self, name: &str, ty: TypeId) -> Register {
        let register = self.register(self.lowerer.program[ty].sort);
        self.inputs.push(Input { name: name.to_owned(), register, ty, is_receiver: false });
        register
    }

    pub(crate) fn temporary(&mut self, sort: Sort) -> Register {
        let spare = self.spare.get_mut(&sort).and_then(Vec::pop);
        let register = spare.unwrap_or_else(|| self.register(sort));
        self.temporaries.push(register);
        register
    }

    /// Frees the temporaries that `lower` takes.
    pub(crate) fn with_temporaries(&mut self, lower: impl FnOnce(&mut Self)) {
        let outer = self.temporaries.len();
        lower(self);
        for register in self.temporaries.split_off(outer).into_iter().rev() {
            self.spare.entry(self.sort(register)).or_default().push(register);
        }
    }

    pub(crate) fn emit(&mut self, instruction: Instruction, span: Span) {
        let (site, block) = (self.site(span), self.current);
        let handler = self.protection.handler.filter(|_| instruction.may_throw());
        self.blocks[block.0].instructions.push((instruction, site));
        if handler.is_some() {
            self.blocks[block.0].handler = handler;
            let next = self.new_block();
            self.enter(next, span);
        }
    }

    pub(crate) fn compute(&mut self, sort: Sort, operation: Operation, span: Span) -> Register {
        let register = self.temporary(sort);
        self.emit(Instruction::Assign(register, operation), span);
        register
    }

    pub(crate) fn copy(&mut self, destination: Register, source: Register, span: Span) {
        self.emit(Instruction::Assign(destination, Operation::Copy(source)), span);
    }

    pub(crate) fn new_block(&mut self) -> BlockId {
        self.blocks.push(OpenBlock::default());
        BlockId(self.blocks.len() - 1)
    }

    /// Ends the current block, and goes on in `next`.
    pub(crate) fn end_block(&mut self, terminator: Terminator, next: BlockId, span: Span) {
        self.terminate(self.current, terminator, span);
        self.current = next;
    }

    fn terminate(&mut self, block: BlockId, terminator: Terminator, span: Span) {
        if matches!(terminator, Terminator::Throw(..) | Terminator::Rethrow(_)) {
            self.blocks[block.0].handler = self.protection.handler;
        }
        self.blocks[block.0].terminator = Some((terminator, self.site(span)));
    }

    /// Ends the current block. What is lowered next cannot be reached.
    pub(crate) fn leave(&mut self, terminator: Terminator, span: Span) {
        let unreachable = self.new_block();
        self.end_block(terminator, unreachable, span);
    }

    /// Falls through into `block`.
    pub(crate) fn enter(&mut self, block: BlockId, span: Span) {
        self.end_block(Terminator::Jump(block), block, span);
    }

    /// Goes to `target` if the condition has the value `when`, and else goes on.
    pub(crate) fn jump_if(&mut self, condition: Register, when: bool, target: BlockId, span: Span) {
        let next = self.new_block();
        let (then, otherwise) = if when { (target, next) } else { (next, target) };
        self.end_block(Terminator::Branch { condition, then, otherwise }, next, span);
    }

    /// Throws one of the runtime's own exceptions if the condition has the value `when`.
    pub(crate) fn throw_if(&mut self, condition: Register, when: bool, class: &str, span: Span) {
        let ty = self.lowerer.library_type(class);
        self.raise_if(condition, when, ty, span);
    }

    pub(crate) fn raise_if(&mut self, condition: Register, when: bool, ty: TypeId, span: Span) {
        let thrower = self.new_block();
        let throw = Terminator::Throw(Thrown { ty, is_exact: true }, None);
        self.terminate(thrower, throw, span);
        self.jump_if(condition, when, thrower, span);
    }

    /// The number of a call site that has just been lowered.
    pub(crate) fn pass_site(&mut self) -> usize {
        self.sites += 1;
        if !self.may_repeat {
            self.reach.first_site = self.sites;
        }
        self.sites - 1
    }

    /// Lowers code that can jump backwards. A label can be jumped to as well, but is a gap itself.
    pub(crate) fn repeating(&mut self, lower: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.may_repeat, true);
        lower(self);
        self.may_repeat = outer;
        if !outer {
            self.reach.first_site = self.sites;
        }
    }

    pub(crate) fn gap(&mut self, kind: GapKind, what: impl Into<String>, span: Span) {
        let kind = if self.role == Role::Clause { GapKind::Contract } else { kind };
        let gap = Gap { what: what.into(), kind, reach: self.reach };
        self.leave(Terminator::Gap(Box::new(gap)), span);
    }

    /// A gap where a value was wanted.
    pub(crate) fn missing_value(
        &mut self,
        what: impl Into<String>,
        ty: &Type,
        span: Span,
    ) -> Register {
        self.gap(GapKind::Construct, what, span);
        self.temporary(self.sort_of(ty))
    }

    /// Returns from the last block, and keeps the blocks that can be reached.
    pub(crate) fn finish(mut self, result: Option<Register>, span: Span) -> Function {
        self.return_now(result, span);
        let mut numbers: Vec<Option<BlockId>> = vec![None; self.blocks.len()];
        let mut order = vec![BlockId(0)];
        numbers[0] = Some(BlockId(0));
        let mut blocks = Vec::new();
        while let Some(&next) = order.get(blocks.len()) {
            let OpenBlock { instructions, terminator, mut handler } =
                std::mem::take(&mut self.blocks[next.0]);
            let mut terminator = terminator.expect("a block that is jumped to has been ended");
            let targets = match &mut terminator.0 {
                Terminator::Jump(target) => vec![target],
                Terminator::Branch { then, otherwise, .. } => vec![then, otherwise],
                _ => Vec::new(),
            };
            for target in targets.into_iter().chain(handler.as_mut().map(|it| &mut it.block)) {
                *target = *numbers[target.0].get_or_insert_with(|| {
                    order.push(*target);
                    BlockId(order.len() - 1)
                });
            }
            blocks.push(Block { instructions, terminator, handler });
        }
        let symbol = &self.code[self.method];
        let name = || format!("{}.{}", self.code[symbol.owner].name, symbol.name);
        let model_of = self.code[symbol.owner].is_library.then(name);
        Function {
            inputs: self.inputs,
            registers: self.registers,
            blocks,
            model_of,
            contract: None,
        }
    }
}
