#include "service/learn/nodes.h"

#include <algorithm>
#include <map>
#include <set>

#include "generators/pieces/seed_pieces.h"
#include "generators/syntax/line_starts.h"
#include "generators/syntax/seed.h"
#include "service/system/process.h"

namespace fuzzd {
namespace {

constexpr Seconds kTimeToCompile(900);

// How often something holds.
struct Share {
  size_t holds = 0;
  size_t all = 0;

  void Add(bool is_so) {
    holds += static_cast<size_t>(is_so);
    ++all;
  }
  bool IsAtLeast(double share) const {
    return holds > 0 && static_cast<double>(holds) >= share * static_cast<double>(all);
  }
};
using Shares = std::map<std::string, Share, std::less<>>;

Strings KeysWith(const Shares& shares, double share) {
  Strings keys;
  for (const auto& [key, one] : shares) {
    if (one.IsAtLeast(share)) keys.push_back(key);
  }
  return keys;
}

std::vector<Tree> TreesOf(const Language& language, const Strings& files) {
  std::vector<Tree> trees;
  for (const std::string& file : files) {
    if (std::optional<Tree> tree = language.TryParse(file)) trees.push_back(std::move(*tree));
  }
  return trees;
}

Strings CommentKinds(const Language& language, const Strings& files) {
  const CommentSyntax& syntax = language.profile().comments;
  Strings texts = files;
  if (!syntax.line.empty()) texts.push_back(fmt::format("{}\n{} a\n", files[0], syntax.line));
  if (!syntax.block_open.empty())
    texts.push_back(fmt::format("{}\n{} a {}\n", files[0], syntax.block_open, syntax.block_close));
  Shares comments;
  for (const Tree& tree : TreesOf(language, texts)) {
    for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
      if (!tree[id].named) continue;
      const std::string_view text = tree.Text(id);
      const ByteOffset end = tree[id].span.end;
      const bool is_line = !syntax.line.empty() && text.starts_with(syntax.line) &&
                           Trim(SpanOf(end, LineEnd(tree.text(), end)).In(tree.text())).empty();
      const bool is_block = !syntax.block_open.empty() && text.starts_with(syntax.block_open) &&
                            text.ends_with(syntax.block_close);
      comments[std::string(tree[id].kind)].Add(is_line || is_block);
    }
  }
  Strings kinds = KeysWith(comments, 1);
  for (const std::string& kind : language.grammar()->NamedKinds()) {
    if (kind.ends_with("comment") && !Contains(kinds, kind)) kinds.push_back(kind);
  }
  return kinds;
}

void LearnQuotedNodes(const std::vector<Tree>& trees, Draft& draft) {
  static const Regex kOpeningQuote(R"(^\w{0,3}#*["'`]+[-(\[{]*$)");
  Shares quoted;
  std::set<std::string_view> with_code;
  for (const Tree& tree : trees) {
    for (NodeId id = kRoot + 1; id < tree.size(); ++id) {
      if (tree[id].token) continue;
      const std::vector<NodeId> children = tree.Children(id);
      const std::string_view last = tree.Text(children.back());
      quoted[std::string(tree[id].kind)].Add(children.size() > 1 && tree[id + 1].token &&
                                             kOpeningQuote.Finds(tree.Text(id + 1)) &&
                                             last.find_first_of("\"'`") != std::string_view::npos);
      // A formatter may lay out what is interpolated.
      if (std::ranges::any_of(children, [&](NodeId child) {
            return !tree[child].token && !tree[child + 1].named && tree.Children(child).size() > 2;
          }))
        with_code.insert(tree[id].kind);
    }
  }
  for (const std::string& kind : KeysWith(quoted, 1))
    (with_code.contains(kind) ? draft.no_gaps : draft.atomic).push_back(kind);
}

// Kinds whose children always touch, and which a space makes something else.
void LearnTightNodes(const Language& language, const Strings& files, Draft& draft) {
  constexpr size_t kTries = 4;
  Shares touching;
  Shares changed;
  for (const std::string& file : files) {
    const Seed seed(language, file);
    for (const Gap& gap : seed.tree().errors() == 0 ? seed.gaps() : std::vector<Gap>()) {
      const std::string kind(seed.tree()[gap.around.parent].kind);
      touching[kind].Add(gap.span.size() == 0);
      if (gap.span.size() > 0 || changed[kind].all == kTries) continue;
      const std::optional<Tree> spaced =
          language.TryParse(Splice(file, {{gap.span, " "}}), &seed.tree());
      changed[kind].Add(!spaced || spaced->digest() != seed.tree().digest());
    }
  }
  for (const std::string& kind : KeysWith(changed, 1)) {
    if (touching[kind].IsAtLeast(1) && !Contains(draft.no_gaps, kind))
      draft.no_gaps.push_back(kind);
  }
}

void LearnTopLevel(const std::vector<Tree>& trees, Draft& draft) {
  Shares at_margin;
  Shares first;
  std::set<std::string_view> with_several;
  for (const Tree& tree : trees) {
    const std::vector<NodeId> top = NamedChildren(tree, kRoot);
    for (const NodeId id : top) {
      const std::vector<NodeId> children = tree.Children(id);
      const auto starts_line = [&](NodeId child) {
        return tree[child].named && IsAtMargin(tree, child);
      };
      at_margin[std::string(tree[id].kind)].Add(!children.empty() &&
                                                std::ranges::all_of(children, starts_line));
      if (children.size() > 1) with_several.insert(tree[id].kind);
      first[std::string(tree[id].kind)].Add(id == top[0]);
    }
  }
  for (const std::string& kind : KeysWith(at_margin, 0.8)) {
    if (with_several.contains(kind)) draft.containers.push_back(kind);
  }
  for (const std::string& kind : KeysWith(first, 1)) {
    if (2 * first[kind].all > trees.size() && first.size() > 1 && trees.size() > 2 &&
        !Contains(draft.containers, kind))
      draft.preamble.push_back(kind);
  }
}

// Where neighbours are parted by nothing but a line break or a ';'.
Strings Statements(const std::vector<Tree>& trees, const Strings& containers) {
  std::map<std::string_view, Share> in_rows;
  std::set<KindPair> listed;
  std::set<KindPair> all;
  for (const Tree& tree : trees) {
    for (NodeId parent = kRoot; parent < tree.size(); ++parent) {
      NodeId last = kNoNode;
      for (const NodeId id : tree.Children(parent)) {
        if (tree[id].kind == ";") continue;
        if (tree[id].named) all.emplace(tree[parent].kind, tree[id].kind);
        if (tree[id].named && last != kNoNode && tree[last].named) {
          in_rows[tree[parent].kind].Add(IsFirstOnLine(tree, id));
          if (IsFirstOnLine(tree, id)) listed.emplace(tree[parent].kind, tree[id].kind);
          if (IsFirstOnLine(tree, id) && IsFirstOnLine(tree, last))
            listed.emplace(tree[parent].kind, tree[last].kind);
        }
        last = id;
      }
    }
  }
  std::erase_if(listed, [&](const KindPair& pair) {
    return !in_rows[pair.first].IsAtLeast(0.9) || Contains(containers, pair.second);
  });
  std::set<std::string> selectors;
  for (const KindPair& pair : listed) {
    const bool is_always_one = std::ranges::all_of(all, [&](const KindPair& other) {
      return other.second != pair.second || listed.contains(other);
    });
    selectors.insert(is_always_one ? std::string(pair.second)
                                   : fmt::format("{} {}", pair.first, pair.second));
  }
  return {selectors.begin(), selectors.end()};
}

}  // namespace

void CompileGrammar(const Path& source, Draft& draft, const Stop& stop) {
  const Path folder = Absolute(IsFile(source / "parser.c") ? source : source / "src");
  if (!IsFile(folder / "parser.c"))
    Fail("{} has no src/parser.c; give the folder of one grammar, after `tree-sitter generate`",
         source.string());
  static const Regex kEntry(R"(TSLanguage \*\s*tree_sitter_(\w+)\s*\()");
  const Strings names = kEntry.Groups(ReadFile(folder / "parser.c"));
  if (names.empty())
    Fail("{} is no parser that tree-sitter has generated", (folder / "parser.c").string());
  draft.name = names[0];
  draft.grammar_symbol = "tree_sitter_" + names[0];

  const std::optional<Path> compiler = FindExecutable("cc");
  if (!compiler) Fail("--grammar needs a C compiler, and there is no `cc` on PATH");
  Strings argv = {"cc",
                  "-shared",
                  "-fPIC",
                  "-O1",
                  "-w",
                  "-I",
                  folder,
                  "-o",
                  draft.folder / (draft.name + ".so"),
                  folder / "parser.c"};
  if (IsFile(folder / "scanner.c")) {
    argv.push_back(folder / "scanner.c");
  } else if (IsFile(folder / "scanner.cc")) {
    argv.insert(argv.end(), {folder / "scanner.cc", "-lstdc++"});
  }
  const Exit exit = RunProcess(
      {*compiler, argv}, "",
      {.time = kTimeToCompile, .memory = uint64_t{8} << 30, .output = uint64_t{1} << 30}, stop);
  if (!exit.ok())
    Fail("cannot compile the grammar in {} ({}): {}", source.string(), exit.Describe(),
         OneLine(exit.err, 400));
  if (IsFile(folder / "grammar.json"))
    WriteFile(draft.folder / "grammar.json", ReadFile(folder / "grammar.json"));
}

Reader ReaderOf(const Language& language) {
  return [&language](const Strings& inputs) {
    Outputs answers;
    for (const std::string& input : inputs)
      answers.push_back(language.TryParse(input) ? Output(input) : std::nullopt);
    return answers;
  };
}

void LearnNodes(const Strings& files, Draft& draft) {
  draft.comment_kinds = CommentKinds(draft.Save(), files);
  LearnQuotedNodes(TreesOf(draft.Save(), files), draft);
  const Language& language = draft.Save();
  LearnTightNodes(language, files, draft);
  const std::vector<Tree> trees = TreesOf(language, files);
  LearnTopLevel(trees, draft);
  draft.statements = Statements(trees, draft.containers);
}

}  // namespace fuzzd
