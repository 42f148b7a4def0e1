//! A type or a static member is named through a new `using` directive.

use sharpgate_csharp::details::Mark;
use sharpgate_csharp::syntax::{Node, SyntaxTree};

use super::Site;
use super::form::{File, Form};
use super::layout::{between, is_one_line, with_documentation};
use super::names::FreshNames;
use super::qualifiers::unqualify;
use super::survey::last_identifier;

/// `Math.Abs(n)` becomes `MathAlias.Abs(n)`, under `using MathAlias = global::System.Math;`.
pub(super) const USING_ALIAS: Form = Form {
    key: "using-alias",
    needs: "name of a type that the top of the file can name too",
    is_respelling: true,
    since: 200,
    find: aliases,
};

/// `Math.Abs(n)` becomes `Abs(n)`, under `using static global::System.Math;`.
pub(super) const USING_STATIC: Form = Form {
    key: "using-static",
    needs: "static member whose type can be imported without a clash",
    is_respelling: true,
    since: 600,
    find: static_imports,
};

fn aliases(file: &File<'_>) -> Vec<Site> {
    let Some(directives) = Directives::of(file.survey.tree) else { return Vec::new() };
    let mut names = FreshNames::new(file.survey.tree);
    let sites = file.nodes().filter_map(|name| {
        let target = import(file, name)?;
        // An alias would lose the `?` of a type argument.
        if name.text().contains('?') || !is_one_line(name.text()) {
            return None;
        }
        let stem = last_identifier(name).unwrap_or(name).identifier();
        let alias = names.take(&format!("{stem}Alias"));
        let site = Site::at(name.span()).replace(name.span(), &alias);
        Some(directives.add(site, &format!("using {alias} = {target};")))
    });
    sites.collect()
}

fn static_imports(file: &File<'_>) -> Vec<Site> {
    let Some(directives) = Directives::of(file.survey.tree) else { return Vec::new() };
    let accesses = file.nodes_of_kind("member_access_expression");
    let sites =
        accesses.filter(|&it| file.survey.is_marked(it, Mark::Importable)).filter_map(|it| {
            let owner = import(file, it.field("expression")?)?;
            // Two types may have members of one name.
            Some(directives.add(unqualify(it)?, &format!("using static {owner};")).solitary())
        });
    sites.collect()
}

fn import<'a>(file: &File<'a>, name: Node<'_>) -> Option<&'a String> {
    let is_name = matches!(
        name.kind(),
        "identifier"
            | "generic_name"
            | "qualified_name"
            | "member_access_expression"
            | "predefined_type"
    );
    file.survey.details?.imports.get(&name.span()).filter(|_| is_name)
}

/// Where a directive can go without moving any code to another line.
struct Directives {
    offset: u32,
    follows_another: bool,
}

impl Directives {
    fn of(tree: &SyntaxTree) -> Option<Self> {
        let mut top = tree.root().children();
        let last =
            top.rfind(|it| matches!(it.kind(), "using_directive" | "extern_alias_directive"));
        let offset = match last {
            Some(directive) => directive.span().end,
            None => with_documentation(tree.root().children().next()?)?.start,
        };
        Some(Self { offset, follows_another: last.is_some() })
    }

    fn add(&self, site: Site, directive: &str) -> Site {
        let text = if self.follows_another { [" ", directive] } else { [directive, " "] };
        site.after(between(self.offset, self.offset), text.concat())
    }
}
