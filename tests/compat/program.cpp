// A program for release 3393653, with the C++ example of its manual. Usage: program SCRATCH_FILE
#include <life.hpp>
#include <sstream>

#include "../c/check.h"

using namespace torus_life;

// A program may take a method's address, as std::thread, std::bind and pybind11 do. An overload of the
// method would make that ambiguous.
template <auto... methods>
constexpr bool have_no_overloads = true;

using A = Automaton;
static_assert(have_no_overloads<
              &A::builtin, &A::random, &A::from_cells, &A::clone, &A::load, &A::load_bytes,
              &A::set_read_option, &A::warnings, &A::convert_b0, &A::save, &A::save_bytes,
              &A::save_beside, &A::dropped_by, &A::warnings_for, &A::grid, &A::grid_suffix, &A::rule,
              &A::generation, &A::population, &A::bounding_box, &A::get, &A::cell, &A::text,
              &A::live_cells, &A::set, &A::set_cell, &A::toggle, &A::set_cells, &A::clear,
              &A::randomize, &A::set_rule, &A::paste, &A::paste_bytes, &A::paste_random, &A::step,
              &A::advance, &A::undo, &A::redo, &A::rewind_to, &A::earliest_generation,
              &A::run_until_stable, &A::find_cycle, &A::census, &A::identify, &A::find,
              &A::set_threads, &A::set_memory_limit, &A::set_board_limit, &A::set_history_budget,
              &A::set_progress>);
static_assert(have_no_overloads<&Search::set_threads, &Search::run, &Search::merge, &Search::soups,
                                &Search::soup_id, &Search::ranges, &Search::objects,
                                &Search::longest_lived, &Search::growing, &Search::unsettled>);

static void example_of_the_manual() {
    std::ostringstream out;
    torus_life::Automaton board(20, 10, torus_life::Edges::Dead);
    board.paste(torus_life::Automaton::builtin("glider"), 1, 1);
    board.advance(16);
    out << board << board.census().objects.at(0).name << '\n';
    CHECK(out.str().substr(5 * 21) == "......O.............\n"
                                      ".......O............\n"
                                      ".....OOO............\n"
                                      "....................\n"
                                      "....................\n"
                                      "glider\n");
}

static void editing_running_and_saving(const char *path) {
    Automaton board(8, 6, Edges::Torus, "HighLife");
    board.randomize(1, 0);
    CHECK(board.population() == 48 && board.grid().cols == 8 && board.rule() == "B36/S23");
    board.clear();
    board.set_rule("Life");
    board.set(7, 5);
    CHECK(board.get(7, 5) && board.live_cells().at(0).x == 7 && !board.toggle(7, 5));
    board.paste(Automaton::builtin("glider"), 2, 1, Orientation::Rotate90);
    CHECK(board.bounding_box().x == 2 && board.bounding_box().y == 1);

    board.step();
    board.advance(9);
    CHECK(board.undo() && board.generation() == 1 && board.redo());
    board.rewind_to(4);
    CHECK(board.run_until_stable(100).value().period == 96 && board.generation() == 100);

    Automaton copy;
    board.save(path, Format::Rle);
    copy.load(path);
    CHECK(copy == board && copy.clone() == board && copy.warnings().empty());
    Automaton moved = std::move(copy);
    moved.load_bytes(board.save_bytes(Format::Life105), Load::KeepGrid);
    CHECK(moved.text() == board.text() && life_automaton_step(moved.handle()) == LIFE_OK);
}

static bool a_broken_file_throws() try {
    Automaton().load_bytes("x = 3, y = 1\noo?!");
    return false;
} catch (const Error &error) {
    return error.status() == LIFE_ERROR_FORMAT && error.line() == 2 && error.column() == 3;
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    example_of_the_manual();
    editing_running_and_saving(argv[1]);
    CHECK(a_broken_file_throws());
}
