// validate INPUT < ANSWER  exits 42 if the answer has the right form, and 43 if not.
#include <fstream>
#include <iostream>
#include <regex>
#include <string>
using namespace std;

struct Settings {
    string sentinel, prefix, success, failure;
};

// `firedrill export` fills this in from the problem's description.
const Settings P = {};

bool read_line(string& line) { return getline(cin, line) && !cin.eof(); }

// Each map starts with the only kind of line that has a space in it.
int count_maps(const char* path) {
    ifstream input(path);
    int maps = 0;
    for (string line; getline(input, line);) maps += line != P.sentinel && line.find(' ') != string::npos;
    return maps;
}

int main(int argc, char** argv) {
    if (argc < 2) return 1;
    const regex minutes("0|[1-9][0-9]{0,8}"), place("\\{k\\}");
    for (int number = 1, maps = count_maps(argv[1]); number <= maps; number++) {
        string prefix = regex_replace(P.prefix, place, to_string(number)), line;
        if (!read_line(line) || line.compare(0, prefix.size(), prefix) != 0) return 43;
        line.erase(0, prefix.size());
        if (line == P.failure) continue;
        if (!P.success.empty() && (line != P.success || !read_line(line))) return 43;
        if (!regex_match(line, minutes)) return 43;
    }
    return cin.peek() == EOF ? 42 : 43;
}
