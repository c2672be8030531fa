#include "service/learn/programs.h"

#include <algorithm>
#include <set>

#include "generators/pieces/seed_pieces.h"

namespace fuzzd {
namespace {

constexpr size_t kLargestProgram = 1000;

// Runs of declarations between blank lines.
Strings ParagraphsOf(const Language& language, const std::string& file) {
  const Seed seed(language, file);
  Strings paragraphs;
  size_t begin = 0;
  const auto cut = [&](size_t end) {
    const Tree bare = WithoutComments(language, SpanOf(std::exchange(begin, end), end).In(file));
    if (!bare.tokens().empty()) paragraphs.push_back(std::string(Trim(bare.text())) + "\n");
  };
  for (const NodeId id : seed.Declarations()) {
    const Tree& tree = seed.tree();
    const ByteOffset at = tree[id].span.begin;
    const std::string_view gap = tree.GapSpan(tree.TokensBefore(at)).In(file);
    const bool is_apart = std::ranges::count(gap, '\n') > 1 || at - begin > kLargestProgram / 4;
    if (gap.ends_with('\n') && is_apart) cut(at);
  }
  cut(file.size());
  return paragraphs;
}

SmallPrograms NewSyntaxFirst(const Language& language, SmallPrograms programs) {
  std::ranges::sort(programs, {}, [](const SmallProgram& one) {
    return std::pair(one.text.size(), std::string_view(one.text));
  });
  programs.erase(std::ranges::unique(programs, {}, &SmallProgram::text).begin(), programs.end());
  std::set<std::string> shown;
  std::vector<std::pair<size_t, SmallProgram>> ranked;
  for (SmallProgram& program : programs) {
    const Seed seed(language, program.text);
    if (seed.tree().errors() > 0) continue;
    size_t new_kinds = 0;
    for (const Node& node : seed.tree().nodes())
      new_kinds += static_cast<size_t>(shown.emplace(node.kind).second);
    size_t new_contexts = 0;
    for (const std::string& context : seed.contexts())
      new_contexts += static_cast<size_t>(shown.insert(context).second);
    ranked.emplace_back(
        new_kinds > 0 ? SIZE_MAX : new_contexts * kLargestProgram / program.text.size(),
        std::move(program));
  }
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.first; });
  programs.clear();
  for (auto& [rank, program] : ranked) programs.push_back(std::move(program));
  return programs;
}

SmallPrograms TakenBy(const Reader& reader, SmallPrograms programs, size_t most) {
  programs.resize(std::min(programs.size(), most));
  Strings texts;
  for (const SmallProgram& program : programs) texts.push_back(program.text);
  const Outputs answers = reader(texts);
  SmallPrograms taken;
  for (size_t i = 0; i < programs.size(); ++i) {
    if (answers[i]) taken.push_back(std::move(programs[i]));
  }
  return taken;
}

}  // namespace

SmallPrograms CutPrograms(const Language& language, const Reader& reader, const Strings& files,
                          size_t most) {
  SmallPrograms alone;
  SmallPrograms with_start;  // In some languages, every file needs a header.
  for (size_t file = 0; file < files.size(); ++file) {
    const Strings paragraphs = ParagraphsOf(language, files[file]);
    for (size_t i = 0; i < paragraphs.size(); ++i) {
      if (paragraphs[i].size() > kLargestProgram) continue;
      alone.push_back({paragraphs[i], file});
      if (paragraphs[0].size() <= kLargestProgram)
        with_start.push_back({(i > 0 ? paragraphs[0] + "\n" : "") + paragraphs[i], file});
    }
  }
  SmallPrograms programs = TakenBy(reader, NewSyntaxFirst(language, alone), most);
  if (3 * programs.size() < std::min(most, alone.size())) {
    SmallPrograms others = TakenBy(reader, NewSyntaxFirst(language, with_start), most);
    if (others.size() > programs.size()) programs = std::move(others);
  }
  for (size_t file = 0; programs.empty() && file < files.size(); ++file)
    programs = TakenBy(reader, {{files[file], file}}, 1);
  return programs;
}

Strings ChooseSamples(const Language& language, const SmallPrograms& programs) {
  constexpr size_t kMostSamples = 40;
  constexpr size_t kLargestSample = 160;
  Strings texts;
  for (const SmallProgram& program : programs) texts.emplace_back(Trim(program.text));
  std::ranges::stable_sort(texts, {}, &std::string::size);
  std::set<std::string> shown;
  Strings samples;
  for (const std::string& text : texts) {
    if (samples.size() == kMostSamples || (!samples.empty() && text.size() > kLargestSample)) break;
    const Tree tree = language.Parse(text);
    const size_t known = shown.size();
    for (const Node& node : tree.nodes()) shown.emplace(node.kind);
    if (shown.size() > known && tree.errors() == 0) samples.push_back(text);
  }
  return samples;
}

std::vector<Seed> SeedsOf(const Language& language, const SmallPrograms& programs) {
  std::vector<Seed> seeds;
  for (const SmallProgram& program : programs) seeds.emplace_back(language, program.text);
  return seeds;
}

}  // namespace fuzzd
