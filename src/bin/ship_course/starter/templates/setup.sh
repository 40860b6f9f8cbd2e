#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"

has() {
    case $1 in
        javac) [ "$(javac -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')" -ge 17 ] 2>/dev/null ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

packages() {
    case $1 in
        cc) echo build-essential ;;
        curl) echo curl ca-certificates ;;
        # The default on Ubuntu 22.04 is Java 11, which refuses much of what students write.
        javac) apt-cache --names-only search '^openjdk-(17|21|25)-jdk-headless$' | cut -d ' ' -f 1 | sort | tail -n 1 ;;
        *) echo "$1" ;;
    esac
}

for tool in TOOLS curl; do
    if ! has "$tool"; then
        apt-get update
        DEBIAN_FRONTEND=noninteractive apt-get install --yes $(packages "$tool")
    fi
    has "$tool" || { echo "This image offers no suitable $tool. Choose Ubuntu 22.04 or newer." >&2; exit 1; }
done

# Ubuntu's own Rust is too old. Ours goes where a user other than root can reach it.
export PATH="${CARGO_HOME:-${HOME:-/root}/.cargo}/bin:$PATH"
if ! command -v rustup >/dev/null; then
    export RUSTUP_HOME=/opt/rustup CARGO_HOME=/opt/cargo PATH="/opt/cargo/bin:$PATH"
    curl --proto '=https' --fail --silent --show-error https://sh.rustup.rs |
        sh -s -- -y --profile minimal --no-modify-path
fi
# run_autograder may start with another environment.
rustc --print sysroot > rust-folder

# Grading waits for compilers, not for the tool, so the quicker build will do.
CARGO_PROFILE_DEV_DEBUG=0 cargo install --debug --locked --force --path tool --root . \
    --features course --bin ship_course
SHIP_COURSE_CACHE="$PWD/cache" bin/ship_course gradescope-setup
# These hold the solutions.
chmod go= tool bin
