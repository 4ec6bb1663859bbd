// Checks the input on standard input strictly. Exits 42 if it is valid, and 43 if not.
// `firedrill export` wrote the functions at the end from the problem's spec.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <vector>
using namespace std;

typedef __int128 Int;
const Int HUGE_INT = Int(1) << 125;

// A value, which is missing where a subscript is out of range. A rule about a missing value holds.
struct Value {
    Int is;
    bool exists;
    Value(Int is = 0, bool exists = true) : is(max(-HUGE_INT, min(is, HUGE_INT))), exists(exists) {}
};
const Value MISSING(0, false);

// A case is a tree of tables, and a variable is a column of one. Table 0 has one row.
struct Place {
    int table;
    size_t row;
};
struct Table {
    int parent;
    bool has_subscripts;
    vector<size_t> starts, owners;
    vector<Int> subscripts;
};
struct Column {
    int table;
    vector<Int> values;
};
vector<Table> tables;
vector<Column> columns;
const Place ROOT = {0, 0};

string input;
size_t at = 0;
bool is_line_start = true;

void require(bool holds, const char* rule) {
    if (holds) return;
    cerr << "by line " << count(input.begin(), input.begin() + at, '\n') + !is_line_start << ": " << rule << "\n";
    exit(43);
}

Place above(Place place, int table) {
    while (place.table != table) place = {tables[place.table].parent, tables[place.table].owners[place.row]};
    return place;
}

vector<Place> below(Place owner, int table) {
    if (table == owner.table) return {owner};
    vector<Place> rows;
    const vector<size_t>& starts = tables[table].starts;
    for (Place parent : below(owner, tables[table].parent))
        for (size_t row = starts[parent.row]; row < starts[parent.row + 1]; row++) rows.push_back({table, row});
    return rows;
}

// The rows of a table that `owner` has. Lists with the same subscripts share a table.
vector<Place> rows(int table, Place owner, Value count, Value first) {
    Table& own = tables[table];
    if (own.starts.size() == owner.row + 1) {
        require(count.exists && count.is >= 0 && count.is <= Int(input.size()), "a list cannot have this length");
        for (Int offset = 0; offset < count.is; offset++) {
            own.owners.push_back(owner.row);
            own.subscripts.push_back(first.is + offset);
        }
        own.starts.push_back(own.owners.size());
    }
    return below(owner, table);
}

Value value(int var, Place place) { return columns[var].values[above(place, columns[var].table).row]; }
Value subscript(int table, Place place) { return tables[table].subscripts[above(place, table).row]; }

long row_at(int table, vector<Value> subscripts, Place place) {
    if (subscripts.empty()) return above(place, table).row;
    const Table& own = tables[table];
    Value last = subscripts.back();
    if (own.has_subscripts) subscripts.pop_back();
    long owner = row_at(own.parent, subscripts, place);
    if (owner < 0 || !last.exists || own.starts[owner] == own.starts[owner + 1]) return -1;
    size_t start = own.starts[owner];
    Int offset = own.has_subscripts ? last.is - own.subscripts[start] : 0;
    return offset >= 0 && offset < Int(own.starts[owner + 1] - start) ? start + long(offset) : -1;
}

Value value_at(int var, vector<Value> subscripts, Place place) {
    long row = row_at(columns[var].table, subscripts, place);
    return row < 0 ? MISSING : Value(columns[var].values[row]);
}

Int magnitude(Int a) { return a < 0 ? -a : a; }
Value Abs(Value a) { return {magnitude(a.is), a.exists}; }
Value Add(Value a, Value b) { return {a.is + b.is, a.exists && b.exists}; }
Value Sub(Value a, Value b) { return {a.is - b.is, a.exists && b.exists}; }
Value Min(Value a, Value b) { return {min(a.is, b.is), a.exists && b.exists}; }
Value Max(Value a, Value b) { return {max(a.is, b.is), a.exists && b.exists}; }
Value Mul(Value a, Value b) {
    bool overflows = a.is != 0 && magnitude(b.is) > HUGE_INT / magnitude(a.is);
    return {overflows ? ((a.is < 0) == (b.is < 0) ? HUGE_INT : -HUGE_INT) : a.is * b.is, a.exists && b.exists};
}
Value Div(Value a, Value b) {
    if (b.is == 0) return MISSING;
    return {a.is / b.is - (a.is % b.is != 0 && (a.is < 0) != (b.is < 0)), a.exists && b.exists};
}
Value Mod(Value a, Value b) { return Sub(a, Mul(Div(a, Abs(b)), Abs(b))); }
Value Pow(Value a, Value b) {
    Value power(1, a.exists && b.exists && b.is >= 0);
    for (int times = 0; times < b.is && times < 1000; times++) power = Mul(power, a);
    return power;
}
Value Gcd(Value a, Value b) { return b.is == 0 ? Value(magnitude(a.is), a.exists && b.exists) : Gcd(b, Mod(a, b)); }
Value among(Value a, vector<Int> set) { return {count(set.begin(), set.end(), a.is) > 0, a.exists}; }
Value look_up(Value a, vector<Int> meanings) { return {meanings[size_t(a.is)], a.exists}; }

bool Below(Value a, Value b) { return !a.exists || !b.exists || a.is < b.is; }
bool AtMost(Value a, Value b) { return !a.exists || !b.exists || a.is <= b.is; }
bool Equal(Value a, Value b) { return !a.exists || !b.exists || a.is == b.is; }
bool Unequal(Value a, Value b) { return !a.exists || !b.exists || a.is != b.is; }
Value Holds(bool (*compare)(Value, Value), Value a, Value b) { return a.exists && b.exists ? Value(compare(a, b)) : MISSING; }

// Miller and Rabin's test, which these bases make exact up to 64 bits.
bool is_prime(Value a) {
    if (!a.exists || a.is < 2 || a.is >> 64) return !a.exists;
    unsigned __int128 n = a.is, odd = n - 1;
    while (odd % 2 == 0) odd /= 2;
    for (unsigned base : {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37}) {
        if (n % base == 0) return n == base;
        unsigned __int128 x = 1, square = base, power = odd;
        for (; power; power /= 2, square = square * square % n)
            if (power % 2) x = x * square % n;
        if (x == 1) continue;
        for (power = odd; power < n - 1 && x != n - 1; power *= 2) x = x * x % n;
        if (power >= n - 1) return false;
    }
    return true;
}

// The values of `vars` at `place`, and for a string all of its letters.
vector<Int> key(vector<int> vars, Place place) {
    vector<Int> values;
    for (int var : vars) {
        int table = columns[var].table, upper = place.table;
        while (upper > table) upper = tables[upper].parent;
        if (upper == table) {
            values.push_back(value(var, place).is);
            continue;
        }
        for (Place row : below(above(place, tables[table].parent), table)) values.push_back(value(var, row).is);
        values.push_back(-1);
    }
    return values;
}

string text(int var, const string& alphabet, Place place) {
    string letters;
    int table = columns[var].table;
    for (Place row : below(above(place, tables[table].parent), table)) letters += alphabet[size_t(value(var, row).is)];
    return letters;
}

bool are_distinct(vector<int> vars, const vector<Place>& rows) {
    vector<vector<Int>> keys;
    for (Place row : rows) keys.push_back(key(vars, row));
    sort(keys.begin(), keys.end());
    return adjacent_find(keys.begin(), keys.end()) == keys.end();
}

bool are_sorted(int var, int direction, int least_step, const vector<Place>& rows) {
    for (size_t next = 1; next < rows.size(); next++)
        if (direction * (value(var, rows[next]).is - value(var, rows[next - 1]).is) < least_step) return false;
    return true;
}

bool are_balanced(int var, const vector<Place>& rows) {
    long depth = 0;
    for (Place row : rows)
        if ((depth += value(var, row).is == 0 ? 1 : -1) < 0) return false;
    return depth == 0;
}

bool has_each(int var, Value low, Value high, Value least, Value most, const vector<Place>& rows) {
    map<Int, Int> seen;
    Int often_enough = 0;
    for (Place row : rows) {
        Int own = value(var, row).is;
        if (own < low.is || own > high.is) continue;
        if (++seen[own] > most.is) return false;
        often_enough += seen[own] == least.is;
    }
    return least.is <= 0 || often_enough > high.is - low.is;
}

// How often each value occurs in a whole list.
typedef map<Int, size_t> Tally;
Tally tally(int var) {
    Tally seen;
    for (Int own : columns[var].values) seen[own]++;
    return seen;
}
size_t shared(const Tally& a, const Tally& b) {
    size_t count = 0;
    for (auto& entry : a) count += b.count(entry.first);
    return count;
}
bool SharesNothing(const Tally& a, const Tally& b) { return shared(a, b) == 0; }
bool SharesWithin(const Tally& a, const Tally& b) { return shared(a, b) == a.size(); }
bool SharesCovers(const Tally& a, const Tally& b) { return shared(a, b) == b.size(); }
bool SharesSame(const Tally& a, const Tally& b) { return a == b; }

struct Point {
    Int x, y;
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    bool points_up() const { return y > 0 || (y == 0 && x > 0); }
};
bool turns_left(Point a, Point b) { return a.x * b.y > a.y * b.x; }

vector<Point> points(int x, int y, const vector<Place>& rows) {
    vector<Point> all;
    for (Place row : rows) all.push_back({value(x, row).is, value(y, row).is});
    return all;
}

bool no_three_on_a_line(const vector<Point>& all) {
    for (size_t last = 0; last < all.size(); last++) {
        vector<Point> steps;
        for (size_t other = 0; other < last; other++) {
            Point step = all[other] - all[last];
            steps.push_back(step.points_up() ? step : all[last] - all[other]);
            if (!steps.back().points_up()) return false;
        }
        sort(steps.begin(), steps.end(), turns_left);
        for (size_t next = 1; next < steps.size(); next++)
            if (!turns_left(steps[next - 1], steps[next])) return false;
    }
    return true;
}

bool is_convex(bool clockwise, vector<Point> all) {
    if (clockwise) reverse(all.begin(), all.end());
    size_t count = all.size(), rounds = 0;
    for (size_t first = 0; first < count; first++) {
        Point before = all[(first + 1) % count] - all[first], after = all[(first + 2) % count] - all[(first + 1) % count];
        if (!turns_left(before, after)) return false;
        rounds += !before.points_up() && after.points_up();
    }
    return rounds <= 1;
}

struct Components {
    vector<size_t> leader;
    Components(size_t count) : leader(count) { iota(leader.begin(), leader.end(), 0); }
    size_t find(size_t vertex) {
        while (leader[vertex] != vertex) vertex = leader[vertex] = leader[leader[vertex]];
        return vertex;
    }
    bool join(size_t a, size_t b) {
        a = find(a), b = find(b);
        leader[a] = b;
        return a != b;
    }
};

struct GraphClass {
    bool directed, simple, connected, acyclic, bipartite, rooted, from_first, to_first;
};

bool reaches_all(const vector<vector<size_t>>& leaving) {
    vector<bool> is_reached(leaving.size());
    vector<size_t> open(!leaving.empty(), 0);
    while (!open.empty()) {
        size_t vertex = open.back();
        open.pop_back();
        if (!is_reached[vertex]) open.insert(open.end(), leaving[vertex].begin(), leaving[vertex].end());
        is_reached[vertex] = true;
    }
    return count(is_reached.begin(), is_reached.end(), false) == 0;
}

// `ends` holds the two ends of each edge in turn, counted from 0.
bool is_graph(GraphClass wanted, size_t most_degree, Int vertices, const vector<Int>& ends) {
    vector<Int> used = ends;
    sort(used.begin(), used.end());
    used.erase(unique(used.begin(), used.end()), used.end());
    size_t count = used.size(), joins = 0;
    Components components(count), sides(2 * count);
    set<pair<size_t, size_t>> seen;
    vector<vector<size_t>> leaving(count), arriving(count);
    vector<size_t> entering(count), ready;
    for (size_t end = 0; end < ends.size(); end += 2) {
        size_t a = lower_bound(used.begin(), used.end(), ends[end]) - used.begin();
        size_t b = lower_bound(used.begin(), used.end(), ends[end + 1]) - used.begin();
        if (!wanted.directed && a > b) swap(a, b);
        leaving[a].push_back(b);
        arriving[b].push_back(a);
        entering[b]++;
        joins += components.join(a, b);
        sides.join(2 * a, 2 * b + 1), sides.join(2 * a + 1, 2 * b);
        for (size_t vertex : {a, b})
            if (leaving[vertex].size() + arriving[vertex].size() > most_degree) return false;
        if (wanted.simple && !seen.insert({a, b}).second) return false;
        if (wanted.rooted && (used[b] == 0 || entering[b] > 1)) return false;
        if (wanted.bipartite && sides.find(2 * a) == sides.find(2 * a + 1)) return false;
    }
    if (wanted.connected && Int(joins) + 1 < vertices) return false;
    if ((wanted.from_first && !reaches_all(leaving)) || (wanted.to_first && !reaches_all(arriving))) return false;
    if (!wanted.acyclic || !wanted.directed) return !wanted.acyclic || 2 * joins == ends.size();
    for (size_t vertex = 0; vertex < count; vertex++)
        if (entering[vertex] == 0) ready.push_back(vertex);
    for (size_t done = 0; done < ready.size(); done++)
        for (size_t next : leaving[ready[done]])
            if (--entering[next] == 0) ready.push_back(next);
    return ready.size() == count;
}

void pass(char gap, const char* rule) {
    require(at < input.size() && input[at] == gap, rule);
    at++;
}

void end_line() {
    pass('\n', "expected the end of the line");
    is_line_start = true;
}

string word(const char* ends = " \n") {
    if (!is_line_start) pass(' ', "expected a space");
    is_line_start = false;
    size_t start = at;
    at = min(input.find_first_of(ends, at), input.size());
    return input.substr(start, at - start);
}

Int number(size_t decimals) {
    string text = word();
    size_t start = text[0] == '-', point = min(text.find('.'), text.size());
    string whole = text.substr(start, point - start), fraction = text.substr(min(point + 1, text.size()));
    require(!whole.empty() && (whole[0] != '0' || whole.size() == 1), "expected a plain number");
    require(fraction.size() <= decimals && fraction.empty() == (point == text.size()), "the decimals are wrong");
    require(whole.size() + decimals <= 37, "a number has too many digits");
    Int size = 0;
    for (char digit : whole + fraction + string(decimals - fraction.size(), '0')) {
        require(digit >= '0' && digit <= '9', "expected a number");
        size = 10 * size + (digit - '0');
    }
    require(size != 0 || !start || decimals, "zero has a minus sign");
    return start ? -size : size;
}

Int one_of(const vector<string>& words) {
    size_t found = find(words.begin(), words.end(), word()) - words.begin();
    require(found < words.size(), "an unknown word");
    return found;
}

void store(int var, Int value) { columns[var].values.push_back(value); }

void store_letters(int var, const string& alphabet, const string& text, size_t length) {
    require(text.size() == length, "a string has the wrong length");
    for (char letter : text) {
        require(alphabet.find(letter) != string::npos, "a string has an unknown letter");
        store(var, alphabet.find(letter));
    }
}

