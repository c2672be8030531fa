// One case while it runs: what its checks may ask, and what they have found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/conformance/fixture.h"
#include "service/oracle/judge.h"
#include "service/system/process.h"

namespace fuzzd {

// A new text for an expectation.
struct Blessing {
  Location place;  // The line of a fence, or the whole file.
  std::string text;
};

struct TrialResult {
  std::vector<Failure> failures;
  std::string skip_reason;
  Strings warnings;
  std::vector<Blessing> blessings;
  std::vector<Failure> mended;  // The failures that those would end.
};

struct ToolAnswer {
  std::optional<Exit> exit;
  std::string absence;  // Why there is none.
  bool may_skip = false;
};

ToolAnswer AskTool(const Suite& suite, const std::string& name, std::string_view input,
                   std::string_view output, const std::string& extension, const Stop& stop);

class FixtureTrial {
 public:
  // Both pointers are null for a suite that needs no target.
  FixtureTrial(const Suite& suite, const Fixture& fixture, Judges* judges, bool blesses,
               const Stop& stop);

  const Suite& suite() const { return suite_; }
  const Fixture& fixture() const { return fixture_; }
  const Stop& stop() const { return stop_; }
  TrialResult& result() { return result_; }
  // Of a case that has an input.
  const std::string& input() const { return input_.text; }
  bool KnowsLanguage() const { return lang_ != nullptr; }
  const TargetLanguage& lang() const { return *lang_; }

  Judge& JudgeFor(const Choice& options);
  Exit RunCommand(const Choice& options, const Strings& args);
  // Empty, after a failure or a skip, unless the tool said yes.
  std::optional<std::string> Ask(const std::string& check, const std::string& tool,
                                 std::string_view output);
  void CheckInvariants(std::string_view output);

  // Where the next failures are.
  void MoveTo(int line) { line_ = line; }
  void Fail(std::string check, std::string message, std::optional<Mismatch> mismatch = {});
  // For what is wrong with the case or its tools, and not with the target.
  void FailSetup(std::string check, std::string message);
  // Returns whether `actual` is to be blessed. If so, the other checks are about that.
  bool Compare(const std::string& check, const Location& place,
               const std::optional<std::string>& expected, const std::string& actual);

 private:
  Strings ArgsFor(const Choice& options) const;

  const Suite& suite_;
  const Fixture& fixture_;
  Judges* judges_;
  const bool blesses_;
  const Stop& stop_;
  const FixtureInput input_;
  const TargetLanguage* lang_;
  int line_;
  TrialResult result_;
};

// How a program ended, and the start of what it said, in a line.
std::string DescribeFailure(const std::string& ending, std::string_view words);
std::string DescribeFailure(const Outcome& outcome);
std::string DescribeFailure(const Exit& exit);

}  // namespace fuzzd
