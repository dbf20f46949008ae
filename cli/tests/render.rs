//! `life render`: its pictures, decoded again.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;

fn render(options: &str, path: &Path) -> Assert {
    let mut command = Command::new(env!("CARGO_BIN_EXE_life"));
    command.arg("render").args(options.split(' ')).arg("-o").arg(path).assert()
}

/// The picture as rows of `.` and `O`, joined by `/`.
fn text(width: usize, pixels: &[u8]) -> String {
    let row = |row: &[u8]| row.iter().map(|&pixel| if pixel == 0 { '.' } else { 'O' }).collect();
    pixels.chunks(width).map(row).collect::<Vec<String>>().join("/")
}

fn png(options: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.PNG");
    render(options, &path).success();
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
    let mut bits = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bits).unwrap();
    let width = info.width as usize;
    let rows = bits.chunks(info.line_size);
    let pixels = rows.flat_map(|row| (0..width).map(|x| row[x / 8] << (x % 8) & 0x80));
    text(width, &pixels.collect::<Vec<_>>())
}

/// Each frame with its delay.
fn gif(options: &str) -> Vec<(String, u16)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.gif");
    render(options, &path).success();
    let decoder = gif::Decoder::new(File::open(path).unwrap()).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames = decoder.into_iter().map(Result::unwrap);
    frames.map(|frame| (text(frame.width.into(), &frame.buffer), frame.delay)).collect()
}

#[test]
fn a_png_shows_generation_n() {
    assert_eq!(png("blinker -n 1 --cell 1"), "...../...../..O../..O../..O../...../.....");
    assert_eq!(png("glider --window -1,0,3x1 --cell 2"), "....OO/....OO");
    assert_eq!(png("glider --size 4x3 --cell 1"), "..O./...O/.OOO");
}

#[test]
fn a_vast_pattern_is_scaled_down() {
    let picture = png("gosper-gun -n 1e15");
    assert!((1024..=2048).contains(&picture.split('/').count()));
    assert!(picture.matches('O').count() >= 1024);
}

#[test]
fn a_gif_holds_the_pattern_from_generation_0_to_n() {
    let frames = gif("glider -n 41 --step 4 --cell 1 --fps 30");
    assert_eq!(frames.len(), 12);
    assert!(frames.iter().all(|(picture, _)| picture.matches('O').count() == 5));
    assert!(frames.windows(2).all(|pair| pair[0].0 != pair[1].0));
    assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u16>(), 12 * 100 / 30);
}

#[test]
fn pictures_of_many_compressed_chunks_agree() {
    let soup = "--random 0.5 --size 1201x1000 --cell 1 -n 0";
    let picture = png(soup);
    assert!(gif(soup)[0].0 == picture);
    let board = life::Grid::Bounded { cols: 1201, rows: 1000, edges: life::Edges::Torus };
    let cells = life::Automaton::random(board, life::Rule::LIFE, 0.5, 0).unwrap().to_string();
    assert!(cells.trim_end().replace('\n', "/") == picture);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.png");
    std::os::unix::fs::symlink("new.png", &link).unwrap();
    render("glider", &link).success();
    assert!(link.is_symlink() && folder.path().join("new.png").is_file());
}

#[test]
fn a_refusal_has_a_hint_and_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    for (options, name, status, hint) in [
        ("gosper-gun -n 1e9 --cell 1", "old.png", 1, "--window"),
        ("glider -n 1e9", "old.gif", 1, "--step 2000000"),
        ("glider -n 9000 --size 2000x2000", "old.gif", 1, "--step"),
        ("glider --step 0", "old.gif", 2, "--step"),
        ("glider", "old.jpg", 2, ".png or .gif"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        let outcome = render(options, &path).code(status);
        assert!(String::from_utf8_lossy(&outcome.get_output().stderr).contains(hint), "{options}");
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
