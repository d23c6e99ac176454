//! A disk that is really full: a small tmpfs, in a mount namespace of its own.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{ARBITER, FALSE_CHECK, FALSE_STALEMATE, Ran, Site};
use crate::survival::assert_intact;

/// Copies the store to the tmpfs, fills that but for `$1` pages, runs the rest of its arguments,
/// and copies the store out again.
const ON_A_FULL_DISK: &str = r#"
    set -e
    mount -t tmpfs -o size=4m none disk
    cp -r store disk/
    cat /dev/zero >disk/filler 2>/dev/null || truncate -s "-$(($1 * 4096))" disk/filler
    shift
    "$@" || status=$?
    rm -rf after && cp -r disk/store after
    exit ${status:-0}
"#;

#[test]
#[ignore = "needs unshare, and the right to mount a tmpfs"]
fn a_full_disk_is_status_2_and_harms_nothing() {
    let site = Site::new();
    fs::create_dir(site.path("disk")).unwrap();
    let findings = site.night("--dir store", FALSE_CHECK).findings("id");
    // Each amount of room lets the night get one write further.
    for pages in ["0", "1", "2"] {
        let night = site.command_on(
            "run --dir disk/store --time 1ms --threads 1",
            FALSE_STALEMATE,
        );
        let mut command = Command::new("unshare");
        command.args([
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            ON_A_FULL_DISK,
            "sh",
            pages,
            ARBITER,
        ]);
        command
            .args(night.get_args())
            .current_dir(site.path(""))
            .stderr(Stdio::piped());

        Ran::of(&mut command)
            .exits(2)
            .warns("No space left on device");

        assert_intact(&site, "after", &findings);
    }
}
