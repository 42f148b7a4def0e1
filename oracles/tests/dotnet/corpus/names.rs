//! Translates calls and results into the names that a variant uses.

use std::collections::BTreeMap;

use sharpgate_csharp::facts::{Facts, SymbolKind};
use sharpgate_csharp::syntax::parse;
use sharpgate_generators::rewrites::Variant;
use sharpgate_oracles::dotnet::{Arguments, Call, Execution, Outcome, Value};

/// The new name of each type and member, by its old one.
#[derive(Default)]
pub(super) struct Names(BTreeMap<String, String>);

impl Names {
    pub(super) fn of(variant: &Variant, baseline: &Facts) -> Self {
        let tree = parse("variant.cs", variant.text(), &[]).unwrap();
        let identifiers = tree.root().descendants().filter(|node| node.kind() == "identifier");
        let identifiers: BTreeMap<_, _> = identifiers.map(|it| (it.span().end, it)).collect();
        let symbols = baseline.symbols.values();
        let members =
            symbols.filter(|it| !matches!(it.kind, SymbolKind::Local | SymbolKind::Parameter));
        let pairs = members.filter_map(|symbol| {
            let new = identifiers[&variant.map(symbol.declaration?.name)?.end].identifier();
            Some((symbol.full_name.rsplit('.').next()?.to_owned(), new.into_owned()))
        });
        Self(pairs.collect())
    }

    pub(super) fn text(&self, text: &str) -> String {
        let is_separator = |it: char| !it.is_alphanumeric() && it != '_';
        let translate = |piece: &str| {
            let (word, separator) = piece.split_at(piece.trim_end_matches(is_separator).len());
            format!("{}{separator}", self.0.get(word).map_or(word, String::as_str))
        };
        text.split_inclusive(is_separator).map(translate).collect()
    }

    pub(super) fn call(&self, call: &Call) -> Call {
        let mut call = call.clone();
        (call.type_name, call.method) = (self.text(&call.type_name), self.text(&call.method));
        if let Arguments::Values(arguments) = &mut call.arguments {
            call.receiver.iter_mut().chain(arguments).for_each(|it| self.value(it));
        }
        self.fields(&mut call.statics);
        call
    }

    pub(super) fn execution(&self, execution: &Execution) -> Execution {
        let Execution { mut outcome, mut state } = execution.clone();
        match &mut outcome {
            Outcome::Returned(value) => value.iter_mut().for_each(|it| self.value(it)),
            Outcome::Threw { type_name, bases } => {
                bases.iter_mut().chain([type_name]).for_each(|it| *it = self.text(it));
            }
        }
        if let Some(state) = &mut state {
            state.receiver.iter_mut().chain(&mut state.arguments).for_each(|it| self.value(it));
            self.fields(&mut state.statics);
        }
        Execution { outcome, state }
    }

    fn fields(&self, fields: &mut BTreeMap<String, Value>) {
        for (name, mut value) in std::mem::take(fields) {
            self.value(&mut value);
            fields.insert(self.text(&name), value);
        }
    }

    fn value(&self, value: &mut Value) {
        match value {
            // The compiler's class for an iterator has a field for each local, temporaries too.
            Value::Object { type_name, .. } if type_name.contains(">d__") => {
                *value = Value::Opaque("iterator".to_owned());
            }
            Value::Enum { type_name, .. } | Value::Opaque(type_name) => {
                *type_name = self.text(type_name);
            }
            Value::Array { element_type, elements, .. } => {
                *element_type = self.text(element_type);
                elements.iter_mut().for_each(|it| self.value(it));
            }
            Value::Object { type_name, fields, .. } | Value::Struct { type_name, fields } => {
                *type_name = self.text(type_name);
                self.fields(fields);
            }
            _ => {}
        }
    }
}
