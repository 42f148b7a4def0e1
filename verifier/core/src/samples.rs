//! Inputs that a caller could build, from boundary values and public constructors.

use std::collections::{BTreeMap, BTreeSet};

use sharpgate_ir::*;
use sharpgate_smt::Witness;

use crate::render;

/// How deep objects nest, and how often a constructor that throws is tried again.
const MAXIMUM_DEPTH: u32 = 3;
const ATTEMPTS: u32 = 3;
const TEXTS: [&str; 5] = ["a", "ab", "ba", "", "b"];

/// A value, and the C# that makes it.
type Spelled = (Value, String);

pub(crate) struct Sample {
    pub witness: Witness,
    pub model: Vec<(String, String)>,
    pub fuel: u32,
}

pub(crate) struct Sampler<'p> {
    program: &'p Program,
    recipes: &'p [Recipe],
    /// The integers that the callable mentions, and their neighbours.
    landmarks: &'p BTreeSet<i128>,
    machine: Machine<'p>,
    /// Equal literals are one object.
    texts: BTreeMap<&'static str, Value>,
    random: u64,
}

pub(crate) fn landmarks(program: &Program, callable: &Callable) -> BTreeSet<i128> {
    let functions = callable.assumptions.iter().chain([&callable.body]);
    let instructions =
        functions.flat_map(|&id| &program[id].blocks).flat_map(|it| &it.instructions);
    let constants = instructions.filter_map(|each| match each.0 {
        Instruction::Assign(_, Operation::Integer(value)) => Some(value),
        _ => None,
    });
    constants.flat_map(|value| [value - 1, value, value + 1]).collect()
}

impl<'p> Sampler<'p> {
    /// The same number always gives the same sample.
    pub(crate) fn sample(
        program: &'p Program,
        (callable, trial): (&Callable, &'p Trial),
        landmarks: &'p BTreeSet<i128>,
        (number, fuel): (u64, u32),
    ) -> Result<Sample, u32> {
        let mut machine = Machine::new(program, callable, Heap::default());
        machine.limit_to_sample(fuel);
        machine.keeps_preconditions = true;
        let recipes = &trial.recipes;
        let mut sampler =
            Self { program, recipes, landmarks, machine, texts: BTreeMap::new(), random: number };
        let inputs = &program[callable.body].inputs;
        let mut chosen: Vec<Spelled> = Vec::new();
        for input in inputs {
            let is_object = |(other, value): &(&Input, &Spelled)| {
                other.ty == input.ty && matches!(value.0, Value::Object(_))
            };
            let twin = inputs.iter().zip(&chosen).filter(|it| !it.0.is_receiver).find(is_object);
            let value = match twin.map(|(other, value)| (value.0, other.name.clone())) {
                _ if input.is_receiver && callable.constructs => Some((Value::Null, String::new())),
                Some(same) if sampler.below(4) == 0 => Some(same),
                _ => sampler.value(input.ty, 0, !input.is_receiver),
            };
            chosen.push(value.ok_or(sampler.machine.fuel)?);
        }
        let named = inputs.iter().zip(&chosen).map(|(input, value)| (input, value.1.clone()));
        let (receiver, parameters): (Vec<_>, Vec<_>) = named.partition(|it| it.0.is_receiver);
        let named =
            parameters.into_iter().chain(receiver.into_iter().filter(|_| !callable.constructs));
        let values = named.map(|(input, text)| (input.name.clone(), text));
        let model = trial.type_arguments.iter().cloned().chain(values).collect();
        let Machine { heap, effects, fuel, .. } = sampler.machine;
        // A counterexample does not say in which order its inputs are made.
        if effects.iter().any(|each| each.0 == Effect::Touches(Use::Write, Some(Origin::Static))) {
            return Err(fuel);
        }
        Ok(Sample {
            witness: Witness { arguments: chosen.iter().map(|it| it.0).collect(), heap },
            model,
            fuel,
        })
    }

    /// SplitMix64.
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % bound as u64) as usize
    }

    fn value(&mut self, ty: TypeId, depth: u32, may_be_null: bool) -> Option<Spelled> {
        let info = &self.program[ty];
        let plain = |this: &Self, value| Some((value, render::scalar(this.program, ty, value)));
        let made = match (info.sort, info.shape) {
            (Sort::Bool, _) => {
                let value = Value::Bool(self.below(2) == 1);
                return plain(self, value);
            }
            (Sort::Integer(integer), _) => {
                let value = Value::Integer(self.integer(integer, depth));
                return plain(self, value);
            }
            (Sort::Opaque, _) => return plain(self, Value::Unknown),
            (_, Shape::Cell(field)) => {
                let (value, text) = self.value(self.program[field].ty, depth, true)?;
                let fields = [(field, value)].into();
                return Some((
                    self.machine.heap.add(Object { fields, ..Object::made(ty, Value::Unknown) }),
                    text,
                ));
            }
            _ if may_be_null && self.below(8) < [1, 2, 4, 8][depth.min(MAXIMUM_DEPTH) as usize] => {
                None
            }
            (_, Shape::String) => Some(self.text(ty)),
            (_, Shape::Array(element)) => self.array(ty, element, depth),
            _ => (0..ATTEMPTS).find_map(|_| self.object(ty, depth)),
        };
        made.or_else(|| plain(self, Value::Null).filter(|_| may_be_null))
    }

    /// What goes into an object is small, since it is often a capacity.
    fn integer(&mut self, ty: Integer, depth: u32) -> i128 {
        let small = [0, 1, 2, 3, 1, 2, 0, -1];
        let choices: Vec<i128> = match self.below(if depth == 0 { 8 } else { 4 }) {
            0..4 => small.into(),
            4..7 => self.landmarks.iter().copied().collect(),
            _ => vec![ty.minimum(), ty.maximum(), ty.maximum() - 1],
        };
        let choices: Vec<i128> = choices.into_iter().filter(|&it| ty.contains(it)).collect();
        let position = self.below(choices.len().max(1));
        choices.get(position).copied().unwrap_or(0)
    }

    fn text(&mut self, ty: TypeId) -> Spelled {
        let text = TEXTS[self.below(TEXTS.len())];
        let elements = (0..).zip(text.bytes().map(|it| Value::Integer(it.into()))).collect();
        let object = Object { elements, ..Object::new(ty, Value::Integer(text.len() as i128)) };
        (
            *self.texts.entry(text).or_insert_with(|| self.machine.heap.add(object)),
            format!("\"{text}\""),
        )
    }

    fn array(&mut self, ty: TypeId, element: TypeId, depth: u32) -> Option<Spelled> {
        let (values, texts): (Vec<Value>, Vec<String>) = (0..self.below(5))
            .map(|_| self.value(element, depth + 1, true))
            .collect::<Option<_>>()?;
        let name = &self.program[ty].name;
        let text = match texts.is_empty() {
            true => format!("new {}", name.replacen("[]", "[0]", 1)),
            false => format!("new {name} {{ {} }}", texts.join(", ")),
        };
        let array = Object::made(ty, Value::Integer(values.len() as i128));
        Some((
            self.machine.heap.add(Object { elements: (0..).zip(values).collect(), ..array }),
            text,
        ))
    }

    fn object(&mut self, ty: TypeId, depth: u32) -> Option<Spelled> {
        let recipes: Vec<&Recipe> = self.recipes.iter().filter(|it| it.wanted == ty).collect();
        let recipe = *recipes.get(self.below(recipes.len().max(1)))?;
        let (object, arguments) = match recipe.make {
            Some(make) => {
                self.run(make, None, depth).and_then(|(made, texts)| Some((made?, texts)))?
            }
            None => (self.machine.heap.add(Object::made(ty, Value::Unknown)), Vec::new()),
        };
        let (name, arguments) = (&self.program[recipe.class].name, arguments.join(", "));
        let entries = match recipe.add {
            _ if !matches!(object, Value::Object(_)) => Vec::new(),
            Some(add) if self.below(4) > 0 => self.fill(add, object, depth)?,
            _ => self.assign(recipe, object, depth)?,
        };
        let entries = entries.join(", ");
        Some((
            object,
            match &recipe.making {
                Making::Property(property) => format!("{name}.{property}"),
                Making::Grid(element) => format!("new {element}[{arguments}]"),
                Making::Constructor if entries.is_empty() => format!("new {name}({arguments})"),
                Making::Constructor if arguments.is_empty() => {
                    format!("new {name} {{ {entries} }}")
                }
                Making::Constructor => format!("new {name}({arguments}) {{ {entries} }}"),
            },
        ))
    }

    fn fill(&mut self, add: FunctionId, object: Value, depth: u32) -> Option<Vec<String>> {
        let entry = |this: &mut Self| match &this.run(add, Some(object), depth)?.1[..] {
            [only] => Some(only.clone()),
            several => Some(format!("{{ {} }}", several.join(", "))),
        };
        (0..=self.below(4)).map(|_| entry(self)).collect()
    }

    fn assign(&mut self, recipe: &Recipe, object: Value, depth: u32) -> Option<Vec<String>> {
        let (Value::Object(id), mut entries) = (object, Vec::new()) else { return None };
        for &field in &recipe.fields {
            if self.below(2) == 0 {
                let (value, text) = self.value(self.program[field].ty, depth + 1, true)?;
                self.machine.heap.objects[id.0].fields.insert(field, value);
                entries.push(format!("{} = {text}", self.program[field].name));
            }
        }
        for (name, setter) in &recipe.setters {
            if self.below(3) == 0 {
                entries.push(format!(
                    "{name} = {}",
                    self.run(*setter, Some(object), depth)?.1.concat()
                ));
            }
        }
        Some(entries)
    }

    /// Calls it with new arguments, and gives the result and their text. `None` unless it returns.
    fn run(
        &mut self,
        function: FunctionId,
        object: Option<Value>,
        depth: u32,
    ) -> Option<(Option<Value>, Vec<String>)> {
        let (mut values, mut texts) = (Vec::from_iter(object), Vec::new());
        for input in &self.program[function].inputs[values.len()..] {
            let (value, text) = self.value(input.ty, depth + 1, true)?;
            // The cast picks the overload.
            let is_plain = match self.program[input.ty].sort {
                Sort::Integer(ty) => {
                    ty == Integer::Int || self.program[input.ty].shape == Shape::Enum
                }
                _ => !matches!(value, Value::Null | Value::Unknown),
            };
            texts.push(if is_plain {
                text
            } else {
                format!("({})({text})", self.program[input.ty].name)
            });
            values.push(value);
        }
        Some((self.machine.call(function, &values).ok()?.result, texts))
    }
}
