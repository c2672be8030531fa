#include "generators/syntax/kind_census.h"

namespace fuzzd {
namespace {

Profile Bare(Profile profile) {
  profile.atomic = profile.comments.kinds = {};
  return profile;
}

}  // namespace

KindCensus::KindCensus(const Language& language)
    : bare_(Bare(language.profile())), grammar_(language.grammar()->language(), bare_) {
  for (std::string& kind : grammar_.NamedKinds()) unused_.insert(std::move(kind));
  kinds_ = unused_.size();
}

void KindCensus::Add(std::string_view text) {
  const Tree tree = grammar_.Parse(text, nullptr);
  for (const Node& node : tree.nodes()) {
    if (const auto kind = unused_.find(node.kind); node.named && kind != unused_.end())
      unused_.erase(kind);
  }
}

}  // namespace fuzzd
