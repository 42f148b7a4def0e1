name: Nightly

on:
  schedule:
    - cron: '23 2 * * *'
  workflow_dispatch:

permissions:
  contents: read

env:
  # Not the date, which may change between one job and the next.
  NIGHTLY_SEED: ${{ github.run_number }}

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: workflows/build target/built
      - uses: actions/upload-artifact@v4
        with:
          name: gates
          path: target/built
          retention-days: 3
          overwrite: true

  shard:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        part: [campaigns, mutations]
        shard: [1, 2, 3, 4]
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      GATES: target/built/bin/gates
      NIGHTLY_SHARD: ${{ matrix.shard }}/4
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: gates
          path: target/built
      # An artifact keeps no permissions.
      - run: chmod +x "$GATES"
      - run: workflows/nightly ${{ matrix.part }}
      - if: ${{ !cancelled() }}
        run: cat target/nightly/*/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: shard-${{ matrix.part }}-${{ matrix.shard }}
          path: target/nightly
          overwrite: true

  merge:
    needs: [build, shard]
    # Also after a shard has failed, so that there is one report of all the findings.
    if: ${{ !cancelled() && needs.build.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    env:
      GATES: target/built/bin/gates
      NIGHTLY_SHARDS_FROM: target/shards
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: gates
          path: target/built
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: target/shards
      - run: chmod +x "$GATES"
      - run: workflows/nightly merge
      - if: ${{ !cancelled() }}
        run: cat target/nightly/*/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: merged
          path: target/nightly
          overwrite: true

  whole:
    strategy:
      fail-fast: false
      matrix:
        parts: [actions corpus determinism profiles, slow_tests analyzers browser, targets, performance benchmarks]
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: workflows/nightly ${{ matrix.parts }}
      - if: ${{ !cancelled() }}
        run: cat target/nightly/*/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: ${{ matrix.parts }}
          path: target/nightly
          include-hidden-files: true
          overwrite: true
