# An example for a formatter's repository: copy it to .github/workflows/fuzzd.yml. It needs a
# fuzzd.toml in that repository, and the repository variables FUZZD_URL and FUZZD_COMMIT, which say
# where to clone fuzzd from and what to build. Each night goes on where the last one stopped.
name: fuzzd
on:
  schedule:
    - cron: "17 1 * * *"
  workflow_dispatch:
permissions:
  contents: read
# Two runs at once would start from the same state, and one's work would be lost.
concurrency: fuzzd

jobs:
  sweep:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y ca-certificates git zstd
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      - id: package
        uses: actions/cache/restore@v4
        with:
          path: /opt/fuzzd-package
          key: fuzzd-package-${{ vars.FUZZD_COMMIT }}
      - name: Build fuzzd
        if: steps.package.outputs.cache-hit != 'true'
        env:
          URL: ${{ vars.FUZZD_URL }}
          COMMIT: ${{ vars.FUZZD_COMMIT }}
        run: |
          git clone "$URL" /tmp/fuzzd
          cd /tmp/fuzzd
          git checkout "$COMMIT"
          deploy/setup.sh --deb
          install -D -t /opt/fuzzd-package build/fuzzd_*.deb
      - if: steps.package.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: /opt/fuzzd-package
          key: ${{ steps.package.outputs.cache-primary-key }}
      - run: apt-get install -y /opt/fuzzd-package/fuzzd_*.deb

      - name: Build the formatter
        run: apt-get install -y build-essential && make # Your own commands go here.

      # A cache entry cannot be changed, so each run saves a new one and restores the latest.
      - id: state
        uses: actions/cache/restore@v4
        with:
          path: .fuzzd
          key: fuzzd-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzzd-state-
      # With several targets in the config, give each a step with --target NAME.
      - name: Sweep
        run: fuzzctl run --for 1h --junit fuzzd.xml
      # A new finding fails the sweep's step, and has to be kept all the same.
      - if: always() && steps.state.outcome == 'success'
        uses: actions/cache/save@v4
        with:
          path: .fuzzd
          key: ${{ steps.state.outputs.cache-primary-key }}

      - if: ${{ !cancelled() && steps.state.outcome == 'success' }}
        run: fuzzctl backup fuzzd.sqlite
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: fuzzd
          path: |
            fuzzd.sqlite
            fuzzd.xml
