# The checker against real engines and a real browser, and each example adapter.
source "$(dirname "$0")/../lib.sh"

apt_install stockfish ethereal-chess glaurung toga2 phalanx sjeng fairymax gnuchess
apt_install chromium jq
command -v npm >/dev/null || apt_install nodejs npm
pip_install chess==2.0.0

ignored_tests external_engines
ignored_tests external_xboard
ignored_tests external_browser

# One test at a time, since each run has ten seconds by the clock.
cargo build -q --workspace --examples
RUST_TEST_THREADS=1 ignored_tests external_planted

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
examples=examples/adapters

check() {
    "$ARBITER" check --cases 1000 --hang-timeout 30s "$@"
}

# Calling the checker from `cargo test`, as the Rust example does, compiles nothing for other jobs.
crates=$(cargo tree --locked --manifest-path $examples/rust/Cargo.toml --target all --prefix none)
if grep -E '^(arbiter-(subjects|report|service|campaign)|nix|windows-sys|maud|quick-junit|flate2|ruzstd|tokio|tonic|prost|clap) ' <<<"$crates"; then
    echo "The checker without its default features must not need the crates above." >&2
    exit 1
fi

# The Rust example compiles while the others run.
(
    cargo test -q --manifest-path $examples/rust/Cargo.toml
    lint_workspace $examples/rust
) &
rust_build=$!

type_check_python $examples/python/*.py
type_check_python scoreboard/*.py scoreboard/adapters/*.py
check -- python3 $examples/python/minimal.py
# python-chess has true faults in reading PGN, and no others.
check --chess960 --report "$scratch/python.json" -- python3 $examples/python/adapter.py >/dev/null || [ $? = 1 ]
jq -e '[.findings[].field] - ["read_pgn"] == [] and .not_offered == null' "$scratch/python.json"

cp $examples/javascript/{adapter.mjs,package.json,package-lock.json} "$scratch"
npm ci --silent --no-audit --no-fund --prefix "$scratch"
"$ARBITER" check --cases 300 --hang-timeout 30s -- node "$scratch/adapter.mjs"

wait "$rust_build"
check --chess960 -- "$CARGO_TARGET_DIR/debug/adapter-example"

# Building the scoreboard's crates takes longer than all of the above, so only its script does.
cargo fmt --manifest-path scoreboard/crates/Cargo.toml --check
