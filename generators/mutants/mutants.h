// A mutant is an excerpt of a seed with one change, and so another program than the seed. A lane's
// mutators list the changes, and this puts them into blocks.
#pragma once

#include <absl/container/flat_hash_set.h>

#include <functional>

#include "generators/mutants/excerpt.h"
#include "generators/mutants/sorts.h"
#include "generators/probe/generator.h"
#include "generators/probe/label.h"

namespace fuzzd {

// Changes of one kind at one node.
struct Mutation {
  std::string kind;  // After the lane's name, in labels.
  NodeId node = kRoot;
  size_t count = 0;
  std::function<Edits(size_t)> edits;
  // The node's own text is gone, so only its place tells this from others of its kind.
  bool replaces = false;
  bool by_text = false;  // Only the node's whole text does.
  // The parser is asked about those that the grammar refuses, as it knows more.
  bool may_baffle_grammar = true;
  // Most that the grammar takes are not valid, so the parser is asked about each.
  bool is_doubtful = false;
  bool is_alone = false;  // They would be other probes in a pack.

  static Mutation Of(std::string kind, NodeId node, std::vector<Edits> all);
};

struct MutantInput {
  const SeedPieces& seeds;
  const std::vector<SortOfNodes>& sorts;
  GeneratorOptions options;
  const std::vector<Excerpt>& excerpts;  // All of the seed.

  const Language& language() const { return seeds.language(); }
};

// What a mutator lists into.
class Mutations {
 public:
  explicit Mutations(const Excerpt& excerpt, absl::flat_hash_set<uint64_t>& seen)
      : excerpt_(excerpt), seen_(seen) {}

  // A seed has each kind only once in places that are alike. This says whether it still lacks one.
  bool Wants(std::string_view kind, NodeId node, bool replaces = false);
  void Add(Mutation mutation) { all_.push_back(std::move(mutation)); }
  std::vector<Mutation> Take() && { return std::move(all_); }

 private:
  const Excerpt& excerpt_;
  absl::flat_hash_set<uint64_t>& seen_;
  std::vector<Mutation> all_;
};

using ListMutations = std::function<void(const MutantInput&, const Excerpt&, Mutations&)>;

struct Mutant {
  Label label;  // Its offsets are the statement's, the node's number, and the change's.
  std::string text;
  Span changed;
  std::string place;  // For the group of a hit.
  size_t excerpt = 0;
  const Mutation* mutation = nullptr;
};

// Thread-safe.
class MutantList {
 public:
  // What `input` refers to must outlive it.
  MutantList(const std::string& lane, const MutantInput& input, const ListMutations& list);

  uint64_t size() const { return order_.size(); }
  Mutant At(uint64_t index) const;
  std::optional<Mutant> Find(const Label& label) const;
  // Where the block that holds the index ends.
  uint64_t BlockEnd(uint64_t index) const { return *std::ranges::upper_bound(block_ends_, index); }
  // The same for mutants that are alike, in any seed.
  uint64_t GroundAt(uint64_t index) const;

 private:
  struct Family {
    size_t excerpt = 0;
    Mutation mutation;
    uint64_t ground = 0;
  };
  struct Entry {
    uint32_t family = 0;
    uint32_t number = 0;
  };

  void Arrange();
  Mutant Make(Entry entry) const;

  const std::string lane_;
  const std::vector<Excerpt>& excerpts_;
  std::vector<Family> families_;
  std::vector<Entry> order_;
  std::vector<uint64_t> block_ends_;
};

// Puts `text` in the node's place, indented like its line, with "@@" for what was there.
Edit Substitute(const Tree& tree, NodeId id, std::string_view text);

}  // namespace fuzzd
