// Tests life.hpp. It writes files in the current folder. Build it with -fsanitize=address to find
// leaks and double frees too.
#include <life.hpp>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <sstream>
#include <type_traits>
#include <utility>

using namespace torus_life;

static_assert(!std::is_copy_constructible_v<Automaton> && !std::is_copy_assignable_v<Automaton>);
static_assert(std::is_nothrow_move_constructible_v<Automaton>);
static_assert(std::is_nothrow_move_assignable_v<Automaton>);

// Neither a number nor a bool can stand for a constant.
static_assert(!std::is_constructible_v<Automaton, int, int, bool>);
static_assert(!std::is_constructible_v<Automaton, int, int, life_edges>);
static_assert(!std::is_convertible_v<Load, int> && !std::is_convertible_v<Format, int>);
static_assert(!std::is_convertible_v<Orientation, int>);

#define CHECK(condition) check((condition), #condition, __LINE__)
#define THROWN(expression) thrown([&] { expression; })

static void check(bool holds, const char *condition, int line) {
    if (holds) return;
    std::cerr << "wrapper.cpp:" << line << ": failed: " << condition << '\n';
    std::exit(1);
}

template <class Action>
static Error thrown(Action action) {
    try {
        action();
    } catch (const Error &error) {
        return error;
    }
    return Error(LIFE_OK, "nothing was thrown");
}

static void edits_and_history() {
    Automaton board(5, 3, Edges::Dead);
    CHECK(board.grid().cols == 5 && board.grid().rows == 3 && board.grid().edges == LIFE_EDGES_DEAD);
    CHECK(!board.undo() && board.live_cells().empty());
    board.set(1, 1);
    board.set(2, 1);
    CHECK(board.toggle(3, 1) && board.get(3, 1) && !board.get(1, 3));
    board.step();
    CHECK(board.text() == "..O..\n..O..\n..O..\n");
    board.advance(9);
    CHECK(board.generation() == 10 && board.bounding_box().cols == 3);
    CHECK(board.undo() && board.generation() == 1 && board.redo() && !board.redo());
    board.rewind_to(3);
    board.set(2, 0, false);
    board.set(2, 2, false);
    const auto cells = board.live_cells();
    CHECK(board.generation() == 3 && cells.size() == 1 && cells[0].x == 2 && cells[0].y == 1);
    board.randomize(1, 7);
    CHECK(board.population() == 15);
    board.clear();
    board.set_rule("HighLife");
    CHECK(board.population() == 0 && board.rule() == "B36/S23");
}

static void windows_and_groups() {
    Automaton board(5, 3, Edges::Dead);
    const std::uint8_t cells[] = {1, 0, 9, 0, 1};
    board.begin_group();
    board.set(2, 1);
    board.write_window(1, 1, 2, 2, cells, 3);
    board.end_group();
    std::vector<std::uint8_t> pixels(5, 7);
    board.read_window_strided(1, 1, 2, 2, 0, pixels.data(), 3);
    CHECK(pixels == std::vector<std::uint8_t>({255, 0, 7, 0, 255}));
    CHECK(board.undo() && board.population() == 0 && !board.undo());
}

static void painting() {
    Automaton board(2, 1);
    board.set(0, 0);
    Painter painter(1, 0xaabbcc09);
    std::vector<std::uint32_t> pixels(3);
    board.paint(painter, pixels.data(), 3, 1);
    CHECK(pixels == std::vector<std::uint32_t>({0xaabbcc09, 1, 1}));

    View view;
    view.x = 1, view.wraps = true;
    painter.set_view(view);
    Painter moved = std::move(painter);
    std::vector<std::uint8_t> bytes(5, 7);
    board.paint(moved, bytes.data(), 2, 2, 3);
    CHECK(bytes == std::vector<std::uint8_t>({1, 9, 7, 1, 9}));
    CHECK(THROWN(board.paint(painter, bytes.data(), 1, 1)).kind() == ErrorKind::Null);
    CHECK(THROWN(moved.set_view({0, 0, 0})).kind() == ErrorKind::Argument);
}

static void patterns_and_files() {
    Automaton torus("Life:T8,6"), plane;
    torus.paste(Automaton::builtin("glider"), 2, 1, Orientation::Rotate90);
    CHECK(torus.bounding_box().x == 2 && torus.bounding_box().y == 1);
    CHECK(!torus.run_until_stable(95) && torus.run_until_stable(96).value().period == 96);

    torus.save("torus.rle");
    plane.load("torus.rle");
    CHECK(plane.text() == torus.text() && plane.save_bytes() == torus.save_bytes());
    CHECK(plane.save_bytes(Format::Life106).rfind("#Life 1.06", 0) == 0);
    plane.load_bytes("x = 3, y = 1\n3o", Load::KeepGrid);
    CHECK(plane.population() == 3 && plane.grid().cols == 8 && !plane.warnings().empty());
}

static void a_file_that_names_no_grid_keeps_the_board() {
    std::ofstream("blinker.life") << "#Life 1.05\n#P -1 0\n***\n";
    Automaton board(75, 25, Edges::Dead);
    board.load("blinker.life");
    CHECK(board.grid_suffix() == ":P75,25" && board.population() == 3);
    CHECK(board.get(36, 12) && board.get(37, 12) && board.get(38, 12));
    board.load_bytes("2o$2o!");
    CHECK(board.grid_suffix() == ":P75,25" && board.population() == 4);

    board.load_bytes("x = 3, y = 1, rule = B3/S23:T8,6\n3o!");
    CHECK(board.grid_suffix() == ":T8,6");
    board.load("blinker.life", Load::FileGrid);
    CHECK(board.grid_suffix().empty() && board.get(-1, 0));
}

static void exceptions() {
    CHECK(THROWN(Automaton("nonsense")).status() == LIFE_ERROR_RULE);
    CHECK(std::string(THROWN(Automaton("345/2/4")).what()).find("Generations") != std::string::npos);
    CHECK(THROWN(Automaton(0, 5)).status() == LIFE_ERROR_SIZE);
    CHECK(THROWN(Automaton::builtin("nonsense")).status() == LIFE_ERROR_ARGUMENT);

    Automaton board(4, 4);
    board.set(0, 0);
    const Error broken = THROWN(board.load_bytes("x = 3, y = 1\nooo?!"));
    CHECK(THROWN(board.set(4, 0)).status() == LIFE_ERROR_BOUNDS);
    CHECK(broken.status() == LIFE_ERROR_FORMAT && broken.line() == 2 && broken.column() == 4);
    CHECK(std::string(broken.what()).find("line 2") != std::string::npos);
    CHECK(THROWN(board.load("missing.rle")).status() == LIFE_ERROR_IO);
    CHECK(THROWN(board.save(std::string("a.rle\0b", 7))).status() == LIFE_ERROR_ARGUMENT);
    board.set_board_limit(1 << 20);
    const Error huge = THROWN(board.load_bytes("x=1,y=1,rule=B03/S23:T40000,40000\no!"));
    CHECK(huge.status() == LIFE_ERROR_MEMORY_LIMIT);
    CHECK(board.population() == 1 && board.grid().cols == 4);
}

static void empty_braces_are_the_first_constants() {
    Automaton board(5, 5, {});
    board.set(1, 1, {});
    board.paste(Automaton::builtin("block"), 0, 0, {});
    board.load_bytes(board.save_bytes({}), {});
    CHECK(board.population() == 4 && board.grid().edges == LIFE_EDGES_TORUS);
}

static void moves() {
    Automaton first = Automaton::builtin("glider");
    const life_automaton *handle = first.handle();
    Automaton second = std::move(first);
    CHECK(second.handle() == handle && !first.handle());
    CHECK(THROWN(first.step()).status() == LIFE_ERROR_NULL);
    CHECK(THROWN(second.paste(first, 0, 0)).status() == LIFE_ERROR_NULL);

    first = Automaton(3, 3);
    first = std::move(second);
    CHECK(first.handle() == handle && first.population() == 5);
}

static void cells_copies_and_comparisons() {
    const std::uint8_t cells[] = {0, 0, 0, 0, 7, 1, 255, 0, 0, 0, 0, 0};
    const Automaton first = Automaton::from_cells(cells, 4, 3, Edges::Dead);
    Automaton second = first.clone();
    CHECK(first == second && second.grid_suffix() == ":P4,3" && first != Automaton(4, 3, Edges::Dead));
    second.set_cell(2, 1, Cell::Dead);
    second.set_cells({{3, 0}, {3, 2}});
    std::ostringstream out;
    out << first.cell(2, 1) << second.cell(2, 1) << '\n' << second;
    CHECK(first != second && out.str() == "O.\n...O\nOO..\n...O\n");
    CHECK(first.read_window(0, 0, 2, 2, 1) == std::vector<std::uint8_t>({255, 255, 0, 0}));

    // A binary format holds zero bytes.
    second.load_bytes(first.save_bytes(Format::Pgm), Load::OwnSizeDead);
    CHECK(second == first && first.dropped_by(Format::Pgm) == std::vector<std::string>{"grid"});
    second.load_bytes("x = 3, y = 1, rule = B0/S8:T8,8\n3o!");
    CHECK(second.convert_b0() && second.population() == 61);
}

static void your_own_memory() {
    std::uint8_t boards[2][5][5] = {{}, {{}, {}, {0, 1, 1, 1, 0}}};
    steps_batch(&boards[0][0][0], 5, 5, 2, 1, "HighLife", Edges::Dead);
    CHECK(boards[1][1][2] == 255 && boards[1][2][1] == 0);
    steps(&boards[1][0][0], 5, 5, 3);
    CHECK(boards[1][1][2] == 0 && boards[1][2][1] == 255);
    step_strided(&boards[1][0][0], 5, 5, 5, rule_from_outcomes({}));
    CHECK(boards[1][2][2] == 0 && THROWN(step_strided(nullptr, 5, 5, 5)).status() == LIFE_ERROR_NULL);

    std::uint8_t bits[] = {0, 0, 0x70, 0, 0};
    life_summary summary{};
    Bitmap bitmap(bits, 8, 5, Layout::RowsHighFirst);
    bitmap.step(&summary);
    CHECK(bits[1] == 0x20 && bits[3] == 0x20 && summary.population == 3);
    bitmap.step("B/S2");
    CHECK(bits[1] == 0 && bits[2] == 0x20);
}

template <class... Values>
static std::string printed(const Values &...values) {
    std::ostringstream out;
    ((out << values << ';'), ...);
    return out.str();
}

static void results_are_scoped_and_print() {
    const Grid grid = Automaton(5, 3, Edges::Dead).grid();
    CHECK(grid.edges == Edges::Dead && Automaton(grid.cols, grid.rows, grid.edges).grid_suffix() == ":P5,3");
    const life_grid in_c = grid;
    CHECK(in_c.cols == 5 && in_c.edges == Edges::Dead && grid.edges != LIFE_EDGES_TORUS);
    CHECK(Automaton("Life:K8*,6").grid().edges == Edges::Other);
    CHECK(THROWN(Automaton(5, 5, Edges::Other)).kind() == ErrorKind::Argument);

    CHECK(printed(Edges::Torus, Edges::Dead, Edges{7}, Edges{-1}) == "torus;dead;7;-1;");
    CHECK(printed(ObjectKind::Unsettled, ObjectKind::StillLife, ObjectKind::Spaceship) ==
          "unsettled;still life;spaceship;");
    CHECK(printed(PatternKind::Gun, PatternKind::Dies) == "gun;dies;");
    CHECK(printed(Orientation::Rotate270, Orientation::AntiTranspose) == "rotate-270;anti-transpose;");
    CHECK(printed(Format::Rle, Format::Npy, Load::KeepGrid, Layout::Pages) == "rle;npy;keep-grid;pages;");
    CHECK(printed(ErrorKind::Bounds) == "outside the board;");
}

static void a_cell_gives_its_next_state() {
    for (unsigned bits = 0; bits < 256; bits++) {
        std::array<Cell, 8> neighbours{};
        int count = 0;
        for (unsigned i = 0; i < 8; i++)
            if (bits >> i & 1) neighbours[i] = Cell::Alive, count++;
        CHECK((next(Cell::Dead, neighbours) == Cell::Alive) == (count == 3));
        CHECK((next(Cell::Alive, neighbours) == Cell::Alive) == (count == 2 || count == 3));
        CHECK((next(Cell::Dead, neighbours, "HighLife") == Cell::Alive) == (count == 3 || count == 6));
    }
    // Each cell copies the one to its north-east.
    std::array<std::uint8_t, 512> outcomes{};
    for (unsigned n = 0; n < 512; n++) outcomes[n] = n & 64;
    CHECK(next(Cell::Dead, {Cell::Dead, Cell::Dead, Cell::Alive}, rule_from_outcomes(outcomes)) == Cell::Alive);
    CHECK(THROWN(next(Cell::Dead, {}, "nonsense")).kind() == ErrorKind::Rule);
}

/// A blinker along the top of 5 x 4 cells.
template <class Matrix, class Value>
static void steps_a_blinker(Matrix &matrix, Value alive) {
    const auto text = [&] {
        std::string cells;
        for (const auto &row : matrix)
            for (const Value cell : row) cells += cell == alive ? 'O' : cell == Value{} ? '.' : '?';
        return cells;
    };
    matrix[0][1] = matrix[0][2] = matrix[0][3] = alive;
    step(matrix);
    CHECK(text() == "..O.." "..O.." "....." "..O..");
    step(matrix, 101);
    CHECK(THROWN(step(matrix, 1, "nonsense")).kind() == ErrorKind::Rule);
    step(matrix, 1, "HighLife", Edges::Dead, 0);
    CHECK(text() == "..O.." "..O.." "....." ".....");
}

static void matrices() {
    bool built_in[4][5] = {};
    Cell of_cells[4][5] = {};
    std::array<std::array<bool, 5>, 4> arrays{};
    std::vector<std::vector<bool>> vectors(4, std::vector<bool>(5)), none;
    steps_a_blinker(built_in, true);
    steps_a_blinker(of_cells, Cell::Alive);
    steps_a_blinker(arrays, true);
    steps_a_blinker(vectors, true);
    step(none);
    vectors[3].pop_back();
    CHECK(THROWN(step(vectors)).kind() == ErrorKind::Size && vectors[0][2]);

    char text[] = "\0\0\0|###|\0\0\0";
    steps_strided(text, 3, 3, 4, 1, 1, "Life", Edges::Dead, 1, '#');
    CHECK(std::string(text, 11) == std::string("\0#\0|\0#\0|\0#\0", 11));
}

static void objects() {
    Automaton pattern = Automaton::builtin("r-pentomino");
    const Identification answer = pattern.identify();
    CHECK(answer.kind == PatternKind::Settles && answer.lifespan == 1103 && !answer.output);
    pattern.advance(1103);
    const Census census = pattern.census();
    CHECK(census.objects.size() == answer.census->objects.size() && !census.is_cut_short);
    const auto &[commonest, count] = census.tally.at(0);
    CHECK(commonest.name == "block" && commonest.kind == ObjectKind::StillLife && count == 8);
    CHECK(pattern.find(Automaton::builtin("glider"), {true, false}).size() == 6);

    Search whole("test"), part("test");
    whole.run(0, 10);
    part.run(10, 5);
    whole.merge(part);
    CHECK(whole.soups() == 15 && whole.ranges().size() == 1 && whole.growing().count == 0);
    const life_long_lived best = whole.longest_lived().at(0);
    CHECK(Automaton::builtin(whole.soup_id(best.soup)).identify().lifespan == best.lifespan);
    CHECK(whole.objects().at(0).count > 15 && !whole.objects().at(0).soups.empty());
    CHECK(std::string(THROWN(Search("test", "C9")).what()).find("D8_1") != std::string::npos);
}

static void progress() {
    Automaton soup = Automaton::random(300, 300, 0.5, 1, Edges::Torus, "B2/S");
    soup.set_progress([](std::uint64_t done) { return done < 1000; });
    Automaton moved = std::move(soup);
    CHECK(THROWN(moved.advance(1'000'000'000)).status() == LIFE_ERROR_CANCELLED);
    moved.set_progress([](std::uint64_t) -> bool { throw Error(LIFE_ERROR_IO, "from inside"); });
    CHECK(THROWN(moved.advance(1'000'000'000)).status() == LIFE_ERROR_IO);
    moved.set_progress({});
    const std::uint64_t reached = moved.generation();
    moved.advance(5000);
    CHECK(reached >= 1000 && moved.generation() == reached + 5000);
}

int main() {
    cells_copies_and_comparisons();
    your_own_memory();
    results_are_scoped_and_print();
    a_cell_gives_its_next_state();
    matrices();
    objects();
    progress();
    edits_and_history();
    windows_and_groups();
    painting();
    patterns_and_files();
    a_file_that_names_no_grid_keeps_the_board();
    exceptions();
    empty_braces_are_the_first_constants();
    moves();
}
