//! Writing a case as text.

use super::case::Case;
use super::column::{Column, Stored, with_values};
use super::expr::Int;
use super::model::{Block, Item, Kind, Model};

/// Text is handed on once there is this much of it.
const CHUNK: usize = 1 << 16;

/// Adds `case` to `out`. Whenever that has grown long, `drain` may take what it holds.
pub fn write_case(
    model: &Model,
    case: &Case,
    out: &mut Vec<u8>,
    drain: &mut dyn FnMut(&mut Vec<u8>),
) {
    let mut writer = Writer {
        model,
        case,
        out,
        drain,
        is_line_start: true,
    };
    writer.blocks(&model.body, 0);
}

struct Writer<'a> {
    model: &'a Model,
    case: &'a Case,
    out: &'a mut Vec<u8>,
    drain: &'a mut dyn FnMut(&mut Vec<u8>),
    is_line_start: bool,
}

impl Writer<'_> {
    fn blocks(&mut self, blocks: &[Block], row: usize) {
        for block in blocks {
            match block {
                Block::Repeat(table, body) => {
                    self.case
                        .owned(*table, row)
                        .for_each(|row| self.blocks(body, row));
                    continue;
                }
                Block::Line(items) => self.items(items, row),
                Block::Choice(kind, forms) => {
                    self.items(&[Item::Value(*kind)], row);
                    for (table, items) in forms {
                        self.case
                            .owned(*table, row)
                            .for_each(|row| self.items(items, row));
                    }
                }
            }
            self.out.push(b'\n');
            self.is_line_start = true;
            if self.out.len() >= CHUNK {
                (self.drain)(self.out);
            }
        }
    }

    #[inline]
    fn start_word(&mut self) {
        if !std::mem::replace(&mut self.is_line_start, false) {
            self.out.push(b' ');
        }
    }

    /// The commonest long row, by a loop of its own.
    fn integers(&mut self, values: &[impl Stored]) {
        let mut digits = itoa::Buffer::new();
        for chunk in values.chunks(CHUNK / 16) {
            for &value in chunk {
                self.start_word();
                self.out.extend_from_slice(digits.format(value).as_bytes());
            }
            if self.out.len() >= CHUNK {
                (self.drain)(self.out);
            }
        }
    }

    fn items(&mut self, items: &[Item], row: usize) {
        for item in items {
            if !matches!(item, Item::Row(..)) {
                self.start_word();
            }
            match item {
                Item::Row(table, items)
                    if let [Item::Value(var)] = items[..]
                        && self.model.vars[var].kind == (Kind::Number { decimals: 0 }) =>
                {
                    let rows = self.case.owned(*table, row);
                    with_values!(&self.case.columns[var], values => self.integers(&values[rows]));
                }
                Item::Row(table, items) => {
                    self.case
                        .owned(*table, row)
                        .for_each(|row| self.items(items, row));
                }
                Item::Fixed(word) => self.out.extend_from_slice(word.as_bytes()),
                Item::Value(var) => {
                    let value = self.case.get(*var, row).unwrap_or(0);
                    let own = &self.model.vars[*var];
                    write_value(&own.kind, value, self.out);
                    if own.is_trimmed {
                        while self.out.pop_if(|last| *last == b'0').is_some() {}
                        self.out.pop_if(|last| *last == b'.');
                    }
                }
                Item::Text(var, _) => {
                    let kind = &self.model.vars[*var].kind;
                    let letters = self
                        .case
                        .values(*var, self.case.owned(self.model.table_of(*var), row));
                    letters.for_each(|letter| write_value(kind, letter, self.out));
                }
            }
        }
    }
}

#[inline]
pub fn write_value(kind: &Kind, value: Int, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    match kind {
        Kind::Letter(alphabet) => out.push(alphabet[value as usize]),
        Kind::Word(words) | Kind::Form(words) => {
            out.extend_from_slice(words[value as usize].as_bytes())
        }
        Kind::Number {
            decimals: decimals @ 1..,
        } => {
            let (unit, width) = (u128::pow(10, *decimals), *decimals as usize);
            let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
            out.extend(format!("{sign}{}.{:0width$}", size / unit, size % unit).bytes());
        }
        _ if let Ok(value) = i64::try_from(value) => {
            out.extend_from_slice(digits.format(value).as_bytes())
        }
        _ => out.extend_from_slice(digits.format(value).as_bytes()),
    }
}

pub fn value_text(kind: &Kind, value: Int) -> String {
    let mut text = Vec::new();
    write_value(kind, value, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
