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

  page:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: scripts/pack page
      - uses: actions/upload-artifact@v7
        with:
          name: archive-page
          path: target/dist/*
          if-no-files-found: error

  pack:
    strategy:
      matrix:
        include:
          # An old Linux, since a program needs the C library that it was built with, or a later one.
          - { os: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { os: macos-latest }
          - { os: windows-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install --profile minimal --no-self-update "$RUSTUP_TOOLCHAIN"
      - run: scripts/pack program
      - uses: actions/upload-artifact@v7
        with:
          name: archive-${{ matrix.os }}
          path: target/dist/*
          if-no-files-found: error

  publish:
    needs: [test, page, pack]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v7
        with:
          pattern: archive-*
          path: target/dist
          merge-multiple: true
      - run: scripts/pack checksums
      - run: gh release create "$TAG" --draft --verify-tag --title "$TAG" --notes "" target/dist/*
        env:
          GH_TOKEN: ${{ github.token }}
