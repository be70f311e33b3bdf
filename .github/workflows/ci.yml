# Tests every change on three systems. A tag such as v1.0.0 also drafts a release with the packages.
name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: cargo test --locked --no-fail-fast

  linux-and-windows-packages:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v5
      # The job above tests on Windows itself, and a shared runner is too noisy to compare speeds.
      - run: .ci/release tools x86_64 arm64 deb windows
      - uses: actions/upload-artifact@v4
        with:
          name: linux-and-windows
          path: target/dist

  macos-package:
    if: github.ref_type == 'tag'
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup update --no-self-update stable
      - run: .ci/release macos
      - uses: actions/upload-artifact@v4
        with:
          name: macos
          path: target/dist

  release:
    needs: [test, linux-and-windows-packages, macos-package]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with:
          path: target/dist
          merge-multiple: true
      - name: Check that the tag is the packages' version
        run: ls "target/dist/flingoban-${GITHUB_REF_NAME#v}-macos.tar.gz"
      - run: .ci/release checksums
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes-file CHANGELOG.md target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
