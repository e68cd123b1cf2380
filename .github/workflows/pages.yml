# Publishes a site that has passed the checks, once Settings > Pages > Source is "GitHub Actions".
# The address comes from that setting too, a custom domain included.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  checks:
    uses: ./.github/workflows/checks.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/cache@v5
        with:
          path: ~/.cache/huggingface/hub
          key: models-site-${{ hashFiles('src/attnbook/models/revisions.py', 'src/attnbook/site/pages/lab.py') }}
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - id: pages
        uses: actions/configure-pages@v6
      - run: make site pdf
        env:
          ATTNBOOK_CHROMIUM: google-chrome
          ATTNBOOK_LAB_MODEL: required
          ATTNBOOK_SITE_URL: ${{ steps.pages.outputs.base_url }}/
          ATTNBOOK_REPO_URL: ${{ github.server_url }}/${{ github.repository }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: [checks, build]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
