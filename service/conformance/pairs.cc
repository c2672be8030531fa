#include "service/conformance/formatting.h"
#include "service/conformance/readers.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

Path Renamed(const Path& half, std::string_view with) {
  static const Pattern kHalf(R"(^(.+)\.(?:dirty|formatted)(\..+)$)");
  return half.parent_path() / kHalf.Replace(half.filename(), with);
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
  if (Renamed(file, R"(\1)") == file) return std::nullopt;
  return Renamed(file, R"(\1.dirty\2)");
}

Fixture ReadPair(const FoundFile& dirty, const Suite& suite) {
  const Path formatted = Renamed(dirty.path, R"(\1.formatted\2)");
  const Path name = Renamed(dirty.name, R"(\1)");
  const bool has_dirty = std::filesystem::exists(dirty.path);
  Fixture fixture{.id = name,
                  .form = CaseForm::kPair,
                  .place = {has_dirty ? dirty.path : formatted},
                  .link_name = name.filename(),
                  .files = {dirty.path, formatted},
                  .goldens = {formatted}};
  fixture.Read([&] {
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
