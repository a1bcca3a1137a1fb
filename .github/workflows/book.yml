name: Book

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    env:
      BOOK_REPO_URL: https://github.com/${{ github.repository }}
      BOOK_REPO_BRANCH: ${{ github.event.repository.default_branch }}
      BOOK_COLAB_BRANCH: colab-notebooks
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: .ci/run # makes sure of the browsers and npm, runs `make test`, then tries Firefox and WebKit
      - run: make pdf
      - uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  lowest:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: make test-lowest

  # The README's commands for people without make.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - run: pip install -r requirements.txt
      - run: jupyter-book build . --warningiserror
      - run: pytest --ignore=tests/site

  deploy:
    needs: test
    if: github.event_name != 'pull_request' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      contents: write # for the branch that Colab opens
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Publish the notebooks for Colab
        run: |
          pip install numpy
          python -m publishing.colab "https://github.com/$GITHUB_REPOSITORY" "$RUNNER_TEMP/colab"
          git switch --orphan colab-notebooks
          git --work-tree "$RUNNER_TEMP/colab" add book
          git -c user.name=github-actions -c user.email=actions@github.com commit -m "Notebooks for Colab"
          git push --force origin colab-notebooks
      - id: pages
        uses: actions/deploy-pages@v5
