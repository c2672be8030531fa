#include "service/reduce/samples.h"

#include <algorithm>
#include <memory>
#include <mutex>
#include <set>
#include "generators/base/hash.h"

namespace fuzzd {

std::string_view CanonicalToken(const Profile& profile, std::string_view token) {
  for (const Strings& alike : profile.shrink.alike) {
    if (Contains(alike, token)) return alike[0];
  }
  return token;
}

Slot Slot::Of(const Profile& profile, const Tree& tree, const Surroundings& around) {
  const auto own = [&](NodeId token) {
    const bool belongs = token != kNoNode && !tree[token].named &&
                         (tree[token].parent == around.parent || profile.grammar.empty());
    return belongs ? CanonicalToken(profile, tree[token].kind) : std::string_view();
  };
  const std::string context = ContextOf(tree, around);
  return {context.substr(0, context.find(": ")), own(around.left), own(around.right)};
}

Samples::Samples(const Language& language) {
  Strings texts = language.profile().shrink.samples;
  std::ranges::stable_sort(texts, {}, &std::string::size);
  for (const std::string& text : texts) seeds_.emplace_back(language, text);
  for (const Seed& seed : seeds_) {
    const Tree& tree = seed.tree();
    for (const Gap& gap : seed.gaps()) {
      gaps_.push_back({&seed, &gap, Slot::Of(language.profile(), tree, gap.around)});
    }
    for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
      std::string_view& best = smallest_[tree[id].kind];
      if (best.empty() || tree.Text(id).size() < best.size()) best = tree.Text(id);
    }
  }
  std::set<std::pair<std::string_view, size_t>> positions;
  for (const Seed& seed : seeds_) {
    const Tree& tree = seed.tree();
    for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
      if (!tree[id].named || language.profile().preamble.Encloses(tree, id)) continue;
      const std::vector<NodeId> siblings = tree.Children(tree[id].parent);
      const size_t position = std::ranges::find(siblings, id) - siblings.begin();
      if (positions.emplace(tree[tree[id].parent].kind, position).second)
        holes_.push_back({&tree, id});
      const std::string_view best = Smallest(tree[id].kind);
      if (best.data() == tree.Text(id).data() && best.size() == tree.Text(id).size())
        smallest_nodes_.push_back({&tree, id});
    }
  }
  std::ranges::sort(smallest_nodes_, {},
                    [](SampleNode one) { return Hash64((*one.tree)[one.id].kind); });
}

const Samples& Samples::Of(const Language& language) {
  static std::mutex mutex;
  static std::map<const Language*, std::unique_ptr<Samples>> all;
  const std::lock_guard lock(mutex);
  std::unique_ptr<Samples>& samples = all[&language];
  if (!samples) samples.reset(new Samples(language));
  return *samples;
}

std::string_view Samples::Smallest(std::string_view kind) const {
  const auto found = smallest_.find(kind);
  return found == smallest_.end() ? std::string_view() : found->second;
}

Edits Transplant(const FailingCase& failing, const SampleGap& into) {
  const Span probe = failing.to_twin.front().span;
  const std::string_view sample = into.sample->text();
  return {
      {{0, probe.begin}, std::string(sample.substr(0, into.gap->span.begin))},
      {SpanOf(probe.end, failing.input.size()), std::string(sample.substr(into.gap->span.end))}};
}

}  // namespace fuzzd
