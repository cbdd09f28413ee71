#!/bin/sh
# The checks of the heap that `cargo test` does not run.
set -eu
cd "$(dirname "$0")/.."

# The same build as that of scripts/test.sh, so that nothing is compiled again.
export CARGO_PROFILE_DEV_OPT_LEVEL=2
run_test() {
    name=$1
    shift
    cargo test --quiet --workspace --all-features --test "$name" -- "$@"
}

under_memcheck() (
    export UNKNOT_MEMCHECK=1
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_RUNNER="valgrind --quiet --error-exitcode=99 \
        --leak-check=full --show-leak-kinds=definite --errors-for-leak-kinds=definite"
    run_test "$@"
)

if [ "$(uname -sm)" = "Linux x86_64" ]; then
    echo "Memcheck reports a planted use after free"
    under_memcheck use_after_free --ignored 2>&1 | grep "Invalid read of size 8"

    # One test leaks on purpose, and the other reads the map of the address space.
    echo "Memcheck finds nothing in the heap's tests"
    under_memcheck heap --skip a_leaked_heap --skip empty_pages
fi

echo "A count that would wrap aborts"
run_test heap --ignored

check_core() {
    cargo "$@" --quiet --package unknot --no-default-features --lib
}

for target in aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown; do
    if [ -d "$(rustc --print target-libdir --target "$target")" ] || rustup target add "$target"; then
        echo "The core builds for $target"
        check_core check --target "$target"
    else
        echo "Skipped $target, which cannot be installed here"
    fi
done

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
if rustc --version | grep -q "^rustc $oldest\."; then
    echo "All of this ran on Rust $oldest, the oldest that is supported"
else
    echo "The core builds on Rust $oldest"
    rustup toolchain install "$oldest" --profile minimal
    check_core "+$oldest" check
fi
