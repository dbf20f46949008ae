// A program of release 0.1.0 may take a method's address, as std::thread, std::bind and pybind11 do.
// An overload would break that, and so would another parameter, even one with a default.
#include <life.hpp>
#include <type_traits>

#include "../c/check.h"

using std::int64_t, std::uint64_t, std::string;
using torus_life::Automaton;

#define HAS_TYPE(method, ...) \
    static_assert(std::is_same_v<decltype(&Automaton::method), Method<__VA_ARGS__>>)

template <class Signature>
using Method = Signature Automaton::*;

static_assert(std::is_same_v<decltype(&Automaton::builtin), Automaton (*)(const string &)>);
HAS_TYPE(load, void(const string &, life_load));
HAS_TYPE(load_bytes, void(std::string_view, life_load));
HAS_TYPE(warnings, string() const);
HAS_TYPE(save, void(const string &, life_format) const);
HAS_TYPE(save_bytes, string(life_format) const);
HAS_TYPE(grid, life_grid() const);
HAS_TYPE(rule, string() const);
HAS_TYPE(generation, uint64_t() const);
HAS_TYPE(population, uint64_t() const);
HAS_TYPE(bounding_box, life_rect() const);
HAS_TYPE(get, bool(int64_t, int64_t) const);
HAS_TYPE(text, string() const);
HAS_TYPE(live_cells, std::vector<life_point>() const);
HAS_TYPE(set, void(int64_t, int64_t, bool));
HAS_TYPE(toggle, bool(int64_t, int64_t));
HAS_TYPE(clear, void());
HAS_TYPE(randomize, void(double, uint64_t));
HAS_TYPE(set_rule, void(const string &));
HAS_TYPE(paste, void(const Automaton &, int64_t, int64_t, life_orientation));
HAS_TYPE(step, void());
HAS_TYPE(advance, void(uint64_t));
HAS_TYPE(undo, bool());
HAS_TYPE(redo, bool());
HAS_TYPE(rewind_to, void(uint64_t));
HAS_TYPE(run_until_stable, std::optional<life_cycle>(uint64_t));

int main() {
    Automaton plane;
    const auto set = &Automaton::set;
    (plane.*set)(3, -4, true);
    CHECK(plane.get(3, -4));
}
