#include "generators/syntax/sections.h"

#include <algorithm>

#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

constexpr size_t kSectionBytes = 1000;
// Of what is repeated around each section of a list.
constexpr size_t kMostFrameBytes = 2000;
// Runs that do not parse alone are joined to the next, up to this size.
constexpr size_t kMostJoinedBytes = 16 * kSectionBytes;
constexpr int kDeepestList = 12;

// What stands before and after a run of items.
struct Frame {
  std::string before;
  std::string after;
};

class Cutter {
 public:
  Cutter(const Language& language, std::string_view text)
      : language_(language),
        profile_(language.profile()),
        tree_(language.Parse(text)),
        attached_(profile_.Combine(std::nullopt).attached),
        is_sound_((profile_.lexer ? language.Scan(text) : tree_).errors() == 0) {}

  Strings Run() && {
    if (!Cut(kRoot, SpanOf(0, tree_.text().size()), {}, 0) || sections_.size() < 2) return {};
    return std::move(sections_);
  }

 private:
  std::string Text(size_t begin, size_t end) const {
    return std::string(tree_.text().substr(begin, end - begin));
  }

  // The children that can be left out.
  std::vector<NodeId> ItemsOf(NodeId list) const {
    std::vector<NodeId> items = NamedChildren(tree_, list);
    if (list == kRoot || IsBracketed(tree_, list)) {
      std::erase_if(items, [&](NodeId id) { return profile_.preamble.Matches(tree_, id); });
      return items;
    }
    const auto is_declaration = [&](NodeId id) {
      return profile_.statements.Matches(tree_, id) || profile_.containers.Matches(tree_, id);
    };
    while (!items.empty() && !is_declaration(items.back())) items.pop_back();
    items.erase(items.begin(), std::ranges::find_if(items, is_declaration));
    return items;
  }

  // Just after the first line break of the gap, if no comment holds it; else where the gap starts.
  ByteOffset CutInGapAt(ByteOffset offset) const {
    const Span gap = tree_.GapSpan(tree_.TokensBefore(offset));
    const size_t end = LineEnd(tree_.text(), gap.begin);
    const auto comment = std::ranges::upper_bound(tree_.comments(), end, {}, &Span::end);
    const bool is_held = comment != tree_.comments().end() && comment->begin < end;
    return gap.begin > 0 && end < gap.end && !is_held ? end + 1 : gap.begin;
  }

  // Within a large item, the node that has several items of its own.
  NodeId ListIn(NodeId id) const {
    while (!tree_[id].token) {
      const NodeId largest = std::ranges::max(
          tree_.Children(id), {}, [&](NodeId child) { return tree_[child].span.size(); });
      if (ItemsOf(id).size() > 1) return id;
      id = largest;
    }
    return kNoNode;
  }

  // Adds the sections of `whole`, which holds the list. Adds none, and returns false, if it cannot.
  bool Cut(NodeId list, Span whole, const Frame& outer, int depth) {
    const std::vector<NodeId> items = list == kNoNode ? std::vector<NodeId>() : ItemsOf(list);
    if (items.empty() || depth > kDeepestList) return false;
    const ByteOffset first = CutInGapAt(tree_[items.front()].span.begin);
    const ByteOffset last = EndOf(items, items.size() - 1);
    // The comments above a declaration, and those that end a file, need not be repeated.
    const ByteOffset top = tree_.GapSpan(tree_.TokensBefore(whole.begin)).end;
    const ByteOffset head =
        std::min<ByteOffset>(std::max<size_t>(LineStart(tree_.text(), top), whole.begin), first);
    const bool ends_file = list == kRoot && last >= tree_[tree_.tokens().back()].span.end;
    const Frame frame{outer.before + Text(head, first),
                      (ends_file ? "" : Text(last, whole.end)) + outer.after};
    if (frame.before.size() + frame.after.size() > kMostFrameBytes) return false;

    const size_t before = sections_.size();
    ByteOffset begin = first;
    for (size_t i = 0; i < items.size(); ++i) {
      work_.Check();
      const bool is_last = i + 1 == items.size();
      const ByteOffset end = is_last && ends_file ? whole.end : EndOf(items, i);
      const bool next_is_large = !is_last && tree_[items[i + 1]].span.size() > kLargestUncutSeed;
      if (!is_last &&
          (attached_.Matches(tree_, items[i]) || (end - begin < kSectionBytes && !next_is_large)))
        continue;
      const bool is_large = tree_[items[i]].span.size() > kLargestUncutSeed;
      if (!is_large || !Cut(ListIn(items[i]), {begin, end}, frame, depth + 1)) {
        const std::string& lead =
            begin == first ? outer.before + Text(whole.begin, first) : frame.before;
        std::string section = lead + Text(begin, end) + frame.after;
        if (is_sound_ && language_.Scan(section).errors() > 0) {
          if (!is_last && section.size() < kMostJoinedBytes) continue;
          sections_.resize(before);
          return false;
        }
        sections_.push_back(std::move(section));
      }
      if (!is_last) begin = CutInGapAt(tree_[items[i + 1]].span.begin);
    }
    return true;
  }

  // With the rest of its line, unless a separator follows, which no run may end in.
  ByteOffset EndOf(const std::vector<NodeId>& items, size_t index) const {
    const NodeId next = tree_[items[index]].after;
    const bool is_followed = next < tree_.size() && tree_[next].kind == ",";
    const bool is_ended = next < tree_.size() && tree_[next].kind == ";" &&
                          tree_[next].parent == tree_[items[index]].parent;
    const ByteOffset end = tree_[is_ended ? next : items[index]].span.end;
    return is_followed ? end : CutInGapAt(end);
  }

  const Language& language_;
  const Profile& profile_;
  const Tree tree_;
  const Selector attached_;
  const bool is_sound_;
  const LongWork work_;
  Strings sections_;
};

}  // namespace

Strings CutIntoSections(const Language& language, std::string_view text) {
  return text.size() <= kLargestUncutSeed ? Strings() : Cutter(language, text).Run();
}

}  // namespace fuzzd
