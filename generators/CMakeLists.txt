fuzzd_library(generators fmt::fmt OpenSSL::Crypto PkgConfig::re2 PkgConfig::xxhash absl::strings
              absl::time absl::flat_hash_map absl::flat_hash_set absl::inlined_vector tree_sitter
               nlohmann_json::nlohmann_json)
target_include_directories(fuzzd_generators SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE})
