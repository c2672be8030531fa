// A reproduction, generalised by experiment: what a hit needs in order to show the same bug.
//
// Its offsets are those of the reproduction's text, so it also serves under the grammar of a
// related language.
#pragma once

#include <string>
#include <vector>

#include "service/oracle/verdict.h"

namespace fuzzd {

// The kinds of the tokens beside a gap and of the node above it. An empty one stands for any.
struct GapPlace {
  std::string left;
  std::string right;
  std::string parent;

  bool Covers(const GapPlace& other) const;
  // "anywhere", "after (", "before ;", "between ( and )" or "under arguments".
  std::string Describe() const;
  bool operator==(const GapPlace&) const = default;
};

struct Pattern {
  // The widest first.
  enum class Scope : uint8_t {
    kSymptom,  // That alone tells the bug, as a stack trace does.
    kPlace,    // Its one gap, wherever the place is like this.
    kShape,    // Its core.
  };
  struct Gap {
    ByteOffset offset = 0;
    Strings forms;     // Any of these will do.
    std::string mark;  // What a comment there has to say.
  };

  Scope scope = Scope::kShape;
  std::string symptom;
  std::vector<Gap> gaps;
  std::vector<ByteOffset> other_gaps;  // Its one gap may as well be any of these.
  GapPlace place;
  Span core;              // A node. If it is empty, the whole file.
  std::string core_kind;  // A related grammar may read its text as something else.
  bool may_nest = false;  // What the file holds may as well stand in a block.
  std::vector<Span> any;  // Nodes for which anything will do.
  bool is_wide = false;   // It needs a long line, which a match does not show.
  // The probe only shows that the target gives up on the core, and may be anywhere in its
  // statement.
  bool probe_is_loose = false;
  std::string text;  // For people, and for the signature.

  std::string ToJson() const;
  // Throws if it is not one.
  static Pattern FromJson(const std::string& json);
};

// Equal for violations that one bug may cause in different code.
std::string SymptomOf(const Violation& violation);

// With "N" for each number, as one bug shows at several widths.
std::string WithoutNumbers(const std::string& arg);
// Whether each of `needed` is among `args`, apart from its numbers.
bool HasArguments(const Strings& args, const Strings& needed);

// The pattern of a finding.
struct KnownPattern {
  std::string finding;
  std::string languages;  // Their family.
  Strings args;
  std::string reproduction;
  Pattern pattern;
};

}  // namespace fuzzd
