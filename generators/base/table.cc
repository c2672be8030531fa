#include "generators/base/table.h"

#include <set>
#include <sstream>
#include <utility>

#include "generators/base/error.h"

// toml++ 3.3 asserts on some malformed keys, and under NDEBUG assumes that they cannot occur.
#undef NDEBUG
namespace fuzzd {
struct MalformedToml {};
static constexpr void AssertToml(bool holds) {
  if (!holds) throw MalformedToml();
}
}  // namespace fuzzd
#define TOML_ASSERT(condition) ::fuzzd::AssertToml(static_cast<bool>(condition))
#include <toml++/toml.h>

namespace fuzzd {

struct Table::Layer {
  std::shared_ptr<const toml::table> root;
  const toml::table* table = nullptr;
  std::string origin;
};

namespace {

using Layers = std::vector<std::shared_ptr<const Table::Layer>>;

constexpr size_t kMaxBytes = size_t{64} << 20;
// toml++ limits nested values, but recurses without limit over dotted keys.
constexpr int kMaxKeyParts = 256;

const toml::node* Find(const Layers& layers, std::string_view key) {
  for (const auto& layer : layers) {
    if (const toml::node* node = layer->table->get(key)) return node;
  }
  return nullptr;
}

template <typename T>
T Scalar(const Table& table, std::string_view key, const toml::node& node, const char* wanted) {
  const std::optional<T> value = node.value_exact<T>();
  if (!value) table.Reject(key, fmt::format("expected {}", wanted));
  return *value;
}

const toml::array& Array(const Table& table, std::string_view key, const toml::node* node) {
  static const toml::array kEmpty;
  if (node == nullptr) return kEmpty;
  if (!node->is_array()) table.Reject(key, "expected a list in [brackets]");
  return *node->as_array();
}

Strings StringArray(const Table& table, std::string_view key, const toml::node* node) {
  Strings items;
  for (const toml::node& item : Array(table, key, node)) {
    items.push_back(Scalar<std::string>(table, key, item, "a list of strings"));
  }
  return items;
}

// The line on which the shortest prefix that trips the assertion ends.
size_t MalformedLine(std::string_view text) {
  size_t line = 1;
  for (size_t end = LineEnd(text, 0); end < text.size(); end = LineEnd(text, end + 1), ++line) {
    try {
      (void)toml::parse(text.substr(0, end + 1));
    } catch (const MalformedToml&) {
      break;
    } catch (const toml::parse_error&) {
      continue;
    }
  }
  return line;
}

}  // namespace

Table Table::Parse(std::string_view text, const std::string& origin) {
  if (text.size() > kMaxBytes) Fail("{}: larger than {} MiB", origin, kMaxBytes >> 20);
  if (!IsUtf8(text) || HasText(text, std::string_view("\0", 1))) {
    Fail("{}: not UTF-8 text; save it as UTF-8", origin);
  }
  static const Pattern kDeepKey(fmt::format(
      R"((?m)(?:^|[\[{{,])(?:[ \t]*(?:[\w-]+|"[^"\n]*"|'[^'\n]*')[ \t]*\.){{{}}})", kMaxKeyParts));
  if (kDeepKey.Finds(text)) Fail("{}: a key has more than {} parts", origin, kMaxKeyParts);
  try {
    auto root = std::make_shared<const toml::table>(toml::parse(text));
    Table table;
    table.layers_.push_back(std::make_shared<Layer>(Layer{root, root.get(), origin}));
    return table;
  } catch (const toml::parse_error& error) {
    Fail("{}:{}: {}", origin, error.source().begin.line, error.description());
  } catch (const MalformedToml&) {
    Fail("{}:{}: malformed key", origin, MalformedLine(text));
  }
}

Table Table::Over(const Table& base) const {
  Table both = *this;
  both.layers_.insert(both.layers_.end(), base.layers_.begin(), base.layers_.end());
  return both;
}

std::string Table::ToToml(std::string_view name) const {
  toml::table merged;
  for (const auto& layer : layers_) {
    for (const auto& [key, node] : *layer->table) merged.insert(key, node);
  }
  if (!name.empty()) merged = toml::table{{name, merged}};
  std::ostringstream out;
  out << toml::toml_formatter(merged, toml::format_flags::allow_unicode_strings);
  return out.str();
}

bool Table::Has(std::string_view key) const { return Find(layers_, key) != nullptr; }

Strings Table::Keys() const {
  std::set<std::string> keys;
  for (const auto& layer : layers_) {
    for (const auto& [key, node] : *layer->table) keys.emplace(key.str());
  }
  return {keys.begin(), keys.end()};
}

void Table::AllowOnly(std::initializer_list<std::string_view> keys) const {
  for (const std::string& key : Keys()) {
    if (!Contains(keys, key)) {
      Reject(key, "unknown key; the keys here are " + Join({keys.begin(), keys.end()}, ", "));
    }
  }
}

void Table::Reject(std::string_view key, std::string_view cause) const {
  for (const auto& layer : layers_) {
    if (const toml::node* node = layer->table->get(key)) {
      Fail("{}:{}: {}: {}", layer->origin, node->source().begin.line, key, cause);
    }
  }
  if (layers_.empty()) Fail("{}: {}", key, cause);
  const Layer& top = *layers_.front();
  Fail("{}:{}: {}: {}", top.origin, top.table->source().begin.line, key, cause);
}

std::string Table::String(std::string_view key, std::string_view fallback) const {
  const toml::node* node = Find(layers_, key);
  if (node == nullptr) return std::string(fallback);
  return Scalar<std::string>(*this, key, *node, "a string in quotes");
}

std::string Table::RequiredString(std::string_view key) const {
  std::string value = String(key);
  if (value.empty()) Reject(key, "this key is required");
  return value;
}

Strings Table::List(std::string_view key) const {
  return StringArray(*this, key, Find(layers_, key));
}

std::vector<Strings> Table::Lists(std::string_view key) const {
  std::vector<Strings> lists;
  for (const toml::node& item : Array(*this, key, Find(layers_, key))) {
    lists.push_back(StringArray(*this, key, &item));
  }
  return lists;
}

bool Table::Bool(std::string_view key, bool fallback) const {
  const toml::node* node = Find(layers_, key);
  return node == nullptr ? fallback : Scalar<bool>(*this, key, *node, "true or false");
}

int64_t Table::Int(std::string_view key, int64_t fallback, int64_t min, int64_t max) const {
  const toml::node* node = Find(layers_, key);
  if (node == nullptr) return fallback;
  const auto value = Scalar<int64_t>(*this, key, *node, "a whole number");
  if (value < min || value > max) Reject(key, fmt::format("must be from {} to {}", min, max));
  return value;
}

std::vector<int> Table::Ints(std::string_view key) const {
  std::vector<int> items;
  for (const toml::node& item : Array(*this, key, Find(layers_, key))) {
    const auto value = Scalar<int64_t>(*this, key, item, "a list of numbers");
    if (!std::in_range<int>(value)) Reject(key, fmt::format("{} is out of range", value));
    items.push_back(static_cast<int>(value));
  }
  return items;
}

double Table::Real(std::string_view key, double fallback, double min, double max) const {
  const toml::node* node = Find(layers_, key);
  if (node == nullptr) return fallback;
  const std::optional<double> value = node->value<double>();
  if (!value || !(*value >= min && *value <= max))
    Reject(key, fmt::format("expected a number from {} to {}", min, max));
  return *value;
}

Strings Table::Words(std::string_view key) const {
  Strings words;
  for (const toml::node& item : Array(*this, key, Find(layers_, key))) {
    if (item.is_integer()) {
      words.push_back(std::to_string(item.as_integer()->get()));
    } else if (item.is_boolean()) {
      words.emplace_back(item.as_boolean()->get() ? "true" : "false");
    } else {
      words.push_back(Scalar<std::string>(*this, key, item, "strings, whole numbers or booleans"));
    }
  }
  return words;
}

Seconds Table::Duration(std::string_view key, Seconds fallback) const {
  if (!Has(key)) return fallback;
  const std::string text = String(key);
  try {
    return ParseDuration(text);
  } catch (const Error& error) {
    Reject(key, error.what());
  }
}

Pattern Table::Regex(std::string_view key) const {
  const std::string source = String(key);
  try {
    return Pattern(source);
  } catch (const Error& error) {
    Reject(key, error.what());
  }
}

Table Table::Child(std::string_view key) const {
  Table child;
  for (const auto& layer : layers_) {
    const toml::node* node = layer->table->get(key);
    if (node == nullptr) continue;
    if (!node->is_table()) Reject(key, "expected a [table]");
    child.layers_.push_back(
        std::make_shared<Layer>(Layer{layer->root, node->as_table(), layer->origin}));
    break;
  }
  return child;
}

std::pair<Strings, std::vector<Table>> Table::StringsAndTables(std::string_view key) const {
  Strings strings;
  std::vector<Table> tables;
  for (const auto& layer : layers_) {
    if (!layer->table->contains(key)) continue;
    for (const toml::node& item : Array(*this, key, layer->table->get(key))) {
      if (item.is_table()) {
        tables.emplace_back().layers_.push_back(
            std::make_shared<Layer>(Layer{layer->root, item.as_table(), layer->origin}));
      } else {
        strings.push_back(Scalar<std::string>(*this, key, item, "a list of strings or tables"));
      }
    }
    break;
  }
  return {strings, tables};
}

std::vector<Table> Table::Children(std::string_view key) const {
  auto [strings, tables] = StringsAndTables(key);
  if (!strings.empty()) Reject(key, "expected a list of [[tables]]");
  return std::move(tables);
}

std::string ToTomlString(std::string_view text) {
  const toml::value<std::string> value(text);
  std::ostringstream out;
  out << toml::toml_formatter(value, toml::format_flags::none);
  return out.str();
}

std::string ToTomlList(const Strings& items) {
  Strings quoted;
  for (const std::string& item : items) quoted.push_back(ToTomlString(item));
  return "[" + Join(quoted, ", ") + "]";
}

}  // namespace fuzzd
