//! The kinds of query, each a fixed word and some names: `1 k x` or `"? l r"`.

use super::variables::{Declaration, Shape};
use crate::spec::draft::{Field, Item};
use crate::spec::statement::pattern::pattern;
use crate::spec::statement::text::formula::{Name, entries, formulas};
use crate::spec::statement::text::notation::Sentence;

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
        let quoted = pattern!("<QUOTE>")
            .find_iter(text)
            .filter(|quote| quote.start() >= from && quote.as_str().contains(' '));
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

/// "If $t=1$, three integers $l$, $r$ and $x$ follow." Also gives the name `t`.
fn conditional_forms(sentences: &[Sentence]) -> Option<(Vec<Form>, String)> {
    let (mut forms, mut tag_name): (Vec<Form>, Option<String>) = (Vec::new(), None);
    let mut tag: Option<String> = None;
    for (sentence, Sentence { text, .. }) in sentences.iter().enumerate() {
        let condition = pattern!(
            r"^(?:otherwise,? )?if (?:\$([A-Za-z]+)(?:_[ijk])?(?:=|\$ (?:is|equals)(?: equal)?(?: to)? \$)|[^,]*\btype (?:is )?\$)(\d)\$"
        );
        if let Some(found) = condition.captures(text) {
            tag = Some(found[2].to_owned());
            tag_name = tag_name.or(found.get(1).map(|name| name.as_str().to_owned()));
        } else if text.starts_with("otherwise") {
            tag = tag.and_then(|tag| Some((tag.parse::<u32>().ok()? + 1).to_string()));
        }
        let Some(tag) = &tag else { continue };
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
        if let (Some(form), Some(list)) = (
            form,
            pattern!(r"\b(?:integers?|numbers?)[a-z ]*:? (<MATHS>)")
                .captures(text)
                .and_then(|found| found.get(1)),
        ) {
            let names = formulas(list.as_str())
                .flat_map(|(_, list)| entries(list))
                .filter_map(Name::parse);
            (form.sentence, form.place, form.names) = (sentence, list.range(), names.collect());
        }
    }
    Some((forms, tag_name?))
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
