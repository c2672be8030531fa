#include "service/target/error_formats.h"

#include <algorithm>
#include <map>

namespace fuzzd {
namespace {

ErrorFormats ReadErrorFormats(const Table& file) {
  std::map<std::string, Strings> lists;
  for (const Table& runtime : file.Children("runtime")) {
    runtime.AllowOnly({"name", "crash", "overflow", "headline", "prefix", "last_words",
                       "bare_death", "frame", "own_frame", "innermost_last", "place"});
    for (const std::string& key : runtime.Without("name").Keys())
      std::ranges::copy(runtime.List(key), std::back_inserter(lists[key]));
  }
  const auto any_of = [&](const char* key, const std::string& anchor = "") {
    return Regex(anchor + "(?:(?:" + Join(lists[key], ")|(?:") + "))");
  };
  const auto each_of = [&](const char* key) {
    return std::vector<Regex>(lists[key].begin(), lists[key].end());
  };
  return {any_of("crash"),  any_of("overflow"),       each_of("headline"),
          any_of("prefix"), any_of("last_words"),     any_of("bare_death"),
          each_of("frame"), any_of("own_frame", "^"), any_of("innermost_last"),
          each_of("place")};
}

}  // namespace

const ErrorFormats& ErrorFormats::Bundled() {
  static const ErrorFormats kFormats = ReadErrorFormats(ReadToml(File()));
  return kFormats;
}

}  // namespace fuzzd
