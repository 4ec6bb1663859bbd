use super::*;

/// An input section, a sample, and the layout.
const TOLD: &[(&str, &str, &str)] = &[
    (
        "The first line has $q$. Each of the next $q$ lines starts with $t$ ($1 \\le t \\le 3$). If $t = 1$, an integer $x$ follows. Otherwise two integers $l$ and $r$ follow.",
        "2\n1 5\n3 1 2",
        "q; q lines: 1 x | 2 l r | 3 l2 r2",
    ),
    (
        "The first line has $n$ and $m$. The next $n$ lines hold a table. There are $m$ integers in each line.",
        "1 2\n3 4",
        "n m; n lines: x_1 ... x_m",
    ),
    (
        "The first line has $n$. Each of the next $n$ lines has $n$ integers $a_{i,j}$. The next $n$ lines hold the goal in the same format.",
        "1\n3\n4",
        "n; n+n lines: a_1 ... a_n",
    ),
    (
        "The first line has $n$. The next line has $\\lceil \\frac{n}{2} \\rceil$ integers $a_i$.",
        "3\n4 5",
        "n; a_1 ... a_{ceil((n/2))}",
    ),
    (
        "The first line has $n$. The next two lines have $n$ integers each: $a_1, \\dots, a_n$ and $b_1, \\dots, b_n$.",
        "3\n1 2 3\n4 5 6",
        "n; a_1 ... a_n; b_1 ... b_n",
    ),
    (
        "The first line has $n$, the number of cows, and $m$, the number of stalls ($1 \\le n, m \\le 9$).",
        "1 2",
        "n m",
    ),
    (
        "The first line has $n$. The remaining lines contain two integers $a_i$ and $b_i$ each.",
        "2\n1 2\n3 4",
        "n; n lines: a b",
    ),
    (
        "The only line holds three integers $a$, $b$ and $c$.",
        "1 2 3",
        "a b c",
    ),
    (
        "The first line has $n$ and $k$. The second has $n$ numbers $w_1, w_2, \\ldots, w_n$.",
        "2 5\n1 2",
        "n k; w_1 ... w_n",
    ),
    (
        "The first line has an integer $n$. The next line has $n$ integers $h_i$.",
        "3\n4 5 6",
        "n; h_1 ... h_n",
    ),
    (
        "There are two integers $n$, $m$ in the first line. Then $m$ lines follow, each with two integers $u$ and $v$.",
        "3 1\n1 2",
        "n m; m lines: u v",
    ),
    (
        "The first line gives the number of cows $n$. Each of the next $n$ lines contains one integer $x_i$.",
        "2\n7\n8",
        "n; n lines: x",
    ),
    (
        "The first line has integers $r$ and $c$. The next $r$ lines contain $c$ characters each.",
        "1 3\n#.#",
        "r c; r lines: x",
    ),
    (
        "The first line has two integers $n$ and $m$. Each of the next $n$ lines has $m$ integers $a_{i,1}, \\dots, a_{i,m}$.",
        "1 2\n3 4",
        "n m; n lines: a_1 ... a_m",
    ),
    (
        "The first line has an integer $n$. The $i$-th of the next $n$ lines starts with an integer $k_i$. Then $k_i$ integers $c_{i,j}$ follow.",
        "2\n1 5\n2 6 7",
        "n; n lines: k c_1 ... c_k",
    ),
    (
        "The first line has an integer $t$, the number of test cases. The first line of each test case has an integer $n$. The second line has $n$ integers $a_1, \\dots, a_n$.",
        "2\n1\n5\n2\n6 7",
        "t cases:; n; a_1 ... a_n",
    ),
    (
        "The first line has an integer $n$. The next two lines contain strings $s$ and $t$.",
        "2\nab\ncd",
        "n; s; t",
    ),
    (
        "The first line has an integer $q$. Then there are $q$ lines. Each line is either \"1 $k$ $x$\" or \"2 $k$\".",
        "2\n1 2 3\n2 2",
        "q; q lines: 1 k x | 2 k2",
    ),
    (
        "The first line has an integer $q$. Each of the next $q$ lines begins with an integer $t$. If $t = 1$, two integers $l$, $r$ follow. If $t = 2$, one integer $x$ follows.",
        "2\n1 2 3\n2 2",
        "q; q lines: 1 l r | 2 x",
    ),
    (
        "The first line has an integer $m$. Then there are $m$ pairs of lines. The first line of each pair has an integer $k$. The second line of each pair has $k$ integers $a_1, \\dots, a_k$.",
        "2\n1\n4\n2\n5 6",
        "m; m times:; k; a_1 ... a_k",
    ),
    (
        "Each test case is one line with two integers $a$ and $b$. The input ends with a line \"0 0\".",
        "1 2\n3 4\n0 0",
        "cases until 0 0:; a b",
    ),
    (
        "Each line contains two integers $a$ and $b$. Read until the end of file.",
        "1 2\n3 4",
        "cases until EOF:; a b",
    ),
    (
        "The first line has an integer $n$. Then $n$ integers $a_1, \\dots, a_n$ follow, one per line.",
        "2\n5\n6",
        "n; n lines: a",
    ),
    (
        "The first line has an integer $n$. The next $n$ lines describe boxes. The first integer in each line is $k$. The following $k$ integers $c_{i,j}$ are weights.",
        "2\n1 5\n2 6 7",
        "n; n lines: k c_1 ... c_k",
    ),
    (
        "The first line has an integer $n$. The next $n$ lines describe boxes. They come as two integers $w$ and $h$.",
        "1\n4 5",
        "n; n lines: w h",
    ),
    (
        "The first line has an integer $n$. The next $n$ lines hold points in the form \"x y z\".",
        "1\n4 5 6",
        "n; n lines: x y z",
    ),
    (
        "The only line holds two integers $a$, $b$ and $c$.",
        "1 2 3",
        "a b c",
    ),
    (
        "The first line has an integer $q$. Each of the next $q$ lines begins with an integer $t$. If $t = 1$, two integers $l$, $r$ follow. Otherwise one integer $x$ follows.",
        "2\n1 2 3\n2 2",
        "q; q lines: 1 l r | 2 x",
    ),
];

const DRAWN: &[(&str, &str, &str)] = &[
    (
        "$N$ $K$/$A_1$ $A_2$ $\\ldots$ $A_N$",
        "2 1\n3 4",
        "N K; A_1 ... A_N",
    ),
    (
        "$N$/$a_0$ $\\dots$ $a_{N-1}$/$P_2$ $\\dots$ $P_N$",
        "2\n3 4\n1",
        "N; a_0 ... a_{N-1}; P_2 ... P_N",
    ),
    (
        "$N$/$u_1$ $v_1$/$\\vdots$/$u_{N-1}$ $v_{N-1}$",
        "2\n1 2",
        "N; N-1 lines: u v",
    ),
    (
        "$H$ $W$/$C_{11}C_{12}...C_{1W}$/:/$C_{H1}C_{H2}...C_{HW}$",
        "1 2\n#.",
        "H W; H lines: C",
    ),
    (
        "$N$/$L_1$ $a_{1,1}$ $\\dots$ $a_{1,L_1}$/$\\vdots$/$L_N$ $a_{N,1}$ $\\dots$ $a_{N,L_N}$",
        "2\n1 5\n2 6 7",
        "N; N lines: L a_1 ... a_L",
    ),
    ("$x_1$ $y_1$/$x_2$ $y_2$", "1 2\n3 4", "x1 y1; x2 y2"),
    (
        "$T$/$\\mathrm{case}_1$/$\\vdots$/$\\mathrm{case}_T$/Each case looks so:/$N$/$S$",
        "1\n2\nab",
        "T cases:; N; S",
    ),
    (
        "$Q$/$\\text{query}_1$/$\\vdots$/$\\text{query}_Q$/A query is one of these:/$1$ $x$/$2$",
        "2\n1 5\n2",
        "Q; Q lines: 1 x | 2",
    ),
];

fn differs(input: &str, sample: &str, layout: &str) -> Option<String> {
    let got = read("statement", &page("", input, "", sample)).map_or_else(
        |error| format!("{error:#}"),
        |spec| {
            let lines = spec.text.split("\n\n").nth(1).unwrap().lines();
            lines.map(str::trim).collect::<Vec<_>>().join("; ")
        },
    );
    (got != layout).then(|| format!("{input}\n  gave {got}"))
}

#[test]
fn layouts_in_sentences() {
    assert_none(
        TOLD.iter()
            .map(|(input, sample, layout)| differs(input, sample, layout)),
    );
}

#[test]
fn layouts_that_are_drawn() {
    assert_none(
        DRAWN
            .iter()
            .map(|(lines, sample, layout)| differs(&lines.replace('/', "\n\n"), sample, layout)),
    );
}

#[test]
fn a_name_that_is_used_twice_gets_the_bounds_of_its_own_line() {
    let input = "The first line has integers $n$ and $q$ ($1 \\le n, q \\le 9$). \
        Each of the next $n$ lines has two integers $a$ and $b$ ($1 \\le a < b \\le 50$). \
        Each of the next $q$ lines has two integers $a$ and $b$ ($1 \\le a, b \\le n$).";
    let spec = spec_of(&page("", input, "", "1 1\n4 5\n1 1"));
    assert_eq!(
        body(&spec),
        "n q; n lines: a b; q lines: a2 b2; 1 <= n, q <= 9; 1 <= a < b <= 50; 1 <= a2, b2 <= n"
    );
}

#[test]
fn a_line_in_the_same_format_has_the_same_bounds() {
    let input = "The first line has $n$ ($1 \\le n \\le 9$). The second line has $n$ integers $a_i$ ($0 \\le a_i \\le 50$). \
        The third line has the array $b$ in the same format.";
    let spec = spec_of(&page("", input, "", "2\n1 2\n3 4"));
    assert!(
        body(&spec).ends_with("0 <= a <= 50; 0 <= b <= 50") && spec.settings.assumes.is_empty()
    );
}

#[test]
fn a_blank_line_is_kept_where_the_statement_speaks_of_it() {
    let of = |words, sample| {
        let input = format!(
            "The first line has $t$ ($1 \\le t \\le 9$), the number of test cases. {words} The only line of each test case has an integer $n$ ($1 \\le n \\le 9$)."
        );
        spec_of(&page("", &input, "", sample))
    };
    let before = of(
        "There is an empty line before each test case.",
        "2\n\n3\n\n4",
    );
    assert!(body(&before).starts_with("t cases:; blank line; n;"));
    assert!(before.settings.assumes.is_empty());
    assert_eq!(before.validate(b"1\n\n5\n").unwrap(), 1);
    assert!(before.validate(b"1\n5\n").is_err());
    assert_eq!(before.settings.samples[0].written, b"2\n\n3\n\n4\n");
    let between = of("Test cases are separated by an empty line.", "2\n3\n\n4");
    assert!(between.settings.assumes[0].contains("separated by"));
    let lost = of("There is an empty line before each test case.", "2\n3\n4");
    assert!(lost.settings.assumes[0].contains("empty line"));
    assert!(body(&of("", "2\n\n3\n\n4")).starts_with("t cases:; n;"));
}
