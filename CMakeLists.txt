cmake_minimum_required(VERSION 3.22)
project(fuzzd VERSION 0.1.0 LANGUAGES C CXX)

option(FUZZD_TESTS "Build the tests" OFF)
option(FUZZD_FUZZERS "Instrument the code, and offer libFuzzer binaries of its parsers" OFF)
option(FUZZD_UNITY "Compile each folder as one unit, with precompiled headers" ON)
set(FUZZD_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The harness library is a shared object that is made of the same static libraries as the programs.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE)
  # With a base folder, a second checkout reuses what it can of the first one's objects.
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
                                CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_C_COMPILER_LAUNCHER})
endif()

find_package(Threads REQUIRED)
find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(cereal REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(git2 REQUIRED IMPORTED_TARGET libgit2)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl)
pkg_check_modules(archive REQUIRED IMPORTED_TARGET libarchive)
pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET libfyaml)
pkg_check_modules(cmark REQUIRED IMPORTED_TARGET libcmark-gfm)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
find_path(TOMLPLUSPLUS_INCLUDE toml++/toml.h REQUIRED)

include(cmake/share.cmake)
include(cmake/grammars.cmake)

if(FUZZD_FUZZERS)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    message(FATAL_ERROR "FUZZD_FUZZERS needs clang. Use a new build folder, and CC=clang-19 CXX=clang++-19.")
  endif()
  set(FUZZD_SANITIZE fuzzer-no-link,address,undefined)
endif()
if(FUZZD_SANITIZE)
  # toml++ casts a float's logarithm to guess its width, which at worst moves a line break.
  set(sanitizers -fsanitize=${FUZZD_SANITIZE} -fno-sanitize=float-cast-overflow
                 -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

add_library(fuzzd_options INTERFACE)
target_include_directories(fuzzd_options INTERFACE ${PROJECT_SOURCE_DIR})
target_compile_options(fuzzd_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers)
# Precompiled headers fit only code that has the same, and CMake would give programs -fPIE.
target_compile_options(fuzzd_options INTERFACE -pthread -fPIC)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # g++ 12 raises these inside std::string and Abseil.
  target_compile_options(fuzzd_options INTERFACE -Wno-restrict -Wno-maybe-uninitialized)
  # It takes each source of a united folder for a header.
  target_compile_options(fuzzd_options INTERFACE -Wno-subobject-linkage)
endif()

# The headers that nearly every folder uses are compiled once.
file(CONFIGURE OUTPUT generated/empty.cc CONTENT "")
add_library(fuzzd_headers OBJECT ${PROJECT_BINARY_DIR}/generated/empty.cc)
target_link_libraries(fuzzd_headers PUBLIC fuzzd_options fmt::fmt)
target_precompile_headers(fuzzd_headers PRIVATE
  <algorithm> <chrono> <condition_variable> <deque> <filesystem> <functional> <map> <memory> <mutex>
  <optional> <random> <set> <span> <sstream> <string> <thread> <unordered_map> <variant> <vector>
  <absl/container/flat_hash_map.h> <absl/container/inlined_vector.h> <fmt/core.h> <nlohmann/json.hpp>)

# Compiles a target's sources as one unit, so that the templates that they share are compiled once.
# Names in anonymous namespaces must therefore be unique within a folder. It must not be compiled
# with -O0, which the precompiled headers do not fit.
function(fuzzd_unite target)
  if(NOT FUZZD_UNITY)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  target_precompile_headers(${target} REUSE_FROM fuzzd_headers)
endfunction()

# One library per folder: fuzzd_library(service/store DEPS...) makes fuzzd_store.
function(fuzzd_library folder)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cc)
  add_library(fuzzd_${name} STATIC ${sources})
  target_link_libraries(fuzzd_${name} PUBLIC fuzzd_options ${ARGN})
  fuzzd_unite(fuzzd_${name})
endfunction()

add_subdirectory(generators)
add_subdirectory(service)
add_subdirectory(fuzz)
include(cmake/install.cmake)
if(FUZZD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
