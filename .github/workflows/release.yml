# Builds the application for a tag, and drafts a release with it.
# Untested: this workflow has never run, and the recipe has run only on Linux and under Wine.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu: the application needs the C library that it was built with, or a newer.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y xvfb xdotool x11-xkb-utils < packaging/debian-libraries.txt
      - if: runner.os == 'Windows'
        run: choco install nsis --no-progress
      - run: python packaging/build.py
      - if: runner.os == 'Linux'
        run: xvfb-run python packaging/drive.py "build/application/frozen/Poet Studio/poetstudio"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/*

  draft:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" ./*
        env:
          GH_TOKEN: ${{ github.token }}
