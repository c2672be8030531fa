#include "service/conformance/yaml.h"

#include <libfyaml.h>

#include <cerrno>
#include <cstdlib>
#include <limits>
#include <memory>
#include <set>

#include "service/conformance/fixture.h"

namespace fuzzd {
namespace {

constexpr int kMaxDepth = 200;
constexpr size_t kMaxKeys = 5000;
// Of all values with their aliases expanded, and of the copies that anchors keep.
constexpr size_t kMaxBytes = size_t{32} << 20;
constexpr size_t kBytesPerValue = 64;

std::string Text(fy_token* token) {
  size_t size = 0;
  const char* text = token == nullptr ? nullptr : fy_token_get_text(token, &size);
  return text == nullptr ? "" : std::string(text, size);
}

// It keeps errors, and prints nothing.
fy_diag* NewDiagnostics() {
  fy_diag_cfg config{};
  fy_diag_cfg_default(&config);
  config.fp = nullptr;
  config.output_fn = [](fy_diag*, void*, const char*, size_t) {};
  fy_diag* diagnostics = fy_diag_create(&config);
  fy_diag_set_collect_errors(diagnostics, true);
  return diagnostics;
}

fy_parser* NewParser(fy_diag* diagnostics) {
  // People put the bracket that closes a long list under its key, which YAML does not allow.
  constexpr unsigned kFlags =
      FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_DEFAULT_VERSION_1_2 | FYPCF_SLOPPY_FLOW_INDENTATION;
  const fy_parse_cfg config{.flags = static_cast<fy_parse_cfg_flags>(kFlags), .diag = diagnostics};
  return fy_parser_create(&config);
}

Json Resolve(const std::string& text) {
  static const Regex kNull("^(|~|null|Null|NULL)$");
  static const Regex kBoolean("^(true|True|TRUE|false|False|FALSE)$");
  static const Regex kInteger("^([-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$");
  static const Regex kReal(R"(^[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?$)");
  static const Regex kInfinity(R"(^[-+]?\.(inf|Inf|INF)$)");
  static const Regex kNotANumber(R"(^\.(nan|NaN|NAN)$)");
  if (kNull.Finds(text)) return nullptr;
  if (kInfinity.Finds(text))
    return (text[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity();
  if (kNotANumber.Finds(text)) return std::numeric_limits<double>::quiet_NaN();
  if (kBoolean.Finds(text)) return Lower(text) == "true";
  if (kInteger.Finds(text)) {
    const int base = text.starts_with("0x") ? 16 : text.starts_with("0o") ? 8 : 10;
    errno = 0;
    const int64_t number = std::strtoll(text.c_str() + (base == 10 ? 0 : 2), nullptr, base);
    if (errno == 0) return number;
    errno = 0;
    const uint64_t large = std::strtoull(text.c_str() + (base == 10 ? 0 : 2), nullptr, base);
    if (errno == 0 && text[0] != '-') return large;
  }
  return kReal.Finds(text) ? Json(std::strtod(text.c_str(), nullptr)) : Json(text);
}

class Reader {
 public:
  Reader(std::string_view text, const Path& file)
      : file_(file),
        diagnostics_(NewDiagnostics(), fy_diag_destroy),
        parser_(NewParser(diagnostics_.get()), fy_parser_destroy) {
    if (!parser_ || fy_parser_set_string(parser_.get(), text.data(), text.size()) != 0)
      FailAt({file}, "cannot start the YAML parser");
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() {
    fy_parser_event_free(parser_.get(), event_);
    // Its errors point into the parser.
    fy_diag_set_collect_errors(diagnostics_.get(), false);
  }

  Yaml Read() {
    Next();
    if (Next() == FYET_STREAM_END) return {};
    Next();
    Json root = ReadValue(0);
    Next();
    int second_document = 0;
    // An empty document after a closing `---` says nothing.
    while (Next() != FYET_STREAM_END) {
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

  Location Here() const { return {file_, line_}; }

  fy_event_type Next() {
    fy_parser_event_free(parser_.get(), event_);
    event_ = fy_parser_parse(parser_.get());
    if (event_ == nullptr) {
      void* position = nullptr;
      const fy_diag_error* error = fy_diag_errors_iterate(diagnostics_.get(), &position);
      if (error == nullptr) FailAt(Here(), "not YAML");
      const fy_mark* mark = error->fyt == nullptr ? nullptr : fy_token_start_mark(error->fyt);
      FailAt(mark == nullptr ? Here() : Location{file_, mark->line + 1}, "{}", error->msg);
    }
    // What is only implied has no place.
    if (const fy_mark* mark = fy_event_start_mark(event_)) line_ = mark->line + 1;
    return event_->type;
  }

  void Spend(size_t bytes, int depth) {
    bytes_ += bytes;
    deepest_ = std::max(deepest_, depth);
    if (depth > kMaxDepth) FailAt(Here(), "it is nested more than {} deep", kMaxDepth);
    if (bytes_ + kept_bytes_ > kMaxBytes)
      FailAt(Here(), "with its aliases expanded it is larger than {} MiB", kMaxBytes >> 20);
  }

  std::string ScalarText() const { return Text(event_->scalar.value); }
  bool IsPlain() const {
    return event_->scalar.value == nullptr ||
           fy_token_scalar_style(event_->scalar.value) == FYSS_PLAIN;
  }

  Json ReadScalar() {
    const std::string text = ScalarText();
    Spend(text.size(), 0);
    const std::string tag = Text(event_->scalar.tag);
    const bool is_string = tag.empty() ? !IsPlain() : tag == "tag:yaml.org,2002:str" || tag == "!";
    return is_string ? Json(text) : Resolve(text);
  }

  Json ReadAlias(int depth) {
    const std::string name = Text(event_->alias.anchor);
    const auto anchor = anchors_.find(name);
    if (anchor == anchors_.end()) FailAt(Here(), "the alias *{} has no anchor before it", name);
    Spend(anchor->second.bytes, depth + anchor->second.height);
    return anchor->second.value;
  }

  Json ReadSequence(int depth) {
    Json items = Json::array();
    while (Next() != FYET_SEQUENCE_END) items.push_back(ReadValue(depth + 1));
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
    while (Next() != FYET_MAPPING_END) {
      if (event_->type != FYET_SCALAR) FailAt(Here(), "a key must be a scalar");
      const std::string key = ScalarText();
      const bool merges = key == "<<" && IsPlain();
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
    if (event_->type == FYET_ALIAS) return ReadAlias(depth);
    const bool is_scalar = event_->type == FYET_SCALAR;
    const bool is_mapping = event_->type == FYET_MAPPING_START;
    const std::string anchor = Text(fy_event_get_anchor_token(event_));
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

  const Path& file_;
  std::unique_ptr<fy_diag, decltype(&fy_diag_destroy)> diagnostics_;
  std::unique_ptr<fy_parser, decltype(&fy_parser_destroy)> parser_;
  fy_event* event_ = nullptr;
  int line_ = 1;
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
