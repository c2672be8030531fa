// A parsed source text and the gaps in it that can be probed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generators/syntax/language.h"
#include "generators/syntax/tree.h"

namespace fuzzd {

// What lies around the gap before token `index`.
struct Surroundings {
  NodeId left = kNoNode;
  NodeId right = kNoNode;
  NodeId parent = kRoot;

  static Surroundings Of(const Tree& tree, size_t index);
};

// The kind of a token beside a gap; '^' and '$' stand for the ends of the file.
std::string_view LeftKind(const Tree& tree, const Surroundings& around);
std::string_view RightKind(const Tree& tree, const Surroundings& around);
// The node kinds above and beside a gap, such as "call_expression/arguments: ( _ identifier".
std::string ContextOf(const Tree& tree, const Surroundings& around);

struct Gap {
  Span span;
  Surroundings around;
  uint32_t context = 0;  // An index into Seed::contexts().
  // Probes in different units are far enough apart to share a pack. A gap between two statements
  // belongs to the left one at its start, and to the right one at its end.
  uint32_t left_unit = 0;
  uint32_t right_unit = 0;
  NodeId declaration = kNoNode;
  bool has_newline = false;
  bool has_comment = false;
  bool before_directive = false;
  bool may_break = false;  // Whether a line may end here whether or not one does.
};

class Seed {
 public:
  Seed(const Language& language, std::string_view text);

  const Language& language() const { return *language_; }
  std::string_view text() const { return tree_.text(); }
  const Tree& tree() const { return tree_; }
  const std::vector<Gap>& gaps() const { return gaps_; }
  const Strings& contexts() const { return contexts_; }
  uint32_t units() const { return units_; }
  // Gaps that lie in regions that did not parse.
  uint32_t gaps_left_out() const { return gaps_left_out_; }

  // The index of the gap that holds or touches the offset.
  std::optional<uint32_t> GapAt(ByteOffset offset) const;
  // The outermost nodes below the file and its containers, such as namespaces.
  std::vector<NodeId> Declarations() const;

 private:
  class Survey;

  const Language* language_;
  Tree tree_;
  std::vector<Gap> gaps_;
  Strings contexts_;
  uint32_t units_ = 0;
  uint32_t gaps_left_out_ = 0;
};

}  // namespace fuzzd
