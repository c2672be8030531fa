// The libfuzzer lane. An index is one second of fuzzing, so a chunk is a time slice.
#include <absl/strings/numbers.h>
#include <fmt/core.h>

#include <cmath>
#include <mutex>
#include <set>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/sources/sources.h"
#include "service/sources/written.h"
#include "service/system/guardian.h"
#include "service/target/command.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kMergeTime(3600);
constexpr Seconds kTimeToLoad(600);
constexpr size_t kMaxWordBytes = 32;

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
    // A user's own flags come later, and so win.
    Strings flags = {fmt::format("-artifact_prefix={}/", artifacts.string()),
                     "-print_final_stats=1",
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
    if (!HasText(exit.err, "INFO: Seed: ")) {
      Fail("{} is no libFuzzer binary, or did not start ({}): {}", dialect().spec().name,
           exit.Describe(), OneLine(FirstLine(exit.err), 200));
    }
    Strings failing;
    for (const auto& entry : fs::directory_iterator(artifacts)) {
      if (!entry.path().filename().native().starts_with("slow-unit"))
        failing.push_back(ReadFile(entry.path()));
    }
    std::ranges::sort(failing);
    return {std::move(exit), std::move(failing)};
  }

  // The old corpus stays until the new one is whole. Those that crash this build are left out of
  // it.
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
    if (!exit.ok())
      Fail("{} could not merge its corpus ({})", dialect().spec().name, exit.Describe());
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

  ChunkResult Run(Judge& judge, uint64_t begin, uint64_t end) const override {
    ChunkResult result;
    Strings failing;
    {
      const std::lock_guard lock(mutex_);
      failing = std::exchange(failed_in_merge_, {});
    }
    const Clock::time_point deadline = After(Seconds(end - begin));
    // It ends at its first crash, so it is started again for the rest of the slice.
    for (uint32_t round = 0; round == 0 || Clock::now() < deadline; ++round) {
      const Seconds left = std::max(Seconds(1), Seconds(deadline - Clock::now()));
      const auto [exit, found] = Launch(
          {fmt::format("-max_total_time={:.0f}", left.count()),
           fmt::format("-seed={}", 1 + Mix(Mix(series_, begin), round) % INT32_MAX), corpus_},
          left + kTimeToLoad, judge.tools().stop);
      Count(exit, result);
      failing.insert(failing.end(), found.begin(), found.end());
      if (exit.ok()) break;
      if (found.empty())
        Fail("{} ended ({}) and left no input to blame", dialect().spec().name, exit.Describe());
    }
    for (uint32_t number = 0; number < failing.size(); ++number) {
      const Case one{.input = failing[number], .relation = Relation::kBroken};
      const Verdict verdict = judge.RunOne(one);
      if (verdict.violations.empty()) {
        ++result.skipped;  // It needs the inputs that came before it.
        continue;
      }
      result.hits.push_back(
          WrittenHit({.kind = "libfuzzer", .offsets = {static_cast<uint32_t>(begin), number}}, one,
                     verdict.violations[0], ""));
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
