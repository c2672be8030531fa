#include "generators/base/hash.h"

#include <absl/strings/escaping.h>
#include <openssl/evp.h>
#include <openssl/sha.h>
#include <xxhash.h>

#include <memory>
#include <utility>

namespace fuzzd {

std::string Sha256OfPieces(const std::function<std::string_view()>& next) {
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                        EVP_MD_CTX_free);
  EVP_DigestInit_ex(context.get(), EVP_sha256(), nullptr);
  for (std::string_view piece = next(); !piece.empty(); piece = next()) {
    EVP_DigestUpdate(context.get(), piece.data(), piece.size());
  }
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  EVP_DigestFinal_ex(context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr);
  return absl::BytesToHexString(digest);
}

std::string Sha256(std::string_view bytes) {
  return Sha256OfPieces([&bytes] { return std::exchange(bytes, {}); });
}

uint64_t Hash64(std::string_view bytes, uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

uint64_t Mix(uint64_t a, uint64_t b) {
  uint64_t x = (a ^ (a >> 29)) * 0x9E3779B97F4A7C15 + b;
  x = (x ^ (x >> 32)) * 0xD6E8FEB86659FD93;
  return x ^ (x >> 31);
}

}  // namespace fuzzd
