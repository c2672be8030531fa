#include "service/conformance/gates.h"
#include "service/system/source_files.h"

namespace fuzzd {

std::vector<ListEntry> ReadList(const Path& file) {
  std::vector<ListEntry> entries;
  if (file.empty()) return entries;
  int number = 0;
  for (const std::string& line : Split(WithPlainEncoding(ReadSource(file)), '\n')) {
    ++number;
    const std::string text(Trim(line));
    if (HasText(text, "\r")) FailAt({file, number}, "lines end in CR alone; save it with LF");
    if (text.empty() || text.starts_with('#')) continue;
    entries.push_back({text, text.substr(0, text.find_first_of(" \t")), {file, number}});
  }
  return entries;
}

}  // namespace fuzzd
