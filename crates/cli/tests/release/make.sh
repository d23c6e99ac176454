#!/usr/bin/env bash
# `make.sh FOLDER` fills a new folder with the files that the `arbiter` on PATH stores.
# It needs cargo-fuzz. Commands that find faults exit with 1.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
mkdir "$1"
cd "$1"
cp "$here/subject.sh" .

arbiter cases export | gzip -9n >cases.json.gz

faulty=(-- sh subject.sh promotion repetition san refusal)
arbiter check --cases 1000 --baseline baseline.json --update-baseline "${faulty[@]}"
arbiter check --cases 1000 --report report.json "${faulty[@]}" || [ $? = 1 ]

mkdir -p fuzz/corpus/letters
printf K >fuzz/corpus/letters/panics
printf Q >fuzz/corpus/letters/describes
cat >fuzz/Cargo.toml <<'END'
package = { name = "fuzz", edition = "2021", metadata.cargo-fuzz = true }
dependencies.libfuzzer-sys = "0.4"
bin = [{ name = "letters", path = "letters.rs" }]
profile.release.opt-level = 0
[workspace]
END
cat >fuzz/letters.rs <<'END'
#![no_main]
libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    assert!(!input.contains(&b'K'), "a king");
    if input.contains(&b'Q') {
        eprintln!("arbiter-failure: {}", concat!(
            r#"{"format":1,"rule":"castling/allowed","kind":"missing-move","article":"3.8.2","#,
            r#""summary":"The subject omits e8g8.","fen":"4k2r/8/8/8/8/8/8/4K3 w k - 0 1","#,
            r#""moves":["e1e2"],"position":"4k2r/8/8/8/8/8/4K3/8 b k - 1 1","expected":"e8g8","#,
            r##""actual":"nothing","text":"# arbiter regression 1\n\nQ\n"}"##,
        ));
        std::process::abort();
    }
});
END

night() { arbiter campaign run --dir store --threads 1 --seed 1 "$@" || [ $? = 1 ]; }
night --time 3s -- sh subject.sh promotion repetition san
night --time 3s -- sh subject.sh promotion
night --time 3s --night third --shard 1/2 -- sh subject.sh promotion san refusal
night --time 3s --night third --shard 2/2 --fuzz-dir fuzz --sanitizer none
arbiter campaign report --dir store --json >campaign.json || [ $? = 1 ]

rm -r fuzz subject.sh
