//! Bulk data for a page, in a compact form. `report/html/assets/unpack.js` reads it back.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use minijinja::Value;

/// `bytes` deflated and in base 64, which needs no escaping in an attribute.
pub fn bytes(bytes: &[u8]) -> Value {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    let deflated = encoder.write_all(bytes).and_then(|()| encoder.finish());
    Value::from_safe_string(BASE64_STANDARD.encode(deflated.expect("memory takes every write")))
}
