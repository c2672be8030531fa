// The libfuzzer lane. An index is one second of fuzzing, so a chunk is a time slice.
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <cmath>
#include <map>
#include <mutex>
#include <set>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/lanes/broken.h"
#include "service/lanes/lane.h"
#include "service/lanes/written.h"
#include "service/oracle/failure.h"
#include "service/system/guardian.h"
#include "service/system/log.h"
#include "service/system/terminal.h"
#include "service/target/command.h"
#include "service/target/languages.h"
#include "service/target/libfuzzer.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kMergeTime(3600);
constexpr Seconds kTimeToLoad(600);
constexpr Seconds kTimeToStart(30);
constexpr size_t kMaxWordBytes = 32;
// A shallow bug ends every start, and each replay waits for the symbolizer.
constexpr int kReplaysPerStack = 2;

// The grammar's keywords and punctuation, in libFuzzer's dictionary format.
std::string DictionaryOf(const Language& language) {
  const Profile& profile = language.profile();
  std::set<std::string> words = {profile.comments.line, profile.comments.block_open,
                                 profile.comments.block_close};
  if (language.grammar() != nullptr) {
    for (std::string& token : language.grammar()->Literals()) words.insert(std::move(token));
  }
  if (profile.lexer) words.insert(profile.lexer->operators.begin(), profile.lexer->operators.end());
  std::string text;
  for (const std::string& word : words) {
    if (word.empty() || word.size() > kMaxWordBytes) continue;
    text += '"';
    for (const char c : word) text += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    text += "\"\n";
  }
  return text;
}

std::vector<int64_t> NumbersIn(const Regex& pattern, std::string_view text) {
  std::vector<int64_t> numbers;
  for (const std::string& digits : pattern.Captures(text)) {
    if (int64_t number = 0; absl::SimpleAtoi(digits, &number)) numbers.push_back(number);
  }
  return numbers;
}

// What tells crashes of one build apart without symbols.
std::string StackOf(const Exit& exit) {
  static const Regex kParts(
      R"((?m)(?:^fuzzd harness: |panicked at |^SUMMARY: |^\s*#1?\d 0x\w+ )(.*))");
  return Join(kParts.Captures(WithoutTerminalCodes(exit.err)), "\n");
}

std::string_view LastLine(std::string_view text) {
  text = Trim(text);
  return text.substr(LineStart(text, text.size()));
}

// An input that it failed on.
struct Artifact {
  std::string name;  // Such as "leak-" and the SHA-1 of the input, which is its name in a corpus.
  std::string input;

  bool is_hang() const { return name.starts_with("timeout-"); }
  std::string corpus_name() const { return name.substr(name.rfind('-') + 1); }
};
using Artifacts = std::vector<Artifact>;

class LibFuzzerSource : public PacedSource {
 public:
  // Takes the seeds into the kept corpus, and minimises it.
  LibFuzzerSource(const SourceInput& input, uint32_t series, Seconds slice)
      : PacedSource(input.lang, {1, static_cast<uint64_t>(std::ceil(slice.count()))}),
        series_(series),
        program_(input.lang.PlainProgram()),
        dictionary_(DictionaryOf(input.lang.language())),
        corpus_(Absolute(input.state / "libfuzzer" / AsFileName(input.lang.spec().name))),
        identity_(fmt::format("libfuzzer, seed {}", series_)) {
    CheckIsLibFuzzer(*input.stop);
    Merge(input);
  }

  uint64_t size() const override { return kEndless; }
  std::string_view seed() const override { return identity_; }

 private:
  // Returns the inputs that it failed on, beside how it ended.
  std::pair<Exit, Artifacts> Launch(const Strings& args, Seconds time, const Stop& stop,
                                    bool symbolize = false) const {
    const Scratch scratch;
    const Path folder = scratch.path() / "artifacts";
    MakeFolders(folder);
    Invocation invocation = program_.command.value_or(Invocation());
    std::erase(invocation.argv, kPathPlaceholder);
    invocation.environment.push_back("TMPDIR=" + scratch.path().string());
    for (const char* variable : {"ASAN_OPTIONS", "MSAN_OPTIONS", "UBSAN_OPTIONS"})
      AddSanitizerOptions(invocation, variable, symbolize ? "symbolize=1" : "symbolize=0");
    Strings flags = {fmt::format("-artifact_prefix={}/", folder.string()), "-print_funcs=0",
                     "-close_fd_mask=1", TimeoutFlag(program_.limits.time)};
    if (!dictionary_.empty()) {
      WriteFile(scratch.path() / "words.dict", dictionary_);
      flags.emplace_back("-dict=words.dict");
    }
    AddLibFuzzerFlags(invocation.argv, flags);
    invocation.argv.insert(invocation.argv.end(), args.begin(), args.end());
    Exit exit =
        RunProcess(invocation, "", {time, 2 * program_.limits.memory}, stop, scratch.path());
    Artifacts failing;
    for (const Path& file : fs::directory_iterator(folder)) {
      if (!file.filename().native().starts_with("slow-unit"))
        failing.push_back({file.filename(), ReadFile(file)});
    }
    std::ranges::sort(failing, {}, &Artifact::input);
    return {std::move(exit), std::move(failing)};
  }

  static std::string TimeoutFlag(Seconds time) {
    return fmt::format("-timeout={:.0f}", std::ceil(time.count()));
  }

  // Where an input is after the time that confirming allows. Empty if it is only slow.
  std::optional<std::string> PlaceOfHang(const std::string& input, const Stop& stop) const {
    const Scratch scratch;
    WriteFile(scratch.path() / "input", input);
    const Seconds limit = TimeFor(input, 2 * program_.limits.time);
    const Exit exit =
        Launch({TimeoutFlag(limit), scratch.path() / "input"}, limit + kTimeToStart, stop, true)
            .first;
    return exit.ok() ? std::nullopt : std::optional(InnermostFrame(WithoutTerminalCodes(exit.err)));
  }

  // Before it is given any folder: a formatter might rewrite the seeds.
  void CheckIsLibFuzzer(const Stop& stop) const {
    const Exit exit = Launch({"-help=1"}, kTimeToStart, stop).first;
    if (HasText(exit.err, "To run fuzzing pass")) return;
    Fail("{} is no libFuzzer binary, or did not start ({}{}{}); link it with -fsanitize=fuzzer",
         lang().spec().name, exit.Describe(), exit.err.empty() ? "" : ": ",
         OneLine(FirstLine(exit.err), 300));
  }

  [[noreturn]] void FailAfter(const Exit& exit, std::string_view what) const {
    Fail("{} {} ({}): {}", lang().spec().name, what, exit.Describe(),
         OneLine(LastLine(exit.err), 300));
  }

  // The old corpus stays until the new one is whole. Inputs that crash this build are left out.
  void Merge(const SourceInput& input) {
    const Path fresh = corpus_.string() + ".new";
    const Path old = corpus_.string() + ".old";
    if (!fs::exists(corpus_) && fs::exists(old)) fs::rename(old, corpus_);
    fs::remove_all(fresh);
    fs::remove_all(old);
    const Scratch named;
    Strings args = {"-merge=1", fresh, corpus_, named.path()};
    for (const Path& folder : {fresh, corpus_}) MakeFolders(folder);
    for (const Path path :
         input.paths.empty() ? Strings{SeedFolder(lang().locator())} : input.paths) {
      if (fs::is_directory(path)) {
        args.push_back(Absolute(path));
      } else if (!input.paths.empty()) {
        WriteFile(named.path() / HashFile(path), ReadFile(path));
      }
    }
    auto [exit, failing] = Launch(args, kMergeTime, *input.stop);
    if (!exit.ok()) FailAfter(exit, "could not merge its corpus");
    fs::rename(corpus_, old);
    fs::rename(fresh, corpus_);
    fs::remove_all(old);
    failed_in_merge_ = std::move(failing);
  }

  static void Count(const Exit& exit, ChunkResult& result) {
    static const Regex kRuns(R"(stat::number_of_executed_units: (\d+))");
    static const Regex kLoaded(R"(INITED cov: (\d+))");
    static const Regex kEdges(R"((?m)^#\d+\s+\w+ +cov: (\d+))");
    for (const int64_t runs : NumbersIn(kRuns, exit.err)) result.probes += runs;
    for (const int64_t edges : NumbersIn(kLoaded, exit.err)) result.edges.Add({edges, edges});
    for (const int64_t edges : NumbersIn(kEdges, exit.err)) result.edges.Add({std::nullopt, edges});
  }

  void Replay(Judge& judge, const Artifact& artifact, uint64_t begin, ChunkResult& result) const {
    const std::optional<std::string> place =
        artifact.is_hang() ? PlaceOfHang(artifact.input, judge.stop) : "";
    const Case one{.input = artifact.input, .relation = &kBrokenRelation};
    const Verdict verdict = place ? judge.RunOne(one) : Verdict();
    if (!place || verdict.violations.empty()) {
      ++result.skipped;  // It is only slow, or needs the inputs that came before it.
      return;
    }
    const Label label{
        .kind = "libfuzzer",
        .offsets = {static_cast<uint32_t>(begin), static_cast<uint32_t>(result.hits.size())}};
    result.hits.push_back(WrittenHit(label, one, verdict.violations[0], *place));
  }

  Artifacts TakeFailedInMerge() const {
    const std::lock_guard lock(mutex_);
    return std::exchange(failed_in_merge_, {});
  }

  ChunkResult Run(const JudgeOf& judge_of, uint64_t begin, uint64_t end) const override {
    Judge& judge = judge_of(lang());
    ChunkResult result;
    const Clock::time_point deadline = After(Seconds(end - begin));
    for (const Artifact& artifact : TakeFailedInMerge()) Replay(judge, artifact, begin, result);
    std::map<std::string, int> seen;
    // It ends at its first crash, so it is started again for the rest of the slice.
    for (uint32_t round = 0; round == 0 || After(Seconds(1)) < deadline; ++round) {
      // It counts whole seconds, and stops at the first that is over its limit.
      const Seconds limit(std::max(1.0, std::round(Seconds(deadline - Clock::now()).count()) - 1));
      auto [exit, found] = Launch(
          {fmt::format("-max_total_time={:.0f}", limit.count()),
           fmt::format("-seed={}", 1 + Mix(Mix(series_, begin), round) % INT32_MAX), corpus_},
          limit + kTimeToLoad, judge.stop);
      Count(exit, result);
      if (exit.ok()) break;
      if (exit.reason == Exit::Reason::kMemory || exit.reason == Exit::Reason::kOutput) {
        LogOnce(fmt::format("warning: {} was ended ({}) before it could save an input",
                            lang().spec().name, exit.Describe()));
      } else if (found.empty()) {
        FailAfter(exit, "ended and left no input to blame");
      }
      // Merging lets an input that leaks pass, and it would then end every start.
      for (const Artifact& artifact : found) fs::remove(corpus_ / artifact.corpus_name());
      if (++seen[StackOf(exit)] > kReplaysPerStack) continue;
      for (const Artifact& artifact : found) Replay(judge, artifact, begin, result);
    }
    return result;
  }

  const uint32_t series_;
  const Program program_;
  const std::string dictionary_;
  const Path corpus_;
  const std::string identity_;
  mutable std::mutex mutex_;
  mutable Artifacts failed_in_merge_;
};

class LibFuzzerLane : public Lane {
 public:
  explicit LibFuzzerLane(const LaneSettings& all)
      : Lane("libfuzzer", all), slice_(table.Duration("slice", Seconds(30))) {
    table.AllowOnly({"weight", "slice"});
    is_endless = runs_libfuzzer = true;
    job_time = slice_;
  }

  std::string Objection(const TargetLanguage& lang) const override {
    if (!lang.spec().libfuzzer)
      return "it is no libFuzzer binary; give one after --, or set `libfuzzer = true`";
    return lang.locator() == lang.spec().languages[0] ? "" : "a libFuzzer binary has one language";
  }

  std::unique_ptr<Source> Open(const SourceInput& input) const override {
    return std::make_unique<LibFuzzerSource>(input, settings.series(), slice_);
  }

 private:
  const Seconds slice_;
};

}  // namespace

std::unique_ptr<Lane> MakeLibFuzzerLane(const LaneSettings& settings) {
  return std::make_unique<LibFuzzerLane>(settings);
}

}  // namespace fuzzd
