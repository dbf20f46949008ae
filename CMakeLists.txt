# add_subdirectory and FetchContent give life::life, the shared library, and life::static. They need
# Cargo, GNU Make and binutils. To install the libraries instead, see the Makefile.
cmake_minimum_required(VERSION 3.15...3.31)

file(STRINGS include/life_core.h version REGEX "^#define LIFE_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(life VERSION ${version} LANGUAGES C)

if(WIN32 OR CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "life builds through CMake only on Unix, and for the same system. "
    "Otherwise run cargo build --release --package torus-life-capi --target TARGET, and link that.")
endif()
find_program(LIFE_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
find_program(LIFE_MAKE NAMES gmake make)
if(NOT LIFE_CARGO OR NOT LIFE_MAKE)
  message(FATAL_ERROR "life needs Rust's cargo (https://rustup.rs) and GNU Make")
endif()
set(LIFE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds life")

if(APPLE)
  set(shared liblife.${PROJECT_VERSION}.dylib)
  set(load_name @rpath/liblife.${PROJECT_VERSION_MAJOR}.dylib)
  set(system_libs iconv)
else()
  set(shared liblife.so.${PROJECT_VERSION})
  set(load_name liblife.so.${PROJECT_VERSION_MAJOR})
  set(system_libs pthread dl m)
endif()

# The Makefile turns Cargo's archive into libraries that export only our functions. It runs on copies
# of its files, by relative paths, because Make cannot handle a path with a space in it.
set(stage "${PROJECT_BINARY_DIR}/stage")
foreach(file Makefile include/life_core.h include/life.h)
  configure_file(${file} "${stage}/${file}" COPYONLY)
endforeach()
# The flags of a make that runs this build must not reach the inner one.
set(without_make_flags "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS --unset=MFLAGS)
add_custom_target(life_build
  COMMAND ${without_make_flags} "${LIFE_CARGO}" build --release --locked --package torus-life-capi
    --target-dir "${LIFE_CARGO_TARGET_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different
    "${LIFE_CARGO_TARGET_DIR}/release/liblife.a" "${stage}/rust.a"
  COMMAND ${without_make_flags} "${LIFE_CARGO}" rustc --profile freestanding --locked --package torus-life-capi
    --no-default-features --crate-type staticlib --target-dir "${LIFE_CARGO_TARGET_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy_if_different
    "${LIFE_CARGO_TARGET_DIR}/freestanding/liblife.a" "${stage}/freestanding.a"
  COMMAND ${without_make_flags} "${LIFE_MAKE}" -s -C "${stage}" "CC=${CMAKE_C_COMPILER}"
    CARGO=true RUST_ARCHIVE=rust.a FREESTANDING_ARCHIVE=freestanding.a BUILD=lib
  BYPRODUCTS "${stage}/lib/liblife.a" "${stage}/lib/${shared}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building life with Cargo"
  USES_TERMINAL VERBATIM)

add_library(life::life SHARED IMPORTED GLOBAL)
set_target_properties(life::life PROPERTIES
  IMPORTED_LOCATION "${stage}/lib/${shared}"
  IMPORTED_SONAME "${load_name}")

add_library(life::static STATIC IMPORTED GLOBAL)
set_target_properties(life::static PROPERTIES
  IMPORTED_LOCATION "${stage}/lib/liblife.a"
  INTERFACE_LINK_LIBRARIES "${system_libs}")

foreach(library life::life life::static)
  target_include_directories(${library} INTERFACE "${PROJECT_SOURCE_DIR}/include")
  add_dependencies(${library} life_build)
endforeach()

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  add_custom_target(life_all ALL DEPENDS life_build)
endif()
