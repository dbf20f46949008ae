// torus-life for C++17. SPDX-License-Identifier: MIT OR Apache-2.0
//
//     torus_life::Automaton board(75, 25, torus_life::Edges::Dead);
//     board.load("glidergun.life");
//     board.advance(30);
//     std::cout << board;
//
// Each function and method wraps one in life.h, which documents it: Automaton::advance is
// life_automaton_advance. It returns that function's output, and throws torus_life::Error if it
// fails. Where C takes a constant, such as LIFE_EDGES_DEAD, C++ takes a scoped one, Edges::Dead.
// It gives scoped ones too, and they print as words.

#ifndef LIFE_HPP
#define LIFE_HPP

// MSVC leaves __cplusplus at 1997 unless it is asked not to.
#if !defined(__cplusplus) || (__cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L))
#error "life.hpp needs C++17 or later: compile with -std=c++17 or /std:c++17, or include life.h"
#else

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "life.h"

namespace torus_life {

/// Why a call failed. Later releases may add more.
enum class ErrorKind : life_status {
    Null = LIFE_ERROR_NULL,
    Argument = LIFE_ERROR_ARGUMENT,
    Size = LIFE_ERROR_SIZE,
    Memory = LIFE_ERROR_MEMORY,
    Rule = LIFE_ERROR_RULE,
    Bounds = LIFE_ERROR_BOUNDS,
    Overflow = LIFE_ERROR_OVERFLOW,
    MemoryLimit = LIFE_ERROR_MEMORY_LIMIT,
    Limit = LIFE_ERROR_LIMIT,
    History = LIFE_ERROR_HISTORY,
    Io = LIFE_ERROR_IO,
    Format = LIFE_ERROR_FORMAT,
    Cancelled = LIFE_ERROR_CANCELLED,
    Threads = LIFE_ERROR_THREADS,
    Busy = LIFE_ERROR_BUSY,
    Internal = LIFE_ERROR_INTERNAL,
};

class Error : public std::runtime_error {
public:
    Error(life_status status, const std::string &message, std::size_t line = 0,
          std::size_t column = 0)
        : std::runtime_error(message), status_(status), line_(line), column_(column) {}

    ErrorKind kind() const noexcept { return ErrorKind{status_}; }
    /// The same as one of C's LIFE_ERROR_ values.
    life_status status() const noexcept { return status_; }
    /// The place in a pattern file, from 1, or 0 if the failure has none.
    std::size_t line() const noexcept { return line_; }
    std::size_t column() const noexcept { return column_; }

private:
    life_status status_;
    std::size_t line_, column_;
};

/// The state of one cell, with the byte that stands for it. It prints as . or O.
enum class Cell : std::uint8_t { Dead = 0, Alive = 255 };

/// What lies beyond a board: its opposite edge, or cells that are always dead. Automaton::grid() gives
/// Other for a shift or a twist, and no function takes it.
enum class Edges : life_edges {
    Torus = LIFE_EDGES_TORUS,
    Dead = LIFE_EDGES_DEAD,
    Other = LIFE_EDGES_OTHER,
};

// C's structs hold edges too, so the two kinds of constant compare.
constexpr bool operator==(life_edges a, Edges b) noexcept { return Edges{a} == b; }
constexpr bool operator!=(life_edges a, Edges b) noexcept { return Edges{a} != b; }
constexpr bool operator==(Edges a, life_edges b) noexcept { return a == Edges{b}; }
constexpr bool operator!=(Edges a, life_edges b) noexcept { return a != Edges{b}; }

/// How the pixels of a Bitmap are packed into bytes.
enum class Layout : life_layout {
    RowsHighFirst = LIFE_LAYOUT_ROWS_HIGH_FIRST,
    RowsLowFirst = LIFE_LAYOUT_ROWS_LOW_FIRST,
    Pages = LIFE_LAYOUT_PAGES,
};

/// Which grid a loaded pattern goes on. Auto is the one that the file names, or else the present one.
enum class Load : life_load {
    Auto = LIFE_LOAD_AUTO,
    FileGrid = LIFE_LOAD_FILE_GRID,
    KeepGrid = LIFE_LOAD_KEEP_GRID,
    OwnSizeTorus = LIFE_LOAD_OWN_SIZE_TORUS,
    OwnSizeDead = LIFE_LOAD_OWN_SIZE_DEAD,
};

/// The format of a saved file. Auto follows the path's extension, and is RLE for save_bytes.
enum class Format : life_format {
    Auto = LIFE_FORMAT_AUTO,
    Rle = LIFE_FORMAT_RLE,
    Plaintext = LIFE_FORMAT_PLAINTEXT,
    Life105 = LIFE_FORMAT_LIFE_105,
    Life106 = LIFE_FORMAT_LIFE_106,
    Macrocell = LIFE_FORMAT_MACROCELL,
    Matrix = LIFE_FORMAT_MATRIX,
    Csv = LIFE_FORMAT_CSV,
    Json = LIFE_FORMAT_JSON,
    Pbm = LIFE_FORMAT_PBM,
    Pgm = LIFE_FORMAT_PGM,
    Npy = LIFE_FORMAT_NPY,
};

/// How a pattern is turned or mirrored. Rotations are clockwise.
enum class Orientation : life_orientation {
    Identity = LIFE_ORIENTATION_IDENTITY,
    Rotate90 = LIFE_ORIENTATION_ROTATE_90,
    Rotate180 = LIFE_ORIENTATION_ROTATE_180,
    Rotate270 = LIFE_ORIENTATION_ROTATE_270,
    MirrorX = LIFE_ORIENTATION_MIRROR_X,
    MirrorY = LIFE_ORIENTATION_MIRROR_Y,
    Transpose = LIFE_ORIENTATION_TRANSPOSE,
    AntiTranspose = LIFE_ORIENTATION_ANTI_TRANSPOSE,
};

enum class ObjectKind : life_kind {
    Unsettled = LIFE_KIND_UNSETTLED,
    StillLife = LIFE_KIND_STILL_LIFE,
    Oscillator = LIFE_KIND_OSCILLATOR,
    Spaceship = LIFE_KIND_SPACESHIP,
};

enum class PatternKind : life_pattern_kind {
    Unknown = LIFE_PATTERN_UNKNOWN,
    StillLife = LIFE_PATTERN_STILL_LIFE,
    Oscillator = LIFE_PATTERN_OSCILLATOR,
    Spaceship = LIFE_PATTERN_SPACESHIP,
    Gun = LIFE_PATTERN_GUN,
    Puffer = LIFE_PATTERN_PUFFER,
    Settles = LIFE_PATTERN_SETTLES,
    Dies = LIFE_PATTERN_DIES,
};

/// A function that a long call reports its progress to. If it returns false, that call stops and throws
/// an Error with LIFE_ERROR_CANCELLED. If it throws, the call stops and throws the same exception.
using Progress = std::function<bool(std::uint64_t done)>;

namespace detail {

struct Free {
    void operator()(life_automaton *it) const noexcept { life_automaton_free(it); }
    void operator()(life_census *it) const noexcept { life_census_free(it); }
    void operator()(life_identification *it) const noexcept { life_identification_free(it); }
    void operator()(life_occurrences *it) const noexcept { life_occurrences_free(it); }
    void operator()(life_painter *it) const noexcept { life_painter_free(it); }
    void operator()(life_search *it) const noexcept { life_search_free(it); }
    void operator()(char *it) const noexcept { life_text_free(it); }
};
template <class T>
using Owned = std::unique_ptr<T, Free>;

/// Lets C call a Progress. An exception must not unwind through C, so it is stored here and thrown
/// again once the C function has returned.
struct ProgressAdapter {
    Progress progress;
    std::exception_ptr thrown;

    static int report(std::uint64_t done, void *context) noexcept {
        auto &adapter = *static_cast<ProgressAdapter *>(context);
        try {
            return !adapter.progress(done);
        } catch (...) {
            adapter.thrown = std::current_exception();
            return 1;
        }
    }
    life_progress callback() const noexcept { return progress ? report : nullptr; }
    void rethrow() {
        if (thrown) std::rethrow_exception(std::exchange(thrown, nullptr));
    }
};

/// The C constant that a scoped one stands for.
template <class Enum>
constexpr std::underlying_type_t<Enum> number(Enum value) noexcept {
    return static_cast<std::underlying_type_t<Enum>>(value);
}

/// Prints the name of a constant, given the names in the order of their numbers. A newer library may
/// give a constant that has none.
inline std::ostream &print(std::ostream &out, std::int32_t number,
                           std::initializer_list<const char *> names) {
    const auto index = static_cast<std::size_t>(number);
    return index < names.size() ? out << names.begin()[index] : out << number;
}

/// Refuses text with a zero byte. C would ignore the rest of it, and so might save over the wrong file.
inline const char *c_str(const std::string &text) {
    if (text.find('\0') != std::string::npos)
        throw Error(LIFE_ERROR_ARGUMENT, "a path, rule or name holds a zero byte");
    return text.c_str();
}

inline std::string or_empty(const char *text) { return text ? text : ""; }

inline void check(life_status status) {
    if (status) throw Error(status, life_status_message(status));
}

/// Calls a C constructor, and owns what it made.
template <class T, class Function, class... Args>
Owned<T> create(Function function, Args... args) {
    T *made = nullptr;
    if (const life_status status = function(args..., &made))
        throw Error(status, life_constructor_error());
    return Owned<T>(made);
}

/// Splits text in which a line feed follows each item.
inline std::vector<std::string> lines(std::string_view text) {
    std::vector<std::string> items;
    for (std::size_t end; (end = text.find('\n')) != text.npos; text.remove_prefix(end + 1))
        items.emplace_back(text.substr(0, end));
    return items;
}

/// Copies a C list, whose function `item` returns the item at an index, or null after the last.
template <class T, class Function, class Handle>
std::vector<T> collect(Function item, const Handle *handle) {
    std::vector<T> items;
    while (const auto *next = item(handle, items.size())) items.emplace_back(*next);
    return items;
}

/// Advances the rows of a matrix that lie `stride` bytes apart.
template <class T>
void step_matrix(void *cells, std::size_t cols, std::size_t rows, std::size_t stride,
                 std::uint64_t generations, const std::string &rule, Edges edges,
                 std::size_t threads) {
    static_assert(std::is_same_v<T, bool> || std::is_same_v<T, Cell>,
                  "step() takes a matrix of bool or of Cell: for bytes, call steps_strided()");
    static_assert(sizeof(T) == 1);
    if (std::uint64_t{cols | rows} >> 32) check(LIFE_ERROR_SIZE);
    check(life_steps_strided(cells, static_cast<std::uint32_t>(cols), static_cast<std::uint32_t>(rows),
                             stride, 1, generations, c_str(rule), number(edges), threads,
                             std::is_same_v<T, bool> ? 1 : number(Cell::Alive)));
}

}  // namespace detail

// Printing the constants.

inline std::ostream &operator<<(std::ostream &out, Cell it) {
    return out << (it == Cell::Dead ? '.' : 'O');
}
inline std::ostream &operator<<(std::ostream &out, ErrorKind it) {
    return out << life_status_message(detail::number(it));
}
inline std::ostream &operator<<(std::ostream &out, Edges it) {
    return detail::print(out, detail::number(it), {"torus", "dead", "other"});
}
inline std::ostream &operator<<(std::ostream &out, Layout it) {
    return detail::print(out, detail::number(it), {"rows-high-first", "rows-low-first", "pages"});
}
inline std::ostream &operator<<(std::ostream &out, Load it) {
    return detail::print(out, detail::number(it),
                         {"file-grid", "keep-grid", "own-size-torus", "own-size-dead", "auto"});
}
inline std::ostream &operator<<(std::ostream &out, Format it) {
    return detail::print(out, detail::number(it),
                         {"auto", "rle", "plaintext", "life105", "life106", "macrocell",
                          "matrix", "csv", "json", "pbm", "pgm", "npy"});
}
inline std::ostream &operator<<(std::ostream &out, Orientation it) {
    return detail::print(out, detail::number(it),
                         {"identity", "rotate-90", "rotate-180", "rotate-270", "mirror-x", "mirror-y",
                          "transpose", "anti-transpose"});
}
inline std::ostream &operator<<(std::ostream &out, ObjectKind it) {
    return detail::print(out, detail::number(it),
                         {"unsettled", "still life", "oscillator", "spaceship"});
}
inline std::ostream &operator<<(std::ostream &out, PatternKind it) {
    return detail::print(out, detail::number(it),
                         {"unknown", "still life", "oscillator", "spaceship", "gun", "puffer",
                          "settles", "dies"});
}

// The library.

inline std::string_view version() noexcept { return life_version(); }
inline std::string_view backend_name() noexcept { return life_backend_name(); }

inline std::vector<std::string> builtin_names() {
    return detail::lines(detail::create<char>(life_builtin_names).get());
}

inline std::string rule_from_outcomes(const std::array<std::uint8_t, 512> &outcomes) {
    char rule[LIFE_RULE_SIZE];
    detail::check(life_rule_from_outcomes(outcomes.data(), rule, sizeof rule));
    return rule;
}

// Stepping cells in your own memory. For one generation of Life on a torus, call life() itself.

inline void steps(std::uint8_t *cells, std::uint32_t cols, std::uint32_t rows,
                  std::uint64_t generations) {
    detail::check(life_steps(cells, cols, rows, generations));
}

inline void step_strided(std::uint8_t *cells, std::uint32_t cols, std::uint32_t rows,
                         std::size_t stride, const std::string &rule = "Life",
                         Edges edges = Edges::Torus) {
    detail::check(
        life_step_strided(cells, cols, rows, stride, detail::c_str(rule), detail::number(edges)));
}

inline void steps_batch(std::uint8_t *boards, std::uint32_t cols, std::uint32_t rows,
                        std::size_t count, std::uint64_t generations,
                        const std::string &rule = "Life", Edges edges = Edges::Torus) {
    detail::check(life_steps_batch(boards, cols, rows, count, generations, detail::c_str(rule),
                                   detail::number(edges)));
}

inline void steps_strided(void *boards, std::uint32_t cols, std::uint32_t rows, std::size_t stride,
                          std::size_t count, std::uint64_t generations,
                          const std::string &rule = "Life", Edges edges = Edges::Torus,
                          std::size_t threads = 1, std::uint8_t alive = 255) {
    detail::check(life_steps_strided(boards, cols, rows, stride, count, generations,
                                     detail::c_str(rule), detail::number(edges), threads, alive));
}

/// Advances a matrix of bool or of Cell in place. Its cell (x, y) is `matrix[y][x]`.
template <class T, std::size_t Rows, std::size_t Cols>
void step(T (&matrix)[Rows][Cols], std::uint64_t generations = 1, const std::string &rule = "Life",
          Edges edges = Edges::Torus, std::size_t threads = 1) {
    detail::step_matrix<T>(matrix, Cols, Rows, Cols, generations, rule, edges, threads);
}

template <class T, std::size_t Rows, std::size_t Cols>
void step(std::array<std::array<T, Cols>, Rows> &matrix, std::uint64_t generations = 1,
          const std::string &rule = "Life", Edges edges = Edges::Torus, std::size_t threads = 1) {
    detail::step_matrix<T>(matrix.data(), Cols, Rows, sizeof(std::array<T, Cols>), generations, rule,
                           edges, threads);
}

/// These rows lie apart, so it copies them out and back. Rows of unequal length are ErrorKind::Size.
template <class T>
void step(std::vector<std::vector<T>> &matrix, std::uint64_t generations = 1,
          const std::string &rule = "Life", Edges edges = Edges::Torus, std::size_t threads = 1) {
    const std::size_t rows = matrix.size(), cols = rows ? matrix[0].size() : 0;
    for (const auto &row : matrix)
        if (row.size() != cols) throw Error(LIFE_ERROR_SIZE, "the rows differ in length");
    const auto cells = std::make_unique<T[]>(cols * rows);
    for (std::size_t y = 0; y < rows; y++) std::copy_n(matrix[y].begin(), cols, cells.get() + y * cols);
    detail::step_matrix<T>(cells.get(), cols, rows, cols, generations, rule, edges, threads);
    for (std::size_t y = 0; y < rows; y++) std::copy_n(cells.get() + y * cols, cols, matrix[y].begin());
}

/// A cell's state one generation later. The neighbours come row by row from the north-west.
inline Cell next(Cell cell, const std::array<Cell, 8> &neighbours, const std::string &rule = "Life") {
    const auto &[nw, n, ne, w, e, sw, s, se] = neighbours;
    Cell square[3][3] = {{nw, n, ne}, {w, cell, e}, {sw, s, se}};
    step_strided(reinterpret_cast<std::uint8_t *>(square), 3, 3, 3, rule, Edges::Dead);
    return square[1][1];
}

/// A view of your own framebuffer of one bit a pixel, with the scratch that stepping it needs.
class Bitmap {
public:
    /// A `stride` of 0 stands for rows or pages with no padding between them.
    Bitmap(std::uint8_t *bits, std::uint32_t cols, std::uint32_t rows, Layout layout,
           Edges edges = Edges::Torus, std::size_t stride = 0)
        : scratch_(LIFE_BITMAP_SCRATCH_SIZE(cols, detail::number(layout))),
          bitmap_{bits, cols, rows, stride ? stride : scratch_.size() / 2, detail::number(layout),
                  detail::number(edges), nullptr, scratch_.size()} {}

    /// One generation of Life, or of `rule`. Asking for a summary makes it slower.
    void step(life_summary *summary = nullptr) {
        detail::check(life_bitmap_step(with_scratch(), summary));
    }
    void step(const std::string &rule, life_summary *summary = nullptr) {
        detail::check(life_bitmap_step_rule(with_scratch(), detail::c_str(rule), summary));
    }

private:
    /// The scratch pointer is set for each call, so that a copy of this object uses its own scratch.
    const life_bitmap *with_scratch() noexcept {
        bitmap_.scratch = scratch_.data();
        return &bitmap_;
    }

    std::vector<std::uint8_t> scratch_;
    life_bitmap bitmap_;
};

// Answers about a pattern. They own their contents. Text that C gives as null is empty.

/// The size and edges of a board. On the unbounded plane both sides are 0.
struct Grid {
    std::size_t cols, rows;
    Edges edges;

    operator life_grid() const noexcept { return {cols, rows, detail::number(edges)}; }
};

struct Object {
    ObjectKind kind;
    std::uint64_t period;
    std::int64_t dx, dy;
    life_rect bounding_box;
    std::vector<life_point> cells;
    std::string apgcode, name, speed;

    explicit Object(const life_object &it)
        : kind(ObjectKind{it.kind}), period(it.period), dx(it.dx), dy(it.dy),
          bounding_box(it.bounding_box), cells(it.cells, it.cells + it.population),
          apgcode(detail::or_empty(it.apgcode)), name(detail::or_empty(it.name)),
          speed(detail::or_empty(it.speed)) {}
};

struct Census {
    std::vector<Object> objects;
    /// One object for each apgcode and their number, commonest first.
    std::vector<std::pair<Object, std::uint64_t>> tally;
    bool is_cut_short;

    explicit Census(const life_census *it) : is_cut_short(life_census_is_cut_short(it)) {
        for (std::size_t i = 0; i < life_census_count(it); i++)
            objects.emplace_back(*life_census_object(it, i));
        std::uint64_t count = 0;
        while (const life_object *object = life_census_tally(it, tally.size(), &count))
            tally.emplace_back(Object(*object), count);
    }
};

struct Identification {
    PatternKind kind;
    std::uint64_t period;
    std::int64_t dx, dy;
    std::uint64_t lifespan, generation_reached;
    std::string apgcode, name, speed;
    std::optional<Census> census, output;

    explicit Identification(const life_identification &it)
        : kind(PatternKind{it.kind}), period(it.period), dx(it.dx), dy(it.dy),
          lifespan(it.lifespan), generation_reached(it.generation_reached),
          apgcode(detail::or_empty(it.apgcode)), name(detail::or_empty(it.name)),
          speed(detail::or_empty(it.speed)) {
        if (it.census) census.emplace(it.census);
        if (it.output) output.emplace(it.output);
    }
};

struct FindOptions {
    bool any_phase = false;
    bool same_orientation = false;
};

struct Occurrence {
    life_rect bounding_box;
    std::uint64_t phase;
    Orientation orientation;

    explicit Occurrence(const life_occurrence &it)
        : bounding_box(it.bounding_box), phase(it.phase), orientation(Orientation{it.orientation}) {}
};

/// What a Painter shows, as for life_painter_set_view.
struct View {
    std::int64_t x = 0, y = 0;
    std::uint32_t cell_size = 1, zoom = 0;
    bool wraps = false, has_gaps = false;
};

/// The colours and the view for Automaton::paint, and the ages of the cells that it has shown. It can
/// be moved but not copied.
class Painter {
public:
    Painter(std::uint32_t dead, std::uint32_t alive)
        : handle_(detail::create<life_painter>(life_painter_new, dead, alive)) {}

    /// The C handle. This object still owns it.
    life_painter *handle() noexcept { return handle_.get(); }

    void set_view(const View &view) {
        life_view_flags flags = 0;
        if (view.wraps) flags |= LIFE_VIEW_WRAP;
        if (view.has_gaps) flags |= LIFE_VIEW_GAPS;
        detail::check(life_painter_set_view(handle(), view.x, view.y, view.cell_size, view.zoom, flags));
    }
    void set_age(std::uint64_t generations, std::uint32_t newborn) {
        detail::check(life_painter_set_age(handle(), generations, newborn));
    }
    void set_trail(std::uint64_t generations, std::uint32_t colour) {
        detail::check(life_painter_set_trail(handle(), generations, colour));
    }
    void set_colours(const std::array<std::uint32_t, LIFE_PAINTER_COLOURS> &colours) {
        detail::check(life_painter_set_colours(handle(), colours.data()));
    }
    void forget() { detail::check(life_painter_forget(handle())); }

private:
    detail::Owned<life_painter> handle_;
};

/// A board or the unbounded plane, with its rule, generation and history.
///
/// It can be moved, and copied only by clone(); once moved from, its methods throw with
/// LIFE_ERROR_NULL. One thread at a time may use it, even through const methods.
class Automaton {
public:
    /// An empty plane, or an empty board if the rule names one, as "Life:T80,60" does.
    explicit Automaton(const std::string &rule = "Life")
        : Automaton(detail::create<life_automaton>(life_automaton_new, detail::c_str(rule))) {}

    /// An empty board, with cell (0, 0) at its top left.
    Automaton(std::size_t cols, std::size_t rows, Edges edges = Edges::Torus,
              const std::string &rule = "Life")
        : Automaton(detail::create<life_automaton>(life_automaton_new_board, cols, rows,
                                                   detail::number(edges), detail::c_str(rule))) {}

    /// A built-in pattern such as "glider", an apgcode or a soup, on the plane.
    static Automaton builtin(const std::string &name) {
        return make(life_automaton_new_builtin, detail::c_str(name));
    }
    static Automaton random(std::size_t cols, std::size_t rows, double density, std::uint64_t seed,
                            Edges edges = Edges::Torus, const std::string &rule = "Life") {
        return make(life_automaton_new_random, cols, rows, detail::number(edges),
                    detail::c_str(rule), density, seed);
    }
    static Automaton from_cells(const std::uint8_t *cells, std::size_t cols, std::size_t rows,
                                Edges edges = Edges::Torus, const std::string &rule = "Life") {
        return make(life_automaton_new_cells, cells, cols, rows, detail::number(edges),
                    detail::c_str(rule));
    }
    Automaton clone() const { return make(life_automaton_new_copy, handle()); }

    /// The C handle. This object still owns it.
    life_automaton *handle() noexcept { return handle_.get(); }
    const life_automaton *handle() const noexcept { return handle_.get(); }

    // Files.

    void load(const std::string &path, Load grid = Load::Auto) {
        call(life_automaton_load, detail::c_str(path), detail::number(grid));
    }
    void load_bytes(std::string_view bytes, Load grid = Load::Auto) {
        call(life_automaton_load_bytes, bytes.data(), bytes.size(), detail::number(grid));
    }
    void set_read_option(const std::string &name, const std::string &value) {
        call(life_automaton_set_read_option, detail::c_str(name), detail::c_str(value));
    }
    std::string warnings() const { return ask_text(life_automaton_warnings); }
    bool convert_b0() { return ask<bool>(life_automaton_convert_b0); }

    void save(const std::string &path, Format format = Format::Auto) const {
        call(life_automaton_save, detail::c_str(path), detail::number(format));
    }
    std::string save_bytes(Format format = Format::Auto) const {
        char *bytes = nullptr;
        const auto size = ask<std::size_t>(life_automaton_save_bytes, detail::number(format), &bytes);
        return std::string(detail::Owned<char>(bytes).get(), size);
    }
    std::string save_beside(const std::string &path) const {
        return ask_text(life_automaton_save_beside, detail::c_str(path));
    }
    std::vector<std::string> dropped_by(Format format) const {
        return detail::lines(ask_text(life_automaton_dropped_by, detail::number(format)));
    }
    std::vector<std::string> warnings_for(Format format) const {
        return detail::lines(ask_text(life_automaton_warnings_for, detail::number(format)));
    }

    // Reading the state.

    Grid grid() const {
        const auto it = ask<life_grid>(life_automaton_grid);
        return {it.cols, it.rows, Edges{it.edges}};
    }
    std::string grid_suffix() const { return ask_text(life_automaton_grid_suffix); }
    std::string rule() const { return ask_text(life_automaton_rule); }
    std::uint64_t generation() const { return ask<std::uint64_t>(life_automaton_generation); }
    std::uint64_t population() const { return ask<std::uint64_t>(life_automaton_population); }
    life_rect bounding_box() const { return ask<life_rect>(life_automaton_bounding_box); }
    bool get(std::int64_t x, std::int64_t y) const { return ask<bool>(life_automaton_get, x, y); }
    /// The same as get(), but returns a Cell.
    Cell cell(std::int64_t x, std::int64_t y) const { return get(x, y) ? Cell::Alive : Cell::Dead; }
    std::string text() const { return ask_text(life_automaton_text); }
    std::vector<life_point> live_cells() const {
        std::vector<life_point> cells(static_cast<std::size_t>(population()));
        cells.resize(ask<std::size_t>(life_automaton_live_cells, cells.data(), cells.size()));
        return cells;
    }
    void read_window(std::int64_t x, std::int64_t y, std::size_t cols, std::size_t rows,
                     std::uint32_t zoom, std::uint8_t *pixels) const {
        call(life_automaton_read_window, x, y, cols, rows, zoom, pixels);
    }
    void read_window_strided(std::int64_t x, std::int64_t y, std::size_t cols, std::size_t rows,
                             std::uint32_t zoom, std::uint8_t *pixels, std::size_t stride) const {
        call(life_automaton_read_window_strided, x, y, cols, rows, zoom, pixels, stride);
    }
    std::vector<std::uint8_t> read_window(std::int64_t x, std::int64_t y, std::size_t cols,
                                          std::size_t rows, std::uint32_t zoom = 0) const {
        if (rows && cols > SIZE_MAX / rows) detail::check(LIFE_ERROR_SIZE);
        std::vector<std::uint8_t> pixels(cols * rows);
        read_window(x, y, cols, rows, zoom, pixels.data());
        return pixels;
    }
    /// Pixels are std::uint32_t or std::uint8_t. `pitch` is in bytes, and 0 stands for no padding.
    template <class Pixel>
    void paint(Painter &painter, Pixel *pixels, std::size_t width, std::size_t height,
               std::size_t pitch = 0) const {
        static_assert(sizeof(Pixel) == 1 || sizeof(Pixel) == 4, "a pixel has 8 or 32 bits");
        call(life_automaton_paint, painter.handle(), pixels, width, height,
             pitch ? pitch : width * sizeof(Pixel), std::uint32_t{8 * sizeof(Pixel)});
    }

    friend bool operator==(const Automaton &a, const Automaton &b) {
        return a.ask<bool>(life_automaton_equals, b.handle());
    }
    friend bool operator!=(const Automaton &a, const Automaton &b) { return !(a == b); }
    friend std::ostream &operator<<(std::ostream &out, const Automaton &it) { return out << it.text(); }

    // Edits.

    void set(std::int64_t x, std::int64_t y, bool alive = true) {
        call(life_automaton_set, x, y, alive);
    }
    /// The same as set(), but takes a Cell.
    void set_cell(std::int64_t x, std::int64_t y, Cell cell) { set(x, y, cell != Cell::Dead); }
    bool toggle(std::int64_t x, std::int64_t y) { return ask<bool>(life_automaton_toggle, x, y); }
    void set_cells(const std::vector<life_point> &cells, Cell cell = Cell::Alive) {
        call(life_automaton_set_cells, cells.data(), cells.size(), cell != Cell::Dead);
    }
    void write_window(std::int64_t x, std::int64_t y, std::size_t cols, std::size_t rows,
                      const std::uint8_t *cells, std::size_t stride) {
        call(life_automaton_write_window, x, y, cols, rows, cells, stride);
    }
    void clear() { call(life_automaton_clear); }
    void randomize(double density, std::uint64_t seed) {
        call(life_automaton_randomize, density, seed);
    }
    void set_rule(const std::string &rule) { call(life_automaton_set_rule, detail::c_str(rule)); }
    void paste(const Automaton &source, std::int64_t x, std::int64_t y,
               Orientation orientation = Orientation::Identity) {
        call(life_automaton_paste, source.handle(), x, y, detail::number(orientation));
    }
    void paste_bytes(std::string_view bytes, std::int64_t x, std::int64_t y,
                     Orientation orientation = Orientation::Identity) {
        call(life_automaton_paste_bytes, bytes.data(), bytes.size(), x, y,
             detail::number(orientation));
    }
    void paste_random(life_rect rect, double density, std::uint64_t seed) {
        call(life_automaton_paste_random, rect.x, rect.y, rect.cols, rect.rows, density, seed);
    }

    // Advancing and going back.

    void step() { call(life_automaton_step); }
    void advance(std::uint64_t generations) { call(life_automaton_advance, generations); }
    void begin_group() { call(life_automaton_begin_group); }
    void end_group() { call(life_automaton_end_group); }
    bool undo() { return ask<bool>(life_automaton_undo); }
    bool redo() { return ask<bool>(life_automaton_redo); }
    void rewind_to(std::uint64_t generation) { call(life_automaton_rewind_to, generation); }
    std::uint64_t earliest_generation() const {
        return ask<std::uint64_t>(life_automaton_earliest_generation);
    }

    /// These two return nothing if nothing repeats within `limit` generations.
    std::optional<life_cycle> run_until_stable(std::uint64_t limit) {
        return if_found(ask<life_cycle>(life_automaton_run_until_stable, limit));
    }
    std::optional<life_cycle> find_cycle(std::uint64_t limit) {
        return if_found(ask<life_cycle>(life_automaton_find_cycle, limit));
    }

    // Objects.

    Census census() const { return Census(ask_owned<life_census>(life_automaton_census).get()); }
    Identification identify(std::uint64_t limit = LIFE_IDENTIFY_DEFAULT_LIMIT) const {
        return Identification(*ask_owned<life_identification>(life_automaton_identify, limit));
    }
    std::vector<Occurrence> find(const Automaton &needle, FindOptions options = {}) const {
        life_find_flags flags = 0;
        if (options.any_phase) flags |= LIFE_FIND_ANY_PHASE;
        if (options.same_orientation) flags |= LIFE_FIND_SAME_ORIENTATION;
        const auto list = ask_owned<life_occurrences>(life_automaton_find, needle.handle(), flags);
        std::vector<Occurrence> found;
        for (std::size_t i = 0; i < life_occurrences_count(list.get()); i++)
            found.emplace_back(*life_occurrences_get(list.get(), i));
        return found;
    }

    // Resources.

    void set_threads(std::size_t threads) { call(life_automaton_set_threads, threads); }
    void set_memory_limit(std::size_t bytes) { call(life_automaton_set_memory_limit, bytes); }
    void set_board_limit(std::size_t bytes) { call(life_automaton_set_board_limit, bytes); }
    void set_history_budget(std::size_t bytes) { call(life_automaton_set_history_budget, bytes); }
    /// An empty function turns the reports off.
    void set_progress(Progress progress) {
        auto adapter = std::make_unique<detail::ProgressAdapter>();
        adapter->progress = std::move(progress);
        call(life_automaton_set_progress, adapter->callback(), adapter.get());
        progress_ = std::move(adapter);
    }

private:
    explicit Automaton(detail::Owned<life_automaton> handle) : handle_(std::move(handle)) {}

    template <class Function, class... Args>
    static Automaton make(Function function, Args... args) {
        return Automaton(detail::create<life_automaton>(function, args...));
    }

    /// Calls a C function on the handle, and throws if it fails.
    template <class Function, class... Args>
    void call(Function function, Args... args) const {
        life_automaton *automaton = handle_.get();
        if (!automaton) throw Error(LIFE_ERROR_NULL, "the automaton has been moved from");
        const life_status status = function(automaton, args...);
        if (progress_) progress_->rethrow();
        if (status)
            throw Error(status, life_automaton_error(automaton),
                        life_automaton_error_line(automaton), life_automaton_error_column(automaton));
    }

    /// Like call(), for a function whose last parameter is its output, which is returned.
    template <class Output, class Function, class... Args>
    Output ask(Function function, Args... args) const {
        Output output{};
        call(function, args..., &output);
        return output;
    }

    template <class Output, class Function, class... Args>
    detail::Owned<Output> ask_owned(Function function, Args... args) const {
        return detail::Owned<Output>(ask<Output *>(function, args...));
    }

    template <class Function, class... Args>
    std::string ask_text(Function function, Args... args) const {
        return ask_owned<char>(function, args...).get();
    }

    static std::optional<life_cycle> if_found(life_cycle cycle) {
        return cycle.period == 0 ? std::nullopt : std::make_optional(cycle);
    }

    detail::Owned<life_automaton> handle_;
    /// On the heap, since C keeps its address while this object may move.
    std::unique_ptr<detail::ProgressAdapter> progress_;
};

/// How often a search found an object or an outcome, and the numbers of the first soups that had it.
struct Finds {
    std::uint64_t count;
    std::vector<std::uint64_t> soups;

    explicit Finds(const life_finds &it) : count(it.count), soups(it.soups, it.soups + it.listed) {}
};

struct ObjectTotal : Finds {
    std::string apgcode, name;

    explicit ObjectTotal(const life_object_total &it)
        : Finds(it.finds), apgcode(it.apgcode), name(detail::or_empty(it.name)) {}
};

/// A search of Catagolue's soups, and the totals of those that it has run. Like an Automaton, it
/// can be moved but not copied.
class Search {
public:
    explicit Search(const std::string &seed, const std::string &symmetry = "C1",
                    const std::string &rule = "Life")
        : handle_(detail::create<life_search>(life_search_new, detail::c_str(seed),
                                              detail::c_str(symmetry), detail::c_str(rule))) {}

    void set_threads(std::size_t threads) { check(life_search_set_threads(handle_.get(), threads)); }
    void run(std::uint64_t first, std::uint64_t count, Progress progress = {}) {
        detail::ProgressAdapter adapter{std::move(progress), {}};
        const life_status status =
            life_search_run(handle_.get(), first, count, adapter.callback(), &adapter);
        adapter.rethrow();
        check(status);
    }
    void merge(const Search &other) { check(life_search_merge(handle_.get(), other.handle_.get())); }

    std::uint64_t soups() const {
        std::uint64_t count = 0;
        check(life_search_soups(handle_.get(), &count));
        return count;
    }
    std::string soup_id(std::uint64_t soup) const {
        char *id = nullptr;
        check(life_search_soup_id(handle_.get(), soup, &id));
        return detail::Owned<char>(id).get();
    }
    std::vector<life_soup_range> ranges() const {
        return detail::collect<life_soup_range>(life_search_range, checked_handle());
    }
    std::vector<ObjectTotal> objects() const {
        return detail::collect<ObjectTotal>(life_search_object, checked_handle());
    }
    std::vector<life_long_lived> longest_lived() const {
        return detail::collect<life_long_lived>(life_search_longest_lived, checked_handle());
    }
    Finds growing() const { return Finds(*life_search_growing(checked_handle())); }
    Finds unsettled() const { return Finds(*life_search_unsettled(checked_handle())); }

private:
    void check(life_status status) const {
        if (!handle_) throw Error(LIFE_ERROR_NULL, "the search has been moved from");
        if (status) throw Error(status, life_search_error(handle_.get()));
    }

    /// The functions that return a pointer cannot report that the search is running or has been moved
    /// from. soups() throws in both cases.
    const life_search *checked_handle() const {
        soups();
        return handle_.get();
    }

    detail::Owned<life_search> handle_;
};

}  // namespace torus_life

#endif  // C++17
#endif  // LIFE_HPP
