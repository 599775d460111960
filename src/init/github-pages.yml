# Checks the site in each pull request, and publishes it from the default branch.
# In the repository's settings, under Pages, choose the source "GitHub Actions".
name: Kaisetsu

on: [push, pull_request, workflow_dispatch]

env:
  # Set this to the git URL that you installed kaisetsu from.
  KAISETSU_GIT: ""
  # The site's folder.
  SITE: "."

permissions:
  contents: read

jobs:
  build:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - name: Install kaisetsu
        # Add `--tag` or `--rev` to stay on one version.
        run: cargo install --locked --git "${KAISETSU_GIT:?set it at the top of this workflow}" kaisetsu
      - name: Check the excerpts, links and claims
        run: kaisetsu check --strict --github -- "$SITE"
      - name: Build the site
        run: kaisetsu build --strict -- "$SITE"
      - uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ env.SITE }}/public

  deploy:
    if: github.ref_name == github.event.repository.default_branch
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
