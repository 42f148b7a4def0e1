name: Sharpgate

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

jobs:
  gates:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install Sharpgate
        env:
          # A repository variable: the address from which you clone Sharpgate.
          SHARPGATE_GIT: ${{ vars.SHARPGATE_GIT }}
        run: cargo install --locked --git "${SHARPGATE_GIT:?set this repository variable}" gates
      - run: GATES
      - name: Report
        if: ${{ !cancelled() }}
        # Status 1 only says that the commit may not ship, which takes every required gate.
        run: |
          gates report || status=$?
          cat target/gates/summary.md >>"$GITHUB_STEP_SUMMARY"
          [ "${status:-0}" -le 1 ]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: findings
          path: target/gates
          include-hidden-files: true
          overwrite: true
