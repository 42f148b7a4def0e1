//! Builds an input in memory, and describes what is there at the end.

use sharpgate_generators::program::{Input, Type, Value};

use super::arithmetic::{convert, number};
use super::expressions::integer;
use super::memory::NULL;
use super::{Machine, Word};

/// A value that is outside its type, as in an edited input, is cut down to it.
fn scalar(ty: Type, value: i128) -> Word {
    let word = if ty == Type::Bool { (value != 0).into() } else { value as Word };
    convert(integer(ty), integer(ty), word, false).unwrap_or_default()
}

impl Machine<'_> {
    /// Sets the statics, and gives one word for each parameter.
    pub(super) fn build(&mut self, input: &Input) -> Vec<Word> {
        for (id, ty) in self.program.mutable_statics() {
            self.memory.cells[id] = scalar(ty, input.statics.get(&id).copied().unwrap_or(0));
        }
        let parameters = &self.program.entry().parameters;
        let mut arguments = Vec::with_capacity(parameters.len());
        for parameter in parameters {
            let mut value = input.arguments.get(&parameter.variable);
            let mut shared = None;
            if let Some(Value::Alias(original)) = value {
                // The original may have been edited away, and then this is an object of its own.
                let mut earlier = parameters.iter().zip(&arguments);
                shared = earlier
                    .find(|(p, _)| {
                        p.variable == *original && p.ty == parameter.ty && p.ty.is_reference()
                    })
                    .map(|(_, &word)| word);
                value = input.arguments.get(original);
            }
            arguments.push(shared.unwrap_or_else(|| self.word(parameter.ty, value)));
        }
        arguments
    }

    fn word(&mut self, ty: Type, value: Option<&Value>) -> Word {
        match (ty, value, ty.record()) {
            (_, Some(Value::Scalar(value)), _) if ty.is_scalar() => scalar(ty, *value),
            (Type::String, Some(Value::String(text)), _) => self.text(text),
            (Type::Object, Some(Value::Object), _) => self.memory.allocate(ty, 0),
            (Type::Array(element), Some(Value::Array(items)), _) => {
                let items: Vec<_> =
                    items.iter().map(|item| self.part(element.into(), Some(item))).collect();
                self.memory.allocate_with(ty, &items)
            }
            (_, Some(Value::Record(values)), Some(record)) => {
                let fields = self.program.tree().records[record].fields.iter().enumerate();
                let fields: Vec<_> =
                    fields.map(|(index, field)| self.part(field.ty, values.get(&index))).collect();
                self.memory.allocate_with(ty, &fields)
            }
            _ => self.zero(ty),
        }
    }

    /// Inside an argument, only scalars are given.
    fn part(&mut self, ty: Type, value: Option<&Value>) -> Word {
        self.word(ty, value.filter(|_| ty.is_scalar()))
    }

    pub(super) fn state(&self, arguments: &[Word]) -> Input {
        let parameters = self.program.entry().parameters.iter().zip(arguments).enumerate();
        let described = parameters.map(|(position, (parameter, &word))| {
            let alias = self.alias(parameter.ty, word, &arguments[..position]);
            (
                parameter.variable,
                alias.unwrap_or_else(|| self.describe(parameter.ty, word, arguments)),
            )
        });
        let statics = self
            .program
            .mutable_statics()
            .map(|(id, ty)| (id, number(integer(ty), self.memory.cells[id])));
        Input { arguments: described.collect(), statics: statics.collect() }
    }

    pub(super) fn result(&self, word: Word, arguments: &[Word]) -> Option<Value> {
        let ty = Some(self.program.entry().returns).filter(|&ty| ty != Type::Void)?;
        Some(self.alias(ty, word, arguments).unwrap_or_else(|| self.describe(ty, word, arguments)))
    }

    fn alias(&self, ty: Type, word: Word, arguments: &[Word]) -> Option<Value> {
        let shareable = matches!(ty, Type::Class(_) | Type::Array(_)) && word != NULL;
        let mut parameters = self.program.entry().parameters.iter().zip(arguments);
        let (original, _) = parameters
            .find(|&(parameter, &argument)| shareable && parameter.ty == ty && argument == word)?;
        Some(Value::Alias(original.variable))
    }

    fn describe(&self, ty: Type, word: Word, arguments: &[Word]) -> Value {
        if ty.is_scalar() {
            return Value::Scalar(number(integer(ty), word));
        }
        let part = |ty: Type, word| match self.alias(ty, word, arguments) {
            Some(alias) => alias,
            None if ty.is_reference() && word != NULL => Value::Object,
            None => self.describe(ty, word, arguments),
        };
        let contents = self.memory.contents(word);
        match (ty, ty.record()) {
            _ if word == NULL => Value::Null,
            (_, Some(record)) => Value::Record(
                self.program
                    .fields(record)
                    .map(|(index, ty)| (index, part(ty, contents[index])))
                    .collect(),
            ),
            (Type::Array(element), _) => {
                Value::Array(contents.iter().map(|&item| part(element.into(), item)).collect())
            }
            (Type::String, _) => Value::String(String::from_utf16_lossy(
                &contents.iter().map(|&unit| unit as u16).collect::<Vec<_>>(),
            )),
            _ => Value::Object,
        }
    }
}
