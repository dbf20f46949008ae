//! What a save keeps of the old file, and that it leaves nothing else behind.

use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::{fs, io, path::Path};

use life::save;
use tempfile::tempdir;

use crate::file_error;

const ACL: &str = "system.posix_acl_access";

fn save_text(path: &Path, text: &str) {
    save::write(path, |out| out.write_all(text.as_bytes())).unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

fn mode(path: &Path) -> u32 {
    path.metadata().unwrap().mode() & 0o777
}

/// `user::rw-, user:1234:rw-, group::---, mask::rw-, other::---`, as Linux stores it.
fn acl_for_one_guest() -> Vec<u8> {
    let entries: [(u16, u16, u32); 5] =
        [(0x01, 6, !0), (0x02, 6, 1234), (0x04, 0, !0), (0x10, 6, !0), (0x20, 0, !0)];
    let mut bytes = 2u32.to_le_bytes().to_vec();
    for (tag, permissions, id) in entries {
        bytes.extend([tag.to_le_bytes(), permissions.to_le_bytes()].as_flattened());
        bytes.extend(id.to_le_bytes());
    }
    bytes
}

/// Returns whether the file system has such attributes.
fn set_attribute(path: &Path, name: &str, value: &[u8]) -> bool {
    xattr::set(path, name, value).inspect_err(|error| eprintln!("skipped {name}: {error}")).is_ok()
}

#[test]
fn the_acl_and_other_attributes_are_kept() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    save_text(&path, "old");
    for (name, value) in [("user.note", b"mine".to_vec()), (ACL, acl_for_one_guest())] {
        if set_attribute(&path, name, &value) {
            let before = mode(&path);
            save_text(&path, name);
            assert_eq!((xattr::get(&path, name).unwrap(), mode(&path)), (Some(value), before));
        }
    }
}

#[test]
fn a_default_acl_applies_to_new_files_only() {
    let folder = tempdir().unwrap();
    let (old, new) = (folder.path().join("old"), folder.path().join("new"));
    save_text(&old, "old");
    fs::set_permissions(&old, fs::Permissions::from_mode(0o640)).unwrap();
    if set_attribute(folder.path(), "system.posix_acl_default", &acl_for_one_guest()) {
        save_text(&old, "again");
        save_text(&new, "new");
        assert_eq!((xattr::get(&old, ACL).unwrap(), mode(&old)), (None, 0o640));
        assert_eq!(xattr::get(&new, ACL).unwrap(), Some(acl_for_one_guest()));
    }
}

#[test]
fn a_new_file_has_the_usual_mode_and_an_old_one_its_owner() {
    let folder = tempdir().unwrap();
    let (path, plain) = (folder.path().join("a"), folder.path().join("plain"));
    save_text(&path, "old");
    fs::write(&plain, "").unwrap();
    assert_eq!(mode(&path), mode(&plain));
    // Only a privileged user can give a file away.
    if chown(&path, Some(1234), Some(5678)).is_ok() {
        save_text(&path, "new");
        let metadata = path.metadata().unwrap();
        assert_eq!((metadata.uid(), metadata.gid()), (1234, 5678));
    }
}

#[test]
fn a_name_may_be_as_long_as_the_file_system_allows() {
    let folder = tempdir().unwrap();
    for len in [250, 255] {
        let path = folder.path().join("n".repeat(len));
        save_text(&path, "old");
        save_text(&path, "new");
    }
    let error = file_error(save::write(folder.path().join("n".repeat(256)), |_| unreachable!()));
    assert_eq!(error.io_kind(), Some(io::ErrorKind::InvalidFilename));
}

#[test]
fn an_unfinished_save_has_no_name_for_a_kill_to_leave_behind() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    save_text(&path, "old");
    let error = file_error(save::write(&path, |out| {
        out.write_all(&[b'x'; 100_000])?;
        assert_eq!(fs::read_dir(&folder)?.count(), 1);
        Err(io::Error::other("gave up"))
    }));
    assert_eq!(error.to_string(), format!("{}: gave up", path.display()));
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_take_its_name_is_rescued_with_the_old_access() {
    let folder = tempdir().unwrap();
    let [path, first, second] =
        ["a.rle", "a-rescued.rle", "a-rescued-2.rle"].map(|name| folder.path().join(name));
    save_text(&first, "taken");
    save_text(&path, "old");
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    let error = file_error(save::write_or_rescue(&path, |out| {
        // No file can be renamed over a folder.
        fs::remove_file(&path).and_then(|()| fs::create_dir(&path))?;
        out.write_all(&[b'x'; 100_000])
    }));
    assert!(error.to_string().ends_with(&format!("saved as {}", second.display())), "{error}");
    assert!(fs::read(&second).unwrap() == [b'x'; 100_000]);
    assert_eq!((mode(&second), fs::read(first).unwrap()), (0o640, b"taken".into()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn content_that_fails_is_not_rescued() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a");
    let error = file_error(save::write_or_rescue(&path, |_| Err(io::Error::other("gave up"))));
    assert_eq!(error.to_string(), format!("{}: gave up", path.display()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}
