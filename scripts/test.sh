#!/bin/sh
# Installs the Debian packages that the tests need, then runs every test and every example.
set -eu
cd "$(dirname "$0")/.."

packages="
    binutils cc65 clang-14 clang-22 csmith gcc gcc-12-source gcc-riscv64-linux-gnu gdb gdb-multiarch
    libc6-dev libc6-dev-riscv64-cross libcsmith-dev llvm-22 llvm-22-dev llvm-22-tools qemu-user time
    valgrind xz-utils
"

missing=
for package in $packages; do
    if [ "$(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null)" != installed ]; then
        missing="$missing $package"
    fi
done
if [ -n "$missing" ]; then
    if [ "$(id -u)" -eq 0 ]; then as_root=; else as_root=sudo; fi
    $as_root apt-get update
    # shellcheck disable=SC2086 # The list is split into words.
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $missing
fi

# A test whose tool is absent now fails instead of showing as ignored.
export UNKNOT_REQUIRE_TOOLS=1
# Optimised, with debug assertions and overflow checks still on.
export CARGO_PROFILE_DEV_OPT_LEVEL=2

cargo test --workspace --all-features --no-fail-fast

for example in examples/*.rs examples/*/main.rs; do
    [ -e "$example" ] || continue
    name=$(basename "${example%/main.rs}" .rs)
    echo "Example $name"
    cargo run --quiet --all-features --example "$name"
done
