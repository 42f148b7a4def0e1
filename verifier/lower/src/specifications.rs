//! Reads `specifications.toml` and finds the row for a library method.

use std::sync::LazyLock;

use serde::Deserialize;
use sharpgate_csharp::symbols::MethodId;
use sharpgate_ir::{Basis, Behaviour, Effect, Thrown};

use crate::Lowerer;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("specifications.toml")).expect("the specifications parse")
});

#[derive(Deserialize)]
struct Table {
    api: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    signature: String,
    effects: Vec<RowEffect>,
    #[serde(default)]
    result: Vec<ResultFact>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum RowEffect {
    Allocates,
    WritesReceiver,
    Anything,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum ResultFact {
    NotNull,
    Empty,
    Length,
}

pub(crate) enum Specification {
    Length,
    External(Behaviour),
}

/// Every effect but throwing.
const ANYTHING: [Effect; 4] =
    [Effect::ReadsStatic, Effect::Writes, Effect::Allocates, Effect::UsesAnyCapability];

impl Lowerer<'_> {
    pub(crate) fn specification(&mut self, method: MethodId) -> Option<Specification> {
        let (code, symbol) = (self.code, &self.code[method]);
        let types: Vec<String> = symbol.parameters.iter().map(|p| code.display(&p.ty)).collect();
        let owner = &code[symbol.owner];
        let signature = format!("{}.{}({})", owner.full_name, symbol.name, types.join(", "));
        let row = TABLE.api.iter().find(|row| row.signature == signature)?;
        if row.result.contains(&ResultFact::Length) {
            return Some(Specification::Length);
        }
        let mut behaviour = Behaviour {
            what: format!("`{}.{}`", owner.name, symbol.name),
            writes_receiver: row.effects.contains(&RowEffect::WritesReceiver),
            result_is_not_null: row.result.contains(&ResultFact::NotNull),
            result_is_empty: row.result.contains(&ResultFact::Empty),
            basis: Basis::Specification,
            ..Behaviour::default()
        };
        for effect in &row.effects {
            behaviour.effects.extend(match effect {
                RowEffect::Allocates => &[Effect::Allocates],
                RowEffect::WritesReceiver => [].as_slice(),
                RowEffect::Anything => &ANYTHING,
            });
        }
        Some(Specification::External(behaviour))
    }

    /// Code that may do whatever code can.
    pub(crate) fn any_behaviour(&mut self, what: String) -> Behaviour {
        let effects = ANYTHING.into_iter().chain([self.throws_anything()]).collect();
        Behaviour { what, effects, ..Behaviour::default() }
    }

    pub(crate) fn throws_anything(&mut self) -> Effect {
        Effect::Throws(Thrown { ty: self.library_type("System.Exception"), is_exact: false })
    }
}
