#include "service/reduce/pattern.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include <algorithm>
#include "generators/base/error.h"
#include "generators/base/names.h"
#include "generators/base/regex.h"

namespace fuzzd {

constexpr std::array kScopeNames = {"symptom", "place", "shape"};
// NOLINTNEXTLINE(misc-use-internal-linkage): NameOf looks it up by its argument.
constexpr EnumNames NamesOf(Pattern::Scope /*any*/) { return {"scope", kScopeNames}; }

bool GapPlace::Covers(const GapPlace& other) const {
  return (left.empty() || left == other.left) && (right.empty() || right == other.right) &&
         (parent.empty() || parent == other.parent);
}

std::string GapPlace::Describe() const {
  if (!parent.empty()) return "under " + parent;
  if (left.empty()) return right.empty() ? "anywhere" : "before " + right;
  return right.empty() ? "after " + left : fmt::format("between {} and {}", left, right);
}

std::string Pattern::ToJson() const {
  nlohmann::ordered_json json = {{"text", text}, {"symptom", symptom}, {"scope", NameOf(scope)}};
  for (const Gap& gap : gaps) json["gaps"].push_back({gap.offset, gap.forms, gap.mark});
  if (!other_gaps.empty()) json["other_gaps"] = other_gaps;
  if (scope == Scope::kPlace) json["place"] = Strings{place.left, place.right, place.parent};
  if (core.size() > 0) json["core"] = {core.begin, core.end};
  if (!core_kind.empty()) json["core_kind"] = core_kind;
  for (const Span part : any) json["any"].push_back({part.begin, part.end});
  if (may_nest) json["may_nest"] = true;
  if (is_wide) json["is_wide"] = true;
  if (probe_is_loose) json["probe_is_loose"] = true;
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Pattern Pattern::FromJson(const std::string& json) {
  using Parsed = nlohmann::ordered_json;
  const auto span_of = [](const Parsed& pair) { return Span{pair.at(0), pair.at(1)}; };
  try {
    const Parsed parsed = Parsed::parse(json);
    Pattern pattern{.scope = ParseName<Scope>(parsed.at("scope").get<std::string>()),
                    .symptom = parsed.at("symptom"),
                    .other_gaps = parsed.value("other_gaps", std::vector<ByteOffset>()),
                    .core = span_of(parsed.value("core", Parsed{0, 0})),
                    .core_kind = parsed.value("core_kind", ""),
                    .may_nest = parsed.value("may_nest", false),
                    .is_wide = parsed.value("is_wide", false),
                    .probe_is_loose = parsed.value("probe_is_loose", false),
                    .text = parsed.at("text")};
    for (const Parsed& gap : parsed.value("gaps", Parsed::array()))
      pattern.gaps.push_back({gap.at(0), gap.at(1), gap.at(2)});
    for (const Parsed& part : parsed.value("any", Parsed::array()))
      pattern.any.push_back(span_of(part));
    if (pattern.scope == Scope::kPlace) {
      const Parsed& place = parsed.at("place");
      pattern.place = {place.at(0), place.at(1), place.at(2)};
    }
    return pattern;
  } catch (const Parsed::exception& error) {
    Fail("this is not a pattern that fuzzd wrote: {}", error.what());
  }
}

std::string SymptomOf(const Violation& violation) {
  // Whether damaged code still parses depends on what stands around it.
  if (violation.DamagesCode()) return "damage";
  const std::string detail = violation.TellingDetail();
  return std::string(NameOf(violation.oracle)) + (detail.empty() ? "" : ": " + detail);
}

std::string WithoutNumbers(const std::string& arg) {
  static const Regex kNumber(R"(\b\d+\b)");
  return kNumber.Replace(arg, "N");
}

bool HasArguments(const Strings& args, const Strings& needed) {
  return std::ranges::all_of(needed, [&](const std::string& one) {
    return std::ranges::find(args, WithoutNumbers(one), WithoutNumbers) != args.end();
  });
}

}  // namespace fuzzd
