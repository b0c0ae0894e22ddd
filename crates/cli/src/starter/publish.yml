# Checks every push and pull request, and publishes the default branch to GitHub Pages.
#
# Once, in the repository's settings:
#   - under Pages, choose "GitHub Actions" as the source;
#   - under Secrets and variables, Actions, add a variable UPSTAR_GIT with the address
#     that you gave to `cargo install --git` when you installed Upstar.
name: Publish

on:
  push:
  pull_request:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: 1.95.0
  # The commit of Upstar that wrote this file. Change it when you upgrade.
  UPSTAR_REV: THIS_COMMIT

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: echo ~/upstar/bin >> "$GITHUB_PATH"
      - uses: actions/cache@v6
        id: cache
        with:
          path: ~/upstar
          key: upstar-${{ runner.os }}-${{ env.UPSTAR_REV }}
      - name: Install Upstar
        if: steps.cache.outputs.cache-hit != 'true'
        env:
          UPSTAR_GIT: ${{ vars.UPSTAR_GIT }}
          RUSTFLAGS: -C target-feature=+popcnt
        run: |
          rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
          cargo install --locked --root ~/upstar --git "${UPSTAR_GIT:?add the repository variable UPSTAR_GIT}" --rev "$UPSTAR_REV" upstar
      - name: Check and build
        run: |
          owner="${GITHUB_REPOSITORY_OWNER,,}"
          name="${GITHUB_REPOSITORY#*/}"
          if [ "${name,,}" = "$owner.github.io" ]; then name=""; fi
          if grep -qs '^base_url' content/site.toml; then
            upstar build --format github
          else
            upstar build --format github --base-url "https://$owner.github.io/$name"
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: public
          include-hidden-files: true

  publish:
    if: github.event_name == 'push' && github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
