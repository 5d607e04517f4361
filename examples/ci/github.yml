# Copy this to .github/workflows/names.yml. Replace OWNER/namelint with namelint's repository.
name: Names
on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  namelint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # `since` needs the base commit.
      - uses: OWNER/namelint@main
        with:
          since: ${{ github.event.pull_request.base.sha || github.event.before }}
