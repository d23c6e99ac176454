//! Compiles the protos with protox, so that nobody needs `protoc`.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use protox::file::{File, FileResolver, GoogleFileResolver};

/// Arbiter's protos, and Google's well-known ones.
struct Protos;

impl FileResolver for Protos {
    fn open_file(&self, name: &str) -> Result<File, protox::Error> {
        let own = name.strip_prefix("arbiter/");
        match own.and_then(|path| arbiter_proto::ARBITER.get_file(path)?.contents_utf8()) {
            Some(source) => File::from_source(name, source),
            None => GoogleFileResolver::new().open_file(name),
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // A change to a proto rebuilds `arbiter-proto`, and so this script.
    println!("cargo::rerun-if-changed=build.rs");
    let mut compiler = protox::Compiler::with_file_resolver(Protos);
    compiler
        .include_imports(true)
        .include_source_info(true)
        .open_files([
            "arbiter/v1/rules_service.proto",
            "arbiter/v1/conformance_service.proto",
        ])?;

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(
        out.join("descriptors.bin"),
        compiler.encode_file_descriptor_set(),
    )?;
    let generator = || {
        let builder = tonic_prost_build::configure().btree_map(".");
        builder.codec_path("crate::codec::Codec").use_arc_self(true)
    };
    generator()
        .build_client(cfg!(feature = "client"))
        .compile_fds(compiler.file_descriptor_set())?;

    // The server's own view of the same services, in which a batch stays encoded and moves
    // are not strings.
    fs::create_dir_all(out.join("served"))?;
    generator()
        .build_client(false)
        .out_dir(out.join("served"))
        .extern_path(".arbiter.v1", "crate::v1")
        .extern_path(".arbiter.v1.LegalMovesResponse", "crate::rules::Listing")
        .extern_path(
            ".arbiter.v1.BatchLegalMovesRequest",
            "crate::rules::EncodedBatch",
        )
        .extern_path(
            ".arbiter.v1.BatchLegalMovesResponse",
            "crate::rules::EncodedResults",
        )
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}
