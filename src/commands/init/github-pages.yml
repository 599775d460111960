# Checks the site in each pull request, and publishes it from the default branch.
# In the repository's settings, under Pages, choose the source "GitHub Actions". A custom domain is set there too.
name: Kaisetsu

on: [push, pull_request, workflow_dispatch]

env:
  # Set this to the git URL that you installed kaisetsu from.
  KAISETSU_GIT: ""
  # To stay on one version, name its tag, such as "v0.2.0". Otherwise the newest is used.
  KAISETSU_TAG: ""
  # The site's folder.
  SITE: "."

permissions:
  contents: read

jobs:
  build:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          # Excerpts may quote earlier commits, and files in submodules.
          fetch-depth: 0
          submodules: recursive
      - name: Install kaisetsu
        # A released binary takes seconds. Without one, compiling takes minutes.
        run: |
          repository=${KAISETSU_GIT:?set it at the top of this workflow}
          repository=${repository%/}
          release=${KAISETSU_TAG:+download/$KAISETSU_TAG}
          archive=$RUNNER_TEMP/kaisetsu.tar.gz
          url=${repository%.git}/releases/${release:-latest/download}/kaisetsu-x86_64-unknown-linux-gnu.tar.gz
          if curl --fail --silent --location --retry 3 --output "$archive" "$url" &&
            tar -xzf "$archive" -C "$RUNNER_TEMP" kaisetsu; then
            echo "$RUNNER_TEMP" >>"$GITHUB_PATH"
          else
            cargo install --locked --git "$repository" ${KAISETSU_TAG:+--tag "$KAISETSU_TAG"} kaisetsu
          fi
      - name: Check the excerpts, links and claims
        run: kaisetsu check --strict --locked --github -- "$SITE"
      - name: Run the commands that the chapters show
        # Install what they need in a step above this one.
        run: kaisetsu test --github -- "$SITE"
      - name: Build the site
        run: kaisetsu build --strict --locked -- "$SITE"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ env.SITE }}/public
          # Such as .well-known/.
          include-hidden-files: true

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
        uses: actions/deploy-pages@v5
