find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program per folder: fuzzd_tests(generators DEPS...) makes generators_test from every .cc file
# under tests/generators.
function(fuzzd_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${folder}_test ${sources})
  # Optimising the test macros takes longer than running them.
  target_compile_options(${folder}_test PRIVATE -Og)
  target_link_libraries(${folder}_test PRIVATE GTest::gmock_main rapidcheck ${ARGN})
  add_dependencies(${folder}_test grammars)
  fuzzd_unite(${folder}_test)
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600)
endfunction()

fuzzd_tests(generators fuzzd_lanes)
fuzzd_tests(service fuzzd_daemon fuzzd_learn)

file(GLOB planted_sources CONFIGURE_DEPENDS planted/*.cc)
add_executable(planted ${planted_sources})
target_link_libraries(planted PRIVATE fuzzd_options)
# The tests start it many thousands of times, and loading the library is most of a start.
target_link_options(planted PRIVATE -static-libstdc++ -static-libgcc -fno-sanitize=all)
# It crashes on purpose, and runs under a memory limit.
target_compile_options(planted PRIVATE -fno-sanitize=all)

add_executable(replay_parsers ${PROJECT_SOURCE_DIR}/fuzz/parsers/main.cc)
target_compile_options(replay_parsers PRIVATE -O0)
target_link_libraries(replay_parsers PRIVATE fuzzd_parsers)
add_test(NAME parsers COMMAND replay_parsers ${PROJECT_SOURCE_DIR}/fuzz/parsers/seeds)
set_tests_properties(parsers PROPERTIES TIMEOUT 600)

add_executable(hollow_worker bench/hollow_worker.cc)
target_link_libraries(hollow_worker PRIVATE fuzzd_fleet)

# The cli tests write JUnit XML here, for the `promises` suite of conformance/fuzzd.toml. CTest
# empties it before any of them runs, so that a test that is removed or left out keeps no result.
set(junit ${PROJECT_BINARY_DIR}/junit)
add_test(NAME clear_junit COMMAND sh -c [[rm -rf "$0" && mkdir "$0"]] ${junit})
set_tests_properties(clear_junit PROPERTIES FIXTURES_SETUP junit)

# One test for each cli/*_test.py. To run a part: /usr/bin/python3 tests/cli/pins_test.py -k prune
# The system's Python sees the modules that deploy/setup.sh installs, whichever is first on PATH.
find_program(FUZZD_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB cli_tests CONFIGURE_DEPENDS cli/*_test.py)
foreach(file ${cli_tests})
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME cli.${name}
           COMMAND ${FUZZD_TEST_PYTHON} -B -m xmlrunner discover --output-file ${junit}/${name}.xml
                   --start-directory ${CMAKE_CURRENT_SOURCE_DIR}/cli --pattern ${name}.py)
  set_tests_properties(cli.${name} PROPERTIES TIMEOUT 600 FIXTURES_REQUIRED junit
                       ENVIRONMENT FUZZD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()

# From the top of the tree, `prettier` is the release that package-lock.json names.
add_test(NAME conformance.guide
         COMMAND fuzzctl conform --config tests/conformance/fuzzd.toml --suite guide
                 -o ${PROJECT_BINARY_DIR}/conform/guide
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(conformance.guide PROPERTIES TIMEOUT 600
                     ENVIRONMENT_MODIFICATION GITHUB_STEP_SUMMARY=unset:)

add_test(NAME browser COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/browser/dashboard.test.js)
set_tests_properties(browser PROPERTIES TIMEOUT 600
                     ENVIRONMENT FUZZD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
foreach(name conformance fleet health links reach replay triage)
  add_test(NAME browser.${name}
           COMMAND node --test ${CMAKE_CURRENT_SOURCE_DIR}/browser/${name}.test.js)
  set_tests_properties(browser.${name} PROPERTIES TIMEOUT 600
                       ENVIRONMENT FUZZD_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endforeach()
