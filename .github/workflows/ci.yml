name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-24.04
    # .ci/run installs Debian 12's browsers, among them a Chromium as old as a TV's.
    container:
      image: python:3.11-bookworm
      options: --init --shm-size 1g
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          # An upgrade of the pocket edition is tested against the last release's build.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run
