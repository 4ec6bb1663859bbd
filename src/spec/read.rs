//! Reading an input into cases, strictly or as people save it.

use super::case::{Case, Place};
use super::check::{Breach, check, check_rule};
use super::expr::{Int, LARGEST};
use super::model::{Block, Item, Kind, Model, ROOT, TableId, VarId};
use super::write::value_text;
use crate::escape;
use crate::input::{Frames, Framing, InputError, Position, Scanner, Strictness, words};
use crate::units::{Span, counted};

type Result<T> = std::result::Result<T, InputError>;

/// Reads and checks every case, and hands each to `take`.
pub fn read(
    model: &Model,
    input: &[u8],
    strictness: Strictness,
    mut take: impl FnMut(Case),
) -> Result<()> {
    let mut scanner = Scanner::new(input, strictness);
    let bounds =
        [model.cases.low, model.cases.high].map(|end| end.try_into().unwrap_or(usize::MAX));
    let mut frames = Frames::new(&model.framing, Span::new(bounds[0], bounds[1]));
    let mut totals = vec![0; model.totals.len()];
    while frames.has_more(&mut scanner)? {
        let start = scanner.position;
        if let Framing::Sentinel(closing) = &model.framing {
            let line = scanner.clone().rest_of_line();
            if words(line).eq(closing.iter().map(String::as_bytes)) {
                scanner.word()?;
                return frames.close(&mut scanner, start);
            }
        }
        frames.begin_case(start)?;
        let from = scanner.clone();
        let mut reader = CaseReader::new(model, &mut scanner, None);
        reader.blocks(&model.body, Place::ROOT)?;
        let mut case = reader.case;
        (model.inputs().end..model.vars.len()).for_each(|var| case.add_up(model, var));
        check(model, &case).map_err(|breach| {
            locate(model, &case, &breach, from).error(describe(model, &case, &breach))
        })?;
        for (sum, total) in totals.iter_mut().zip(&model.totals) {
            *sum += total.term.value(model, &case, Place::ROOT).unwrap_or(0);
            if *sum > total.most {
                let rule = rule_name(model, total.source);
                return Err(start.error(format!(
                    "with this case the sum is {sum}, which breaks {rule}"
                )));
            }
        }
        take(case);
    }
    Ok(())
}

/// Where the last value that `breach` is about stands. Positions are not kept, so it reads the case again.
fn locate(model: &Model, case: &Case, breach: &Breach, mut scanner: Scanner<&[u8]>) -> Position {
    let start = scanner.position;
    let wanted = breach.vars.iter().rev().find_map(|&var| {
        let table = model.table_of(var);
        let row = match model.vars[var].kind {
            Kind::Sum { .. } => return None,
            _ if model.is_under(breach.place.table, table) => {
                case.above(model, breach.place, table).row
            }
            _ if model.is_under(table, breach.place.table) => {
                case.below(model, breach.place, table).start
            }
            _ => return None,
        };
        Some((var, row))
    });
    match CaseReader::new(model, &mut scanner, wanted).blocks(&model.body, Place::ROOT) {
        Err(found) => Position {
            line: found.line,
            column: found.column,
        },
        Ok(()) => start,
    }
}

fn rule_name(model: &Model, source: usize) -> String {
    match &model.sources[source] {
        line if line.number == 0 => format!("{} {}", line.file, line.quoted()),
        line => format!("{} (line {} of the spec)", line.quoted(), line.number),
    }
}

fn describe(model: &Model, case: &Case, breach: &Breach) -> String {
    let value = |&var: &VarId| {
        let own = &model.vars[var];
        model
            .is_under(breach.place.table, own.table)
            .then_some(())?;
        let place = case.above(model, breach.place, own.table);
        let subscripts = model.dimensions(own.table).into_iter();
        let subscripts =
            subscripts.filter_map(|list| case.subscript(model, case.above(model, place, list)));
        let subscripts: String = subscripts
            .map(|subscript| format!("[{subscript}]"))
            .collect();
        let value = value_text(&own.kind, case.get(var, place.row)?);
        Some(format!(
            "{}{subscripts} = {}",
            own.name,
            escape::visible(value.as_bytes())
        ))
    };
    let values: Vec<String> = breach.vars.iter().filter_map(value).collect();
    let rule = rule_name(model, breach.source);
    match (breach.detail, values.join(", ")) {
        (Some(detail), _) => format!("{detail}, which breaks {rule}"),
        (None, values) if values.is_empty() => format!("this breaks {rule}"),
        (None, values) => format!("{values}, which breaks {rule}"),
    }
}

struct CaseReader<'a, 'i> {
    model: &'a Model,
    scanner: &'a mut Scanner<&'i [u8]>,
    case: Case,
    at_line_start: bool,
    /// A variable and a row at which to stop with an error, which tells their position.
    wanted: Option<(VarId, usize)>,
}

impl<'a, 'i> CaseReader<'a, 'i> {
    fn new(
        model: &'a Model,
        scanner: &'a mut Scanner<&'i [u8]>,
        wanted: Option<(VarId, usize)>,
    ) -> Self {
        Self {
            model,
            scanner,
            case: Case::empty(model),
            at_line_start: true,
            wanted,
        }
    }

    fn blocks(&mut self, blocks: &[Block], place: Place) -> Result<()> {
        for block in blocks {
            match block {
                Block::Repeat(table, body) => {
                    for row in self.rows(*table, place)? {
                        self.blocks(body, Place::new(*table, row))?;
                    }
                    continue;
                }
                Block::Line(items) => self.items(items, place)?,
                Block::Choice(kind, forms) => {
                    self.value(*kind)?;
                    for (table, items) in forms {
                        for row in self.rows(*table, place)? {
                            self.items(items, Place::new(*table, row))?;
                        }
                    }
                }
            }
            self.scanner.end_line()?;
            self.at_line_start = true;
        }
        Ok(())
    }

    /// The rows of `table` that `owner` has. A table that several lists share is counted by the first.
    fn rows(&mut self, table: TableId, owner: Place) -> Result<std::ops::Range<usize>> {
        if owner.row < self.case.ends[table].len() {
            return Ok(self.case.owned(table, owner.row));
        }
        let count = self.model.tables[table]
            .count
            .value(self.model, &self.case, owner);
        let rows = count.and_then(|count| self.case.add_rows(table, count));
        let count = count.map_or("undefined".to_owned(), |count| count.to_string());
        rows.ok_or_else(|| {
            self.scanner.position.error(format!(
                "the list that starts here cannot have the length {count}"
            ))
        })
    }

    fn items(&mut self, items: &[Item], place: Place) -> Result<()> {
        for item in items {
            match item {
                Item::Value(var) => self.value(*var)?,
                Item::Text(var, length) => self.text(*var, *length, place)?,
                Item::Row(table, items) => {
                    for row in self.rows(*table, place)? {
                        self.items(items, Place::new(*table, row))?;
                    }
                }
                Item::Fixed(word) => {
                    let start = self.start_word()?;
                    let found = self.scanner.token();
                    if found != word.as_bytes() {
                        return Err(expected(start, &format!("`{word}`"), found));
                    }
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn start_word(&mut self) -> Result<Position> {
        let at_line_start = std::mem::replace(&mut self.at_line_start, false);
        self.scanner.gap((!at_line_start).then_some(b' '))?;
        Ok(self.scanner.position)
    }

    #[inline]
    fn store(&mut self, var: VarId, value: Int, start: Position) -> Result<()> {
        if self.wanted == Some((var, self.case.columns[var].len())) {
            return Err(start.error(""));
        }
        self.case.columns[var].push(value);
        match self.model.table_of(var) {
            ROOT => self.check_single(var, start),
            _ => Ok(()),
        }
    }

    /// Checks a single value at once, since a wrong count would garble all that follows.
    fn check_single(&self, var: VarId, start: Position) -> Result<()> {
        let rules = self.model.rules.iter();
        let mut due = rules.filter(|rule| {
            rule.table == ROOT && !rule.subscripted && rule.vars.last() == Some(&var)
        });
        due.try_for_each(|rule| check_rule(self.model, &self.case, rule))
            .map_err(|breach| start.error(describe(self.model, &self.case, &breach)))
    }

    #[inline]
    fn value(&mut self, var: VarId) -> Result<()> {
        let start = self.start_word()?;
        let (word, own) = (self.scanner.token(), &self.model.vars[var]);
        let value = match &own.kind {
            Kind::Word(words) | Kind::Form(words) => {
                let at = words.iter().position(|other| other.as_bytes() == word);
                at.ok_or_else(|| expected(start, &format!("`{}`", words.join("` or `")), word))?
                    as Int
            }
            Kind::Number { decimals: 0 } if let Some(value) = plain_number(word) => value.into(),
            Kind::Number { decimals } => number(word, *decimals, self.scanner.is_strict())
                .map_err(|fault| match fault {
                    Some(fault) => start.error(format!("{} has {fault}", own.name)),
                    None if *decimals == 0 => {
                        expected(start, &format!("the integer {}", own.name), word)
                    }
                    None => expected(start, &format!("the number {}", own.name), word),
                })?,
            Kind::Letter(_) | Kind::Length | Kind::Sum { .. } => {
                unreachable!("the layout has no such value")
            }
        };
        self.store(var, value, start)
    }

    fn text(&mut self, var: VarId, length: Option<VarId>, place: Place) -> Result<()> {
        let own = &self.model.vars[var];
        let Kind::Letter(alphabet) = &own.kind else {
            unreachable!("a string is made of letters");
        };
        let may_be_empty = match length {
            Some(length) => self.model.vars[length].range.low == 0,
            None => self.rows(own.table, place)?.is_empty(),
        };
        let has_spaces = alphabet.contains(&b' ');
        if may_be_empty || has_spaces {
            let at_line_start = std::mem::replace(&mut self.at_line_start, false);
            self.scanner.gap_within_line(!at_line_start, has_spaces)?;
        } else {
            self.start_word()?;
        }
        let start = self.scanner.position;
        let word = match length {
            None if may_be_empty => &[],
            _ if has_spaces => self.scanner.rest_of_line(),
            _ => self.scanner.token(),
        };
        if word.is_empty() && !may_be_empty && self.scanner.rest().is_empty() {
            return Err(expected(start, &own.name, word));
        }
        let mut codes = [None; 256];
        (0..)
            .zip(alphabet)
            .for_each(|(code, &letter)| codes[usize::from(letter)] = Some::<u8>(code));
        if let Some(at) = word
            .iter()
            .position(|&letter| codes[usize::from(letter)].is_none())
        {
            let found: String = String::from_utf8_lossy(&word[at..word.len().min(at + 4)])
                .chars()
                .take(1)
                .collect();
            let (found, rule) = (
                escape::visible(found.as_bytes()),
                rule_name(self.model, own.source),
            );
            return Err(start
                .right(at)
                .error(format!("{} holds `{found}`, which breaks {rule}", own.name)));
        }
        if let Some(length) = length {
            self.store(length, word.len() as Int, start)?;
        }
        let count = self.rows(own.table, place)?.len();
        if word.len() != count {
            let (found, rule) = (
                counted(word.len(), "letter"),
                rule_name(self.model, own.source),
            );
            return Err(start.error(format!(
                "{} has {found} and not {count}, which breaks {rule}",
                own.name
            )));
        }
        for (at, &letter) in word.iter().enumerate() {
            self.store(
                var,
                codes[usize::from(letter)].unwrap_or(0).into(),
                start.right(at),
            )?;
        }
        Ok(())
    }
}

fn expected(start: Position, what: &str, found: &[u8]) -> InputError {
    let what = escape::visible(what.as_bytes());
    start.error(match found {
        [] => format!("the file ends where {what} should be"),
        found => format!("expected {what}, found `{}`", escape::clipped(found, 40)),
    })
}

/// The common kind of number, quickly: at most 18 digits, with no leading zero.
#[inline]
fn plain_number(word: &[u8]) -> Option<i64> {
    let (sign, digits) = word
        .strip_prefix(b"-")
        .map_or((1, word), |digits| (-1, digits));
    if !(1..=18).contains(&digits.len()) || (digits[0] == b'0' && word.len() > 1) {
        return None;
    }
    let add = |sum: i64, digit: &u8| {
        digit
            .is_ascii_digit()
            .then(|| 10 * sum + i64::from(digit - b'0'))
    };
    digits.iter().try_fold(0, add).map(|size| sign * size)
}

/// `word` in units of the last of its `decimals`. The error is `None` if it is no number at all.
fn number(word: &[u8], decimals: u32, strict: bool) -> std::result::Result<Int, Option<String>> {
    let word = str::from_utf8(word).or(Err(None))?;
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (whole, fraction) = unsigned
        .split_once('.')
        .filter(|_| decimals > 0)
        .unwrap_or((unsigned, ""));
    let digits = [whole, fraction].concat();
    if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return Err(None);
    }
    let fraction = if strict {
        fraction
    } else {
        fraction.trim_end_matches('0')
    };
    let width = decimals as usize;
    let size = format!("0{whole}{fraction:0<width$}")
        .parse()
        .ok()
        .filter(|&size: &Int| size <= LARGEST);
    let fault = match size {
        _ if fraction.len() > width => format!("more than {}", counted(width, "decimal")),
        None => "too many digits".to_owned(),
        _ if strict && word.starts_with('+') => "a plus sign".to_owned(),
        _ if strict && whole.len() > 1 && whole.starts_with('0') => "a leading zero".to_owned(),
        _ if strict && (whole.is_empty() || word.ends_with('.')) => {
            "no digit on one side of its point".to_owned()
        }
        // `printf` writes -0.00 for a decimal that is just below zero.
        Some(0) if strict && decimals == 0 && word.starts_with('-') => {
            "a minus sign before zero".to_owned()
        }
        Some(size) => return Ok(if word.starts_with('-') { -size } else { size }),
    };
    Err(Some(fault))
}
