#include "tests/planted/bugs.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <random>
#include <utility>

namespace planted {
namespace {

constexpr size_t kFarApart = 12;

// Two neighbouring tokens of code, and the comments between them. A file's ends are empty tokens.
struct Gap {
  Token& left;
  Tokens& comments;
  Token& right;
  Tokens& earlier;  // Comments to put before `left`.
  Tokens& later;    // Comments to put after `right`.
  size_t tokens_since_comment;
  bool compact;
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
  const char* tally = std::getenv("PLANTED_TALLY");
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
       if (gap.compact) Lose(gap);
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
});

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
  return std::ranges::find(kBugs, name, &Bug::name) != kBugs.end();
}

Tokens ApplyBugs(const Tokens& tokens, const Switches& on) {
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
            .compact = on.contains("compact")};
    if (!gap.comments.empty()) last_comment = i;
    for (const Bug& bug : bugs) {
      if (bug.needs_comment && gap.comments.empty()) continue;
      if (Matches(bug.left, gap.left) && Matches(bug.right, gap.right)) bug.strike(gap);
    }
  }
  return Flatten(items);
}

}  // namespace planted
