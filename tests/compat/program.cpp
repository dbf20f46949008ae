// A program of release 0.1.0 that calls each method of life.hpp. Usage: program SCRATCH_FILE
#include <life.hpp>

#include "../c/check.h"

using torus_life::Automaton;

int main(int argc, char **argv) {
    CHECK(argc == 2);
    Automaton board(8, 6, LIFE_EDGES_TORUS, "HighLife");
    board.randomize(1, 0);
    CHECK(board.population() == 48 && board.grid().cols == 8 && board.rule() == "B36/S23");
    board.clear();
    board.set_rule("Life");
    board.set(7, 5);
    CHECK(board.get(7, 5) && board.live_cells().at(0).x == 7 && !board.toggle(7, 5));
    board.paste(Automaton::builtin("glider"), 2, 1, LIFE_ORIENTATION_ROTATE_90);
    CHECK(board.bounding_box().x == 2 && board.bounding_box().y == 1);

    board.step();
    board.advance(9);
    CHECK(board.undo() && board.generation() == 1 && board.redo());
    board.rewind_to(4);
    CHECK(board.run_until_stable(100).value().period == 96 && board.generation() == 100);

    Automaton copy;
    board.save(argv[1], LIFE_FORMAT_RLE);
    copy.load(argv[1]);
    CHECK(copy.text() == board.text() && copy.warnings().empty());
    Automaton moved = std::move(copy);
    moved.load_bytes(board.save_bytes(LIFE_FORMAT_LIFE_105), LIFE_LOAD_KEEP_GRID);
    CHECK(moved.text() == board.text() && life_automaton_step(moved.handle()) == LIFE_OK);

    try {
        board.load_bytes("x = 3, y = 1\noo?!");
    } catch (const torus_life::Error &error) {
        CHECK(error.status() == LIFE_ERROR_FORMAT && error.line() == 2 && error.column() == 3);
        return 0;
    }
    return 1;
}
