// torus-life for C++17. SPDX-License-Identifier: MIT OR Apache-2.0
//
// Each method is the life_automaton_ function of the same name, which life.h documents (the
// constructors and builtin() are the life_automaton_new ones). It returns that function's output,
// and throws torus_life::Error if it fails.

#ifndef LIFE_HPP
#define LIFE_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "life.h"

namespace torus_life {

class Error : public std::runtime_error {
public:
    Error(life_status status, const std::string &message, std::size_t line = 0,
          std::size_t column = 0)
        : std::runtime_error(message), status_(status), line_(line), column_(column) {}

    /// One of the LIFE_ERROR_ values.
    life_status status() const noexcept { return status_; }
    /// The place in a pattern file, from 1, or 0 if the failure has none.
    std::size_t line() const noexcept { return line_; }
    std::size_t column() const noexcept { return column_; }

private:
    life_status status_;
    std::size_t line_, column_;
};

/// A board or the unbounded plane, with its rule, generation and history.
///
/// It can be moved but not copied; once moved from, its methods throw with LIFE_ERROR_NULL. One
/// thread at a time may use it, even through const methods.
class Automaton {
public:
    /// An empty plane, or an empty board if the rule names one, as "Life:T80,60" does.
    explicit Automaton(const std::string &rule = "Life")
        : handle_(create(life_automaton_new, c_str(rule))) {}

    /// An empty board, with cell (0, 0) at its top left.
    Automaton(std::size_t cols, std::size_t rows, life_edges edges = LIFE_EDGES_TORUS,
              const std::string &rule = "Life")
        : handle_(create(life_automaton_new_board, cols, rows, edges, c_str(rule))) {}

    /// A built-in pattern, such as "glider", on the plane.
    static Automaton builtin(const std::string &name) {
        Automaton pattern;
        pattern.handle_ = create(life_automaton_new_builtin, c_str(name));
        return pattern;
    }

    /// The C handle, for the functions that have no method here. This object still owns it.
    life_automaton *handle() noexcept { return handle_.get(); }
    const life_automaton *handle() const noexcept { return handle_.get(); }

    void load(const std::string &path, life_load grid = LIFE_LOAD_FILE_GRID) {
        call(life_automaton_load, c_str(path), grid);
    }
    void load_bytes(std::string_view bytes, life_load grid = LIFE_LOAD_FILE_GRID) {
        call(life_automaton_load_bytes, bytes.data(), bytes.size(), grid);
    }
    std::string warnings() const { return ask_text(life_automaton_warnings); }
    void save(const std::string &path, life_format format = LIFE_FORMAT_AUTO) const {
        call(life_automaton_save, c_str(path), format);
    }
    std::string save_bytes(life_format format = LIFE_FORMAT_AUTO) const {
        return ask_text([format](const life_automaton *automaton, char **bytes) {
            return life_automaton_save_bytes(automaton, format, bytes, nullptr);
        });
    }

    life_grid grid() const { return ask<life_grid>(life_automaton_grid); }
    std::string rule() const { return ask_text(life_automaton_rule); }
    std::uint64_t generation() const { return ask<std::uint64_t>(life_automaton_generation); }
    std::uint64_t population() const { return ask<std::uint64_t>(life_automaton_population); }
    life_rect bounding_box() const { return ask<life_rect>(life_automaton_bounding_box); }
    bool get(std::int64_t x, std::int64_t y) const { return ask<bool>(life_automaton_get, x, y); }
    std::string text() const { return ask_text(life_automaton_text); }
    std::vector<life_point> live_cells() const {
        std::vector<life_point> cells(static_cast<std::size_t>(population()));
        cells.resize(ask<std::size_t>(life_automaton_live_cells, cells.data(), cells.size()));
        return cells;
    }

    void set(std::int64_t x, std::int64_t y, bool alive = true) {
        call(life_automaton_set, x, y, alive);
    }
    bool toggle(std::int64_t x, std::int64_t y) { return ask<bool>(life_automaton_toggle, x, y); }
    void clear() { call(life_automaton_clear); }
    void randomize(double density, std::uint64_t seed) {
        call(life_automaton_randomize, density, seed);
    }
    void set_rule(const std::string &rule) { call(life_automaton_set_rule, c_str(rule)); }
    void paste(const Automaton &source, std::int64_t x, std::int64_t y,
               life_orientation orientation = LIFE_ORIENTATION_IDENTITY) {
        call(life_automaton_paste, source.handle(), x, y, orientation);
    }

    void step() { call(life_automaton_step); }
    void advance(std::uint64_t generations) { call(life_automaton_advance, generations); }
    bool undo() { return ask<bool>(life_automaton_undo); }
    bool redo() { return ask<bool>(life_automaton_redo); }
    void rewind_to(std::uint64_t generation) { call(life_automaton_rewind_to, generation); }

    /// Empty if nothing repeats within `limit` generations.
    std::optional<life_cycle> run_until_stable(std::uint64_t limit) {
        const auto cycle = ask<life_cycle>(life_automaton_run_until_stable, limit);
        return cycle.period == 0 ? std::nullopt : std::make_optional(cycle);
    }

private:
    struct Free {
        void operator()(life_automaton *automaton) const noexcept { life_automaton_free(automaton); }
        void operator()(char *text) const noexcept { life_text_free(text); }
    };
    using Handle = std::unique_ptr<life_automaton, Free>;

    /// C would stop at a zero byte, and so might write over a file that was never named.
    static const char *c_str(const std::string &text) {
        if (text.find('\0') != std::string::npos)
            throw Error(LIFE_ERROR_ARGUMENT, "a path, rule or name holds a zero byte");
        return text.c_str();
    }

    template <class Function, class... Args>
    static Handle create(Function function, Args... args) {
        life_automaton *automaton = nullptr;
        if (const life_status status = function(args..., &automaton))
            throw Error(status, life_status_message(status));
        return Handle(automaton);
    }

    template <class Function, class... Args>
    void call(Function function, Args... args) const {
        life_automaton *automaton = handle_.get();
        if (!automaton) throw Error(LIFE_ERROR_NULL, "the automaton has been moved from");
        if (const life_status status = function(automaton, args...))
            throw Error(status, life_automaton_error(automaton),
                        life_automaton_error_line(automaton), life_automaton_error_column(automaton));
    }

    template <class Output, class Function, class... Args>
    Output ask(Function function, Args... args) const {
        Output output{};
        call(function, args..., &output);
        return output;
    }

    template <class Function>
    std::string ask_text(Function function) const {
        return std::unique_ptr<char, Free>(ask<char *>(function)).get();
    }

    Handle handle_;
};

}  // namespace torus_life

#endif  // LIFE_HPP
