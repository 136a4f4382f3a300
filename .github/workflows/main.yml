name: Main

on:
  push:
    branches: [main]

permissions:
  contents: read

# One push at a time, so that an older page never replaces a newer one.
concurrency:
  group: main

jobs:
  test:
    uses: ./.github/workflows/test.yml

  page:
    needs: test
    uses: ./.github/workflows/page.yml
    permissions:
      contents: read
      pages: write
      id-token: write
