mod cpp;
mod generating;
mod language;
mod shrinking;

use super::Spec;

fn spec(text: &str) -> Spec {
    Spec::parse("test.spec", text).unwrap_or_else(|error| panic!("{error}\nin\n{text}"))
}

/// A spec of each construct, with an input that it accepts and some that it refuses. A slash ends a line.
#[rustfmt::skip]
const FORMATS: &[(&str, &str, &[&str])] = &[
    ("t cases:\n  n\n  a_1 ... a_n\n\n1 <= t <= 10^4\n1 <= a <= n <= 2*10^5\nsum n <= 2*10^5",
        "2/1/1/3/3 1 2", &["1/2/1 3", "0", "2/1/1", "1/0/"]),
    ("n m\nm lines: u v w\n\n2 <= n <= 10^5\nn-1 <= m <= 2*10^5\n1 <= w <= 10^9\n(u, v) is a simple connected graph on n",
        "3 2/1 2 5/3 2 1", &["3 2/1 2 5/2 1 1", "4 3/1 2 1/2 3 1/3 1 1", "2 1/1 1 1"]),
    ("n q\nx_1 ... x_n\nq lines: 1 k u | 2 l r\n\n1 <= n, q <= 2e5\n1 <= x, u <= 10^9\n1 <= k <= n\n1 <= l <= r <= n",
        "2 2/5 6/1 2 9/2 1 2", &["2 1/5 6/2 2 1", "2 1/5 6/3 1 1", "2 1/5 6/1 3 1"]),
    ("t cases:\n  r c\n  r lines: row\n\n1 <= t <= 100\n1 <= r, c <= 1000\nrow is [.#JF]{c}\ncount(row, \"J\") = 1",
        "1/2 2/.#/JF", &["1/1 2/JJ", "1/1 2/..", "1/1 2/J", "1/1 2/Jx"]),
    ("n\nn-1 lines: u v\n\n1 <= n <= 2e5\n(u, v) is a tree on n", "3/1 2/1 3", &["3/1 2/2 1", "2/1 3"]),
    ("n\nn-1 lines: u v\n\n1 <= n <= 2e5\nu < v\n(u, v) is a tree on 0..n-1", "1", &["2/1 0", "2/1 2"]),
    ("n\nn-1 lines: u v\n\n1 <= n <= 1000\n(u, v) is a rooted tree on n", "3/1 3/3 2", &["3/1 3/2 3", "2/2 1"]),
    ("n\np_2 ... p_n\n\n1 <= n <= 10^5\n1 <= p_i < i", "3/1 2", &["3/1 3", "2/2"]),
    ("n\np_2 ... p_n\n\n2 <= n <= 10^5\n(i, p) is a tree on n", "3/3 1", &["3/3 2"]),
    ("n m\nm lines: u v\n\n1 <= n <= 10^5\n0 <= m <= 10^5\n(u, v) is a simple directed acyclic graph on n",
        "3 3/3 2/3 1/2 1", &["3 3/1 2/2 3/3 1", "3 2/1 2/1 2"]),
    ("n m\nm lines: u v\n\n1 <= n, m <= 500\n(u, v) is a connected bipartite graph on n", "2 2/1 2/2 1", &["3 3/1 2/2 3/3 1"]),
    ("n m\nm lines: u v\n\n1 <= n <= 10^9\n0 <= m <= 500\n(u, v) is a forest on n", "1000000000 1/7 999999999", &["9 2/1 2/1 2"]),
    ("n m\nn lines: a_1 ... a_m\n\n1 <= n, m\nn*m <= 10^6\n|a| <= 10^18", "2 2/-1 0/3 4", &["1001 1000", "1 1/1000000000000000001"]),
    ("n m\nn lines: k c_1 ... c_k\n\n1 <= n, m <= 10^5\n0 <= k <= m\nsum k <= 2e5\n1 <= c <= m\nc is distinct in each line",
        "3 2/2 2 1/0/1 1", &["1 2/2 1 1"]),
    ("n\nn lines: a_1 ... a_i\n\n1 <= n <= 100\n0 <= a <= 99", "2/1/2 3", &["2/1/2"]),
    ("n\nn lines: d_1 ... d_n\n\n1 <= n <= 300\n0 <= d <= 10^9\nd_{i,i} = 0\nd_{i,j} = d_{j,i}", "2/0 4/4 0", &["2/0 4/5 0", "1/1"]),
    ("cases until 0 0:\n  a b\n\n0 <= a, b <= 9", "0 5/1 0/0 0", &["0 0", "1 1"]),
    ("cases until EOF:\n  s\n\ncases <= 2\ns is [a-z]{1,10^5}", "ab/c", &["a/b/c", "aB"]),
    ("q\nq lines: op x\n\n1 <= q <= 1000\nop is \"add\" | \"del\"\n0 <= x < 2^64\nop_1 = \"add\"",
        "2/add 18446744073709551615/del 0", &["1/del 1", "1/mul 1", "1/add 18446744073709551616"]),
    ("q\nq lines: + x | ? l r | \"pop\"\n\n1 <= q <= 99\n1 <= x, l <= 9\nl < r <= 9\ncount(kind, \"?\") >= 1", "2/pop/? 1 2", &["1/pop"]),
    ("n\np_1 ... p_n\n\n1 <= n <= 2999\nn is odd\n0.01 <= p <= 0.99", "3/0.01 0.50 0.99", &["1/1.00", "1/0.505", "2/0.10 0.10"]),
    ("n\np_1 p_2 ... p_n\nq_0 ... q_{n-1}\n\n2 <= n <= 2e5\np is a permutation\nq is a permutation of 0..n-1\np_i != i",
        "2/2 1/0 1", &["2/1 2/0 1", "2/2 2/0 1", "2/2 1/1 2"]),
    ("n\nn lines: x_i y_i\n\n1 <= n <= 10^5\n-1000 <= x, y <= 1000\n(x, y) is distinct\n(x, y) != (0, 0)", "2/1 2/2 1", &["2/1 2/1 2", "1/0 0"]),
    ("n m\na_1 ... a_n\n\n1 <= n <= 10^5\n1 \\le a_1 < a_2 < \\dots < a_n \\le m \\leq 10^9", "2 2/1 2", &["2 5/2 2", "2 5/2 6"]),
    ("n\na_1 ... a_n\nb_1 ... b_n\n\n1 ≤ n ≤ 2⋅10⁵\n1 <= a_i <= b_i <= 1,000,000\na_i >= a_{i+1}", "2/2 1/2 5", &["2/1 2/5 5", "1/2/1"]),
    ("n s\na_1 ... a_n\n\n1 <= n <= 10^5\n1 <= a\nsum a = s <= 10^18", "2 5/2 3", &["2 5/2 2"]),
    ("n m\n\n2 <= n <= 10^18, 2 <= m <= 10^9\nn is even\nm is prime", "4 7", &["3 7", "4 9"]),
    ("x_1 y_1 x_2 y_2\n\n0 <= x_1 < x_2 <= 9\n0 <= y_1, y_2 <= 9\ny_1, y_2, x_2 are distinct", "0 0 1 2", &["0 0 1 1"]),
    ("s\nt\n\ns, t are [a-c]+\n1 <= |s| <= 200000\n|s| = |t|\ns != t", "ab/ba", &["ab/ab", "ab/a"]),
    ("t cases:\n  n\n  n lines: s\n\n1 <= t, n <= 1000\ns is [a-z]+\ns is distinct\ntotal |s| <= 6000", "2/2/a/aa/1/a", &["1/2/ab/ab"]),
    ("x\n\nx is [1-9][0-9]{0,99}[05]", "105", &["015", "11", "5"]),
    ("s\np\n\ns is [()]{2,1000}\ns is balanced\np is [a-z]{1,99}\np is a palindrome", "(())/aba", &[")(/a", "()/ab"]),
    ("n\nline_1\n\n1 <= n <= 9\nline_1 is [a-z ]{1,80}", "1/a  b", &["1/a B"]),
    ("n k\na_1 ... a_n\n\n1 <= n <= 100\n0 <= k <= \\frac{n(n-1)}{2}\na = -1 or 1 <= a <= n\nif n = 1 then a_1 = 1", "2 1/-1 2", &["2 2/1 1", "2 0/0 1", "1 0/-1"]),
    ("n\na_1 ... a_n\nk\n\n0 <= n <= 50\n1 <= a <= k <= 99\nk in {5, 10, 99}", "0//5", &["1/6/5", "1/1/6"]),
    ("q\nq times:\n  k\n  x_1 y_1 ... x_k y_k\n\n1 <= q, k <= 30\n1 <= x <= y <= min(k, 20)", "2/1/1 1/2/1 2 2 2", &["1/1/1 2"]),
    ("h w\nh lines: a_1 ... a_w\n\n1 <= h, w <= 300\na is a permutation of h*w", "2 2/1 3/4 2", &["2 2/1 2/1 2"]),
    ("n m\nm lines: a b\n\n1 <= n <= 800\n0 <= m <= 10^4\n1 <= a < b <= n\n(a, b) is distinct", "3 2/1 2/1 3", &["3 2/1 2/1 2", "3 1/2 1"]),
    ("n m\nm lines: a b\n\n1 <= n, m <= 800\n1 <= a, b <= n\na != b\n(a, b) is distinct", "2 2/1 2/2 1", &["2 2/1 2/1 2", "2 1/2 2"]),
    ("n\nn lines: k s_1 ... s_k\n\n1 <= n, k <= 5\ns is [a-z]{1,5}\ns is distinct in each line", "2/2 aa b/1 b", &["1/2 b b"]),
    ("c\n\nc in {10,100,500}", "100", &["10100500"]),
    ("p\n\np has 2 decimals\n0.001 <= p <= 1", "0.01", &["0.011"]),
    ("n\na_1 ... a_n\n\n1 <= n, a <= 9\nsum a % 2 = 0", "2/1 1", &["2/1 2"]),
    ("n\nk_0 ... k_{n-1}\nn lines: c_1 ... c_{k_{i-1}}\n\n1 <= n, k, c <= 5", "2/1 2/3/4 5", &["2/1 2/3/4"]),
    ("n\nn lines: s\n\n1 <= n <= 9\ns is [.#]{3}\ncount(s_i, \"#\") >= 1 in each line", "2/#../.##", &["2/#../..."]),
    ("n\nv_1 ... v_n\n\n1 <= n <= 9\n-100 <= v <= 100\nv has at most 3 decimals", "4/0 -0.5 100 1.025", &["1/0.0001"]),
    ("n\np_1 ... p_n\n\n2 <= n <= 10^5\np is a permutation\ncount(p_i != i) >= 1", "3/1 3 2", &["3/1 2 3"]),
    ("s\n\ns is [a-z]{1,10^5}\ncount(s_i != s_1) >= 1", "aab", &["aaa", "z"]),
    ("n\na_1 ... a_n\n\n1 <= n <= 10^5\n1 <= a <= 10^9\ncount(a % 2 = 0) = n / 2\ncount(a > 5) >= 1", "2/7 2", &["2/7 9", "2/1 2"]),
    ("n k\na_1 ... a_n\n\n1 <= n, k <= 10^5\n1 <= a <= k\na has each of 1..k at least once", "3 2/2 1 2", &["2 2/2 2", "1 2/1"]),
    ("n\na_1 ... a_{2n}\n\n1 <= n <= 10^5\n1 <= a <= n\na has each of 1..n exactly twice", "2/2 1 1 2", &["2/1 1 1 2"]),
    ("n\np_1 ... p_n\n\n1 <= n <= 10^5\n0 <= p <= n\np has each of 1..n at most once", "3/0 2 0", &["3/2 0 2"]),
    ("n\nn lines: s\n\n1 <= n <= 9\ns is [a-c]{1,20}\ns has each value at most 2 times in each line", "2/aba/aa", &["1/abaa"]),
    ("n m\na_1 ... a_n\nb_1 ... b_m\n\n1 <= n, m <= 10^5\n1 <= a, b <= 10^9\na, b are increasing\nb has no value of a", "2 1/1 3/2", &["2 1/1 3/3"]),
    ("n\nn lines: l r\n\n1 <= n <= 10^5\n1 <= l < r <= 10^9\nl, r are distinct\nl has no value of r", "2/1 3/2 4", &["2/1 2/2 4"]),
    ("n\na_1 ... a_n\nb_1 ... b_n\n\n1 <= n <= 10^5\n1 <= a, b <= 10^9\nb is a permutation of a", "3/5 9 5/9 5 5", &["3/5 9 5/9 9 5"]),
    ("x n q\na_1 ... a_n\nq lines: b\n\n1 <= n, q <= 10^5\n1 <= x, a, b <= 10^9\nx, b have only values of a", "7 2 1/7 9/9", &["8 2 1/7 9/9", "7 2 1/7 9/8"]),
    ("n\n\n2 <= n <= 10^30\nn is a power of 2", "36893488147419103232", &["1", "12"]),
    ("n\na_1 ... a_n\n\n2 <= n <= 100\n1 <= a <= 9\n1 <= count(a_i > a_{i+1}) <= 2", "5/3 2 2 1 4", &["2/1 2", "4/4 3 2 1"]),
    ("n\nn lines: x y\n\n1 <= n <= 10^5\n|x|, |y| <= 10^9\n(x, y) is a convex polygon", "4/0 0/2 0/2 2/0 1",
        &["3/0 0/0 1/1 0", "4/0 0/1 0/2 0/0 1", "2/0 0/1 1", "5/0 0/3 2/-1 2/2 0/1 3"]),
    ("n\nn lines: x y\n\n3 <= n <= 20\n0 <= x, y <= 100\n(x, y) is a clockwise convex polygon", "3/0 0/0 1/1 0", &["3/0 0/1 0/0 1"]),
    ("n\nn lines: x y\n\n1 <= n <= 300\n0 <= x, y <= 10^4\n(x, y) has no three on a line", "4/0 0/1 1/0 1/1 0", &["4/0 0/2 2/0 1/1 1", "2/1 1/1 1"]),
    ("n m\nm lines: u v\n\n1 <= n, m <= 10^5\n(u, v) is a simple rooted graph on n", "3 2/3 2/1 3", &["3 2/1 2/3 2", "2 1/2 1"]),
    ("n m\nm lines: u v\n\n1 <= n, m <= 10^5\n(u, v) is a strongly connected graph on n", "3 3/1 3/3 2/2 1", &["3 3/1 2/2 3/1 3", "2 2/2 1/2 1"]),
    ("n\nn lines: s\n\n1 <= n <= 1000\ns is [a-z]{1,1000}\n|s_i| = |s_{i+1}|", "2/ab/cd", &["3/ab/cd/e", "4/a/a/a/bb"]),
    ("n\nn lines: s\n\n1 <= n <= 5\ns is [a-z]{1,9}\n|s_i| < |s_{i+1}|\n|s_1| >= 2", "2/ab/cde", &["2/ab/cd", "2/a/cd"]),
    ("n m\nm lines: u v\n\n1 <= n <= 10^5\n0 <= m <= 10^5\n(u, v) is a simple graph on n with degree at most 2", "4 3/1 2/3 2/1 3", &["4 3/1 2/3 1/1 4"]),
    ("n\nn-1 lines: u v\n\n1 <= n <= 10^5\n(u, v) is a tree on n with degree at most 3", "4/1 2/1 3/4 1", &["5/1 2/1 3/4 1/1 5"]),
    ("t cases:\n  blank line\n  n\n  blank line\n  a_1 ... a_n\n\n1 <= t, n, a <= 9", "2//1//5//2//3 4", &["1/1//5", "1//1/5", "1///1//5"]),
];

fn input(lines: &str) -> Vec<u8> {
    (lines.replace('/', "\n") + "\n").into_bytes()
}
