//! `life render`: its pictures, decoded again.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use life::Pattern;

use crate::support::{Invocation, life};

fn render(options: &str, path: &Path) -> Invocation {
    life(&format!("render {options} -o")).arg(path)
}

/// The picture as rows of `.` and `O`, joined by `/`.
fn text(width: usize, pixels: &[u8]) -> String {
    let row = |row: &[u8]| row.iter().map(|&pixel| if pixel == 0 { '.' } else { 'O' }).collect();
    pixels.chunks(width).map(row).collect::<Vec<String>>().join("/")
}

fn png(options: &str) -> String {
    let (width, pixels) = colours(options);
    let is_lit = |&colour: &[u8; 3]| u8::from(colour != life::Drawing::DEAD.0);
    text(width, &pixels.iter().map(is_lit).collect::<Vec<_>>())
}

/// Each frame with its delay.
fn gif(options: &str) -> Vec<(String, u16)> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.gif");
    render(options, &path).succeed();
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

/// The width, and each pixel's colour.
fn colours(options: &str) -> (usize, Vec<[u8; 3]>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.PNG");
    render(options, &path).succeed();
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width as usize;
    (width, bytes.as_chunks().0.to_vec())
}

#[test]
fn colours_and_trails() {
    let style = "--cell 1 --colour red --background #00f";
    let (red, blue, lime) = ([255, 0, 0], [0, 0, 255], [0, 255, 0]);
    assert_eq!(colours(&format!("blinker --window 1,0,2x1 {style}")).1, [red, blue]);
    let trails = format!("{style} --trail-colour lime --trails");
    assert_eq!(colours(&format!("blinker -n 1 --window 0,0,3x1 {trails}")).1, [red, lime, blue]);

    // This cell of the glider dies in generation 1, and its trail then fades away.
    let green = |n| colours(&format!("glider -n {n} --window 0,-1,1x1 {trails} 4")).1[0][1];
    let fading = [1, 2, 3, 4, 5].map(green);
    assert!(fading[0] == 255 && fading.is_sorted_by(|a, b| a > b) && fading[4] == 0, "{fading:?}");

    let last = gif("glider -n 40 --step 20 --cell 1 --trails").pop().unwrap().0;
    let every = gif("glider -n 40 --cell 1 --trails").pop().unwrap().0;
    assert!(last == every && last.matches('O').count() > 40, "{last}");
}

#[test]
fn cells_are_coloured_by_age() {
    let style = "--cell 1 --colour red --newborn-colour lime --background blue";
    let (red, blue, lime) = ([255, 0, 0], [0, 0, 255], [0, 255, 0]);
    let middle_row = |n: u64, age: u64| {
        colours(&format!("blinker -n {n} --age {age} --window -1,0,4x1 {style}")).1
    };
    assert_eq!(middle_row(0, 14), [lime, lime, lime, blue]);
    assert_eq!(middle_row(2, 4), [lime, [127, 128, 0], lime, blue]);
    assert_eq!(middle_row(4, 4), [lime, red, lime, blue]);
    assert_eq!(middle_row(10u64.pow(15), 1000), [lime, red, lime, blue]);
    assert_eq!(png("glider -n 200 --age"), png("glider -n 200"));
}

#[test]
fn ages_that_cannot_show_are_noted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let wide = "glider --size 5000x9 -n 9 --age";
    assert!(render(wide, &path).succeed().err.contains("density and not age"));
    assert_eq!(render(&format!("{wide} --cell 1"), &path).succeed().err, "");
}

#[test]
fn shared_pixels_are_shaded_by_density() {
    let mean_red = |density: f64| {
        let soup =
            format!("--random {density} --size 8200x64 -n 0 --colour red --background black");
        let pixels = colours(&soup).1;
        pixels.iter().map(|pixel| usize::from(pixel[0])).sum::<usize>() / pixels.len()
    };
    let reds = [0.0, 0.05, 0.2, 0.5, 1.0].map(mean_red);
    assert!(reds.is_sorted_by(|a, b| a + 20 < *b) && (reds[0], reds[4]) == (0, 255), "{reds:?}");
}

#[test]
fn a_hexagon_touches_the_neighbours_that_its_rule_has() {
    // The centre of a lone cell, in a window that puts it at (x, y) from the middle.
    let centre = |(x, y): (i64, i64)| {
        let window = format!("--window {},{},3x3", -1 - x, -1 - y);
        let (width, pixels) =
            colours(&format!("xs1_1 --rule B2/S34H --cell 40 --colour white {window}"));
        let lit: Vec<_> = (0..pixels.len()).filter(|&at| pixels[at] == [255; 3]).collect();
        let mean = |of: &dyn Fn(usize) -> usize| {
            lit.iter().map(|&at| of(at)).sum::<usize>() as f64 / lit.len() as f64
        };
        // A regular hexagon of width w has an area of 0.866 w².
        assert!((lit.len() as f64 / (39.0 * 39.0) - 0.866).abs() < 0.03, "{}", lit.len());
        (mean(&|at| at % width), mean(&|at| at / width))
    };
    let middle = centre((0, 0));
    for cell in [(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1), (1, -1), (-1, 1)] {
        let (x, y) = centre(cell);
        let distance = (x - middle.0).hypot(y - middle.1);
        assert_eq!((distance - 40.0).abs() < 1.0, cell.0 + cell.1 != 0, "{cell:?}");
    }
    assert_eq!(png("xs1_1 --rule B2/S34H --cell 2 --window 0,0,1x2 --squares"), "OO/OO/../..");
}

#[test]
fn the_ash_is_framed_without_the_gliders() {
    let (all, ash) =
        (png("r-pentomino -n 1103 --cell 1"), png("r-pentomino -n 1103 --cell 1 --ash"));
    assert_eq!((all.matches('O').count(), ash.matches('O').count()), (116, 116 - 6 * 5));
    assert!(ash.len() < all.len() / 20);
    assert_eq!(png("glider --ash"), png("glider"));
}

#[test]
fn a_png_reads_back_as_what_was_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    for (run, style) in [
        ("glider -n 41", ""),
        ("glider -n 41", " --trails --colour red --trail-colour red --background white --cell 3"),
        ("--random 0.4 --size 60x50 -n 40", " --age"),
        ("--random 0.4 --size 60x50 -n 40", " --age 9 --trails 9 --newborn-colour #10141c"),
        ("glider --size 9x7 --edges klein --rule B36/S23 -n 9", " --ash"),
        ("glider --rule B03/S23 -n 1", ""),
        ("glider --size 10x8 --rule B03/S23 -n 1", ""),
        ("--random 0 --size 20x9 -n 0", ""),
        ("--random 1 --size 20x9 -n 0", ""),
        ("--random 0.5 --size 700x3 -n 0", ""),
        ("--random 0.5 --size 9x8 --rule B2/S34H -n 0", ""),
        ("--random 0.5 --size 9x8 --rule B2/S34H -n 0", " --cell 1"),
        ("--random 0.5 --size 9x8 --rule B2/S34H -n 0", " --cell 3"),
        ("--random 0.5 --size 9x8 --rule B2/S34H -n 0", " --cell 5"),
        // In these two, several cells share a pixel.
        ("--random 0.9 --size 5000x4 -n 0", ""),
        ("gosper-gun -n 1e6", ""),
    ] {
        render(&format!("{run}{style}"), &path).succeed();
        let mut expected: Pattern =
            life(&format!("run {run} --format mc -o -")).succeed().out.parse().unwrap();
        expected.set_name("");
        expected.set_author("");
        expected.set_comments([""; 0]);
        assert_eq!(Pattern::load(&path), Ok(expected), "{run}{style}");
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("link.png");
    std::os::unix::fs::symlink("new.png", &link).unwrap();
    render("glider", &link).succeed();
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
        ("glider -n 1e9 --trails", "old.png", 1, "--trails 100"),
        ("glider --colour reed", "old.png", 2, "#rrggbb"),
        ("glider", "old.jpg", 2, ".png or .gif"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, "old").unwrap();
        render(options, &path).fail(status, hint);
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}
