#include "generators/base/text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/core.h>
#include <re2/re2.h>

namespace fuzzd {
namespace {

absl::string_view View(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

std::string_view Trim(std::string_view text) {
  while (!text.empty() && IsSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && IsSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view FirstLine(std::string_view text) {
  text = Trim(text);
  return Trim(text.substr(0, text.find('\n')));
}

Strings Split(std::string_view text, char separator) {
  return absl::StrSplit(View(text), separator);
}

std::string Join(const Strings& parts, std::string_view separator) {
  return absl::StrJoin(parts, View(separator));
}

std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to) {
  return absl::StrReplaceAll(View(text), {{View(from), View(to)}});
}

size_t LineStart(std::string_view text, size_t offset) {
  return text.substr(0, offset).rfind('\n') + 1;
}

size_t LineEnd(std::string_view text, size_t offset) {
  return std::min(text.find('\n', offset), text.size());
}

std::string_view Indentation(std::string_view text, size_t offset) {
  const std::string_view line = text.substr(LineStart(text, offset));
  return line.substr(0, line.find_first_not_of(" \t"));
}

bool IsUtf8(std::string_view text) {
  // Spelled out, as RE2's own '.' lets overlong forms and surrogates through.
  static const RE2 kWellFormed(
      R"((?:[\x00-\x7F]|(?:[\xC2-\xDF]|\xE0[\xA0-\xBF]|\xED[\x80-\x9F]|)"
      R"((?:[\xE1-\xEC\xEE\xEF]|\xF0[\x90-\xBF]|[\xF1-\xF3][\x80-\xBF]|\xF4[\x80-\x8F]))"
      R"([\x80-\xBF])[\x80-\xBF])*)",
      RE2::Latin1);
  return RE2::FullMatch(text, kWellFormed);
}

std::string Printable(std::string_view text) {
  const bool valid = IsUtf8(text);
  std::string out;
  for (size_t i = 0; i < text.size(); ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    const bool c1_control = valid && byte == 0xC2 && static_cast<unsigned char>(text[i + 1]) < 0xA0;
    if (c1_control) {
      out += fmt::format("\\u{:04x}", static_cast<unsigned char>(text[++i]));
    } else if (byte == '\r') {
      out += "\\r";
    } else if ((byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F ||
               (byte > 0x7F && !valid)) {
      out += fmt::format("\\x{:02x}", byte);
    } else {
      out += text[i];
    }
  }
  return out;
}

std::string OneLine(std::string_view text, size_t width) {
  std::string line = ReplaceAll(ReplaceAll(Printable(text), "\n", "\\n"), "\t", "\\t");
  if (line.size() <= width) return line;
  while (width > 0 && (static_cast<unsigned char>(line[width]) & 0xC0) == 0x80) --width;
  return line.substr(0, width) + "...";
}

std::string Count(int64_t n, std::string_view noun) {
  return fmt::format("{} {}{}", n, noun, n == 1 ? "" : "s");
}

std::string Lower(std::string_view text) {
  return absl::AsciiStrToLower({text.data(), text.size()});
}

int LineNumber(std::string_view text, size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

std::string WithPlainEncoding(std::string_view text) {
  return ReplaceAll(text.substr(text.starts_with(kBom) ? kBom.size() : 0), "\r\n", "\n");
}

std::string Indented(std::string_view text, std::string_view indent) {
  return ReplaceAll(text, "\n", std::string("\n").append(indent));
}

}  // namespace fuzzd
