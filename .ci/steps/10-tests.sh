# The README's test command, which needs only Rust.
source "$(dirname "$0")/../lib.sh"

unset ARBITER_DATA
cargo test --workspace
