// Tests life.hpp. It writes files in the current folder. Build it with -fsanitize=address to find
// leaks and double frees too.
#include <life.hpp>

#include <cstdlib>
#include <iostream>
#include <type_traits>
#include <utility>

using torus_life::Automaton;
using torus_life::Error;

static_assert(!std::is_copy_constructible_v<Automaton> && !std::is_copy_assignable_v<Automaton>);
static_assert(std::is_nothrow_move_constructible_v<Automaton>);
static_assert(std::is_nothrow_move_assignable_v<Automaton>);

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
    Automaton board(5, 3, LIFE_EDGES_DEAD);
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

static void patterns_and_files() {
    Automaton torus("Life:T8,6"), plane;
    torus.paste(Automaton::builtin("glider"), 2, 1, LIFE_ORIENTATION_ROTATE_90);
    CHECK(torus.bounding_box().x == 2 && torus.bounding_box().y == 1);
    CHECK(!torus.run_until_stable(95) && torus.run_until_stable(96).value().period == 96);

    torus.save("torus.rle");
    plane.load("torus.rle");
    CHECK(plane.text() == torus.text() && plane.save_bytes() == torus.save_bytes());
    CHECK(plane.save_bytes(LIFE_FORMAT_LIFE_106).rfind("#Life 1.06", 0) == 0);
    plane.load_bytes("x = 3, y = 1\n3o", LIFE_LOAD_KEEP_GRID);
    CHECK(plane.population() == 3 && plane.grid().cols == 8 && !plane.warnings().empty());
}

static void exceptions() {
    CHECK(THROWN(Automaton("nonsense")).status() == LIFE_ERROR_RULE);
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
    const Error huge = THROWN(board.load_bytes("x=1,y=1,rule=B3/S23:T40000,40000\no!"));
    CHECK(huge.status() == LIFE_ERROR_MEMORY_LIMIT);
    CHECK(board.population() == 1 && board.grid().cols == 4);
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

int main() {
    edits_and_history();
    patterns_and_files();
    exceptions();
    moves();
}
