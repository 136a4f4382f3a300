name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"
  TAG: ${{ github.ref_name }}

jobs:
  test:
    uses: ./.github/workflows/test.yml

  pack:
    strategy:
      matrix:
        include:
          # An old Linux, since a program needs the C library that it was built with, or a later one.
          - { os: ubuntu-latest, container: "rust:1.95-bookworm", part: program }
          - { os: macos-latest, part: program }
          - { os: windows-latest, part: program }
          - { os: ubuntu-latest, part: page }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
      - uses: actions/setup-node@v5
        if: matrix.part == 'page'
        with:
          node-version: 22
      - run: scripts/pack ${{ matrix.part }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.part }}-${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  publish:
    needs: [test, pack]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          path: target/dist
          merge-multiple: true
      - run: scripts/pack checksums
      - run: gh release create "$TAG" --draft --verify-tag --title "$TAG" --notes "" target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
