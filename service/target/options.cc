#include "service/target/options.h"

#include <algorithm>

#include <absl/strings/numbers.h>
#include "generators/base/error.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

const Regex kPlainWord(R"(^[\w.-]+$)");

void CheckWord(const Table& table, std::string_view key, std::string_view word) {
  if (!kPlainWord.Finds(word))
    table.Reject(
        key, fmt::format("'{}' becomes part of labels; use only letters, digits and _.-", word));
}

std::map<std::string, Strings> ReadValues(const Table& option) {
  option.AllowOnly({"values", "args", "cases", "default", "languages"});
  std::map<std::string, Strings> values;
  if ((option.Has("args") || option.Has("values")) &&
      !HasText(Join(option.List("args"), " "), "{value}"))
    option.Reject("args", "expected arguments with {value} in them");
  for (const std::string& value : option.Words("values")) {
    CheckWord(option, "values", value);
    values[value] = Filled(option.List("args"), "{value}", value);
  }
  const Table cases = option.Child("cases");
  for (const std::string& value : cases.Keys()) {
    CheckWord(cases, value, value);
    values[value] = cases.List(value);
  }
  if (values.empty() && !option.Has("args"))
    option.Reject("values", "an option needs `values` and `args`, or `cases`");
  return values;
}

template <typename Map>
Strings KeysOf(const Map& map) {
  Strings keys;
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

}  // namespace

std::string NameOf(const Choice& choice) {
  Strings parts;
  for (const auto& [name, value] : choice) parts.push_back(name + "=" + value);
  return Join(parts, ",");
}

Choice ParseChoice(std::string_view text) {
  Choice choice;
  for (const std::string& part : text.empty() ? Strings() : Split(text, ',')) {
    const size_t equals = std::min(part.find('='), part.size());
    choice[part.substr(0, equals)] = part.substr(std::min(equals + 1, part.size()));
  }
  return choice;
}

Options Options::Read(const Table& target) {
  Options options;
  const Table all = target.Child("options");
  for (const std::string& name : all.Keys()) {
    CheckWord(all, name, name);
    options.args_[name] = ReadValues(all.Child(name));
    options.languages_[name] = all.Child(name).List("languages");
    if (all.Child(name).Has("default")) options.defaults_[name] = all.Child(name).Word("default");
    if (all.Child(name).Has("args")) options.templates_[name] = all.Child(name).List("args");
  }
  options.joined_ = target.List("joined_options");
  if (!options.joined_.empty() && !HasText(Join(options.joined_, " "), "{options}"))
    target.Reject("joined_options", "expected arguments with {options} in them");
  for (const Strings& rule : target.Lists("merged_options")) {
    if (rule.size() != 2 || !HasText(rule[1], "{options}"))
      target.Reject("merged_options", "expected pairs of a regex and an argument with {options}");
    options.merged_.emplace_back(target.Within("merged_options", [&] { return Regex(rule[0]); }),
                                 rule[1]);
  }
  return options;
}

Options Options::WithAnyValue() const {
  Options open = *this;
  open.takes_any_value_ = true;
  return open;
}

Strings Options::Names() const { return KeysOf(args_); }

Strings Options::ValuesOf(const std::string& name) const { return KeysOf(args_.at(name)); }

bool Options::Declares(const Choice& choice) const {
  return std::ranges::all_of(choice, [this](const auto& option) {
    return args_.contains(option.first) && args_.at(option.first).contains(option.second);
  });
}

Strings Options::WordsFor(const Choice& choice) const {
  Strings args;
  for (const auto& [name, value] : choice) {
    const auto option = args_.find(name);
    if (option == args_.end())
      Fail<NotFound>("the target has no option '{}'; it declares {}", name,
                     args_.empty() ? "none" : Join(Names(), ", "));
    if (takes_any_value_ && defaults_.contains(name) && defaults_.at(name) == value) continue;
    const bool is_listed = option->second.contains(value);
    if (!is_listed && !(takes_any_value_ && templates_.contains(name)))
      Fail<NotFound>("the option {} has no value '{}'; it has {}", name, value,
                     Join(ValuesOf(name), ", "));
    const Strings words =
        is_listed ? option->second.at(value) : Filled(templates_.at(name), "{value}", value);
    args.insert(args.end(), words.begin(), words.end());
  }
  return args;
}

Strings Options::ArgsFor(const Choice& choice) const {
  const Strings words = WordsFor(choice);
  return words.empty() || joined_.empty() ? words : Filled(joined_, "{options}", Join(words, ","));
}

std::string Options::Merged(const std::string& given, const Strings& words) const {
  static const Regex kKey(R"(^\s*(\w+)\s*[:=])");
  static const Regex kEmptyItems(R"(([={,])\s*,)");
  for (const auto& [form, with] : merged_) {
    if (!form.Finds(given)) continue;
    std::string merged = form.Replace(given, with);
    // A key that comes twice may be an error.
    for (const std::string& word : words) {
      for (const std::string& key : kKey.Groups(word))
        merged = Regex(R"(([={,])\s*)" + key + R"(\s*[:=][^,{}]*)").Replace(merged, R"(\1)");
    }
    while (kEmptyItems.Finds(merged)) merged = kEmptyItems.Replace(merged, R"(\1)");
    return ReplaceAll(merged, "{options}", Join(words, ","));
  }
  Fail(
      "options cannot be varied beside {}, as the target takes them all in that one argument; give "
      "the settings inline, or vary none",
      given);
}

Strings Options::Apply(const Choice& choice, const Strings& args) const {
  Strings varied = ArgsFor(choice);
  Strings kept;
  for (auto word = args.begin(); word != args.end(); ++word) {
    const auto same = std::ranges::find_if(varied, [&](const std::string& one) {
      return !FlagName(one).empty() && FlagName(one) == FlagName(*word);
    });
    if (same == varied.end()) {
      kept.push_back(*word);
      continue;
    }
    std::string given = *word;
    const bool value_follows =
        !HasText(given, "=") && word + 1 != args.end() && !word[1].starts_with('-');
    if (value_follows) given += "=" + *++word;
    if (!joined_.empty()) {
      *same = Merged(given, WordsFor(choice));
    } else if (const size_t key = same->rfind('=');
               key > same->find('=') && !given.starts_with(same->substr(0, key + 1))) {
      kept.push_back(given);  // Another setting under one flag, as in --option=key=value.
    }
  }
  varied.insert(varied.end(), kept.begin(), kept.end());
  return varied;
}

OptionValues Options::ValuesIn(const Strings& names, const std::string& language) const {
  OptionValues values;
  for (const std::string& name : names) {
    if (!args_.contains(name)) WordsFor({{name, ""}});  // Throws.
    const Strings& languages = languages_.at(name);
    if (language.empty() || languages.empty() || Contains(languages, language))
      values[name] = ValuesOf(name);
  }
  return values;
}

std::optional<std::pair<std::string, std::string>> Options::Recognise(std::string_view word) const {
  for (const auto& [name, values] : args_) {
    for (const auto& [value, words] : values) {
      if (words.size() == 1 && words[0] == word) return std::pair(name, value);
    }
  }
  for (const auto& [name, words] : templates_) {
    const size_t hole = words.size() == 1 ? words[0].find("{value}") : std::string::npos;
    if (hole != std::string::npos && words[0].ends_with("{value}") &&
        word.starts_with(words[0].substr(0, hole)) && kPlainWord.Finds(word.substr(hole)))
      return std::pair(name, std::string(word.substr(hole)));
  }
  return std::nullopt;
}

std::optional<int> Options::NumberIn(const std::string& name, const Strings& args) const {
  std::string value = defaults_.contains(name) ? defaults_.at(name) : "";
  if (templates_.contains(name)) {
    // People part a key from its value in several ways.
    static const Regex kKey(R"((\w[\w-]*)\W+\{value\})");
    for (const std::string& key : kKey.Captures(Join(templates_.at(name), " "))) {
      for (const std::string& given :
           Regex("\\b" + key + R"([\s:=]+(\d{1,4})\b)").Captures(Join(args, " ")))
        value = given;
    }
  }
  int number = 0;
  return absl::SimpleAtoi(value, &number) && number > 0 ? std::optional(number) : std::nullopt;
}

}  // namespace fuzzd
