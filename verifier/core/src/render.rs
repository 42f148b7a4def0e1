//! Spells a counterexample as C#.

use std::collections::BTreeMap;

use sharpgate_ir::{
    Callable, FILLER, Heap, Integer, Object, ObjectId, Program, Shape, Sort, TypeId, Value,
};
use sharpgate_smt::Witness;

/// Longer arrays and strings are not written out element by element.
const LONGEST_SPELLED: i128 = 16;

/// Each input with its value: the parameters, the receiver, and then static fields by name.
pub(crate) fn model(
    program: &Program,
    callable: &Callable,
    witness: &Witness,
) -> Vec<(String, String)> {
    let mut speller = Speller { program, heap: &witness.heap, paths: BTreeMap::new() };
    let inputs = program[callable.body].inputs.iter().zip(&witness.arguments);
    let (receiver, parameters): (Vec<_>, Vec<_>) = inputs.partition(|(input, _)| input.is_receiver);
    let inputs =
        parameters.into_iter().chain(receiver.into_iter().filter(|_| !callable.constructs));
    let mut statics: Vec<_> = witness
        .heap
        .statics
        .iter()
        .map(|(&id, value)| (&program[id].name, program[id].ty, *value))
        .collect();
    statics.sort_by_key(|field| field.0);
    let named = inputs.map(|(input, value)| (&input.name, input.ty, *value)).chain(statics);
    named.map(|(name, ty, value)| (name.clone(), speller.value(name, ty, value))).collect()
}

/// Anything but an object.
pub(crate) fn scalar(program: &Program, ty: TypeId, value: Value) -> String {
    let info = &program[ty];
    match (value, info.sort) {
        (Value::Bool(value), _) => value.to_string(),
        (Value::Integer(value), _) if info.shape == Shape::Enum => {
            format!("({})({value})", info.name)
        }
        (Value::Integer(value), Sort::Integer(Integer::Char)) => {
            format!("'{}'", escape(value as u16))
        }
        (Value::Integer(value), _) => value.to_string(),
        (Value::Literal(id), _) => {
            format!("\"{}\"", program[id].iter().map(|&unit| escape(unit)).collect::<String>())
        }
        (Value::Null, _) if info.shape == Shape::Record => "default".to_owned(),
        (Value::Null, _) => "null".to_owned(),
        (Value::Unknown | Value::Object(_), _) => "default".to_owned(),
    }
}

fn escape(unit: u16) -> String {
    match u8::try_from(unit).map(char::from) {
        Ok(special @ ('\\' | '"' | '\'')) => format!("\\{special}"),
        Ok(plain @ ' '..='~') => plain.to_string(),
        _ => format!("\\u{unit:04X}"),
    }
}

fn text(string: &Object, length: i128) -> String {
    let unit = |at: i128| match string.elements.get(&at) {
        Some(&Value::Integer(unit)) => escape(unit as u16),
        _ => escape(FILLER),
    };
    if length <= LONGEST_SPELLED {
        return format!("\"{}\"", (0..length).map(unit).collect::<String>());
    }
    let change = |&at: &i128| format!(".Remove({at}, 1).Insert({at}, \"{}\")", unit(at));
    let changes: String = string.elements.keys().map(change).collect();
    format!("new string('{}', {length}){changes}", escape(FILLER))
}

struct Speller<'w> {
    program: &'w Program,
    heap: &'w Heap,
    /// An object that is met again is spelled as the path by which it was first reached.
    paths: BTreeMap<ObjectId, String>,
}

impl Speller<'_> {
    fn value(&mut self, path: &str, ty: TypeId, value: Value) -> String {
        let Value::Object(id) = value else { return scalar(self.program, ty, value) };
        if let Some(first) = self.paths.get(&id) {
            return first.clone();
        }
        self.paths.insert(id, path.to_owned());
        let object = &self.heap.objects[id.0];
        let length = match object.length {
            Value::Integer(length) => length,
            _ => 0,
        };
        match self.program[ty].shape {
            Shape::String => text(object, length),
            Shape::Cell(field) => {
                let ty = self.program[field].ty;
                let zero = Value::zero(self.program[ty].sort);
                self.value(path, ty, object.fields.get(&field).copied().unwrap_or(zero))
            }
            Shape::Array(element) => self.array(path, object, element, length),
            _ => self.object(path, object),
        }
    }

    fn object(&mut self, path: &str, object: &Object) -> String {
        let program = self.program;
        let mut fields: Vec<_> =
            object.fields.iter().map(|(&id, &value)| (&program[id], value)).collect();
        fields.sort_by_key(|(field, _)| &field.name);
        let assignments: Vec<String> = (fields.into_iter())
            .map(|(field, value)| {
                format!(
                    "{} = {}",
                    field.name,
                    self.value(&format!("{path}.{}", field.name), field.ty, value)
                )
            })
            .collect();
        match (&program[object.ty].name, assignments.is_empty()) {
            (name, true) if name.contains("[,]") && name.ends_with(']') => {
                format!("new {}", name.replacen("[,]", "[0, 0]", 1))
            }
            (name, true) => format!("new {name}()"),
            (name, false) => format!("new {name} {{ {} }}", assignments.join(", ")),
        }
    }

    fn array(&mut self, path: &str, array: &Object, element: TypeId, length: i128) -> String {
        let name = &self.program[array.ty].name;
        let sized = name.replacen("[]", &format!("[{length}]"), 1);
        let zero = Value::zero(self.program[element].sort);
        let mut spell = |index: i128| {
            let value = array.elements.get(&index).copied().unwrap_or(zero);
            self.value(&format!("{path}[{index}]"), element, value)
        };
        if array.elements.values().all(|&value| value == zero) {
            format!("new {sized}")
        } else if length <= LONGEST_SPELLED {
            format!("new {name} {{ {} }}", (0..length).map(spell).collect::<Vec<_>>().join(", "))
        } else {
            let set: Vec<String> =
                array.elements.keys().map(|&at| format!("[{at}] = {}", spell(at))).collect();
            format!("new {sized} /* {} */", set.join(", "))
        }
    }
}
