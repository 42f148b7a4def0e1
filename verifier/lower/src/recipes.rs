//! The ways in which a caller can build a callable's inputs: public constructors, `Add`, and
//! members that it may assign.

use std::collections::BTreeSet;

use sharpgate_csharp::bind::{Body, Receiver};
use sharpgate_csharp::symbols::{Access, MODEL_NAMESPACE, MethodId, MethodKind, Type, TypeKind};
use sharpgate_ir::*;

use crate::builder::Builder;
use crate::calls::{Operand, Target, registers};
use crate::instances::{Instance, type_parameters};
use crate::storage::is_exposed;
use crate::{ClauseKind, Lowerer};

/// The types that one trial has recipes for, and the members that one recipe can assign.
const MAXIMUM_TYPES: usize = 12;
const MAXIMUM_MEMBERS: usize = 8;

/// A recipe, with the types of what it needs.
pub(crate) type Known = (Recipe, Vec<Type>);

impl Lowerer<'_> {
    pub fn trial(&mut self, method: MethodId) -> Trial {
        let (code, symbol) = (self.code, &self.code[method]);
        let Some(arguments) = self.specimen(method) else { return Trial::default() };
        let names = type_parameters(code, method).into_iter().map(|id| code[id].name.clone());
        let type_arguments: Vec<_> =
            names.zip(arguments.iter().map(|ty| code.display(ty))).collect();
        let instance = self.entry_instance(method, arguments);
        let has_receiver = !symbol.is_static && !code.initializes(method);
        let receiver = has_receiver.then(|| (instance.owner(code), true));
        let parameters = symbol.parameters.iter().map(|it| (instance.apply(code, &it.ty), false));
        let mut wanted: Vec<(Type, bool)> = receiver.into_iter().chain(parameters).collect();
        let (mut seen, mut recipes, mut next) = (BTreeSet::new(), Vec::new(), 0);
        while let Some((ty, is_receiver)) =
            wanted.get(next).cloned().filter(|_| seen.len() < MAXIMUM_TYPES)
        {
            next += 1;
            if let Type::Array(element) = ty {
                wanted.push((*element, false));
            } else if matches!(ty, Type::Named(..) | Type::Object) && seen.insert(ty.clone()) {
                // On a subclass, another body might take the call.
                for (recipe, needs) in self.recipes_for(&ty, is_receiver && symbol.is_overridable) {
                    recipes.push(recipe);
                    wanted.extend(needs.into_iter().map(|it| (it, false)));
                }
            }
        }
        let instance = (!type_arguments.is_empty()).then(|| self.callable_of(&instance));
        self.lower_pending();
        Trial { instance, type_arguments, recipes }
    }

    /// `int` for each type parameter that can be, and else `string` or its constraint.
    fn specimen(&self, method: MethodId) -> Option<Vec<Type>> {
        let (code, parameters) = (self.code, type_parameters(self.code, method));
        let mut arguments = vec![Type::INT; parameters.len()];
        let fits = |arguments: &[Type], at: usize| {
            code.admits(parameters[at], &parameters, arguments, &Type::Object)
        };
        for (at, &parameter) in parameters.iter().enumerate() {
            let bound =
                code[parameter].bounds.first().map(|it| it.substitute(&parameters, &arguments));
            let mut choices = [Type::INT, Type::String].into_iter().chain(bound);
            choices.find(|choice| {
                arguments[at] = choice.clone();
                fits(&arguments, at)
            })?;
        }
        (0..parameters.len()).all(|at| fits(&arguments, at)).then_some(arguments)
    }

    fn recipes_for(&mut self, ty: &Type, is_exact: bool) -> Vec<Known> {
        let key = (ty.clone(), is_exact);
        if let Some(known) = self.recipes.get(&key) {
            return known.clone();
        }
        let code = self.code;
        let mut classes = if self.is_record(ty) || *ty == Type::Object {
            vec![ty.clone()]
        } else {
            self.classes_of(ty)
        };
        let is_exposed =
            |class: &Type| code.definition(class).is_some_and(|id| is_exposed(code, id));
        classes
            .retain(|class| class.is_closed() && is_exposed(class) && (class == ty || !is_exact));
        let mut found: Vec<Known> = self.default_instance(ty).into_iter().collect();
        if self.is_record(ty) && !classes.is_empty() {
            let (wanted, mut needs) = (self.intern_type(ty), Vec::new());
            let (making, fields) = (Making::Constructor, self.public_fields(ty, &mut needs));
            found.push((
                Recipe {
                    wanted,
                    class: wanted,
                    making,
                    make: None,
                    add: None,
                    fields,
                    setters: Vec::new(),
                },
                needs,
            ));
        }
        for class in classes {
            let Some(symbol) = code.definition(&class).map(|id| &code[id]) else { continue };
            let element = code.grid_element(&class);
            let is_secret = symbol.full_name.starts_with(MODEL_NAMESPACE) && element.is_none();
            let usable =
                symbol.constructors.iter().copied().filter(|&id| self.is_usable(id) && !is_secret);
            let mut constructors: Vec<MethodId> = usable.collect();
            constructors.sort_by_cached_key(|&id| {
                code[id].parameters.iter().map(|it| code.display(&it.ty)).collect::<Vec<_>>()
            });
            for constructor in constructors {
                let mut needs = Vec::new();
                let make = Some(self.wrapper(constructor, &class, &mut needs));
                let (add, setters) = self.initializers(&class, &mut needs);
                let fields = if self.is_record(ty) {
                    Vec::new()
                } else {
                    self.public_fields(&class, &mut needs)
                };
                let making =
                    element.map_or(Making::Constructor, |it| Making::Grid(code.display(it)));
                let (wanted, class) = (self.intern_type(ty), self.intern_type(&class));
                found.push((Recipe { wanted, class, making, make, add, fields, setters }, needs));
            }
        }
        self.recipes.entry(key).or_insert(found).clone()
    }

    /// `Comparer<T>.Default`.
    fn default_instance(&mut self, ty: &Type) -> Option<Known> {
        let code = self.code;
        let symbol =
            Some(&code[code.definition(ty)?]).filter(|it| it.is_library && ty.is_closed())?;
        let getter =
            *symbol.methods.iter().find(|&&id| code[id].name == "Default" && code[id].is_static)?;
        let (make, wanted) =
            (Some(self.wrapper(getter, ty, &mut Vec::new())), self.intern_type(ty));
        let making = Making::Property(code[getter].name.clone());
        Some((
            Recipe {
                wanted,
                class: wanted,
                making,
                make,
                add: None,
                fields: Vec::new(),
                setters: Vec::new(),
            },
            Vec::new(),
        ))
    }

    /// Whether anyone can call it with plain arguments, and its inputs are all that it assumes.
    fn is_usable(&self, method: MethodId) -> bool {
        let (code, symbol) = (self.code, &self.code[method]);
        matches!(symbol.access, Access::Public | Access::Internal)
            && (symbol.body.is_some()
                || !code[symbol.owner].is_library
                || symbol.parameters.is_empty())
            && symbol.type_parameters.is_empty()
            && symbol.implements.is_none()
            && symbol
                .attributes
                .iter()
                .all(|it| it.class != code.library_type("System.ObsoleteAttribute"))
            && symbol.parameters.iter().all(|it| !it.is_by_reference() && it.ty.is_known())
            && self.contracts.of(method).of_kind(ClauseKind::Assume).next().is_none()
    }

    /// Of the class itself: a base class's member may be hidden. Automatic properties count.
    fn public_fields(&mut self, class: &Type, needs: &mut Vec<Type>) -> Vec<FieldId> {
        let code = self.code;
        let all = code.definition(class).into_iter().flat_map(|id| &code[id].fields);
        let mut free: Vec<_> =
            all.filter(|&&id| code[id].is_freely_assignable && !code[id].is_static).collect();
        free.sort_by_key(|&&id| &code[id].name);
        free.truncate(MAXIMUM_MEMBERS);
        needs.extend(free.iter().map(|&&id| code.member_type(class, &code[id].ty)));
        free.into_iter().map(|&id| self.instance_field(id, class)).collect()
    }

    /// Its `Add`, and the setters that do more than assign such a field.
    fn initializers(
        &mut self,
        class: &Type,
        needs: &mut Vec<Type>,
    ) -> (Option<FunctionId>, Vec<(String, FunctionId)>) {
        let code = self.code;
        let Some(symbol) = code.definition(class).map(|id| &code[id]) else {
            return (None, Vec::new());
        };
        let named_add =
            |id: &MethodId| code[*id].name == "Add" && code[*id].kind == MethodKind::Ordinary;
        let enumerable = code.library_type("System.Collections.IEnumerable");
        let is_enumerable =
            code.supertypes(class).iter().any(|it| code.definition(it) == enumerable);
        let add = match symbol
            .methods
            .iter()
            .copied()
            .filter(|id| named_add(id) && code[*id].implements.is_none())
            .collect::<Vec<_>>()[..]
        {
            [only]
                if is_enumerable
                    && self.is_usable(only)
                    && !code[only].is_static
                    && !code[only].parameters.is_empty() =>
            {
                Some(self.wrapper(only, class, needs))
            }
            _ => None,
        };
        let mut setters = Vec::new();
        for &id in symbol.methods.iter().filter(|_| symbol.kind == TypeKind::Class) {
            let it = &code[id];
            let is_setter = it.kind == MethodKind::Accessor
                && it.return_type == Type::Void
                && it.name != "this";
            let is_property = code
                .node(it.name_token)
                .parent()
                .is_some_and(|it| it.kind() == "property_declaration");
            let is_field = it.backing_field.is_some_and(|field| code[field].is_freely_assignable);
            if is_setter && is_property && !is_field && !it.is_static && self.is_usable(id) {
                setters.push((it.name.clone(), id));
            }
        }
        setters.sort();
        setters.truncate(MAXIMUM_MEMBERS);
        (
            add,
            setters.into_iter().map(|(name, id)| (name, self.wrapper(id, class, needs))).collect(),
        )
    }

    /// A function of the member's inputs that calls it.
    fn wrapper(&mut self, method: MethodId, class: &Type, needs: &mut Vec<Type>) -> FunctionId {
        let instance = self.entry_instance(method, class.arguments().to_vec());
        needs.extend(
            self.code[method].parameters.iter().map(|it| instance.apply(self.code, &it.ty)),
        );
        let function = Builder::new(self, &instance, &Body::default()).wrapper(&instance);
        self.add_function(function)
    }
}

impl Builder<'_, '_> {
    fn wrapper(mut self, instance: &Instance) -> Function {
        let (code, symbol) = (self.code, &self.code[self.method]);
        let (owner, span) = (code.own_type(symbol.owner), code.node(symbol.name_token).span());
        let constructs = symbol.kind == MethodKind::Constructor;
        let mut operands = Vec::new();
        if constructs {
            operands.push(self.unborn(&owner, span));
        } else if !symbol.is_static {
            if self.lowerer.is_record(&instance.owner(code)) {
                self.gap(GapKind::Construct, "a struct's initializer", span);
            }
            operands.push(Operand::Value(self.input("this", &owner)));
        }
        operands.extend(
            symbol.parameters.iter().map(|it| Operand::Value(self.input(&it.name, &it.ty))),
        );
        let (clauses, arguments) = (self.lowerer.preconditions(instance), registers(&operands));
        self.emit(Instruction::Require { clauses, arguments }, span);
        let receiver = Receiver { instance: None, owner: owner.clone(), is_exact: true };
        let target = Target { method: self.method, receiver: &receiver, type_arguments: &[] };
        let result = match constructs {
            true => self.construct(target, operands, &owner, span),
            false => self.invoke(target, &operands, &symbol.return_type, span),
        };
        self.finish(Some(result), span)
    }
}
