#!/usr/bin/env bash
# Installs firedrill from the checkout, from a git URL and from the packaged crate, and has each
# binary do its main job in an empty folder. Run it on a clean checkout. Arguments, such as --debug,
# go to cargo install.
set -euo pipefail
repo=$(cd "$(dirname "$0")/.." && pwd)
flags=("$@")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# The dependencies are built once for all three.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}
export FIREDRILL_CACHE_DIR=$work/cache

check() {
  local name=$1
  shift
  cargo install --quiet --locked --root "$work/$name" "${flags[@]}" "$@"
  mkdir "$work/$name/desk"
  cp "$repo/solutions/uva11624/wrong_answer/walled_off_fire.rs" "$work/$name/desk/main.rs"
  (
    cd "$work/$name/desk"
    status=0
    ../bin/firedrill fuzz main.rs --first --html report.html > said || status=$?
    [ "$status" = 1 ]
    grep -q walled-off-fire report.html
    [ "$(cat counterexamples/main/walled-off-fire.ans)" = 2 ]
    cp "$repo"/examples/statement/* .
    status=0
    ../bin/firedrill fuzz wrong.py -p statement.txt --reference right.py --first > said || status=$?
    [ "$status" = 1 ]
    [ "$(cat counterexamples/wrong/wrong-answer.ans)" = 2 ]
    ../bin/firedrill init -p lightoj1175 > said
    ../bin/firedrill export cases/lightoj1175 --to kattis --out package > said
  )
  echo "ok: installed from the $name"
}

check checkout --path "$repo"
check repository --git "file://$repo" --rev "$(git -C "$repo" rev-parse HEAD)" firedrill
(cd "$repo" && cargo package --quiet --locked --no-verify)
tar -xzf "$CARGO_TARGET_DIR"/package/firedrill-*.crate -C "$work"
check package --path "$work"/firedrill-*
