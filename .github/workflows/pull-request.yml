name: Pull request

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: workflows/test
      - name: Report
        if: ${{ !cancelled() }}
        # Status 1 only says that the commit may not ship, which takes every required gate.
        run: |
          target/debug/gates report || status=$?
          cat target/gates/summary.md >>"$GITHUB_STEP_SUMMARY"
          [ "${status:-0}" -le 1 ]
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: evidence
          path: target/gates
          overwrite: true
