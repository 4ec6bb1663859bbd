//! The grammar of one line of a spec.

use std::cell::Cell;

use super::ast::{
    Constraint, Decimals, Function, GraphWord, Head, LayoutLine, Length, Name, Piece, Quality,
    Relation, Setting, Statement, Term, Word,
};
use crate::spec::expr::{Cmp, Int, LARGEST, Op};
use crate::spec::points::Figure;

const KEYWORDS: [&str; 12] = [
    "is", "are", "in", "has", "have", "or", "and", "if", "then", "lines", "times", "sum",
];
const MAX_DEPTH: usize = 12;
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const TOO_LARGE: &str =
    "a number up to 10^36 (a longer one is a string, as in `n is [1-9][0-9]{0,99}`)";

fn number(whole: &str, fraction: &str, exponent: Option<&str>) -> Option<Term> {
    let whole: String = whole.chars().filter(char::is_ascii_digit).collect();
    let digits: Int = format!("{whole}{fraction}").parse().ok()?;
    let exponent = exponent.map_or(Some(0), |text| text.parse::<i32>().ok())?;
    let shift = exponent.checked_sub(fraction.len() as i32)?;
    let digits = digits.checked_mul(Int::checked_pow(10, shift.max(0) as u32)?)?;
    let decimals = shift.min(0).unsigned_abs();
    (digits <= LARGEST && decimals <= 18).then_some(Term::Number { digits, decimals })
}

const fn relation(cmp: Cmp, reversed: bool) -> Relation {
    Relation { cmp, reversed }
}

fn single_or(mut parts: Vec<Constraint>, join: fn(Vec<Constraint>) -> Constraint) -> Constraint {
    match parts.len() {
        1 => parts.remove(0),
        _ => join(parts),
    }
}

peg::parser! { pub grammar line(depth: &Cell<usize>) for str {
    pub rule statement() -> Statement
        = _ statement:(
            end() { Statement::Blank }
            / setting:setting() end() { Statement::Setting(setting) }
            / layout:layout() end() { Statement::Layout(layout) }
            / constraint_line()
        ) { statement }

    pub rule constraint_line() -> Statement
        = _ constraint:constraints() _ each:$(each_line())? quiet!{['.' | ',' | ';']?} end()
        { Statement::Constraint { constraint, each_line: each.is_some() } }

    // Every rule that holds itself does so through this, which bounds the stack.
    rule nested<T>(inner: rule<T>) -> T = deeper() found:inner()? {? depth.set(depth.get() - 1); found.ok_or("") }
    rule deeper() = {?
        (depth.get() < MAX_DEPTH).then(|| depth.set(depth.get() + 1)).ok_or("brackets that nest less deeply")
    }

    rule each_line() = key("in") _ key("each") _ (key("line") / key("row"))

    // Spaces, and what TeX sets as a space or as nothing.
    rule _ = quiet!{blank()*}
    rule blank() = [c if c.is_whitespace()] / ['$' | '~' | '\u{200b}'] / "\\" [' ' | ',' | ';' | '!']
        / tex("left") / tex("right") / tex("quad") / tex("displaystyle")
    rule end() = _ (quiet!{("#" [_]*)? ![_]} / expected!("the end of the line"))
    rule word() -> &'input str = $([c if c.is_alphabetic()] [c if c.is_ascii_alphanumeric() || c == '\'']*)
    rule key(text: &'static str) = quiet!{found:word() {? found.eq_ignore_ascii_case(text).then_some(()).ok_or("") }}
        / expected!(text)
    rule tex(text: &'static str) = quiet!{"\\" found:$(['a'..='z']+) {? (found == text).then_some(()).ok_or("") }}
    rule minus() = ['-' | '−' | '–']
    rule dots() = quiet!{"..." "."? / ['…' | '⋯'] / tex("dots") / tex("ldots") / tex("cdots")} / expected!("\"...\"")
    rule digits() -> &'input str = $(['0'..='9']+)
    rule quoted() -> String
        = quiet!{"\"" text:("\\" c:['"' | '\\'] { c } / [^ '"'])* "\"" { String::from_iter(text) }}
        / quiet!{"'" c:[_] "'" { c.to_string() }}
        / expected!("text in quotes")

    rule setting() -> Setting = quiet!{setting_name()} _ setting:setting_value() { setting }
    rule setting_name() = &(word() _ (['"' | ':' | '0'..='9'] / key("limit") / key("case") / key("checker") / key("interactor") / key("answer")))
    rule setting_value() -> Setting
        = quiet!{key("version")} _ n:digits() {? n.parse().map(Setting::Version).or(Err("a version")) }
        / quiet!{key("title")} _ text:quoted() { Setting::Title(text) }
        / quiet!{key("time")} _ key("limit") _ ":"? _ text:quantity() { Setting::TimeLimit(text) }
        / quiet!{key("memory")} _ key("limit") _ ":"? _ text:quantity() { Setting::MemoryLimit(text) }
        / quiet!{key("tolerance")} _ term:term() { Setting::Tolerance(term) }
        / quiet!{key("ignore")} _ key("case") { Setting::IgnoreCase }
        / quiet!{key("needs")} _ key("checker") { Setting::NeedsChecker }
        / quiet!{key("needs")} _ key("interactor") { Setting::NeedsInteractor }
        / quiet!{key("no")} _ key("answer") _ text:quoted() { Setting::NoAnswer(text) }
        / quiet!{key("assume")} _ text:quoted() { Setting::Assume(text) }
        / quiet!{key("sample")} _ ":" { Setting::Sample }
        / quiet!{key("answer")} _ ":" { Setting::Answer }
    rule quantity() -> String = text:$([^ '#']+) { text.trim().to_owned() }

    rule layout() -> LayoutLine
        = head:head() _ ":" _ forms:forms()? { LayoutLine { head: Some(head), forms: forms.unwrap_or_default() } }
        / quiet!{key("blank") _ key("line") &end()} { LayoutLine { head: None, forms: vec![Vec::new()] } }
        / forms:forms() { LayoutLine { head: None, forms } }
    rule head() -> Head
        = quiet!{key("cases")} _ key("until") _ words:closing() { Head::CasesUntil(words) }
        / count:term() _ (key("lines") / quiet!{key("line")} / key("times")) { Head::Repeat(count) }
        / count:term() _ key("cases") { Head::Cases(count) }
    rule closing() -> Vec<String>
        = key("EOF") { Vec::new() }
        / (quoted() / text:$([c if !c.is_whitespace() && c != ':']+) { text.to_owned() }) ++ _
    rule forms() -> Vec<Vec<Word>> = (layout_word() ++ quiet!{blank()+ / &dots()}) ++ (_ "|" _)
    rule layout_word() -> Word
        = offset:position!() dots() { Word::Dots(offset) }
        / name:name() { Word::Name(name) }
        / text:quoted() { Word::Fixed(text) }
        / quiet!{text:$("-"? digits() / ['+' | '-' | '?' | '!' | '*' | '@' | '&']) { Word::Fixed(text.to_owned()) }}

    rule constraints() -> Constraint
        = parts:conditional() ++ (_ quiet!{[',' | ';']} _) { single_or(parts, Constraint::All) }
    rule conditional() -> Constraint
        = quiet!{key("if")} _ condition:any() _ ","? _ key("then") _ result:any()
        { Constraint::Any(vec![Constraint::Not(Box::new(condition)), result]) }
        / any()
    rule any() -> Constraint = parts:all() ++ (_ key("or") _) { single_or(parts, Constraint::Any) }
    rule all() -> Constraint = parts:simple() ++ (_ key("and") _) { single_or(parts, Constraint::All) }
    #[cache]
    rule simple() -> Constraint
        = first:side() rest:(_ relation:relation() _ side:side() { (relation, side) })+ {
            let (relations, rest): (_, Vec<_>) = rest.into_iter().unzip();
            Constraint::Chain([vec![first], rest].concat(), relations)
        }
        / subjects:side() _ quality:predicate() { Constraint::Is(subjects, quality) }
        / "(" _ inner:nested(<any()>) _ ")" { inner }

    // Only what has a name in it makes a list, so `n <= 9, 1 <= m` is two constraints.
    rule side() -> Vec<Term> = named_term() ++ (_ quiet!{","} _) / term:term() { vec![term] } / dots() { vec![Term::Dots] }
    rule named_term() -> Term = term:term() {? if term.names().is_empty() { Err("") } else { Ok(term) } }
    rule relation() -> Relation = quiet!{
        ("<=" / ['≤' | '≦' | '⩽'] / tex("le") / tex("leq") / tex("leqq") / tex("leqslant")) { relation(Cmp::AtMost, false) }
        / (">=" / ['≥' | '≧' | '⩾'] / tex("ge") / tex("geq") / tex("geqq") / tex("geqslant")) { relation(Cmp::AtMost, true) }
        / ("!=" / "≠" / tex("ne") / tex("neq")) { relation(Cmp::Unequal, false) }
        / ("<" / tex("lt")) { relation(Cmp::Below, false) }
        / (">" / tex("gt")) { relation(Cmp::Below, true) }
        / "=" "="? { relation(Cmp::Equal, false) }
    } / expected!("a comparison such as <=")

    rule predicate() -> Quality
        = (key("is") / quiet!{key("are")}) _ quality:quality() { quality }
        / (key("in") / quiet!{"∈" / tex("in")}) _ "\\"? "{" _ terms:inner_term() ++ (_ "," _) _ "\\"? "}" { Quality::OneOf(terms) }
        / quiet!{key("has") / key("have")} _ quality:possession() { quality }
    rule possession() -> Quality
        = trimmed:quiet!{(key("at") _ key("most") _)?} n:digits() _ (key("decimals") / quiet!{key("decimal")}) {?
            let count = n.parse().ok().filter(|&n| n <= 18).ok_or("at most 18 decimals")?;
            Ok(Quality::Decimals(Decimals { count, are_trimmed: trimmed.is_some() }))
        }
        / key("each") _ key("value") _ key("at") _ key("most") _ most:how_often() { Quality::Occurrences(None, None, Some(most)) }
        / key("each") _ key("of") _ span:span() _ times:occurrences() { Quality::Occurrences(Some(span.into()), times.0, times.1) }
        / key("no") _ key("value") _ key("of") _ list:term() { Quality::Apart(list) }
        / key("no") _ key("three") _ key("on") _ key("a") _ key("line") { Quality::Points(Figure::NoThreeOnALine) }
        / key("only") _ key("values") _ key("of") _ list:term() { Quality::Among(list) }
    rule occurrences() -> (Option<Term>, Option<Term>)
        = key("at") _ key("least") _ least:how_often() { (Some(least), None) }
        / key("at") _ key("most") _ most:how_often() { (None, Some(most)) }
        / key("exactly") _ times:how_often() { (Some(times.clone()), Some(times)) }
    rule how_often() -> Term = key("once") { Term::of(1) } / key("twice") { Term::of(2) } / times:term() _ key("times") { times }
    rule quality() -> Quality
        = pieces:piece()+ { Quality::Pattern(pieces) }
        / terms:(text:quoted() { Term::Text(text) } / quiet!{signed()}) ++ (_ "|" _) { Quality::OneOf(terms) }
        / quiet!{((key("an") / key("a")) _)?} quality:named_quality() { quality }
    rule named_quality() -> Quality
        = key("distinct") { Quality::Distinct }
        / key("permutation") _ key("of") _ last:term() !(_ "..") { Quality::PermutationOf(last) }
        / key("permutation") span:(_ key("of") _ span:span() { span })? { Quality::Permutation(span) }
        / (key("sorted") / quiet!{key("non") "-" key("decreasing")}) { Quality::Sorted(relation(Cmp::AtMost, false)) }
        / quiet!{key("non") "-" key("increasing")} { Quality::Sorted(relation(Cmp::AtMost, true)) }
        / quiet!{(key("strictly") _)?} reversed:(key("increasing") { false } / key("decreasing") { true })
        { Quality::Sorted(relation(Cmp::Below, reversed)) }
        / key("even") { Quality::Parity(0) }
        / key("odd") { Quality::Parity(1) }
        / key("prime") { Quality::Prime }
        / key("power") _ key("of") _ base:digits() {? base.parse().ok().filter(|base| (2..=1000).contains(base)).map(Quality::PowerOf).ok_or("a base from 2 to 1000") }
        / clockwise:(key("clockwise") _)? key("convex") _ key("polygon") { Quality::Points(Figure::Convex { clockwise: clockwise.is_some() }) }
        / key("palindrome") { Quality::Palindrome }
        / key("balanced") { Quality::Balanced }
        / words:(word:graph_adjective() _ { word })* noun:graph_noun() _ key("on") _ span:span() quiet!{(_ key("vertices"))?} degree:most_degree()?
        { Quality::Graph(words.into_iter().chain([noun]).chain(degree).collect(), span.0, span.1) }
    rule most_degree() -> GraphWord = _ key("with") _ key("degree") _ key("at") _ key("most") _ most:(quiet!{digits()} / expected!("a number"))
        {? most.parse().map(GraphWord::MostDegree).or(Err("a smaller degree")) }
    rule graph_adjective() -> GraphWord
        = key("simple") { GraphWord::Simple } / key("loopless") { GraphWord::Loopless }
        / key("strongly") _ key("connected") { GraphWord::StronglyConnected }
        / key("connected") { GraphWord::Connected } / key("directed") { GraphWord::Directed }
        / quiet!{key("undirected")} { GraphWord::Undirected } / key("acyclic") { GraphWord::Acyclic }
        / key("bipartite") { GraphWord::Bipartite } / key("rooted") { GraphWord::Rooted }
    rule graph_noun() -> GraphWord
        = key("graph") { GraphWord::Graph } / key("tree") { GraphWord::Tree } / key("forest") { GraphWord::Forest }
    rule span() -> (Term, Term)
        = low:term() _ ".." "."? _ high:term() { (low, high) } / high:term() { (Term::of(1), high) }

    rule piece() -> Piece = letters:class() length:length() { Piece { letters, length } }
    rule class() -> Vec<u8>
        = (quiet!{"["} / expected!("a pattern such as [a-z]{1,10}")) spans:class_span()+ "]" { spans.concat() }
    rule class_span() -> Vec<u8>
        = low:class_letter() "-" high:class_letter()
        {? if low <= high { Ok((low..=high).collect()) } else { Err("a range with its lower end first") } }
        / letter:class_letter() { vec![letter] }
    rule class_letter() -> u8
        = quiet!{c:("\\" c:[' '..='~'] { c } / !"]" c:[' '..='~'] { c }) { c as u8 }} / expected!("an ASCII character")
    rule length() -> Length
        = "{" _ low:product_sum(false) _ "," _ high:term()? _ "}" { Length::Between(low, high) }
        / "{" _ length:term() _ "}" { Length::Exactly(length) }
        / "+" { Length::Between(Term::of(1), None) }
        / "*" { Length::Between(Term::of(0), None) }
        / "?" { Length::Between(Term::of(0), Some(Term::of(1))) }
        / { Length::Exactly(Term::of(1)) }

    // Between brackets a comma parts two terms. Elsewhere it may group the digits of 200,000.
    #[cache]
    rule term() -> Term = product_sum(true)
    #[cache]
    rule inner_term() -> Term = nested(<product_sum(false)>)
    rule product_sum(commas: bool) -> Term
        = first:product(commas, true) rest:(_ op:quiet!{"+" { Op::Add } / minus() { Op::Sub }} _ term:product(commas, true) { (op, term) })*
        { rest.into_iter().fold(first, |left, (op, right)| Term::binary(op, left, right)) }
    rule product(commas: bool, remainders: bool) -> Term
        = first:(aggregate(commas) / factor(commas)) rest:(
            _ op:product_op(remainders) _ term:factor(commas) { (op, term) }
            / quiet!{&(['('] / word())} term:power(commas) { (Op::Mul, term) }
        )* { rest.into_iter().fold(first, |left, (op, right)| Term::binary(op, left, right)) }
    // `sum n*m` adds up products, and `sum a % 2` is the remainder of the sum.
    rule aggregate(commas: bool) -> Term
        = function:quiet!{(key("sum") / tex("sum") / "∑") { Function::Sum } / key("total") { Function::Total }}
          _ quiet!{(key("of") _)?} term:nested(<product(commas, false)>) { Term::Call(function, vec![term]) }
    rule product_op(remainders: bool) -> Op = quiet!{
        (['*' | '×' | '⋅' | '·' | '∗'] / tex("times") / tex("cdot")) { Op::Mul }
        / "/" { Op::Div }
        / ("%" / key("mod") / tex("bmod")) {? remainders.then_some(Op::Mod).ok_or("") }
    }
    rule factor(commas: bool) -> Term = quiet!{minus()} _ term:power(commas) { term.negated() } / power(commas)
    rule power(commas: bool) -> Term = base:atom(commas) exponent:exponent()? {
        match (base.integer(), exponent) {
            (Some(10), Some(Term::Number { digits: power @ -18..0, decimals: 0 })) => Term::Number { digits: 1, decimals: -power as u32 },
            (_, Some(exponent)) => Term::binary(Op::Pow, base, exponent),
            (_, None) => base,
        }
    }
    rule exponent() -> Term
        = _ quiet!{"^" / "**"} _ exponent:(quiet!{minus()} term:atom(false) { term.negated() } / atom(false)) { exponent }
        / quiet!{digits:(c:[_] {? SUPERSCRIPTS.chars().position(|s| s == c).ok_or("") })*<1,2>
            { Term::of(digits.into_iter().fold(0, |sum, digit| 10 * sum + digit as Int)) }}
    rule atom(commas: bool) -> Term
        = number(commas)
        / quiet!{key("count")} _ "(" _ a:inner_term() _ relation:relation() _ b:inner_term() _ ")" {
            let (a, b) = if relation.reversed { (b, a) } else { (a, b) };
            Term::Call(Function::Sum, vec![Term::binary(Op::Holds(relation.cmp), a, b)])
        }
        / function:function() _ "(" _ terms:inner_term() ++ (_ "," _) _ ")" { Term::Call(function, terms) }
        / name:name() { Term::Name(name) }
        / text:quiet!{quoted()} { Term::Text(text) }
        / "(" _ terms:inner_term() ++ (_ "," _) _ ")" { if let [term] = &terms[..] { term.clone() } else { Term::Tuple(terms) } }
        / quiet!{"{"} _ term:inner_term() _ "}" { term }
        / quiet!{"|" / tex("lvert")} _ term:inner_term() _ ("|" / tex("rvert")) { Term::Call(Function::Abs, vec![term]) }
        / quiet!{"⌊" / tex("lfloor")} _ term:inner_term() _ ("⌋" / tex("rfloor")) { Term::Call(Function::Floor, vec![term]) }
        / quiet!{"⌈" / tex("lceil")} _ term:inner_term() _ ("⌉" / tex("rceil")) { Term::Call(Function::Ceil, vec![term]) }
        / (tex("frac") / tex("dfrac")) _ "{" _ top:inner_term() _ "}" _ "{" _ bottom:inner_term() _ "}" { Term::binary(Op::Div, top, bottom) }
    rule function() -> Function = quiet!{"\\"? function:(
        key("min") { Function::Min } / key("max") { Function::Max } / key("gcd") { Function::Gcd }
        / (key("abs") / key("len")) { Function::Abs } / key("count") { Function::Count }
        / key("floor") { Function::Floor } / key("ceil") { Function::Ceil }
    ) { function }}
    rule signed() -> Term = minus() term:number(false) { term.negated() } / number(false)
    rule number(commas: bool) -> Term
        = (quiet!{&digits()} / expected!("a number"))
          whole:quiet!{$(digits() (digit_gap(commas) ['0'..='9']*<3> !digits())*)}
          fraction:quiet!{("." fraction:digits() { fraction })?}
          exponent:quiet!{(['e' | 'E'] exponent:$(['-' | '+']? digits()) { exponent })?}
        {? number(whole, fraction.unwrap_or(""), exponent).ok_or(TOO_LARGE) }
    rule digit_gap(commas: bool) = "\\," / "{,}" / ['_' | ' ' | '\u{2009}' | '\u{202f}'] / "," {? commas.then_some(()).ok_or("") }
    rule name() -> Name
        = offset:position!() text:plain_name() subscripts:subscripts()*
        { Name { text: text.to_owned(), subscripts: subscripts.concat(), offset } }
    rule plain_name() -> &'input str
        = quiet!{text:word() {? if KEYWORDS.contains(&text) { Err("") } else { Ok(text) } }} / expected!("a name")
    rule subscripts() -> Vec<Term>
        = quiet!{"_{"} _ terms:inner_term() ++ (_ "," _) _ "}" { terms }
        / quiet!{"["} _ terms:inner_term() ++ (_ "," _) _ "]" { terms }
        / quiet!{"_"} term:(
            n:digits() {? number(n, "", None).ok_or(TOO_LARGE) }
            / offset:position!() text:word() { Term::Name(Name { text: text.to_owned(), subscripts: Vec::new(), offset }) }
            / "(" _ term:inner_term() _ ")" { term }
        ) { vec![term] }
}}
