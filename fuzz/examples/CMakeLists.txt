# CXX=clang++-19 cmake -S . -B /tmp/harnesses -DCMAKE_PREFIX_PATH=<fuzzd's prefix or build folder>
cmake_minimum_required(VERSION 3.22)
project(fuzzd_examples CXX)

find_package(fuzzd REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(TOMLPLUSPLUS_INCLUDE toml++/toml.h REQUIRED)

set(SANITIZERS fuzzer,address CACHE STRING "What -fsanitize is given")
# Assertions stay on in any build type. Line tables are enough for stacks, and quick to read.
add_compile_options(-fsanitize=${SANITIZERS} -UNDEBUG -gline-tables-only)
add_link_options(-fsanitize=${SANITIZERS})

add_executable(fuzz_toml tomlplusplus.cc)
target_include_directories(fuzz_toml SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE})
target_link_libraries(fuzz_toml PRIVATE fuzzd::harness)

add_executable(fuzz_json nlohmann_json.cc)
target_link_libraries(fuzz_json PRIVATE fuzzd::harness nlohmann_json::nlohmann_json)
