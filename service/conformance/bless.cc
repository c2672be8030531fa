#include <algorithm>
#include <map>

#include "service/conformance/conform.h"
#include "service/conformance/pages.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

void Refuse(CaseResult& one, const std::string& cause) {
  Log("not blessed: {} ({}): {}", Printable(one.fixture.id),
      Printable(one.blessings[0].place.ToString()), Printable(cause));
  one.failures.insert(one.failures.begin(), one.mended.begin(), one.mended.end());
  one.blessings.clear();
}

// All the blessings of one file.
void Write(const Path& file, const std::vector<CaseResult*>& cases) {
  std::map<int, std::string> texts;
  for (const CaseResult* one : cases) {
    if (FileStamp(one->fixture.place.file) != one->fixture.stamp)
      FailAt({one->fixture.place.file}, "it has changed during the run");
    for (const Blessing& blessing : one->blessings) {
      if (texts.try_emplace(blessing.place.line, blessing.text).first->second != blessing.text)
        FailAt({file}, "two cases give it different outputs");
    }
  }
  ReplaceFile(file, texts.contains(0) ? texts.at(0) : RewriteFences(ReadFile(file), file, texts));
}

// Whether a case that passes as it is needs the file to stay.
bool IsReliedOn(const Path& file, const std::vector<CaseResult>& cases) {
  return std::ranges::any_of(cases, [&](const CaseResult& one) {
    return one.status() == CaseStatus::kPass && one.blessings.empty() &&
           Contains(one.fixture.goldens, file);
  });
}

}  // namespace

std::vector<Location> Bless(std::vector<CaseResult>& cases) {
  std::map<Path, std::vector<CaseResult*>> by_file;
  for (CaseResult& one : cases) {
    if (one.blessings.empty()) continue;
    if (one.status() == CaseStatus::kPass) {
      by_file[one.blessings[0].place.file].push_back(&one);
    } else {
      Refuse(one, one.failures.empty() ? one.skip_reason : one.failures[0].message);
    }
  }
  std::vector<Location> blessed;
  for (const auto& [file, owners] : by_file) {
    try {
      if (IsReliedOn(file, cases)) FailAt({file}, "another case passes with it as it is");
      Write(file, owners);
    } catch (const Error& error) {
      for (CaseResult* one : owners) {
        one->failures.push_back({"bless", error.what(), one->fixture.place.line});
        Refuse(*one, error.what());
      }
    }
    for (const CaseResult* one : owners) {
      for (const Blessing& blessing : one->blessings) {
        Log("blessed {} ({})", Printable(blessing.place.ToString()), Printable(one->fixture.id));
        blessed.push_back(blessing.place);
      }
    }
  }
  return blessed;
}

}  // namespace fuzzd
