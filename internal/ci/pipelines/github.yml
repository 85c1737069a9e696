# Holds the decision records to their claims. There is no path filter, because
# code can make a record false, or delete its test, without touching it.
name: adrcheck

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: adrcheck-${{ github.ref }}
  cancel-in-progress: true

jobs:
  adrcheck:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # --base reads the merge base from history
          persist-credentials: false

      - name: Fetch adrcheck
        id: source
        env:
          ADRCHECK_SOURCE: SOURCE_HERE
          ADRCHECK_REF: REF_HERE
        run: |
          git clone --quiet -- "$ADRCHECK_SOURCE" "$RUNNER_TEMP/adrcheck-source"
          cd "$RUNNER_TEMP/adrcheck-source"
          git checkout --quiet "$ADRCHECK_REF" --
          echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"
          echo "$RUNNER_TEMP/adrcheck-bin" >> "$GITHUB_PATH"

      - uses: actions/cache@v5
        id: cache
        with:
          path: ${{ runner.temp }}/adrcheck-bin
          key: adrcheck-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      # The runner's own Go fetches the toolchain that adrcheck asks for.
      - name: Build adrcheck
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          CGO_ENABLED: "0"
          GOTOOLCHAIN: auto
        run: go -C "$RUNNER_TEMP/adrcheck-source" build -o "$RUNNER_TEMP/adrcheck-bin/" ./cmd/adrcheck

      # If your checks run tests, install what those need here.

      - name: Check the records
        run: adrcheck --base auto --format github --output "json=$RUNNER_TEMP/adrcheck.json"

      - name: Comment on the pull request
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: |
          # Without a report, this replaces an earlier comment with word that the gate could not run.
          if command -v adrcheck > /dev/null; then
            adrcheck comment --report "$RUNNER_TEMP/adrcheck.json"
          fi
