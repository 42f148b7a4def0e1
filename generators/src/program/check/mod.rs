//! Checks a whole tree, types it, and finds out what its entry can reach.

mod body;

use super::tree::{Constraint, Effect, Method, RecordKind, Role, Tree};
use super::typing::{is_declared, record_type, require};
use super::{Constructs, Integer, Invalid, Type};

/// The most declarations of one kind, and the most fields in a record.
const MOST_DECLARATIONS: usize = 64;

/// What the entry can reach. Only that is printed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Usage {
    pub(crate) methods: Vec<bool>,
    pub(crate) enums: Marks,
    pub(crate) records: Marks,
    pub(crate) statics: Marks,
    /// By record.
    pub(crate) fields: Vec<Marks>,
    /// In bodies and signatures.
    pub(crate) executable: Constructs,
    pub(crate) in_contracts: Constructs,
    pub(crate) names_exceptions: bool,
    pub(crate) has_contracts: bool,
    pub(crate) call_sites: u16,
    pub(crate) limits: usize,
}

/// A set of positions below `MOST_DECLARATIONS`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Marks(u64);

impl Marks {
    fn mark(&mut self, position: impl Into<usize>) {
        self.0 |= 1 << position.into();
    }

    pub(crate) fn has(self, position: usize) -> bool {
        position < MOST_DECLARATIONS && self.0 >> position & 1 == 1
    }
}

impl Usage {
    fn mark_type(&mut self, ty: Type) {
        match ty {
            Type::Enum(id, _) => self.enums.mark(id),
            Type::Class(id) | Type::Struct(id) => self.records.mark(id),
            Type::Array(element) => self.mark_type(element.into()),
            _ => {}
        }
    }

    fn mark_signature(&mut self, method: &Method) {
        for ty in method.parameters.iter().map(|parameter| parameter.ty).chain([method.returns]) {
            self.mark_type(ty);
            self.executable |= Constructs::of_type(ty);
        }
    }
}

pub(super) fn check(tree: &mut Tree) -> Result<Usage, Invalid> {
    declarations(tree)?;
    let entry = tree.methods.len().checked_sub(1).ok_or(Invalid("there is no method"))?;
    let mut usage = Usage {
        methods: vec![false; entry + 1],
        fields: vec![Marks::default(); tree.records.len()],
        ..Usage::default()
    };
    usage.methods[entry] = true;
    for (index, method) in tree.methods.iter().enumerate() {
        signature(tree, index, method, index == entry)?;
    }
    for index in (0..=entry).rev() {
        if usage.methods[index] {
            usage.mark_signature(&tree.methods[index]);
            body::check(tree, &mut usage, index)?;
        } else {
            // Its place and signature stay, so that positions keep their meaning.
            let unused = &mut tree.methods[index];
            (unused.body, unused.contract) = Default::default();
            unused.parameters.iter_mut().for_each(|parameter| parameter.constraint = None);
        }
    }
    Ok(usage)
}

fn declarations(tree: &Tree) -> Result<(), Invalid> {
    let counts = [tree.enums.len(), tree.records.len(), tree.statics.len()].into_iter();
    let mut counts = counts.chain(tree.records.iter().map(|record| record.fields.len()));
    require(counts.all(|count| count <= MOST_DECLARATIONS), "there are too many declarations")?;
    for enumeration in &tree.enums {
        require(enumeration.underlying != Integer::Char, "an enum is based on char")?;
        let fits = enumeration.members.iter().all(|&value| enumeration.underlying.holds(value));
        require(fits, "an enum member is outside its type")?;
    }
    require(tree.statics.iter().all(|field| field.ty.is_scalar()), "a static is not a scalar")?;
    for record in &tree.records {
        let legal = record.fields.iter().all(|field| match record.kind {
            RecordKind::Struct => field.ty.is_scalar() && field.value.is_none(),
            _ => field.ty.is_scalar() || field.ty.is_reference(),
        });
        require(legal, "a record cannot have such a field")?;
    }
    for field in tree.records.iter().flat_map(|record| &record.fields).chain(&tree.statics) {
        require(is_declared(tree, field.ty), "a type is not declared")?;
        require(
            field.value.is_none_or(|value| field.ty.holds(value)),
            "a value is outside its type",
        )?;
    }
    Ok(())
}

fn signature(tree: &Tree, index: usize, method: &Method, is_entry: bool) -> Result<(), Invalid> {
    let (contract, parameters) = (&method.contract, &method.parameters);
    require(
        method.returns == Type::Void || is_declared(tree, method.returns),
        "a type is not declared",
    )?;
    let mut optional = false;
    for parameter in parameters {
        require(is_declared(tree, parameter.ty), "a type is not declared")?;
        let plain = parameter.ty.is_scalar() && parameter.constraint.is_none() && !is_entry;
        require(!parameter.by_ref || plain, "this parameter cannot be `ref`")?;
        let default_fits = match parameter.default {
            Some(value) => parameter.ty.holds(value) && !parameter.by_ref,
            None => !optional,
        };
        require(default_fits, "a default value is missing or outside its type")?;
        optional |= parameter.default.is_some();
        constraint(parameter.constraint.as_ref(), parameter.ty)?;
    }
    constraint(contract.result.as_ref(), method.returns)?;

    let claims =
        !contract.ensures.is_empty() || !contract.effects.is_empty() || contract.result.is_some();
    require(is_entry || !claims, "only the entry makes claims")?;
    // Both attributes about exceptions count as one, since a verifier may merge their demands.
    let facets = contract.effects.iter().map(|effect| match effect {
        Effect::Pure => 1,
        Effect::ZeroAllocations => 2,
        Effect::DoesNotThrow | Effect::AllowedExceptions(_) => 4,
        Effect::AllowedCapabilities { .. } => 8,
    });
    let distinct = facets.fold(0u8, |all, facet| all | facet).count_ones() as usize;
    require(distinct == contract.effects.len(), "an effect attribute is repeated")?;

    let mut namesakes = tree.methods[..index].iter().filter(|other| other.role == method.role);
    let legal = match method.role {
        Role::Static => true,
        _ if is_entry => false,
        Role::Overload(_) => match parameters.as_slice() {
            [only] => {
                matches!(only.ty, Type::Integer(_))
                    && (only.variable, only.by_ref, only.default) == (0, false, None)
                    && namesakes.all(|other| other.parameters[0].ty != only.ty)
            }
            _ => false,
        },
        // A null receiver would leave it open whether the call is reached.
        Role::Instance(id) => {
            record_type(tree, id)? == Type::Class(id) && !method.has_precondition()
        }
        Role::Constructor(id) => {
            record_type(tree, id)?;
            method.returns == Type::Void && !parameters.is_empty() && namesakes.next().is_none()
        }
    };
    require(legal, "a method does not suit its role")
}

fn constraint(constraint: Option<&Constraint>, ty: Type) -> Result<(), Invalid> {
    let is_number = matches!(ty, Type::Integer(integer) if integer != Integer::Char);
    let legal = match constraint {
        None => true,
        Some(Constraint::NotNull) => ty.is_reference(),
        Some(Constraint::Positive) => is_number,
        Some(Constraint::InRange(limits)) => {
            let fits =
                limits.iter().all(|end| ty.holds(end.value) && Integer::Long.holds(end.value));
            is_number && fits && limits[0].value <= limits[1].value
        }
    };
    require(legal, "an attribute does not suit its type")
}
