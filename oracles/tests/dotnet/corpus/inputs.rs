//! Calls of a method: drawn from its signature, or made of a printed counterexample.

use std::collections::BTreeMap;

use arbitrary::Unstructured;
use sharpgate_csharp::Integer;
use sharpgate_csharp::symbols::{
    FieldSymbol, MethodKind, MethodSymbol, Parameter, Real, Type, TypeId,
};
use sharpgate_generators::program::{Origin, Settings};
use sharpgate_oracles::dotnet::{Call, Options, Outcome, Program, Value};
use sharpgate_verifier::ClaimResult;

use super::{File, run_all};

const LIST: &str = "System.Collections.Generic.List";

impl File {
    pub(super) fn claimant(&self, claim: &ClaimResult) -> &MethodSymbol {
        let is_it =
            |it: &&MethodSymbol| self.code.node(it.name_token).span() == claim.callable.span;
        self.methods().find(is_it).unwrap_or_else(|| panic!("no method makes {}", claim.id))
    }

    fn type_text(&self, parameter: &Parameter) -> &str {
        let declaration = self.code.node(parameter.name_token.unwrap()).parent().unwrap();
        declaration.field("type").unwrap().text()
    }

    fn call(&self, method: &MethodSymbol, arguments: Vec<Value>) -> Call {
        let name = if method.kind == MethodKind::Constructor { ".ctor" } else { &method.name };
        Call::with_values(&self.code[method.owner].full_name, name, arguments)
    }

    /// The distinct calls among `count` that are drawn. They are the same on every run.
    pub(super) fn draw_calls(&self, method: &MethodSymbol, count: usize) -> Vec<Call> {
        let origin = Origin { seed: 1, stream: 0, case: 0 };
        let bytes = origin.bytes(Settings { size: count * 32, claims: None });
        let literals = self.tree().root().descendants().filter(|it| it.kind() == "integer_literal");
        let literals = literals.filter_map(|it| it.text().parse().ok()).chain([0]).collect();
        let mut dice = Dice { file: self, data: Unstructured::new(&bytes), literals, objects: 0 };
        let mut calls = Vec::new();
        for _ in 0..count {
            let call = dice.call(method);
            if !calls.contains(&call) {
                calls.push(call);
            }
        }
        calls
    }

    /// Has Roslyn compile the counterexample, exactly as printed, and .NET build its values.
    pub(super) fn counterexample(&self, claim: &ClaimResult) -> Result<Call, String> {
        let method = self.claimant(claim);
        let owner = &self.code[method.owner].full_name;
        let (arguments, rest) = claim.model.split_at(method.parameters.len());
        let (receiver, statics): (Vec<_>, Vec<_>) = rest.iter().partition(|it| it.0 == "this");

        let mut body = String::new();
        for (parameter, (name, text)) in method.parameters.iter().zip(arguments) {
            body += &format!("{} @{name} = {text};", self.type_text(parameter));
        }
        body.extend(receiver.iter().map(|(_, text)| format!("{owner} @this = {text};")));
        body.extend(statics.iter().map(|(name, text)| format!("{name} = {text};")));
        // In the order in which the host reads a call, so that sharing survives.
        let names = receiver.iter().copied().chain(arguments).chain(statics.iter().copied());
        let names: String = names.map(|(name, _)| format!("@{name}, ")).collect();
        let builder = format!("static object[] __Model() {{ {body} return [{names}]; }}");

        let mut source = self.text().to_owned();
        source
            .insert_str(self.code.node(method.declaration.unwrap()).span().end as usize, &builder);
        let program = Program { source, calls: vec![Call::with_values(owner, "__Model", vec![])] };
        let ran = run_all(&[program], Options { debug: true, ..Options::default() }).remove(0);
        let mut values = match ran.map_err(|it| it.to_string())?.debug.remove(0).outcome {
            Outcome::Returned(Some(Value::Array { elements, .. })) => elements.into_iter(),
            other => return Err(format!("building it ends in {other:?}")),
        };
        let receiver = receiver.first().and_then(|_| values.next());
        let call = self.call(method, values.by_ref().take(arguments.len()).collect());
        let statics = statics.iter().map(|it| it.0.clone()).zip(values).collect();
        Ok(Call { receiver, statics, ..call })
    }
}

struct Dice<'a> {
    file: &'a File,
    data: Unstructured<'a>,
    /// The file's own numbers, beside which its behaviour is likely to change.
    literals: Vec<i128>,
    /// How many the current call has.
    objects: u32,
}

impl Dice<'_> {
    fn call(&mut self, method: &MethodSymbol) -> Call {
        let (file, owner) = (self.file, &self.file.code[method.owner]);
        self.objects = 0;
        let has_receiver = !method.is_static && method.kind != MethodKind::Constructor;
        let receiver = has_receiver.then(|| self.object(method.owner));
        let arguments = method.parameters.iter().map(|it| self.argument(it)).collect();
        let statics = self.fields(method.owner, |it| it.is_static && it.is_freely_assignable);
        let qualify = |(name, value)| (format!("{}.{name}", owner.full_name), value);
        let statics = statics.into_iter().map(qualify).collect();
        Call { receiver, statics, ..file.call(method, arguments) }
    }

    fn argument(&mut self, parameter: &Parameter) -> Value {
        let is_dynamic = self.file.type_text(parameter) == "dynamic";
        self.value(if is_dynamic { &Type::Object } else { &parameter.ty })
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.data.choose(choices).unwrap()
    }

    fn integer(&mut self, ty: Integer) -> i128 {
        ty.wrap(match self.pick(&[0, 1, 2, 3, 4]) {
            0 => self.pick(&[ty.minimum(), ty.minimum() + 1, -1, ty.maximum() - 1, ty.maximum()]),
            1 => *self.data.choose(&self.literals).unwrap() + self.pick(&[-1, 0, 1]),
            2 => {
                i128::from(self.data.arbitrary::<i64>().unwrap() >> self.pick(&[0, 24, 40, 48, 56]))
            }
            _ => self.pick(&[0, 1, 2, 3]),
        })
    }

    fn value(&mut self, ty: &Type) -> Value {
        let code = &self.file.code;
        let real = [0.0, -0.0, 1.5, -3.0, f64::MAX, f64::NEG_INFINITY, f64::NAN];
        match ty {
            Type::Bool => Value::Bool(self.pick(&[false, true])),
            &Type::Integer(ty) => Value::Integer(ty, self.integer(ty)),
            Type::Real(Real::Float) => Value::Float((self.pick(&real) as f32).to_bits()),
            Type::Real(Real::Double) => Value::Double(self.pick(&real).to_bits()),
            Type::Named(id, _) if code.enum_underlying(ty).is_some() => Value::Enum {
                type_name: code[*id].full_name.clone(),
                value: self.integer(code.enum_underlying(ty).unwrap()),
            },
            // The second condition ends a type that holds itself.
            _ if self.pick(&[0, 1, 2, 3, 4]) == 0 || self.objects > 8 => Value::Null,
            Type::String | Type::Object => Value::string(self.pick(&["", "a", "Zoë and more"])),
            Type::Array(element) => self.array(element),
            Type::Named(id, arguments) if code[*id].full_name == LIST => Value::Object {
                id: self.next_id(),
                type_name: format!("{LIST}<{}>", code.display(&arguments[0])),
                fields: [("_items".to_owned(), self.array(&arguments[0]))].into(),
            },
            Type::Named(id, _) if !code[*id].is_library => self.object(*id),
            _ => Value::Null,
        }
    }

    fn next_id(&mut self) -> u32 {
        self.objects += 1;
        self.objects
    }

    fn array(&mut self, element: &Type) -> Value {
        let (id, length) = (self.next_id(), self.pick(&[0, 1, 2, 2, 3, 5]));
        let elements = (0..length).map(|_| self.value(element)).collect();
        Value::Array { id, element_type: self.file.code.display(element), elements }
    }

    fn object(&mut self, ty: TypeId) -> Value {
        let (id, type_name) = (self.next_id(), self.file.code[ty].full_name.clone());
        Value::Object { id, type_name, fields: self.fields(ty, |field| !field.is_static) }
    }

    fn fields(&mut self, ty: TypeId, wanted: fn(&FieldSymbol) -> bool) -> BTreeMap<String, Value> {
        let code = &self.file.code;
        let fields = code[ty].fields.iter().map(|&id| &code[id]).filter(|field| wanted(field));
        fields.map(|field| (field.name.clone(), self.value(&field.ty))).collect()
    }
}
