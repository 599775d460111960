# Pushing a tag such as v0.2.0 publishes a release with a binary for each system.
# The workflow that `kaisetsu init --github-pages` writes downloads the Linux one by its name.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The older the system in the container, the more versions of glibc the binary runs on.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm", target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm", target: aarch64-unknown-linux-gnu }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    env:
      NAME: kaisetsu-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - run: rustup update --no-self-update stable
        if: ${{ !matrix.container }}
      - run: cargo build --release --locked
      - name: The binary has the tag's version, and builds the shipped site
        run: |
          test "$(target/release/kaisetsu --version)" = "kaisetsu ${GITHUB_REF_NAME#v}"
          target/release/kaisetsu build --strict
      - name: Pack it
        run: |
          cp LICENSE README.md target/release
          cd target/release
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "../../$NAME.zip" kaisetsu.exe LICENSE README.md
          else
            tar -czf "../../$NAME.tar.gz" kaisetsu LICENSE README.md
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ env.NAME }}
          path: ${{ env.NAME }}.*
          if-no-files-found: error

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum kaisetsu-* >SHA256SUMS
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes kaisetsu-* SHA256SUMS
