#include "generators/mutants/mutants.h"

#include <algorithm>

#include <utility>
#include "generators/base/hash.h"
#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

// A block is run whole or left for later, so it holds few families.
constexpr size_t kMutantsPerBlock = 48;
// A prime above any count, by which a family's changes are mixed.
constexpr uint64_t kStride = 1'000'003;

// The parent, with its keywords and signs on either side of the node.
uint64_t SlotOf(const Tree& tree, NodeId id) {
  if (id == kRoot) return 0;
  const NodeId parent = tree[id].parent;
  const auto beside = [&](NodeId token) {
    if (token <= parent || token >= tree[parent].after) return std::string_view("^");
    return tree[token].parent == parent && !tree[token].named ? tree[token].kind : "";
  };
  return Hash64(tree[parent].kind, Hash64(beside(id - 1), Hash64(beside(tree[id].after))));
}

std::string_view GrandparentOf(const Tree& tree, NodeId id) {
  return id == kRoot || tree[id].parent == kRoot ? "" : tree[tree[tree[id].parent].parent].kind;
}

// The node's kind and those of its children, each once.
uint64_t ShapeOf(const Tree& tree, NodeId id) {
  std::set<std::string_view> kinds = {tree[id].kind};
  for (const NodeId child : tree.Children(id)) kinds.insert(tree[child].kind);
  uint64_t hash = 0;
  for (const std::string_view kind : kinds) hash = Hash64(kind, hash);
  return hash;
}

}  // namespace

Mutation Mutation::Of(std::string kind, NodeId node, std::vector<Edits> all) {
  const size_t count = all.size();
  return {std::move(kind), node, count,
          [all = std::move(all)](size_t number) { return all[number]; }};
}

bool Mutations::Wants(std::string_view kind, NodeId node, bool replaces) {
  const Tree& tree = excerpt_.tree;
  const uint64_t place = Hash64(GrandparentOf(tree, node), SlotOf(tree, node));
  return seen_.insert(Hash64(kind, Mix(place, replaces ? 0 : ShapeOf(tree, node)))).second;
}

MutantList::MutantList(const std::string& lane, const MutantInput& input, const ListMutations& list)
    : lane_(lane), excerpts_(input.excerpts) {
  const LongWork work;
  absl::flat_hash_set<uint64_t> seen;
  for (size_t index = 0; index < excerpts_.size(); ++index) {
    work.Check();
    const Tree& tree = excerpts_[index].tree;
    Mutations mutations(excerpts_[index], seen);
    list(input, excerpts_[index], mutations);
    for (Mutation& one : std::move(mutations).Take()) {
      uint64_t own = one.replaces ? 0 : ShapeOf(tree, one.node);
      if (one.by_text) own = Hash64(tree.Text(one.node));
      const uint64_t ground =
          Hash64(one.kind, Hash64(input.language().name(), Mix(SlotOf(tree, one.node), own)));
      if (one.count > 0) families_.push_back({index, std::move(one), ground});
    }
  }
  Arrange();
}

// Every family has a first share before any has a second, and families in other places start with
// other changes. So any number of blocks is a fair sample.
void MutantList::Arrange() {
  std::vector<std::tuple<size_t, uint64_t, uint32_t>> shares;
  for (uint32_t family = 0; family < families_.size(); ++family) {
    for (size_t first = 0; first < families_[family].mutation.count; first += kMutantsPerBlock / 2)
      shares.emplace_back(first, Mix(families_[family].ground, first), family);
  }
  std::ranges::sort(shares);
  for (const auto& [first, draw, family] : shares) {
    const size_t count = families_[family].mutation.count;
    for (size_t i = first; i < std::min(count, first + kMutantsPerBlock / 2); ++i)
      order_.push_back({family, static_cast<uint32_t>(
                                    (i * kStride + families_[family].ground % count) % count)});
    if (order_.size() >= (block_ends_.empty() ? 0 : block_ends_.back()) + kMutantsPerBlock)
      block_ends_.push_back(order_.size());
  }
  block_ends_.push_back(order_.size());
}

uint64_t MutantList::GroundAt(uint64_t index) const {
  return Mix(families_[order_[index].family].ground, order_[index].number);
}

Mutant MutantList::At(uint64_t index) const { return Make(order_[index]); }

Mutant MutantList::Make(Entry entry) const {
  const auto& [index, mutation, ground] = families_[entry.family];
  const Excerpt& excerpt = excerpts_[index];
  const Tree& tree = excerpt.tree;
  Edits edits = mutation.edits(entry.number);
  SortEdits(edits);
  if (!AreDisjoint(edits)) edits.clear();
  const Edits back = Invert(tree.text(), edits);
  const std::string kind = lane_ + ":" + mutation.kind;
  const NodeId around =
      mutation.node == kRoot || !mutation.replaces ? mutation.node : tree[mutation.node].parent;
  return {{.kind = kind,
           .offsets = {excerpt.offset, static_cast<ByteOffset>(mutation.node), entry.number}},
          Splice(tree.text(), edits),
          back.empty() ? Span() : Span{back.front().span.begin, back.back().span.end},
          fmt::format("{} at {}", kind, tree[around].kind),
          index,
          &mutation};
}

std::optional<Mutant> MutantList::Find(const Label& label) const {
  for (uint32_t family = 0; family < families_.size() && label.offsets.size() == 3; ++family) {
    const auto& [index, mutation, ground] = families_[family];
    if (label.kind == lane_ + ":" + mutation.kind && label.offsets[0] == excerpts_[index].offset &&
        std::cmp_equal(label.offsets[1], mutation.node) && label.offsets[2] < mutation.count)
      return Make({family, label.offsets[2]});
  }
  return std::nullopt;
}

Edit Substitute(const Tree& tree, NodeId id, std::string_view text) {
  const std::string_view all = tree.text();
  const Span span = id == kRoot ? SpanOf(0, all.size()) : tree[id].span;
  const std::string_view own = id == kRoot ? Trim(all) : tree.Text(id);
  std::string made = ReplaceAll(Indented(text, Indentation(all, span.begin)), kHole, own);
  // Two words, or two operators, would run together.
  const auto joins = [](char left, char right) {
    constexpr std::string_view kSigns = "+-*/<>=&|.:?!";
    return (IsWordByte(left) && IsWordByte(right)) ||
           (HasText(kSigns, {&left, 1}) && HasText(kSigns, {&right, 1}));
  };
  if (span.begin > 0 && !made.empty() && made.front() != own.front() &&
      joins(all[span.begin - 1], made.front()))
    made.insert(0, " ");
  if (span.end < all.size() && !made.empty() && made.back() != own.back() &&
      joins(made.back(), all[span.end]))
    made += ' ';
  return {span, std::move(made)};
}

}  // namespace fuzzd
