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

core="check --quiet --package unknot --no-default-features --lib"
targets="aarch64-apple-darwin x86_64-pc-windows-msvc wasm32-unknown-unknown"

has_target() {
    [ -d "$("$1" --print target-libdir --target "$2" 2>/dev/null)" ]
}

# Where rustup cannot add targets, conda-forge has a compiler that comes with all of them.
conda=${CARGO_TARGET_DIR:-$PWD/target}/cross
install_from_conda() {
    packages=
    for package in $targets "$(rustc --print host-tuple)"; do
        packages="$packages rust-std-$package=1.96.0"
    done
    # shellcheck disable=SC2086 # The list is split into words.
    micromamba create --quiet --yes --no-deps --prefix "$conda/toolchain" --channel conda-forge \
        rust=1.96.0 $packages
}

for target in $targets; do
    if has_target rustc "$target" || rustup target add "$target" >/dev/null 2>&1; then
        echo "The core builds for $target"
        # shellcheck disable=SC2086 # The command is split into words.
        cargo $core --target "$target"
    elif has_target "$conda/toolchain/bin/rustc" "$target" || install_from_conda >/dev/null 2>&1; then
        echo "The core builds for $target, with conda-forge's compiler"
        # shellcheck disable=SC2086
        RUSTC=$conda/toolchain/bin/rustc cargo $core --target "$target" --target-dir "$conda" \
            --config 'profile.dev.package."*".opt-level=0'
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
    # shellcheck disable=SC2086
    cargo "+$oldest" $core
fi
