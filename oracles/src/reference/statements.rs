//! Executes statements.

use sharpgate_generators::program::tree::{Block, Expression, Loop, LoopForm, Section, Statement};
use sharpgate_generators::program::{Construct, Constructs, Exception};

use super::expressions::integer;
use super::memory::NULL;
use super::{Machine, Occurrence, Stop, Word, arithmetic};

/// How a statement ended, short of an exception.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Next,
    Break,
    Continue,
    Goto(Option<i128>),
    Return(Word),
}

impl<'a> Machine<'a> {
    /// Runs the body of the current frame's method.
    pub(super) fn body(&mut self) -> Result<Word, Stop> {
        let flow = self.block(&self.frame.method.body)?;
        Ok(if let Flow::Return(word) = flow { word } else { 0 })
    }

    fn block(&mut self, block: &'a Block) -> Result<Flow, Stop> {
        self.spend(1)?;
        for statement in block {
            match self.statement(statement)? {
                Flow::Next => {}
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    fn statement(&mut self, statement: &'a Statement) -> Result<Flow, Stop> {
        self.trace.evaluated |= Constructs::of_statement(statement);
        Ok(match statement {
            Statement::Declare(_, ty, variable, value) => {
                let word = self.value_as(value, *ty)?;
                self.memory.cells[self.frame.base + usize::from(*variable)] = word;
                Flow::Next
            }
            Statement::Expression(expression) => self.value(expression).map(|_| Flow::Next)?,
            Statement::If(condition, then, otherwise) => {
                let taken = if self.holds(condition)? { then } else { otherwise };
                self.block(taken)?
            }
            Statement::Switch(value, sections) => self.switch(value, sections)?,
            Statement::Loop(repeat) => self.repeat(repeat)?,
            Statement::Break => Flow::Break,
            Statement::Continue => Flow::Continue,
            Statement::Goto(label) => Flow::Goto(*label),
            Statement::Return(None) => Flow::Return(0),
            Statement::Return(Some(value)) => Flow::Return(self.value(value)?),
            Statement::Throw(exception) => {
                self.note_allocation(Occurrence::Yes);
                return Err((*exception).into());
            }
            Statement::Try(body, catches, finally) => {
                self.try_statement(body, catches, finally.as_ref())?
            }
            Statement::Lock(gate, body) => {
                if self.value(gate)? == NULL {
                    self.trace.locks = self.trace.locks.max(Occurrence::Debatable);
                    return Err(Exception::ArgumentNull.into());
                }
                self.trace.locks = Occurrence::Yes;
                self.block(body)?
            }
            Statement::Context(overflow, body) => {
                self.within(*overflow, |machine| machine.block(body))?
            }
        })
    }

    fn switch(&mut self, value: &'a Expression, sections: &'a [Section]) -> Result<Flow, Stop> {
        let find = |label| sections.iter().find(|section| section.labels.contains(&label));
        let value = arithmetic::number(integer(value.ty), self.value(value)?);
        let mut next = find(Some(value)).or_else(|| find(None));
        while let Some(section) = next {
            next = match self.block(&section.body)? {
                Flow::Goto(label) => find(label),
                Flow::Break => None,
                jump => return Ok(jump),
            };
        }
        Ok(Flow::Next)
    }

    fn repeat(&mut self, repeat: &'a Loop) -> Result<Flow, Stop> {
        let counter = self.frame.base + usize::from(repeat.counter);
        for round in 0.. {
            self.memory.cells[counter] = round + Word::from(repeat.form == LoopForm::While);
            let is_tested = round > 0 || repeat.form != LoopForm::Do;
            if is_tested
                && !(round < repeat.count.into()
                    && repeat.condition.as_ref().map_or(Ok(true), |more| self.holds(more))?)
            {
                break;
            }
            match self.block(&repeat.body)? {
                Flow::Next | Flow::Continue => {}
                Flow::Break => break,
                jump => return Ok(jump),
            }
        }
        Ok(Flow::Next)
    }

    fn try_statement(
        &mut self,
        body: &'a Block,
        catches: &'a [(Exception, Block)],
        finally: Option<&'a Block>,
    ) -> Result<Flow, Stop> {
        let mut outcome = self.block(body);
        if let Err(Stop::Threw(exception)) = outcome
            && let Some((_, handler)) = catches.iter().find(|(caught, _)| exception.is_a(*caught))
        {
            self.trace.evaluated.insert(Construct::Catch);
            outcome = self.block(handler);
        }
        if let Some(finally) = finally {
            self.trace.evaluated.insert(Construct::Finally);
            self.block(finally)?;
        }
        outcome
    }
}
