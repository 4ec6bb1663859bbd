//! A phrase as facts, once it is known what the phrase speaks of.

use regex::Captures;

use super::facts::{Fact, Place};
use super::phrases::Meaning;
use super::relations;
use super::subjects::{Speech, Wants};
use crate::spec::quote;
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, names};

impl Speech<'_> {
    /// `explains` is set within the words that explain a value, where a phrase seldom constrains it.
    pub fn facts(&self, phrase: &Captures, meaning: Meaning, explains: bool) -> Option<Vec<Fact>> {
        let context = self.context;
        let at = phrase.get_match().start();
        let filled = |template: &str| {
            let mut text = String::new();
            phrase.expand(template, &mut text);
            text
        };
        match meaning {
            Meaning::Nothing | Meaning::InTimeOrder => Some(Vec::new()),
            Meaning::Graph(_) if explains => Some(Vec::new()),
            Meaning::Graph(word) => Some(vec![Fact::Graph(word)]),
            Meaning::Equation(_)
            | Meaning::Formula(_)
            | Meaning::Property(&["is even" | "is odd" | "is prime"])
                if explains && !self.text[..at].contains("where") =>
            {
                Some(Vec::new())
            }
            Meaning::Property(&[parity @ ("is even" | "is odd")])
                if let Some(facts) = self
                    .parity_of_measure(&format!("@%2={}", u8::from(parity == "is odd")), at) =>
            {
                facts
            }
            Meaning::Formula(template) => {
                let wants = if template == "@!=$1" && self.text[..at].ends_with("$ is ") {
                    Wants::Any
                } else {
                    Wants::Number
                };
                self.compare(&filled(template), &self.subjects(at, wants), false)
            }
            Meaning::Length(_)
                if phrase.name("if_lengths").is_some() && !self.text.contains("length") =>
            {
                None
            }
            // The layout has read "$n$ digits" already.
            Meaning::Length(_)
                if phrase[0].ends_with("digits")
                    && context
                        .declarations()
                        .any(|own| own.place.contains(&(phrase.get_match().end() - 1))) =>
            {
                Some(Vec::new())
            }
            Meaning::Length(template) => self.length(&filled(template), at),
            // "The $i$-th of them is $a_i$" only names it.
            Meaning::Bound("@=$1")
                if context.place != Place::Constraints
                    && Name::parse(&phrase[1]).is_some_and(|name| !name.subscript.is_empty()) =>
            {
                Some(Vec::new())
            }
            Meaning::Bound(template) => self.bound(phrase, &filled(template), explains),
            Meaning::Property(words) => {
                let wants = if words[0].contains("creasing") {
                    Wants::Many
                } else {
                    Wants::Any
                };
                let scope = |id| {
                    if wants == Wants::Many {
                        context.in_each_line(id)
                    } else {
                        ""
                    }
                };
                let rule = |id| {
                    let line =
                        |own: &&str| format!("{} {}{}", context.name(id), filled(own), scope(id));
                    Fact::Rule(words.iter().map(line).collect())
                };
                let subjects = self.subjects(at, wants);
                let mut ids = self.ids(&subjects);
                if subjects.iter().all(|own| own.starts_with('#')) && !context.brings_values() {
                    ids.retain(|&id| {
                        wants != Wants::Many || !context.is_text[id] || subjects.len() == 1
                    });
                    let after = &self.text[phrase.get_match().end()..];
                    let meant = context
                        .likeliest(after, &ids)
                        .or_else(|| context.likeliest(self.text, &ids));
                    // A line that is "sorted" is so by one of its values only.
                    ids = match meant {
                        None if wants != Wants::Many => ids,
                        meant => vec![meant?],
                    };
                }
                (!ids.is_empty()).then(|| ids.into_iter().map(rule).collect())
            }
            Meaning::Decimals => {
                self.facts(phrase, Meaning::Property(&["has $1$2 decimals"]), explains)
            }
            Meaning::Permutation => self.permutation(phrase),
            Meaning::Distinct => self.distinct(phrase, explains),
            Meaning::Letters(class) => self.letters(phrase, &filled(class)),
            Meaning::FirstLetters => self.first_letters(phrase),
            Meaning::Options => self.options(phrase, explains),
            Meaning::Occurs(sign) => self.occurs(phrase, sign),
            Meaning::NotAll => {
                let symbol = quote(&context.symbol_for(&phrase["noun"])?);
                self.of_list(phrase, &format!("count(@ != {symbol}) >= 1"))
            }
            Meaning::HasQuery => self.has_query(phrase),
            Meaning::EndLetters => self.end_letters(phrase),
            Meaning::Cells => self.cells(phrase),
            Meaning::NoLeadingZero => Some(self.no_leading_zero(at)),
            Meaning::SomeValue => self.some_value(phrase),
            Meaning::SomeIndex => self.some_index(phrase),
            Meaning::Equation(template) => relations::facts(&filled(template), context),
            Meaning::NotAt => self.not_at(phrase),
            Meaning::Sum => self.sum(phrase),
            Meaning::PerValue => context.per_value(phrase).map(|fact| vec![fact]),
            Meaning::Degree => Some(vec![Fact::Degree(filled("$1$2$3"))]),
            Meaning::Repeats => self.repeats(phrase),
            Meaning::OfList(template) => self.of_list(phrase, &filled(template).replace('`', "\"")),
            Meaning::Varied => self.varied(phrase),
            Meaning::TwoLists(words) => {
                let [list, other] = context.two_lists(phrase, words)?.map(|id| context.name(id));
                Some(vec![Fact::Rule(vec![format!("{list} {words} {other}")])])
            }
            Meaning::Convex | Meaning::NoThreeOnALine => {
                Some(vec![context.figure(self.text, meaning == Meaning::Convex)?])
            }
        }
    }

    /// The facts if what is even or odd is a length, a term or a number of things, and no plain variable.
    fn parity_of_measure(&self, template: &str, at: usize) -> Option<Option<Vec<Fact>>> {
        let before = &self.text[..at];
        if before.contains("length") && self.context.is_text.contains(&true) {
            return Some(self.length(template, at));
        }
        let subjects = match pattern!(r"\bthe number of [a-z]+ +$").is_match(before) {
            true => self.subjects(at, Wants::Number),
            false => vec![self.term_before(at)?],
        };
        Some(self.compare(template, &subjects, false))
    }

    /// The formula just before `at`, if it is no plain variable: `$a+b$`, or the name of a length.
    fn term_before(&self, at: usize) -> Option<String> {
        let term = &pattern!(r"\$([^$<>=,]+)\$ *$").captures(&self.text[..at])?[1];
        let is_term = Name::parse(term).map_or(
            term.contains(['+', '*', ' ']) && !term.contains("..."),
            |name| self.context.measured_by(&name).is_some(),
        );
        is_term.then(|| term.to_owned())
    }

    fn bound(&self, phrase: &Captures, template: &str, explains: bool) -> Option<Vec<Fact>> {
        let context = self.context;
        let (at, end) = (phrase.get_match().start(), phrase.get_match().end());
        let of_length = pattern!(r"\b(?:lengths?|size|long|number of <LETTERS>)\b")
            .is_match(self.text)
            || pattern!(r"^ (?:[a-z]+ ){0,4}<LETTERS>\b").is_match(&self.text[end..]);
        let is_adjective = phrase.len() == 1;
        (is_adjective || !pattern!("^ <STRINGS>").is_match(&self.text[end..]) || explains)
            .then_some(())?;
        let of_length = of_length && (!is_adjective || context.is_text.contains(&true));
        if let Some(facts) = of_length.then(|| self.length(template, at)).flatten() {
            return Some(facts);
        }
        // "There is at least one cow" counts things, and bounds no value.
        let counts = pattern!(r"\b(?:there (?:is|are|will be|exists?)|contains?|has|have) $");
        let counts = counts.is_match(&self.text[..at]) || self.text[end..].starts_with(" of ");
        if !is_adjective && counts && !explains {
            return None;
        }
        if !is_adjective && !explains && self.is_about_how_many(at) {
            return None;
        }
        let in_passing =
            explains || (is_adjective && !self.is_aside && context.declarations().next().is_some());
        // "Positive" beside `1 <= n` adds nothing, but beside `n <= 9` it does.
        let is_bounded = |subject: &String| {
            let ids = self.ids(std::slice::from_ref(subject));
            in_passing && ids.iter().all(|&id| context.is_bounded[id])
        };
        let (bounded, open): (Vec<_>, Vec<_>) = self
            .subjects(at, Wants::Number)
            .into_iter()
            .partition(is_bounded);
        let mut facts = match open.is_empty() && (in_passing || is_adjective) {
            true => Vec::new(),
            false => self.compare(template, &open, false)?,
        };
        if is_adjective && !explains {
            let line = |id| template.replace("<=@", &format!(" <= {}", context.name(id)));
            facts.extend(
                self.ids(&bounded)
                    .into_iter()
                    .map(|id| Fact::Spare(id, line(id))),
            );
        }
        Some(facts)
    }

    fn permutation(&self, phrase: &Captures) -> Option<Vec<Fact>> {
        let context = self.context;
        let whole = |subject: String| match names(&subject).first() {
            Some(name) if subject.contains("...") => name.base.clone(),
            _ => subject,
        };
        let subjects = self.subjects(phrase.get_match().start(), Wants::Many);
        let mut rows = self.ids(&subjects.into_iter().map(whole).collect::<Vec<_>>());
        if let [id] = self.ids(&self.subjects(phrase.get_match().start(), Wants::Text))[..]
            && rows.iter().all(|&row| row == id)
        {
            return context.each_letter_once(id);
        }
        rows.retain(|&id| context.shape.variables[id].repeated);
        let last = phrase
            .name("last")
            .and_then(|last| context.shape.count(last.as_str()));
        let rule = |id| {
            let (name, scope) = (context.name(id), context.in_each_line(id));
            let of_all = last
                .iter()
                .filter(|_| !scope.is_empty())
                .map(|last| format!(" of 1..{last}"));
            let from_zero = context.shape.sizes().into_iter();
            let from_zero = from_zero.map(|size| format!(" of 0..{}-1{scope}", context.name(size)));
            let ends = [scope.to_owned()]
                .into_iter()
                .chain(of_all)
                .chain(from_zero);
            Fact::Rule(
                ends.map(|end| format!("{name} is a permutation{end}"))
                    .collect(),
            )
        };
        (!rows.is_empty()).then(|| rows.into_iter().map(rule).collect())
    }

    fn compare(&self, template: &str, subjects: &[String], lengths: bool) -> Option<Vec<Fact>> {
        let side = |subject: &String| match lengths {
            true if !subject.contains('|') => format!("|{subject}|"),
            _ if template.contains('%') => format!("({subject})"),
            _ => subject.clone(),
        };
        let sides: Vec<_> = subjects.iter().map(side).collect();
        let formulas = match template {
            "=" if sides.len() < 2 => return None,
            "=" => vec![sides.join("=")],
            _ => sides
                .iter()
                .map(|side| template.replace('@', side))
                .collect(),
        };
        let facts: Option<Vec<_>> = formulas
            .iter()
            .map(|formula| relations::facts(formula, self.context))
            .collect();
        facts
            .filter(|_| !subjects.is_empty())
            .map(|facts| facts.concat())
    }

    fn length(&self, template: &str, at: usize) -> Option<Vec<Fact>> {
        let strings = self.subjects(at, Wants::Length);
        let exact = template.strip_prefix("@=");
        let is_own = |name: Name| {
            self.context
                .lengths
                .iter()
                .any(|(own, id)| *own == name && self.ids(&strings) == [*id])
        };
        if strings.is_empty()
            || exact.and_then(Name::parse).is_some_and(is_own)
            || exact.is_some_and(|length| {
                length.starts_with('|')
                    && strings.len() == 1
                    && self.ids(&[length.into()]) == self.ids(&strings)
            })
        {
            // The layout has the length of a row already.
            return (exact.is_some() || template == "1<=@").then(Vec::new);
        }
        if let ("=", &[id]) = (template, &self.ids(&strings)[..]) {
            let name = self.context.name(id);
            let rule = Fact::Rule(vec![format!("|{name}_i| = |{name}_{{i+1}}|")]);
            return self.context.shape.variables[id]
                .repeated
                .then(|| vec![rule]);
        }
        self.compare(template, &strings, true)
    }
}
