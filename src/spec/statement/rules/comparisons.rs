//! A chain of comparisons in the spec's names, once for each variable that a name may mean.

use super::facts::Context;
use crate::spec::draft::Id;
use crate::spec::statement::layout::variables::product;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Chain, Name, names, substitute};

/// Of the variables that share a name, those in one line, or with one subscript.
type Scope = (usize, String);

impl Context<'_> {
    fn scope_of(&self, id: Id) -> Scope {
        let own = &self.shape.variables[id];
        (
            own.group,
            if own.written.is_general() {
                String::new()
            } else {
                own.written.subscript.clone()
            },
        )
    }

    /// A line for each of the variables that its names may mean.
    pub fn comparison(&self, chain: &Chain) -> Option<Vec<String>> {
        let in_link = |list: &[String]| {
            list.iter()
                .flat_map(|entry| names(entry))
                .collect::<Vec<_>>()
        };
        let all: Vec<_> = chain.iter().flat_map(|(_, list)| in_link(list)).collect();
        let is_element = |name: &Name| {
            self.shape.lookup(name).is_empty()
                && !self.owners(name).is_empty()
                && !self.means_all(name)
        };
        let indices: Vec<_> = all
            .iter()
            .filter(|name| name.is_general() && !name.subscript.is_empty())
            .collect();
        let twice = indices.iter().any(|a| {
            indices
                .iter()
                .any(|b| a.base == b.base && a.subscript != b.subscript)
        });
        let by_index = twice || all.iter().any(is_element);
        // `a_i < b_j` speaks of all pairs, which a spec cannot.
        let crosses = chain.windows(2).any(|pair| {
            let index = |list: &[String]| {
                list.iter()
                    .all(|entry| !entry.starts_with("sum "))
                    .then_some(())?;
                in_link(list)
                    .into_iter()
                    .filter(|name| name.is_general() && name.subscript.len() == 1)
                    .map(|name| name.subscript)
                    .next()
            };
            matches!((index(&pair[0].1), index(&pair[1].1)), (Some(a), Some(b)) if a != b)
        });
        (!crosses).then_some(())?;
        let varies = |name: &Name| {
            self.owners(name).len() > 1
                || self
                    .owners(name)
                    .iter()
                    .any(|&id| self.shape.variables[id].repeated)
        };
        let is_simple = chain
            .iter()
            .filter(|(_, list)| in_link(list).iter().any(varies))
            .count()
            <= 1
            && chain
                .iter()
                .flat_map(|(_, list)| list)
                .all(|entry| names(entry).iter().filter(|name| varies(name)).count() <= 1);
        let shared = all
            .iter()
            .map(|name| self.owners(name))
            .filter(|ids| ids.len() > 1 && !is_simple);
        let mut scopes: Vec<_> = shared.flatten().map(|id| Some(self.scope_of(id))).collect();
        if scopes.is_empty() {
            scopes.push(None);
        }
        let mut lines = Vec::new();
        for scope in &scopes {
            let mut line = String::new();
            for (sign, list) in chain {
                let entries: Option<Vec<_>> = list
                    .iter()
                    .map(|entry| self.entry(entry, scope.as_ref(), by_index))
                    .collect();
                let entries = entries?.concat();
                if !entries.is_empty() {
                    line += &if line.is_empty() {
                        String::new()
                    } else {
                        format!(" {sign} ")
                    };
                    line += &entries.join(", ");
                }
            }
            if !lines.contains(&line) {
                lines.push(line);
            }
        }
        Some(lines)
    }

    /// One side of a comparison, once for each variable that it may mean.
    pub fn entry(&self, entry: &str, scope: Option<&Scope>, by_index: bool) -> Option<Vec<String>> {
        let meant = |name: &Name| {
            // A later line may hold a value that is called `i`.
            let is_index = name.is_index() && self.is_free_letter(name);
            let all = if is_index {
                Vec::new()
            } else {
                self.owners(name)
            };
            let Some(scope) = scope else { return all };
            let near: Vec<_> = all
                .iter()
                .copied()
                .filter(|&id| self.scope_of(id) == *scope)
                .collect();
            let tagged = |id: Id| self.shape.variables[id].tag.is_some();
            if near.is_empty() {
                all.into_iter().filter(|&id| !tagged(id)).collect()
            } else {
                near
            }
        };
        let own = names(entry);
        if own
            .iter()
            .any(|name| meant(name).is_empty() && !self.owners(name).is_empty() && !name.is_index())
        {
            return Some(Vec::new());
        }
        let copies = own
            .iter()
            .map(|name| meant(name).len())
            .max()
            .unwrap_or(0)
            .max(1);
        let copy = |nth: usize| {
            let single = |name: &Name| {
                let ids = meant(name);
                let Some(&id) = ids.get(nth).or(ids.first()) else {
                    let index = (name.is_index() && name.base != "k").then(|| name.base.clone());
                    return self
                        .measured_by(name)
                        .map(|id| format!("|{}|", self.name(id)))
                        .or(index);
                };
                if self.shape.variables[id].written == *name && !name.is_general()
                    || name.subscript.is_empty()
                    || (!by_index && self.means_all(name))
                {
                    return Some(self.name(id).to_owned());
                }
                let subscript = pattern!(r"^([ij\d])([ij])$").replace(&name.subscript, "$1,$2");
                let index = substitute(&subscript, |name| match name.is_general() {
                    true => self.entry(&name.base, None, false)?.pop(),
                    false => Some(self.name(*self.shape.lookup(name).last()?).to_owned()),
                })?;
                Some(format!(
                    "{}_{}",
                    self.name(id),
                    if index.len() == 1 {
                        index
                    } else {
                        format!("{{{index}}}")
                    }
                ))
            };
            substitute(entry, |name| single(name).or_else(|| product(name, single)))
        };
        (0..copies).map(copy).collect()
    }
}
