//! The kinds of query, each a fixed word and some names: `1 k x` or `"? l r"`.

use super::variables::{Declaration, Shape};
use crate::spec::draft::{Field, Item};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas};
use crate::spec::statement::text::notation::{Sentence, ordinal};

struct Form {
    sentence: usize,
    place: std::ops::Range<usize>,
    tag: String,
    names: Vec<Name>,
}

fn forms(sentences: &[Sentence]) -> Vec<Form> {
    let opening = pattern!(
        r"^(?:(?:type|query|operation) \S+ |[a-z ]* (?:format|form):? )?((?:<QUOTE> )?<MATH>|<QUOTE>)(?:$|:| [(—]| where|,)"
    );
    let mut forms: Vec<Form> = Vec::new();
    for (sentence, Sentence { text, .. }) in sentences.iter().enumerate() {
        let first = opening.captures(text).and_then(|found| found.get(1));
        let from = first.map_or(0, |first| first.end());
        let is_form = pattern!(r"^(?:`.* |\$\d[ ,][A-Za-z](?:_\w)?[ ,][A-Za-z])");
        let is_choice = |word: &regex::Match| {
            word.as_str().starts_with('`')
                && pattern!(r"`\S+ [^`]+` *(?:\([^()]*\))?,? or $").is_match(&text[..word.start()])
        };
        let quoted = pattern!("<QUOTE>|<MATH>").find_iter(text).filter(|quote| {
            quote.start() >= from && (is_form.is_match(quote.as_str()) || is_choice(quote))
        });
        for found in first.into_iter().chain(quoted) {
            let bare = found.as_str().replace(['`', '$'], " ");
            let mut words = entries(&bare).into_iter();
            let tag = words.next().unwrap_or_default();
            let is_tag =
                tag.parse::<u8>().is_ok() || (found.as_str().starts_with('`') && !tag.is_empty());
            let name = |word| Name::parse(word).filter(|name| name.base.len() <= 5);
            let names = words.map(name).collect::<Option<Vec<_>>>();
            if let Some(names) =
                names.filter(|_| is_tag && forms.iter().all(|form| form.tag != tag))
            {
                forms.push(Form {
                    sentence,
                    place: found.range(),
                    tag: tag.into(),
                    names,
                });
            }
        }
    }
    forms
}

/// The kinds of line that a sentence starts to tell of, and what it calls their first word.
fn condition(text: &str) -> Option<(Vec<String>, Option<String>)> {
    let condition = pattern!(concat!(
        r"^(?:otherwise,? )?if (?:\$(?P<name>[A-Za-z]+)(?:_[ijk])?(?:=|\$ (?:is|equals)(?: equal)?(?: to)? \$)|[^,]*\btype (?:is )?(?:equal )?\$)(?P<tag>\d)\$(?: or \$(?:[^$]*=)?(?P<other>\d)\$)?",
        r"|(?:^for|\bfollows? in) (?:the|an?|each) <QUERY> of the (?P<nth>first|second|third|fourth) type",
    ));
    let found = condition.captures(text)?;
    let tags = ["tag", "other", "nth"]
        .into_iter()
        .filter_map(|group| found.name(group));
    let name = found.name("name").map(|name| name.as_str().to_owned());
    Some((tags.map(|tag| ordinal(tag.as_str())).collect(), name))
}

/// Whether these sentences have turned to one kind of line.
pub fn have_begun(sentences: &[Sentence]) -> bool {
    sentences.iter().any(|own| condition(&own.text).is_some())
}

/// "If $t=1$, three integers $l$, $r$ and $x$ follow." Also gives the name `t`.
fn conditional_forms(sentences: &[Sentence]) -> Option<(Vec<Form>, String)> {
    let range = pattern!(r"\$(?:[^$]*,)?1<=([A-Za-z]+)(?:_[ijk])?<=([2-6])[$,]");
    let range = sentences.iter().find_map(|own| range.captures(&own.text));
    let mut tag_name = None;
    let (mut forms, mut tags): (Vec<Form>, Vec<String>) = Default::default();
    for (sentence, Sentence { text, .. }) in sentences.iter().enumerate() {
        if let Some((own, name)) = condition(text) {
            (tags, tag_name) = (own, tag_name.or(name));
        } else if let Some(latest) = tags.last().filter(|_| text.starts_with("otherwise")) {
            let next = latest.parse::<u32>().ok()? + 1;
            let own = range
                .as_ref()
                .filter(|range| tag_name.as_deref() == Some(&range[1]));
            let last = own.and_then(|range| range[2].parse().ok()).unwrap_or(next);
            tags = (next..=last.max(next)).map(|tag| tag.to_string()).collect();
        }
        let list = pattern!(r"\b(?:(?:integers?|numbers?)[a-z ]*:? |also contains )(\$[A-Za-z][^$]*\$(?:(?:,|,? and) <MATH>)*)")
            .captures(text);
        for tag in &tags {
            if forms.iter().all(|form| form.tag != *tag) {
                forms.push(Form {
                    sentence,
                    place: 0..0,
                    tag: tag.clone(),
                    names: Vec::new(),
                });
            }
            let form = forms
                .iter_mut()
                .find(|form| form.tag == *tag && form.names.is_empty());
            if let Some((form, list)) = form.zip(list.as_ref().and_then(|found| found.get(1))) {
                let names = formulas(list.as_str())
                    .flat_map(|(_, list)| entries(list))
                    .filter_map(Name::parse);
                (form.sentence, form.place, form.names) = (sentence, list.range(), names.collect());
            }
        }
    }
    Some((forms, tag_name.or(range.map(|range| range[1].to_owned()))?))
}

/// Declares the forms that `sentences` list. `offset` is their place in the input section, if they are there.
pub fn read(sentences: &[Sentence], offset: Option<usize>, shape: &mut Shape) -> Option<Item> {
    let mut forms = forms(sentences);
    if let Some((conditional, name)) =
        conditional_forms(sentences).filter(|_| forms.len() < 2 && offset.is_some())
    {
        (forms, shape.tag_name) = (conditional, Some(name));
    }
    if forms.len() < 2 || forms.iter().all(|form| form.names.is_empty()) {
        return None;
    }
    let declare = |form: Form| {
        shape.start_group();
        let ids: Vec<_> = form
            .names
            .into_iter()
            .map(|name| shape.declare(name, true))
            .collect();
        for &id in &ids {
            shape.variables[id].tag = Some(form.tag.clone());
        }
        let fields = ids.iter().map(|&id| Field::One(id)).collect();
        if let Some(sentence) = offset.map(|offset| offset + form.sentence) {
            shape.sentences.push(sentence);
            shape.declarations.push(Declaration {
                sentence,
                place: form.place,
                ids,
            });
        }
        (form.tag, fields)
    };
    Some(Item::Choice(forms.into_iter().map(declare).collect()))
}
