//! Phrases about a graph.

use super::Meaning::{self, *};

pub const PHRASES: &[(&str, Meaning)] = &[
    (
        r"\b(?:forms?|is|are|describes?|represents?|makes?(?: up)?|denotes?|gives?|defines?|specif(?:y|ies)|constitutes?|corresponds? to)(?: an?)? (?:valid |correct |spanning |undirected |directed |connected |rooted |weighted )*trees?\b(?: (?:with|on|of) \$[nN]\$ [a-z]+)?(?:,? (?:with (?:the )?root(?: at| in)?|rooted at|and the root is) (?:the )?(?:[a-z]+ )?\$1\$| with (?:[a-z]+ )?\$1\$ as (?:its|the) root)?|\btree is (?:valid|correct)\b|\b(?:you are given|input contains)(?: an? (?:correct |valid )?description of)? an? tree\b|\b(?:exists )?(?:exactly \$1\$|a unique|only one) (?:such )?(?:simple )?(?:path|way|route)(?: between <EVERY> \$2\$ [a-z]+| *$)|\b<EVERY> \$2\$ [a-z]+ <IS> connected by exactly \$1\$ (?:simple )?path",
        Graph("tree"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without|neither) (?:any )?(?:(?:self-)?loops?,? (?:or|and|nor) (?:no )?(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>|(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>,? +(?:or|and|nor) (?:no )?(?:self-)?loops?)|\b(?:(?:multiple|parallel) <EDGES> and (?:self-)?loops|(?:self-)?loops and (?:multiple|parallel) <EDGES>) are not allowed|\bsimple\b",
        Graph("simple"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without) (?:any )?(?:multiple|multi|parallel|duplicate|repeated|double)[- ]?<EDGES>",
        Graph("unrepeated"),
    ),
    (
        r"\bat most \$1\$ [a-z ]+ (?:between|connect\w*) (?:<EVERY> |the same )?\$2\$ [a-z]+|\b(?:between(?: <EVERY>)?|(?:for )?<EVERY>) \$2\$ [a-z ]+(?:<MATH>)?,? *(?:there (?:is|can be|exists)|(?:is|are|can be) (?:directly )?(?:connected|linked|joined) (?:by|with)|has|can [a-z]+)? at most \$1\$ (?:direct )?[a-z]+(?: exists| (?:between|connecting) (?:them|<MATHS>))?|\bno \$2\$ [a-z ]+ (?:connected|linked|joined) (?:by|with) (?:more than \$1\$|at least \$2\$) [a-z]+|\bno (?:\$2\$ )?[a-z ]+ connect\w* (?:the )?same (?:\$2\$ [a-z]+|[a-z]+s)\b|\b(?:no|(?:can ?not|not) be) \$2\$ <EDGES> (?:coincide|between the same (?:\$2\$ )?[a-z]+)|\$2\$ [a-z]+ can ?not be (?:connected|linked|joined) (?:by|with) more than \$1\$ [a-z]+",
        Graph("unrepeated"),
    ),
    (
        r"\b(?:<EVERY>|the same) (?:such )?(?:<EDGES>|(?:unordered )?(?:pair|\$2\$))[a-z' ]*(?:<MATH>[a-z ]*)? (?:at most|exactly) once|\bno (?:<EDGES>|pairs?|\$2\$)(?: <MATH>)?[a-z ]* (?:twice|more than once|repeats?|repeated)|\bconnects a different \$2\$ [a-z]+|\bconnect (?:different|distinct) pairs of [a-z]+|\ball (?:the )?(?:<EDGES>|unordered pairs(?: <MATH>)?) are (?:bidirectional and )?(?:distinct|different)|\b(?:for each pair <MATH> )?there (?:is|are) no other pairs? <MATH>,? (?:and|or) <MATH>",
        Graph("unrepeated"),
    ),
    (
        r"\b(?:no|not (?:contain|have)|without) (?:any )?(?:self-)?loops?|\b(?:no|(?:can|does) not (?:connect|join|link|lead)) [a-z ]* (?:itself|himself|themselves)|\bno <EDGES> (?:starts|begins) and ends (?:in|at) the same [a-z]+|\b(?:connects|between) \$2\$ (?:distinct|different) [a-z]+|\bends of <EVERY> <EDGES> are (?:distinct|different)|\bfrom an? [a-z]+ to another [a-z]+",
        Graph("loopless"),
    ),
    (
        r"(?:\b(?:is|are|forms?) (?:an? )?|\band |, )connected(?: graph| undirected graph| *,| +and| *$)|\bforms? a connected\b|\b(?:a single|(?:exactly )?\$1\$|one) connected component|\b(?:<EVERY> \$2\$|all) [a-z ]+ (?:is|are) connected\b[a-z ]*",
        Graph("connected"),
    ),
    (
        r"\b(?:exists an? |at least \$1\$ )?(?:travel|get|go|reach(?:ed|able)?|move|walk|path|route|way)\b[a-z ]*?(?:(?:from )?\b<EVERY> (?:[a-z]+ ){1,2}(?:to|from) <EVERY>(?: other)?(?: [a-z]+)?|from one [a-z]+ to <EVERY> other(?: [a-z]+)?|between <EVERY> (?:\$2\$ )?[a-z]+)(?: (?:using|by|via|along|through) [a-z ]*)?|\b<EVERY> [a-z]+ (?:can be reached|is reachable) from <EVERY> [a-z ]*|\bfrom <EVERY> [a-z]+,? [a-z ]*\b(?:reach|travel|get|go) (?:to )?<EVERY> other [a-z ]+|\ball [a-z]+ are reachable from (?:each other|one another)|\bstrongly connected",
        Graph("strongly connected"),
    ),
    (
        r"\b<EVERY> [a-z]+ (?:<MATH> )?(?:can be reached|is reachable) from <FIRST>|\b(?:travel|get|go|path|route) from <FIRST> to <EVERY>(?: other)? [a-z]+",
        Graph("rooted"),
    ),
    (
        r"\b<EVERY> [a-z]+ (?:<MATH> )?(?:can be reached|is reachable) from [a-z ]*|\b(?:travel|get|go|path|route) from [^$,]{1,30}? to <EVERY>(?: other)? [a-z]+",
        Graph("connected"),
    ),
    (r"\b(?:is|forms?) (?:a )?bipartite\b", Graph("bipartite")),
    (
        r"\bacyclic\b|\b(?:no|not (?:contain|have)|without) (?:any )?(?:directed )?cycles?|\b(?:is|forms?) a forest\b",
        Graph("acyclic"),
    ),
];
