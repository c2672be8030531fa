#include "service/conformance/yaml.h"

#include <yaml.h>

#include <cerrno>
#include <cstdlib>
#include <set>

#include "service/conformance/fixture.h"

namespace fuzzd {
namespace {

constexpr int kMaxDepth = 200;
constexpr size_t kMaxKeys = 5000;
// Of all values with their aliases expanded, and of the copies that anchors keep.
constexpr size_t kMaxBytes = size_t{32} << 20;
constexpr size_t kBytesPerValue = 64;

std::string Text(const yaml_char_t* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

Json Resolve(const std::string& text) {
  static const Pattern kNull("^(|~|null|Null|NULL)$");
  static const Pattern kBoolean("^(true|True|TRUE|false|False|FALSE)$");
  static const Pattern kInteger("^([-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$");
  static const Pattern kReal(R"(^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$)");
  if (kNull.Finds(text)) return nullptr;
  if (kBoolean.Finds(text)) return Lower(text) == "true";
  if (kInteger.Finds(text)) {
    const int base = text.starts_with("0x") ? 16 : text.starts_with("0o") ? 8 : 10;
    errno = 0;
    const int64_t number = std::strtoll(text.c_str() + (base == 10 ? 0 : 2), nullptr, base);
    if (errno == 0) return number;
  }
  return kReal.Finds(text) ? Json(std::strtod(text.c_str(), nullptr)) : Json(text);
}

class Reader {
 public:
  Reader(std::string_view text, const Path& file) : text_(text), file_(file) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const yaml_char_t*>(text.data()),
                                 text.size());
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }

  Yaml Read() {
    Next();
    if (Next() == YAML_STREAM_END_EVENT) return {};
    Next();
    Json root = ReadValue(0);
    Next();
    int second_document = 0;
    // An empty document after a closing `---` says nothing.
    while (Next() != YAML_STREAM_END_EVENT) {
      Next();
      const Location start = Here();
      if (!ReadValue(1).is_null() && second_document == 0) second_document = start.line;
      Next();
    }
    return {std::move(root), std::move(lines_), second_document};
  }

 private:
  struct Anchored {
    Json value;
    size_t bytes = 0;
    int height = 0;
  };

  Location Here() const { return {file_, static_cast<int>(event_.start_mark.line) + 1}; }

  yaml_event_type_t Next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) != 0) return event_.type;
    const int line = parser_.error == YAML_READER_ERROR
                         ? LineNumber(text_, parser_.problem_offset)
                         : static_cast<int>(parser_.problem_mark.line) + 1;
    FailAt({file_, line}, "{}{}", parser_.problem == nullptr ? "not YAML" : parser_.problem,
           parser_.context == nullptr
               ? ""
               : fmt::format(", {} from line {}", parser_.context, parser_.context_mark.line + 1));
  }

  void Spend(size_t bytes, int depth) {
    bytes_ += bytes;
    deepest_ = std::max(deepest_, depth);
    if (depth > kMaxDepth) FailAt(Here(), "it is nested more than {} deep", kMaxDepth);
    if (bytes_ + kept_bytes_ > kMaxBytes)
      FailAt(Here(), "with its aliases expanded it is larger than {} MiB", kMaxBytes >> 20);
  }

  std::string ScalarText() const {
    return {reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length};
  }

  Json ReadScalar() {
    Spend(event_.data.scalar.length, 0);
    const std::string tag = Text(event_.data.scalar.tag);
    const bool is_string = tag.empty() ? event_.data.scalar.style != YAML_PLAIN_SCALAR_STYLE
                                       : tag == YAML_STR_TAG || tag == "!";
    return is_string ? Json(ScalarText()) : Resolve(ScalarText());
  }

  Json ReadAlias(int depth) {
    const std::string name = Text(event_.data.alias.anchor);
    const auto anchor = anchors_.find(name);
    if (anchor == anchors_.end()) FailAt(Here(), "the alias *{} has no anchor before it", name);
    Spend(anchor->second.bytes, depth + anchor->second.height);
    return anchor->second.value;
  }

  Json ReadSequence(int depth) {
    Json items = Json::array();
    while (Next() != YAML_SEQUENCE_END_EVENT) items.push_back(ReadValue(depth + 1));
    return items;
  }

  void Merge(const Json& others, Json& members) const {
    for (const Json& other : others.is_array() ? others : Json::array({others})) {
      if (!other.is_object()) FailAt(Here(), "<< merges only mappings");
      for (const auto& [key, value] : other.items()) {
        if (!members.contains(key)) members[key] = value;
      }
      if (members.size() > kMaxKeys) return;
    }
  }

  Json ReadMapping(int depth) {
    Json members = Json::object();
    std::set<std::string> written;
    while (Next() != YAML_MAPPING_END_EVENT) {
      if (event_.type != YAML_SCALAR_EVENT) FailAt(Here(), "a key must be a scalar");
      const std::string key = ScalarText();
      const bool merges = key == "<<" && event_.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
      if (!written.insert(key).second) FailAt(Here(), "the key '{}' is there twice", key);
      if (depth == 0) lines_[key] = Here().line;
      Spend(kBytesPerValue + key.size(), depth);
      Next();
      Json value = ReadValue(depth + 1);
      if (merges) {
        Merge(value, members);
      } else {
        members[key] = std::move(value);
      }
      if (members.size() > kMaxKeys) FailAt(Here(), "a mapping has more than {} keys", kMaxKeys);
    }
    return members;
  }

  // From the current event on.
  Json ReadValue(int depth) {
    if (event_.type == YAML_ALIAS_EVENT) return ReadAlias(depth);
    const bool is_scalar = event_.type == YAML_SCALAR_EVENT;
    const bool is_mapping = event_.type == YAML_MAPPING_START_EVENT;
    const std::string anchor = Text(is_scalar    ? event_.data.scalar.anchor
                                    : is_mapping ? event_.data.mapping_start.anchor
                                                 : event_.data.sequence_start.anchor);
    const size_t before = bytes_;
    const int deepest_before = std::exchange(deepest_, depth);
    Spend(kBytesPerValue, depth);
    Json value = is_scalar ? ReadScalar() : is_mapping ? ReadMapping(depth) : ReadSequence(depth);
    if (!anchor.empty()) {
      kept_bytes_ += bytes_ - before;
      Spend(0, depth);
      anchors_[anchor] = {value, bytes_ - before, deepest_ - depth};
    }
    deepest_ = std::max(deepest_, deepest_before);
    return value;
  }

  std::string_view text_;
  const Path& file_;
  yaml_parser_t parser_{};
  yaml_event_t event_{};
  std::map<std::string, Anchored> anchors_;
  std::map<std::string, int> lines_;
  size_t bytes_ = 0;
  size_t kept_bytes_ = 0;
  int deepest_ = 0;
};

}  // namespace

Yaml Yaml::Parse(std::string_view text, const Path& file) {
  return Reader(WithPlainEncoding(text), file).Read();
}

}  // namespace fuzzd
