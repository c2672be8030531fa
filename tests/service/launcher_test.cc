#include "service/target/launcher.h"

#include <gtest/gtest.h>
#include <unistd.h>

namespace fuzzd {
namespace {

// Each request is a script for a shell, which is linked dynamically.
class LauncherTest : public testing::TestWithParam<bool> {
 protected:
  Exit Run(const std::string& script, std::string_view input = "", Seconds time = Seconds(60)) {
    return launcher_.Run({script}, input, {.time = time}, scratch_.path());
  }
  const Path& folder() const { return scratch_.path(); }

 private:
  Stop stop_;
  Scratch scratch_;
  Launcher launcher_{{"/bin/sh", {"sh", "-c"}}, GetParam(), stop_};
};

TEST_P(LauncherTest, GivesEachRunItsOwnStreamsAndStatus) {
  const Exit first = Run("cat; echo warned >&2; exit 3", "a longer input");
  EXPECT_EQ(first.out, "a longer input");
  EXPECT_EQ(first.err, "warned\n");
  EXPECT_EQ(first.Describe(), "exit status 3");
  const Exit second = Run("cat", "short");
  EXPECT_EQ(second.out, "short");
  EXPECT_EQ(second.err, "");
  EXPECT_TRUE(second.ok());
}

TEST_P(LauncherTest, RunsInTheFolderAndPreloadsNothingIntoChildren) {
  EXPECT_TRUE(Run("echo \"[$LD_PRELOAD]\" >seen").ok());
  EXPECT_EQ(ReadFile(folder() / "seen"), "[]\n");
}

TEST_P(LauncherTest, GoesOnAfterACrashAndAHang) {
  EXPECT_EQ(Run("kill -SEGV $$").Describe(), "signal SIGSEGV");
  EXPECT_EQ(Run("sleep 600", "", Seconds(0.05)).reason, Exit::Reason::kTime);
  EXPECT_EQ(Run("echo alive").out, "alive\n");
}

TEST_P(LauncherTest, ForksOnlyIfAsked) {
  EXPECT_EQ(Run("echo $PPID").out != std::to_string(getpid()) + "\n", GetParam());
}

INSTANTIATE_TEST_SUITE_P(StartedOrForked, LauncherTest, testing::Bool());

TEST(Launcher, KnowsWhatItCannotFork) {
  const Stop stop;
  EXPECT_TRUE(Launcher::CanFork({"/bin/sh", {"sh"}}, {}, stop));
  // Linked statically on every glibc system.
  EXPECT_FALSE(Launcher::CanFork({"/sbin/ldconfig", {"ldconfig", "--version"}}, {}, stop));
}

}  // namespace
}  // namespace fuzzd
