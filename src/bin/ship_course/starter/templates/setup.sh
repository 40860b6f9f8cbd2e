#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
cd "$(dirname "$0")"
# Gradescope itself needs the image's python3, so only our two scripts have ours on their PATH.
ours=/opt/ship-course
export PATH="$ours/python/bin:$PATH"

has() {
    case $1 in
        javac) [ "$(javac -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p')" -ge 17 ] 2>/dev/null ;;
        python3) python3 -c 'import sys; sys.exit(sys.version_info < (3, 14))' 2>/dev/null ;;
        *) command -v "$1" >/dev/null ;;
    esac
}

packages() {
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes "$@"
}

# Ubuntu 22.04 has Java 11 and Python 3.10, which refuse much of what students write.
add() {
    case $1 in
        cc) packages build-essential ;;
        curl) packages curl ca-certificates ;;
        javac)
            apt-get update
            packages $(apt-cache --names-only search '^openjdk-(17|21|25)-jdk-headless$' | cut -d ' ' -f 1 | sort | tail -n 1)
            ;;
        python3)
            python3 -m pip --version >/dev/null 2>&1 || packages python3-pip
            python3 -m pip install --target "$ours/uv" uv
            export UV_PYTHON_INSTALL_DIR=$ours/versions
            # Students' programs cannot store bytecode, so each start would compile the library anew.
            "$ours/uv/bin/uv" python install --no-bin --compile-bytecode
            "$ours/uv/bin/uv" venv --managed-python "$ours/python"
            chmod -R a+rX "$ours"
            # The shell remembers where it last found python3.
            hash -r
            ;;
    esac
}

for tool in TOOLS curl; do
    has "$tool" || add "$tool"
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
SHIP_COURSE_CACHE="$PWD/cache" bin/ship_course gradescope-setup rubric.toml
