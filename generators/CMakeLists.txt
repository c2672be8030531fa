fuzzd_library(generators/base fmt::fmt OpenSSL::Crypto PkgConfig::re2 PkgConfig::xxhash absl::strings
              absl::time absl::flat_hash_map absl::flat_hash_set absl::inlined_vector)
target_include_directories(fuzzd_base SYSTEM PRIVATE ${TOMLPLUSPLUS_INCLUDE})
fuzzd_library(generators/syntax fuzzd_base tree_sitter)
fuzzd_library(generators/probe fuzzd_syntax)
fuzzd_library(generators/comments fuzzd_probe)
fuzzd_library(generators/whitespace fuzzd_probe)
fuzzd_library(generators/lanes fuzzd_comments fuzzd_whitespace)
