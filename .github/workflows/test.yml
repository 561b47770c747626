name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: Lint, check types and test, with a virtual screen
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Install
        if: runner.os != 'Linux'
        run: python -m pip install --editable ".[dev]"
      - name: Test
        if: runner.os != 'Linux'
        run: python -m pytest --numprocesses auto
