#include "generators/pieces/junctions.h"

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

// A place that has had the same few names so many times each may take no other, as after '@'.
constexpr size_t kUsesOfFixedName = 4;

}  // namespace

Junctions::Junctions(const Language& language) : profile_(language.profile()) {
  for (std::string& literal : language.grammar()->Literals()) keywords_.insert(std::move(literal));
}

template <typename Visit>
void Junctions::ForEach(const Tree& tree, Visit visit) const {
  for (NodeId parent = kRoot; parent < tree.size(); ++parent) {
    if (tree[parent].token) continue;
    // Declarations come in any order.
    const bool is_top = parent == kRoot || profile_.containers.Matches(tree, parent);
    const uint64_t above = Hash64(tree[parent].kind);
    uint64_t last = above;
    for (NodeId id = parent + 1; id < tree[parent].after; id = tree[id].after) {
      const Node& node = tree[id];
      visit(Hash64(node.kind, is_top ? above : last),
            node.token && node.named ? tree.Text(id) : "");
      last = Hash64(node.kind, Mix(above, static_cast<uint64_t>(id == parent + 1)));
    }
    visit(Mix(last, 2), "");
  }
}

void Junctions::Add(const Tree& tree) {
  ForEach(tree, [this](uint64_t junction, std::string_view text) {
    Uses& uses = known_[junction];
    ++uses.count;
    uses.texts.insert(Hash64(text));
  });
}

size_t Junctions::CountUnknown(const Tree& tree) const {
  size_t unknown = 0;
  ForEach(tree, [&](uint64_t junction, std::string_view text) {
    const auto found = known_.find(junction);
    if (found == known_.end()) {
      ++unknown;
      return;
    }
    const Uses& uses = found->second;
    const bool takes_any_name = uses.count < kUsesOfFixedName * uses.texts.size() ||
                                uses.texts.size() > 2 * kUsesOfFixedName;
    const bool is_known = uses.texts.contains(Hash64(text)) ||
                          (takes_any_name && !keywords_.contains(std::string(text)));
    unknown += static_cast<size_t>(!is_known);
  });
  return unknown;
}

}  // namespace fuzzd
