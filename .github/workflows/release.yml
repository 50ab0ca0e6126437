# npm knows this workflow as the package's trusted publisher by this file's name.
name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

jobs:
  test:
    permissions:
      contents: read
    uses: ./.github/workflows/test.yml

  publish:
    needs: test
    runs-on: ubuntu-latest
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # Trusted publishing needs npm 11.5.1 or later, which Node has brought since its 24 line.
      - uses: actions/setup-node@v6
        with:
          node-version: lts/*
      - run: node scripts/publish.mjs
