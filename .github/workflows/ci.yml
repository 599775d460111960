name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        steps: ["", windows]
    steps:
      - uses: actions/checkout@v7
        with:
          # `cargo install --git` fetches from this clone.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.steps }}
      - run: .ci/run ${{ matrix.steps }}
