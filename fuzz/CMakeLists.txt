# The library that users link their harnesses with. It shows only its own interface, so the toml++,
# nlohmann_json and tree-sitter inside it never meet those of the code under test.
add_library(fuzzd_harness SHARED harness/harness.cc)
target_include_directories(fuzzd_harness PUBLIC harness/include)
target_link_libraries(fuzzd_harness PRIVATE fuzzd_lanes)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/harness/exports.map)
target_link_options(fuzzd_harness PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed)
set_target_properties(fuzzd_harness PROPERTIES LINK_DEPENDS ${exports}
                                               LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
add_dependencies(fuzzd_harness grammars)

# The build tree is laid out like a prefix, so one package file serves both.
set(package ${PROJECT_BINARY_DIR}/lib/cmake/fuzzd)
configure_file(harness/fuzzdConfig.cmake ${package}/fuzzdConfig.cmake COPYONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${package}/fuzzdConfigVersion.cmake COMPATIBILITY SameMinorVersion)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/harness/include ${PROJECT_BINARY_DIR}/include SYMBOLIC)

# The examples are a project of their own. This gives the linter their compile commands.
add_library(fuzzd_examples OBJECT EXCLUDE_FROM_ALL examples/nlohmann_json.cc examples/tomlplusplus.cc)
target_link_libraries(fuzzd_examples PRIVATE fuzzd_options fuzzd_harness)
target_compile_definitions(fuzzd_examples PRIVATE FUZZD_DATA="${FUZZD_SHARE}")

add_library(fuzzd_parsers STATIC EXCLUDE_FROM_ALL parsers/parsers.cc)
target_compile_options(fuzzd_parsers PRIVATE -O0)
target_link_libraries(fuzzd_parsers PUBLIC fuzzd_config)
add_dependencies(fuzzd_parsers grammars)

# One libFuzzer binary for each folder of seeds: parsers/seeds/label makes fuzz_label.
if(FUZZD_FUZZERS)
  add_custom_target(fuzzers)
  file(GLOB parsers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/parsers/seeds parsers/seeds/*)
  foreach(name ${parsers})
    add_executable(fuzz_${name} EXCLUDE_FROM_ALL parsers/main.cc)
    target_compile_definitions(fuzz_${name} PRIVATE FUZZD_PARSER="${name}" FUZZD_DATA="${FUZZD_SHARE}")
    target_link_libraries(fuzz_${name} PRIVATE fuzzd_parsers)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers fuzz_${name})
  endforeach()
endif()
