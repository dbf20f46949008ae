// Life at a prompt, on a board with dead edges: console [COLSxROWS]. CMakeLists.txt builds it.
#include <life.hpp>

#include <unistd.h>

#include <charconv>
#include <chrono>
#include <csignal>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

namespace {

using torus_life::Automaton;

const char HELP[] = R"(load FILE    Read a pattern, such as examples/patterns/glidergun.life
save FILE    Write the board in the format of the extension, such as .life
show         Draw the board
objects      List the objects on the board
step [N]     Advance one generation, or N
run          Keep stepping until Ctrl-C
toggle X Y   Change a cell; 0 0 is the top left
undo         Take back the last step or change
redo         Do it again
help         List these commands
quit         Leave
)";

volatile std::sig_atomic_t interrupted = 0;

// Ctrl-C stops the running command. At the prompt it does nothing, so that it never loses the board.
void catch_interrupts(Automaton &board) {
    struct sigaction action = {};
    action.sa_handler = [](int) { interrupted = 1; };
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, nullptr);
    board.set_progress([](std::uint64_t) { return !interrupted; });
}

std::string trim(const std::string &text) {
    const auto first = text.find_first_not_of(" \t\r");
    if (first == std::string::npos) return "";
    return text.substr(first, text.find_last_not_of(" \t\r") + 1 - first);
}

// The text before the first of the separators, and the text after it.
std::pair<std::string, std::string> split(const std::string &text, const char *separators = " \t") {
    const auto at = text.find_first_of(separators);
    if (at == std::string::npos) return {text, ""};
    return {text.substr(0, at), trim(text.substr(at + 1))};
}

// Throws `usage` unless all of the text is a number.
template <class Number>
Number parse(const std::string &text, const char *usage) {
    Number number{};
    const char *end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, number);
    if (error != std::errc() || stop != end) throw std::invalid_argument(usage);
    return number;
}

void show(const Automaton &board) {
    std::cout << board << "generation " << board.generation() << ", population "
              << board.population() << std::endl;
}

void list_objects(const Automaton &board) {
    const torus_life::Census census = board.census();
    for (const torus_life::Object &object : census.objects) {
        const std::string &name = object.name.empty() ? object.apgcode : object.name;
        std::cout << object.bounding_box.x << ' ' << object.bounding_box.y << ": " << name
                  << (name.empty() ? "" : ", ") << object.kind;
        if (object.period > 1) std::cout << ", period " << object.period;
        std::cout << '\n';
    }
    if (census.objects.empty()) std::cout << "no objects\n";
    if (census.is_cut_short) std::cout << "a limit cut the list short\n";
}

void say_stopped(const Automaton &board) {
    std::cout << "\nstopped at generation " << board.generation() << '\n';
}

void run_until_interrupted(Automaton &board) {
    while (!interrupted && std::cout) {
        board.step();
        if (isatty(STDOUT_FILENO)) std::cout << "\033[H\033[J";
        show(board);
        std::this_thread::sleep_for(std::chrono::milliseconds(60));
    }
    say_stopped(board);
}

void run_command(Automaton &board, const std::string &command, const std::string &rest) {
    if (command == "load" && !rest.empty()) {
        board.load(rest, torus_life::Load::KeepGrid);
        std::cerr << board.warnings();
    } else if (command == "step") {
        board.advance(rest.empty() ? 1 : parse<std::uint64_t>(rest, "usage: step [N]"));
    } else if (command == "toggle") {
        const auto [x, y] = split(rest);
        const char *usage = "usage: toggle X Y";
        board.toggle(parse<std::int64_t>(x, usage), parse<std::int64_t>(y, usage));
    } else if (command == "undo" && rest.empty()) {
        if (!board.undo()) throw std::runtime_error("nothing to undo");
    } else if (command == "redo" && rest.empty()) {
        if (!board.redo()) throw std::runtime_error("nothing to redo");
    } else if (command == "save" && !rest.empty()) {
        board.save(rest);
        std::cout << "saved " << rest << '\n';
        return;
    } else if (command == "run" && rest.empty()) {
        return run_until_interrupted(board);
    } else if (command == "objects" && rest.empty()) {
        return list_objects(board);
    } else if (command == "help") {
        std::cout << HELP;
        return;
    } else if (command != "show" || !rest.empty()) {
        throw std::invalid_argument("cannot understand \"" + trim(command + " " + rest) +
                                    "\": type help for the commands");
    }
    show(board);
}

void read_commands(Automaton &board) {
    const bool prompts = isatty(STDIN_FILENO);
    if (prompts) std::cout << HELP;
    std::string line;
    while (std::cout << (prompts ? "> " : "") << std::flush && std::getline(std::cin, line)) {
        const auto [command, rest] = split(trim(line));
        if (command == "quit") return;
        interrupted = 0;
        try {
            if (!command.empty()) run_command(board, command, rest);
        } catch (const std::exception &error) {
            if (interrupted) say_stopped(board);
            else std::cerr << "error: " << error.what() << '\n';
        }
    }
}

}  // namespace

int main(int argc, char **argv) try {
    const char *usage = "usage: console [COLSxROWS]";
    if (argc > 2) throw std::invalid_argument(usage);
    const auto [cols, rows] = split(argc == 2 ? argv[1] : "75x25", "x");
    Automaton board(parse<std::size_t>(cols, usage), parse<std::size_t>(rows, usage),
                    torus_life::Edges::Dead);
    catch_interrupts(board);
    read_commands(board);
} catch (const std::exception &error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}
