#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

packages=()
for tool in TOOLS curl; do
    if ! command -v "$tool" >/dev/null; then
        case $tool in
            cc) packages+=(build-essential) ;;
            javac) packages+=(default-jdk-headless) ;;
            *) packages+=("$tool" ca-certificates) ;;
        esac
    fi
done
if [ ${#packages[@]} -gt 0 ]; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "${packages[@]}"
fi

# Ubuntu's own Rust is too old.
export PATH="${CARGO_HOME:-${HOME:-/root}/.cargo}/bin:$PATH"
if ! command -v rustup >/dev/null; then
    curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --profile minimal
fi
# run_autograder may start with another environment.
rustc --print sysroot > rust-folder

# Grading waits for compilers, not for the tool, so the quicker build will do.
CARGO_PROFILE_DEV_DEBUG=0 cargo install --debug --locked --force --path tool --root . \
    --features course --bin ship_course
SHIP_COURSE_CACHE="$PWD/cache" bin/ship_course gradescope-setup
