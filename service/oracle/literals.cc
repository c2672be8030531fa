#include "service/oracle/literals.h"

#include <absl/strings/numbers.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace fuzzd {
namespace {

std::optional<double> ValueOf(std::string_view literal) {
  // Beyond this a double would take two numbers for one.
  constexpr size_t kMostDigits = 15;
  const std::string digits = ReplaceAll(literal, "_", "");
  // A zero in front makes an octal number in many languages.
  const bool may_be_octal = digits.size() > 1 && digits[0] == '0' && IsDigit(digits[1]);
  double value = 0;
  if (may_be_octal || digits.size() > kMostDigits || !absl::SimpleAtod(digits, &value)) return {};
  // Beyond its range, all are zero or infinite.
  const bool is_zero =
      digits.substr(0, digits.find_first_of("eE")).find_first_of("123456789") == std::string::npos;
  return std::isnormal(value) || is_zero ? std::optional(value) : std::nullopt;
}

std::pair<std::string_view, Difference::Sort> CompareNumbers(std::string_view before,
                                                             std::string_view after) {
  static const Regex kUnit("^[-.0-9]+(?:[eE][-+]?[0-9]+)?([a-zA-Z]*)$");
  const std::string old_digits = ReplaceAll(before, "_", "");
  const std::string new_digits = ReplaceAll(after, "_", "");
  if (Lower(old_digits) == Lower(new_digits)) {
    const bool is_hex = Lower(old_digits).starts_with("0x");
    return {is_hex || kUnit.Captures(old_digits) == kUnit.Captures(new_digits)
                ? "respells"
                : "changes the case of the suffix of",
            Difference::Sort::kSpelling};
  }
  const auto is_float = [](std::string_view text) {
    return text.find_first_of(".eE") != std::string_view::npos;
  };
  if (ValueOf(before) && ValueOf(before) == ValueOf(after) && is_float(before) == is_float(after))
    return {"respells", Difference::Sort::kSpelling};
  return {"changes the value of", Difference::Sort::kOther};
}

}  // namespace

std::pair<std::string_view, Difference::Sort> CompareLiterals(std::string_view before,
                                                              std::string_view after) {
  static const Regex kQuoted(R"((?s)^(["'])(.*)(["'])$)");
  static const Regex kEscapedQuote(R"(\\(["'])|(\\\\))");
  // In many languages, only one kind of quote reads these.
  static const Regex kActive(R"([$`\\]|#\{)");
  static const Regex kMargin(R"(\n[ \t]*)");
  const Strings old_parts = kQuoted.Groups(before);
  const Strings new_parts = kQuoted.Groups(after);
  if (!old_parts.empty() && !new_parts.empty()) {
    const std::string body = kEscapedQuote.Replace(old_parts[1], R"(\1\2)");
    if (body == kEscapedQuote.Replace(new_parts[1], R"(\1\2)"))
      return kActive.Finds(body)
                 ? std::pair("changes the quotes around the escapes of", Difference::Sort::kSigns)
                 : std::pair("changes the quotes of", Difference::Sort::kSpelling);
  }
  if (kMargin.Replace(std::string(before), "\n") == kMargin.Replace(std::string(after), "\n")) {
    // Where a sign opens each line, as `\\` does in Zig, the blanks before it are no text.
    const Strings lines = Split(before, '\n');
    const std::string_view mark = before.substr(0, 2);
    const bool is_marked = !IsWordByte(mark[0]) && !HasText("\"'`", mark.substr(0, 1)) &&
                           std::ranges::all_of(lines, [&](const std::string& line) {
                             return Trim(line).starts_with(mark);
                           });
    return is_marked ? std::pair("indents the marked lines of", Difference::Sort::kLayout)
                     : std::pair("changes the indentation within", Difference::Sort::kOther);
  }
  const size_t digit = before.find_first_not_of("-.");
  if (digit != std::string_view::npos && IsDigit(before[digit]))
    return CompareNumbers(before, after);
  return {"changes the text of", Difference::Sort::kOther};
}

}  // namespace fuzzd
