//! Times of day, written `hh:mm`.

use super::facts::{Context, Fact};
use super::said::Said;
use crate::spec::statement::pattern::pattern;

/// Gives the strings that are times their pattern. That covers what the sentences say of `hh` and `mm`.
pub fn read_times(said: &mut [Said], context: &Context) {
    let is_time = |word: &&str| pattern!(r"^(?:[01]\d|2[0-3]):[0-5]\d$").is_match(word);
    let mut facts = Vec::new();
    for (id, column) in context.columns.iter().enumerate() {
        if !column.words.is_empty() && column.words.iter().all(is_time) {
            let name = context.name(id);
            let before_midnight =
                |row| format!("{name}_{{{row}1}} < \"2\" or {name}_{{{row}2}} < \"4\"");
            facts.push(Fact::Pattern(id, "[0-2][0-9][:][0-5][0-9]".into()));
            facts.push(Fact::Rule(["", "i,"].map(before_midnight).into()));
        }
    }
    let of_day = pattern!(r"(?i)\bhh\b.*\b23\b|hours.*\b23\b");
    if facts.is_empty() || !said.iter().any(|own| of_day.is_match(&own.sentence.text)) {
        return;
    }
    for own in said
        .iter_mut()
        .filter(|own| pattern!(r"(?i)\bhh\b|hours.*\b23\b").is_match(&own.sentence.text))
    {
        own.facts
            .retain(|fact| matches!(fact, Fact::Rule(lines) if !lines[0].contains('|')));
        own.facts.append(&mut facts);
        (own.unread, own.binds) = (says_more(&own.sentence.text), false);
    }
}

/// Whether `text` has more than the form and the bounds of any clock.
fn says_more(text: &str) -> bool {
    let plain =
        pattern!(r"\b(?:00?|23|59)\b|\$2\$ digits|length \$5\$|\b24\$?-hour").replace_all(text, "");
    pattern!(r"\d|guarant|\b(?:later|earlier|before|after|multiple|either|distinct|different|same|not?|order|sorted|even|odd)\b").is_match(&plain)
}
