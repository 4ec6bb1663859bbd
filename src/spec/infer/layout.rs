//! The simplest layout that fits some examples.
//!
//! A layout grows by an item at a time, over the first case of several examples at once. The cheapest
//! one that then fits every example whole is taken. An item costs more, the more it leaves to chance.

use std::collections::BTreeMap;

use crate::spec::draft::{Ending, Field, Id, Item, Layout, shifted};

/// How many examples guide the search. All of them test its result.
const GUIDES: usize = 24;
/// A longer line must be a row.
const MOST_SINGLES: usize = 8;
const MOST_ITEMS: usize = 12;
const MOST_STEPS: usize = 500;
const MOST_RIVALS: usize = 4;
/// How much more a rival may cost.
const SLACK: usize = 1;
/// How many lines of a block tell its shape.
const GLANCE: usize = 200;

type Line<'a> = Vec<&'a str>;

#[derive(Clone, Default)]
struct Guess {
    layout: Layout,
    /// For each guide, its next line and the numbers that it has had.
    places: Vec<usize>,
    numbers: Vec<(Id, Vec<i64>)>,
    /// The first line counts cases.
    counted: bool,
    cost: usize,
}

/// A count, with its value in each guide.
struct Count {
    formula: String,
    values: Vec<i64>,
    cost: usize,
}

/// The cheapest layout, and its rivals that differ only in their counts. Lines alone cannot tell
/// `n-1` edges and then `q` queries from the reverse.
pub fn guess(examples: &[&str]) -> Vec<Layout> {
    fn split(example: &str) -> Vec<Line<'_>> {
        let lines = example
            .lines()
            .map(|line| line.split_ascii_whitespace().collect::<Line>());
        lines.filter(|line| !line.is_empty()).collect()
    }
    let guides: Vec<_> = examples
        .iter()
        .take(GUIDES)
        .map(|example| split(example))
        .collect();
    let plain = Guess {
        places: vec![0; guides.len()],
        ..Guess::default()
    };
    let mut starts = vec![plain.clone()];
    if guides.iter().all(|lines| matches!(lines.first().map(|line| &line[..]), Some([count]) if count.parse::<u32>().is_ok())) {
        let layout = Layout { names: vec!["t".into()], items: Vec::new() };
        starts.push(Guess { layout, places: vec![1; guides.len()], counted: true, cost: 5, ..plain });
    }
    let mut queue: BTreeMap<_, _> = starts
        .into_iter()
        .enumerate()
        .map(|(age, guess)| ((guess.cost, age), guess))
        .collect();
    let mut ages = queue.len()..;
    let mut found: Vec<(Layout, usize)> = Vec::new();
    for _ in 0..MOST_STEPS {
        let most = found.first().map_or(usize::MAX, |(_, cost)| cost + SLACK);
        let Some((_, guess)) = queue.pop_first().filter(|(_, guess)| guess.cost <= most) else {
            break;
        };
        let fits = |(layout, cost): &(Layout, usize)| {
            *cost <= most
                && layout
                    .observe(examples)
                    .is_some_and(|columns| columns.iter().all(|column| !column.words.is_empty()))
        };
        found.extend(guess.ends(&guides).into_iter().find(fits));
        found.sort_by_key(|(_, cost)| *cost);
        queue.extend(
            guess
                .longer(&guides)
                .into_iter()
                .zip(&mut ages)
                .map(|(next, age)| ((next.cost, age), next)),
        );
    }
    let is_rival = |(layout, cost): &&(Layout, usize)| {
        layout.names == found[0].0.names && *cost <= found[0].1 + SLACK
    };
    found
        .iter()
        .filter(is_rival)
        .take(MOST_RIVALS)
        .map(|(layout, _)| layout.clone())
        .collect()
}

impl Guess {
    fn declare(&mut self, from: &str) -> Id {
        let names = &mut self.layout.names;
        let numbered = (2..).map(|number| format!("{}{number}", &from[..1]));
        let free = from
            .chars()
            .map(String::from)
            .chain(numbered)
            .find(|name| !names.contains(name));
        names.extend(free);
        names.len() - 1
    }

    fn singles(&mut self, count: usize, from: &str) -> Vec<Field> {
        (0..count).map(|_| Field::One(self.declare(from))).collect()
    }

    fn row(&mut self, count: &str) -> Field {
        // A row that is one short is most often of each vertex's parent.
        let first = if count.ends_with("-1") { 2 } else { 1 };
        Field::Row {
            ids: vec![self.declare("abcdef")],
            first,
            last: shifted(count, first - 1),
        }
    }

    fn then(mut self, item: Item, cost: usize, lines: impl Fn(usize) -> usize) -> Self {
        self.layout.items.push(item);
        self.cost += cost;
        self.places
            .iter_mut()
            .enumerate()
            .for_each(|(guide, place)| *place += lines(guide));
        self
    }

    /// The ways in which what is here so far may be the whole input, or one case of it.
    fn ends(&self, guides: &[Vec<Line>]) -> Vec<(Layout, usize)> {
        let body = &self.layout.items;
        let whole = |items: Vec<Item>, cost: usize| {
            (
                Layout {
                    names: self.layout.names.clone(),
                    items,
                },
                self.cost + cost,
            )
        };
        let cases = |ending| Item::Cases(ending, body.clone());
        let has_count = body.iter().any(|item| !matches!(item, Item::Line(fields) if fields.iter().all(|field| matches!(field, Field::One(_)))));
        let last = guides[0]
            .last()
            .map(|line| line.join(" "))
            .unwrap_or_default();
        match () {
            _ if body.is_empty() => Vec::new(),
            _ if self.counted => vec![whole(
                vec![Item::Line(vec![Field::One(0)]), cases(Ending::Count(0))],
                0,
            )],
            _ if self
                .places
                .iter()
                .zip(guides)
                .all(|(&place, lines)| place == lines.len()) =>
            {
                vec![whole(body.clone(), 0)]
            }
            _ => {
                // Such as `0 0`, `-1` or `#`.
                let closes =
                    last.len() < 12 && last.bytes().next().is_some_and(|first| first <= b'0');
                // Lines of one width fit any file that has no others.
                let chance = if has_count { 6 } else { 14 };
                let sentinel = closes.then(|| whole(vec![cases(Ending::Sentinel(last))], chance));
                sentinel
                    .into_iter()
                    .chain([whole(vec![cases(Ending::EndOfFile)], chance + 1)])
                    .collect()
            }
        }
    }

    fn counts(&self) -> Vec<Count> {
        let mut counts = Vec::new();
        for (nth, (id, values)) in self.numbers.iter().enumerate() {
            let name = &self.layout.names[*id];
            // One fewer is for the edges of a tree, whose size comes first.
            for (times, plus, cost) in [(1, 0, 0), (1, -1, 1 + nth.min(1)), (1, 1, 3), (2, 0, 3)] {
                let formula = shifted(
                    &if times == 1 {
                        name.clone()
                    } else {
                        format!("{times}*{name}")
                    },
                    plus,
                );
                let values: Vec<_> = values.iter().map(|value| value * times + plus).collect();
                if values.iter().all(|&value| value >= 0) && values.iter().any(|&value| value > 0) {
                    counts.push(Count {
                        formula,
                        values,
                        cost,
                    });
                }
            }
        }
        counts
    }

    /// This guess with each item that may come next.
    fn longer(&self, guides: &[Vec<Line>]) -> Vec<Self> {
        if self.layout.items.len() == MOST_ITEMS {
            return Vec::new();
        }
        let next: Vec<Option<&Line>> = guides
            .iter()
            .zip(&self.places)
            .map(|(lines, &place)| lines.get(place))
            .collect();
        let width = |guide: usize| next[guide].map_or(0, Vec::len);
        let all = |holds: &dyn Fn(usize) -> bool| (0..guides.len()).all(holds);
        let mut longer = Vec::new();
        // Some single values, and perhaps a row that one of them or an earlier number counts.
        for singles in
            (0..=MOST_SINGLES).take_while(|&singles| all(&|guide| width(guide) >= singles))
        {
            let is_whole = singles > 0 && all(&|guide| width(guide) == singles);
            if !is_whole && singles > 2 {
                continue;
            }
            let mut guess = self.clone();
            let fields = guess.singles(singles, "nmkqrswh");
            for (column, field) in fields.iter().enumerate() {
                let values: Option<Vec<_>> = next
                    .iter()
                    .map(|&line| line?[column].parse::<u32>().ok().map(i64::from))
                    .collect();
                guess
                    .numbers
                    .extend(values.map(|values| (field.ids()[0], values)));
            }
            for count in guess.counts().into_iter().filter(|_| !is_whole) {
                let is_absent = |guide: usize| singles == 0 && count.values[guide] == 0;
                if all(&|guide| {
                    is_absent(guide) || width(guide) as i64 == singles as i64 + count.values[guide]
                }) {
                    let mut guess = guess.clone();
                    let line = [fields.clone(), vec![guess.row(&count.formula)]].concat();
                    longer.push(guess.then(
                        Item::Line(line),
                        1 + 3 * singles + count.cost,
                        |guide| usize::from(!is_absent(guide)),
                    ));
                }
            }
            if is_whole {
                longer.push(guess.then(Item::Line(fields), 1 + singles, |_| 1));
            }
        }
        let counts = self.counts();
        for count in &counts {
            let block = |guide: usize| {
                guides[guide]
                    .get(self.places[guide]..self.places[guide] + count.values[guide] as usize)
            };
            let Some(blocks) = (0..guides.len()).map(block).collect::<Option<Vec<_>>>() else {
                continue;
            };
            for (guess, line, cost) in self.block_lines(&blocks, count, &counts) {
                let item = Item::Repeat(count.formula.clone(), vec![line]);
                longer.push(guess.then(item, 1 + cost + count.cost, |guide| blocks[guide].len()));
            }
        }
        longer
    }

    /// What the lines of a block may be, with the cost of each.
    fn block_lines(
        &self,
        blocks: &[&[Line]],
        own: &Count,
        counts: &[Count],
    ) -> Vec<(Self, Item, usize)> {
        let all = |holds: &dyn Fn(usize, usize, &Line) -> bool| {
            blocks.iter().enumerate().all(|(guide, lines)| {
                lines
                    .iter()
                    .take(GLANCE)
                    .enumerate()
                    .all(|(at, line)| holds(guide, at, line))
            })
        };
        let width = blocks
            .iter()
            .find_map(|lines| lines.first())
            .map_or(0, Vec::len);
        let is_even = all(&|_, _, line| line.len() == width);
        let mut found = Vec::new();
        let mut add = |cost: usize, line: &dyn Fn(&mut Self) -> Item| {
            let mut guess = self.clone();
            let line = line(&mut guess);
            found.push((guess, line, cost));
        };
        if is_even && width <= MOST_SINGLES {
            add(width, &|guess| Item::Line(guess.singles(width, "xyzuvpg")));
        }
        for count in counts
            .iter()
            .filter(|count| all(&|guide, _, line| line.len() as i64 == count.values[guide]))
        {
            add(
                count.cost + if is_even && width <= 3 { 4 } else { 2 },
                &|guess| Item::Line(vec![guess.row(&count.formula)]),
            );
        }
        if is_even {
            return found;
        }
        if all(&|_, at, line| line.len() == at + 1) {
            add(2, &|guess| Item::Line(vec![guess.row("i")]));
        }
        if all(&|guide, at, line| line.len() + at == blocks[guide].len()) {
            add(2, &|guess| {
                Item::Line(vec![guess.row(&format!("{}-i+1", own.formula))])
            });
        }
        for singles in (1..=2).filter(|&singles| {
            all(&|_, _, line| {
                line.len() >= singles && line[singles - 1].parse() == Ok(line.len() - singles)
            })
        }) {
            add(2 + singles, &|guess| {
                let mut fields = guess.singles(singles, "kzuv");
                let count = guess.layout.names[guess.layout.names.len() - 1].clone();
                fields.push(guess.row(&count));
                Item::Line(fields)
            });
        }
        let mut widths = BTreeMap::new();
        let is_tagged = blocks.iter().copied().flatten().all(|line| {
            *widths.entry(line[0]).or_insert(line.len()) == line.len()
                && widths.len() <= MOST_SINGLES
                && line.len() <= MOST_SINGLES
        });
        if is_tagged {
            add(3 + 2 * widths.len(), &|guess| {
                Item::Choice(
                    widths
                        .iter()
                        .map(|(&tag, width)| (tag.into(), guess.singles(width - 1, "xyzuvpg")))
                        .collect(),
                )
            });
        }
        found
    }
}
