#include "service/finding/baseline_comments.h"

#include "service/target/languages.h"

namespace fuzzd {

void BaselineComments::NoteKeys(const std::string& id, const Table& entry) {
  places_[entry.Line()] = {id, ""};
  for (const std::string& key : entry.Keys()) {
    if (key != "merged") places_[entry.Line(key)] = {id, key};
  }
}

void BaselineComments::Read(std::string_view text) {
  const Tree tree = LoadLanguage("toml").Parse(WithPlainEncoding(text));
  const std::string_view plain = tree.text();
  std::string block;  // Neighbouring comments on lines of their own.
  int line = 1;
  size_t counted = 0;
  for (const Span span : tree.comments()) {
    line += static_cast<int>(
        std::ranges::count(SpanOf(std::exchange(counted, span.begin), span.begin).In(plain), '\n'));
    const std::string comment(span.In(plain));
    const auto next = places_.upper_bound(line);
    if (!Trim(SpanOf(LineStart(plain, span.begin), span.begin).In(plain)).empty()) {
      if (next != places_.begin()) comments_[std::prev(next)->second].beside += "  " + comment;
      continue;
    }
    block += comment + "\n";
    const size_t below = std::min(LineEnd(plain, span.begin) + 1, plain.size());
    const std::string_view follower = Trim(SpanOf(below, LineEnd(plain, below)).In(plain));
    if (follower.starts_with('#')) continue;
    if (next == places_.begin() && (follower.empty() || next == places_.end())) {
      head_ += (head_.empty() ? "" : "\n") + block;
    } else if (next == places_.end()) {
      foot_ += "\n" + block;
    } else if (follower.empty() && next->second.second.empty()) {
      comments_[next->second].apart += block + "\n";
    } else {
      comments_[next->second].above += block;
    }
    block.clear();
  }
}

void BaselineComments::Rename(const std::string& old_id, const std::string& id) {
  for (auto& [place, comments] : std::exchange(comments_, {})) {
    Comments& kept = comments_[{place.first == old_id ? id : place.first, place.second}];
    kept = {kept.apart + comments.apart, kept.above + comments.above,
            kept.beside + comments.beside};
  }
}

std::string BaselineComments::Foot(const Strings& kept_ids) const {
  std::string orphans;
  for (const auto& [place, comments] : comments_) {
    if (!Contains(kept_ids, place.first)) orphans += comments.apart;
  }
  return (orphans.empty() ? "" : "\n" + std::string(Trim(orphans)) + "\n") + foot_;
}

std::string BaselineComments::Decorate(const std::string& id, std::string_view lines) const {
  std::map<std::string, Comments> own;
  for (auto at = comments_.lower_bound({id, ""}); at != comments_.end() && at->first.first == id;
       ++at)
    own[at->first.second] = at->second;
  std::string text;
  for (const std::string& line : Split(Trim(lines), '\n')) {
    const std::string key = line.starts_with('[') ? "" : line.substr(0, line.find(' '));
    const Comments comments = std::exchange(own[key], {});
    text += comments.apart + comments.above + line + comments.beside + "\n";
  }
  // Those of keys that the entry no longer has go above it.
  for (const auto& [key, comments] : own) {
    const std::string beside(Trim(comments.beside));
    text.insert(0, comments.above + beside + (beside.empty() ? "" : "\n"));
  }
  return text;
}

}  // namespace fuzzd
