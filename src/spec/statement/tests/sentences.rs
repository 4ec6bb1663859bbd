//! Sentences that constrain an input, each in a small statement.

/// An input section, bounds that leave the rest to the sentence under test, and a sample.
pub type Setting = (&'static str, &'static str, &'static str);

const ROW: Setting = (
    "$N$\n\n$A_1$ $\\dots$ $A_N$",
    "$1 \\le N \\le 9$\n$-9 \\le A_i \\le 9$",
    "3\n1 2 3",
);
const FALLING: Setting = (ROW.0, ROW.1, "3\n3 2 1");
const OPEN: Setting = (ROW.0, "$1 \\le N \\le 9$", "3\n1 2 2");
const NUMBER: Setting = ("$X$ $Y$", "$-99 \\le X, Y \\le 99$", "2 3");
const DECIMAL: Setting = ("$X$", "$0 \\le X \\le 9$", "2.5");
const WORD: Setting = ("$S$", "$1 \\le |S| \\le 9$", "aba");
const CAPITALS: Setting = (WORD.0, WORD.1, "AB");
const BITS: Setting = (WORD.0, WORD.1, "011");
const BRACKETS: Setting = (
    WORD.0,
    "$1 \\le |S| \\le 9$\n$S$ consists of `(` and `)`.",
    "()",
);
const LETTERS: Setting = (
    "$S$\n\n$T$",
    "$S$ and $T$ consist of lowercase letters.\n$|S|, |T| \\le 9$",
    "aab\nabb",
);
const PAIR: Setting = (LETTERS.0, LETTERS.1, "ab\nab");
const POINTS: Setting = (
    "$N$\n\n$x_1$ $y_1$\n\n$\\vdots$\n\n$x_N$ $y_N$",
    "$1 \\le N, x_i, y_i \\le 9$",
    "2\n1 2\n1 3",
);
const GRAPH: Setting = (
    "$N$ $M$\n\n$u_1$ $v_1$\n\n$\\vdots$\n\n$u_M$ $v_M$",
    "$1 \\le N, M \\le 9$\n$1 \\le u_i, v_i \\le N$",
    "3 2\n1 2\n2 3",
);
const TREE: Setting = (
    "$N$\n\n$u_1$ $v_1$\n\n$\\vdots$\n\n$u_{N-1}$ $v_{N-1}$",
    "$2 \\le N \\le 9$",
    "3\n1 2\n2 3",
);
const WORDS: Setting = (
    "$N$\n\n$S_1$\n\n$\\vdots$\n\n$S_N$",
    "$1 \\le N, |S_i| \\le 9$\n$S_i$ consists of lowercase letters.",
    "2\nab\nb",
);
const CASES: Setting = (
    "The first line has $t$, the number of tests. The first line of each test has an integer $n$. The second line has $n$ integers $a_1, \\dots, a_n$.",
    "$1 \\le t, n, a_i \\le 9$",
    "1\n2\n1 1",
);
const QUERIES: Setting = (
    "The first line has $q$. Each of the next $q$ lines is \"1 $x$\" or \"2 $x$\".",
    "$1 \\le q, x \\le 9$",
    "2\n1 5\n2 3",
);
const DIGITS: Setting = (
    WORD.0,
    "$1 \\le |S| \\le 9$\n$S$ consists of digits.",
    "120",
);
const ALPHABET: Setting = (
    "$K$\n\n$S$",
    "$1 \\le K \\le 26$\n$1 \\le |S| \\le 9$",
    "2\nab",
);
const BOARD: Setting = (
    "The first line has $h$ and $w$. Each of the next $h$ lines has $w$ characters, where `#` marks a rock and `.` an empty cell.",
    "$1 \\le h, w \\le 9$",
    "2 2\n.#\n#.",
);
const MATRIX: Setting = (
    "The first line has $n$. Each of the next $n$ lines has $n$ integers $d_{i,j}$.",
    "$1 \\le n \\le 9$",
    "2\n0 3\n4 0",
);
const HERDS: Setting = (
    "The first line has an integer $n$ — the number of farms. Each of the next $n$ lines has two integers $c_i$ and $p_i$ — the number of cows and the price of milk.",
    "$1 \\le n, c_i, p_i \\le 9$",
    "2\n1 2\n1 3",
);
const TWINS: Setting = (ROW.0, ROW.1, OPEN.2);
const EVEN_ROW: Setting = (ROW.0, ROW.1, "2\n1 2");
const TWO_ROWS: Setting = (
    "$N$\n\n$A_1$ $\\dots$ $A_N$\n\n$B_1$ $\\dots$ $B_N$",
    "$1 \\le N, A_i, B_i \\le 9$",
    "2\n1 2\n2 1",
);
const OTHER_ROWS: Setting = (TWO_ROWS.0, TWO_ROWS.1, "2\n1 2\n3 4");
const CORNERS: Setting = (POINTS.0, POINTS.1, "3\n1 1\n2 1\n1 2");
const ARROWS: Setting = (
    "The first line has $n$ and $m$. Each of the next $m$ lines has $u$ and $v$, a one-way road from $u$ to $v$.",
    "$1 \\le n, m \\le 9$\n$1 \\le u, v \\le n$",
    "2 2\n1 2\n2 1",
);
const MIXED_CASE: Setting = (
    WORD.0,
    "$1 \\le |S| \\le 9$\n$S$ consists of uppercase and lowercase letters.",
    "aB",
);
const PLAIN_WORDS: Setting = (WORDS.0, WORDS.1, "2\nab\nbca");
const TIME: Setting = (
    "The only line has a time $s$ in the format hh:mm.",
    "",
    "07:30",
);

const TEAMS: Setting = (
    "The first line has $n$ and $k$. The second line has $n$ integers $t_1, \\dots, t_n$ — the teams of the players.",
    "$1 \\le n, k \\le 9$\n$1 \\le t_i \\le k$",
    "2 2\n1 2",
);
const SEGMENTS: Setting = (
    "The first line has $n$. Each of the next $n$ lines has two integers $l_i$ and $r_i$ — the left and right ends of a piece.",
    "$1 \\le n, l_i, r_i \\le 9$",
    "2\n1 2\n3 4",
);
const ROADS: Setting = (
    "The first line has $n$ and $m$. Each of the next $m$ lines has three integers $u$, $v$ and $w$ — the towns that a road joins and its length.",
    "$1 \\le n, m, w \\le 9$\n$1 \\le u, v \\le n$",
    "3 2\n1 2 1\n2 3 2",
);
const TRIP: Setting = (
    "$r_1$ $c_1$ $r_2$ $c_2$",
    "$1 \\le r_1, c_1, r_2, c_2 \\le 8$",
    "1 1 1 2",
);
const EVEN_WORDS: Setting = (WORDS.0, WORDS.1, "2\nab\ncd");
const EVEN_BITS: Setting = (WORD.0, "$1 \\le |S| \\le 9$\n$S$ is a binary string.", "01");

/// A sentence, an input that it allows, and one that it rules out. An empty input is not tried.
#[rustfmt::skip]
pub const SENTENCES: &[(Setting, &str, &str, &str)] = &[
    (ROW, "It is not guaranteed that the $A_i$ are distinct.", "2\n1 1", ""),
    (ROW, "The $A_i$ are not necessarily distinct.", "2\n1 1", ""),
    (ROW, "The elements are numbered from $1$ to $N$.", "1\n-5", ""),
    (ROW, "The values are given in any order.", "2\n2 1", ""),
    (ROW, "$N$ is given without leading zeros.", "1\n0", ""),
    (WORD, "$S$ consists of `a` and `b`, where $|S|$ denotes the length of $S$.", "b", "c"),
    (CASES, "The sum of $n$ over all test cases does not exceed $3$.", "2\n1\n9\n2\n9 9", "2\n2\n1 1\n2\n1 1"),
    (WORDS, "The total length of the strings is at most $4$.", "1\nabcd", "2\nabc\nde"),
    (CASES, "The total number of elements in all tests is at most $3$.", "1\n3\n1 1 1", "2\n2\n1 1\n2\n1 1"),
    (TREE, "The edges form a tree.", "2\n2 1", "3\n1 2\n2 1"),
    (GRAPH, "The graph has no self-loops or multiple edges.", "3 1\n1 2", "2 2\n1 2\n2 1"),
    (GRAPH, "There is at most one edge between any pair of vertices.", "3 1\n1 2", "2 2\n1 2\n2 1"),
    (GRAPH, "No edge connects a vertex with itself.", "2 2\n1 2\n2 1", "2 1\n1 1"),
    (GRAPH, "One can travel from any town to any other town.", "2 2\n1 1\n1 2", "3 1\n1 2"),
    (GRAPH, "The graph has no cycles.", "3 1\n1 2", "3 3\n1 2\n2 3\n3 1"),
    (ROW, "$A$ is a permutation of $(1, 2, \\ldots, N)$.", "2\n2 1", "2\n1 3"),
    (ROW, "Each integer from $1$ to $N$ appears in $A$ exactly once.", "2\n2 1", "2\n1 1"),
    (ROW, "$A$ is sorted in non-decreasing order.", "2\n1 1", "2\n2 1"),
    (FALLING, "$A$ is non-increasing.", "2\n1 1", "2\n1 2"),
    (ROW, "$A$ is strictly increasing.", "2\n1 5", "2\n1 1"),
    (FALLING, "The values are given in descending order.", "2\n5 1", "2\n1 5"),
    (ROW, "All $A_i$ are different.", "2\n5 1", "2\n1 1"),
    (POINTS, "No two points coincide.", "2\n1 2\n2 1", "2\n1 2\n1 2"),
    (BRACKETS, "$S$ is a regular bracket sequence.", "(())", ")("),
    (WORD, "$S$ consists of `a` and `b`, and is a palindrome.", "bb", "ab"),
    (NUMBER, "$X$ is even.", "4 4", "3 4"),
    (NUMBER, "$Y$ is an odd number.", "4 5", "3 4"),
    (NUMBER, "$X$ and $Y$ are prime.", "5 7", "5 9"),
    (NUMBER, "$X + Y$ is a multiple of $5$.", "4 6", "4 5"),
    (DECIMAL, "$X$ has at most two digits after the decimal point.", "1.25", "1.125"),
    (DECIMAL, "$X$ has a precision of three decimal digits after the point.", "1.125", "1.0625"),
    (LETTERS, "$S$ contains exactly one `b`.", "b\nbb", "bb\nb"),
    (LETTERS, "$T$ has at least two `b`s.", "a\nbbb", "bb\nb"),
    (LETTERS, "In $S$, `b` occurs exactly once.", "b\nbb", "a\nb"),
    (LETTERS, "In $S$, `a` appears at least once.", "a\nb", "b\na"),
    (QUERIES, "There is at least one query of the second type.", "1\n2 1", "1\n1 1"),
    (WORD, "$S$ consists of lowercase letters from `a` to `c`.", "c", "d"),
    (WORD, "$S$ is `aba` or `xy`.", "xy", "ab"),
    (OPEN, "$A_i$ is $1$ or $2$.", "1\n2", "1\n3"),
    (WORD, "$S$ consists of uppercase and lowercase letters.", "Az", "1"),
    (WORD, "$S$ consists of small English letters and `?`.", "z?", "A"),
    (CAPITALS, "$S$ consists of capital letters.", "Z", "a"),
    (BITS, "$S$ is a binary string.", "10", "2"),
    (BITS, "$S$ consists of digits.", "09", "a"),
    (WORD, "$S$ consists of lowercase letters and question marks.", "?", "!"),
    (OPEN, "The $A_i$ do not exceed $5$ by absolute value.", "1\n-5", "1\n-6"),
    (OPEN, "Each $A_i$ is an integer between $1$ and $5$, inclusive.", "1\n5", "1\n6"),
    (NUMBER, "$X$ is at most $Y$.", "3 3", "4 3"),
    (NUMBER, "$X$ is at least $2$.", "2 0", "1 0"),
    (NUMBER, "$X$ is less than $3$.", "2 0", "3 0"),
    (NUMBER, "$Y$ is greater than $2$.", "0 3", "0 2"),
    (LETTERS, "$S$ is a string of length $3$.", "abc\na", "ab\na"),
    (LETTERS, "The length of $T$ is between $2$ and $3$.", "a\nab", "a\na"),
    (LETTERS, "$S$ and $T$ have the same length.", "a\nb", "a\nbb"),
    (LETTERS, "$S$ is a string of odd length.", "a\nbb", "aa\nb"),
    (PAIR, "$S$ is an even-length string.", "aa\nb", "a\nb"),
    (LETTERS, "$S$ is not empty.", "a\nb", ""),
    (NUMBER, "$X$ is non-negative.", "0 -1", "-1 0"),
    (NUMBER, "$X$ and $Y$ are positive.", "1 1", "1 0"),
    (NUMBER, "$Y$ is non-zero.", "0 -1", "1 0"),
    (LETTERS, "The length of $S$ is $3$.", "abc\na", "a\na"),
    (NUMBER, "$0 \\le X \\lt Y \\leq 2 \\cdot 10^{1}$", "0 20", "5 5"),
    (NUMBER, "$1 \\le X \\le 5, 2 \\le Y \\le 7, X \\ne Y$", "5 7", "3 3"),
    (NUMBER, "$Y \\le \\min(9, \\frac{X(X+1)}{2})$", "3 6", "3 7"),
    (NUMBER, "$|X| + |Y| \\le 5$", "-2 3", "-3 3"),
    (NUMBER, "$XY \\le 6$", "1 6", "2 4"),
    (NUMBER, "$X \\neq 0$ or $Y \\neq 0$", "0 1", "0 0"),
    (NUMBER, "$X \\in \\{2, 7\\}$", "7 0", "3 0"),
    (ROW, "$1 \\le A_1 < A_2 < \\dots < A_N \\le 5$", "2\n1 5", "2\n2 2"),
    (ROW, "$1 = A_1 < A_2 < \\dots < A_N \\le 5$", "2\n1 5", "2\n2 3"),
    (POINTS, "If $i \\neq j$, $x_i \\neq x_j$ or $y_i \\neq y_j$.", "2\n1 2\n1 1", "2\n1 2\n1 2"),
    (ROW, "$A_i \\le A_{i+1}$ $(1 \\le i < N)$", "2\n2 2", "2\n2 1"),
    (ROW, "$A_1 + A_2 + \\dots + A_N \\le 6$", "2\n3 3", "2\n3 4"),
    (ROW, "If $i \\neq j$, then $A_i \\neq A_j$.", "2\n2 1", "2\n2 2"),
    (POINTS, "$(x_i, y_i) \\neq (x_j, y_j)$ $(i \\neq j)$", "2\n1 2\n1 1", "2\n1 2\n1 2"),
    (QUERIES, "For each query of the second kind, $x \\le 3$.", "1\n1 9", "1\n2 4"),
    ((WORD.0, "", "123"), "$1 \\le S < 10^{100}$", "1234567890123456789012345678901234567890", "012"),
    (ROW, "$A_i \\le 5$ for every $i$ from $1$ to $N$.", "1\n5", "1\n6"),
    (ROW, "The values are given in chronological order.", "2\n2 1", ""),
    (DIGITS, "$S$ has no leading zeros.", "10", "01"),
    (HERDS, "The total number of cows is at most $3$.", "1\n3 9", "2\n2 1\n2 1"),
    (ROW, "The sum of all $A_i$ equals $6$.", "2\n3 3", "2\n3 2"),
    (ROW, "The sum of the $A_i$ is even.", "2\n1 1", "2\n1 2"),
    (ROW, "The total, $\\sum A_i$, is at most $6$.", "2\n3 3", "2\n3 4"),
    (ROW, "At least one of the $A_i$ is positive.", "2\n0 1", "2\n0 0"),
    (ROW, "At least one $A_i$ equals $2$.", "1\n2", "1\n3"),
    (ROW, "$A_i < A_j$ for $i < j$.", "2\n1 2", "2\n2 2"),
    (ROW, "The values are in ascending order, and some of them may be equal.", "2\n1 1", "2\n2 1"),
    (ROW, "All ticket prices $A_i$ are positive.", "1\n1", "1\n0"),
    (ROW, "$A_1 < A_2 < \\dots < A_N = N$", "2\n0 2", "2\n0 1"),
    (GRAPH, "The graph has no parallel edges.", "3 1\n1 2", "2 2\n1 2\n2 1"),
    (GRAPH, "No road is listed twice.", "3 1\n1 2", "2 2\n1 2\n2 1"),
    (GRAPH, "The graph is guaranteed to be connected.", "2 1\n1 2", "3 1\n1 2"),
    (GRAPH, "The graph is a forest.", "3 1\n1 2", "3 3\n1 2\n2 3\n3 1"),
    (HERDS, "No two farms have the same price.", "2\n1 1\n1 2", "2\n1 1\n2 1"),
    (POINTS, "No lamp is at the point $(1, 1)$.", "1\n1 2", "1\n1 1"),
    (NUMBER, "$Y$ is not a multiple of $2$.", "0 5", "0 4"),
    (NUMBER, "$X$ divides $6$.", "3 0", "4 0"),
    (NUMBER, "$X$ cannot be equal to $7$.", "6 0", "7 0"),
    (NUMBER, "$X$ and $Y$ are coprime.", "4 9", "4 6"),
    (NUMBER, "$Y - X$ is $1$ or $3$.", "0 3", "0 2"),
    (LETTERS, "$S$ does not contain `z`.", "a\nz", "z\na"),
    (LETTERS, "In $T$, `c` never appears.", "c\na", "a\nc"),
    (LETTERS, "The first and last letters of $S$ are `a` and `b`, respectively.", "ab\nz", "aa\nz"),
    (PAIR, "The length of $S$ is even.", "aa\nb", "a\nb"),
    (WORDS, "Each string has at least one `b`.", "1\nb", "2\nbb\na"),
    (ALPHABET, "$S$ consists of the first $K$ lowercase letters.", "3\nc", "2\nc"),
    (WORD, "$S$ consists of lowercase letters and dots.", "a.", "a,"),
    (BOARD, "There is at least one rock.", "1 1\n#", "1 1\n."),
    (BOARD, "Cells $(1, 1)$ and $(h, w)$ are free.", "1 3\n.#.", "1 2\n.#"),
    (MATRIX, "$1 \\le d_{i,j} \\le 5$ if $i \\ne j$.", "2\n0 5\n1 0", "2\n0 0\n1 0"),
    (TWINS, "For every integer $k$ between $1$ and $2$, there is an $i$ such that $A_i = k$.", "2\n2 1", "2\n1 1"),
    (TWINS, "Each value from $1$ to $2$ appears in $A$ at least once.", "3\n2 1 1", "2\n2 2"),
    (TWINS, "No value appears in $A$ more than twice.", "3\n1 2 1", "3\n1 1 1"),
    (ROW, "All values of $A$ that are not equal to $-1$ are distinct.", "3\n-1 -1 2", "2\n2 2"),
    (ROW, "All non-zero values are distinct.", "3\n0 0 2", "2\n2 2"),
    (ROW, "No two adjacent elements of $A$ are equal.", "3\n1 2 1", "2\n2 2"),
    (EVEN_ROW, "$A$ has an equal number of even and odd numbers.", "2\n2 1", "2\n2 4"),
    (ROW, "There are at least two different values in $A$.", "3\n1 1 2", "2\n2 2"),
    (NUMBER, "Not all of $X$ and $Y$ are the same.", "1 2", "2 2"),
    (NUMBER, "$X$ is a power of $2$.", "8 0", "6 0"),
    (ROW, "There exists an $i$ such that $A_i = 2$.", "2\n1 2", "2\n1 1"),
    (TWO_ROWS, "$B$ is a permutation of $A$.", "2\n5 7\n7 5", "2\n5 7\n5 5"),
    (TWO_ROWS, "Each $B_i$ appears in $A$.", "2\n5 7\n5 5", "2\n5 7\n5 6"),
    (OTHER_ROWS, "$A_i \\ne B_j$", "2\n1 1\n2 2", "2\n1 2\n2 3"),
    (OTHER_ROWS, "$A_1, \\dots, A_N, B_1, \\dots, B_N$ are all different.", "2\n1 4\n2 3", "2\n1 2\n3 1"),
    (CORNERS, "No three points lie on the same line.", "3\n1 1\n1 2\n2 2", "3\n1 1\n2 2\n3 3"),
    (CORNERS, "The polygon is convex, and its vertices are given in counterclockwise order.", "3\n1 1\n5 1\n1 5", "3\n1 1\n1 5\n5 1"),
    (ARROWS, "Every town can be reached from town $1$.", "2 1\n1 2", "2 1\n2 1"),
    (ARROWS, "One can travel from any town to any other town.", "2 2\n1 2\n2 1", "2 1\n1 2"),
    (MIXED_CASE, "$S$ contains exactly one uppercase letter.", "zZ", "ZZ"),
    (LETTERS, "$S$ has at least one letter other than `a`.", "ab\na", "aa\nb"),
    (LETTERS, "`b` occurs in $S$.", "b\na", "a\nb"),
    (TWINS, "Each value appears in $A$ at most twice.", "3\n1 2 1", "3\n1 1 1"),
    (GRAPH, "Every town can be reached from the capital.", "2 1\n2 1", "3 1\n1 2"),
    (ROW, "It is guaranteed that $N$ appears in $A$.", "2\n2 1", "2\n1 1"),
    (PLAIN_WORDS, "Each string has at least two different letters.", "2\nab\nbba", "2\nab\nbb"),
    (PLAIN_WORDS, "In each string no two adjacent letters are equal.", "2\nab\nba", "2\nab\nbb"),
    ((WORD.0, "", "10"), "$1 \\le S \\le 2^{1000}$", "99", "01"),
    (TWINS, "For each $k$, there are at most $2$ indices $i$ such that $A_i = k$.", "3\n1 2 1", "3\n1 1 1"),
    (POINTS, "There is no pair $i, j$ such that $(x_i, y_i) = (x_j, y_j)$.", "2\n1 2\n2 1", "2\n1 2\n1 2"),
    (ROW, "There is no $i$ such that $A_i = 0$.", "1\n1", "1\n0"),
    (TIME, "Here $00 \\le hh \\le 23$ and $00 \\le mm \\le 59$.", "23:59", "24:00"),
    (GRAPH, "The degree of each vertex is at most $2$.", "3 3\n1 2\n2 3\n3 1", "4 3\n1 2\n1 3\n1 4"),
    (GRAPH, "The graph is bipartite.", "2 2\n1 2\n2 1", "3 3\n1 2\n2 3\n3 1"),
    (GRAPH, "No two roads coincide.", "3 1\n1 2", "2 2\n1 2\n2 1"),
    (GRAPH, "The graph is connected, but it may contain loops.", "2 2\n1 1\n1 2", "3 1\n1 2"),
    (GRAPH, "No road connects a town with itself.", "2 1\n1 2", "2 1\n1 1"),
    (ROADS, "The lengths of all roads are different.", "2 2\n1 2 1\n1 2 2", "3 2\n1 2 1\n2 3 1"),
    (TEAMS, "Every team has at least one player.", "3 2\n2 1 2", "2 2\n1 1"),
    (TEAMS, "There is at most one player in each team.", "1 2\n2", "2 2\n1 1"),
    (TEAMS, "For each $j$ from $1$ to $k$ there are exactly $1$ players with number $j$.", "2 2\n2 1", "3 2\n1 2 2"),
    (HERDS, "There are at least $2$ cows in total.", "1\n2 1", "1\n1 9"),
    (HERDS, "The number of farms is even.", "2\n1 1\n1 1", "1\n2 2"),
    (SEGMENTS, "The pieces are given in increasing order of their left ends.", "2\n1 9\n2 3", "2\n2 3\n1 9"),
    (SEGMENTS, "No two endpoints coincide.", "2\n1 4\n2 3", "2\n1 2\n2 3"),
    (POINTS, "There is at most one lamp at each point.", "2\n1 2\n2 2", "2\n1 2\n1 2"),
    ((POINTS.0, POINTS.1, "2\n1 2\n2 2"), "All $x$-coordinates are distinct.", "2\n1 1\n2 1", "2\n1 1\n1 2"),
    (TRIP, "The starting cell does not coincide with the final one.", "1 2 2 2", "1 2 1 2"),
    (EVEN_WORDS, "All strings have the same length.", "2\na\nb", "2\na\nbb"),
    (CASES, "The sum of $a_i$ in each test case is at most $3$.", "2\n1\n3\n1\n3", "1\n2\n2 2"),
    (CASES, "The sum of $n$ over all tests is at most $3$. The same holds for $a_i$.", "1\n3\n1 1 1", "2\n1\n2\n1\n2"),
    (ROW, "The sum of all $A_i$ is divisible by $3$.", "2\n1 2", "2\n1 1"),
    (ROW, "At least one of the $A_i$ is non-zero.", "2\n0 -1", "2\n0 0"),
    (ROW, "Not all $A_i$ are equal to $2$.", "2\n2 1", "2\n2 2"),
    (ROW, "There is an index $i$ such that $A_i > 2$.", "2\n0 3", "2\n2 2"),
    (ROW, "The first element is equal to $1$.", "2\n1 0", "2\n0 1"),
    (ROW, "The number $2$ appears exactly once.", "2\n2 1", "2\n2 2"),
    (ROW, "The array is sorted.", "2\n1 1", "2\n2 1"),
    (ROW, "The array does not contain duplicates.", "2\n2 1", "2\n1 1"),
    (NUMBER, "At least one of $X$ and $Y$ is greater than $2$.", "0 3", "2 2"),
    (NUMBER, "$X + Y$ is odd.", "1 2", "1 1"),
    (LETTERS, "$S$ differs from $T$.", "a\nb", "a\na"),
    (LETTERS, "The length of $S$ does not exceed the length of $T$.", "a\nbb", "aa\nb"),
    (LETTERS, "Both `a` and `b` occur in $S$.", "bca\nz", "aa\nb"),
    (EVEN_BITS, "$S$ has an equal number of zeros and ones.", "1100", "110"),
    (EVEN_BITS, "`0` and `1` appear exactly once.", "10", "011"),
    (EVEN_BITS, "It is guaranteed that $S_1 = 0$.", "00", "10"),
    (BOARD, "Not all cells are empty.", "1 2\n.#", "1 2\n.."),
    (BOARD, "The number of characters `#` is at most $2$.", "1 4\n.##.", "1 3\n###"),
    (QUERIES, "The first query is of the first type.", "2\n1 1\n2 1", "2\n2 1\n1 1"),
    (QUERIES, "The last query has type $2$.", "2\n1 1\n2 1", "2\n2 1\n1 1"),
    ((POINTS.0, "$1 \\le N \\le 9$\n$0 \\le x_i, y_i \\le 9$", POINTS.2), "$x_i$ and $y_i$ are not both $0$.", "2\n0 1\n1 0", "2\n0 0\n1 1"),
    (PLAIN_WORDS, "Each string does not contain duplicates.", "2\nab\nab", "1\naba"),
    (ROADS, "The roads are given in increasing order of their lengths.", "3 2\n3 2 1\n1 1 2", "3 2\n1 2 2\n2 3 1"),
    (CASES, "The sum of $a_i$ in one test case is at most $3$.", "2\n1\n3\n1\n3", "1\n2\n2 2"),
    (BOARD, "It is guaranteed that there is at least one rock in each row.", "2 1\n#\n#", "2 1\n#\n."),
];
