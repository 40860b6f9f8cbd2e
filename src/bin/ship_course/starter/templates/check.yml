# GitHub runs this on each push. It installs ship_course just as README.md says, from the same address.
name: Test

on: push

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # These are as new as a student's own are likely to be.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - name: Install Rust
        run: rustup toolchain install stable --profile minimal --no-self-update
      - name: Install ship_course
        run: cargo +stable install --locked --features course --git ADDRESS ship_sinking
      - name: Check
        run: ship_course check
