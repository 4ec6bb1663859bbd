//! A problem's description as it is written. `docs/problems.md` explains the keys.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{AnswerKind, Goal, Ties};
use crate::units::{Memory, Share, Span, Time};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Description {
    pub format: Option<Spanned<u32>>,
    pub id: Spanned<String>,
    pub title: Option<Spanned<String>>,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default)]
    pub samples: SamplesTable,
    pub input: InputTable,
    pub symbols: Spanned<BTreeMap<String, Spanned<toml::Value>>>,
    pub rules: Option<Spanned<RulesTable>>,
    pub output: Option<Spanned<OutputTable>>,
    #[serde(default)]
    pub limits: LimitsTable,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InputTable {
    pub cases: Spanned<Cases>,
    pub max_cases: Option<Spanned<usize>>,
    pub sentinel: Option<Spanned<String>>,
    #[serde(default)]
    pub header: Header,
    pub rows: Spanned<Span<usize>>,
    pub cols: Spanned<Span<usize>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Cases {
    One,
    Count,
    Sentinel,
    Eof,
}

#[derive(Default, Deserialize, PartialEq)]
pub enum Header {
    #[default]
    #[serde(rename = "rows cols")]
    RowsCols,
    #[serde(rename = "cols rows")]
    ColsRows,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a character in quotes, or a table with `symbol`"
)]
pub struct SymbolTable {
    pub symbol: String,
    pub count: Option<Span<usize>>,
    pub share: Option<Span<Share>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RulesTable {
    pub goal: Spanned<Goal>,
    pub ties: Option<Spanned<Ties>>,
    pub hazard_name: Option<Spanned<String>>,
    pub hazard_directions: Option<Spanned<u8>>,
    #[serde(default)]
    pub hazard_crosses_walls: bool,
    pub hazard_enters_exit: Option<Spanned<bool>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OutputTable {
    pub answer: Option<Spanned<AnswerKind>>,
    #[serde(default)]
    pub prefix: String,
    #[serde(default)]
    pub success: String,
    pub failure: Spanned<String>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    pub time: Option<Time>,
    pub memory: Option<Memory>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SamplesTable {
    pub inputs: Vec<Spanned<String>>,
}
