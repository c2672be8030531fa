// The libfuzzer lane. An index is one second of fuzzing, so a chunk is a time slice.
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <map>
#include <mutex>
#include <set>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/sources/sources.h"
#include "service/sources/written.h"
#include "service/system/guardian.h"
#include "service/system/log.h"
#include "service/target/command.h"
#include "service/target/languages.h"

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

std::vector<int64_t> NumbersIn(const Pattern& pattern, std::string_view text) {
  std::vector<int64_t> numbers;
  for (const std::string& digits : pattern.Captures(text)) {
    if (int64_t number = 0; absl::SimpleAtoi(digits, &number)) numbers.push_back(number);
  }
  return numbers;
}

// What tells crashes of one build apart without symbols.
std::string StackOf(const Exit& exit) {
  static const Pattern kParts(
      R"((?m)(?:^fuzzd harness: |panicked at |^SUMMARY: |^\s*#1?\d 0x\w+ )(.*))");
  return Join(kParts.Captures(exit.err), "\n");
}

std::string_view LastLine(std::string_view text) {
  text = Trim(text);
  return text.substr(LineStart(text, text.size()));
}

// Only a replay's stack needs names. The user's own settings come later, and so win.
std::string WithoutSymbols(const char* variable) {
  const char* own = std::getenv(variable);
  return fmt::format("{}=symbolize=0:{}", variable, own == nullptr ? "" : own);
}

class LibFuzzerSource : public PacedSource {
 public:
  explicit LibFuzzerSource(const SourceInput& input)
      : PacedSource(input.dialect,
                    {1, static_cast<uint64_t>(std::ceil(input.settings.slice.count()))}),
        series_(input.settings.series()),
        program_(input.dialect.PlainProgram()),
        dictionary_(DictionaryOf(input.dialect.language())),
        corpus_(Absolute(input.state / "libfuzzer" / AsFileName(input.dialect.spec().name))),
        identity_(fmt::format("libfuzzer, seed {}", series_)) {
    CheckIsLibFuzzer(*input.stop);
    Merge(input);
  }

  uint64_t size() const override { return kEndless; }
  std::string_view seed() const override { return identity_; }

 private:
  // Returns the inputs that it failed on, beside how it ended.
  std::pair<Exit, Strings> Launch(const Strings& args, Seconds time, const Stop& stop) const {
    const Scratch scratch;
    const Path artifacts = scratch.path() / "artifacts";
    MakeFolders(artifacts);
    Invocation invocation = program_.command.value_or(Invocation());
    std::erase(invocation.argv, kPathPlaceholder);
    invocation.environment.push_back("TMPDIR=" + scratch.path().string());
    for (const char* variable : {"ASAN_OPTIONS", "MSAN_OPTIONS", "UBSAN_OPTIONS"})
      invocation.environment.push_back(WithoutSymbols(variable));
    // A user's own flags come later, and so win.
    Strings flags = {fmt::format("-artifact_prefix={}/", artifacts.string()),
                     "-print_final_stats=1",
                     "-print_funcs=0",
                     "-close_fd_mask=1",
                     fmt::format("-timeout={:.0f}", std::ceil(program_.limits.time.count())),
                     fmt::format("-rss_limit_mb={}", program_.limits.memory >> 20)};
    if (!dictionary_.empty()) {
      WriteFile(scratch.path() / "words.dict", dictionary_);
      flags.emplace_back("-dict=words.dict");
    }
    const auto first_flag = std::ranges::find_if(
        invocation.argv, [](const std::string& word) { return word.starts_with('-'); });
    invocation.argv.insert(first_flag, flags.begin(), flags.end());
    invocation.argv.insert(invocation.argv.end(), args.begin(), args.end());
    Exit exit =
        RunProcess(invocation, "", {time, 2 * program_.limits.memory}, stop, scratch.path());
    Strings failing;
    for (const auto& entry : fs::directory_iterator(artifacts)) {
      if (!entry.path().filename().native().starts_with("slow-unit"))
        failing.push_back(ReadFile(entry.path()));
    }
    std::ranges::sort(failing);
    return {std::move(exit), std::move(failing)};
  }

  // Before it is given any folder: a formatter might rewrite the seeds.
  void CheckIsLibFuzzer(const Stop& stop) const {
    const Exit exit = Launch({"-help=1"}, kTimeToStart, stop).first;
    if (HasText(exit.err, "To run fuzzing pass")) return;
    Fail("{} is no libFuzzer binary, or did not start ({}{}{}); link it with -fsanitize=fuzzer",
         dialect().spec().name, exit.Describe(), exit.err.empty() ? "" : ": ",
         OneLine(FirstLine(exit.err), 300));
  }

  [[noreturn]] void FailAfter(const Exit& exit, std::string_view what) const {
    Fail("{} {} ({}): {}", dialect().spec().name, what, exit.Describe(),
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
         input.paths.empty() ? Strings{SeedFolder(dialect().reference())} : input.paths) {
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
    static const Pattern kRuns(R"(stat::number_of_executed_units: (\d+))");
    static const Pattern kLoaded(R"(INITED cov: (\d+))");
    static const Pattern kEdges(R"((?m)^#\d+\s+\w+ +cov: (\d+))");
    for (const int64_t runs : NumbersIn(kRuns, exit.err)) result.probes += runs;
    for (const int64_t edges : NumbersIn(kLoaded, exit.err)) result.edges.Add({edges, edges});
    for (const int64_t edges : NumbersIn(kEdges, exit.err)) result.edges.Add({std::nullopt, edges});
  }

  static void Replay(Judge& judge, std::string input, uint64_t begin, ChunkResult& result) {
    const Case one{.input = std::move(input), .relation = Relation::kBroken};
    const Verdict verdict = judge.RunOne(one);
    if (verdict.violations.empty()) {
      ++result.skipped;  // It needs the inputs that came before it.
      return;
    }
    const Label label{
        .kind = "libfuzzer",
        .offsets = {static_cast<uint32_t>(begin), static_cast<uint32_t>(result.hits.size())}};
    result.hits.push_back(WrittenHit(label, one, verdict.violations[0], ""));
  }

  Strings TakeFailedInMerge() const {
    const std::lock_guard lock(mutex_);
    return std::exchange(failed_in_merge_, {});
  }

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    ChunkResult result;
    const Clock::time_point deadline = After(Seconds(end - begin));
    for (std::string& input : TakeFailedInMerge()) Replay(judge, std::move(input), begin, result);
    std::map<std::string, int> seen;
    // It ends at its first crash, so it is started again for the rest of the slice.
    for (uint32_t round = 0; round == 0 || After(Seconds(1)) < deadline; ++round) {
      // It counts whole seconds, and stops at the first that is over its limit.
      const Seconds limit(std::max(1.0, std::round(Seconds(deadline - Clock::now()).count()) - 1));
      auto [exit, found] = Launch(
          {fmt::format("-max_total_time={:.0f}", limit.count()),
           fmt::format("-seed={}", 1 + Mix(Mix(series_, begin), round) % INT32_MAX), corpus_},
          limit + kTimeToLoad, judge.tools().stop);
      Count(exit, result);
      if (exit.ok()) break;
      if (exit.reason == Exit::Reason::kMemory || exit.reason == Exit::Reason::kOutput) {
        LogOnce(fmt::format("warning: {} was ended ({}) before it could save an input",
                            dialect().spec().name, exit.Describe()));
      } else if (found.empty()) {
        FailAfter(exit, "ended and left no input to blame");
      }
      if (++seen[StackOf(exit)] > kReplaysPerStack) continue;
      for (std::string& input : found) Replay(judge, std::move(input), begin, result);
    }
    return result;
  }

  const uint32_t series_;
  const Program program_;
  const std::string dictionary_;
  const Path corpus_;
  const std::string identity_;
  mutable std::mutex mutex_;
  mutable Strings failed_in_merge_;
};

}  // namespace

std::unique_ptr<Source> MakeLibFuzzerSource(const SourceInput& input) {
  return std::make_unique<LibFuzzerSource>(input);
}

}  // namespace fuzzd
