#include "generators/pieces/program_pack.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "generators/base/hash.h"
#include "generators/probe/render.h"

namespace fuzzd {
namespace {

// No name is respelled more often than there are capitals.
constexpr size_t kMostProgramsPerPack = 24;
constexpr size_t kMostBytesPerPack = 3000;

// Of the same length and number of letters, so that no line gets wider.
std::string Unlike(std::string name, const absl::flat_hash_set<std::string>& taken) {
  const size_t at = name.rfind(*std::find_if(name.rbegin(), name.rend(), IsLetter));
  for (char letter = 'A'; letter <= 'Z' && taken.contains(name); ++letter) name[at] = letter;
  return name;
}

bool CanBeRespelled(std::string_view name) {
  return std::ranges::any_of(name, IsLetter) && std::ranges::all_of(name, IsWordByte);
}

}  // namespace

Packable Packable::Of(const SeedPieces& seeds, const Tree& tree, const Ruling& ruling,
                      Span probed) {
  Packable one{std::string(tree.text()), tree.errors() > 0 || tree.tokens().empty()};
  const Selector& preamble = seeds.language().profile().preamble;
  for (NodeId id = kRoot; id < tree.size(); ++id) {
    one.is_alone |= seeds.vocabulary().alone.Matches(tree, id);
    if (tree[id].parent == kRoot && preamble.Matches(tree, id))
      one.body = std::min(LineEnd(one.text, tree[id].span.end) + 1, one.text.size());
  }
  one.is_alone |= probed.size() > 0 && probed.begin < one.body;

  one.claims = ruling.once;
  if (one.body > 0) one.claims.clear();  // They are those of the preamble, which comes once.
  absl::flat_hash_set<std::string_view> declared;
  for (const Span name : ruling.fresh) {
    if (probed.Covers(name) || !CanBeRespelled(name.In(one.text))) {
      one.claims.push_back(Hash64(name.In(one.text)));
    } else {
      declared.insert(name.In(tree.text()));
    }
  }
  for (const NodeId id : tree.tokens()) {
    const bool in_body = tree[id].span.begin >= one.body;
    (in_body ? one.letters : one.letters_before) += std::ranges::count_if(tree.Text(id), IsLetter);
    if (in_body && tree[id].named && declared.contains(tree.Text(id)))
      one.names.push_back(tree[id].span);
  }
  return one;
}

std::vector<Pack> PackPrograms(std::span<const Packable> programs, const Pack& members) {
  struct Bin {
    Pack pack;
    size_t bytes = 0;
    absl::flat_hash_set<uint64_t> claims;
  };
  std::vector<Bin> bins;
  for (const uint32_t member : members) {
    const Packable& one = programs[member];
    const auto has_room = [&](const Bin& bin) {
      const Packable& first = programs[bin.pack[0]];
      return !one.is_alone && !first.is_alone &&
             one.text.compare(0, one.body, first.text, 0, first.body) == 0 &&
             bin.pack.size() < kMostProgramsPerPack &&
             bin.bytes + one.text.size() <= kMostBytesPerPack &&
             std::ranges::none_of(
                 one.claims, [&](uint64_t claim) { return bin.claims.contains(claim); });
    };
    const auto found = std::ranges::find_if(bins, has_room);
    Bin& bin = found != bins.end() ? *found : bins.emplace_back();
    bin.pack.push_back(member);
    bin.bytes += one.text.size();
    bin.claims.insert(one.claims.begin(), one.claims.end());
  }
  std::vector<Pack> packs;
  packs.reserve(bins.size());
  for (Bin& bin : bins) packs.push_back(std::move(bin.pack));
  return packs;
}

std::string JoinPrograms(std::span<const Packable> programs, const Pack& pack) {
  if (pack.size() == 1) return programs[pack[0]].text;
  std::string text = programs[pack[0]].text.substr(0, programs[pack[0]].body);
  absl::flat_hash_set<std::string> taken;
  for (const uint32_t member : pack) {
    const Packable& one = programs[member];
    std::map<std::string_view, std::string> spellings;
    Edits edits = {{{0, one.body}, ""}};
    for (const Span span : one.names) {
      const auto [entry, is_new] = spellings.try_emplace(span.In(one.text));
      if (is_new) entry->second = *taken.insert(Unlike(std::string(entry->first), taken)).first;
      edits.push_back({span, entry->second});
    }
    if (member != pack[0]) text += text.ends_with('\n') ? "\n" : "\n\n";
    text += Splice(one.text, edits);
  }
  return WithMarkersInOrder(std::move(text));
}

Pack ProgramsAt(std::span<const Packable> programs, const Pack& pack, Span code) {
  Pack within;
  ByteOffset begin = programs[pack[0]].letters_before;
  for (const uint32_t member : pack) {
    const ByteOffset end = begin + programs[member].letters;
    const bool overlaps = code.size() > 0 ? begin < code.end && code.begin < end
                                          : begin <= code.end && code.begin <= end;
    if (overlaps) within.push_back(member);
    begin = end;
  }
  return within;
}

}  // namespace fuzzd
