//! Prints a program as compact C#, and notes where each claim stands.

mod expression;
mod literal;
mod statement;

use super::tree::{Constraint, Effect, Method, Record, RecordKind, Role, Statement};
use super::{Program, Type};
use crate::claims::{Claim, ClaimKind, Site};

/// A printed program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// ASCII, with LF line ends.
    pub text: String,
    /// Every claim that the text makes, in the order of their positions.
    pub claims: Vec<Claim>,
}

pub(super) struct Printer<'a> {
    program: &'a Program,
    method: &'a Method,
    text: String,
    claims: Vec<Claim>,
    indent: usize,
    /// The current line's number and the offset at which it starts.
    line: (usize, usize),
}

impl<'a> Printer<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let text = String::with_capacity(2048);
        Self { program, method: program.entry(), text, claims: Vec::new(), indent: 0, line: (1, 0) }
    }

    pub(super) fn type_name(mut self, ty: Type) -> String {
        self.ty(ty);
        self.text
    }

    pub(super) fn source(mut self) -> Source {
        let (tree, usage) = (&self.program.tree, &self.program.usage);
        if usage.names_exceptions {
            self.put("using System;");
        }
        if usage.has_contracts {
            self.line().put("using SharpProof.Attributes;");
        }
        for (id, enumeration) in
            tree.enums.iter().enumerate().filter(|(id, _)| usage.enums.has(*id))
        {
            self.line().put("public enum ").name('E', id).put(" : ");
            self.ty(Type::Integer(enumeration.underlying)).put(" {");
            for (index, &value) in enumeration.members.iter().enumerate() {
                self.put(if index == 0 { " " } else { ", " })
                    .name('K', index)
                    .put(" = ")
                    .decimal(value);
            }
            self.put(" }");
        }
        for (id, record) in tree.records.iter().enumerate().filter(|(id, _)| usage.records.has(*id))
        {
            self.record(id, record);
        }
        self.line().put("public static class ").put(Program::CLASS).open();
        for (id, field) in tree.statics.iter().enumerate().filter(|(id, _)| usage.statics.has(*id))
        {
            self.line().put(if field.value.is_some() { "public const " } else { "public static " });
            self.ty(field.ty).put(" ").name('S', id).initializer(field.ty, field.value).put(";");
        }
        self.methods(|role| matches!(role, Role::Static | Role::Overload(_)));
        self.close().put("\n");
        Source { text: self.text, claims: self.claims }
    }

    fn record(&mut self, id: usize, record: &Record) {
        let (tree, usage) = (&self.program.tree, &self.program.usage);
        self.line().put(match record.kind {
            RecordKind::Class => "public class ",
            RecordKind::SealedClass => "public sealed class ",
            RecordKind::Struct => "public struct ",
        });
        self.name('T', id).put(" {");
        for (index, field) in
            record.fields.iter().enumerate().filter(|(index, _)| usage.fields[id].has(*index))
        {
            self.put(" public ").ty(field.ty).put(" ").name('F', index);
            self.initializer(field.ty, field.value).put(";");
        }
        let has =
            |role| tree.methods.iter().zip(&usage.methods).any(|(m, &used)| used && m.role == role);
        let (constructor, instance) = (Role::Constructor(id as u8), Role::Instance(id as u8));
        if has(constructor) && record.kind != RecordKind::Struct {
            self.put(" public ").name('T', id).put("() { }");
        }
        if has(constructor) || has(instance) {
            self.indent += 1;
            self.methods(|role| role == constructor || role == instance);
            self.close();
        } else {
            self.put(" }");
        }
    }

    fn methods(&mut self, belongs: impl Fn(Role) -> bool) {
        let program = self.program;
        for (index, method) in program.tree.methods.iter().enumerate() {
            if program.usage.methods[index] && belongs(method.role) {
                self.method = method;
                self.attributes();
                self.header(index);
                self.body();
            }
        }
    }

    fn attributes(&mut self) {
        let contract = &self.method.contract;
        for (index, effect) in contract.effects.iter().enumerate() {
            self.line().put("[").claim(Site::Effect(index), ClaimKind::of(effect));
            match effect {
                Effect::Pure => self.put("EnforcePure"),
                Effect::ZeroAllocations => self.put("ZeroAllocations"),
                Effect::DoesNotThrow => self.put("DoesNotThrow"),
                Effect::AllowedExceptions(allowed) => {
                    self.put("AllowedExceptions(").list(allowed, |printer, exception| {
                        printer.put("typeof(").put(exception.name()).put(")");
                    });
                    self.put(")")
                }
                Effect::AllowedCapabilities { synchronization } => {
                    self.put("AllowedCapabilities(SharpProofCapability.");
                    self.put(if *synchronization { "Synchronization)" } else { "None)" })
                }
            };
            self.put("]");
        }
        if let Some(constraint) = &contract.result {
            self.line().put("[return: ").claim(Site::ReturnAttribute, ClaimKind::Postcondition);
            self.constraint(constraint).put("]");
        }
    }

    fn header(&mut self, index: usize) {
        let method = self.method;
        match method.role {
            Role::Constructor(_) => self.line().put("public "),
            Role::Instance(_) => self.line().put("public ").ty(method.returns).put(" "),
            _ => self.line().put("public static ").ty(method.returns).put(" "),
        };
        self.method_name(index).put("(").list(&method.parameters, |printer, parameter| {
            if let Some(constraint) = &parameter.constraint {
                printer.put("[").constraint(constraint).put("] ");
            }
            printer.put(if parameter.by_ref { "ref " } else { "" }).ty(parameter.ty).put(" ");
            printer
                .name('v', parameter.variable.into())
                .initializer(parameter.ty, parameter.default);
        });
        self.put(")");
    }

    fn body(&mut self) {
        let Method { contract, body, .. } = self.method;
        let has_clauses = !contract.requires.is_empty() || !contract.ensures.is_empty();
        match body.as_slice() {
            [] if !has_clauses => self.put(" { }"),
            [Statement::Return(Some(only)) | Statement::Expression(only)] if !has_clauses => {
                self.put(" => ").expression(only).put(";")
            }
            _ => self.open().clauses().statements(body).close(),
        };
    }

    fn clauses(&mut self) -> &mut Self {
        let contract = &self.method.contract;
        for clause in &contract.requires {
            self.line().put("Contract.Requires(").expression(clause).put(");");
        }
        for (index, clause) in contract.ensures.iter().enumerate() {
            self.line().claim(Site::Ensures(index), ClaimKind::Postcondition);
            self.put("Contract.Ensures(").expression(clause).put(");");
        }
        self
    }

    fn constraint(&mut self, constraint: &Constraint) -> &mut Self {
        match constraint {
            Constraint::NotNull => self.put("NotNull"),
            Constraint::Positive => self.put("Positive"),
            Constraint::InRange(limits) => self
                .put("InRange(")
                .decimal(limits[0].value)
                .put(", ")
                .decimal(limits[1].value)
                .put(")"),
        }
    }

    fn initializer(&mut self, ty: Type, value: Option<i128>) -> &mut Self {
        match value {
            Some(value) => self.put(" = ").converted_constant(ty, value),
            None => self,
        }
    }

    fn method_name(&mut self, index: usize) -> &mut Self {
        let methods = &self.program.tree.methods;
        match methods[index].role {
            _ if index + 1 == methods.len() => self.put(Program::ENTRY),
            Role::Overload(family) => self.name('O', family),
            Role::Constructor(id) => self.name('T', id.into()),
            Role::Static | Role::Instance(_) => self.name('M', index),
        }
    }

    fn claim(&mut self, site: Site, kind: ClaimKind) -> &mut Self {
        self.claims.push(Claim {
            site,
            kind,
            method: Program::ENTRY,
            line: self.line.0,
            column: self.text.len() - self.line.1 + 1,
            promised: crate::claims::is_promised(self.program, kind),
        });
        self
    }

    fn put(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    fn name(&mut self, prefix: char, number: usize) -> &mut Self {
        self.text.push(prefix);
        self.decimal(number as i128)
    }

    fn list<T>(&mut self, items: &[T], mut print: impl FnMut(&mut Self, &T)) -> &mut Self {
        for (index, item) in items.iter().enumerate() {
            print(self.put(if index == 0 { "" } else { ", " }), item);
        }
        self
    }

    /// Starts a line.
    fn line(&mut self) -> &mut Self {
        if !self.text.is_empty() {
            self.text.push('\n');
            self.line = (self.line.0 + 1, self.text.len());
        }
        for _ in 0..self.indent {
            self.put("  ");
        }
        self
    }

    fn open(&mut self) -> &mut Self {
        self.indent += 1;
        self.put(" {")
    }

    fn close(&mut self) -> &mut Self {
        self.indent -= 1;
        self.line().put("}")
    }
}
