#include "generators/probe/label.h"

#include <absl/strings/numbers.h>
#include <absl/strings/str_join.h>
#include <fmt/core.h>
#include <re2/re2.h>

namespace fuzzd {

std::optional<Label> Label::Parse(std::string_view text) {
  // Paths may hold any of the separators, so the fields are anchored at the end.
  static const RE2 kLabel(R"((?s)(.+?)(?:~([0-9a-f]{8}))?\[([^\[\]]+)\]@(\d+(?:,\d+)*))",
                          RE2::Latin1);
  Label label;
  std::string offsets;
  if (!RE2::FullMatch(text, kLabel, &label.path, &label.hash, &label.kind, &offsets)) {
    return std::nullopt;
  }
  if (const size_t end = label.kind.find(';'); end != std::string::npos) {
    label.options = label.kind.substr(end + 1);
    label.kind.resize(end);
  }
  for (const std::string& offset : Split(offsets, ',')) {
    if (!absl::SimpleAtoi(offset, &label.offsets.emplace_back())) return std::nullopt;
  }
  return label;
}

std::string Label::ToString() const {
  return fmt::format("{}{}{}{}", path, hash.empty() ? "" : "~", hash, Suffix());
}

std::string Label::Suffix() const {
  return fmt::format("[{}{}{}]@{}", kind, options.empty() ? "" : ";", options,
                     absl::StrJoin(offsets, ","));
}

}  // namespace fuzzd
