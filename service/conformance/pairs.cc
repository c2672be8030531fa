#include <absl/strings/ascii.h>

#include "service/conformance/formatting.h"
#include "service/conformance/readers.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

// Name.ROLE.EXT, where the role is `dirty` or `formatted`.
struct HalfName {
  std::string name;
  std::string role;
  std::string extension;

  static std::optional<HalfName> Of(const Path& file) {
    static const Regex kHalf(R"((?is)^(.+)\.(dirty|formatted)(\..+)$)");
    const Strings parts = kHalf.Groups(file.filename().native());
    if (parts.empty()) return std::nullopt;
    return HalfName{parts[0], parts[1], parts[2]};
  }
};

std::string Upper(const std::string& text) { return absl::AsciiStrToUpper(text); }

// The files beside a half that play a role in its pair, in capitals or not. If there is none, the
// name that it should have.
Paths HalvesBeside(const Path& half, const std::string& role) {
  const HalfName own = HalfName::Of(half).value_or(HalfName());
  const auto named = [&](const std::string& word, const std::string& extension) {
    return half.parent_path() / fmt::format("{}.{}{}", own.name, word, extension);
  };
  Paths found;
  for (const std::string& word : {role, Upper(role.substr(0, 1)) + role.substr(1), Upper(role)}) {
    // Name.dirty.c and Name.dirty.C may be halves of two pairs.
    for (const std::string& extension :
         {own.extension, Lower(own.extension), Upper(own.extension)}) {
      const Path file = named(word, extension);
      if (!std::filesystem::exists(file)) continue;
      // A file system may take any spelling for the one that it has.
      if (found.empty() || !std::filesystem::equivalent(found[0], file)) found.push_back(file);
      break;
    }
  }
  return found.empty() ? Paths{named(role, own.extension)} : found;
}

// In the style of the file that it replaces.
std::string SavedLike(std::string_view old, const std::string& text) {
  return std::string(old.starts_with(kBom) ? kBom : "") +
         (HasText(old, "\r\n") ? ReplaceAll(text, "\n", "\r\n") : text);
}

void CheckPair(FixtureTrial& trial, const Expectation& expectation, std::string_view saved) {
  CheckFormatting(trial, expectation);
  if (trial.suite().exact_bytes) return;
  for (Blessing& blessing : trial.result().blessings) {
    if (blessing.text != WithPlainEncoding(blessing.text))
      trial.Fail("bless", "the output has CRLF or a byte-order mark, which needs `exact_bytes`");
    blessing.text = SavedLike(saved, blessing.text);
  }
}

}  // namespace

std::optional<Path> DirtyHalf(const Path& file) {
  const std::optional<HalfName> half = HalfName::Of(file);
  if (!half) return std::nullopt;
  return Lower(half->role) == "dirty" ? file : HalvesBeside(file, "dirty")[0];
}

Fixture ReadPair(const FoundFile& dirty, const Suite& suite) {
  const Paths expectations = HalvesBeside(dirty.path, "formatted");
  const Path& formatted = expectations[0];
  const Path name = dirty.name.parent_path() / HalfName::Of(dirty.name).value_or(HalfName()).name;
  const bool has_dirty = std::filesystem::exists(dirty.path);
  Fixture fixture{.id = name,
                  .form = CaseForm::kPair,
                  .place = {has_dirty ? dirty.path : formatted},
                  .link_name = name.filename(),
                  .files = {dirty.path, formatted},
                  .goldens = {formatted}};
  fixture.files.insert(fixture.files.end(), expectations.begin() + 1, expectations.end());
  fixture.Read([&] {
    if (expectations.size() > 1)
      FailAt({formatted}, "there is also {}; keep one", expectations[1].filename().string());
    if (!has_dirty) FailAt({formatted}, "there is no {}", dirty.path.filename().string());
    const auto taken = [&](const std::string& text) {
      return suite.exact_bytes ? text : WithPlainEncoding(text);
    };
    const std::string input = taken(ReadSource(dirty.path));
    fixture.input = {input, dirty.path.extension().string().substr(1)};
    Expectation expectation{.place = {formatted}};
    std::string saved;
    if (std::filesystem::exists(formatted)) {
      saved = ReadSource(formatted);
      expectation.text = taken(saved);
    }
    fixture.is_identical = expectation.text == input;
    fixture.check = [expectation, saved](FixtureTrial& trial) {
      CheckPair(trial, expectation, saved);
    };
  });
  return fixture;
}

}  // namespace fuzzd
