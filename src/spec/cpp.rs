//! A spec as a validator in C++, which a judge can run in place of firedrill.

use std::fmt::{Display, Write};

use super::expr::{Expr, Int, Op, Test};
use super::model::{Block, GraphClass, Item, Kind, Model, Quota, Shape, SourceId, TableId, VarId};
use super::points::Figure;
use crate::cpp::literal;
use crate::input::Framing;

pub fn validator(model: &Model) -> String {
    let mut code = Code {
        model,
        text: include_str!("validator.cpp").to_owned(),
        depth: 0,
    };
    code.block("void read_case()", |code| {
        let tables = model.tables.iter().map(|table| {
            format!(
                "{{{}, {}, {{0}}, {{}}, {{}}}}",
                table.parent,
                table.first.is_some()
            )
        });
        code.line(format!("tables = {};", list(tables)));
        code.line(format!(
            "columns = {};",
            list(
                model
                    .vars
                    .iter()
                    .map(|var| format!("{{{}, {{}}}}", var.table))
            )
        ));
        code.line("Place p = ROOT;");
        code.line("(void)p;");
        code.read_blocks(&model.body);
    });
    code.line("");
    code.block("void check_case()", Code::check_case);
    code.line("");
    code.block("int main()", Code::main);
    code.text
}

struct Code<'a> {
    model: &'a Model,
    text: String,
    depth: usize,
}

impl Code<'_> {
    fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.text, "{}{line}", "    ".repeat(self.depth));
    }

    fn block(&mut self, head: impl Display, body: impl FnOnce(&mut Self)) {
        self.line(format!("{head} {{"));
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line("}");
    }

    fn require(&mut self, test: impl Display, source: SourceId) {
        let rule = literal(format!(
            "this breaks {}",
            self.model.sources[source].quoted()
        ));
        self.line(format!("require({test}, {rule});"));
    }

    fn rows(&self, table: TableId) -> String {
        let own = &self.model.tables[table];
        format!(
            "rows({table}, p, {}, {})",
            expr(&own.count),
            own.first.as_ref().map_or(integer(0), expr)
        )
    }

    fn for_rows(&mut self, table: TableId, body: impl FnOnce(&mut Self)) {
        self.block(format!("for (Place row : {})", self.rows(table)), |code| {
            code.line("Place p = row;");
            code.line("(void)p;");
            body(code);
        });
    }

    fn read_blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Repeat(table, body) => {
                    self.for_rows(*table, |code| code.read_blocks(body));
                    continue;
                }
                Block::Line(items) => self.read_items(items),
                Block::Choice(kind, forms) => {
                    self.read_items(&[Item::Value(*kind)]);
                    forms.iter().for_each(|(table, items)| {
                        self.for_rows(*table, |code| code.read_items(items))
                    });
                }
            }
            self.line("end_line();");
        }
    }

    fn read_items(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Fixed(word) => self.line(format!("one_of({{string({})}});", literal(word))),
                Item::Row(table, items) => self.for_rows(*table, |code| code.read_items(items)),
                Item::Value(var) => {
                    let read = match &self.model.vars[*var].kind {
                        Kind::Word(words) | Kind::Form(words) => format!(
                            "one_of({})",
                            list(
                                words
                                    .iter()
                                    .map(|word| format!("string({})", literal(word)))
                            )
                        ),
                        Kind::Number { decimals } => format!("number({decimals})"),
                        _ => unreachable!("the layout has no such value"),
                    };
                    self.line(format!("store({var}, {read});"));
                }
                Item::Text(var, length) => self.block("", |code| {
                    let alphabet = code.alphabet(*var);
                    code.line(format!(
                        "string letters = word({});",
                        if alphabet.contains(' ') {
                            "\"\\n\""
                        } else {
                            ""
                        }
                    ));
                    length.inspect(|length| code.line(format!("store({length}, letters.size());")));
                    code.line(format!(
                        "store_letters({var}, {alphabet}, letters, {}.size());",
                        code.rows(code.model.table_of(*var))
                    ));
                }),
            }
        }
    }

    fn alphabet(&self, var: VarId) -> String {
        match &self.model.vars[var].kind {
            Kind::Letter(alphabet) => literal(alphabet),
            _ => unreachable!("a string is made of letters"),
        }
    }

    fn check_case(&mut self) {
        let model = self.model;
        let each = |table: TableId| format!("for (Place p : below(ROOT, {table}))");
        for (var, own) in model.vars.iter().enumerate() {
            if let Kind::Sum { over, term } = &own.kind {
                self.block(
                    format!("for (Place owner : below(ROOT, {}))", own.table),
                    |code| {
                        code.line("Value sum;");
                        code.line(format!(
                            "for (Place p : below(owner, {over})) sum = Add(sum, Value({}.is));",
                            expr(term)
                        ));
                        code.line(format!("store({var}, sum.is);"));
                    },
                );
            }
        }
        for rule in &model.rules {
            self.block(each(rule.table), |code| {
                code.require(code.test(&rule.test), rule.source)
            });
        }
        for property in &model.properties {
            let rows = format!("below(p, {})", property.table);
            self.block(each(property.within), |code| {
                let test = match &property.shape {
                    Shape::Distinct(vars) => format!("are_distinct({}, {rows})", list(vars)),
                    Shape::Sorted(var, order) => format!(
                        "are_sorted({var}, {}, {}, {rows})",
                        if order.descending { -1 } else { 1 },
                        u8::from(order.strict)
                    ),
                    Shape::Balanced(var) => format!("are_balanced({var}, {rows})"),
                    Shape::Quota(var, Quota::Each { values, times }) => {
                        let ends: Vec<_> = values.iter().chain(times).map(expr).collect();
                        format!("has_each({var}, {}, {rows})", ends.join(", "))
                    }
                    Shape::Quota(var, Quota::Shared(earlier, sharing)) => {
                        format!("Shares{sharing:?}(tally({var}), tally({earlier}))")
                    }
                    Shape::Points([x, y], Figure::NoThreeOnALine) => {
                        format!("no_three_on_a_line(points({x}, {y}, {rows}))")
                    }
                    Shape::Points([x, y], Figure::Convex { clockwise }) => {
                        format!("is_convex({clockwise}, points({x}, {y}, {rows}))")
                    }
                    Shape::Graph(graph) => {
                        code.line("vector<Int> ends;");
                        code.block(format!("for (Place edge : {rows})"), |code| {
                            code.line("Place p = edge;");
                            for end in &graph.ends {
                                code.line(format!(
                                    "ends.push_back({}.is);",
                                    expr(&end.clone().plus(-graph.first_vertex))
                                ));
                            }
                        });
                        let GraphClass {
                            directed,
                            simple,
                            connected,
                            acyclic,
                            bipartite,
                            rooted,
                            from_first,
                            to_first,
                            most_degree,
                            ..
                        } = graph.class;
                        format!(
                            "is_graph({}, {}u, {}.is, ends)",
                            list([
                                directed, simple, connected, acyclic, bipartite, rooted,
                                from_first, to_first
                            ]),
                            most_degree.unwrap_or(usize::MAX),
                            expr(&graph.vertices)
                        )
                    }
                };
                code.require(test, property.source);
            });
        }
    }

    fn test(&self, test: &Test) -> String {
        let each = |tests: &[Test], join| {
            format!(
                "({})",
                tests
                    .iter()
                    .map(|test| self.test(test))
                    .collect::<Vec<_>>()
                    .join(join)
            )
        };
        let text = |var: &VarId| format!("text({var}, {}, p)", self.alphabet(*var));
        match test {
            Test::Compare(left, cmp, right) => format!("{cmp:?}({}, {})", expr(left), expr(right)),
            Test::Prime(number) => format!("is_prime({})", expr(number)),
            Test::SameText(a, b, same) => format!(
                "({} {} {})",
                text(a),
                if *same { "==" } else { "!=" },
                text(b)
            ),
            Test::All(tests) => each(tests, " && "),
            Test::Any(tests) => each(tests, " || "),
        }
    }

    fn main(&mut self) {
        let model = self.model;
        self.line("ios::sync_with_stdio(false);");
        self.line("input.assign(istreambuf_iterator<char>(cin), istreambuf_iterator<char>());");
        self.line(format!(
            "const string closing = {};",
            literal(model.framing.closing())
        ));
        self.line(format!("vector<Value> totals({});", model.totals.len()));
        self.line("Int cases = 0;");
        let has_more = match &model.framing {
            Framing::One => "cases < 1",
            Framing::Count => {
                self.line("Int promised = number(0);");
                self.line("end_line();");
                "cases < promised"
            }
            Framing::Sentinel(_) => "input.compare(at, closing.size(), closing) != 0",
            Framing::EndOfFile => "at < input.size()",
        };
        self.block(format!("for (; {has_more}; cases++)"), |code| {
            code.line("read_case();");
            code.line("check_case();");
            for (at, total) in model.totals.iter().enumerate() {
                code.block("", |code| {
                    code.line("Place p = ROOT;");
                    code.line(format!(
                        "totals[{at}] = Add(totals[{at}], {});",
                        expr(&total.term)
                    ));
                    code.require(
                        format!("totals[{at}].is <= {}", integer(total.most)),
                        total.source,
                    );
                });
            }
        });
        self.line("require(at + closing.size() == input.size(), \"the input goes on after its last line\");");
        self.line(format!(
            "require({} <= cases && cases <= {}, \"the number of cases is wrong\");",
            integer(model.cases.low),
            integer(model.cases.high)
        ));
        self.line("return 42;");
    }
}

fn expr(expr: &Expr) -> String {
    let integers = |values: &[Int]| {
        format!(
            "vector<Int>{}",
            list(values.iter().map(|&value| integer(value)))
        )
    };
    match expr {
        Expr::Const(value) => format!("Value({})", integer(*value)),
        Expr::Var(var) => format!("value({var}, p)"),
        Expr::Index(table) => format!("subscript({table}, p)"),
        Expr::At(var, subscripts) => format!(
            "value_at({var}, {}, p)",
            list(subscripts.iter().map(self::expr))
        ),
        Expr::Abs(inner) => format!("Abs({})", self::expr(inner)),
        Expr::Binary(Op::Holds(cmp), left, right) => {
            format!(
                "Holds({cmp:?}, {}, {})",
                self::expr(left),
                self::expr(right)
            )
        }
        Expr::Binary(op, left, right) => {
            format!("{op:?}({}, {})", self::expr(left), self::expr(right))
        }
        Expr::In(inner, values) => format!("among({}, {})", self::expr(inner), integers(values)),
        Expr::Lookup(inner, values) => {
            format!("look_up({}, {})", self::expr(inner), integers(values))
        }
    }
}

/// C++ has no literal of more than 64 bits.
fn integer(value: Int) -> String {
    const BASE: Int = 10_i128.pow(18);
    match value.unsigned_abs() <= BASE as u128 {
        true => value.to_string(),
        false => format!(
            "(Int({}) * {BASE} + {})",
            integer(value / BASE),
            value % BASE
        ),
    }
}

fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!(
        "{{{}}}",
        items
            .into_iter()
            .map(|item| item.to_string())
            .collect::<Vec<_>>()
            .join(", ")
    )
}
