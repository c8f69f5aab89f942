name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install build && python -m build
      - name: Install the wheel
        run: python -m pip install "$(echo dist/*.whl)[dev]"
      - name: Compare the tag with the version
        env:
          TAG: ${{ github.event.release.tag_name }}
        run: test "$(nostra --version)" = "nostra ${TAG#v}"
      - name: Test the wheel
        run: python -m pytest -n auto --no-skips
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist/

  # Trusted publishing: PyPI must list this workflow and environment. There is no token.
  publish:
    needs: build
    runs-on: ubuntu-latest
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: dist
          path: dist/
      - uses: pypa/gh-action-pypi-publish@release/v1
