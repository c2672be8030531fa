#include "service/coverage/changes.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "service/system/git.h"

namespace fuzzd {
namespace {

using BlockStarts = std::map<ByteOffset, std::vector<uint32_t>>;

// A source with a line for each of its lines and blocks, and without its indentation.
struct Fragments {
  BlockStarts starts;
  std::string text;
  std::map<ByteOffset, ByteOffset> origins;  // For each line of `text`, its offset in the source.
};

Fragments FragmentsOf(const CodeFile& file, uint32_t source) {
  Fragments cut;
  const CodeFile::Source& own = file.sources()[source];
  std::set<ByteOffset> cuts(own.line_starts.begin(), own.line_starts.end());
  for (uint32_t block = 0; block < file.blocks().size(); ++block) {
    if (file.SourceOf(block) == source)
      cut.starts[*cuts.insert(file.OffsetOf(block)).first].push_back(block);
  }
  cuts.insert(own.text.size());
  for (auto at = cuts.begin(); std::next(at) != cuts.end(); ++at) {
    const std::string_view fragment = Trim(Span{*at, *std::next(at)}.In(own.text));
    if (fragment.empty()) continue;
    cut.origins[cut.text.size()] = *at;
    (cut.text += fragment) += '\n';
  }
  return cut;
}

// Those that start last before the offset, in a function that is still open there.
void AddOwners(const CodeFile& file, uint32_t source, const BlockStarts& starts, ByteOffset offset,
               std::set<uint32_t>& owners) {
  const std::vector<ByteOffset>& lines = file.sources()[source].line_starts;
  const auto line = std::ranges::upper_bound(lines, offset) - lines.begin();
  for (auto start = starts.upper_bound(offset); start != starts.begin();) {
    const std::vector<uint32_t>& blocks = (--start)->second;
    if (file.functions()[file.blocks()[blocks[0]].function].last_line < line) continue;
    owners.insert(blocks.begin(), blocks.end());
    return;
  }
}

// Where its blocks are, from its first line.
std::string ShapeOf(const CodeFile& file, const CodeFile::Function& function) {
  std::string shape = function.name;
  for (const CodeFile::Block& block :
       std::span(file.blocks()).subspan(function.first, function.count))
    shape += fmt::format(" {}:{}", block.line - file.blocks()[function.first].line, block.column);
  return shape;
}

// Two executables that were compiled in one folder both show its source of today. Then the places
// of the blocks are all that tells them apart.
void AddReshaped(const CodeFile& before, const CodeFile& after, uint32_t source,
                 std::set<uint32_t>& changed) {
  std::set<std::string> shapes;
  for (const CodeFile::Function& function : before.functions())
    shapes.insert(ShapeOf(before, function));
  for (const CodeFile::Function& function : after.functions()) {
    if (function.source != source || shapes.contains(ShapeOf(after, function))) continue;
    for (uint32_t i = 0; i < function.count; ++i) changed.insert(function.first + i);
  }
}

}  // namespace

std::vector<uint32_t> ChangedBlocks(const CodeFile* before, const CodeFile& after) {
  std::set<uint32_t> changed;
  for (uint32_t source = 0; source < after.sources().size(); ++source) {
    std::string old_text;
    bool is_same = false;
    for (uint32_t other = 0; before != nullptr && other < before->sources().size(); ++other) {
      if (before->sources()[other].name != after.sources()[source].name) continue;
      is_same = before->sources()[other].text == after.sources()[source].text;
      if (!is_same) old_text = FragmentsOf(*before, other).text;
    }
    if (is_same) {
      AddReshaped(*before, after, source, changed);
      continue;
    }
    const Fragments now = FragmentsOf(after, source);
    for (const Hunk& hunk : DiffLines(old_text, now.text)) {
      auto fragment = now.origins.lower_bound(hunk.after.begin);
      if (hunk.after.size() == 0 && fragment != now.origins.begin())
        AddOwners(after, source, now.starts, std::prev(fragment)->second, changed);
      for (; fragment != now.origins.end() && fragment->first < hunk.after.end; ++fragment)
        AddOwners(after, source, now.starts, fragment->second, changed);
    }
  }
  return {changed.begin(), changed.end()};
}

}  // namespace fuzzd
