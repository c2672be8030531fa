fuzzd_library(service/system fuzzd_base PkgConfig::git2 Threads::Threads)
fuzzd_library(service/target fuzzd_system fuzzd_lanes ${CMAKE_DL_LIBS})
fuzzd_library(service/oracle fuzzd_target nlohmann_json::nlohmann_json)
fuzzd_library(service/shrink fuzzd_oracle)

include(${PROJECT_SOURCE_DIR}/cmake/migrations.cmake)
fuzzd_library(service/store fuzzd_oracle SQLiteCpp SQLite::SQLite3)
target_include_directories(fuzzd_store PRIVATE ${PROJECT_BINARY_DIR})
fuzzd_library(service/sweep fuzzd_store)
