// The name of a probe: "lib/a.js~3f9c21d0[pair:block+line]@10,52". The hash may be left out.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/base/text.h"

namespace fuzzd {

inline constexpr size_t kLabelHashDigits = 8;

struct Label {
  std::string path;
  std::string hash;  // The first digits of the seed's SHA-256; empty in the short form.
  std::string kind;
  std::vector<ByteOffset> offsets;
  std::string options;  // Those that were varied, as in "[block;width=40,quotes=single]".

  static std::optional<Label> Parse(std::string_view text);
  std::string ToString() const;
  // The part that names the probe within its seed: "[pair:block+line]@10,52".
  std::string Suffix() const;

  bool operator==(const Label&) const = default;
};

}  // namespace fuzzd
