//! gzip and zip files, unpacked in memory and within a limit.

use std::io::{Cursor, Read};

use anyhow::{Context, Result, ensure};
use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::files::{self, Contents, MAX_BYTES};
use crate::text;

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
/// Where a tar file names its format.
const TAR_MARK: (usize, &[u8]) = (257, b"ustar");

pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(GZIP) || bytes.starts_with(ZIP)
}

/// The visible files of an archive, in natural order. What they take comes off `room`. One that
/// cannot be unpacked costs only a warning, unless none can be or the room is used up.
pub fn unpack(
    archive: Contents,
    room: &mut u64,
    warnings: &mut Vec<String>,
) -> Result<Vec<Contents>> {
    let name = archive.name.clone();
    let unpacked = match archive.bytes.starts_with(ZIP) {
        true => unzip(archive, room, warnings),
        false => gunzip(archive, room).map(|file| vec![file]),
    };
    unpacked.context("cannot unpack it").context(name)
}

fn gunzip(file: Contents, room: &mut u64) -> Result<Contents> {
    if !file.bytes.starts_with(GZIP) {
        return Ok(file);
    }
    // Streams may follow one another, and padding may follow the last.
    let (mut packed, mut bytes) = (&file.bytes[..], Vec::new());
    while packed.starts_with(GZIP) {
        bytes.append(&mut read(GzDecoder::new(&mut packed), room)?);
    }
    ensure!(packed.iter().all(|&byte| byte == 0), "its end is damaged");
    let (place, mark) = TAR_MARK;
    ensure!(
        !bytes.get(place..).is_some_and(|it| it.starts_with(mark)),
        "it holds a tar archive; extract that, and open its folder"
    );
    Ok(Contents { bytes, ..file })
}

fn unzip(archive: Contents, room: &mut u64, warnings: &mut Vec<String>) -> Result<Vec<Contents>> {
    let mut zip = ZipArchive::new(Cursor::new(&archive.bytes))?;
    // The stated sizes refuse an honest archive at once, and `read` stops any other.
    check_room(zip.decompressed_size().unwrap_or(0), *room)?;
    let mut members = Vec::new();
    for (index, path) in zip.file_names().enumerate() {
        let path = text::clean(&path?).replace('\\', "/");
        let is_hidden = |part: &str| part.starts_with('.') && part != "." || part == "__MACOSX";
        if !path.ends_with('/') && !path.split('/').any(is_hidden) {
            members.push((index, path));
        }
    }
    members.sort_by_cached_key(|(_, path)| files::natural_key(path));
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for (index, path) in members {
        let name = format!("{}/{path}", archive.name);
        let member = zip.by_index(index).map_err(anyhow::Error::from);
        let bytes = member.and_then(|member| read(member, room));
        match bytes.and_then(|bytes| gunzip(Contents { name, bytes }, room)) {
            Ok(file) => files.push(file),
            Err(error) if *room == 0 => return Err(error.context(path)),
            Err(error) => failures.push(error.context(path)),
        }
    }
    if files.is_empty() && !failures.is_empty() {
        return Err(failures.swap_remove(0));
    }
    let warning = |failure| format!("{}: cannot unpack {failure:#}", archive.name);
    warnings.extend(failures.iter().map(warning));
    Ok(files)
}

fn read(input: impl Read, room: &mut u64) -> Result<Vec<u8>> {
    let (mut bytes, before) = (Vec::new(), *room);
    let read = input.take(before + 1).read_to_end(&mut bytes);
    // What failed is counted too, so that a folder of bombs costs no more than one.
    *room = before.saturating_sub(bytes.len() as u64);
    read?;
    check_room(bytes.len() as u128, before).map(|()| bytes)
}

fn check_room(size: u128, room: u64) -> Result<()> {
    let limit = MAX_BYTES >> 20;
    ensure!(
        size <= room.into(),
        "unpacked, the files are larger than the limit of {limit} MiB"
    );
    Ok(())
}
