//! The constraints that all of some examples keep.

use crate::spec::draft::{Column, Field, Id, Item, Layout, Rules, class, walk};

/// With fewer values than this, a property such as "all are odd" is likely an accident.
const EVIDENCE: usize = 24;

fn nearly_reaches(high: i128, most: i128) -> bool {
    most / 2 < high && high <= most
}

struct Variable<'a> {
    name: &'a str,
    column: &'a Column<'a>,
    /// Its least and greatest values, if it is an integer.
    range: Option<(i128, i128)>,
    /// It has many values in one case.
    repeated: bool,
    /// It counts something, or is the length of a string.
    is_size: bool,
}

pub struct Examples<'a> {
    layout: &'a Layout,
    variables: Vec<Variable<'a>>,
    /// Each line of the layout, and the count of its block.
    lines: Vec<(&'a [Field], Option<&'a str>)>,
    /// The variable that counts the cases.
    cases: Option<Id>,
}

impl<'a> Examples<'a> {
    pub fn new(layout: &'a Layout, columns: &'a [Column<'a>]) -> Self {
        let mut lines = Vec::new();
        walk(&layout.items, &[], &mut |item, counts| match item {
            Item::Line(fields) => lines.push((&fields[..], counts.last().copied())),
            Item::Choice(forms) => lines.extend(
                forms
                    .iter()
                    .map(|(_, fields)| (&fields[..], counts.last().copied())),
            ),
            _ => {}
        });
        let is_repeated = |id: Id| {
            let holds = |field: &Field, in_block: bool| {
                field.ids().contains(&id) && (in_block || matches!(field, Field::Row { .. }))
            };
            lines
                .iter()
                .any(|(fields, count)| fields.iter().any(|field| holds(field, count.is_some())))
        };
        let ranges: Vec<_> = columns
            .iter()
            .map(|column| {
                column
                    .integers()
                    .and_then(|all| Some((*all.iter().min()?, *all.iter().max()?)))
            })
            .collect();
        // Digits are a string if an earlier number always gives their length.
        let is_string = |id: Id| {
            ranges[id].is_none_or(|(low, high)| {
                low >= 0
                    && high > 99
                    && !columns[id].lengths.is_empty()
                    && (columns[id].words.len() > 2 || high > 99_999)
            })
        };
        let variable = |(id, column): (Id, &'a Column<'a>)| Variable {
            name: &layout.names[id],
            column,
            range: ranges[id].filter(|_| !is_string(id)),
            repeated: is_repeated(id),
            is_size: layout.is_count(id, &layout.items)
                || (0..columns.len())
                    .any(|other| is_string(other) && columns[other].lengths.contains(&id)),
        };
        let mut variables: Vec<_> = columns.iter().enumerate().map(variable).collect();
        // The number of vertices counts no lines, and is told by the values that nearly reach it.
        let highs: Vec<_> = variables
            .iter()
            .filter(|own| own.repeated)
            .filter_map(|own| Some(own.range?.1))
            .collect();
        for own in variables.iter_mut().filter(|own| !own.repeated) {
            own.is_size |= own
                .range
                .is_some_and(|(_, most)| highs.iter().any(|&high| nearly_reaches(high, most)));
        }
        Self {
            layout,
            variables,
            lines,
            cases: layout.case_count(),
        }
    }

    /// A line for each variable, with its bounds or its pattern. If `loose`, values may fall to 1 or 0.
    pub fn bounds(&self, loose: bool) -> Vec<String> {
        let mut taken = Vec::new();
        let mut lines: Vec<_> = self
            .variables
            .iter()
            .enumerate()
            .map(|(id, own)| {
                let Variable { name, column, .. } = own;
                if let Some((low, high)) = own.range {
                    // The least of a few random values says little of the least that is legal.
                    let count = column.words.len();
                    let by_chance = count < EVIDENCE
                        || (low - 1).saturating_mul(count as i128)
                            <= (high - low).saturating_mul(5)
                            && high - low > count as i128;
                    let is_position = self.variables.iter().any(|size| {
                        size.is_size
                            && size.range.is_some_and(|(least, most)| {
                                nearly_reaches(high, most) && low < least / 2
                            })
                    });
                    let falls =
                        loose || by_chance || is_position || own.is_size || self.cases == Some(id);
                    let (low, high) = if falls {
                        (low.min(1), high.max(-1))
                    } else {
                        (low, high)
                    };
                    return format!("{low} <= {name} <= {high}");
                }
                if let Some(places) = column.decimals() {
                    let values = || {
                        column
                            .words
                            .iter()
                            .filter_map(|word| word.parse::<f64>().ok())
                    };
                    let (low, high) = (values().fold(1.0, f64::min), values().fold(-1.0, f64::max));
                    return format!("{low:.places$} <= {name} <= {high:.places$}");
                }
                // Of two equal sizes, each string takes its own, and a grid's width is not its height.
                let mut sizes = column.lengths.clone();
                sizes.retain(|&size| self.cases != Some(size));
                sizes.sort_by_key(|&size| {
                    (
                        self.layout.is_count(size, &self.layout.items),
                        taken.contains(&size),
                    )
                });
                taken.extend(sizes.first().copied());
                let lengths = || column.words.iter().map(|word| word.len());
                let mut words = column.words.clone();
                words.sort_unstable();
                words.dedup();
                let longest = lengths().max().unwrap_or(1);
                match sizes.first() {
                    Some(&size) => format!(
                        "{name} is {}{{{}}}",
                        class(&column.alphabet()),
                        self.layout.names[size]
                    ),
                    None if words.len() <= 8 && words.len() * 2 <= column.words.len() => {
                        format!(
                            "{name} is {}",
                            words
                                .iter()
                                .map(|word| crate::spec::quote(word))
                                .collect::<Vec<_>>()
                                .join(" | ")
                        )
                    }
                    None => format!("{name} is {}{{1,{longest}}}", class(&column.alphabet())),
                }
            })
            .collect();
        if self.cases.is_none() && matches!(self.layout.items[..], [Item::Cases(..)]) {
            lines.push(format!("cases <= {}", self.variables[0].column.words.len()));
        }
        lines
    }

    /// Adds that values stay within a size, as positions and vertices do.
    pub fn add_limits(&self, rules: &mut Rules, loose: bool) {
        for (id, own) in self.variables.iter().enumerate() {
            let Some((low, high)) = own.range.filter(|_| self.cases != Some(id)) else {
                continue;
            };
            let may_limit = |&(other, limit): &(Id, &Variable)| {
                let is_proven = (own.repeated && limit.is_size)
                    || !loose
                        && (!own.is_size || own.repeated || own.column.words.len() >= EVIDENCE);
                let is_before = other < id || !own.repeated;
                other != id
                    && is_before
                    && is_proven
                    && !limit.repeated
                    && self.cases != Some(other)
                    && limit.range.is_some_and(|(_, most)| high <= most)
            };
            let mut limits: Vec<_> = self
                .variables
                .iter()
                .enumerate()
                .filter(may_limit)
                .map(|(_, limit)| limit)
                .collect();
            limits.sort_by_key(|limit| limit.range.map(|(_, most)| most));
            // A looser limit that also holds is an accident, unless many inputs show it.
            let mut tightest = None;
            for limit in limits {
                let most = limit.range.map(|(_, most)| most);
                if tightest
                    .is_none_or(|tightest| tightest == most || limit.column.words.len() >= EVIDENCE)
                    && low >= 0
                {
                    let signs = if low == 0 || limit.column.words.len() >= EVIDENCE {
                        &["<", "<="][..]
                    } else {
                        &["<="]
                    };
                    let lines: Vec<_> = signs
                        .iter()
                        .map(|sign| format!("{} {sign} {}", own.name, limit.name))
                        .collect();
                    if rules.add_first(&lines) {
                        tightest = tightest.or(Some(most));
                    }
                }
            }
        }
    }

    /// Adds trees, permutations, orders and the like.
    pub fn add_structure(&self, rules: &mut Rules, validated: bool) {
        for &(fields, count) in &self.lines {
            let singles: Vec<_> = fields
                .iter()
                .filter_map(|field| {
                    if let Field::One(id) = field {
                        Some(&self.variables[*id])
                    } else {
                        None
                    }
                })
                .collect();
            let mut is_graph = false;
            if let ([u, v, ..], Some(_)) = (&singles[..], count) {
                is_graph = self.add_graph(u, v, rules);
                if !is_graph && !validated && singles.iter().all(|own| own.column.words.len() > 2) {
                    rules.add(&format!("({}, {}) is distinct", u.name, v.name));
                }
            }
            for pair in singles
                .windows(2)
                .filter(|pair| pair.iter().all(|own| own.range.is_some() && own.repeated))
            {
                let signs = if is_graph {
                    &["<"][..]
                } else {
                    &["<", "<=", "!="]
                };
                let are_alike = pair[0]
                    .range
                    .zip(pair[1].range)
                    .is_some_and(|(a, b)| b.0 <= a.1 || pair[0].column.words.len() < EVIDENCE);
                if are_alike {
                    rules.add_first(
                        &signs
                            .iter()
                            .map(|sign| format!("{} {sign} {}", pair[0].name, pair[1].name))
                            .collect::<Vec<_>>(),
                    );
                }
            }
            for field in fields {
                let own = &self.variables[field.ids()[0]];
                let is_nested = count.is_some() && matches!(field, Field::Row { .. });
                self.add_own(
                    own,
                    if is_nested { " in each line" } else { "" },
                    matches!(field, Field::Row { first: 2, .. }),
                    rules,
                );
                // Values from a wide range are mostly distinct by chance. Only a validator can tell.
                if !validated && own.repeated && own.column.words.len() > 2 && !own.is_size {
                    rules.add(&format!(
                        "{} is distinct{}",
                        own.name,
                        if is_nested { " in each line" } else { "" }
                    ));
                }
            }
        }
    }

    fn add_graph(&self, u: &Variable, v: &Variable, rules: &mut Rules) -> bool {
        let within = |own: &Variable, size: &Variable| {
            ["<", "<="].iter().any(|sign| {
                rules
                    .lines
                    .contains(&format!("{} {sign} {}", own.name, size.name))
            })
        };
        let Some(size) = self
            .variables
            .iter()
            .find(|size| within(u, size) && within(v, size))
        else {
            return false;
        };
        let from_zero = [u, v]
            .iter()
            .any(|own| own.range.is_some_and(|(low, _)| low == 0));
        let vertices = if from_zero {
            format!("0..{}-1", size.name)
        } else {
            size.name.into()
        };
        let kinds = [
            "rooted tree",
            "tree",
            "simple connected graph",
            "simple directed acyclic graph",
            "simple graph",
            "connected graph",
        ];
        rules.add_first(
            &kinds.map(|kind| format!("({}, {}) is a {kind} on {vertices}", u.name, v.name)),
        )
    }

    fn add_own(&self, own: &Variable, scope: &str, may_be_parents: bool, rules: &mut Rules) {
        let name = own.name;
        let mut first = |properties: &[&str], scope: &str| {
            rules.add_first(
                &properties
                    .iter()
                    .map(|property| format!("{name} is {property}{scope}"))
                    .collect::<Vec<_>>(),
            )
        };
        let count = own.column.words.len();
        if own.range.is_some_and(|(low, high)| low < high) && !own.is_size {
            if own.repeated && count > 2 {
                first(
                    &[
                        "a permutation",
                        "increasing",
                        "decreasing",
                        "non-decreasing",
                        "non-increasing",
                    ],
                    scope,
                );
            }
            if may_be_parents {
                rules.add(&format!("{name}_i < i"));
            }
        }
        if own.range.is_some_and(|(low, high)| low < high) && count >= EVIDENCE {
            rules.add_first(
                &["prime", "even", "odd"].map(|property| format!("{name} is {property}")),
            );
        }
        let letters = own.column.alphabet();
        if own.range.is_none() && own.column.decimals().is_none() {
            if letters == ['(', ')'] {
                rules.add(&format!("{name} is balanced"));
            }
            // A maze has one start.
            for letter in letters.iter().filter(|_| letters.len() <= 8) {
                rules.add(&format!(
                    "count({name}, {}) = 1",
                    crate::spec::quote(&letter.to_string())
                ));
            }
        }
    }
}
