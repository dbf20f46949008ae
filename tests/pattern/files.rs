//! Paths, gzip and atomic saving.

use std::{fs, io::ErrorKind};

use life::{FileErrorKind, Format, Pattern};
use tempfile::tempdir;

use crate::{GLIDER, cells, file_error, read, written};

fn glider() -> Pattern {
    Pattern::builtin("glider").unwrap()
}

fn gzipped(pattern: &Pattern) -> Vec<u8> {
    let folder = tempdir().unwrap();
    pattern.save(folder.path().join("a.rle.gz")).unwrap();
    fs::read(folder.path().join("a.rle.gz")).unwrap()
}

#[test]
fn the_extension_chooses_what_is_written_but_not_what_is_read() {
    let folder = tempdir().unwrap();
    for (name, start) in [
        ("a.RLE", &b"#CXRLE"[..]),
        ("a.cells", b"!Name"),
        ("a.lif", b"#Life 1.05"),
        ("a.life", b"#Life 1.05"),
        ("a.mc", b"[M2]"),
        ("a.pbm", b"P4"),
        ("a.mc.GZ", b"\x1f\x8b"),
    ] {
        let (path, renamed) = (folder.path().join(name), folder.path().join("b.rle"));
        glider().save(&path).unwrap();
        assert!(fs::read(&path).unwrap().starts_with(start), "{name}");
        fs::rename(path, &renamed).unwrap();
        assert_eq!(Pattern::load(renamed), Ok(glider()), "{name}");
    }
    let error = file_error(glider().save(folder.path().join("a.png")));
    assert_eq!(error.kind(), FileErrorKind::Unsupported);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn every_gzip_member_is_read_and_checked() {
    let first = gzipped(&glider());
    let both = Pattern::read(&[&first[..], &gzipped(&read("3o!"))].concat()[..]).unwrap();
    assert_eq!((cells(&both), both.warnings().count()), (GLIDER.into(), 1));
    assert_eq!(Pattern::from_bytes(&[&first[..], &[0; 9000]].concat()), Ok(glider()));
    let error = file_error(Pattern::from_bytes(&first[..first.len() - 3]));
    assert!(error.to_string().contains("gzip"), "{error}");
}

#[test]
fn an_endless_stream_is_refused() {
    assert_eq!(file_error(Pattern::read(std::io::repeat(b'o'))).kind(), FileErrorKind::Limit);
}

#[test]
fn an_image_is_streamed_beyond_the_limit_of_a_text() {
    use std::io::{Read, repeat};

    // These are 258 MiB, of which only the last cell is alive.
    let (cols, rows) = (1 << 17, 16_512);
    let header = format!("P4 {cols} {rows}\n");
    let file = header.as_bytes().chain(repeat(0).take(cols / 8 * rows - 1)).chain(&[1][..]);
    let pattern = Pattern::read(file).unwrap();
    assert_eq!(cells(&pattern), [(cols as i64 / 2 - 1, rows as i64 / 2 - 1)]);
}

#[test]
fn what_is_too_large_is_saved_beside_and_replaces_nothing() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.mc"), "old").unwrap();
    let line = read("1000000000000o!");
    assert_eq!(line.save_beside(path("a.cells")), Ok(path("a-2.mc")));
    assert_eq!(line.save_beside(path("a.rle.gz")), Ok(path("a.mc.gz")));
    assert_eq!(Pattern::load(path("a-2.mc")), Ok(line));
    assert_eq!(fs::read(path("a.mc")).unwrap(), b"old");

    let soup = Pattern::random(300, 200, 0.5, 1).unwrap();
    assert_eq!(soup.save_beside(path("a.rle")), Ok(path("a.pbm")));
    assert_eq!(Pattern::load(path("a.pbm")), Ok(soup));
}

#[test]
fn a_check_finds_what_would_stop_a_save_and_leaves_no_trace() {
    let folder = tempdir().unwrap();
    assert_eq!(life::save::check(folder.path().join("a.rle")), Ok(()));
    for name in ["missing/a.rle", "missing/", ".", &"a".repeat(300)] {
        assert_eq!(
            file_error(life::save::check(folder.path().join(name))).kind(),
            FileErrorKind::Io
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn errors_name_the_file() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("bad.rle");
    let missing = file_error(Pattern::load(&path));
    assert_eq!((missing.kind(), missing.io_kind()), (FileErrorKind::Io, Some(ErrorKind::NotFound)));
    assert_eq!(missing.path(), Some(&*path));

    fs::write(&path, "x = 3, y = 1\no?o!").unwrap();
    let message = Pattern::load(&path).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: line 2, column 2: ", path.display())), "{message}");
}

#[test]
fn the_old_file_is_never_written_to() {
    let folder = tempdir().unwrap();
    let (path, old) = (folder.path().join("a.cells"), folder.path().join("old"));
    fs::write(&path, "OO").unwrap();
    fs::hard_link(&path, &old).unwrap();
    assert!(read("1000000000000o!").save(&path).is_err());
    assert_eq!(fs::read(&path).unwrap(), b"OO");

    glider().save(&path).unwrap();
    assert_eq!((Pattern::load(&path), fs::read(old).unwrap()), (Ok(glider()), b"OO".into()));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempdir().unwrap();
    let (link, target) = (folder.path().join("link.rle"), folder.path().join("target"));
    symlink("target", &link).unwrap();
    read("o!").save(&link).unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    glider().save(&link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Pattern::load(&target), Ok(glider()));
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn pipes_and_descriptors_are_written_to_not_replaced() {
    use std::os::{fd::AsRawFd, unix::fs::FileTypeExt};

    let (folder, text) = (tempdir().unwrap(), written(&glider(), Format::Rle));
    let fifo = folder.path().join("fifo.rle");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let reader = std::thread::spawn({
        let fifo = fifo.clone();
        || fs::read_to_string(fifo).unwrap()
    });
    glider().save(&fifo).unwrap();
    assert!(fifo.metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), text);

    // As `/dev/stdout` is after `>> log`.
    let log = folder.path().join("log");
    fs::write(&log, "before\n").unwrap();
    let open = fs::File::options().append(true).open(&log).unwrap();
    glider().save_as(format!("/dev/fd/{}", open.as_raw_fd()), Format::Rle).unwrap();
    assert_eq!(fs::read_to_string(log).unwrap(), format!("before\n{text}"));
}
