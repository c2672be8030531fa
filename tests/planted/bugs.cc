#include "tests/planted/bugs.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <random>
#include <utility>

namespace planted {
namespace {

constexpr size_t kFarApart = 12;
constexpr size_t kTooDeep = 37;
// A slow build needs this much CPU time for a list of this many commas.
constexpr double kSlowSeconds = 0.5;
constexpr double kSlowCommas = 256;
constexpr double kMostRetries = 16;
constexpr double kSecondsForMostRetries = 0.1;

// Two neighbouring tokens of code, and the comments between them. A file's ends are empty tokens.
struct Gap {
  Token& left;
  Tokens& comments;
  Token& right;
  Tokens& earlier;  // Comments to put before `left`.
  Tokens& later;    // Comments to put after `right`.
  size_t tokens_since_comment;
  const Switches& on;
};

struct Bug {
  std::string_view name;
  std::string_view left;  // Empty for any token.
  std::string_view right;
  void (*strike)(Gap& gap);
  bool needs_comment = true;
};

[[noreturn]] void Assert(const char* condition) {
  std::fprintf(stderr, "planted: layout.cc:41: Assertion `%s' failed.\n", condition);
  std::abort();
}

// With a tally, the same in every run of a test.
size_t Chance() {
  const char* tally = std::getenv("LC_PLANTED_TALLY");
  return tally == nullptr ? std::random_device()()
                          : std::mt19937(std::filesystem::file_size(tally))();
}

void Lose(Gap& gap) { gap.comments.clear(); }
void HopRight(Gap& gap) { gap.later = std::exchange(gap.comments, {}); }
void HopLeft(Gap& gap) { gap.earlier = std::exchange(gap.comments, {}); }

void Repeat(Gap& gap) {
  const Token last = gap.comments.back();
  if (std::ranges::count(gap.comments, last.text, &Token::text) == 1) gap.comments.push_back(last);
}

void Creep(Gap& gap) {
  for (Token& comment : gap.comments) {
    const size_t newline = comment.text.find('\n');
    if (newline != std::string::npos) comment.text.insert(newline + 1, " ");
  }
}

void Hog(Gap& /*gap*/) {
  std::vector<std::string> blocks(512);
  for (std::string& block : blocks) block.assign(size_t{1} << 20, 'x');
  while (!blocks.empty()) pause();
}

void Flood(Gap& /*gap*/) {
  const std::string block(size_t{1} << 16, 'x');
  while (write(STDOUT_FILENO, block.data(), block.size()) > 0) {
  }
}

// A name that is listed twice strikes in two places.
constexpr auto kBugs = std::to_array<Bug>({
    {"drop-not", "!", "", [](Gap& gap) { gap.left.text.clear(); }},
    {"drop-paren", "sizeof", "(", [](Gap& gap) { gap.right.text.clear(); }},
    {"crash-subscript", "[", "", [](Gap&) { Assert("index.comments.empty()"); }},
    {"crash-sometimes", "return", "",
     [](Gap&) {
       if (Chance() % 4 == 0) Assert("cache.is_warm()");
     }},
    {"hang-goto", "goto", "", [](Gap&) { pause(); }},
    {"hog-goto", "goto", "", Hog},
    {"flood-goto", "goto", "", Flood},
    {"reject-arrow", "->", "", [](Gap&) { throw Rejection("expected a member's name"); }},
    {"lose-else", "", "else", Lose},
    {"lose-dangling", "(", ")", Lose},
    {"lose-compact", "return", "",
     [](Gap& gap) {
       if (gap.on.contains("compact")) Lose(gap);
     }},
    {"lose-compact-sorted", "", "else",
     [](Gap& gap) {
       if (gap.on.contains("compact") && gap.on.contains("sort")) Lose(gap);
     }},
    {"lose-far", "", "",
     [](Gap& gap) {
       if (gap.tokens_since_comment >= kFarApart) Lose(gap);
     }},
    {"repeat-return", "return", "", Repeat},
    {"multiply-return", "return", "", [](Gap& gap) { gap.comments.push_back(gap.comments[0]); }},
    {"swap-while", "while", "",
     [](Gap& gap) { std::ranges::stable_sort(gap.comments, std::greater(), &Token::kind); }},
    {"random-while", "while", "", [](Gap& gap) { gap.right.text.append(Chance() % 256, ' '); }},
    {"settle-question", "", "?", HopRight},
    {"settle-question", "?", "", HopRight},
    {"cycle-plus", "", "+", HopRight},
    {"cycle-plus", "+", "", HopLeft},
    {"grow-case", "case", "", Creep},
    {"keep-tab", "return", "",
     [](Gap& gap) {
       if (gap.right.after_tab) gap.left.text += '\t';
     },
     false},
    {"reject-all", "", "", [](Gap&) { throw Rejection("the licence has expired"); }, false},
    {"crash-union", "union", "", [](Gap&) { Assert("kind != kUnion"); }, false},
    {"reject-union", "union", "", [](Gap&) { throw Rejection("there are no unions"); }, false},
    {"crash-return-not", "return", "!", [](Gap&) { Assert("value.is_positive()"); }, false},
    {"break-comma", ",", "", [](Gap& gap) { gap.left.text += '\n'; }, false},
    {"hang-nul", std::string_view("\0", 1), "", [](Gap&) { pause(); }, false},
    {"crash-ff", "", "",
     [](Gap& gap) {
       if (gap.left.text.find('\xFF') != std::string::npos) Assert("is_utf8(name)");
     },
     false},
    {"grow-backslash", "\\", "", [](Gap& gap) { gap.left.text += '\\'; }, false},
    {"cycle-backslash", "", "\\", [](Gap& gap) { gap.right.text = "@"; }, false},
    {"cycle-backslash", "", "`", [](Gap& gap) { gap.right.text = "\\"; }, false},
    {"cycle-backslash", "@", "", [](Gap& gap) { gap.left.text = "`"; }, false},
    {"crash-backtick", "", "`", [](Gap&) { Assert("token != kBacktick"); }, false},
    {"mangle-backslash", "\\", "", [](Gap& gap) { gap.left.text = "`"; }, false},
});

// These look at all the tokens at once.
constexpr auto kWholeFileBugs = std::to_array<std::string_view>(
    {"crash-unclosed", "deep-parser", "deep-layout", "reject-deep", "cubic-list", "linear-list",
     "double-retry", "sort-by-initial"});

size_t DepthOfParentheses(const Tokens& tokens) {
  size_t depth = 0;
  size_t deepest = 0;
  for (const Token& token : tokens) {
    if (token.text == "(") deepest = std::max(deepest, ++depth);
    if (token.text == ")") --depth;
  }
  return deepest;
}

// It goes by the CPU's clock, so that the cost is the same on every machine.
void Spin(double seconds) {
  const std::clock_t end = std::clock() + static_cast<std::clock_t>(seconds * CLOCKS_PER_SEC);
  while (std::clock() < end) {
  }
}

// Each `retry` doubles the time. Past the most, it waits for ever, which spares the CPU.
void DwellOnRetries(const Tokens& tokens) {
  const auto retries = static_cast<double>(std::ranges::count(tokens, "retry", &Token::text));
  if (retries > kMostRetries) pause();
  Spin(kSecondsForMostRetries * std::exp2(retries - kMostRetries));
}

void DwellOnCommas(const Tokens& tokens, double power) {
  const auto commas = static_cast<double>(std::ranges::count(tokens, ",", &Token::text));
  Spin(kSlowSeconds * std::pow(commas / kSlowCommas, power));
}

// Sorts each run of `using NAME;` by this many bytes of its names.
void SortImports(Tokens& tokens, size_t bytes) {
  constexpr size_t kLength = 3;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const size_t first = at;
    std::vector<std::string> names;
    for (;
         at + kLength <= tokens.size() && tokens[at].text == "using" && tokens[at + 2].text == ";";
         at += kLength) {
      names.push_back(tokens[at + 1].text);
    }
    std::ranges::stable_sort(names, {},
                             [&](const std::string& name) { return name.substr(0, bytes); });
    for (size_t i = 0; i < names.size(); ++i) tokens[first + i * kLength + 1].text = names[i];
  }
}

bool Matches(std::string_view wanted, const Token& token) {
  return wanted.empty() || wanted == token.text;
}

// A token of code, and the comments before it.
struct Item {
  Tokens comments;
  Token code;
  Tokens earlier;
  Tokens later;
};

std::vector<Item> Itemize(const Tokens& tokens) {
  std::vector<Item> items(2);
  for (const Token& token : tokens) {
    if (token.is_comment()) {
      items.back().comments.push_back(token);
    } else {
      items.back().code = token;
      items.emplace_back();
    }
  }
  return items;
}

Tokens Flatten(const std::vector<Item>& items) {
  Tokens tokens;
  const auto add = [&](const Tokens& more) {
    tokens.insert(tokens.end(), more.begin(), more.end());
  };
  for (const Item& item : items) {
    add(item.comments);
    add(item.earlier);
    if (!item.code.text.empty()) tokens.push_back(item.code);
    add(item.later);
  }
  return tokens;
}

}  // namespace

bool IsBug(std::string_view name) {
  return std::ranges::find(kBugs, name, &Bug::name) != kBugs.end() ||
         std::ranges::find(kWholeFileBugs, name) != kWholeFileBugs.end();
}

Tokens Parse(std::string_view source, const Switches& on) {
  Tokens tokens;
  try {
    tokens = Tokenize(source);
  } catch (const Rejection& rejection) {
    if (on.contains("crash-unclosed") &&
        std::string_view(rejection.what()).starts_with("a comment")) {
      Assert("end != nullptr");
    }
    throw;
  }
  if (DepthOfParentheses(tokens) >= kTooDeep) {
    if (on.contains("deep-parser")) Assert("depth < kLimit");
    if (on.contains("reject-deep")) throw Rejection("it is nested too deeply");
  }
  return tokens;
}

Tokens ApplyBugs(Tokens tokens, const Switches& on) {
  if (on.contains("deep-layout") && DepthOfParentheses(tokens) >= kTooDeep)
    Assert("depth < kLimit");
  if (on.contains("cubic-list")) DwellOnCommas(tokens, 3);
  if (on.contains("double-retry")) DwellOnRetries(tokens);
  if (on.contains("linear-list")) DwellOnCommas(tokens, 1);
  if (on.contains("sort"))
    SortImports(tokens, on.contains("sort-by-initial") ? 1 : std::string::npos);
  std::vector<Bug> bugs;
  std::ranges::copy_if(kBugs, std::back_inserter(bugs),
                       [&](const Bug& bug) { return on.contains(bug.name); });
  std::vector<Item> items = Itemize(tokens);
  size_t last_comment = 0;
  for (size_t i = 1; i < items.size(); ++i) {
    Gap gap{.left = items[i - 1].code,
            .comments = items[i].comments,
            .right = items[i].code,
            .earlier = items[i - 1].earlier,
            .later = items[i].later,
            .tokens_since_comment = last_comment == 0 ? 0 : i - last_comment,
            .on = on};
    if (!gap.comments.empty()) last_comment = i;
    for (const Bug& bug : bugs) {
      if (bug.needs_comment && gap.comments.empty()) continue;
      if (Matches(bug.left, gap.left) && Matches(bug.right, gap.right)) bug.strike(gap);
    }
  }
  return Flatten(items);
}

}  // namespace planted
