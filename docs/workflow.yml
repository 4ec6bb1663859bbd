# Copy this to .github/workflows/firedrill.yml, and set the values under `env`.
name: firedrill

on: [push, pull_request]

permissions:
  contents: read

env:
  # The git URL and the commit that firedrill is installed from. Write them here, since a
  # repository's variables are empty in a pull request from a fork.
  FIREDRILL_GIT: THE-GIT-URL
  FIREDRILL_REV: THE-COMMIT
  # The solutions to fuzz, which should all be right.
  FUZZ: solutions/uva11624/accepted

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: binary
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/firedrill
          key: firedrill-${{ runner.os }}-${{ env.FIREDRILL_REV }}
      - name: Install firedrill
        if: steps.binary.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$FIREDRILL_GIT" --rev "$FIREDRILL_REV"
      - name: The cases follow their recipes
        if: matrix.shard == 1
        run: firedrill regen --check --require-sandbox --junit reports/regen.xml
      - name: Every solution gets its verdict
        run: firedrill test solutions --shard ${{ matrix.shard }}/2 --require-sandbox --junit reports/test.xml
      - name: Fuzz
        run: >
          firedrill fuzz "$FUZZ" --seed "$GITHUB_RUN_NUMBER" --shard ${{ matrix.shard }}/2
          --require-sandbox --junit reports/fuzz.xml
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: firedrill-${{ matrix.shard }}
          path: |
            reports
            counterexamples
