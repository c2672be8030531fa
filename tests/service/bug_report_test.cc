#include "service/report/bug_report.h"
#include <absl/cleanup/cleanup.h>
#include <gtest/gtest.h>
#include <unistd.h>
#include <filesystem>
#include "service/system/process.h"

namespace fuzzd {
namespace {

TEST(BugReport, CutsLocalPathsAndNothingElse) {
  const Path top =
      std::filesystem::temp_directory_path() / fmt::format("fuzzd-report-{}", getpid());
  const absl::Cleanup remove = [&] { std::filesystem::remove_all(top); };
  const std::string folder = top / "My Work";
  MakeFolders(folder + "/node_modules/fmt");
  Demonstration shown{.args = {"-I" + folder + "/include"},
                      .command = ShellQuote({folder + "/fmt", "/dev/stdin"})};
  shown.input.input = "#include \"/usr/include/a.h\"";
  shown.violation = {
      .note = fmt::format("`{0}/gone/a.rs` file://{0}/node_modules/fmt/b.js:1 /no/such/ a/usr/b",
                          folder)};
  const std::string report = BugReport({}, shown);
  EXPECT_FALSE(HasText(report, "Work")) << report;
  for (const char* kept : {"`a.rs` node_modules/fmt/b.js:1 /no/such/ a/usr/b", "-Iinclude",
                           "/usr/include/a.h\"' | 'fmt' /dev/stdin"})
    EXPECT_TRUE(HasText(report, kept)) << kept << " in " << report;
}

TEST(BugReport, ItsCommandsCarryAnInputAndATwinOfAnyLength) {
  for (const int lines : {1, 100, 40'000}) {
    Demonstration shown{
        .file_name = "a.c", .command = "cat", .violation = Violation{Oracle::kWhitespaceSensitive}};
    for (int i = 0; i < lines; ++i) shown.input.twin += "int a; /* 100% 'é' \\n $HOME */\n";
    shown.input = {"\t" + shown.input.twin, shown.input.twin, &Relation::kWhitespace};
    const std::string report = BugReport({}, shown);
    EXPECT_LT(report.size(), 65'536);

    const size_t begin = report.find("```sh\n") + 6;
    const std::string commands = report.substr(begin, report.rfind("```") - begin);
    const Exit exit = RunProcess({"/bin/sh", {"sh"}}, commands, {}, Stop());
    EXPECT_TRUE(exit.out == shown.input.input + "\n== the other input\n" + shown.input.twin)
        << lines << " lines: " << exit.err;
  }
}

}  // namespace

}  // namespace fuzzd
