//! The state of lowering one function: its registers, its blocks and where code goes next.

use std::collections::BTreeMap;

use sharpgate_csharp::Compilation;
use sharpgate_csharp::bind::{Body, CaseLabel, ExpressionId, VariableId};
use sharpgate_csharp::symbols::{MethodId, Type};
use sharpgate_ir::*;

use crate::Lowerer;

pub(crate) struct Builder<'l, 'c> {
    pub lowerer: &'l mut Lowerer<'c>,
    pub code: &'c Compilation,
    pub method: MethodId,
    pub body: &'l Body,
    pub inputs: Vec<Input>,
    registers: Vec<Sort>,
    blocks: Vec<OpenBlock>,
    current: BlockId,
    pub this: Option<Register>,
    variables: BTreeMap<VariableId, Register>,
    /// Temporaries are reused from statement to statement, which keeps symbolic states small.
    temporaries: Vec<Register>,
    spare: BTreeMap<Sort, Vec<Register>>,
    pub break_target: Option<BlockId>,
    pub continue_target: Option<BlockId>,
    pub case_targets: BTreeMap<CaseLabel, BlockId>,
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
}

impl<'l, 'c> Builder<'l, 'c> {
    pub(crate) fn new(lowerer: &'l mut Lowerer<'c>, method: MethodId, body: &'l Body) -> Self {
        Self {
            code: lowerer.code,
            lowerer,
            method,
            body,
            inputs: Vec::new(),
            registers: Vec::new(),
            blocks: vec![OpenBlock::default()],
            current: BlockId(0),
            this: None,
            variables: BTreeMap::new(),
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
        Site { file: self.code[self.method].scope.file().unwrap_or_default(), span }
    }

    pub(crate) fn sort_of(&self, ty: &Type) -> Sort {
        self.lowerer.sort(ty)
    }

    pub(crate) fn sort(&self, register: Register) -> Sort {
        self.registers[register.0]
    }

    fn register(&mut self, sort: Sort) -> Register {
        self.registers.push(sort);
        Register(self.registers.len() - 1)
    }

    pub(crate) fn input(&mut self, name: &str, ty: &Type) -> Register {
        let register = self.register(self.sort_of(ty));
        let ty = self.lowerer.intern_type(ty);
        self.inputs.push(Input { name: name.to_owned(), register, ty, is_receiver: false });
        register
    }

    pub(crate) fn declare_receiver(&mut self) {
        let symbol = &self.code[self.method];
        if !symbol.is_static {
            self.this = Some(self.input("this", &self.code.own_type(symbol.owner)));
            self.inputs[0].is_receiver = true;
        }
    }

    /// Declares the method's receiver and parameters, and gives the parameters' registers.
    pub(crate) fn declare_inputs(&mut self) -> Vec<Register> {
        self.declare_receiver();
        let count = self.code[self.method].parameters.len();
        (0..count).map(|at| self.variable_input(VariableId(at))).collect()
    }

    fn variable_input(&mut self, id: VariableId) -> Register {
        let variable = &self.body.variables[id.0];
        let register = self.input(&variable.name, &variable.ty);
        self.variables.insert(id, register);
        register
    }

    pub(crate) fn variable(&mut self, id: VariableId) -> Register {
        if let Some(&register) = self.variables.get(&id) {
            return register;
        }
        if self.role == Role::IsolatedCall {
            return self.variable_input(id);
        }
        let register = self.register(self.sort_of(&self.body.variables[id.0].ty));
        self.variables.insert(id, register);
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
        let site = self.site(span);
        self.blocks[self.current.0].instructions.push((instruction, site));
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
        self.blocks[self.current.0].terminator = Some((terminator, self.site(span)));
        self.current = next;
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
        let thrower = self.new_block();
        let throw = Terminator::Throw(Thrown { ty, is_exact: true }, None);
        self.blocks[thrower.0].terminator = Some((throw, self.site(span)));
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

    /// Ends the last block, and keeps the blocks that can be reached.
    pub(crate) fn finish(mut self, last: Terminator, span: Span) -> Function {
        self.leave(last, span);
        let mut numbers: Vec<Option<BlockId>> = vec![None; self.blocks.len()];
        let mut order = vec![BlockId(0)];
        numbers[0] = Some(BlockId(0));
        let mut blocks = Vec::new();
        while let Some(&next) = order.get(blocks.len()) {
            let OpenBlock { instructions, terminator } = std::mem::take(&mut self.blocks[next.0]);
            let mut terminator = terminator.expect("a block that is jumped to has been ended");
            let targets = match &mut terminator.0 {
                Terminator::Jump(target) => vec![target],
                Terminator::Branch { then, otherwise, .. } => vec![then, otherwise],
                _ => Vec::new(),
            };
            for target in targets {
                *target = *numbers[target.0].get_or_insert_with(|| {
                    order.push(*target);
                    BlockId(order.len() - 1)
                });
            }
            blocks.push(Block { instructions, terminator });
        }
        Function { inputs: self.inputs, registers: self.registers, blocks }
    }
}
