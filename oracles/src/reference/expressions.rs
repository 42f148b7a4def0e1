//! Evaluates expressions, in C#'s order.

use std::mem::replace;

use sharpgate_generators::program::tree::{
    Binary, Call, Expression, Kind, Overflow, Role, Step, Unary,
};
use sharpgate_generators::program::{Element, Exception, Integer, Type};

use super::memory::NULL;
use super::{Frame, Machine, Occurrence, Stop, Word, arithmetic};

/// A target whose operands have been evaluated, and not yet checked: `a[i] = F()` calls `F` before
/// it finds that `a` is null.
#[derive(Clone, Copy)]
enum Place {
    Cell(usize),
    Field(Word, usize),
    Element(Word, Word),
}

/// A bool computes like a byte that is 0 or 1.
pub(super) fn integer(ty: Type) -> Integer {
    ty.integer().unwrap_or(Integer::Byte)
}

impl<'a> Machine<'a> {
    /// Evaluates a value that is about to be stored or passed. Widening leaves a word as it is.
    pub(super) fn value_as(
        &mut self,
        expression: &'a Expression,
        target: Type,
    ) -> Result<Word, Stop> {
        let word = self.value(expression)?;
        if expression.is_boxed_as(target)
            || matches!(&expression.kind, Kind::Cast(ty, operand) if operand.is_boxed_as(*ty))
        {
            self.note_allocation(Occurrence::Yes);
            return Ok(self.memory.allocate(Type::Object, 0));
        }
        Ok(word)
    }

    pub(super) fn holds(&mut self, condition: &'a Expression) -> Result<bool, Stop> {
        Ok(self.value(condition)? != 0)
    }

    pub(super) fn value(&mut self, expression: &'a Expression) -> Result<Word, Stop> {
        self.steps += 1;
        self.trace.evaluated |= expression.constructs;
        let ty = expression.ty;
        Ok(match &expression.kind {
            Kind::Literal(_, value, _) => *value as Word,
            Kind::Text(text) => self.text(text),
            Kind::Null | Kind::Default(_) => self.zero(ty),
            Kind::This => self.copy(ty, self.frame.this),
            Kind::Static(id) => match self.program.tree().statics[*id].value {
                Some(constant) => constant as Word,
                None => self.load(*id),
            },
            Kind::Variable(_) | Kind::Field(..) | Kind::Element(..) => {
                let address = self.address_of(expression)?;
                let word = self.load(address);
                self.copy(ty, word)
            }
            Kind::Length(operand) => {
                let reference = self.value(operand)?;
                self.memory.object(reference)?.length as Word
            }
            Kind::Unary(operator, operand) => {
                let word = self.value(operand)?;
                match operator {
                    Unary::Plus => word,
                    Unary::Negate => self.operate(Binary::Subtract, ty, 0, word)?,
                    Unary::Complement => arithmetic::complement(integer(ty), word),
                    Unary::Not => 1 - word,
                }
            }
            Kind::Binary(operator, left, right) => match (operator, self.value(left)?) {
                (Binary::AndAlso, 0) | (Binary::OrElse, 1) => (*operator == Binary::OrElse).into(),
                (Binary::Coalesce, reference) if reference != NULL => reference,
                (Binary::AndAlso | Binary::OrElse | Binary::Coalesce, _) => self.value(right)?,
                (_, left) => {
                    let right = self.value(right)?;
                    self.operate(*operator, expression.operands, left, right)?
                }
            },
            Kind::Threshold(operator, operand, limit) => {
                let word = self.value(operand)?;
                self.against_limit(*operator, operand.ty, word, limit).into()
            }
            Kind::IsNull(is_null, operand) => ((self.value(operand)? == NULL) == *is_null).into(),
            Kind::Conditional(condition, then, otherwise) => {
                let taken = if self.holds(condition)? { then } else { otherwise };
                self.value(taken)?
            }
            Kind::Cast(_, operand) if operand.is_boxed_as(ty) => {
                self.value(operand)?;
                // Unless the box is stored, .NET may do without it, as in `(object)1 is null`.
                self.note_allocation(Occurrence::Debatable);
                self.memory.allocate(ty, 0)
            }
            Kind::Cast(_, operand) => {
                match (operand.ty.integer(), ty.integer(), self.value(operand)?) {
                    (Some(from), Some(to), word) => {
                        arithmetic::convert(from, to, word, self.frame.checked)?
                    }
                    (_, _, word) => word,
                }
            }
            Kind::Context(overflow, operand) => {
                self.within(*overflow, |machine| machine.value(operand))?
            }
            Kind::Assign(None, target, value) => {
                let place = self.place(target)?;
                let word = self.value_as(value, ty)?;
                self.assign(place, ty, word)?
            }
            Kind::Assign(Some(operator), target, value) => {
                self.compound(*operator, expression.operands, target, value)?
            }
            Kind::Step(step, target) => {
                let address = self.address_of(target)?;
                let before = self.load(address);
                let adds = matches!(step, Step::PreIncrement | Step::PostIncrement);
                let after =
                    self.operate(if adds { Binary::Add } else { Binary::Subtract }, ty, before, 1)?;
                self.store(address, ty, after)?;
                if matches!(step, Step::PreIncrement | Step::PreDecrement) { after } else { before }
            }
            Kind::Call(call) => self.call(call, ty)?,
            Kind::New(_) => self.create(ty),
            Kind::NewArray(element, size) => {
                let length = arithmetic::number(integer(size.ty), self.value(size)?);
                self.note_allocation(Occurrence::Debatable);
                let length = usize::try_from(length).map_err(|_| Exception::Overflow)?;
                self.spend(length.saturating_mul(256))?;
                let items: Vec<_> = (0..length).map(|_| self.zero((*element).into())).collect();
                self.array(*element, &items)
            }
            Kind::ArrayOf(element, items) => {
                self.note_allocation(Occurrence::Debatable);
                let items = items.iter().map(|item| self.value_as(item, (*element).into()));
                let items = items.collect::<Result<Vec<_>, _>>()?;
                self.array(*element, &items)
            }
            Kind::Result => self.result,
            Kind::Old(operand) => self.old(operand)?,
        })
    }

    pub(super) fn within<T>(&mut self, overflow: Overflow, run: impl FnOnce(&mut Self) -> T) -> T {
        let outer = replace(&mut self.frame.checked, overflow == Overflow::Checked);
        let outcome = run(self);
        self.frame.checked = outer;
        outcome
    }

    fn operate(
        &mut self,
        operator: Binary,
        operands: Type,
        left: Word,
        right: Word,
    ) -> Result<Word, Stop> {
        if operands.is_scalar() {
            return Ok(arithmetic::binary(
                operator,
                integer(operands),
                left,
                right,
                self.frame.checked,
            )?);
        }
        let (first, second) = (self.memory.contents(left), self.memory.contents(right));
        if operator == Binary::Add {
            let joins = !first.is_empty() && !second.is_empty();
            let characters = [first, second].concat();
            self.spend(characters.len())?;
            self.note_allocation(if joins { Occurrence::Yes } else { Occurrence::Debatable });
            return Ok(self.memory.allocate_with(Type::String, &characters));
        }
        let by_content = operands == Type::String && left != NULL && right != NULL;
        let equal = if by_content { first == second } else { left == right };
        Ok((equal == (operator == Binary::Equal)).into())
    }

    fn compound(
        &mut self,
        operator: Binary,
        operands: Type,
        target: &'a Expression,
        value: &'a Expression,
    ) -> Result<Word, Stop> {
        let place = self.place(target)?;
        if self.checks_null_late && matches!(place, Place::Field(NULL, _)) {
            self.value(value)?;
        }
        let before = self.address(place).map(|address| self.load(address))?;
        if operator == Binary::Coalesce && before != NULL {
            return Ok(before);
        }
        let mut word = self.value(value)?;
        if operator != Binary::Coalesce {
            word = self.operate(operator, operands, before, word)?;
        }
        if let (Some(from), Some(to)) = (operands.integer(), target.ty.integer()) {
            word = arithmetic::convert(from, to, word, self.frame.checked)?;
        }
        self.assign(place, target.ty, word)
    }

    fn assign(&mut self, place: Place, ty: Type, word: Word) -> Result<Word, Stop> {
        let address = self.address(place)?;
        // An `object[]` may really be an array of something narrower.
        if let (Place::Element(array, _), Type::Object, true) = (place, ty, word != NULL)
            && let Type::Array(element) = self.memory.object(array)?.ty
            && element != Element::Object
            && self.memory.object(word)?.ty != element.into()
        {
            return Err(Exception::ArrayTypeMismatch.into());
        }
        self.store(address, ty, word)?;
        Ok(word)
    }

    fn place(&mut self, target: &'a Expression) -> Result<Place, Stop> {
        self.trace.evaluated |= target.constructs;
        Ok(match &target.kind {
            Kind::Variable(variable) => {
                let cell = self.frame.base + usize::from(*variable);
                let by_ref = self
                    .frame
                    .method
                    .parameter(*variable)
                    .is_some_and(|parameter| parameter.by_ref);
                Place::Cell(if by_ref { self.memory.cells[cell] as usize } else { cell })
            }
            Kind::Static(id) => Place::Cell(*id),
            Kind::Field(receiver, index) => Place::Field(self.owner(receiver)?, *index),
            Kind::Element(array, index) => {
                let (array, position) = (self.value(array)?, self.value(index)?);
                // An index is converted to a signed native integer, and that conversion is checked.
                Place::Element(
                    array,
                    arithmetic::convert(integer(index.ty), Integer::Long, position, true)?,
                )
            }
            _ => unreachable!("a checked program assigns only to variables, fields and elements"),
        })
    }

    /// The object whose field is meant. For a struct variable that is the variable, not a copy.
    fn owner(&mut self, receiver: &'a Expression) -> Result<Word, Stop> {
        match (receiver.ty, &receiver.kind) {
            (Type::Struct(_), Kind::This) => Ok(self.frame.this),
            (Type::Struct(_), Kind::Variable(_) | Kind::Element(..)) => {
                self.address_of(receiver).map(|address| self.load(address))
            }
            _ => self.value(receiver),
        }
    }

    fn address(&self, place: Place) -> Result<usize, Stop> {
        Ok(match place {
            Place::Cell(address) => address,
            Place::Field(owner, index) => self.memory.object(owner)?.first + index,
            Place::Element(array, index) => {
                let array = self.memory.object(array)?;
                let index = usize::try_from(index).ok().filter(|&index| index < array.length);
                array.first + index.ok_or(Exception::IndexOutOfRange)?
            }
        })
    }

    fn address_of(&mut self, target: &'a Expression) -> Result<usize, Stop> {
        let place = self.place(target)?;
        self.address(place)
    }

    pub(super) fn note_allocation(&mut self, occurrence: Occurrence) {
        self.trace.allocates = self.trace.allocates.max(occurrence);
    }

    fn create(&mut self, ty: Type) -> Word {
        self.note_allocation(if ty.is_reference() { Occurrence::Yes } else { Occurrence::No });
        self.instance(ty)
    }

    fn array(&mut self, element: Element, items: &[Word]) -> Word {
        self.note_allocation(Occurrence::Yes);
        self.memory.allocate_with(Type::Array(element), items)
    }

    fn call(&mut self, call: &'a Call, ty: Type) -> Result<Word, Stop> {
        let method = &self.program.tree().methods[call.method];
        self.spend(method.variables + 1)?;
        let receiver = call.receiver.as_ref().map(|receiver| self.value(receiver)).transpose()?;
        let base = self.memory.reserve(method.variables);
        for parameter in &method.parameters {
            self.memory.cells[base + usize::from(parameter.variable)] =
                parameter.default.unwrap_or(0) as Word;
        }
        for argument in &call.arguments {
            let word = match method.parameter(argument.parameter) {
                Some(parameter) if !parameter.by_ref => {
                    self.value_as(&argument.value, parameter.ty)?
                }
                _ => self.address_of(&argument.value)? as Word,
            };
            self.memory.cells[base + usize::from(argument.parameter)] = word;
        }
        let constructs = matches!(method.role, Role::Constructor(_));
        let this = match receiver {
            Some(NULL) => return Err(Exception::NullReference.into()),
            Some(receiver) => receiver,
            None if constructs => self.create(ty),
            None => NULL,
        };

        let caller = replace(&mut self.frame, Frame { method, base, this, checked: false });
        if let Some(site) = call.site.map(usize::from) {
            self.trace.calls[site] = self.preconditions().max(self.trace.calls[site]);
        }
        let result = self.body();
        self.frame = caller;
        Ok(if constructs { result.map(|_| this)? } else { result? })
    }
}
