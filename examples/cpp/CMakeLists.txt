# With the library installed (add -DCMAKE_PREFIX_PATH=PREFIX if CMake does not find it):
#
#     cmake -S examples/cpp -B target/console && cmake --build target/console
#     target/console/console
cmake_minimum_required(VERSION 3.15)
project(console LANGUAGES CXX)

option(LINK_STATIC "Link liblife.a instead of the shared library" OFF)

find_package(life 0.1 REQUIRED)

add_executable(console console.cpp)
target_compile_features(console PRIVATE cxx_std_17)
target_link_libraries(console PRIVATE $<IF:$<BOOL:${LINK_STATIC}>,life::static,life::life>)
