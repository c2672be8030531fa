#include "service/coverage/stack_frames.h"

#include <absl/strings/numbers.h>

#include <algorithm>

#include "service/target/error_formats.h"

namespace fuzzd {
namespace {

// A compiler may have named the file from another folder, and a pin runs a copy.
bool IsSameFile(const std::string& printed, const CodeFile::Source& source) {
  return ("/" + printed).ends_with("/" + source.name) ||
         ("/" + source.path).ends_with("/" + printed);
}

std::optional<StackFrame> FrameAt(const std::string& printed, int line, int column,
                                  const BlockSet& known, const FileFinder& file_of) {
  for (const auto& [name, blocks] : known.files) {
    if (Path(name).filename() != Path(printed).filename()) continue;
    const CodeFile& file = file_of(name);
    for (uint32_t source = 0; source < file.sources().size(); ++source) {
      const CodeFile::Source& own = file.sources()[source];
      if (!IsSameFile(printed, own)) continue;
      const int start =
          line <= std::ssize(own.line_starts)
              ? static_cast<int>(Indentation(own.text, own.line_starts[line - 1]).size())
              : 0;
      const int at = column > 0 ? column : start + 1;
      if (const std::optional<uint32_t> block = file.BlockAt(source, line, at))
        return StackFrame{{name, *block}, file.PlaceIn(*block, line, at)};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<StackFrame> FindFrames(std::string_view message, const BlockSet& known,
                                   const FileFinder& file_of) {
  const ErrorFormats& formats = ErrorFormats::Bundled();
  Strings rows = Split(message, '\n');
  if (formats.innermost_last.Finds(message)) std::ranges::reverse(rows);
  std::vector<StackFrame> frames;
  for (const std::string& row : rows) {
    for (const Regex& pattern : formats.places) {
      const Strings groups = pattern.Groups(row);
      int line = 0;
      int column = 0;
      if (groups.size() < 2 || !absl::SimpleAtoi(groups[1], &line) || line < 1) continue;
      if (groups.size() < 3 || !absl::SimpleAtoi(groups[2], &column)) column = 0;
      std::optional<StackFrame> frame = FrameAt(groups[0], line, column, known, file_of);
      if (frame && std::ranges::count(frames, frame->block, &StackFrame::block) == 0)
        frames.push_back(std::move(*frame));
    }
    if (frames.size() >= kMostSuspects) break;
  }
  return frames;
}

}  // namespace fuzzd
