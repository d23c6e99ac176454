//! Decoding a text file. PGN, whose standard is Latin-1, has [a reader of its own](crate::pgn).

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// A text file as valid UTF-8. The file is UTF-8, or the UTF-16 that a byte-order mark announces.
/// The mark is dropped, and malformed bytes become U+FFFD, so an accent in a comment does no harm.
///
/// ```
/// use arbiter_notation::decoded;
///
/// for file in [&b"e4"[..], b"\xef\xbb\xbfe4", b"\xff\xfee\x004\x00", b"\xfe\xff\x00e\x004"] {
///     assert_eq!(std::io::read_to_string(decoded(file))?, "e4");
/// }
/// assert_eq!(std::io::read_to_string(decoded(&b"caf\xe9 e4"[..]))?, "caf\u{fffd} e4");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn decoded(file: impl Read) -> impl BufRead {
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(Some(encoding_rs::UTF_8));
    BufReader::new(decoder.bom_override(true).build(file))
}
