# Copy to .github/workflows/site.yml, and put your own commands in place of build.sh and deploy.sh. It needs:
# - the variable PORTOLAN_ARCHIVE, the address at which you keep Portolan's .tar.gz;
# - the secret PORTOLAN_INDEXNOW_KEY, such as the output of "openssl rand -hex 16".
name: site
on:
  push:
    branches: [main]

permissions:
  contents: read

# Each run starts from the state that the one before it left.
concurrency: site

jobs:
  publish:
    runs-on: ubuntu-latest
    env:
      PORTOLAN_INDEXNOW_KEY: ${{ secrets.PORTOLAN_INDEXNOW_KEY }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # A shallow clone dates no page.
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17

      - name: Install Portolan
        shell: bash
        env:
          ARCHIVE: ${{ vars.PORTOLAN_ARCHIVE }}
        run: |
          mkdir "$RUNNER_TEMP/portolan"
          curl --fail --silent --show-error --location "$ARCHIVE" | tar -xz -C "$RUNNER_TEMP/portolan" --strip-components=1
          echo "$RUNNER_TEMP/portolan/bin" >> "$GITHUB_PATH"

      # A cache entry never changes, so each run saves a new one and restores the latest.
      - uses: actions/cache/restore@v4
        with:
          path: .portolan-state
          key: portolan-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: portolan-state-

      - run: ./build.sh
      # If the cache has been evicted, --previous recovers the dates from the live sitemap.
      - name: Build the sitemap
        run: |
          portolan build public --base-url https://example.com --robots --indexnow \
            --state .portolan-state --previous https://example.com/sitemap.xml
      - id: deploy
        run: ./deploy.sh
      - run: portolan submit --indexnow --wait --state .portolan-state

      # Saved even if submit failed, so that the next run sends what is left.
      - uses: actions/cache/save@v4
        if: always() && steps.deploy.outcome == 'success'
        with:
          path: .portolan-state
          key: portolan-state-${{ github.run_id }}-${{ github.run_attempt }}
