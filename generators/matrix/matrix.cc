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

// Parentheses that are needed show the most, and a line break the least.
Matrix::Coordinates Matrix::Locate(uint64_t index) const {
  const size_t round = index / pairs_.size();
  Strings layouts = layouts_;
  std::ranges::stable_sort(layouts, {}, [](const std::string& name) {
    return std::pair(name.starts_with("broken"), !name.ends_with("parens"));
  });
  return {pairs_[index % pairs_.size()], layouts[round % layouts.size()],
          comments_[round / layouts.size()]};
}

std::string Matrix::NameAt(uint64_t index) const {
  const auto [pair, layout, comment] = Locate(index);
  return fmt::format("{}/{}/{}/{}", pair.construct->name, pair.context->name, layout, comment);
}

// Some constructs are legal only within another, as `yield` is within a generator.
std::optional<Template> Matrix::WithinWrapper(const Template& program,
                                              const std::string& text) const {
  if (!seeds_.language().TryParse(program.Fill(text))) return std::nullopt;
  for (const std::string& wrapper : seeds_.language().profile().shrink.wrappers) {
    const size_t hole = wrapper.find("{@}");
    if (hole == std::string::npos) continue;
    Template whole{wrapper.substr(0, hole + 1) + "\n" + program.before,
                   program.after + wrapper.substr(hole + 2) + "\n"};
    if (seeds_.ParseLegal(whole.Fill(text))) return whole;
  }
  return std::nullopt;
}

Cell Matrix::At(uint64_t index) const {
  const auto [pair, layout, comment] = Locate(index);
  const auto [sort, construct, context] = pair;
  Cell cell{NameAt(index), construct, context, sort,
            layout == "flat" && comment == kNoComment && !HasNewline(construct->flat)};

  const bool broken = layout.starts_with("broken");
  const bool parens = layout.ends_with("parens");
  if (broken && construct->broken == construct->flat) return cell;
  const std::string& inner = broken ? construct->broken : construct->flat;
  const std::string filling = parens ? Template{"(", ")"}.Fill(inner) : inner;
  Template program = context->program;
  std::optional<Tree> tree = seeds_.ParseLegal(program.Fill(filling));
  if (const std::optional<Template> wrapped =
          tree ? std::nullopt : WithinWrapper(program, filling)) {
    program = *wrapped;
    tree = seeds_.ParseLegal(program.Fill(filling));
    cell.is_flat = false;
  }
  const std::string text = program.Fill(filling);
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
