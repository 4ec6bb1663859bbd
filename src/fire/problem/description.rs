//! Reading a problem's description, and refusing one that contradicts itself.

use anyhow::Result;
use toml::Spanned;

use super::tables::{Cases, Description, Header, InputTable, RulesTable, SymbolTable};
use super::{AnswerKind, Goal, Layout, MapProblem, Output, Rules, Symbol, Ties};
use crate::fire::grid::Cell;
use crate::input::Framing;
use crate::toml_file::TomlFile;
use crate::units::Span;

const FORMAT: u32 = 1;
const MAX_SIDE: usize = 100_000;
const MAX_AREA: usize = 25_000_000;
/// The symbols that the rules and the density flags know, in the order of their cell codes.
const ROLES: [&str; 5] = ["floor", "wall", "hazard", "walker", "exit"];

pub fn parse(file: &TomlFile) -> Result<MapProblem> {
    let description: Description = file.parse()?;
    let check = Check(file);
    if let Some(format) = &description.format {
        let why = "this description needs a newer firedrill";
        check.that(*format.get_ref() == FORMAT, format, why)?;
    }
    let id = description.id.get_ref();
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let why = "an id is made of letters, digits, `-` and `_`";
    check.that(
        !id.is_empty() && id.chars().all(plain),
        &description.id,
        why,
    )?;

    let layout = check.layout(&description.input, check.symbols(&description)?)?;
    let why = "every map must have more symbols than the largest map has cells";
    let required = layout
        .symbols()
        .iter()
        .map(|s| s.count.low)
        .fold(0, usize::saturating_add);
    check.that(required <= layout.max_area(), &description.symbols, why)?;
    let rules = description
        .rules
        .as_ref()
        .map(|table| check.rules(table, &layout))
        .transpose()?;
    let hazard_name = description
        .rules
        .as_ref()
        .and_then(|r| r.get_ref().hazard_name.as_ref());
    let mut problem = MapProblem {
        id: id.clone(),
        title: check
            .line(description.title.as_ref())?
            .unwrap_or(id)
            .to_owned(),
        aliases: description.aliases.clone(),
        description: file.text.clone(),
        hazard_name: check.line(hazard_name)?.unwrap_or("fire").to_owned(),
        output: check.output(&description, rules)?,
        layout,
        rules,
        time_limit: description.limits.time.map(|time| time.0),
        memory_limit: description.limits.memory.map(|memory| memory.0),
        samples: Vec::new(),
    };
    for sample in &description.samples.inputs {
        let maps = problem.read(sample.get_ref().as_bytes()).map_err(|error| {
            file.error(
                sample.span(),
                format!("fix or delete this sample: at its {error}"),
            )
        })?;
        let why = "this sample has more cases than the description allows";
        check.that(maps.len() <= problem.layout.legal_cases(), sample, why)?;
        problem.samples.push(problem.layout.write(&maps));
    }
    Ok(problem)
}

struct Check<'a>(&'a TomlFile);

impl Check<'_> {
    fn that<T>(&self, holds: bool, at: &Spanned<T>, why: impl AsRef<str>) -> Result<()> {
        if holds {
            Ok(())
        } else {
            Err(self.0.error(at.span(), why))
        }
    }

    /// Text that is shown in reports, and so may not steer a terminal.
    fn line<'t>(&self, text: Option<&'t Spanned<String>>) -> Result<Option<&'t str>> {
        let Some(text) = text else { return Ok(None) };
        let plain = !text.get_ref().contains(char::is_control);
        self.that(plain, text, "this must be one line of plain text")?;
        Ok(Some(text.get_ref()))
    }

    fn layout(&self, input: &InputTable, symbols: Vec<Symbol>) -> Result<Layout> {
        for side in [&input.rows, &input.cols] {
            let Span { low, high } = *side.get_ref();
            self.that(
                low >= 1 && high <= MAX_SIDE,
                side,
                "a side must lie within 1..100000",
            )?;
        }
        let sides = [*input.rows.get_ref(), *input.cols.get_ref()];
        let why = "the largest map may have 25,000,000 cells";
        self.that(sides[0].high * sides[1].high <= MAX_AREA, &input.cols, why)?;

        let cases = input.cases.get_ref();
        if let Some(max) = &input.max_cases {
            self.that(*max.get_ref() >= 1, max, "max_cases must be at least 1")?;
            let fits = *cases != Cases::One || *max.get_ref() == 1;
            self.that(fits, max, "max_cases contradicts cases = \"one\"")?;
        }
        let cols_first = input.header == Header::ColsRows;
        let mut words = vec!["0".to_owned(); 2];
        if let Some(sentinel) = &input.sentinel {
            self.that(
                *cases == Cases::Sentinel,
                sentinel,
                "this needs cases = \"sentinel\"",
            )?;
            words = sentinel
                .get_ref()
                .split_whitespace()
                .map(str::to_owned)
                .collect();
            let is_side = |word: &str| {
                word.parse()
                    .is_ok_and(|n| sides[cols_first as usize].contains(n))
            };
            let clear = words.first().is_some_and(|word| !is_side(word));
            self.that(
                clear,
                sentinel,
                "a sentinel must start with a word that is no map's size",
            )?;
        }
        let framing = match cases {
            Cases::One => Framing::One,
            Cases::Count => Framing::Count,
            Cases::Sentinel => Framing::Sentinel(words),
            Cases::Eof => Framing::EndOfFile,
        };
        let max_cases = input.max_cases.as_ref().map(|max| *max.get_ref());
        Ok(Layout::new(framing, max_cases, cols_first, sides, symbols))
    }

    fn symbols(&self, description: &Description) -> Result<Vec<Symbol>> {
        let mut entries: Vec<_> = description.symbols.get_ref().iter().collect();
        entries.sort_by_key(|(_, entry)| entry.span().start);
        let mut symbols: Vec<Symbol> = Vec::new();
        for (name, entry) in entries {
            let table = match entry.get_ref().clone() {
                toml::Value::String(symbol) => SymbolTable {
                    symbol,
                    count: None,
                    share: None,
                },
                other => other
                    .try_into()
                    .map_err(|e| self.0.error(entry.span(), e.message()))?,
            };
            let printable = matches!(table.symbol.as_bytes(), [b'!'..=b'~']);
            self.that(printable, entry, "a symbol is one visible ASCII character")?;
            self.that(
                !name.contains(char::is_control),
                entry,
                "a name must be plain text",
            )?;
            let byte = table.symbol.as_bytes()[0];
            if let Some(twin) = symbols.iter().find(|symbol| symbol.byte == byte) {
                let why = format!("`{}` already stands for the {}", table.symbol, twin.name);
                return Err(self.0.error(entry.span(), why));
            }
            let role = ROLES.iter().position(|role| role == name);
            let why = format!("[rules] know only these symbols: {}", ROLES.join(", "));
            self.that(role.is_some() || description.rules.is_none(), entry, why)?;
            let single = matches!(name.as_str(), "walker" | "exit");
            // Without rules, a walker or an exit is a symbol like any other.
            let role = role.filter(|_| !single || description.rules.is_some());
            let cell = Cell(role.unwrap_or(ROLES.len() + symbols.len()) as u8);
            let usual = if single {
                Span::exactly(1)
            } else {
                Span::new(0, usize::MAX)
            };
            let count = table.count.unwrap_or(usual);
            let plain = count == usual && table.share.is_none();
            self.that(
                cell != Cell::FLOOR || plain,
                entry,
                "the floor fills whatever is left",
            )?;
            let followed = (cell != Cell::WALKER || plain) && (cell != Cell::EXIT || count.low > 0);
            let why = "[rules] need exactly one walker, and an exit wherever exits are marked";
            self.that(followed || description.rules.is_none(), entry, why)?;
            symbols.push(Symbol {
                name: name.clone(),
                cell,
                byte,
                count,
                share: table.share,
            });
        }
        symbols.sort_by_key(|symbol| symbol.cell);
        let has_floor = symbols
            .first()
            .is_some_and(|symbol| symbol.cell == Cell::FLOOR);
        self.that(
            has_floor,
            &description.symbols,
            "name the plain cell, as in floor = \".\"",
        )?;
        Ok(symbols)
    }

    fn rules(&self, table: &Spanned<RulesTable>, layout: &Layout) -> Result<Rules> {
        let has = |cell| layout.symbol(cell).is_some();
        self.that(
            has(Cell::WALKER),
            table,
            "[rules] need a `walker` under [symbols]",
        )?;
        let table = table.get_ref();
        let goal = *table.goal.get_ref();
        let why = "goal = \"exit\" and an `exit` under [symbols] go together";
        self.that(has(Cell::EXIT) == (goal == Goal::Exit), &table.goal, why)?;
        let mut rules = Rules {
            goal,
            ties: Ties::default(),
            diagonal: false,
            crosses_walls: table.hazard_crosses_walls,
            enters_exit: false,
        };
        if let Some(directions) = &table.hazard_directions {
            self.that(
                [4, 8].contains(directions.get_ref()),
                directions,
                "this must be 4 or 8",
            )?;
            rules.diagonal = *directions.get_ref() == 8;
        }
        if let Some(enters) = &table.hazard_enters_exit {
            rules.enters_exit = *enters.get_ref();
            self.that(
                !rules.enters_exit || has(Cell::EXIT),
                enters,
                "no exit is marked",
            )?;
        }
        if let Some(ties) = &table.ties {
            rules.ties = *ties.get_ref();
            let why = "there is no tie at the exit unless hazard_enters_exit = true";
            self.that(
                rules.ties != Ties::WalkerAtExit || rules.enters_exit,
                ties,
                why,
            )?;
        }
        Ok(rules)
    }

    fn output(&self, description: &Description, rules: Option<Rules>) -> Result<Output> {
        let (table, rules) = match (&description.output, &description.rules, rules) {
            (Some(table), _, Some(rules)) => (table.get_ref(), rules),
            (Some(table), ..) => return Err(self.0.error(table.span(), "[output] needs [rules]")),
            (_, Some(table), _) => return Err(self.0.error(table.span(), "[rules] need [output]")),
            _ => return Ok(Output::default()),
        };
        let failure = table.failure.get_ref().trim();
        let distinct = !failure.is_empty() && failure != table.success.trim();
        self.that(
            distinct,
            &table.failure,
            "the failure text must tell failure from success",
        )?;
        let mut kind = AnswerKind::default();
        if let Some(answer) = &table.answer {
            kind = *answer.get_ref();
            let why = "a route ends on a cell, so it needs goal = \"border\" or \"exit\"";
            self.that(
                kind == AnswerKind::Minutes || rules.goal != Goal::OffMap,
                answer,
                why,
            )?;
        }
        let (prefix, success) = (table.prefix.clone(), table.success.clone());
        Ok(Output {
            kind,
            prefix,
            success,
            failure: failure.to_owned(),
        })
    }
}
