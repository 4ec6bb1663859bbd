// Checks the input on standard input strictly. Exits 42 if it is valid, and 43 if not.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Range {
    long low, high;
    bool has(long value) const { return low <= value && value <= high; }
};

struct Symbol {
    char character;
    Range count;
};

struct Settings {
    bool counted, cols_first;
    // The line that ends the input, if there is one.
    string sentinel;
    Range maps, rows, cols;
    vector<Symbol> symbols;
};

// `firedrill export` fills this in from the problem's description.
const Settings P = {};

long line_number = 0;

void require(bool holds, const string& rule) {
    if (holds) return;
    cerr << "line " << line_number << ": " << rule << "\n";
    exit(43);
}

string next_line() {
    string line;
    line_number++;
    require(getline(cin, line) && !cin.eof(), "expected a line that ends in a newline");
    return line;
}

long number(const string& word) {
    long value = atol(word.substr(0, 9).c_str());
    require(value >= 0 && to_string(value) == word, "expected a plain number");
    return value;
}

void check_map(const string& header) {
    size_t space = header.find(' ');
    require(space != string::npos, "expected the two sides of a map");
    long rows = number(header.substr(0, space)), cols = number(header.substr(space + 1));
    if (P.cols_first) swap(rows, cols);
    require(P.rows.has(rows) && P.cols.has(cols), "a side is out of bounds");
    long counts[256] = {}, known = 0;
    for (long r = 0; r < rows; r++) {
        string row = next_line();
        require(long(row.size()) == cols, "the row has the wrong length");
        for (unsigned char character : row) counts[character]++;
    }
    for (const Symbol& symbol : P.symbols) {
        long count = counts[(unsigned char)symbol.character];
        require(symbol.count.has(count), "the map has " + to_string(count) + " of " + symbol.character);
        known += count;
    }
    require(known == rows * cols, "the map has an unknown symbol");
}

int main() {
    ios::sync_with_stdio(false);
    long promised = P.counted ? number(next_line()) : 0, maps = 0;
    for (; !P.sentinel.empty() || cin.peek() != EOF; maps++) {
        string header = next_line();
        if (!P.sentinel.empty() && header == P.sentinel) break;
        check_map(header);
    }
    require(cin.peek() == EOF, "the input goes on after its last line");
    require(P.maps.has(maps) && (!P.counted || maps == promised), "the number of maps is wrong");
    return 42;
}
