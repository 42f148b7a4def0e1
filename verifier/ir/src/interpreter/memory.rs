//! What a run reads and writes, and which of that is an effect.

use crate::*;

impl Machine<'_> {
    pub(super) fn note_touch(
        &mut self,
        registers: &[Value],
        instruction: &Instruction,
        site: Site,
    ) {
        let Some((what, object, true)) = instruction.touch() else { return };
        if instruction.is_on_record(self.program) {
            return;
        }
        match object.map(|object| registers[object.0]) {
            None => self.note(Effect::Touches(what, Some(Origin::Static)), site),
            Some(value @ Value::Object(id))
                if self.clause_objects.is_none()
                    && !self.is_own(value)
                    // A string never changes, so it is only perhaps state.
                    && self.program[self.heap.objects[id.0].ty].shape != Shape::String =>
            {
                self.touched.entry((what, id)).or_insert(site);
            }
            Some(_) => {}
        }
    }

    pub(super) fn load_element(&self, holder: Value, index: i128, sort: Sort) -> Option<Value> {
        if let Value::Literal(id) = holder {
            return Some(Value::Integer((*self.program[id].get(index as usize)?).into()));
        }
        let holder = self.object(holder)?;
        let unwritten = match self.program[holder.ty].shape {
            _ if holder.is_hidden => Value::Unknown,
            Shape::String => Value::Integer(FILLER.into()),
            _ => Value::zero(sort),
        };
        Some(holder.elements.get(&index).copied().unwrap_or(unwritten))
    }

    pub(super) fn object(&self, value: Value) -> Option<&Object> {
        match value {
            Value::Object(id) => self.heap.objects.get(id.0),
            _ => None,
        }
    }

    /// Whether the run, or the clause being evaluated, made this object.
    pub(super) fn is_own(&self, value: Value) -> bool {
        let first = self.clause_objects.unwrap_or(self.first_own_object);
        matches!(value, Value::Object(id) if id.0 >= first && !self.heap.objects[id.0].is_hidden)
    }

    pub(super) fn write_to(&mut self, value: Value, site: Site) -> Option<&mut Object> {
        let Value::Object(id) = value else { return None };
        if !self.is_own(value) {
            self.clause_objects.is_none().then_some(())?;
            self.note(Effect::Writes, site);
        }
        self.heap.objects.get_mut(id.0)
    }

    pub(super) fn load_field(
        &mut self,
        holder: Option<Value>,
        id: FieldId,
        site: Site,
    ) -> Option<Value> {
        let field = &self.program[id];
        let (stored, is_new, is_hidden) = match holder {
            Some(value @ Value::Object(_)) => {
                let object = self.object(value)?;
                (object.fields.get(&id), object.is_made, object.is_hidden)
            }
            Some(Value::Null) if field.home == Home::Record => (None, true, false),
            Some(Value::Unknown) if field.home == Home::Record => (None, false, true),
            Some(_) => return None,
            None => (self.heap.statics.get(&id), false, self.statics_are_hidden),
        };
        let stored = stored.copied();
        if holder.is_none() && !field.is_readonly {
            self.note(Effect::ReadsStatic, site);
        }
        let zero = Value::zero(self.program[field.ty].sort);
        Some(match (stored, field.at_entry) {
            (Some(value), _) => value,
            _ if is_new => zero,
            _ if is_hidden => Value::Unknown,
            (_, EntryValue::Free) if holder.is_none() && self.statics_are_open => Value::Unknown,
            (_, EntryValue::Free) => zero,
            (_, EntryValue::Hidden) => Value::Unknown,
            (_, EntryValue::Created { length }) => {
                let length = length.map_or(Value::Unknown, Value::Integer);
                let created =
                    self.heap.add(Object { is_hidden: true, ..Object::new(field.ty, length) });
                match holder {
                    Some(Value::Object(index)) => {
                        self.heap.objects[index.0].fields.insert(id, created)
                    }
                    _ => self.heap.statics.insert(id, created),
                };
                created
            }
        })
    }
}
