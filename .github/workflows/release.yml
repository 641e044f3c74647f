# Builds the page, the wheels and the programs. On a version tag it attaches them to a draft
# release; on a branch they are only the run's artifacts. Nothing goes to a package registry.
name: release

on:
  push:
    tags: ["v[0-9]*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: web/build
      - name: Test the page against the native program
        run: |
          cargo build --locked --release
          npm --prefix web test -- --project chromium
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: target/web/goapscope.html
          if-no-files-found: error

  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-latest }
          - { name: macos-arm64, runner: macos-latest }
          - { name: macos-x86_64, runner: macos-15-intel }
          - { name: windows-x86_64, runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    env:
      NAME: goapscope-${{ matrix.name }}
      # So that the executable needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      # On Linux this builds in a manylinux container, so that the program runs on an old glibc.
      - uses: PyO3/maturin-action@v1
        with:
          maturin-version: v1.17.0
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          manylinux: "2014"
          args: --profile dist --out wheels
      - name: Install the wheel and solve a built-in
        run: |
          python -m pip install --no-index wheels/*.whl
          goapscope solve millionaire --json | jq --exit-status '.cost == 91'
      - name: Check that the tag is the program's version
        if: github.ref_type == 'tag'
        run: test "$(goapscope --version)" = "goapscope ${GITHUB_REF_NAME#v}"
      - name: Take the program out of the wheel, try it, and pack it
        run: |
          mkdir "$NAME" dist
          cp wheels/*.whl dist
          python -m zipfile --extract wheels/*.whl unpacked
          cp unpacked/*.data/scripts/* LICENSE README.md "$NAME"
          chmod +x "$NAME"/goapscope*
          "$NAME/goapscope" new trial --from ghost
          "$NAME/goapscope" trace trial.goap -o trial.csv
          grep ,goal, trial.csv
          if [ "$RUNNER_OS" = Windows ]; then
            python -m zipfile --create "dist/$NAME.zip" "$NAME"
          else
            "$NAME/goapscope" man >"$NAME/goapscope.1"
            tar -czf "dist/$NAME.tar.gz" "$NAME"
          fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: dist
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [page, program]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum goapscope* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes goapscope* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
