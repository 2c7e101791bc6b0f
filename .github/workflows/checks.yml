# The linter, the type checker, the import rules and the tests that need no server, on each system.
name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Run the README's two commands, but for the tests of the NebulaGraph workflow
        run: |
          ./run helper candidates "爱憎分明 0000 -000 1001 1102"
          ./run pytest -k "not nebula" -m "not optional"
      - name: Install the fonts, the browsers and the text recogniser
        run: |
          sudo apt-get update -qq
          sudo apt-get install -qq --yes --no-install-recommends \
            fonts-dejavu-core fonts-liberation fonts-noto-cjk fonts-noto-mono
          ./run playwright install --with-deps chromium
          ./run pip install --quiet --constraint constraints.txt marionette-driver
          ./run helper read --install
      - run: ./run ruff check .
      - run: ./run ruff format --check .
      - run: ./run mypy
      - run: ./run lint-imports
      - name: Run the tests that need those
        run: REQUIRE_OPTIONAL=1 ./run pytest -k "not nebula" -m optional

  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-2025, python: "3.13" }
          - { os: macos-15, python: "3.14" }
          - { os: macos-15-intel, python: "3.13" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - name: Play a turn into a file, add an idiom, and ask for advice
        run: |
          ./run helper candidates "爱憎分明 0000 -000 1001 1102" --json > found.json
          grep 惊世骇俗 found.json
          echo 遥遥领先 > mine.txt
          ./run etl load --add mine.txt
          ./run helper suggest "爱憎分明 0000 ---- ---- ----"
      - name: Run the tests that need no browser, fonts or Docker
        run: >-
          ./run pytest tests/contract tests/embedded tests/etl tests/helper tests/test_installing.py
          --ignore tests/etl/test_stack.py -k "not nebula"

  lowest:
    name: The lowest versions that pyproject.toml allows
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: .ci/lowest

  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: hadolint/hadolint-action@v3.1.0
      - run: docker build --tag handle-helper .
      - name: Play a turn in the container, which is not root and can read screenshots
        run: |
          docker run --detach --name helper --publish 127.0.0.1:8765:8765 handle-helper
          curl --fail --silent --retry 30 --retry-all-errors --retry-delay 2 127.0.0.1:8765/healthz
          curl --fail --silent 127.0.0.1:8765/api/candidates --json '{"turns": ["爱憎分明 0000 -000 1001 1102"]}' |
            grep 惊世骇俗
          test "$(docker exec helper id -u)" != 0
          docker exec helper python -c "from helper.screenshot.ocr import recogniser; recogniser()"
