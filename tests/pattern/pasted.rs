//! The same pattern, as editors, systems and pastes leave it.

use life::Pattern;

use crate::{FORMATS, GLIDER, assert_refused, assert_warns, cells, file_error, read, written};

/// A named glider in each format.
fn samples() -> [String; 5] {
    FORMATS.map(|format| written(&read("#N Café\nbo$2bo$3o!"), format))
}

#[test]
fn encodings_do_not_matter() {
    for text in samples() {
        let marked = format!("\u{feff}{text}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        let latin1 = text.chars().map(|c| c as u8).collect();
        for bytes in
            [marked.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1]
        {
            assert_eq!(Pattern::from_bytes(&bytes), Ok(read(&text)), "{bytes:?}");
        }
    }
    assert_eq!(Pattern::from_bytes(b"#O Conway\x92s\no!").unwrap().author(), Some("Conway’s"));
}

#[test]
fn line_ends_and_stray_space_do_not_matter() {
    for text in samples() {
        let line_ends = ["\r\n", "\r", "\r\r\n", " \t\n", "\u{a0}\n"];
        let mut variants = line_ends.map(|end| text.replace('\n', end)).to_vec();
        variants.extend(["    ", "\t", "\u{a0}"].map(|indent| {
            text.lines().map(|line| format!("{indent}{line}\n")).collect::<String>()
        }));
        variants.extend([
            text.trim_end().into(),
            text.replace(' ', "\u{a0}"),
            format!("\n \n{text}\n \n\x1a"),
            format!("\u{200b}{text}"),
            format!("```\n{text}```"),
            format!("~~~rle\n{text}~~~\n"),
            format!("[CODE]{}[/CODE]", text.trim_end()),
        ]);
        for variant in variants {
            let pattern = read(&variant);
            assert_eq!((&pattern, pattern.warnings().next()), (&read(&text), None), "{variant:?}");
        }
    }
}

#[test]
fn letter_case_does_not_matter() {
    for text in samples() {
        assert_eq!(cells(&read(&text.to_uppercase())), GLIDER, "{text}");
        assert_eq!(cells(&read(&text.to_lowercase())), GLIDER, "{text}");
    }
}

#[test]
fn text_around_the_pattern_is_skipped_with_a_warning() {
    for text in samples().iter().map(String::as_str).chain(["bo$2bo$3o!\n", ".O\n..O\nOOO\n"]) {
        for variant in [
            format!("My glider\n=========\n\n{text}"),
            format!("Code: Select all\n{text}"),
            format!("Look at this!\n```text\n{text}```\nNice, isn't it?"),
        ] {
            let pattern = read(&variant);
            assert_eq!(pattern, read(text), "{variant:?}");
            assert_warns(&pattern, "line 1: skipped");
        }
    }
    assert_eq!(cells(&read("Bob\n2024\nx = 3, y = 3\nbo$2bo$3o!")), GLIDER);
}

#[test]
fn cells_and_damaged_headers_are_no_title() {
    assert_eq!(read("3o! is the blinker").population(), 3);
    assert_refused("OO the block\nOO", (1, 5), "two marks");
    assert_refused("NaN,0,1\n0,1,0", (1, 1), "\"NaN\"");
    assert_refused("#VALUE!,0,1\n0,1,0", (1, 1), "#VALUE!");
}

#[test]
fn spaces_in_a_picture_are_read_only_when_their_meaning_is_clear() {
    for text in [". O .\n. . O\nO O O", ".O.\n..O\n OOO", ".O\n  ..O\n  OOO"] {
        assert_eq!(cells(&read(text)), GLIDER, "{text:?}");
    }
    assert_eq!(cells(&read("   O\n    O\n  OOO")), GLIDER);
    assert_refused(" O\n..O\nOOO", (1, 1), "may or may not be a dead cell");
    assert_refused(".O.\nO O", (2, 2), "may or may not be a dead cell");
    assert_refused("#Life 1.05\n#P 0 0\n *\n  *\n***", (3, 1), "may or may not be a dead cell");
    assert_refused("#Life 1.05\n#P 0 0\n *\n..*\n***", (3, 1), "may or may not be a dead cell");
}

#[test]
fn nothing_that_matters_passes_for_a_comment() {
    assert_refused(".O.\n###\n.O.", (2, 1), "'#'");
    assert_refused("[M2] (golly 2.0) #R B36/S23\n.*$..*$***$", (1, 18), "the end of the line");
    assert_refused("#Life 1.06 0 0 1 0", (1, 12), "the end of the line");
    for text in ["#C Rule: B36/S23\n3o!", "!rule = 23/36 (HighLife)\nOOO", "!b36/s23\nOOO"] {
        assert_eq!(read(text).rule().to_string(), "B36/S23");
        assert_warns(&read(text), "from a comment");
    }
}

#[test]
fn binary_files_are_named_as_such() {
    let program = b"\x7fELF\x02\x01\x01\0\0\0\0\0\x03\x01\x3e\x01\x01\x01\x01\x01\x01\x01";
    for bytes in [&program[..], &[0; 64]] {
        assert!(file_error(Pattern::from_bytes(bytes)).to_string().contains("binary"));
    }
}

#[test]
fn a_header_may_be_joined_to_the_text_before_it() {
    for text in [
        "#N Glider #C small x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "Code: Select allx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n",
    ] {
        let pattern = read(text);
        assert_eq!((cells(&pattern), &*pattern.rule().to_string()), (GLIDER.into(), "B36/S23"));
        assert_warns(&pattern, "skipped text above");
    }
    assert_eq!(read("#C was x = 3, y = 1 3o!\n2o!").population(), 2);
}
