find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# One program per folder: fuzzd_tests(generators DEPS...) makes generators_test from every .cc file
# under tests/generators.
function(fuzzd_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${folder}_test ${sources})
  # Optimising the test macros takes longer than running them.
  target_compile_options(${folder}_test PRIVATE -O0)
  target_link_libraries(${folder}_test PRIVATE GTest::gmock_main rapidcheck ${ARGN})
  add_dependencies(${folder}_test grammars)
  gtest_discover_tests(${folder}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                       PROPERTIES TIMEOUT 600)
endfunction()

fuzzd_tests(generators fuzzd_target)
