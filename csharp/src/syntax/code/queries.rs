//! Query expressions.

use super::{Parsed, Parser};

impl Parser<'_> {
    pub(super) fn at_query_keyword(&self) -> bool {
        self.in_query && {
            let word = self.word(0);
            matches!(word, "from" | "where" | "let" | "join" | "on" | "equals" | "into" | "select")
                || matches!(word, "group" | "by" | "orderby" | "ascending" | "descending")
        }
    }

    pub(super) fn at_query(&mut self) -> Parsed<bool> {
        self.look_ahead(|p| {
            p.skip(1);
            Ok((p.at("identifier") && p.kind(1) == "in") || p.at_typed_name(&["in"])?)
        })
    }

    pub(super) fn query(&mut self) -> Parsed {
        let outer = std::mem::replace(&mut self.in_query, true);
        let outcome = self.node("query_expression", |p| {
            loop {
                while !p.query_clause()? {}
                if !p.eat_word("into") {
                    return Ok(());
                }
                p.declared_name()?;
            }
        });
        self.in_query = outer;
        outcome
    }

    /// Returns whether the clause ends the query's body.
    fn query_clause(&mut self) -> Parsed<bool> {
        let (kind, keyword, rest): (_, _, fn(&mut Self) -> Parsed) = match self.word(0) {
            "from" => ("from_clause", "from", Self::range_variable),
            "where" => ("where_clause", "where", Self::expression),
            "join" => ("join_clause", "join", Self::join),
            "orderby" => ("order_by_clause", "orderby", |p| p.separated(Self::ordering)),
            "let" => ("let_clause", "let", |p| {
                p.declared_name()?;
                p.keyword_and_expression("=")
            }),
            "select" => ("select_clause", "select", Self::expression),
            "group" => ("group_clause", "group", |p| {
                p.expression()?;
                p.keyword_and_expression("by")
            }),
            _ => return Err(self.expected("`select` or `group`")),
        };
        self.node(kind, |p| {
            p.take_as(keyword, 1);
            rest(p)
        })?;
        Ok(matches!(keyword, "select" | "group"))
    }

    pub(super) fn keyword_and_expression(&mut self, keyword: &'static str) -> Parsed {
        self.expect(keyword)?;
        self.expression()
    }

    fn range_variable(&mut self) -> Parsed {
        if self.kind(1) != "in" {
            self.type_field()?;
        }
        self.declared_name()?;
        self.keyword_and_expression("in")
    }

    fn join(&mut self) -> Parsed {
        self.range_variable()?;
        self.keyword_and_expression("on")?;
        self.keyword_and_expression("equals")?;
        if self.word(0) != "into" {
            return Ok(());
        }
        self.node("join_into_clause", |p| {
            p.expect("into")?;
            p.declared_name()
        })
    }

    fn ordering(&mut self) -> Parsed {
        self.expression()?;
        if !self.eat_word("ascending") {
            self.eat_word("descending");
        }
        Ok(())
    }
}
