// Compares an output with the answer. It is called as a testlib checker is: PROGRAM IN OUT ANS.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>
using namespace std;

struct Settings {
    bool exact, ignore_case;
    double absolute, relative;  // Negative for none.
};
const Settings P = {};

int finish(bool right, const string& why) {
    cerr << (right ? "ok " : "wrong answer ") << why << "\n";
    return right ? 0 : 1;
}

bool is_number(const string& token, double& value) {
    char* end;
    value = strtod(token.c_str(), &end);
    return token.find_first_not_of("0123456789+-.eE") == string::npos && !*end && isfinite(value);
}

bool agree(string wanted, string got) {
    double a, b;
    if (max(P.absolute, P.relative) >= 0 && is_number(wanted, a)) {
        if (!is_number(got, b)) return false;
        return fabs(a - b) <= P.absolute || (P.relative >= 0 && fabs(a - b) <= P.relative * fabs(a));
    }
    for (string* token : {&wanted, &got})
        for (char& c : *token)
            if (P.ignore_case && 'A' <= c && c <= 'Z') c += 'a' - 'A';
    return wanted == got;
}

int main(int argc, char** argv) {
    if (argc < 4) return 3;
    ifstream output(argv[2], ios::binary), answer(argv[3], ios::binary);
    if (P.exact) {
        istreambuf_iterator<char> end;
        return finish(string({output}, end) == string({answer}, end), "every byte is compared");
    }
    string wanted, got;
    for (long number = 1; answer >> wanted; number++)
        if (!(output >> got) || !agree(wanted, got)) return finish(false, "token " + to_string(number) + " differs");
    if (output >> got) return finish(false, "the output goes on after the answer");
    return finish(true, "the answer is right");
}
