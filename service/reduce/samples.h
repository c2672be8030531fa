// A language's tiny sample programs, parsed. They give the smallest node of each kind, and other
// places in which to try a probe.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "generators/syntax/language.h"
#include "generators/syntax/seed.h"
#include "service/reduce/failing_case.h"

namespace fuzzd {

// A gap's place in the syntax, without regard to what fills the slots beside it.
struct Slot {
  std::string parent;
  std::string_view left;  // The parent's own keyword or punctuation, or empty.
  std::string_view right;

  static Slot Of(const Profile& profile, const Tree& tree, const Surroundings& around);
  bool operator==(const Slot&) const = default;
};

struct SampleGap {
  const Seed* sample = nullptr;
  const Gap* gap = nullptr;
  Slot slot;
};

struct SampleNode {
  const Tree* tree = nullptr;
  NodeId id = kRoot;
};

class Samples {
 public:
  // Parsed once for each language.
  static const Samples& Of(const Language& language);

  // Those of the shortest samples first.
  const std::vector<SampleGap>& gaps() const { return gaps_; }
  // One named node for each position under each kind.
  const std::vector<SampleNode>& holes() const { return holes_; }
  // The smallest named node of each kind, in an order that mixes their sorts.
  const std::vector<SampleNode>& smallest() const { return smallest_nodes_; }
  // Empty if no sample has that kind.
  std::string_view Smallest(std::string_view kind) const;

 private:
  explicit Samples(const Language& language);

  std::vector<Seed> seeds_;
  std::vector<SampleGap> gaps_;
  std::vector<SampleNode> holes_;
  std::vector<SampleNode> smallest_nodes_;
  std::map<std::string_view, std::string_view> smallest_;
};

// The edits that put a sample around the failing case's one probed gap.
Edits Transplant(const FailingCase& failing, const SampleGap& into);

// The first token of the profile's first `alike` list that holds this one, or the token itself.
std::string_view CanonicalToken(const Profile& profile, std::string_view token);

}  // namespace fuzzd
