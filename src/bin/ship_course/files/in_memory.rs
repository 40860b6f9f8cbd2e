//! A set of files in memory, with its zip and its fingerprint.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

use anyhow::Result;
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Contents by relative path. Paths use `/`, and hold no `..`.
pub type Files = BTreeMap<String, Vec<u8>>;

/// A zip of the files. Scripts among them are marked as programs.
pub fn zipped(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let mode = if bytes.starts_with(b"#!/") {
            0o755
        } else {
            0o644
        };
        zip.start_file(path, SimpleFileOptions::default().unix_permissions(mode))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// A short name that changes when the label or any file does.
pub fn fingerprint(label: &str, files: &Files) -> String {
    let mut hash = Sha256::new();
    hash.update(label);
    for (path, bytes) in files {
        hash.update(format!("\0{path}\0{}\0", bytes.len()));
        hash.update(bytes);
    }
    short_name(hash)
}

/// A short name that changes when the contents of this one file do. They need not fit into memory.
pub fn fingerprint_of(contents: impl Read) -> io::Result<String> {
    let mut hash = Sha256::new();
    let mut reader = BufReader::new(contents);
    while !reader.fill_buf()?.is_empty() {
        hash.update(reader.buffer());
        reader.consume(reader.buffer().len());
    }
    Ok(short_name(hash))
}

fn short_name(hash: Sha256) -> String {
    let mut name = String::new();
    for byte in &hash.finalize()[..16] {
        name += &format!("{byte:02x}");
    }
    name
}
