#include "generators/growth/shapes.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace fuzzd {
namespace {

constexpr size_t kMostSeedShapes = 40;
constexpr size_t kMostTokensPerLevel = 24;
constexpr int kMostLevelsDown = 3;

// The part of the prelude that a program cannot do without.
std::string_view Preamble(const SeedPieces& seeds) {
  return seeds.language().profile().preamble.empty() ? std::string_view() : seeds.prelude();
}

// For each kind, the most nodes of it that lie within one another.
std::map<std::string, int> Levels(const Tree& tree) {
  std::map<std::string, int> most;
  std::map<std::string_view, int> levels;
  std::vector<NodeId> open;
  for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
    for (; !open.empty() && tree[open.back()].after <= id; open.pop_back())
      --levels[tree[open.back()].kind];
    if (!tree[id].named) continue;
    open.push_back(id);
    int& best = most[std::string(tree[id].kind)];
    best = std::max(best, ++levels[tree[id].kind]);
  }
  return most;
}

bool HoldsLevels(const SeedPieces& seeds, const Shape& shape, std::string_view kind) {
  const std::optional<Tree> tree = seeds.ParseLegal(shape.At(3));
  return tree && Levels(*tree)[std::string(kind)] >= 3;
}

// Leaves out as much around the node as it can.
Shape Trimmed(const SeedPieces& seeds, const Tree& tree, NodeId id, const Shape& shape) {
  const Span own = tree[id].span;
  for (NodeId kept = id; kept != kRoot; kept = tree[kept].parent) {
    Shape smaller = shape;
    smaller.program = {fmt::format("{}{}", Preamble(seeds),
                                   Span{tree[kept].span.begin, own.begin}.In(tree.text())),
                       fmt::format("{}\n", Span{own.end, tree[kept].span.end}.In(tree.text()))};
    // A grammar may take any statement at the top of a file, where the language does not.
    const bool may_stand_alone =
        tree[kept].parent == kRoot || seeds.language().profile().containers.Matches(tree, kept);
    if (may_stand_alone && HoldsLevels(seeds, smaller, tree[id].kind)) return smaller;
  }
  return shape;
}

// The node, with itself in place of one of its descendants.
std::optional<Shape> RecursionOf(const SeedPieces& seeds, const Tree& tree, NodeId id) {
  const Span outer = tree[id].span;
  const std::string_view text = tree.text();
  const Span before = SpanOf(seeds.prelude().size() - Preamble(seeds).size(), outer.begin);
  const std::string indent = "\n" + std::string(Indentation(text, outer.begin));
  const auto part = [&](size_t begin, size_t end) {
    return ReplaceAll(SpanOf(begin, end).In(text), indent, "\n");
  };
  for (NodeId inner = id + 1; inner < tree[id].after; ++inner) {
    int levels = 0;
    for (NodeId at = inner; at != id; at = tree[at].parent) ++levels;
    const Span hole = tree[inner].span;
    if (!tree[inner].named || levels > kMostLevelsDown || hole == outer) continue;
    const Shape shape{Lower(tree[id].kind),
                      {std::string(before.In(text)), std::string(text.substr(outer.end))},
                      {{part(outer.begin, hole.begin), part(hole.end, outer.end)}},
                      Dedented(tree, inner)};
    if (HoldsLevels(seeds, shape, tree[id].kind)) return Trimmed(seeds, tree, id, shape);
  }
  return std::nullopt;
}

// For each kind that can hold itself, from its smallest node.
std::vector<Shape> SeedShapes(const SeedPieces& seeds) {
  struct Candidate {
    size_t tokens;
    const Tree* tree;
    NodeId id;
  };
  std::map<std::string_view, Candidate> smallest;
  for (const Tree& tree : seeds.declarations()) {
    for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
      const Candidate candidate{CountTokens(tree, id), &tree, id};
      const bool has_child = std::any_of(&tree[id] + 1, &tree[id] + (tree[id].after - id),
                                         [](const Node& node) { return node.named; });
      if (!has_child || candidate.tokens > kMostTokensPerLevel ||
          tree[id].span.begin < seeds.prelude().size())
        continue;
      Candidate& best = smallest.try_emplace(tree[id].kind, candidate).first->second;
      if (tree.text().size() < best.tree->text().size()) best = candidate;
    }
  }
  std::vector<Shape> shapes;
  for (const auto& [kind, candidate] : smallest) {
    if (std::optional<Shape> shape = RecursionOf(seeds, *candidate.tree, candidate.id))
      shapes.push_back(std::move(*shape));
  }
  std::ranges::stable_sort(shapes, {}, [](const Shape& shape) { return shape.At(2).size(); });
  return shapes;
}

// The smallest program that there is, on whole lines.
std::string SmallProgram(const SeedPieces& seeds) {
  const Strings& samples = seeds.language().profile().shrink.samples;
  if (!samples.empty()) return samples[0] + "\n";
  const auto& all = seeds.declarations();
  const auto smallest =
      std::ranges::min_element(all, {}, [](const Tree& tree) { return tree.text().size(); });
  return smallest == all.end() ? "" : std::string(smallest->text());
}

}  // namespace

std::string GrowingKinds(const Language& language, const Shape& shape) {
  std::map<std::string, int> fewer = Levels(language.Parse(shape.At(2)));
  Strings kinds;
  for (const auto& [kind, levels] : Levels(language.Parse(shape.At(3)))) {
    if (levels > fewer[kind]) kinds.push_back(kind);
  }
  return kinds.empty() || shape.wraps.empty() ? shape.name : Join(kinds, " ");
}

std::vector<Shape> NestingShapes(const SeedPieces& seeds) {
  const std::vector<Shape>& given = seeds.vocabulary().nesting;
  std::vector<Shape> shapes = given;
  std::set<std::string> known;
  for (const Shape& shape : given) known.insert(GrowingKinds(seeds.language(), shape));
  for (Shape& shape : SeedShapes(seeds)) {
    const bool is_new = known.insert(GrowingKinds(seeds.language(), shape)).second;
    shape.name.insert(0, kSeenPrefix);
    if (is_new && shapes.size() < given.size() + kMostSeedShapes)
      shapes.push_back(std::move(shape));
  }
  for (auto outer = given.begin(); outer != given.end(); ++outer) {
    for (auto inner = outer + 1; inner != given.end(); ++inner) {
      const Shape both{outer->name + "+" + inner->name,
                       outer->program,
                       {inner->wraps[0], outer->wraps[0]},
                       inner->core};
      if (outer->program.before == inner->program.before && seeds.ParseLegal(both.At(2)))
        shapes.push_back(both);
    }
  }
  return shapes;
}

std::vector<Shape> SizeShapes(const SeedPieces& seeds) {
  std::vector<Shape> shapes = seeds.vocabulary().size;
  const auto add = [&](const std::string& name, Template program, std::string repeat) {
    if (std::ranges::find(shapes, name, &Shape::name) == shapes.end())
      shapes.push_back({name, std::move(program), {}, std::move(repeat)});
  };
  const CommentSyntax& syntax = seeds.language().profile().comments;
  const std::string program = SmallProgram(seeds);
  if (!syntax.line.empty()) {
    add("long-line-comment", {program + syntax.line, "\n"}, " word");
    add("many-line-comments", {"", program}, syntax.line + " remark {n}\n");
    add("only-line-comments", {}, syntax.line + " remark {n}\n");
  }
  if (const std::string& open = syntax.block_open; !open.empty()) {
    const std::string comment = fmt::format("{} remark {{n}} {}", open, syntax.block_close);
    add("long-block-comment", {program + open, " " + syntax.block_close + "\n"}, " word");
    add("many-block-comments", {"", program}, comment + " ");
    add("only-block-comments", {}, comment + "\n");
  }
  if (const std::string_view preamble = Preamble(seeds);
      program.starts_with(preamble) && program != preamble)
    add("many-declarations", {std::string(preamble), ""}, program.substr(preamble.size()));
  return shapes;
}

std::map<std::string, std::string> OneShots(const SeedPieces& seeds) {
  std::map<std::string, std::string> programs = seeds.vocabulary().once;
  const CommentSyntax& syntax = seeds.language().profile().comments;
  std::string program = SmallProgram(seeds);
  programs.emplace("empty", "");
  programs.emplace("blank", " \n\t\n");
  if (!syntax.line.empty() || !syntax.block_open.empty()) {
    constexpr std::string_view kWords = "naïve 世界 \U0001F600 e\u0301";
    program += syntax.line.empty()
                   ? fmt::format("{} {} {}\n", syntax.block_open, kWords, syntax.block_close)
                   : fmt::format("{} {}\n", syntax.line, kWords);
    programs.emplace("unicode-comment", program);
  }
  programs.emplace("crlf", ReplaceAll(program, "\n", "\r\n"));
  return programs;
}

}  // namespace fuzzd
