#include "service/learn/learn.h"

#include <algorithm>

#include "service/lanes/pieces_supply.h"
#include "service/learn/layout.h"
#include "service/learn/nodes.h"
#include "service/learn/quoting.h"
#include "service/learn/rejections.h"
#include "service/learn/rewrites.h"
#include "service/learn/special_comments.h"
#include "service/learn/tokens.h"
#include "service/system/log.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr size_t kMostGroups = 8;
constexpr size_t kFilesToCall = 5;
constexpr size_t kMostFiles = 2400;
constexpr size_t kMostBytes = 2 << 20;
constexpr size_t kMostPrograms = 400;
constexpr size_t kMostSeeds = 200;

// Those that it takes, the smallest first.
Strings FilesTakenBy(const Reader& reader, const Strings& files) {
  const Outputs answers = reader(files);
  Strings taken;
  for (size_t i = 0; i < files.size(); ++i) {
    if (answers[i]) taken.push_back(files[i]);
  }
  std::ranges::stable_sort(taken, {}, &std::string::size);
  return taken;
}

void WriteSeeds(const SmallPrograms& programs, const Draft& draft) {
  MakeFolders(draft.folder / "seeds");
  for (size_t i = 0; i < std::min(programs.size(), kMostSeeds); ++i)
    WriteFile(draft.folder / "seeds" / fmt::format("{:03}{}", i, draft.extension),
              programs[i].text);
}

void Report(const Draft& draft, size_t files, const std::string& legality) {
  const CommentSyntax& comments = draft.comments;
  Strings forms;
  if (!comments.line.empty()) forms.push_back(comments.line);
  if (!comments.block_open.empty())
    forms.push_back(comments.block_open + " " + comments.block_close);
  ClearProgress();
  Log("learned {} from {}, with {}", draft.name, Count(static_cast<int64_t>(files), "file"),
      forms.empty() ? "no comments" : "the comments " + Join(forms, " and "));
  for (const LearnedRewrite& one : draft.rewrites)
    Log("  {}: {} ({})\n      {}",
        one.is_on ? "intended" : "not taken for intended, as it may lose code", one.rule,
        Count(static_cast<int64_t>(one.places), "place"), one.example);
  if (!legality.empty()) Log("  {}", legality);
}

void LearnLanguage(Formatter& formatter, const FileGroup& group, Draft& draft) {
  const auto step = [&](std::string_view what) {
    ShowProgress(fmt::format("learning {}: {}", draft.name, what));
  };
  step("files");
  const Strings first = FilesTakenBy(formatter.reader(), ReadSome(group, kFilesToCall, kMostBytes));
  if (!first.empty()) formatter.WarmUp(first[0]);
  Strings files = ReadSome(group, formatter.Afford(kMostFiles), kMostBytes);
  if (draft.has_grammar()) files = FilesTakenBy(ReaderOf(draft.Save()), files);
  files = FilesTakenBy(formatter.reader(), files);
  if (files.empty())
    Fail("there is no {} file that both the grammar and the command take", group.extension);
  // A stand-in that replays fixtures says nothing of any other text.
  const bool answers_trials = formatter.Ask({files[0] + "\n"})[0].has_value();
  const Reader reader = draft.has_grammar() ? ReaderOf(draft.Save()) : formatter.reader();

  step("comments and tokens");
  LearnComments(reader, files, draft);
  if (draft.has_grammar()) {
    LearnNodes(files, draft);
  } else {
    LearnStrings(reader, files, draft);
  }
  const SmallPrograms programs =
      CutPrograms(draft.Save(), answers_trials ? formatter.reader() : reader, files,
                  std::max(formatter.Afford(kMostPrograms), kMostSeeds));
  // Most files may have a header that no file needs.
  const auto has_preamble = [&language = draft.Save()](const SmallProgram& program) {
    return language.profile().preamble.Matches(language.Parse(program.text), kRoot + 1);
  };
  if (answers_trials && 2 * std::ranges::count_if(programs, has_preamble) < std::ssize(programs))
    draft.preamble.clear();
  if (answers_trials && !draft.has_grammar()) LearnTokens(formatter, files, programs, draft);
  step("layout");
  if (answers_trials) {
    LearnLayout(formatter, programs, draft);
    LearnSpecialComments(formatter, group.files, programs, draft);
  }
  draft.samples = ChooseSamples(draft.Save(), programs);
  WriteSeeds(programs, draft);

  std::string legality;
  if (answers_trials && draft.has_grammar()) {
    step("what is legal");
    draft.Save();
    legality = LearnFromRejections(formatter, files, draft);
  }
  step("rewrites");
  const Language& language = draft.Save();
  draft.rewrites =
      LearnRewrites(formatter, language, files, programs,
                    answers_trials ? Provoke(*LoadSeedPieces(draft.ProfilePath()), programs, files)
                                   : Provocations());
  draft.Save();
  Report(draft, files.size(), legality);
}

// A command that rewrites one file mostly takes many.
std::string BatchKey(const TargetSpec& spec, const std::string& language, const Stop& stop) {
  Strings batch = spec.tool.command;
  if (!spec.in_place || batch.back() != kPathPlaceholder) return "";
  batch.pop_back();
  batch[0] = "{exe}";
  const std::string key =
      fmt::format("batch = {}  # Rewrites many files at once.\n", ToTomlList(batch));
  const std::string trouble = TroubleWith([&] {
    Target::InPlace(
        spec.With(fmt::format("{}driver = 'batch'\nlanguages = {}", key, ToTomlList({language}))),
        stop)
        ->languages()[0]
        ->programs(stop);
  });
  return trouble.empty() ? key : "";
}

}  // namespace

Learned Learn(const TargetSpec& spec, const LearnOptions& options, const Path& folder, Stop& stop) {
  std::vector<FileGroup> groups =
      GroupFiles(options.paths, spec.exclude, options.grammar.empty(), stop);
  groups.resize(std::min(groups.size(), kMostGroups));
  Target::InPlace(spec, stop);  // A command that is not installed has its own message.
  Draft draft{folder};
  if (!options.grammar.empty()) CompileGrammar(options.grammar, draft, stop);

  Learned learned;
  std::optional<TargetSpec> called;
  Strings complaints;
  std::set<Path> covered;
  for (const FileGroup& group : groups) {
    // Only a command that is told a file's name can have several languages.
    if (called && (group.bundled.empty() ||
                   !Regex(R"(\{(file|path)\})").Finds(Join(called->tool.command, " "))))
      continue;
    if (std::ranges::all_of(group.files, [&](const Path& file) { return covered.contains(file); }))
      continue;
    const Strings texts = ReadSome(group, kFilesToCall, kMostBytes);
    const std::string file_name = "a" + group.extension;
    draft.extension = group.extension;
    const std::string trouble = TroubleWith([&] {
      if (draft.has_grammar() && FilesTakenBy(ReaderOf(draft.Save()), texts).empty())
        Fail("the grammar cannot read them");
      const Calling calling = FindCalling(called.value_or(spec), file_name, texts, stop);
      if (!called) called = (learned.calling = calling).AppliedTo(spec);
    });
    if (!trouble.empty()) {
      complaints.push_back(fmt::format("{}: {}", group.extension, trouble));
      continue;
    }
    covered.insert(group.files.begin(), group.files.end());
    if (!group.bundled.empty()) {
      learned.bundled.push_back(group.bundled);
      continue;
    }
    if (!draft.has_grammar()) draft.name = Lower(group.extension.substr(1));
    if (options.on_name) options.on_name(draft.name);
    Formatter formatter(*called, file_name, options.jobs, stop);
    LearnLanguage(formatter, group, draft);
    learned.name = draft.name;
    learned.extension = draft.extension;
    learned.keys = draft.TargetKeys();
  }
  if (!called)
    Fail(
        "{} formats none of the files in {}. It is given one at a time, in a folder of its own.\n  "
        "{}",
        spec.name, Join(options.paths, ", "), Join(complaints, "\n  "));
  if (called->in_place) learned.keys += "in_place = true  # It leaves its result in the file.\n";
  learned.keys += BatchKey(
      *called, learned.name.empty() ? learned.bundled[0] : draft.ProfilePath().string(), stop);
  return learned;
}

}  // namespace fuzzd
