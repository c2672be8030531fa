#include "generators/matrix/matrix.h"

#include <fmt/core.h>

#include <algorithm>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "generators/matrix/derive.h"
#include "generators/random/mutator.h"

namespace fuzzd {
namespace {

constexpr std::string_view kNoComment = "plain";

std::string KindOf(const std::string& comment) { return comment.substr(0, comment.find('-')); }

// Keeps those of `all` that are wanted, if any is.
void Narrow(Strings& all, const Strings& wanted) {
  const auto is_wanted = [&](const std::string& name) { return Contains(wanted, name); };
  if (std::ranges::any_of(all, is_wanted)) std::erase_if(all, std::not_fn(is_wanted));
}

}  // namespace

const Context& PlainestContext(const Sort& sort) {
  return *std::ranges::min_element(sort.contexts, {}, [](const Context& context) {
    return context.program.before.size() + context.program.after.size();
  });
}

Matrix::Matrix(const SeedPieces& seeds, const RecipeBook& book, const MatrixSelection& selection)
    : seeds_(seeds),
      book_(book),
      sorts_(seeds.vocabulary().matrix.empty() ? DeriveSorts(seeds) : seeds.vocabulary().matrix),
      layouts_{"flat", "broken", "parens", "broken-parens"},
      comments_{std::string(kNoComment), "block-before", "block-after", "line-before",
                "line-after"} {
  for (Sort& sort : sorts_) {
    if (sort.contexts.empty()) continue;
    for (Construct& construct : sort.constructs) {
      if (construct.broken.empty())
        construct.broken =
            BreakLines(seeds.language(), PlainestContext(sort).program, construct.flat);
    }
  }
  Select(selection);
}

MatrixSelection Matrix::names() const {
  MatrixSelection names{.variants = layouts_};
  names.variants.insert(names.variants.end(), comments_.begin(), comments_.end());
  for (const Sort& sort : sorts_) {
    for (const Construct& construct : sort.constructs) names.constructs.push_back(construct.name);
    for (const Context& context : sort.contexts) names.contexts.push_back(context.name);
  }
  return names;
}

void Matrix::Select(const MatrixSelection& selection) {
  const MatrixSelection known = names();
  for (const std::string& name : selection.variants) {
    if (!Contains(known.variants, name))
      Fail("there is no variant '{}'; the variants are {}", name, Join(known.variants, ", "));
  }
  for (const auto axis : {&MatrixSelection::constructs, &MatrixSelection::contexts}) {
    for (const std::string& name : selection.*axis) {
      if (!Contains(known.*axis, name)) unknown_.push_back(name);
    }
  }
  Narrow(layouts_, selection.variants);
  Narrow(comments_, selection.variants);
  std::erase_if(comments_, [this](const std::string& name) {
    return name != kNoComment && book_.Find(KindOf(name)) == nullptr;
  });
  const auto is_wanted = [](const Strings& wanted, const std::string& name) {
    return wanted.empty() || Contains(wanted, name);
  };
  for (const Sort& sort : sorts_) {
    for (const Construct& construct : sort.constructs) {
      for (const Context& context : sort.contexts) {
        if (is_wanted(selection.constructs, construct.name) &&
            is_wanted(selection.contexts, context.name))
          pairs_.push_back({&sort, &construct, &context});
      }
    }
  }
  // Mixed, so that a short run meets every construct and every context.
  std::ranges::stable_sort(pairs_, {}, [](const Pair& pair) {
    return Hash64(pair.construct->name, Hash64(pair.context->name));
  });
}

std::string Matrix::NameAt(uint64_t index) const {
  const Pair& pair = pairs_[index / layouts_.size() % pairs_.size()];
  return fmt::format("{}/{}/{}/{}", pair.construct->name, pair.context->name,
                     layouts_[index % layouts_.size()],
                     comments_[index / layouts_.size() / pairs_.size()]);
}

Cell Matrix::At(uint64_t index) const {
  const auto [sort, construct, context] = pairs_[index / layouts_.size() % pairs_.size()];
  const std::string& layout = layouts_[index % layouts_.size()];
  const std::string& comment = comments_[index / layouts_.size() / pairs_.size()];
  Cell cell{NameAt(index), construct, context, sort,
            layout == "flat" && comment == kNoComment && !HasNewline(construct->flat)};

  const bool broken = layout.starts_with("broken");
  const bool parens = layout.ends_with("parens");
  if (broken && construct->broken == construct->flat) return cell;
  const std::string& inner = broken ? construct->broken : construct->flat;
  const Template& program = context->program;
  const std::string text = program.Fill(parens ? Template{"(", ")"}.Fill(inner) : inner);
  std::optional<Tree> tree = seeds_.ParseLegal(text);
  const size_t margin = parens ? 1 : 0;
  const Span span =
      SpanOf(program.before.size() + margin, text.size() - program.after.size() - margin);
  if (!tree || (parens && !IsParenthesized(*tree, {span.begin - 1, span.end - 1}))) return cell;

  if (comment != kNoComment) {
    const Seed seed(seeds_.language(), text);
    const auto gap = seed.GapAt(comment.ends_with("before") ? span.begin : span.end);
    if (!gap) return cell;
    const Site site{*gap, book_.Find(KindOf(comment))};
    if (!IsLegal(seed, site)) return cell;
    cell.comment = {site};
    tree = seeds_.language().Parse(Splice(text, Render(seed, cell.comment)), &*tree);
  }
  cell.program = Packable::Of(seeds_, *tree, seeds_.Rule(*tree));
  cell.bare = text;
  return cell;
}

std::optional<Cell> Matrix::Find(std::string_view name) const {
  for (uint64_t index = 0; index < size(); ++index) {
    if (NameAt(index) == name) return At(index);
  }
  return std::nullopt;
}

}  // namespace fuzzd
