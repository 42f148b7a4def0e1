//! Decides which symbols can be renamed, and renames them.

use std::collections::BTreeMap;

use sharpgate_csharp::facts::{Symbol, SymbolKind};
use sharpgate_csharp::syntax::{Node, SyntaxTree};

use super::Site;
use super::names::{FreshNames, is_contextual_keyword, is_listed};
use super::pins::Pins;
use super::survey::{Survey, is_member, is_type_declaration, is_variable};
use super::verbatim::Verbatim;

/// Members that the compiler or the runtime finds by name.
const FOUND_BY_NAME: &str = "Main Finalize ToString Equals GetHashCode PrintMembers Deconstruct \
    Dispose DisposeAsync Add GetEnumerator GetAsyncEnumerator MoveNext MoveNextAsync Current \
    Length Count Slice GetPinnableReference GetAwaiter IsCompleted GetResult OnCompleted \
    UnsafeOnCompleted Create Start Task SetResult SetException SetStateMachine AwaitOnCompleted \
    AwaitUnsafeOnCompleted AppendLiteral AppendFormatted Cast Select SelectMany Where Join \
    GroupJoin GroupBy OrderBy OrderByDescending ThenBy ThenByDescending";

/// A symbol, or all the overloads of a method, with every identifier that names it.
pub(super) struct Renamable<'a> {
    pub declaration: Node<'a>,
    pub mentions: Vec<Node<'a>>,
}

/// In the order of their first mentions.
pub(super) fn renamable<'a>(survey: &Survey<'a>, standalone: bool) -> Vec<Renamable<'a>> {
    let verbatim = Verbatim::new(survey);
    let judge = Judge { survey, pins: Pins::new(survey, &verbatim), verbatim, standalone };
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for name in survey.identifiers() {
        if let Some(symbol) = survey.symbol(name) {
            let scope = symbol.declaration.filter(|_| is_variable(symbol)).map(|it| it.name);
            groups.entry((&symbol.full_name, scope)).or_default().push((name, symbol));
        }
    }
    let mut found: Vec<_> = groups.into_values().filter_map(|group| judge.admit(&group)).collect();
    found.sort_by_key(|symbol| symbol.mentions[0].span());
    found
}

/// Equal names get equal new names, and different ones different, so that hiding and overloading
/// stay as they were.
pub(super) fn rename(
    tree: &SyntaxTree,
    symbols: Vec<Renamable<'_>>,
    stem: impl Fn(&str) -> String,
) -> Vec<Site> {
    let mut fresh = FreshNames::new(tree);
    let mut new_names = BTreeMap::new();
    let sites = symbols.into_iter().map(|symbol| {
        let old = symbol.mentions[0].identifier();
        let new = new_names.entry(old).or_insert_with_key(|old| fresh.take(&stem(old)));
        let site = Site::at(symbol.declaration.span());
        symbol.mentions.iter().fold(site, |site, name| site.replace(name.span(), new.as_str()))
    });
    sites.collect()
}

struct Judge<'s, 'a> {
    survey: &'s Survey<'a>,
    pins: Pins,
    verbatim: Verbatim,
    standalone: bool,
}

impl<'a> Judge<'_, 'a> {
    fn admit(&self, group: &[(Node<'a>, &Symbol)]) -> Option<Renamable<'a>> {
        let mut declarations = BTreeMap::new();
        let name = group[0].0.identifier();
        for &(mention, symbol) in group {
            // An alias, or `[Foo]` for `FooAttribute`, names the symbol by another word.
            if mention.identifier() != name {
                return None;
            }
            declarations.insert(symbol, self.survey.declaration(symbol)?);
        }
        let all_free = declarations.iter().all(|(symbol, &node)| self.is_free(symbol, node, &name));
        (all_free && !is_contextual_keyword(&name)).then(|| Renamable {
            declaration: declarations[group[0].1],
            mentions: group.iter().map(|&(mention, _)| mention).collect(),
        })
    }

    fn is_free(&self, symbol: &Symbol, declaration: Node<'_>, name: &str) -> bool {
        if is_variable(symbol) {
            return !self.pins.holds_variable(name, declaration)
                && (symbol.kind == SymbolKind::Local || self.is_free_parameter(declaration, name));
        }
        // The compiler and the verifier know some types by their full names.
        let root = symbol.full_name.split('.').next().unwrap_or_default();
        if self.pins.holds(name) || is_listed("System Microsoft SharpProof", root) {
            return false;
        }
        match symbol.kind {
            SymbolKind::Type => self.is_free_type(declaration, name),
            SymbolKind::Method | SymbolKind::Property | SymbolKind::Field => {
                let member = match declaration.kind() {
                    "variable_declarator" => declaration.ancestors().nth(1),
                    _ => Some(declaration),
                };
                !is_listed(FOUND_BY_NAME, name) && member.is_some_and(|it| self.is_free_member(it))
            }
            _ => false,
        }
    }

    fn is_free_parameter(&self, parameter: Node<'_>, name: &str) -> bool {
        let Some(function) = parameter.ancestors().nth(1) else { return false };
        if !is_member(function) {
            // Those of a record are also its properties.
            return matches!(function.kind(), "local_function_statement" | "lambda_expression");
        }
        // Which declaration an argument's name belongs to depends on the receiver's type.
        let shared = is_polymorphic(function) && self.pins.names_an_argument(name);
        self.sees_every_use(function)
            && !function.has_modifier("partial")
            && !shared
            && !self.has_foreign_attribute(function)
            && !self.has_foreign_attribute(parameter)
    }

    fn is_free_type(&self, declaration: Node<'_>, name: &str) -> bool {
        // The name of an instance's type shows in `ToString()`, and includes its outer types.
        let has_instances = !declaration.has_modifier("static")
            || declaration.field("body").is_some_and(|it| it.children().any(is_type_declaration));
        let name_matters = name.ends_with("Attribute")
            || self.has_foreign_attribute(declaration)
            || (has_instances && (!self.standalone || self.pins.objects_may_be_inspected()));
        self.sees_every_use(declaration) && !declaration.has_modifier("partial") && !name_matters
    }

    fn is_free_member(&self, member: Node<'_>) -> bool {
        let Some(owner) = member.ancestors().nth(1).filter(|_| is_member(member)) else {
            return false;
        };
        let Some(owner_name) = owner.field("name").map(Node::identifier) else { return false };
        let is_public = member.has_modifier("public");
        // A public member may implement an interface, even for another part or a derived class.
        let may_implement = is_public
            && (owner.child_of_kind("base_list").is_some()
                || owner.has_modifier("partial")
                || self.pins.is_base_type(&owner_name));
        let may_be_serialized = is_public
            && member.kind() != "method_declaration"
            && !member.has_modifier("static")
            && self.pins.objects_may_be_inspected();
        let may_have_counterpart =
            member.kind() == "method_declaration" && member.tree().text().contains("ContractFor");
        matches!(owner.kind(), "class_declaration" | "struct_declaration")
            && !may_have_counterpart
            && self.sees_every_use(member)
            && !(is_polymorphic(member) || may_implement || may_be_serialized)
            && !["extern", "partial", "new"].iter().any(|word| member.has_modifier(word))
            && !(self.has_foreign_attribute(member) || self.has_foreign_attribute(owner))
            && !self.pins.is_reflected(&owner_name)
            && !self.verbatim.knows_its_place(member.span())
    }

    /// Whether no other file can mention the type or member.
    fn sees_every_use(&self, declaration: Node<'_>) -> bool {
        let owner = declaration.ancestors().nth(1).filter(|&it| is_type_declaration(it));
        let is_open = ["public", "protected", "internal"].map(|it| declaration.has_modifier(it));
        self.standalone
            || (!is_open.contains(&true)
                && owner.is_some_and(|owner| {
                    owner.kind() != "interface_declaration" && !owner.has_modifier("partial")
                }))
    }

    /// Attributes are there for code that looks at names: serializers, test runners, interop.
    fn has_foreign_attribute(&self, declaration: Node<'_>) -> bool {
        let lists = declaration.children_of_kind("attribute_list");
        lists.flat_map(|list| list.children_of_kind("attribute")).any(|attribute| {
            // A `[ContractFor]` companion is matched with its target by member names.
            let name = attribute.field("name");
            !name.is_some_and(|it| {
                self.survey.is_contract_api(it) && !it.text().contains("ContractFor")
            })
        })
    }
}

fn is_polymorphic(member: Node<'_>) -> bool {
    ["virtual", "abstract", "override"].iter().any(|word| member.has_modifier(word))
        || member.child_of_kind("explicit_interface_specifier").is_some()
        || member.ancestors().nth(1).is_some_and(|it| it.kind() == "interface_declaration")
}
