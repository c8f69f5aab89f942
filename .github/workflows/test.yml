name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tox:
    name: ${{ matrix.task || matrix.python }} on ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
        task: [""]
        include:
          - { os: ubuntu-latest, python: "3.11", task: "lint,types" }
          - { os: ubuntu-latest, python: "3.11", task: "lowest" }
          - { os: ubuntu-latest, python: "3.11", task: "docs,slow,proofs" }
          - { os: ubuntu-latest, python: "3.11", task: "cvc5" }
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo bash .ci/programs
      # Elsewhere some tests cannot run: they need POSIX, or libraries that lack 3.15.
      - if: runner.os == 'Linux' && matrix.python != '3.15'
        run: echo PYTEST_ADDOPTS=--no-skips >> "$GITHUB_ENV"
      - run: python -m pip install tox
      - run: python -m tox run -e "${{ matrix.task || matrix.python }}"
