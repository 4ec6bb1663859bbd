//! One statement in each form that people save it.

use std::time::Duration;

use super::*;

const MARKDOWN: &str = r"# Lamps
**Time limit:** 2 s, **Memory limit:** 256 MB
## Input
The first line has an integer $n$ ($1 \le n \le 2 \cdot 10^5$). The second line has $n$
integers $a_1, \dots, a_n$ ($0 \le a_i \le 10^9$).
## Output
Print the sum.
## Example
Input:
```
2
3 4
```
Output:
```
7
```
";

const HTML: &str = r#"<!DOCTYPE html><script>var input = 1;</script>
<div>time limit per test</div>2 seconds<div>memory limit per test</div>256 megabytes<div>input</div>standard input
<h3>Input</h3><p>The first line has an integer <span class="tex-span"><i>n</i></span> (1&nbsp;&le; <i>n</i> &le; 2&middot;10<sup>5</sup>).
The second line has <var>n</var> integers <span class="katex"><annotation>a_1, \dots, a_n</annotation><span>a1,an</span></span>
(<span class="MathJax">0≤ai≤109</span><script type="math/tex">0 \le a_i \le 10^9</script>).</p>
<h3>Output</h3><p>Print the sum.</p><h3>Examples</h3><div>Input<button>Copy</button></div><pre><div>2</div><div>3 4</div></pre><div>Output</div><pre>7<br></pre>"#;

const TEX: &str = r"\begin{problem}{Lamps}{standard input}{standard output}{2 seconds}{256 megabytes}
% n was once 100
\InputFile
The first line has an integer~$n$ ($1 \leq n \leq 2 \cdot 10^5$). The second line has $n$
integers $a_1, \ldots, a_n$ ($0 \leq a_i \leq 10^9$).
\OutputFile
Print the sum.
\Examples
\begin{example}
\exmp{2
3 4
}{7
}%
\end{example}
\end{problem}";

/// What a browser gives for a page with this input section.
fn pasted(input: &str) -> String {
    format!(
        "Lamps\nTime Limit: 2 sec / Memory Limit: 256 MB\nInput\n{input}\n\nOutput\nPrint the sum.\n\nExamples\nInputCopy\n2\n3 4\nOutput\nCopy\n7\nThe sum of both is seven.\n"
    )
}

const PASTES: &[&str] = &[
    // Scripts run into their bases.
    "The first line has an integer n (1 ≤ n ≤ 2·105). The second line has n integers a1, ..., an (0 ≤ ai ≤ 109).",
    // MathJax, with a break after each formula.
    "The first line has an integer n\n (1≤n≤2⋅105\n). The second line has n\n integers a1,…,an\n (0≤ai≤109\n).",
    // MathJax, with each formula twice.
    "The first line has an integer n𝑛 (1≤n≤2⋅1051≤𝑛≤2⋅105). The second line has n𝑛 integers a1,…,an𝑎1,…,𝑎𝑛 (0≤ai≤1090≤𝑎𝑖≤109).",
    // MathJax, as innerText.
    "The first line has an integer \nn\n𝑛\n (\n1≤n≤2⋅\n10\n5\n1\n≤\n𝑛\n≤\n2\n⋅\n10\n5\n). The second line has \nn\n𝑛\n integers \na\n1\n,…,\na\nn\n𝑎\n1\n,\n…\n,\n𝑎\n𝑛\n (\n0≤\na\ni\n≤\n10\n9\n0\n≤\n𝑎\n𝑖\n≤\n10\n9\n).",
    // KaTeX, with a drawn layout.
    "𝑛\nn\n𝑎\n1\na \n1\n\u{200b}\n  \n…\n… \n𝑎\n𝑛\na \nn\n\u{200b}\n \nConstraints\n1\n≤\n𝑛\n≤\n2\n×\n10\n5\n1≤n≤2×10 \n5\n \n0\n≤\n𝑎\n𝑖\n≤\n10\n9\n0≤a \ni\n\u{200b}\n ≤10 \n9\n ",
    // KaTeX's extension that copies the source.
    r"The first line has an integer n (1 \le n \le 2 \cdot 10^5). The second line has n integers a_1, \dots, a_n (0 \le a_i \le 10^9).",
    "The first line has an integer n (1 <= n <= 2*10⁵). The second line has n integers a[1], ..., a[n] (0 <= a[i] <= 10⁹).",
];

#[test]
fn every_form_gives_the_same_spec() {
    let windows = MARKDOWN.replace('\n', " \r\n");
    let forms = [MARKDOWN, HTML, TEX, &windows]
        .map(String::from)
        .into_iter()
        .chain(PASTES.iter().map(|input| pasted(input)));
    let expected = spec_of(MARKDOWN);
    assert_eq!(
        body(&expected),
        "n; a_1 ... a_n; 1 <= n <= 2*10^5; 0 <= a <= 10^9"
    );
    assert_eq!(expected.settings.time_limit, Some(Duration::from_secs(2)));
    assert_eq!(expected.settings.memory_limit, Some(256 << 20));
    assert_eq!(
        expected.settings.samples[0].answer.as_deref(),
        Some(&b"7\n"[..])
    );
    assert_none(forms.map(|form| {
        let text = spec_of(&form).text;
        (text != expected.text).then(|| format!("{form:?}\n  gave {text:?}"))
    }));
}

#[test]
fn a_sample_that_kept_its_entities_is_read_without_them() {
    let spec = spec_of(
        "## Input\nThe only line has a string $s$ of $2$ characters `<` and `>`.\n## Example\n```input\n&lt;&gt;\n```\n",
    );
    assert_eq!(spec.settings.samples[0].input, b"<>\n");
}

#[test]
fn a_lost_power_is_doubted_until_a_sample_settles_it() {
    let with = |sample| {
        spec_of(&format!(
            "Input\nThe only line has an integer n (1 ≤ n ≤ 105).\nSample Input\n{sample}\n"
        ))
    };
    assert_eq!(body(&with("7")), "n; 1 <= n <= 10^5");
    assert!(with("7").settings.assumes[0].contains("105 in the statement means 10^5"));
    assert_eq!(with("700").settings.assumes, [""; 0]);
}

#[test]
fn each_lost_power_is_doubted() {
    let spec = spec_of(
        "Input\nThe only line has three integers a, b and c (1 ≤ a ≤ 105, 1 ≤ b ≤ 109, 0 ≤ c < 230).\nSample Input\n1 2 3\n",
    );
    let assumes = spec.settings.assumes.join(" ");
    for power in ["10^5", "10^9", "2^30"] {
        assert!(assumes.contains(power), "{assumes}");
    }
}

#[test]
fn symbols_that_lost_their_marks_are_still_letters() {
    let spec = spec_of(
        "Input\nS\nConstraints\nS is a string of length 3 consisting of #, o and ..\nSample Input 1\n#.#\n",
    );
    assert_eq!(body(&spec), "S; S is [#.o]{3}");
}
