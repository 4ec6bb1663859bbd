//! HTML, Markdown and TeX as lines of text, with formulas in `$` and literal text in backticks.

use std::sync::LazyLock;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};
use scraper::{ElementRef, Html, Node};

use crate::spec::statement::pattern::{Rewrites, pattern};

#[derive(Debug, PartialEq)]
pub enum Block {
    Line(String),
    /// Text whose line breaks matter, such as a sample.
    Verbatim(String),
}

pub struct Document {
    pub blocks: Vec<Block>,
    /// It has no markup, so a browser may have mangled its formulas.
    pub pasted: bool,
}

/// Stands for a formula that is only a picture.
pub const PICTURE: &str = "[picture]";
/// Real pages nest about 30 deep.
const MOST_DEPTH: usize = 200;

pub fn read(text: &str) -> Document {
    let blocks = if pattern!(r"(?i)\A\s*(<!doctype|<html|<!--|<\?xml)").is_match(text) {
        html(text)
    } else if pattern!(r"\\(begin\{(problem|document)\}|(sub)?section\*?\{|InputFile)")
        .is_match(text)
    {
        tex(text)
    } else if pattern!(r"(?m)^(#{1,6} +\**[A-Za-z]{3}|```|\*\*(?i:input))").is_match(text) {
        html(&markdown_to_html(text))
    } else if pattern!(r"(?i)</(p|div|pre|h\d)>").is_match(text) {
        html(text)
    } else {
        let blocks = text.lines().map(|line| Block::Line(line.into())).collect();
        return Document {
            blocks,
            pasted: true,
        };
    };
    Document {
        blocks,
        pasted: false,
    }
}

/// The most tags that are open at once, counting those that need no closing.
pub fn depth(text: &str) -> usize {
    let tags = pattern!("</?[A-Za-z]").find_iter(text);
    let depths = tags.scan(0, |depth: &mut usize, tag| {
        *depth = depth.saturating_add_signed(if tag.len() == 2 { 1 } else { -1 });
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

fn markdown_to_html(text: &str) -> String {
    let (mut events, mut in_sample) = (Vec::new(), false);
    let parser = Parser::new_ext(text, Options::ENABLE_MATH | Options::ENABLE_STRIKETHROUGH);
    for event in TextMergeStream::new(parser) {
        let was_in_sample = std::mem::take(&mut in_sample);
        match event {
            // Pages that were converted from HTML keep entities and tags in their samples,
            Event::Text(sample)
                if was_in_sample
                    && pattern!("&(?:lt|gt|amp|quot|nbsp);|<br>|</span>").is_match(&sample) =>
            {
                events.push(Event::Html(sample.replace("<br>\n", "\n").into()));
            }
            Event::InlineMath(math) | Event::DisplayMath(math) => {
                // and entities in their formulas.
                events.push(Event::InlineHtml(
                    format!("${}$", math.replace('<', "&lt;")).into(),
                ));
            }
            Event::SoftBreak => events.push(Event::HardBreak),
            // A fence may say which sample it holds: `input1`.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref label)))
                if let Some(kind) = pattern!(r"^(input|output)").find(label) =>
            {
                events.push(Event::Html(
                    format!("<h3>Sample {}</h3>", kind.as_str()).into(),
                ));
                events.push(event);
                in_sample = true;
            }
            event => events.push(event),
        }
    }
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events.into_iter());
    page
}

fn html(text: &str) -> Vec<Block> {
    let mut page = Page::default();
    page.element(Html::parse_document(text).root_element(), 0);
    page.end_line();
    page.blocks
}

#[derive(Default)]
struct Page {
    blocks: Vec<Block>,
    line: String,
    verbatim: bool,
}

impl Page {
    fn end_line(&mut self) {
        if self.verbatim {
            if !self.line.is_empty() && !self.line.ends_with('\n') {
                self.line.push('\n');
            }
        } else {
            let line = std::mem::take(&mut self.line);
            if !line.trim().is_empty() {
                self.blocks.push(Block::Line(line.trim().into()));
            }
        }
    }

    fn element(&mut self, element: ElementRef, depth: usize) {
        let tag = element.value();
        let has = |class: &str| tag.classes().any(|own| own == class);
        let is_tex = tag
            .attr("type")
            .is_some_and(|kind| kind.starts_with("math/tex"));
        // MathJax draws a formula beside its source. AtCoder's pages hold two languages.
        let is_drawing = tag.classes().any(|class| class.starts_with("MathJax_"))
            || (has("MathJax") && tag.name() != "mjx-container");
        let is_hidden = is_drawing || has("lang-ja") || has("tex-font-style-striked");
        if depth > MOST_DEPTH || is_hidden {
            return;
        }
        for heading in ["input", "output"] {
            if has(&format!("{heading}-specification")) {
                self.end_line();
                self.blocks.push(Block::Line(heading.into()));
            }
        }
        if has("katex") {
            let mut parts = element.descendent_elements();
            let source = parts.find(|part| part.value().name() == "annotation");
            return self.inside(source.unwrap_or(element), depth, "$", "$");
        }
        match tag.name() {
            "script" if is_tex => self.inside(element, depth, "$", "$"),
            "script" | "style" | "head" | "nav" | "button" | "select" | "textarea" | "s"
            | "del" => {}
            "img" if has("tex-formula") => self.line.push_str(PICTURE),
            "br" if self.verbatim => self.line.push('\n'),
            "br" => self.end_line(),
            "pre" if !self.verbatim => {
                self.end_line();
                self.verbatim = true;
                self.inside(element, depth, "", "");
                self.verbatim = false;
                self.blocks
                    .push(Block::Verbatim(std::mem::take(&mut self.line)));
            }
            "sub" => self.inside(element, depth, "_{", "}"),
            "sup" => self.inside(element, depth, "^{", "}"),
            "var" => self.inside(element, depth, "$", "$"),
            _ if has("tex-span") => self.inside(element, depth, "$", "$"),
            "code" | "tt" | "samp" | "kbd" if !self.verbatim => {
                self.inside(element, depth, "`", "`")
            }
            _ if has("tex-font-style-tt") && !self.verbatim => {
                self.inside(element, depth, "`", "`")
            }
            "p" | "div" | "li" | "ul" | "ol" | "tr" | "td" | "th" | "section" | "blockquote"
            | "center" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.end_line();
                self.inside(element, depth, "", "");
                self.end_line();
            }
            _ => self.inside(element, depth, "", ""),
        }
    }

    fn inside(&mut self, element: ElementRef, depth: usize, open: &str, close: &str) {
        self.line.push_str(open);
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (_, Some(child)) => self.element(child, depth + 1),
                (Node::Text(text), _) if self.verbatim => self.line.push_str(text),
                (Node::Text(text), _) => self.line.push_str(&text.replace('\n', " ")),
                _ => {}
            }
        }
        self.line.push_str(close);
    }
}

/// The structure of Kattis's and Polygon's TeX. Commands within a sentence are read with its formulas.
const TEX: &[(&str, &str)] = &[
    (r"(?m)(^|[^\\])%.*", "$1"),
    (r"([^\n])\n([^\n])", "$1 $2"),
    (
        r"\\begin\{problem\}(?:\{[^{}]*\}\s*){3}\{([^{}]*)\}\s*\{([^{}]*)\}",
        "\nTime limit: $1\nMemory limit: $2\n",
    ),
    (r"\\(?:sub)*section\*?\{([^{}]*)\}", "\n$1\n"),
    (
        r"\\(?:begin\{)?(Input|Output|Example|Note|Interaction|Constraints)(?:File|s)?\b\}?",
        "\n$1\n",
    ),
    (r"\\(?:begin|end)\{\w+\*?\}|\\item\b|\\\\", "\n"),
    (r"``|''", "\""),
    (r"`([^`']*)'", "'$1'"),
    (r"~", " "),
];

fn tex(text: &str) -> Vec<Block> {
    static STRUCTURE: LazyLock<Rewrites> = LazyLock::new(|| Rewrites::new(TEX));
    let lines = |text: &str| {
        let text = STRUCTURE.apply(text);
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        lines
            .map(|line| Block::Line(line.into()))
            .collect::<Vec<_>>()
    };
    let verbatim = |text: &str| Block::Verbatim(text.trim_start_matches(['%', '\n']).into());
    let literal = pattern!(
        r"(?s)\\begin\{verbatim\}(.*?)\\end\{verbatim\}|\\exmp\{([^{}]*)\}%?\s*\{([^{}]*)\}"
    );
    let (mut blocks, mut from) = (Vec::new(), 0);
    for found in literal.captures_iter(text) {
        blocks.extend(lines(&text[from..found.get_match().start()]));
        from = found.get_match().end();
        match found.get(1) {
            Some(body) => blocks.push(verbatim(body.as_str())),
            None => blocks.extend([
                Block::Line("Sample input".into()),
                verbatim(&found[2]),
                Block::Line("Sample output".into()),
                verbatim(&found[3]),
            ]),
        }
    }
    blocks.extend(lines(&text[from..]));
    blocks
}
