//! PBM, PGM, PPM, PNG and .npy.

use life::{Drawing, Error, FileErrorKind, Format, Pattern, Window};
use png::{BitDepth, ColorType};

use crate::{assert_warns, file_error, picture, read, read_with, written};

const BOARD: &str = "0100/1100";
const IN_A_MARGIN: &str = "00000/00100/00010/01110/00000";
const IN_A_CORNER: &str = "010000/001000/111000/000000/000000";
const CELLS: [bool; 8] = [false, true, false, false, true, true, false, false];

fn samples(dead: &[u8], alive: &[u8]) -> Vec<u8> {
    CELLS.iter().flat_map(|&is_alive| if is_alive { alive } else { dead }).copied().collect()
}

fn npy(description: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{description}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

/// A PNG of 4 by 2 pixels.
fn png(colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    sized_png((4, 2), (colour, depth), None, pixels)
}

fn sized_png(
    (width, height): (usize, usize),
    (colour, depth): (ColorType, BitDepth),
    record: Option<String>,
    pixels: &[u8],
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(&[255, 255, 255, 200, 0, 0][..]);
    record.into_iter().for_each(|it| encoder.add_ztxt_chunk(Drawing::KEYWORD.into(), it).unwrap());
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

/// The size of rows of digits that are joined by `/`, and the samples that each digit stands for.
fn paint(rows: &str, colours: &[&[u8]]) -> ((usize, usize), Vec<u8>) {
    let digits = rows.bytes().filter(|&c| c != b'/');
    let samples = digits.flat_map(|digit| colours[usize::from(digit - b'0')]).copied().collect();
    ((rows.find('/').unwrap_or(rows.len()), rows.split('/').count()), samples)
}

/// The same picture as PPM in binary and in text, and as PNG.
fn in_colour(rows: &str, colours: &[[u8; 3]]) -> Vec<Vec<u8>> {
    let colours: Vec<&[u8]> = colours.iter().map(|it| &it[..]).collect();
    let (size @ (cols, rows), samples) = paint(rows, &colours);
    let wide: Vec<u8> = samples.iter().flat_map(|&sample| [sample; 2]).collect();
    vec![
        [format!("P6 {cols} {rows} 255\n").as_bytes(), &samples].concat(),
        [format!("P6 {cols} {rows} 65535\n").as_bytes(), &wide].concat(),
        format!("P3 {cols} {rows} 255\n{}", as_text(&samples)).into(),
        sized_png(size, (ColorType::Rgb, BitDepth::Eight), None, &samples),
    ]
}

/// The same picture in every format that has greys, but for PGM with the header that we write.
fn in_grey(rows: &str, greys: &[u8]) -> Vec<Vec<u8>> {
    let mut files = in_colour(rows, &greys.iter().map(|&grey| [grey; 3]).collect::<Vec<_>>());
    let (size @ (cols, rows), samples) = paint(rows, &greys.chunks(1).collect::<Vec<_>>());
    files.extend([
        [format!("P5\n# by hand\n{cols} {rows}\n255\n").as_bytes(), &samples].concat(),
        format!("P2 {cols} {rows} 255\n{}", as_text(&samples)).into(),
        sized_png(size, (ColorType::Grayscale, BitDepth::Eight), None, &samples),
    ]);
    files
}

fn plain_pgm(rows: &str, greys: [u8; 2]) -> Vec<u8> {
    let ((cols, rows), samples) = paint(rows, &[&greys[..1], &greys[1..]]);
    [format!("P5\n{cols} {rows}\n255\n").as_bytes(), &samples].concat()
}

fn as_text(samples: &[u8]) -> String {
    samples.iter().map(|sample| format!("{sample}\n")).collect()
}

fn soup(density: f64) -> String {
    picture(&Pattern::random(70, 30, density, 1).unwrap())
}

#[track_caller]
fn assert_reads(bytes: &[u8], settings: &str, rows: &str) {
    let pattern = read_with(bytes, settings).unwrap_or_else(|error| panic!("{rows}: {error}"));
    assert_eq!((&*picture(&pattern), pattern.warnings().count()), (rows, 0), "{bytes:?}");
}

#[track_caller]
fn assert_unsettled(bytes: &[u8], cause: &str) {
    let error = file_error(Pattern::from_bytes(bytes)).to_string();
    assert!(error.contains(cause) && error.contains("alive"), "{error}");
}

/// One block that is not compressed, and its Adler-32.
fn stored_in_zlib(data: &[u8]) -> Vec<u8> {
    let add = |(a, b), &byte| ((a + u32::from(byte)) % 65521, (b + a + u32::from(byte)) % 65521);
    let ((a, b), len) = (data.iter().fold((1, 0), add), data.len() as u16);
    let checksum = u32::to_be_bytes(b << 16 | a);
    [&[0x78, 1, 1][..], &len.to_le_bytes(), &(!len).to_le_bytes(), data, &checksum].concat()
}

#[test]
fn beside_0_a_state_is_alive() {
    for bytes in [
        b"P1 # a comment\n#R is no rule here\n4 2\n0100 1 1\n0 0".to_vec(),
        b"P4\n4 2\n\x4f\xcf".to_vec(),
        b"P2\n4 2\n9\n0 1 0 0\n1 1 0 0\n".to_vec(),
        [&b"P5\n4 2\n255\n"[..], &samples(&[0], &[255])].concat(),
        [&b"P5\r\n4 2\r\n255\r\n"[..], &samples(&[0], &[1])].concat(),
        [&b"P5 4 2 65535\n"[..], &samples(&[0, 0], &[0, 1])].concat(),
        "\u{feff}P1 4 2 01001100".encode_utf16().flat_map(u16::to_le_bytes).collect(),
        npy("|b1", "False", "(2, 4)", &samples(&[0], &[1])),
        npy(">i4", "False", "(1, 2, 4, 1)", &samples(&[0; 4], &(-256i32).to_be_bytes())),
        npy("<f8", "False", "(2, 4)", &samples(&(-0f64).to_le_bytes(), &0.5f64.to_le_bytes())),
        npy("<f2", "False", "(2, 4)", &samples(&[0, 0x80], &[0, 0x3c])),
        npy("|u1", "True", "(2, 4)", &[0, 1, 1, 1, 0, 0, 0, 0]),
        png(ColorType::Grayscale, BitDepth::Sixteen, &samples(&[0, 0], &[0, 1])),
    ] {
        assert_reads(&bytes, "", BOARD);
    }
}

#[test]
fn an_array_that_is_not_of_two_states_is_refused() {
    let coordinates = npy("|i1", "False", "(3, 2)", &[1, 0, 2, 1, 0, 2]);
    let ages = npy("|i1", "False", "(1, 3)", &[1, 2, 3]);
    for (bytes, nonzero, twos) in [(coordinates, "10/11/01", "00/10/01"), (ages, "111", "010")] {
        assert_unsettled(&bytes, "more than two values");
        assert_reads(&bytes, "alive=nonzero", nonzero);
        assert_reads(&bytes, "alive=2", twos);
    }
    assert_unsettled(&npy("<f4", "False", "(2, 4)", &samples(&[0; 4], &[255; 4])), "NaN");
    assert_unsettled(&npy("<f2", "False", "(2, 4)", &samples(&[0; 2], &[0, 0x7e])), "NaN");
}

#[test]
fn the_background_is_dead_in_every_format() {
    for rows in [IN_A_MARGIN, IN_A_CORNER, &soup(0.05), &soup(0.35)] {
        let greys = [[0, 255], [255, 0], [200, 230]].map(|greys| in_grey(rows, &greys));
        let (size, samples) = paint(rows, &[&[9, 0], &[9, 255]]);
        let transparent = (ColorType::GrayscaleAlpha, BitDepth::Eight);
        let mut files = in_colour(rows, &[[0, 0, 255], [255, 0, 0]]);
        files.push(sized_png(size, transparent, None, &samples));
        files.iter().chain(greys.iter().flatten()).for_each(|file| assert_reads(file, "", rows));
    }
}

#[test]
fn a_picture_with_no_background_is_refused() {
    let frame = "1111111111111111/".to_owned() + &"1000000000000001/".repeat(14) + &"1".repeat(16);
    for rows in ["010/001/111", &soup(0.5), &frame] {
        for file in in_grey(rows, &[255, 0]) {
            assert_unsettled(&file, "background");
            assert_reads(&file, "alive=dark", rows);
        }
    }
}

#[test]
fn further_colours_must_be_plainly_alive_or_dead() {
    let many = "00000/00100/00020/01230/00000";
    let players = in_colour(many, &[[0, 0, 0], [255, 0, 0], [0, 0, 255], [255, 255, 255]]);
    let noisy = in_grey("20000/00100/02030/01310/00002", &[255, 0, 247, 12]);
    players.iter().chain(&noisy).for_each(|file| assert_reads(file, "", IN_A_MARGIN));
    for greys in [[0, 255, 128, 255], [0, 255, 1, 2], [255, 0, 160, 0]] {
        in_grey(many, &greys).iter().for_each(|it| assert_unsettled(it, "more than two colours"));
    }
}

#[test]
fn pgm_with_our_header_is_white_on_black_unless_it_is_a_drawing_on_white() {
    let crowded = [0.5, 0.7, 0.85, 0.99].map(soup);
    let cropped = ["010/001/111", "11/11", "11111111/10111101/11111111"];
    let holes = ["11111/10001/10001/10001/11111", "1111111/1000011/1000001/1000001/1111111"];
    for rows in crowded.iter().map(String::as_str).chain(cropped).chain(holes) {
        assert_eq!(picture(&Pattern::from_bytes(&plain_pgm(rows, [0, 255])).unwrap()), rows);
    }
    for rows in [IN_A_MARGIN, IN_A_CORNER] {
        let pattern = Pattern::from_bytes(&plain_pgm(rows, [255, 0])).unwrap();
        assert_eq!(picture(&pattern), rows);
        assert_warns(&pattern, "black");

        // We write such a board with a comment, and any other without.
        let inverse = read_with(plain_pgm(rows, [255, 0]), "alive=light").unwrap();
        let file = inverse.to_bytes(Format::Pgm).unwrap();
        assert!(file.starts_with(b"P5\n# torus-life\n"));
        assert_reads(&file, "", &picture(&inverse));
        assert_eq!(pattern.to_bytes(Format::Pgm).unwrap(), plain_pgm(rows, [0, 255]));
    }
}

#[test]
fn squares_on_a_lattice_are_cells() {
    let enlarged = |side: usize, filled: usize| {
        let square = |cell: char| cell.to_string().repeat(filled) + &"0".repeat(side - filled);
        let lines = IN_A_MARGIN.split('/').flat_map(|row| {
            let line: String = row.chars().map(square).collect();
            (0..side).map(move |y| if y < filled { line.clone() } else { line.replace('1', "0") })
        });
        lines.collect::<Vec<_>>().join("/")
    };
    for (side, filled) in [(3, 3), (16, 16), (16, 15)] {
        for file in in_colour(&enlarged(side, filled), &[[255; 3], [0, 0, 99]]) {
            let pattern = Pattern::from_bytes(&file).unwrap();
            assert_eq!(picture(&pattern), IN_A_MARGIN);
            assert_warns(&pattern, &format!("{side} pixels"));
        }
    }
    // These could be blocks, unless we drew them.
    let (size, pixels) = paint(&vec!["110011".repeat(80); 2].join("/"), &[&[0], &[1]]);
    let mut ours = Vec::new();
    let mut encoder = png::Encoder::new(&mut ours, size.0 as u32, size.1 as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette([Drawing::DEAD.0, Drawing::ALIVE.0].concat());
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    assert_eq!(picture(&Pattern::from_bytes(&ours).unwrap()), "101".repeat(80));
    assert_reads(&in_grey(&enlarged(2, 2), &[0, 255])[3], "", &enlarged(2, 2));
}

#[test]
fn a_record_counts_only_while_it_fits_the_picture() {
    let mut drawing = Drawing::new(Window { x: 7, y: -3, cols: 2, rows: 1, zoom: 0 }, 2);
    drawing.alive = life::Colour([200, 0, 0]);
    let state = read("#CXRLE Pos=8,-3 Gen=9\nx = 1, y = 1, rule = B36/S23\no!");
    let file = |drawing: Drawing, rows| {
        let (size, pixels) = paint(rows, &[&[0], &[1]]);
        let record = drawing.record(&state).ok();
        sized_png(size, (ColorType::Indexed, BitDepth::Eight), record, &pixels)
    };
    assert_eq!(Pattern::from_bytes(&file(drawing, "0011/0011")).as_ref(), Ok(&state));
    assert_reads(&file(drawing, IN_A_MARGIN), "", IN_A_MARGIN);

    drawing.window.zoom = 4;
    assert_eq!(Pattern::from_bytes(&file(drawing, "1100/1100")).as_ref(), Ok(&state));
    drawing.window.x = 100;
    let error = file_error(Pattern::from_bytes(&file(drawing, "0000/0000")));
    assert!(error.to_string().contains("share each pixel"), "{error}");
}

#[test]
fn a_record_places_staggered_rows_on_a_bounded_grid() {
    let mut drawing = Drawing::new(Window { x: 1, y: 2, cols: 2, rows: 2, zoom: 0 }, 2);
    (drawing.alive, drawing.is_staggered) = (life::Colour([200, 0, 0]), true);
    let state = read("x = 7, y = 5, rule = B2/S34H:T7,5\n2$bo$2bo!");
    let (size, pixels) = paint("01100/01100/00110/00110", &[&[0], &[1]]);
    let record = drawing.record(&state).ok();
    let file = sized_png(size, (ColorType::Indexed, BitDepth::Eight), record, &pixels);
    assert_eq!(Pattern::from_bytes(&file), Ok(state));
}

#[test]
fn long_rows_of_many_colours_keep_each_pixel_in_its_place() {
    let (cols, rows) = ((1 << 16) + 70, 2);
    for max in [255, 65535] {
        let samples = (0..cols * rows).map(|at: u64| at * at / 1000 % (max + 1));
        let mut file = format!("P5 {cols} {rows} {max}\n").into_bytes();
        samples.clone().for_each(|it| file.extend(&it.to_be_bytes()[7 - usize::from(max > 255)..]));
        let mut wanted: String = samples.map(|it| if it > max / 2 { '1' } else { '0' }).collect();
        wanted.insert(cols as usize, '/');
        assert!(picture(&read_with(&file, "alive=light").unwrap()) == wanted, "{max}");
    }
}

#[test]
fn an_animation_gives_its_first_frame() {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 5, 5);
    encoder.set_animated(2, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&paint(IN_A_MARGIN, &[&[0], &[255]]).1).unwrap();
    writer.write_image_data(&[255; 25]).unwrap();
    writer.finish().unwrap();
    let pattern = Pattern::from_bytes(&file).unwrap();
    assert_eq!(picture(&pattern), IN_A_MARGIN);
    assert_warns(&pattern, "frame");
}

#[test]
fn an_interlaced_png_has_each_pixel_in_its_place() {
    /// The first column and row of each pass of Adam7, and the steps across and down.
    const PASSES: [[usize; 4]; 7] = [
        [0, 0, 8, 8],
        [4, 0, 8, 8],
        [0, 4, 4, 8],
        [2, 0, 4, 4],
        [0, 2, 2, 4],
        [1, 0, 2, 2],
        [0, 1, 1, 2],
    ];
    for (cols, rows) in [(3, 1), (1, 9), (70, 11)] {
        let is_alive = |x: usize, y: usize| (x * x + 3 * y) % 7 == 1 || (x, y) == (0, 2);
        let mut lines = Vec::new();
        for [left, top, across, down] in PASSES.into_iter().filter(|pass| pass[0] < cols) {
            for y in (top..rows).step_by(down) {
                // Each line starts with its filter, here none.
                lines.push(0);
                lines.extend((left..cols).step_by(across).map(|x| 255 * u8::from(is_alive(x, y))));
            }
        }
        let mut info = png::Info::with_size(cols as u32, rows as u32);
        info.interlaced = true;
        let mut file = Vec::new();
        let mut writer = png::Encoder::with_info(&mut file, info).unwrap().write_header().unwrap();
        writer.write_chunk(png::chunk::IDAT, &stored_in_zlib(&lines)).unwrap();
        drop(writer);

        let row = |y| (0..cols).map(|x| if is_alive(x, y) { '1' } else { '0' }).collect();
        let wanted: Vec<String> = (0..rows).map(row).collect();
        assert_reads(&file, "alive=white", &wanted.join("/"));
    }
}

#[test]
fn the_live_colour_can_be_chosen() {
    let red_on_white = png(ColorType::Indexed, BitDepth::Eight, &samples(&[0], &[1]));
    let greys = [&b"P5 4 2 255\n"[..], &samples(&[255], &[7])].concat();
    for (bytes, alive) in [
        (&red_on_white, "#c80000"),
        (&red_on_white, "dark"),
        (&png(ColorType::Grayscale, BitDepth::One, &[0x40, 0xc0]), "light"),
        (&png(ColorType::Grayscale, BitDepth::Eight, &samples(&[250], &[200])), "dark"),
        (&png(ColorType::Rgba, BitDepth::Eight, &samples(&[9; 4], &[9, 9, 9, 0])), "transparent"),
        (&greys, "dark"),
        (&greys, "7"),
        (&greys, "#070707"),
        (&b"P4 4 2 \xb0\x30".to_vec(), "white"),
        (&npy("<f2", "False", "(2, 4)", &samples(&[0, 0x3c], &[0, 0xc1])), "-2.5"),
    ] {
        assert_reads(bytes, &format!("alive={alive}"), BOARD);
    }
}

#[test]
fn faults_are_named() {
    let whole = png(ColorType::Grayscale, BitDepth::Eight, &samples(&[0], &[1]));
    for (bytes, cause) in [
        (b"P4 8 3\nab".to_vec(), "ends after 2 of its 3 rows"),
        (b"P1 2 1 12".to_vec(), "from 0 to 1 in row 1, found \"2\""),
        (b"P1\n3 x\n010".to_vec(), "a width and a height"),
        (b"P5\n3 3\n".to_vec(), "and the largest value"),
        (b"P5 1 1 0 a".to_vec(), "from 1 to 65535"),
        (npy("<U3", "False", "(1, 1)", &[0; 12]), "type \"<U3\""),
        (b"\x93NUMPY\x01\0\x19\0{'descr': [('x', '<i4')]}".to_vec(), "type \"record\""),
        (npy("|u1", "False", "(2, 2, 2)", &[0; 8]), "more than one board"),
        (b"\x93NUMPY\x01\0\xff".to_vec(), "header"),
        (whole[..50].to_vec(), "broken PNG"),
        // The checksum of the pixels' chunk comes just before the 12 bytes of the last chunk.
        ([&whole[..whole.len() - 16], &[0; 4], &whole[whole.len() - 12..]].concat(), "broken PNG"),
    ] {
        let error = file_error(Pattern::from_bytes(&bytes)).to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(Pattern::from_bytes(b"P4 999999 999999 a"), Err(Error::BoardLimit { .. })));
    let vast = format!("P4 {0} {0} a", u64::MAX);
    assert_eq!(file_error(vast.parse::<Pattern>()).kind(), FileErrorKind::Limit);
    assert_warns(&read("P2\nx = 3, y = 1\n3o!"), "skipped text above");
    assert_warns(&read("P1 1 1 1 P1 1 1 0"), "skipped what follows");
    assert!(file_error(read_with(whole, "input-format=pgm")).to_string().contains("png, not pgm"));
}

#[test]
fn each_is_written_as_others_expect_it() {
    let pattern = read(".O..\nOO..");
    let bytes = |format| pattern.to_bytes(format).unwrap();
    assert_eq!(bytes(Format::Matrix), b"0 1 0 0\n1 1 0 0\n");
    assert_eq!(bytes(Format::Json), b"[[0,1,0,0],\n [1,1,0,0]]\n");
    assert_eq!(written(&read(".O\nOO"), Format::Csv), "# matrix\n0,1\n1,1\n");
    assert_eq!(written(&read("OO\nOO"), Format::Csv), "1,1\n1,1\n");
    assert_eq!(bytes(Format::Pbm), b"P4\n4 2\n\x40\xc0");
    assert_eq!(bytes(Format::Pgm), [&b"P5\n4 2\n255\n"[..], &samples(&[0], &[255])].concat());
    assert_eq!(bytes(Format::Npy)[127..], [&b"\n"[..], &samples(&[0], &[1])].concat());

    let board = read("#CXRLE Gen=5\nx = 2, y = 1, rule = B36/S23:P2,1\no!");
    let expected = b"P4\n# torus-life\n#R B36/S23:P2,1\n#G 5\n2 1\n\x80";
    assert_eq!(board.to_bytes(Format::Pbm).unwrap(), expected);
    assert_eq!(board.dropped_by(Format::Pgm), ["rule", "grid", "generation"]);
    let object = "{\"rule\": \"B36/S23:P2,1\", \"generation\": 5, \"matrix\":\n[[1,0]]}\n";
    assert_eq!(written(&board, Format::Json), object);
    assert_eq!(written(&board, Format::Plaintext), "!Rule: B36/S23:P2,1\n!Generation: 5\nO.\n");
}

#[test]
fn an_image_in_text_has_the_limit_of_a_text() {
    for header in ["P1 1 1\n", "P2 1 1 1\n"] {
        let mut file = vec![b' '; (256 << 20) + 2];
        file[..header.len()].copy_from_slice(header.as_bytes());
        *file.last_mut().unwrap() = b'1';
        let error = file_error(Pattern::read(&file[..]));
        assert_eq!(error.to_string(), "the file is over the limit of 256 MiB");
    }
}
