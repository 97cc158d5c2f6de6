# Copy to .github/workflows/esaudit.yml, and set the repository's variables ESAUDIT_REPOSITORY (a URL that git can clone)
# and ESAUDIT_REF (a tag or a full commit id).
name: esaudit

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  actions: read           # these two are for the last step
  security-events: write

jobs:
  esaudit:
    runs-on: ubuntu-24.04
    env:
      ESAUDIT_REPOSITORY: ${{ vars.ESAUDIT_REPOSITORY }}
      ESAUDIT_REF: ${{ vars.ESAUDIT_REF }}
      BASE: ${{ github.event.pull_request.base.sha }}   # empty on a push
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0   # --since reads the base commit

      - name: Build esaudit
        run: |
          git init "$RUNNER_TEMP/tool"
          cd "$RUNNER_TEMP/tool"
          git fetch --depth 1 "$ESAUDIT_REPOSITORY" "$ESAUDIT_REF"
          git checkout FETCH_HEAD
          scripts/setup
          scripts/build esaudit
          echo "$PWD/build" >> "$GITHUB_PATH"

      # Install your dependencies and generate your headers here too. With Meson: meson setup build
      - name: Configure
        run: cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON

      - uses: actions/cache/restore@v4
        with:
          path: .esaudit
          key: esaudit-${{ github.sha }}
          restore-keys: esaudit-

      - name: Check
        id: check
        run: esaudit check -p build --format github ${BASE:+--since "$BASE"}

      # Saved in a step of its own, so that a failed check keeps the cache too.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
        with:
          path: .esaudit
          key: esaudit-${{ github.sha }}

      # Drop these two steps if the repository has no code scanning.
      - name: Write SARIF
        id: sarif
        if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
        run: esaudit check -p build --format sarif ${BASE:+--since "$BASE"} > esaudit.sarif || [ $? -eq 1 ]

      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && steps.sarif.outcome == 'success' }}
        with:
          sarif_file: esaudit.sarif
          category: esaudit
