#include "service/coverage/code_file.h"

#include <algorithm>

#include "generators/base/error.h"
#include "service/system/json.h"

namespace fuzzd {
namespace {

constexpr int kLinesBefore = 3;
constexpr int kLinesAfter = 2;
// Of a line that is longer, such as that of a minified file, only about this much is shown.
constexpr size_t kLongestShownLine = 240;

ByteOffset OffsetIn(const CodeFile::Source& source, int line, int column) {
  if (line > std::ssize(source.line_starts)) return source.text.size();
  return std::min<size_t>(size_t{source.line_starts[line - 1]} + column - 1, source.text.size());
}

size_t AtCharacter(std::string_view text, size_t offset) {
  while (offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80) --offset;
  return offset;
}

}  // namespace

std::string CodePlace::ToString() const {
  return fmt::format("{}:{}:{}{}{}", file, line, column, function.empty() ? "" : " in ", function);
}

std::string PlacesToJson(std::span<const CodePlace> places) {
  Json list = Json::array();
  for (const auto& [file, line, column, function, source, first_line, mark, is_changed] : places) {
    list.push_back({{"file", file},
                    {"line", line},
                    {"column", column},
                    {"function", function},
                    {"source", source},
                    {"first_line", first_line},
                    {"mark", mark},
                    {"changed", is_changed}});
  }
  return list.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::vector<CodePlace> PlacesFromJson(const std::string& json) {
  std::vector<CodePlace> places;
  for (const Json& one : Json::parse(json)) {
    places.push_back({one.at("file"), one.at("line"), one.at("column"), one.at("function"),
                      one.at("source"), one.at("first_line"), one.at("mark"), one.at("changed")});
  }
  return places;
}

CodeFile::CodeFile(std::string json) : json_(std::move(json)) {
  try {
    for (const Json& one : Json::parse(json_)) {
      Source& source =
          sources_.emplace_back(Source{one.at("name"), one.at("path"), one.value("text", "")});
      for (size_t at = 0; at < source.text.size(); at = LineEnd(source.text, at) + 1)
        source.line_starts.push_back(at);
      for (const Json& function : one.at("functions")) {
        const Json& places = function.at("blocks");
        if (places.empty()) Fail("the function '{}' has no block", function.value("name", ""));
        const auto id = static_cast<uint32_t>(functions_.size());
        functions_.push_back(
            {function.value("name", ""), static_cast<uint32_t>(sources_.size() - 1),
             static_cast<uint32_t>(blocks_.size()), static_cast<uint32_t>(places.size()),
             function.value("last_line", INT32_MAX)});
        for (const Json& place : places)
          blocks_.push_back(
              {id, std::max(place.at(0).get<int>(), 1), std::max(place.at(1).get<int>(), 1)});
      }
    }
  } catch (const Json::exception& error) {
    Fail("the reply to `blocks` is malformed: {}", error.what());
  }
}

ByteOffset CodeFile::OffsetOf(uint32_t block) const {
  return OffsetIn(sources_[SourceOf(block)], blocks_[block].line, blocks_[block].column);
}

CodePlace CodeFile::PlaceIn(uint32_t block, int line, int column) const {
  const Source& source = sources_[SourceOf(block)];
  CodePlace place{source.name, line, column, functions_[blocks_[block].function].name};
  const std::string_view text = source.text;
  const size_t at = OffsetIn(source, line, column);
  if (at == text.size()) return place;
  size_t begin = LineStart(text, at);
  size_t end = LineEnd(text, at);
  place.first_line = line;
  if (end - begin > kLongestShownLine) {
    begin = AtCharacter(text, std::max(begin, at - std::min(at, kLongestShownLine / 2)));
    end = AtCharacter(text, std::min(end, at + kLongestShownLine / 2));
  } else {
    for (; line - place.first_line < kLinesBefore && begin > 0 &&
           begin - LineStart(text, begin - 1) <= kLongestShownLine;
         --place.first_line)
      begin = LineStart(text, begin - 1);
    for (int more = 0; more < kLinesAfter && end + 1 < text.size() &&
                       LineEnd(text, end + 1) - end <= kLongestShownLine;
         ++more)
      end = LineEnd(text, end + 1);
  }
  place.source = text.substr(begin, end - begin);
  place.mark = static_cast<int>(at - begin);
  return place;
}

std::optional<uint32_t> CodeFile::BlockAt(uint32_t source, int line, int column) const {
  const auto place_of = [this](uint32_t block) {
    return std::pair(blocks_[block].line, blocks_[block].column);
  };
  std::optional<uint32_t> last;
  for (const Function& function : functions_) {
    if (function.source != source || function.last_line < line) continue;
    for (uint32_t block = function.first; block < function.first + function.count; ++block) {
      if (place_of(block) <= std::pair(line, column) &&
          (!last || place_of(*last) < place_of(block)))
        last = block;
    }
  }
  return last;
}

}  // namespace fuzzd
