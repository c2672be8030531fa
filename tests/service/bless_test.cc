#include "service/conformance/conform.h"
#include "service/conformance/pages.h"
#include "service/system/guardian.h"
#include "tests/property.h"

namespace fuzzd {
namespace {

template <typename... Items>
std::string OneOf(Items... items) {
  return *rc::gen::element<std::string>(items...);
}

// Lines of code, many of which look like the page's own markup.
std::string Code() {
  std::string text;
  for (int lines = *rc::gen::inRange(0, 5); lines > 0; --lines) {
    text += OneOf("a;", "", "  b = \"é🙂\";", "\tc", "d  ", ":::", "::: code-group", "# e", "``",
                  "```", "````", "~~~", "  ~~~~", "<!-- fmt -->", "> f", "---") +
            "\n";
  }
  return text;
}

// A page in pieces, so that what must not change is known without parsing it.
struct BlessedPage {
  std::string margin = OneOf("", "", "> ");
  std::string newline = OneOf("\n", "\r\n");
  std::string text = OneOf("", "\xEF\xBB\xBF");
  Strings around;  // The bytes before each expectation's opening marker.
  size_t taken = 0;

  void Lines(std::string_view lines) {
    for (const std::string& line : Split(lines.substr(0, lines.size() - 1), '\n'))
      text += margin + line + newline;
  }

  // Returns the line that it opens on.
  int Fence(const std::string& title, const std::string& code) {
    const int line = LineNumber(text, text.size());
    const std::string marker = OneOf("`````", "~~~~~");
    Lines(marker + "c [" + title + "]" + OneOf("", "  ") + "\n" + code + marker + "\n");
    return line;
  }

  int Expectation(const std::string& code) {
    around.push_back(text.substr(taken));
    const int line = Fence("After", code);
    taken = text.size();
    return line;
  }
};

TEST(Bless, ChangesOnlyTheExpectationsThatItIsGiven) {
  const Scratch scratch;
  const Path file = scratch.path() / "page.md";
  ExpectProperty([&] {
    BlessedPage page;
    std::vector<CaseResult> cases(*rc::gen::inRange(1, 5));
    std::vector<Strings> wanted;
    for (CaseResult& one : cases) {
      page.Lines(OneOf("# Title {#a}\n", "Prose  \n", "```c\nint  unmarked;\n```\n") +
                 "\n<!-- fmt -->\n\n::: code-group\n\n");
      Strings& fences = wanted.emplace_back(Strings{Code()});
      page.Fence("Before", fences[0]);
      for (int count = *rc::gen::inRange(1, 4); count > 0; --count) {
        fences.push_back(Code());
        if (*rc::gen::arbitrary<bool>()) {
          one.blessings.push_back({{file, page.Expectation(Code())}, fences.back()});
        } else {
          page.Fence("indent=4", fences.back());
        }
      }
      page.Lines("\n:::\n\n");
    }
    WriteFile(file, page.text);
    for (CaseResult& one : cases) {
      one.fixture.form = CaseForm::kPage;
      one.fixture.place = {file, 1};
      one.fixture.stamp = FileStamp(file);
    }

    RC_ASSERT(Bless(cases).size() == page.around.size());
    const std::string blessed = ReadFile(file);
    std::vector<Strings> found;
    for (const CodeGroup& group : FindCodeGroups(Markdown::Parse(blessed, file))) {
      Strings& fences = found.emplace_back();
      for (const CodeBlock& fence : group.fences) fences.push_back(fence.text);
    }
    RC_ASSERT(found == wanted);

    // Between the pieces that stay there is exactly one fence, with the markers that it had.
    static const Regex kFence(
        R"((?s)^((?:> )?`````c \[After\].*?\n(?:> )?`````\r?\n|(?:> )?~~~~~c \[After\].*?\n(?:> )?~~~~~\r?\n))");
    std::string_view rest = blessed;
    for (const std::string& piece : page.around) {
      RC_ASSERT(rest.starts_with(piece));
      rest.remove_prefix(piece.size());
      const Strings fence = kFence.Captures(rest);
      RC_ASSERT(fence.size() == 1U);
      rest.remove_prefix(fence[0].size());
    }
    RC_ASSERT(std::string(rest) == page.text.substr(page.taken));
  });
}

TEST(Bless, LengthensMarkersThatTheTextWouldClose) {
  EXPECT_EQ(RewriteFences("a\n```c [After]\nx\n```  \nb\n", "page.md", {{2, "````\n"}}),
            "a\n`````c [After]\n````\n`````  \nb\n");
}

}  // namespace
}  // namespace fuzzd
