// The directives of a Markdown page and their code groups, and rewriting the fences of those.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "service/conformance/markdown.h"

namespace fuzzd {

struct CodeGroup {
  int line = 0;           // Of its directive.
  std::string directive;  // What follows `fmt`.
  Heading heading;
  std::vector<CodeBlock> fences;
  std::string fault;  // Why the directive has no whole group.
};

// Quick, and whatever the encoding.
bool MayHoldDirectives(std::string_view bytes);
std::vector<CodeGroup> FindCodeGroups(const Markdown& page);

// Empty if a fence can hold exactly this text.
std::string_view ObjectionToFence(std::string_view text);
// The page with new texts in the fences that open on the given lines. Every other byte stays, but
// for markers that the new text would close. Throws if the page would not read back so.
std::string RewriteFences(std::string_view page, const Path& file,
                          const std::map<int, std::string>& texts);

}  // namespace fuzzd
