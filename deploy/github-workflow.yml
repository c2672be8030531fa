# An example for a formatter's repository: copy it to .github/workflows/fuzzd.yml, and put in your
# own build. A pull request fails on what its base does not do. Each night goes on from the last.
name: fuzzd
on:
  pull_request:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read
  security-events: write # For the SARIF.
# Two nights at once would start from the same state, and one's work would be lost.
concurrency: fuzzd-${{ github.ref }}

jobs:
  fuzzd:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - id: fuzzd
        uses: OWNER/fuzzd@v0.1.0
        with:
          build: cargo build --release --bin ruff
          target: ruff
          exe: target/release/ruff

      # Optional. To browse the findings, unpack the artifact and run: fuzzd --no-sweep --state FOLDER
      - if: ${{ !cancelled() && steps.fuzzd.outputs.status == '1' }}
        run: fuzzctl backup --state "$STATE" fuzzd.sqlite
        env:
          STATE: ${{ steps.fuzzd.outputs.state }}
      - if: ${{ !cancelled() && steps.fuzzd.outputs.status == '1' }}
        uses: actions/upload-artifact@v4
        with:
          name: fuzzd
          path: fuzzd.sqlite
