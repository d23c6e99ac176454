# The protos' lint, every example client against a real server, and a small run of the benchmarks.
source "$(dirname "$0")/../lib.sh"

command -v chromium >/dev/null || apt_install chromium
command -v npm >/dev/null || apt_install nodejs npm
apt_install golang-go golang-google-grpc-dev golang-google-protobuf-dev \
    golang-github-golang-protobuf-1-5-dev protobuf-compiler libprotobuf-dev protoc-gen-go protoc-gen-go-grpc
conda_install grpcurl
pip_install -r examples/clients/python/requirements.txt types-grpcio

# The clients are built in a copy, so that nothing generated or installed is left in the checkout.
work=$TOOLS/service
rm -rf "$work/proto" "$work"/examples/clients/{python,go,browser/generated}
mkdir -p "$work/examples"
cp -r proto "$work/"
cp -r examples/clients "$work/examples/"
clients=$work/examples/clients
for client in node browser; do
    npm install --silent --no-audit --no-fund --no-package-lock --prefix "$clients/$client"
done
"$clients/browser/node_modules/.bin/buf" lint proto
"$clients/browser/node_modules/.bin/buf" format --diff --exit-code proto

"$clients/python/generate.sh"
export PYTHONPATH=$clients/python
MYPYPATH=$clients/python type_check_python --follow-imports=silent \
    examples/clients/python/*.py
MYPYPATH=$clients/python type_check_python --follow-imports=silent -p benchmarks

"$clients/go/build.sh"
gofmt -d examples/clients/go | diff /dev/null -

export ARBITER_TOKEN=a-token-for-the-test
coproc server { exec "$ARBITER" serve --listen 127.0.0.1:0 --heavy-nice 0 --log-level warn; }
server_id=$server_PID
trap 'kill "$server_id" 2>/dev/null' EXIT
read -r announcement <&"${server[0]}"
address=${announcement##*//}

# expect STATUS TEXT... -- COMMAND...: the command exits with STATUS, and prints each TEXT.
expect() {
    local wanted=$1 status=0 texts=() text output
    while shift && [ "$1" != -- ]; do texts+=("$1"); done
    shift
    output=$("$@") || status=$?
    for text in "${texts[@]}"; do
        if [ "$status" != "$wanted" ] || ! grep -qF -- "$text" <<<"$output"; then
            printf '%s\n' "$output" "$* should exit $wanted and print '$text', and exited $status" >&2
            return 1
        fi
    done
}

moves="legal: e8d8 e8f8" perft="perft: 197281"
expect 0 "$moves" "Article 3.8.2.2" "batch: INVALID_FEN in fen" "$perft" -- \
    python3 examples/clients/python/rules.py "$address"
expect 0 "No findings" "(--seed 0 --cases 1000)" -- python3 examples/clients/python/check_library.py "$address" --cases 1000
expect 1 "en-passant/exposes-king (extra-move, Article 3.9.2)" -- \
    python3 examples/clients/python/check_library.py "$address" --cases 1000 --plant-fault
expect 0 "$moves" "0-1: Black wins" "INVALID_ARGUMENT: INVALID_FEN in fen" "$perft" -- \
    node "$clients/node/rules.mjs" "$address"
expect 0 "$moves" "Article 3.8.2.2" "InvalidArgument: INVALID_FEN in fen" "$perft" -- \
    "$clients/go/rules" "$address"
expect 0 SERVING '"e8d8"' 3.8.2.2 '"waivable": true' '"Nf3"' ending/checkmate ending/flag-fall \
    blockade result/contradicts-board '"8902"' by-bishop-kingside -- \
    examples/clients/grpcurl/calls.sh "$address"

# `cargo test --workspace` has built the examples.
examples=$CARGO_TARGET_DIR/debug/examples
expect 0 "$moves" "$perft" -- "$examples/client" "$address"

kill -TERM "$server_id"
wait "$server_id"
trap - EXIT
unset ARBITER_TOKEN

npm run --silent --prefix "$clients/browser" build
npm run --silent --prefix "$clients/browser" test

# These check their answers, and fail on a wrong one. Timings from a debug build mean nothing.
python3 -m benchmarks.service.batching "$ARBITER" <(echo '1. e4 d5 2. exd5 c6 3. dxc6 a6 4. cxb7 a5 *') \
    --rounds 1 >/dev/null
"$examples/load" "$ARBITER" rate --rounds 1 --calls 200 >/dev/null
"$examples/load" "$ARBITER" latency --rounds 1 --calls 200 >/dev/null
"$examples/load" "$ARBITER" fairness --rounds 1 --calls 20 >/dev/null
"$examples/load" "$ARBITER" memory --batches 1 >/dev/null
"$examples/load" "$ARBITER" soak --requests 5000 --connections 16 >/dev/null
