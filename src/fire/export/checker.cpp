// Checks an answer that is a route, by walking it.
// Kattis:  checker INPUT ANSWER FEEDBACK/ < OUTPUT  exits 42 for right and 43 for wrong.
// testlib: checker INPUT OUTPUT ANSWER              exits 0 for right and 1 for wrong.
#include <algorithm>
#include <cctype>
#include <climits>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

struct Settings {
    bool kattis, counted, cols_first;
    // The character of each kind of cell, or 0 where the problem has none.
    char wall, walker, hazard, exit;
    bool goal_is_exit, diagonal, crosses_walls, enters_exit, wins_ties, wins_tie_at_exit, shortest;
    string prefix, success, failure;
};

// `firedrill export` fills this in from the problem's description.
const Settings P = {};

const int DR[8] = {-1, 1, 0, 0, -1, -1, 1, 1};
const int DC[8] = {0, 0, -1, 1, -1, 1, -1, 1};
string feedback;

[[noreturn]] void finish(bool right, const string& why) {
    if (P.kattis) {
        ofstream(feedback + "/judgemessage.txt") << why << "\n";
        exit(right ? 42 : 43);
    }
    cerr << (right ? "ok " : "wrong answer ") << why << "\n";
    exit(right ? 0 : 1);
}

struct Reply {
    bool well_formed, escapes;
    string route;
};

struct Words {
    string text;
    size_t at = 0;

    explicit Words(istream& in) : text(istreambuf_iterator<char>(in), {}) {}

    string next() {
        while (at < text.size() && isspace((unsigned char)text[at])) at++;
        size_t from = at;
        while (at < text.size() && !isspace((unsigned char)text[at])) at++;
        return text.substr(from, at - from);
    }

    // Passes `phrase` if it comes next. With `may_touch`, its last word may run into another.
    bool take(const string& phrase, bool may_touch) {
        size_t before = at;
        istringstream words(phrase);
        for (string word; words >> word;) {
            string got = next();
            if (may_touch && words.eof() && got.compare(0, word.size(), word) == 0) {
                at -= got.size() - word.size();
            } else if (got != word) {
                at = before;
                return false;
            }
        }
        return true;
    }

    Reply reply(int number) {
        string prefix = P.prefix;
        for (size_t k; (k = prefix.find("{k}")) != string::npos;) prefix.replace(k, 3, to_string(number));
        if (take(prefix + P.failure, false)) return {true, false, ""};
        if (!take(prefix + P.success, P.success.empty())) return {false, false, ""};
        string length = next(), route = length == "0" ? "" : next();
        return {length == to_string(route.size()), true, route};
    }
};

struct Map {
    int rows, cols;
    string cells;

    // The cell one step away, or -1 off the map.
    int step(int cell, int way) const {
        int r = cell / cols + DR[way], c = cell % cols + DC[way];
        return r < 0 || r >= rows || c < 0 || c >= cols ? -1 : r * cols + c;
    }

    vector<int> hazard_minutes() const {
        vector<int> minute(cells.size(), INT_MAX), queue;
        for (int cell = 0; cell < rows * cols; cell++) {
            if (cells[cell] == P.hazard) minute[cell] = 0, queue.push_back(cell);
        }
        for (size_t head = 0; head < queue.size(); head++) {
            for (int way = 0; way < (P.diagonal ? 8 : 4); way++) {
                int to = step(queue[head], way);
                if (to < 0 || minute[to] != INT_MAX) continue;
                if (cells[to] == P.wall && !P.crosses_walls) continue;
                if (cells[to] == P.exit && !P.enters_exit) continue;
                minute[to] = minute[queue[head]] + 1;
                queue.push_back(to);
            }
        }
        return minute;
    }

    void walk(const string& route) const {
        vector<int> burns = hazard_minutes();
        int cell = cells.find(P.walker), minute = 0;
        for (char letter : route) {
            size_t way = string("UDLR").find(letter);
            auto refuse = [&](const string& why) { finish(false, "move " + to_string(minute) + why); };
            minute++;
            if (way == string::npos) refuse(" is not U, D, L or R");
            cell = step(cell, way);
            if (cell < 0) refuse(" leaves the map");
            if (cells[cell] == P.wall) refuse(" walks into a wall");
            bool wins_tie = P.wins_ties || (P.wins_tie_at_exit && cells[cell] == P.exit);
            if (minute - wins_tie >= burns[cell]) refuse(" comes too late");
        }
        bool on_border = min({step(cell, 0), step(cell, 1), step(cell, 2), step(cell, 3)}) < 0;
        if (P.goal_is_exit ? cells[cell] != P.exit : !on_border) finish(false, "the route does not lead out");
    }
};

int main(int argc, char** argv) {
    if (argc < 4) return 3;
    feedback = argv[3];
    ifstream input(argv[1]), answer_file(argv[P.kattis ? 2 : 3]), output_file;
    if (!P.kattis) output_file.open(argv[2]);
    Words answer(answer_file), output(P.kattis ? cin : output_file);
    int count;
    if (P.counted) input >> count;
    // The answer has one reply for each map, however the input marks its end.
    for (int number = 1;; number++) {
        Reply right = answer.reply(number);
        if (!right.well_formed) {
            if (number == 1) return 3;
            break;
        }
        Map map;
        input >> map.rows >> map.cols;
        if (P.cols_first) swap(map.rows, map.cols);
        string row;
        for (int r = 0; r < map.rows && input >> row; r++) map.cells += row;
        if (!input) return 3;

        Reply got = output.reply(number);
        if (!got.well_formed) finish(false, "the answer is malformed");
        if (got.escapes) map.walk(got.route);
        if (got.escapes != right.escapes) finish(false, right.escapes ? "there is a way out" : "there is no way out");
        if (got.route.size() > (P.shortest ? right.route.size() : map.cells.size())) finish(false, "the route is too long");
    }
    if (!output.next().empty()) finish(false, "the output goes on after the answer");
    finish(true, "the answer is right");
}
