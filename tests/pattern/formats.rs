//! What each format's text means.

use life::{FileErrorKind, Format, Pattern, Rule};

use crate::{GLIDER, assert_refused, assert_warns, cells, file_error, read, written};

#[test]
fn a_count_before_a_row_end_skips_rows() {
    assert_eq!(cells(&read("o3$o!")), [(0, -2), (0, 1)]);
}

#[test]
fn the_header_is_optional_and_spaced_freely() {
    for text in [
        "x=3, y=1, rule=B3/S23\n3o!",
        "3o!",
        "#C 12345WEBPVP8\n3o!",
        "#C 11AY&SY\n3o!",
        "ooo!",
        "x = 0, y = 0\n3o!",
        "X=3 Y=1 RULE=life\n3O!",
        "x=3,y=1,\nrule=23/3\n3A!",
        "y = 1, x = 3\nxyo2!",
        "x = 3, y = 1\n3\no! and prose may follow: 5?",
        "#Life 1.05\nx = 3, y = 1\no o\n#C between\no!",
    ] {
        let blinker = read(text);
        assert_eq!(cells(&blinker), [(-1, 0), (0, 0), (1, 0)], "{text:?}");
        assert_eq!((blinker.rule(), blinker.warnings().count()), (Rule::LIFE, 0), "{text:?}");
    }
}

#[test]
fn headers_that_nearly_are_rle_are_read() {
    for text in [
        "x = 3, y = 3, rule = B36/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule = High Life bo$2bo $\n3o!",
        "rule = B36/S23, x = 3, y = 3 bo$2bo$3o!",
        "x = 3, y = 3, r = b36/s23\nbo$2bo$3o!",
        "> x = 3, y = 3, rule = B36/S23\n>> bo$2bo$\n>3o!",
        "#I counted 2 3\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    ] {
        let glider = read(text);
        assert_eq!((cells(&glider), glider.rule()), (GLIDER.into(), "B36/S23".parse().unwrap()));
        assert_eq!(glider.warnings().next(), None, "{text:?}");
    }
    let keys = read("#CXRLE Zoom=big Pos=5,5\nx = 1, y = 1, h = -1, rule = B2/S:T0,0, gen = 4\no!");
    assert_eq!((cells(&keys), keys.generation()), (vec![(5, 5)], 4));
    assert_warns(&keys, "unknown key \"Zoom\"");
    // A reply's own pattern wins over the one that it quotes.
    assert_eq!(read("> x = 1, y = 1\n> o!\nx = 3, y = 1\n3o!").population(), 3);
    assert_eq!(read("xs14_g88m952z121\n").population(), 14);
}

#[test]
fn golly_is_spared_long_lines_and_warned_of_far_cells() {
    let mut pattern = read("o!");
    let (words, letters) = ("word ".repeat(5000), "é".repeat(12_000));
    pattern.set_name(&letters);
    pattern.set_comments([&words]);
    for format in [Format::Rle, Format::Plaintext, Format::Life105, Format::Macrocell] {
        let text = written(&pattern, format);
        assert!(text.lines().all(|line| line.len() < 5000), "{format}");
        assert_eq!((text.matches("word").count(), text.matches('é').count()), (5000, 12_000));
        assert_eq!(cells(&read(&text)), [(0, 0)]);
    }
    let warnings = |x, format| Pattern::from_cells([(x, 0)]).unwrap().warnings_for(format).concat();
    assert!(warnings(1 << 31, Format::Rle).contains("32 bits"));
    assert_eq!(warnings((1 << 31) - 1, Format::Rle) + &warnings(1 << 31, Format::Macrocell), "");
}

#[test]
fn the_stated_size_is_only_a_hint() {
    assert_eq!(read("x = 1, y = 1\n5000o!").population(), 5000);
    assert_eq!(cells(&read("x = 10, y = 7\no!")), [(-5, -3)]);
}

#[test]
fn rle_keeps_its_notes() {
    let pattern = read(
        "#N Dot\n#O Someone\n#C one\n#c  two\n#D three\n# four\n#CXRLE Pos=-7, 9 Gen=12\n\
         #P46 five\n#r 23/36\nx = 1, y = 1\no!\n#C six",
    );
    assert_eq!((pattern.name(), pattern.author()), (Some("Dot"), Some("Someone")));
    let comments: Vec<_> = pattern.comments().collect();
    assert_eq!(comments, ["one", " two", "three", "four", "P46 five", "six"]);
    assert_eq!((cells(&pattern), pattern.generation()), (vec![(-7, 9)], 12));
    assert_eq!(pattern.rule().to_string(), "B36/S23");
}

#[test]
fn a_rule_is_never_mistaken_for_a_comment() {
    for line in ["#R B36/S23", "#r23/36", "#RB36/S23", "#rule = HighLife", "!Rule: b36/s23"] {
        assert_eq!(read(&format!("{line}\nOO")).rule().to_string(), "B36/S23", "{line}");
    }
    assert!(read("#C ..#.#\nx = 1, y = 1\no!").comments().eq(["..#.#"]));
    assert_eq!(read("#R-pentomino\n#Rabbits\n#Rules are rules\no!").comments().count(), 3);
}

#[test]
fn prose_after_the_end_of_rle_is_kept_through_a_save() {
    let pattern = read("#G Gosper found it\n3o! A blinker.\n\n  It has period 2.\n");
    let saved = read(&written(&pattern, Format::Rle));
    assert_eq!(
        saved.comments().collect::<Vec<_>>(),
        ["G Gosper found it", "A blinker.", "", "  It has period 2."]
    );
}

#[test]
fn signs_in_a_rule_s_name_matter_and_two_states_are_no_generations() {
    for (name, rule) in [
        ("Conway++", "B3/S234c"),
        ("Day & Night", "B3678/S34678"),
        ("23/3/2", "B3/S23"),
        ("B36/S23/C2", "B36/S23"),
    ] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), rule);
    }
}

#[test]
fn seeds_steps_in_its_own_rule() {
    let mut plane = read("x = 2, y = 1, rule = B2/S\n2o!").to_plane().unwrap();
    plane.advance(1).unwrap();
    let text = written(&Pattern::from_plane(&plane).unwrap(), Format::Rle);
    assert_eq!(text, "#CXRLE Pos=-1,-1 Gen=1\nx = 2, y = 3, rule = B2/S\n2o2$2o!\n");
}

#[test]
fn odd_states_of_life_history_are_alive() {
    let pattern = read("#CXRLE Pos=0,0\nx = 6, y = 1, rule = LifeHistory\n.ABCDE!");
    assert_eq!((cells(&pattern), pattern.rule()), (vec![(1, 0), (3, 0), (5, 0)], Rule::LIFE));
    assert_refused("x = 2, y = 1, rule = LifeHistory\nAF!", (2, 2), "state 6");

    let tree = "[M2]\n#R LifeHistory\n1 1 2 4 5\n2 0 0 0 1\n3 0 0 2 0\n4 0 3 0 0";
    assert_eq!(cells(&read(tree)), [(2, -1), (3, 0)]);
    assert_eq!(cells(&read("[M2]\n1 1 0 0 1")), [(-1, 0), (0, 1)]);
    assert_refused("[M2]\n#R LifeHistory\n1 0 6 0 0", (3, 5), "state 6");
}

#[test]
fn a_picture_is_not_rle() {
    assert_eq!(cells(&read("oo\noo")), [(-1, -1), (0, -1), (-1, 0), (0, 0)]);
    assert_eq!(cells(&read("*\n\n*\n\n")), [(0, -1), (0, 1)]);
    let glider = read("!Name: Glider\n!Author: Guy\n!small\n.O\n..O\nOOO");
    assert_eq!((glider.name(), glider.author()), (Some("Glider"), Some("Guy")));
    assert_eq!((cells(&glider), glider.comments().collect()), (GLIDER.into(), vec!["small"]));
}

#[test]
fn life_105_places_blocks() {
    let pattern = read("#Life 1.05\n#D Name: Bits\n#R B234\n#P 5 -2\n.*\n\n*\n#P\n**\n#P 1 0\n**");
    assert_eq!(cells(&pattern), [(6, -2), (5, -1), (0, 0), (1, 0), (2, 0)]);
    assert_eq!((pattern.name(), pattern.rule()), (Some("Bits"), "B234/S".parse().unwrap()));
    assert_eq!(cells(&read("#P 3 3\n*\n#P -3 3\n*")), [(-3, 3), (3, 3)]);
}

#[test]
fn life_106_is_not_recentred() {
    assert_eq!(cells(&read("#Life 1.06\n5 7")), [(5, 7)]);
    assert_eq!(cells(&read("#Life 1.06\n5 7\n-1\t+2\n5  7\n4,7")), [(-1, 2), (4, 7), (5, 7)]);
    assert_eq!(cells(&read("5 7\n-1 2")), [(-1, 2), (5, 7)]);
}

#[test]
fn a_macrocell_root_is_centred_one_row_down() {
    let pattern = read("[M2] (any)\n#R B36/S23\n#G 9\n*$$.*$\n4 1 0 0 1");
    assert_eq!(cells(&pattern), [(-8, -7), (-7, -5), (0, 1), (1, 3)]);
    assert_eq!((pattern.rule().to_string(), pattern.generation()), ("B36/S23".into(), 9));
}

#[test]
fn what_may_have_lost_cells_is_a_warning() {
    assert_warns(&read("x = 3, y = 3\nbo$2bo$\n3o\n"), "line 3: no !");
    assert_warns(&read("3o!\nx = 1, y = 1\no!"), "line 2: skipped what looks like more cells");
    assert_warns(&read("[M2]\n*$\n**$"), "cut short");
    for empty in ["x = 0, y = 0\n!", "...", "#Life 1.05", "#Life 1.06", "[M2]"] {
        assert_warns(&read(empty), "no live cells");
    }
}

#[test]
fn faults_are_placed_and_named() {
    for (text, place, cause) in [
        ("x = 3, y = 1\no?o!", (2, 2), "'?'"),
        ("#C é\r\n\r\nx = 3, y = 1\r\u{a0}o\x1bo!", (4, 3), "'\\u{1b}'"),
        ("", (1, 1), "empty"),
        (" \n\n", (1, 1), "empty"),
        ("#N Only\n#C comments", (1, 1), "no pattern"),
        ("Not found", (1, 1), "expected a pattern"),
        ("x = 3, y = 1\n", (2, 1), "ends after its header"),
        ("x = 3, y = 1\no12", (2, 2), "ends after a count"),
        ("x = 3, y = 1\no0o!", (2, 2), "cannot be 0"),
        ("x = -3, y = 1\no!", (1, 5), "a size"),
        ("x = 3, z 1\no!", (1, 8), "x, y or rule"),
        ("x = 3, y = 2\n.A$B!", (2, 4), "two states"),
        ("x = 3, y = 2\n.O.\nOOO", (2, 1), "picture"),
        ("x = 3, y = 1\n3o\nx = 1, y = 1\no!", (3, 1), "header in the middle"),
        ("#r 23/3\nx = 1, y = 1, rule = B2/S\no!", (2, 22), "two rules"),
        ("#CXRLE Pos=1\no!", (1, 13), "a coordinate"),
        ("#CXRLE Gen=-1\no!", (1, 12), "a generation"),
        (".O.\n..X\nOOO", (2, 3), "'X'"),
        ("..X\n.O.", (2, 2), "'.' and 'X'"),
        (".O.\n.2O", (2, 2), "'2'"),
        (".O.\nOOO!", (2, 4), "'!'"),
        ("#Life 1.05\n#P 0 0\n.*?", (3, 3), "'?'"),
        ("#Life 1.05\n#P 1 one\n*", (2, 6), "\"one\""),
        ("#Life 1.06\n1 2 3", (2, 5), "end of the line"),
        ("#Life 1.06\n1 2.5", (2, 3), "\"2.5\""),
        ("[M2]\n.........*$", (2, 9), "8x8"),
        ("[M2]\n$$$$$$$$*", (2, 9), "8x8"),
        ("[M2]\n*$\n4 1 2 0 0", (3, 5), "earlier node"),
        ("[M2]\n*$\n5 1 0 0 0", (3, 3), "level 4"),
        ("[M2]\n*$\n4 1 0 0", (3, 8), "node's number"),
        ("[M2]\n1 0 2 0 0", (2, 5), "no state 2"),
    ] {
        assert_refused(text, place, cause);
    }
}

#[test]
fn other_rules_grids_and_formats_are_refused_by_name() {
    for (text, name) in [
        ("x = 1, y = 1, rule = 345/2/4\no!", "Generations"),
        ("x = 1, y = 1, rule = JvN29\npA!", "JvN29"),
        ("x = 1, y = 1, rule = B3/S23:K8,0\no!", ":K8,0"),
        ("x = 1, y = 1, rule = R5,C2,S33-57,B34-45\no!", "Larger than Life"),
        ("x = 1, y = 1, rule = B2o/S2m34H\no!", "hexagonal"),
        ("x = 1, y = 1, rule = B4/S345L\no!", "triangular"),
        ("x = 1, y = 1, rule = Conway--\no!", "no rule has that name"),
        ("[M2]\n#R WireWorld\n1 0 3 3 0", "WireWorld"),
        ("#MCell 4.20\n#GAME Life\n#L 3A", "MCell"),
        ("! comment\n1k28h@!\n.O", "dblife"),
        ("#R\n1 2\n3 4", "Xlife"),
        ("#B bar\n#P\n***\n#E\n#I :bar 0 0", "Xlife"),
        ("#I gun.l 5 5 1", "Xlife"),
        ("PK\x03\x04\nx = 1, y = 1\no!", "zip"),
        ("GIF89a", "GIF"),
        ("RIFF1234WEBPVP8", "WebP"),
        ("version https://git-lfs.github.com/spec/v1", "Git LFS"),
        ("<!DOCTYPE html>\n<p>Not found", "HTML"),
        ("#Life 1.02\n*", "1.02"),
    ] {
        let error = file_error(text.parse::<Pattern>());
        assert_eq!(error.kind(), FileErrorKind::Unsupported, "{error}");
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn each_format_is_written_as_others_expect_it() {
    let glider = read("#N G\n#O A\n#C c\n#CXRLE Gen=4\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    let expect = |format, text: &str, dropped: &[&str]| {
        assert_eq!(written(&glider, format), text);
        assert_eq!(glider.dropped_by(format), dropped);
        assert_eq!(format.to_string().parse(), Ok(format));
    };
    let rle =
        "#CXRLE Pos=-1,-1 Gen=4\n#N G\n#O A\n#C c\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
    expect(Format::Rle, rle, &[]);
    let life106 = "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n";
    expect(Format::Life106, life106, &["name", "author", "comments", "rule", "generation"]);
}

#[test]
fn line_breaks_in_notes_stay_in_comments() {
    let mut pattern = read("bo$2bo$3o!");
    pattern.set_name("two\nx = 9, y = 9");
    pattern.set_author("\x1b[2J");
    pattern.set_comments(["one\r\n5o!\r#r 2/2", "", "XRLE Gen=3"]);
    assert_eq!((pattern.name(), pattern.author()), (Some("two x = 9, y = 9"), Some("\u{fffd}[2J")));
    let comments: Vec<_> = pattern.comments().collect();
    assert_eq!(comments, ["one", "5o!", "#r 2/2", "", "XRLE Gen=3"]);
    for format in [Format::Rle, Format::Plaintext, Format::Life105, Format::Macrocell] {
        assert_eq!(read(&written(&pattern, format)), pattern, "{format}");
    }
}
