// Hashes that are the same on every machine and in every release, so that they may be stored.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace fuzzd {

// In lower-case hexadecimal.
std::string Sha256(std::string_view bytes);
// Hashes the pieces that `next` returns, up to the first empty one.
std::string Sha256OfPieces(const std::function<std::string_view()>& next);

// Fast, and not meant to withstand an adversary.
uint64_t Hash64(std::string_view bytes, uint64_t seed = 0);
uint64_t Mix(uint64_t a, uint64_t b);

}  // namespace fuzzd
