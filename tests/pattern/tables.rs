//! Tables of two marks, as people and their programs write them.

use life::{Format, Pattern};

use crate::{assert_refused, assert_warns, file_error, picture, read, read_with};

pub const MATRICES: [Format; 6] =
    [Format::Matrix, Format::Csv, Format::Json, Format::Pbm, Format::Pgm, Format::Npy];

/// A glider with a dead margin on two sides, and a row that starts with a live cell.
const BOARD: &str = "01000/00100/11100/00000";

fn table(dead: &str, alive: &str, separator: &str) -> String {
    let row = |row: &str| {
        let cells: Vec<_> = row.chars().map(|c| if c == '1' { alive } else { dead }).collect();
        cells.join(separator) + "\n"
    };
    BOARD.split('/').map(row).collect()
}

#[track_caller]
fn assert_reads(text: &str, expected: &str) {
    let pattern = read(text);
    assert_eq!((&*picture(&pattern), pattern.warnings().next()), (expected, None), "{text:?}");
}

#[test]
fn any_marks_with_any_separator_under_any_size() {
    let characters =
        [".", "_", "-", "0"].map(|dead| ["1", "X", "#", "*", "@", "█", "7"].map(|it| (dead, it)));
    let fields =
        [("0", "255"), ("0.0", "1.0"), ("-0e0", "1e+00"), ("False", "True"), ("\"0\"", "\"1\"")];
    for (dead, alive) in characters.into_iter().flatten().chain(fields) {
        let separators = [" ", "  ", ",", ", ", ";", "\t", "|"];
        for separator in
            separators.into_iter().chain((dead.len() == 1 && alive != "255").then_some(""))
        {
            for size in
                ["", "5 4\n", "4 5\n", "5x4\n", "4,5\n", "(4, 5)\n", "5\n4\n\n", "rows=4 cols=5\n"]
            {
                assert_reads(&(size.to_owned() + &table(dead, alive, separator)), BOARD);
            }
        }
    }
}

#[test]
fn a_mark_may_mean_something_else_elsewhere() {
    for alive in ["(", ")", "[", "]", "{", "}", ">", "`", "~"] {
        for separator in ["", " ", ",", "\t"] {
            assert_reads(&table(".", alive, separator), BOARD);
            assert_eq!(picture(&read(&table("o", alive, separator))), BOARD, "{alive}{separator}");
        }
    }
}

#[test]
fn a_fence_around_a_picture_of_one_mark_is_no_second_mark() {
    for text in [
        "```\nOO\nOO\n```\n\n```\nOOO\n```",
        "# Block\n```\nOO\nOO\n```\n# note",
        "```\n!Name: `block`\nOO\nOO\n```",
        "````\nOO\nOO\n````\n\n````\nOOO\n````",
    ] {
        for text in [text.to_owned(), text.replace('`', "~")] {
            let pattern = read(&text);
            assert_eq!(picture(&pattern), "11/11", "{text:?}");
            assert!(pattern.warnings().all(|it| !it.contains("for dead")), "{text:?}");
        }
    }
    assert_reads("...\n~~~\n...", "000/111/000");
}

#[test]
fn a_table_drawn_with_exclamation_marks_is_no_empty_rle() {
    for dead in [".", "0", "-", "o", "x"] {
        assert_refused(&table(dead, "!", ""), (1, 2), "it cannot be a cell");
        assert_refused(&table(dead, "!", " "), (1, 3), "it cannot be a cell");
    }
    for empty in ["3.!", "b!\n2", "3.!\nNothing is left."] {
        assert_eq!(read(empty).population(), 0, "{empty:?}");
    }
}

#[test]
fn ragged_rows_on_a_field_of_o() {
    for (alive, separator) in [("*", " "), ("O", " "), ("#", " "), ("#", ","), ("#", "")] {
        let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
        let text = ["o1ooo", "oo1o", "111oo", "ooo"].map(row).join("\n").replace('1', alive);
        assert_eq!(picture(&read(&text)), BOARD, "{text}");
    }
}

#[test]
fn blanks_are_dead_cells() {
    for text in [table(" ", "#", ""), table(" ", "1", ""), table(" ", "0", "")] {
        assert_reads(&text, BOARD);
        assert_reads(&format!("     \n{text}"), &format!("00000/{BOARD}"));
    }
    assert_reads("1 1\n111\n111", "101/111/111");
    assert_reads("  1\n1  \n 11\n1  ", "001/100/011/100");
    assert_reads("11 1 1\n1  1  ", "110101/100100");
    assert_reads("11 11\n1111\n1 111", "11011/11110/10111");
    assert_eq!(read(&format!("11 11\n{}", "1  11 1 1 1\n".repeat(11))).population(), 66);
    assert_reads(&table("", "x", ","), BOARD);
    assert_reads(&table("", "1", "\t"), BOARD);
    assert_reads("5 4\n *\n  *\n***\n\n", BOARD);
}

#[test]
fn rows_as_programs_print_them() {
    for text in [
        "[[0 1 0]\n [1 1 0]]",
        "array([[0., 1., 0.],\n       [1., 1., 0.]])",
        "{{0, 1, 0},\n {1, 1, 0}};",
        "[[False, True, False], [True, True, False]]",
        "[['.', 'X', '.'], ['X', 'X', '.']]",
        "[[0 1\n  0]\n [1 1\n  0]]",
        "board = np.array([\n  [0, 1, 0],  # top\n  [1, 1, 0],\n], dtype=bool)",
        "int board[2][3] = {{0,1,0},{1,1,0}};",
        "[0, 1, 0]\n[1, 1, 0]",
        "0,1,0,\n1,1,0,\n",
        "sep=;\n0,0;1,0;0,0\n1,0;1,0;0,0",
        "# saved by hand\n010\n11",
    ] {
        assert_reads(text, "010/110");
    }
    assert_reads("1 1 1\n1 1 1", "111/111");
    assert_reads("10\n2\n1000000000\n0000000001", "1000000000/0000000001");
    assert_warns(&read("0,1,2\n0,1,0\n1,1,0"), "skipped text above");
}

#[test]
fn brackets_must_close_and_hold_one_board() {
    assert_refused("[[0,1,0],[1,1", (1, 14), "the bracket that ends the row");
    assert_refused("[[0,1,0],[1,1,0]", (1, 17), "the bracket that ends the matrix");
    let generations = read("[[0 1 0]\n [1 1 0]]\n[[1 1 0]\n [1 1 0]]");
    assert_eq!(picture(&generations), "010/110");
    assert_warns(&generations, "line 3: skipped what follows the first pattern");
    assert_warns(&read("[[Glider]]\n.O.\nOO."), "skipped text above");
}

#[test]
fn a_rule_may_stand_above() {
    let pattern = read("B36/S23\n3 2\n010\n110");
    assert_eq!((&*picture(&pattern), &*pattern.rule().to_string()), ("010/110", "B36/S23"));
}

#[test]
fn a_picture_too_small_for_a_board_has_only_live_cells() {
    for (text, cells) in
        [("Oo\noO", "11/11"), ("OoO", "111"), ("##\nOO\nOO", "11/11"), ("OOO\n###", "111")]
    {
        assert_eq!(picture(&read(text)), cells, "{text:?}");
    }
    assert_eq!(picture(&read_with("Oo\noO", "alive=O").unwrap()), "10/01");
    assert_eq!(picture(&read_with("##\nOO", "alive=#").unwrap()), "11/00");
}

#[test]
fn a_size_is_kept_when_rows_are_short_or_blank() {
    assert_reads("4 4\n010\n110", "0100/1100/0000/0000");
    assert_reads("4\n4\n\n\n.xx", "0000/0000/0110/0000");
    assert_reads("width=4 height=3\n\n*", "0000/1000/0000");
}

#[test]
fn lines_below_a_board_are_skipped() {
    for (text, warning) in [
        ("0 1 0\n1 1 0\n75\n1", "line 3: skipped text below"),
        (" # \n## \n100", "line 3: skipped text below"),
        ("2 3\n0 1 0\n1 1 0\n1", "line 4: skipped text below"),
        (".#.\n##.\nDrawn on Monday, at noon", "line 3: skipped text below"),
        ("!Name: a\n.O.\nOO.\n!Name: b\nOO", "what follows the first pattern"),
        ("010\n110\nGeneration 2:\n011\n111", "what follows the first pattern"),
        ("3 2\n010\n110\n\n011\n111", "what follows the first pattern"),
    ] {
        assert_eq!(picture(&read(text)), "010/110", "{text:?}");
        assert_warns(&read(text), warning);
    }
    assert_eq!(picture(&read("4x2\n1111\n1111\n100")), "1111/1111");
    assert_eq!(picture(&read("0 1 0\n1 1 0\n0 0 0\n1\n")), "010/110/000");
    assert_eq!(picture(&read_with("0 1 0\n1 1 0\n75\n1", "alive=1").unwrap()), "010/110");
}

#[test]
fn the_rows_win_over_a_size_that_cannot_hold_them() {
    for (text, warning) in [
        ("2 2\n010\n110", "the size 2, 2, since the rows make 3x2"),
        ("90\n.*.\n**.", "the number 90"),
        ("3 2 100\n010\n110", "but the size 3x2"),
        ("010\n\n110", "empty lines"),
        ("0,1,0\n1,1,,0", "empty fields"),
    ] {
        let pattern = read(text);
        assert!(picture(&pattern).starts_with("010") && pattern.population() == 3, "{text:?}");
        assert_warns(&pattern, warning);
    }
    assert_eq!(read_with("11\n11\n111\n111", "size-line=no").unwrap().population(), 10);
}

#[test]
fn the_live_mark_follows_from_custom_or_rarity_and_can_be_chosen() {
    for (dead, alive) in [("o", "*"), ("#", "O"), ("*", "o"), (".", "0"), ("F", "T"), ("1", "2")] {
        let text = table(dead, alive, "");
        assert_eq!(picture(&read(&text)), BOARD, "{text}");
        let inverse = read_with(&text, &format!("alive={dead}")).unwrap();
        assert_eq!((inverse.population(), inverse.warnings().next()), (15, None), "{text}");
    }
    assert_refused("0 1 0\n0 2 0", (2, 3), "here '0' and '1'");
    assert_eq!(picture(&read_with("0 1 0\n0 2 3", "alive=2").unwrap()), "000/010");
    assert_reads(".o*\nO..", "011/100");
}

#[test]
fn rows_that_start_with_a_hash_never_vanish() {
    assert_reads("###\n...\n###", "111/000/111");
    assert_reads("#C a comment\n#C\n###\n#  \n # ", "111/100/010");
    assert_reads("#..\n#C a comment\n###", "100/111");
    assert_reads("------\n--xx--", "000000/001100");
    assert_reads("3 1\n###", "111");
    assert_reads("2 2\n##\n##", "11/11");
    assert_warns(&read("Gen 1 0 1\nOO"), "skipped text above");
    // Decorations stay comments.
    for text in ["####\nOO\nOO", "####\n  OO\n  OO", "#####\n# block #\n#####\nOO\nOO"] {
        assert_reads(text, "11/11");
    }
    assert_reads("###\n.O.\n.O.", "010/010");
    assert_reads("#####\n# bar #\n#####\n.#.", "010");
    assert_reads("#\n# A bar\n#\n#\n.#.", "010");
    assert_reads("# A bar\n#\n.#.", "010");
    assert_reads("# A glider\n #\n  #\n###", "010/001/111");
    assert_reads("###\n#C words\n.#.", "111/010");
    assert_refused("#O#\n.O.\n.O.", (2, 1), "two marks");
    assert_refused(".O.\n#O#\n.O.", (2, 1), "two marks");
    assert_refused("#.O#\n#O.#", (1, 3), "set alive to");
    assert_eq!(picture(&read_with("####\n#.O#\n####", "alive=O").unwrap()), "0000/0010/0000");
}

#[test]
fn a_word_is_no_table() {
    for text in ["404", "ok", "Not found", "x\n2\n3\n1"] {
        assert_refused(text, (1, 1), "expected a pattern");
    }
    assert_refused("0,about 1,0\n1,1,0", (1, 3), "no cell of this table");
    assert_refused("size = max(cols, rows)", (1, 1), "expected a pattern");
    assert_refused("x = 3, y = 2\n010\n110", (2, 1), "the rows of a picture");
}

#[test]
fn the_digits_of_a_size_are_no_marks() {
    for (text, cells) in [
        ("4\n3\n  # \n ## \n#   ", "0010/0110/1000"),
        ("3\n2\n#,0,#\n#,#,0", "101/110"),
        ("3\n3\n.\n# # #\n.", "000/111/000"),
        ("3\n3\n   \n■■■\n   ", "000/111/000"),
        ("3 3\n   \nAAA\n   ", "000/111/000"),
        ("3 3\n*,*,\n*,*,\n,,*", "110/110/001"),
        ("4 2\n\n ;1;1; \n1; ; ;1", "0110/1001"),
        ("3\n2\n# #\n## ", "101/110"),
        ("111\n...\n...", "111/000/000"),
    ] {
        assert_reads(text, cells);
    }
}

#[test]
fn a_picture_with_a_border_needs_its_live_mark_named() {
    for dead in [".", " "] {
        let text = "#####\n#.O.#\n#..O#\n#OOO#\n#####".replace('.', dead);
        assert!(file_error(text.parse::<Pattern>()).to_string().contains(if dead == "." {
            "set alive to"
        } else {
            "may or may not"
        }));
        let named = read_with(&text, "alive=O").unwrap();
        assert_eq!(picture(&named), "00000/00100/00010/01110/00000");
    }
}

#[test]
fn the_numbers_that_pandas_gives_to_rows_are_no_cells() {
    for gap in [",", "\t", "  "] {
        let pattern = read(&",0,1,2\n0,0,1,0\n1,1,1,0".replace(',', gap));
        assert_eq!(picture(&pattern), "010/110", "{gap:?}");
        assert_warns(&pattern, "skipped text above");
    }
}

#[test]
fn rows_of_tildes_are_no_fence() {
    for text in [table("~", "#", ""), format!("5 4\n{}", table("~", "X", ""))] {
        assert_eq!(picture(&read(&text)), BOARD);
    }
    assert_reads("~~~\nOOO\n~~~", "111");
}

#[test]
fn a_round_number_below_digits_is_no_row() {
    for (text, expected) in [
        ("0100\n0010\n1110\n100", "0100/0010/1110"),
        ("0100000\n1110000\n100", "0100000/1110000"),
        ("01\n01\n11\n1000", "01/01/11"),
        ("010\n001\n111\n\n100", "010/001/111"),
        ("3 3\n010\n001\n111\n100", "010/001/111"),
    ] {
        assert_eq!(picture(&read(text)), expected, "{text:?}");
        assert_warns(&read(text), "skipped text below");
    }
    assert_reads("010\n001\n111\n100", "010/001/111/100");
    assert_reads("0100\n0010\n100\n0110", "0100/0010/1000/0110");
    assert_eq!(picture(&read("010\n\n001\n\n100")), "010/001/100");
}

#[test]
fn each_cell_may_have_its_own_brackets() {
    for (dead, alive, separator) in [("[ ]", "[X]", ""), ("[0]", "[1]", ""), ("[.]", "[*]", " ")] {
        assert_reads(&table(dead, alive, separator), BOARD);
    }
}

#[test]
fn a_lone_number_is_no_mark_of_a_table_on_blanks() {
    for (dead, alive, separator) in [(" ", "X", ""), ("", "1", ","), ("", "1", ";")] {
        for (above, below) in [("5 4\n7\n", ""), ("4 5\n100\n", ""), ("", "25"), ("5 4\n", "\n5")] {
            let text = format!("{above}{}{below}", table(dead, alive, separator));
            assert_eq!(picture(&read(&text)), BOARD, "{text:?}");
        }
    }
    assert_reads("4 3\n1,,,1\n1,,1,1\n1,1,,", "1001/1011/1100");
}

#[test]
fn a_cell_may_be_two_characters_wide() {
    for (dead, alive) in [("  ", "[]"), ("..", "[]"), (" .", "[]"), ("  ", "()")] {
        assert_reads(&table(dead, alive, ""), BOARD);
    }
    for (dead, alive) in [("  ", "##"), ("..", "##"), ("  ", "██"), ("░░", "██"), ("  ", "X ")]
    {
        let text = table(dead, alive, "");
        let sized = format!("5 4\n{text}");
        assert_reads(&sized, BOARD);
        for text in [text.clone(), text.lines().map(|row| format!(" {row}\n")).collect()] {
            assert_eq!(picture(&read(&text)), BOARD, "{text}");
            assert_warns(&read(&text), "two characters for each cell");
        }
    }
    // Plaintext, a stated size and a pattern of blocks have one character to a cell.
    assert_reads("..OO\nOO..", "0011/1100");
    assert_reads("4 2\n..##\n##..", "0011/1100");
    assert_reads("##..\n##..\n..##\n..##", "1100/1100/0011/0011");
}

#[test]
fn a_number_beside_a_picture_of_ones_is_no_row() {
    for (above, below) in
        [("100\n", ""), ("10\n", ""), ("", "\n100"), ("", "\n25"), ("3 3\n", "\n1")]
    {
        for rows in [" 1\n  1\n111", "11\n1 1\n 1", "1 1\n 11\n 1", ".1.\n..1\n111"] {
            let pattern = read(&format!("{above}{rows}{below}"));
            assert_eq!(picture(&pattern), picture(&read(rows)), "{above}{rows}{below}");
            assert_warns(&pattern, "skipped");
        }
    }
    for (size, side) in [("6 6", 6), ("5\n5", 5), ("10\n10", 10)] {
        let pattern = read(&format!("{size}\n11\n1 1\n 1"));
        assert_eq!((pattern.population(), pattern.own_size()), (5, Some((side, side))), "{size}");
    }
    assert_eq!(read(&format!("11\n{}", "1  11 1 1 1\n".repeat(11))).population(), 66);
    assert_eq!(picture(&read("11\n11\n100")), "11/11");
    assert_eq!(picture(&read("25\n101\n010\n000\n110")), "101/010/000/110");
    assert_eq!(picture(&read("20\n111\n1\n1")), "111/100/100");
    assert_refused("100\n11\n11", (1, 1), "a short row, or a number");
}

#[test]
fn a_rule_may_stand_below() {
    for cells in
        [".O.\nOO.", "0,1,0\n1,1,0", "[[0 1 0]\n [1 1 0]]", "7 1\n1 2\n3 6", "x,y\n1,1\n1,2\n3,6"]
    {
        for rule in
            ["B36/S23", "\nRule: HighLife", "rule = \"23/36\"", "Rule B36/S23", "rule,B36/S23,"]
        {
            let pattern = read(&format!("{cells}\n{rule}"));
            let found =
                (pattern.population(), pattern.rule().to_string(), pattern.warnings().next());
            assert_eq!(found, (3, "B36/S23".into(), None), "{cells}\n{rule}");
        }
    }
    assert_eq!(read("x = 3, y = 1\n3o!\nrule = B36/S23").rule().to_string(), "B36/S23");
    assert_eq!(read("OOO\nrule: B36/S23\n.O.\nOO.").rule().to_string(), "B3/S23");
    assert_refused("OOO\nrule: B2/S/3", (2, 7), "Generations");
    assert_refused("B3/S23\nOOO\nB36/S23", (3, 1), "two rules");
}

#[test]
fn rows_as_source_code_and_markdown_hold_them() {
    for text in [
        "board = [\n  \".X.\",\n  \"XX.\",\n]",
        "const char *rows[] = {\" # \", \"## \"};",
        "['010', '110']",
        "\"010\\n\"\n\"110\\n\"",
        "board = \"\"\"\n.X.\nXX.\n\"\"\"",
        "A = [0 1 0; 1 1 0];",
        "A = [0 1 0\n     1 1 0];",
        "| 0 | 1 | 0 |\n|---|---|---|\n| 1 | 1 | 0 |",
        "| | | |\n|-|-|-|\n|   | X |   |\n| X | X |   |",
    ] {
        assert_reads(text, "010/110");
    }
    assert_reads("\"110\",\n\"011\"", "110/011");
    assert_reads("['.', 'X', '.']\n['X', 'X', '.']", "010/110");
    assert_reads("|X|X|X|\n|-|-|-|", "111/000");
}

#[test]
fn rows_below_the_names_of_their_columns() {
    for text in [
        ">> A\n\nA =\n\n     0     1     0\n     1     1     0",
        "> m\n     [,1] [,2] [,3]\n[1,]    0    1    0\n[2,]    1    1    0",
        "      [,1] [,2]  [,3]\n[1,] FALSE TRUE FALSE\n[2,]  TRUE TRUE FALSE",
        "| A | B | C |\n|:-:|:-:|:-:|\n| . | O | . |\n| O | O | . |",
        "|   | 1 | 2 | 3 |\n|---|---|---|---|\n| 1 |   | X |   |\n| 2 | X | X |   |",
    ] {
        assert_eq!(picture(&read(text)), "010/110", "{text}");
        assert_warns(&read(text), "skipped text above");
    }
    let matlab = "Columns 1 through 3\n0 1 0\n1 1 0\nColumn 4\n1\n0";
    assert_refused(matlab, (4, 1), "printed in parts");
    let r = "[,1] [,2] [,3]\n[1,] 0 1 0\n[2,] 1 1 0\n[,4]\n[1,] 1\n[2,] 0";
    assert_refused(r, (4, 1), "printed in parts");
}
