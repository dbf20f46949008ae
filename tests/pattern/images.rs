//! PBM, PGM, PNG and .npy.

use life::{Error, FileErrorKind, Format, Pattern};
use png::{BitDepth, ColorType};

use crate::{assert_warns, file_error, picture, read, read_with};

const BOARD: &str = "0100/1100";
const CELLS: [bool; 8] = [false, true, false, false, true, true, false, false];

fn samples(dead: &[u8], alive: &[u8]) -> Vec<u8> {
    CELLS.iter().flat_map(|&is_alive| if is_alive { alive } else { dead }).copied().collect()
}

fn npy(description: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header =
        format!("{{'descr': '{description}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
}

fn png(colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 4, 2);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_palette(&[255, 255, 255, 200, 0, 0][..]);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    file
}

/// One block that is not compressed, and its Adler-32.
fn stored_in_zlib(data: &[u8]) -> Vec<u8> {
    let add = |(a, b), &byte| ((a + u32::from(byte)) % 65521, (b + a + u32::from(byte)) % 65521);
    let ((a, b), len) = (data.iter().fold((1, 0), add), data.len() as u16);
    let checksum = u32::to_be_bytes(b << 16 | a);
    [&[0x78, 1, 1][..], &len.to_le_bytes(), &(!len).to_le_bytes(), data, &checksum].concat()
}

#[test]
fn whatever_is_not_0_is_alive() {
    for bytes in [
        b"P1 # a comment\n#R is no rule here\n4 2\n0100 1 1\n0 0".to_vec(),
        b"P4\n4 2\n\x4f\xcf".to_vec(),
        b"P2\n4 2\n9\n0 9 0 0\n1 5 0 0\n".to_vec(),
        [&b"P5 4 2 255\n"[..], &samples(&[0], b"\n")].concat(),
        [&b"P5\r\n4 2\r\n255\r\n"[..], &samples(&[0], &[255])].concat(),
        [&b"P5 4 2 65535\n"[..], &samples(&[0, 0], &[0, 1])].concat(),
        "\u{feff}P1 4 2 01001100".encode_utf16().flat_map(u16::to_le_bytes).collect(),
        npy("|b1", "False", "(2, 4)", &samples(&[0], &[1])),
        npy(">i4", "False", "(1, 2, 4, 1)", &samples(&[0; 4], &(-256i32).to_be_bytes())),
        npy("<f8", "False", "(2, 4)", &samples(&(-0f64).to_le_bytes(), &0.5f64.to_le_bytes())),
        npy("<f2", "False", "(2, 4)", &samples(&[0, 0x80], &[0, 0x3c])),
        npy("|u1", "True", "(2, 4)", &[0, 1, 1, 1, 0, 0, 0, 0]),
    ] {
        let pattern = Pattern::from_bytes(&bytes).unwrap();
        assert_eq!((&*picture(&pattern), pattern.warnings().next()), (BOARD, None), "{bytes:?}");
    }
}

#[test]
fn an_array_that_is_hardly_a_board_is_read_with_a_warning() {
    let coordinates = npy("|i1", "False", "(3, 2)", &[1, 0, 2, 1, 0, 2]);
    let ages = npy("|i1", "False", "(1, 3)", &[1, 2, 3]);
    for (bytes, cells, twos) in [(coordinates, "10/11/01", "00/10/01"), (ages, "111", "010")] {
        let pattern = Pattern::from_bytes(&bytes).unwrap();
        assert_eq!(picture(&pattern), cells);
        assert_warns(&pattern, "every value but 0 is alive");
        let chosen = read_with(&bytes, "alive=2").unwrap();
        assert_eq!((&*picture(&chosen), chosen.warnings().next()), (twos, None));
    }
}

#[test]
fn a_png_has_its_rarer_colour_alive_and_says_so() {
    use {BitDepth::*, ColorType::*};
    for (bytes, warning) in [
        (png(Grayscale, One, &[0x40, 0xc0]), "rarer colour, '#ffffff'"),
        (png(Grayscale, Eight, &samples(&[255], &[0])), "rarer colour, '#000000'"),
        (png(Grayscale, Sixteen, &samples(&[0, 0], &[0, 1])), "rarer colour, 1,"),
        (png(Indexed, Eight, &samples(&[0], &[1])), "rarer colour, '#c80000'"),
        (png(Rgba, Eight, &samples(&[9, 9, 9, 0], &[9, 9, 9, 255])), "alive to transparent"),
        (png(Grayscale, Eight, &[250, 9, 240, 200, 0, 90, 255, 255]), "with the dark pixels alive"),
    ] {
        let pattern = Pattern::from_bytes(&bytes).unwrap();
        assert_eq!(picture(&pattern), BOARD, "{warning}");
        assert_warns(&pattern, warning);
    }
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
        assert_eq!(picture(&Pattern::from_bytes(&file).unwrap()), wanted.join("/"));
    }
}

#[test]
fn the_live_colour_can_be_chosen() {
    let red_on_white = png(ColorType::Indexed, BitDepth::Eight, &samples(&[0], &[1]));
    let greys = [&b"P5 4 2 255\n"[..], &samples(&[255], &[7])].concat();
    for (bytes, alive) in [
        (&red_on_white, "#c80000"),
        (&red_on_white, "dark"),
        (&greys, "dark"),
        (&greys, "7"),
        (&greys, "#070707"),
        (&b"P4 4 2 \xb0\x30".to_vec(), "white"),
        (&npy("<f2", "False", "(2, 4)", &samples(&[0, 0x3c], &[0, 0xc1])), "-2.5"),
    ] {
        let pattern = read_with(bytes, &format!("alive={alive}")).unwrap();
        assert_eq!((&*picture(&pattern), pattern.warnings().next()), (BOARD, None), "{alive}");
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
    assert_eq!(bytes(Format::Pbm), b"P4\n4 2\n\x40\xc0");
    assert_eq!(bytes(Format::Pgm), [&b"P5\n4 2\n255\n"[..], &samples(&[0], &[255])].concat());
    assert_eq!(bytes(Format::Npy)[127..], [&b"\n"[..], &samples(&[0], &[1])].concat());

    let board = read("#CXRLE Gen=5\nx = 2, y = 1, rule = B36/S23:P2,1\no!");
    let expected = b"P4\n# torus-life\n#R B36/S23:P2,1\n#G 5\n2 1\n\x80";
    assert_eq!(board.to_bytes(Format::Pbm).unwrap(), expected);
    assert_eq!(board.dropped_by(Format::Pgm), ["rule", "grid", "generation"]);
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
