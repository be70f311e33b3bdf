//! Folders, archives, and solutions that lie beside their levels.

use std::fs;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;
use zip::CompressionMethod::{self, Deflated, Stored};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

const QUOTED: &str = "[\n\"#####\",\n\"#@$.#\",\n\"#####\"\n]\n";

pub fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn open(folder: &TempDir, name: &str) -> Collection {
    Collection::open(&folder.path().join(name), None).unwrap()
}

fn why_not(folder: &TempDir, name: &str) -> String {
    let error = Collection::open(&folder.path().join(name), None).unwrap_err();
    format!("{error:#}")
}

/// Each title, with how many solutions its level has.
fn solved(collection: &Collection) -> String {
    let line = |entry: &Entry| {
        let count = with_level!(entry.level().unwrap(), |it| entry.solutions(it).count());
        format!("{}:{count}", entry.title)
    };
    Vec::from_iter(collection.entries.iter().map(line)).join(" ")
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zip(method: CompressionMethod, files: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_folder_is_read_in_natural_order() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("map10.xsb", CORRIDOR),
        ("Map2.xsb", BALLS),
        ("map1.sol", "R"),
        (".map0", ROOM),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let read = Collection::open(folder.path(), None).unwrap();
    let titles: Vec<_> = read.entries.iter().map(|entry| &entry.title).collect();
    assert_eq!(titles, ["Map2", "map10"]);
}

#[test]
fn solutions_are_found_beside_their_levels() {
    let pair = format!("Oak\n{CORRIDOR}\nElm\n{CORRIDOR}");
    let folder = folder(&[
        ("a.sok", CORRIDOR),
        ("a.sol", "Solution\r\n1\r\n"),
        ("b.txt", BALLS),
        ("b.SOL", "1 1 R\n"),
        ("c.xsb", &pair),
        ("c.sol", "l\nr\n"),
        ("screen.1", CORRIDOR),
        ("screen.2", CORRIDOR),
        ("screen.2.sol", "l\n\n(r)"),
    ]);
    let all = open(&folder, "");
    assert_eq!(solved(&all), "a:0 b:1 Oak:0 Elm:1 screen.1:0 screen.2:1");
    assert!(all.warnings[0].ends_with("a.sol: not used, as it has no moves, such as `ullDR`"));
    assert_eq!(solved(&open(&folder, "c.xsb")), "Oak:0 Elm:1");
    fs::write(folder.path().join("c.sol"), "r").unwrap();
    assert!(open(&folder, "c.xsb").warnings[0].ends_with("1 against 2"));
}

#[test]
fn archives_read_like_the_files_in_them() {
    let set = format!("Title: Trees\n\nOak\n{CORRIDOR}");
    let members = [
        ("set/map10.xsb.gz", gzip(ROOM)),
        ("set/map2.xsb", CORRIDOR.into()),
        ("set/map2.sol", "R".into()),
        ("__MACOSX/set/map2.xsb", CORRIDOR.into()),
    ];
    let folder = folder(&[
        ("set.xsb.gz", gzip(&set)),
        ("set.sol", "R".into()),
        ("maps", zip(Deflated, &members)),
        ("one.zip", zip(Stored, &[("a.txt", "Hi"), ("b.txt", &set)])),
        ("none.zip", zip(Stored, &[("a.txt", "Hi"), ("b.txt", "Ho")])),
        ("cut.gz", gzip(&set)[..30].into()),
        ("a.tgz", gzip(format!("{:257}ustar\n{CORRIDOR}", ""))),
    ]);
    assert_eq!(solved(&open(&folder, "set.xsb.gz")), "Oak:1");
    assert_eq!(solved(&open(&folder, "maps")), "map2:1 map10:0");
    assert_eq!(open(&folder, "one.zip").title, "Trees");
    assert!(why_not(&folder, "none.zip").ends_with("no file in this archive holds a level"));
    assert!(why_not(&folder, "cut.gz").contains("cut.gz: cannot unpack it"));
    assert!(why_not(&folder, "a.tgz").contains("a tar archive"));
}

#[test]
fn padding_and_a_bad_member_cost_no_level() {
    let padded = [gzip(CORRIDOR), gzip(format!("\n{ROOM}")), vec![0; 500]].concat();
    let members = [("a.gz", gzip(ROOM)[..20].into()), ("b", padded.clone())];
    let folder = folder(&[("padded.gz", padded), ("mixed.zip", zip(Stored, &members))]);
    assert_eq!(solved(&open(&folder, "padded.gz")), "1:0 2:0");
    let mixed = open(&folder, "mixed.zip");
    assert_eq!(solved(&mixed), "1:0 2:0");
    assert!(mixed.warnings[0].contains("mixed.zip: cannot unpack a.gz"));
}

#[test]
fn the_size_limit_holds_after_unpacking() {
    let bomb = gzip(vec![b'\n'; 1 << 20]).repeat(1000);
    let mut claims_much = zip(Stored, &[("a", CORRIDOR)]);
    let directory = claims_much.windows(4).position(|it| it == b"PK\x01\x02");
    claims_much[directory.unwrap() + 27] = 0x7f;
    let folder = folder(&[
        ("a.gz", bomb),
        ("b.zip", claims_much),
        ("c.xsb", CORRIDOR.into()),
    ]);
    assert!(why_not(&folder, "b.zip").ends_with("larger than the limit of 64 MiB"));
    let all = open(&folder, "");
    assert_eq!(solved(&all), "c:0");
    assert!(all.warnings[0].ends_with("larger than the limit of 64 MiB"));
}

#[test]
fn archives_and_quoted_rows_come_last_in_a_folder() {
    let folder = folder(&[
        ("a.gz", gzip(CORRIDOR)),
        ("b.json", QUOTED.into()),
        ("c.xsb", CORRIDOR.into()),
    ]);
    assert_eq!(solved(&open(&folder, "")), "c:0 b:0 a:0");
}

#[test]
fn what_was_unpacked_or_unwrapped_is_never_written_over() {
    let files = [
        ("a.gz", gzip(CORRIDOR)),
        ("b.zip", zip(Stored, &[("b", format!("\n\n{CORRIDOR}\n"))])),
        ("c.json", QUOTED.replace('"', "'").into()),
        ("d.txt", "> #####\n> #@$.#\n> #####".into()),
        ("e.txt", format!("[code]{CORRIDOR}[/code]").into()),
    ];
    let (folder, level) = (folder(&files), Level::drawn("#####|#.$@#|#####").into());
    for (name, bytes) in files {
        let (read, path) = (open(&folder, name), folder.path().join(name));
        assert_eq!(read.file(), None);
        for slot in [Slot::New, Slot::Replace(0, &read.entries[0])] {
            let refusal = save_level(&path, &level, &Details::default(), slot)
                .err()
                .unwrap();
            let cause = if name >= "c" {
                "rows are quoted"
            } else {
                "packed"
            };
            assert!(format!("{refusal:#}").contains(cause), "{refusal:#}");
        }
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_folder_names_its_subfolders_and_passes_over_binary_files() {
    let video = [&[0, 1, 2, b'\n'].repeat(4096), CORRIDOR.as_bytes()].concat();
    let wide = format!("\u{feff}{}{CORRIDOR}", "\n".repeat(9000));
    let wide = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = folder(&[("film.mp4", video), ("easy/wide.txt", wide)]);
    let refusal = why_not(&folder, "");
    assert!(refusal.ends_with("open each by itself: easy"), "{refusal}");
    assert_eq!(solved(&open(&folder, "easy")), "wide:0");
}
