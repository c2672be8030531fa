// Byte-level helpers for source text, which need not be ASCII.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace fuzzd {

using Strings = std::vector<std::string>;
using ByteOffset = uint32_t;

inline constexpr std::string_view kBom = "\xEF\xBB\xBF";

// The bytes [begin, end) of some text.
struct Span {
  ByteOffset begin = 0;
  ByteOffset end = 0;

  ByteOffset size() const { return end - begin; }
  bool Covers(Span other) const { return begin <= other.begin && other.end <= end; }
  std::string_view In(std::string_view text) const { return text.substr(begin, size()); }
  bool operator==(const Span&) const = default;
};

inline Span SpanOf(size_t begin, size_t end) {
  return {static_cast<ByteOffset>(begin), static_cast<ByteOffset>(end)};
}

inline bool IsSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
inline bool IsLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
inline bool IsWordByte(char c) {
  return IsLetter(c) || IsDigit(c) || c == '_' || static_cast<unsigned char>(c) >= 0x80;
}
inline bool HasNewline(std::string_view text) { return text.find('\n') != std::string_view::npos; }
inline bool HasText(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <typename Range, typename Value>
bool Contains(const Range& range, const Value& value) {
  return std::find(range.begin(), range.end(), value) != range.end();
}

std::string_view Trim(std::string_view text);
std::string_view FirstLine(std::string_view text);
Strings Split(std::string_view text, char separator);
std::string Join(const Strings& parts, std::string_view separator);
std::string ReplaceAll(std::string_view text, std::string_view from, std::string_view to);
std::string Lower(std::string_view text);

size_t LineStart(std::string_view text, size_t offset);
// The offset of the next '\n', or the size of the text.
size_t LineEnd(std::string_view text, size_t offset);
// From 1.
int LineNumber(std::string_view text, size_t offset);
// The blanks that open the line on which `offset` lies.
std::string_view Indentation(std::string_view text, size_t offset);

// Without a byte-order mark and with LF line ends, which editors, git and formatters all vary.
std::string WithPlainEncoding(std::string_view text);
bool IsUtf8(std::string_view text);
// Text that is safe on a terminal: control bytes other than '\n' and '\t' become escapes.
std::string Printable(std::string_view text);
// Printable, on one line, and cut to about `width` bytes.
std::string OneLine(std::string_view text, size_t width);
// "1 hit", "2 hits".
std::string Count(int64_t n, std::string_view noun);

// The lines after the first get `indent` in front.
std::string Indented(std::string_view text, std::string_view indent);

}  // namespace fuzzd
