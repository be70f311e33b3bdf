//! The same for what only Unix has: modes, owners, symbolic links, pipes and limits on size.

use std::env;
use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::process::Command;

use anyhow::bail;

use super::*;

const ANOTHER_USER: u32 = 12345;

fn sample_with_mode(mode: u32) -> (PathBuf, TempDir) {
    let (path, folder) = sample();
    set_mode(&path, mode);
    (path, folder)
}

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

fn file_count(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

fn attributes(path: &Path) -> (u32, u32, u32) {
    let found = path.metadata().unwrap();
    (found.mode(), found.uid(), found.gid())
}

#[test]
fn the_mode_and_the_owner_stay() {
    for mode in [0o644, 0o600, 0o664, 0o755] {
        let (path, folder) = sample_with_mode(mode);
        // Only root can give a file away.
        _ = chown(&path, Some(ANOTHER_USER), Some(ANOTHER_USER));
        let before = attributes(&path);
        append(&path, " new").unwrap();
        assert_eq!((read(&path), attributes(&path)), ("old new".into(), before));
        assert_eq!(file_count(&folder), 1);
    }
}

#[test]
fn links_of_both_kinds_stay() {
    let (path, folder) = sample();
    let [hard, soft, dangling] = ["hard", "soft", "dangling"].map(|it| folder.path().join(it));
    symlink("mine", &soft).unwrap();
    append(&soft, " one").unwrap();
    fs::hard_link(&path, &hard).unwrap();
    append(&soft, " two").unwrap();
    assert_eq!(read(&hard), "old one two");
    update(&hard, |_| Ok((b"cut".to_vec(), ()))).unwrap();
    assert_eq!(read(&path), "cut");

    symlink("target", &dangling).unwrap();
    append(&dangling, "new").unwrap();
    assert_eq!(read(&folder.path().join("target")), "new");
    assert!(soft.is_symlink() && dangling.is_symlink());
    assert_eq!(file_count(&folder), 5);
}

/// As root, the writer is another user to the file system. As anyone else, it is the same user.
#[cfg(target_os = "linux")]
#[test]
fn a_shared_file_is_written_without_being_taken_over() {
    for folder_mode in [0o777, 0o555] {
        let (path, folder) = sample_with_mode(0o666);
        let before = attributes(&path);
        set_mode(folder.path(), folder_mode);
        thread::scope(|scope| {
            scope.spawn(|| {
                // SAFETY: it takes no pointer, and changes only this thread.
                unsafe { libc::setfsuid(ANOTHER_USER) };
                append(&path, " new").unwrap();
            });
        });
        set_mode(folder.path(), 0o700);
        assert_eq!((read(&path), attributes(&path)), ("old new".into(), before));
        assert_eq!(file_count(&folder), 1);
    }
}

#[test]
fn a_read_only_file_a_pipe_and_a_folder_are_refused_by_name() {
    let (path, folder) = sample_with_mode(0o444);
    let pipe = folder.path().join("pipe");
    assert!(
        Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let refusal = |path: &Path| append(path, "new").unwrap_err().to_string();
    assert_eq!(refusal(&path), "it is read-only");
    assert_eq!(refusal(&pipe), "it is not an ordinary file");
    assert_eq!(refusal(folder.path()), "it is a folder");
    assert!(create(&pipe, b"new").is_err() && create(&path, b"new").is_err());
    assert_eq!(read(&path), "old");
}

#[test]
fn a_new_file_has_the_usual_mode_and_a_failure_leaves_none() {
    let folder = tempdir().unwrap();
    let [path, usual] = ["new", "usual"].map(|it| folder.path().join(it));
    assert!(update::<()>(&path, |_| bail!("no room")).is_err());
    assert_eq!(file_count(&folder), 0);
    append(&path, "new").unwrap();
    fs::write(&usual, "").unwrap();
    assert_eq!(attributes(&path), attributes(&usual));
}

/// It runs itself again under a limit on the size of files, which fails writes as a full disk does.
#[test]
fn a_full_disk_leaves_no_new_file_and_an_old_one_whole() {
    const LIMITED: &str = "FLINGOBAN_TEST_LIMITED";
    if env::var_os(LIMITED).is_none() {
        let mut limited = Command::new("sh");
        limited.args([
            "-c",
            "trap '' XFSZ; ulimit -f 1; exec \"$0\" a_full_disk_leaves_no_new",
        ]);
        let run = limited
            .arg(env::current_exe().unwrap())
            .env(LIMITED, "1")
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&run.stdout);
        return assert!(report.contains("ok. 1 passed"), "{report}");
    }
    let (path, folder) = sample();
    let (new, large) = (folder.path().join("new"), "x".repeat(5000));
    assert!(create(&new, large.as_bytes()).is_err() && append(&new, &large).is_err());
    assert!(append(&path, &large).is_err());
    assert_eq!((read(&path), file_count(&folder)), ("old".into(), 1));
    fs::hard_link(&path, &new).unwrap();
    assert!(update(&path, |_| Ok((large.clone().into(), ()))).is_err());
    assert_eq!((read(&path), file_count(&folder)), ("old".into(), 2));
}
