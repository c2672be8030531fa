fuzzd_library(service/system fuzzd_generators PkgConfig::git2 PkgConfig::curl PkgConfig::archive
              Threads::Threads nlohmann_json::nlohmann_json)
file(GLOB_RECURSE digested CONFIGURE_DEPENDS *.cc *.h ../generators/*.cc ../generators/*.h)
set(digest ${PROJECT_BINARY_DIR}/generated/source_digest.inc)
add_custom_command(OUTPUT ${digest} DEPENDS ${digested} VERBATIM
                   COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${digest}
                           -P ${PROJECT_SOURCE_DIR}/cmake/source_digest.cmake)
target_sources(fuzzd_system PRIVATE ${digest})
set_source_files_properties(system/source_digest.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            INCLUDE_DIRECTORIES ${PROJECT_BINARY_DIR})
fuzzd_library(service/target fuzzd_system  ${CMAKE_DL_LIBS})
fuzzd_library(service/coverage fuzzd_target)
fuzzd_library(service/oracle fuzzd_coverage)
fuzzd_library(service/lanes fuzzd_oracle )
fuzzd_library(service/reduce fuzzd_oracle)

include(${PROJECT_SOURCE_DIR}/cmake/migrations.cmake)
fuzzd_library(service/store fuzzd_lanes SQLiteCpp SQLite::SQLite3 PkgConfig::utf8proc)
target_include_directories(fuzzd_store PRIVATE ${PROJECT_BINARY_DIR})
fuzzd_library(service/finding fuzzd_store fuzzd_reduce)
fuzzd_library(service/run fuzzd_finding)
fuzzd_library(service/fleet fuzzd_run PkgConfig::nats OpenSSL::SSL cereal::cereal)
target_compile_definitions(fuzzd_fleet PUBLIC FUZZD_VERSION="${PROJECT_VERSION}")
fuzzd_library(service/conformance fuzzd_oracle PkgConfig::yaml PkgConfig::cmark PkgConfig::pugixml)
fuzzd_library(service/config fuzzd_fleet fuzzd_conformance)
fuzzd_library(service/report fuzzd_config PkgConfig::utf8proc PkgConfig::zlib)
fuzzd_library(service/compare fuzzd_report)
fuzzd_library(service/learn fuzzd_config)
fuzzd_library(service/daemon fuzzd_report)
fuzzd_library(service/api fuzzd_daemon)

# A program is a folder too.
function(fuzzd_program name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE fuzzd_api CLI11::CLI11 ${ARGN})
  add_dependencies(${name} grammars)
  fuzzd_unite(${name})
endfunction()
fuzzd_program(fuzzctl cli fuzzd_compare fuzzd_learn)
fuzzd_program(fuzzd http PkgConfig::httplib OpenSSL::Crypto)

# No probe passes through these, and their libraries' templates are slow to optimise.
foreach(cold fuzzctl fuzzd fuzzd_compare fuzzd_config fuzzd_conformance fuzzd_daemon)
  target_compile_options(${cold} PRIVATE -Og)
endforeach()
# These mostly wait for processes, files, the database or the network.
foreach(warm fuzzd_api fuzzd_finding fuzzd_fleet fuzzd_learn fuzzd_report fuzzd_run fuzzd_store fuzzd_system)
  target_compile_options(${warm} PRIVATE -O1)
endforeach()

add_library(fork_server MODULE preload/fork_server.cc)
target_link_libraries(fork_server PRIVATE fuzzd_options)
# It is loaded into other people's programs, so it brings nothing along: no sanitizer, no libstdc++.
target_compile_options(fork_server PRIVATE -fno-exceptions -fno-sanitize=all)
target_link_options(fork_server PRIVATE -fno-sanitize=all LINKER:--as-needed)
set_target_properties(fork_server PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${FUZZD_SHARE})
add_dependencies(fuzzd_target fork_server)
