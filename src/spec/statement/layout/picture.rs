//! A layout that is drawn, as on AtCoder: `N`, `A_1 ... A_N`, and dots between the first line and the last.

use super::choices::Choices;
use super::forms;
use super::variables::{Declaration, Shape};
use crate::spec::draft::{Ending, Field, Item, shifted};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas, has_relation};
use crate::spec::statement::text::notation::Sentence;

/// A part of the drawing. Lines are folded just as the names in one line are.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Name(Name),
    Dots,
    Line(Vec<Part>),
    /// `body` for each index from `first` to `last`. `outer` is what its subscripts all start with.
    Run {
        body: Vec<Part>,
        first: i64,
        last: String,
        outer: String,
    },
}

impl Part {
    /// Whether two parts differ only in their subscripts.
    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(a), Self::Name(b)) => {
                a.base == b.base && !a.subscript.is_empty() && !b.subscript.is_empty()
            }
            (Self::Line(a), Self::Line(b))
            | (Self::Run { body: a, .. }, Self::Run { body: b, .. }) => are_alike(a, b),
            _ => false,
        }
    }

    pub fn is_row_of(&self, name: &Name) -> bool {
        matches!(self, Self::Run { body, .. } if body.iter().any(|part| matches!(part, Self::Name(own) if own.base == name.base)))
    }

    fn index(&self) -> &str {
        match self {
            Self::Name(name) => &name.subscript,
            Self::Line(parts) => parts.first().map_or("", Self::index),
            Self::Run { outer, .. } => outer,
            Self::Dots => "",
        }
    }
}

fn are_alike(a: &[Part], b: &[Part]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.is_like(b))
}

/// The run from the first `width` parts to the last `width`.
fn run(parts: &[Part], width: usize) -> Option<Part> {
    let body = &parts[parts.len() - width..];
    let (first, last) = (parts[0].index(), body[0].index());
    let mut outer = first
        .bytes()
        .zip(last.bytes())
        .take_while(|(a, b)| a == b)
        .count();
    outer = outer.min(first.len().checked_sub(1)?);
    Some(Part::Run {
        body: body.to_vec(),
        first: first
            .get(outer..)?
            .parse()
            .ok()
            .filter(|first| (0..10).contains(first))?,
        last: last.get(outer..).filter(|last| !last.is_empty())?.into(),
        outer: first[..outer].trim_end_matches(',').into(),
    })
}

/// Turns `a_1 a_2 ... a_n`, and `a_1 a_2 a_3` too, into runs.
pub fn fold(mut parts: Vec<Part>) -> Vec<Part> {
    parts.dedup_by(|a, b| *a == Part::Dots && *b == Part::Dots);
    let alike = |parts: &[Part], a: usize, b: usize, width: usize| {
        parts
            .get(a..a + width)
            .zip(parts.get(b..b + width))
            .is_some_and(|(a, b)| are_alike(a, b))
    };
    let around_dots = |parts: &[Part]| {
        let dots = (0..parts.len()).filter(|&at| parts[at] == Part::Dots);
        dots.flat_map(|at| (1..=at.min(4)).map(move |width| (at, width)))
            .find_map(|(at, width)| {
                let (mut start, mut end) = (at - width, at + 1 + width);
                alike(parts, start, at + 1, width).then_some(())?;
                let counts_up =
                    |start: usize| run(&parts[start - width..start + width], width).is_some();
                while start >= width
                    && alike(parts, start - width, start, width)
                    && counts_up(start)
                {
                    start -= width;
                }
                let is_last =
                    |end: usize| !parts[end].index().ends_with(|c: char| c.is_ascii_digit());
                while alike(parts, end - width, end, width)
                    && is_last(end)
                    && parts[end - width].index().contains(['-', '+'])
                {
                    end += width;
                }
                Some((start..end, run(&parts[start..end], width)?))
            })
    };
    while let Some((range, run)) = around_dots(&parts) {
        parts.splice(range, [run]);
    }
    let written_out = |same: &[Part]| {
        let is_long = same.len() > 2
            || (same.len() == 2
                && (same[0].index().len() > 1
                    || matches!(&same[0], Part::Line(line) if matches!(line[..], [Part::Run { .. }]))));
        let counted = |run: &Part| matches!(run, Part::Run { first, last, .. } if last.parse() == Ok(first + same.len() as i64 - 1));
        is_long
            .then(|| run(same, 1))
            .flatten()
            .filter(counted)
            .map_or(same.to_vec(), |run| vec![run])
    };
    parts
        .chunk_by(Part::is_like)
        .flat_map(written_out)
        .collect()
}

/// The names and dots of a list, if it has nothing else.
pub fn parts(list: &str) -> Option<Vec<Part>> {
    let part = |entry| {
        if entry == "..." {
            Some(Part::Dots)
        } else {
            Name::parse(entry).map(Part::Name)
        }
    };
    entries(list).into_iter().map(part).collect()
}

pub fn is_drawn(sentence: &Sentence) -> bool {
    pattern!(r"^(?:<MATH>|<QUOTE>|[:. ]|(?:[a-z]{2} )+[a-z]{2}$)+$").is_match(&sentence.text)
        && !has_relation(&sentence.text)
}

fn line(sentence: &Sentence) -> Option<Part> {
    let lists: Vec<_> = formulas(&sentence.text).map(|(_, list)| list).collect();
    let parts = match lists.is_empty() {
        true if sentence.text.starts_with(char::is_alphabetic) => parts(&sentence.shown)?,
        _ => parts(&lists.join(" "))?,
    };
    let only_dots = parts.iter().all(|part| *part == Part::Dots);
    (!sentence.text.contains('`')).then(|| {
        if only_dots {
            Part::Dots
        } else {
            Part::Line(fold(parts))
        }
    })
}

/// `story` is searched for the kinds of query, if the input section draws none.
pub fn read(input: &[Sentence], story: &[Sentence], choices: &mut Choices) -> Option<Shape> {
    let start = input.iter().position(is_drawn)?;
    let end = (start..input.len())
        .find(|&at| !is_drawn(&input[at]))
        .unwrap_or(input.len());
    let lines = |sentences: &[Sentence]| {
        Some(fold(
            sentences
                .iter()
                .filter(|own| is_drawn(own))
                .map(line)
                .collect::<Option<_>>()?,
        ))
    };
    let mut reader = Reader {
        shape: Shape::default(),
        choices,
    };
    let mut main = lines(&input[start..end])?;
    // `query_1 ... query_Q` stands for what is drawn further down.
    let stands_in = |part: &Part| match part {
        Part::Run { body, .. } => {
            matches!(&body[..], [Part::Line(line)] if matches!(&line[..], [Part::Name(name)] if name.base.len() > 3))
        }
        _ => false,
    };
    let stand_in = main.pop_if(|last| stands_in(last));
    let mut items = reader.items(&main, false)?;
    let later = &input[end..];
    let mentions_tests = input
        .iter()
        .any(|own| pattern!(r"\b(?:test|case)").is_match(&own.text));
    match (&items[..], stand_in) {
        ([Item::Line(count)], _) if mentions_tests && later.iter().any(is_drawn) => {
            let [Field::One(count)] = count[..] else {
                return None;
            };
            items.push(Item::Cases(
                Ending::Count(count),
                reader.items(&lines(later)?, false)?,
            ));
        }
        (_, Some(Part::Run { last, .. })) => {
            let count = reader.shape.count(&last)?;
            let tagged = forms::read(later, Some(end), &mut reader.shape);
            let body = match tagged {
                Some(choice) => vec![choice],
                None if later.iter().any(is_drawn) => reader.items(&lines(later)?, true)?,
                None => vec![forms::read(story, None, &mut reader.shape)?],
            };
            items.push(Item::Repeat(count, body));
        }
        _ => {}
    }
    let mut shape = reader.shape;
    shape.layout.items = items;
    shape
        .sentences
        .extend((0..input.len()).filter(|&at| at < start || is_drawn(&input[at])));
    let ids = (0..shape.variables.len()).collect();
    shape.declarations.insert(
        0,
        Declaration {
            sentence: start,
            place: 0..0,
            ids,
        },
    );
    Some(shape)
}

struct Reader<'a> {
    shape: Shape,
    choices: &'a mut Choices,
}

impl Reader<'_> {
    fn items(&mut self, parts: &[Part], repeated: bool) -> Option<Vec<Item>> {
        let item = |part: &Part| match part {
            Part::Line(parts) => {
                self.shape.start_group();
                Some(Item::Line(fields(
                    parts,
                    repeated,
                    &mut self.shape,
                    self.choices,
                )?))
            }
            Part::Run {
                body, first, last, ..
            } => {
                let count = shifted(&self.shape.count(last)?, 1 - first);
                let body: Vec<_> = body.iter().map(with_any_index).collect();
                Some(Item::Repeat(count, self.items(&body, true)?))
            }
            _ => None,
        };
        parts.iter().map(item).collect()
    }
}

pub fn with_any_index(part: &Part) -> Part {
    match part {
        Part::Name(name) => Part::Name(Name::new(&name.base, "i")),
        Part::Line(parts) => Part::Line(parts.iter().map(with_any_index).collect()),
        other => other.clone(),
    }
}

/// Declares the folded parts of one line.
pub fn fields(
    parts: &[Part],
    repeated: bool,
    shape: &mut Shape,
    choices: &mut Choices,
) -> Option<Vec<Field>> {
    let field = |part: &Part| match part {
        Part::Name(name) => Some(Field::One(shape.declare(name.clone(), repeated))),
        Part::Run {
            body, first, last, ..
        } => {
            let element = |part: &Part| match part {
                Part::Name(name) => Some(Name::new(&name.base, "i")),
                _ => None,
            };
            let names: Vec<_> = body.iter().map(element).collect::<Option<_>>()?;
            // `c_1 c_2 ... c_n` is also how a string is drawn.
            if names.len() == 1 && choices.usually(false) {
                let id = shape.declare(names[0].clone(), repeated);
                shape.variables[id].is_text = true;
                shape.variables[id].length = Some(shifted(last, 1 - first));
                return Some(Field::One(id));
            }
            let last = shape.count(last)?;
            let ids = names
                .into_iter()
                .map(|name| shape.declare(name, true))
                .collect();
            Some(Field::Row {
                ids,
                first: *first,
                last,
            })
        }
        _ => None,
    };
    parts.iter().map(field).collect()
}
