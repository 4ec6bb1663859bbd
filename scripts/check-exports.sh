#!/usr/bin/env bash
# Gives exported suites unedited to the judges' own tools, which must be on the PATH:
#     pip install problemtools BAPCtools online-judge-tools setuptools
# verifyproblem needs pypy3 for Python submissions, and JDK 21 for Java ones.
# Usage: scripts/check-exports.sh FIREDRILL [PROBLEM...]
set -euo pipefail

firedrill=$(realpath "${1:?give the path of the firedrill binary}")
shift
cd "$(dirname "$0")/.."
if [ $# -eq 0 ]; then
    set -- cases/*
fi
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for suite in "$@"; do
    problem=$(basename "$suite")
    echo "== $problem"
    export_to() { "$firedrill" export "cases/$problem" --to "$1" --out "$work/$1/$problem"; }

    export_to kattis
    # The statement is left out, since it needs LaTeX.
    verifyproblem "$work/kattis/$problem" -p config data graders submissions validators

    export_to kattis-2025
    (cd "$work/kattis-2025/$problem" && bt validate --no-bar)

    export_to oj
    right=("solutions/$problem"/accepted/*.cpp)
    g++ -O2 -o "$work/right" "${right[0]}"
    judge=()
    if [ -f "$work/oj/$problem/checker/checker.cpp" ]; then
        g++ -O2 -o "$work/checker" "$work/oj/$problem/checker/checker.cpp"
        judge=(--judge-command "$work/checker")
    fi
    oj test -c "$work/right" -d "$work/oj/$problem" ${judge[@]+"${judge[@]}"} | tail -n 1
done
