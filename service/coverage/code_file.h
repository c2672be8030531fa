// One file of a formatter that runs, with the places of its blocks in its sources. Only a bundle
// has more than one source.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <optional>
#include "generators/base/text.h"

namespace fuzzd {

// For people. Lines and columns count from 1, and columns in bytes.
struct CodePlace {
  std::string file;
  int line = 0;
  int column = 0;
  std::string function;
  // The lines around it, from `first_line` on; of a long line, only a part. Empty without a source.
  std::string source;
  int first_line = 0;
  int mark = 0;             // Its offset in `source`.
  bool is_changed = false;  // Since a build on which the input passes.

  std::string ToString() const;
};

std::string PlacesToJson(std::span<const CodePlace> places);
std::vector<CodePlace> PlacesFromJson(const std::string& json);

class CodeFile {
 public:
  struct Source {
    std::string name;
    std::string path;
    std::string text;
    std::vector<ByteOffset> line_starts;
  };
  struct Function {
    std::string name;
    uint32_t source = 0;
    uint32_t first = 0;  // Its entry, which its other blocks follow.
    uint32_t count = 0;
    int last_line = 0;
  };
  struct Block {
    uint32_t function = 0;
    int line = 0;
    int column = 0;
  };

  // From a reply to `blocks` in which each source has its `name`. Throws if it is not one.
  explicit CodeFile(std::string json);

  const std::string& json() const { return json_; }
  const std::vector<Source>& sources() const { return sources_; }
  const std::vector<Function>& functions() const { return functions_; }
  const std::vector<Block>& blocks() const { return blocks_; }

  uint32_t SourceOf(uint32_t block) const { return functions_[blocks_[block].function].source; }
  // In its source's text, or at the end of that.
  ByteOffset OffsetOf(uint32_t block) const;
  CodePlace PlaceOf(uint32_t block) const {
    return PlaceIn(block, blocks_[block].line, blocks_[block].column);
  }
  // Of a place in a source. The block is the last that starts at or before it, in the same
  // function.
  std::optional<uint32_t> BlockAt(uint32_t source, int line, int column) const;
  CodePlace PlaceIn(uint32_t block, int line, int column) const;

 private:
  std::string json_;
  std::vector<Source> sources_;
  std::vector<Function> functions_;
  std::vector<Block> blocks_;
};

}  // namespace fuzzd
