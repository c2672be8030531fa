#include "service/run/corpus.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include <fnmatch.h>
#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/lanes/choices.h"
#include "service/system/fetched_tree.h"
#include "service/system/log.h"
#include "service/system/source_files.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr size_t kLongestList = 1000;

uint32_t SizeOf(const Path& path) {
  std::error_code error;
  const uintmax_t size = fs::file_size(path, error);
  return error ? 0 : static_cast<uint32_t>(std::min<uintmax_t>(size, kMaxSourceBytes + 1));
}

// `only` keeps the files of one language; null takes all of the target's.
void AddTree(const Target& target, const TargetLanguage* only, const Path& root, const Stop& stop,
             std::vector<CorpusFile>& files) {
  const auto wanted = [&](const Path& name, bool is_folder) {
    // The folders above a corpus are no part of it, unless they were typed.
    const Path path = root.is_absolute()
                          ? Absolute(root / name).lexically_proximate(fs::current_path())
                          : root / name;
    return (is_folder || target.LanguageOf(name) != nullptr) &&
           !IsExcluded(target.spec().exclude,
                       path.native().starts_with("..") ? root.filename() / name : path);
  };
  const auto add = [&](const Path& name) {
    const std::string path = root / name;
    files.push_back({path, static_cast<uint32_t>(path.size() - name.native().size()), SizeOf(path),
                     only == nullptr ? target.LanguageOf(name) : only});
  };
  WalkTree(root, stop, wanted, add);
  // Those with the name of a source file are counted as unusable. Any other may stand for a folder.
  Strings others;
  for (const std::string& name : LeftOutOfFetched(root).value_or(Strings())) {
    if (wanted(name, false)) {
      add(name);
    } else {
      others.push_back(name);
    }
  }
  if (!others.empty())
    LogOnce(fmt::format(
        "warning: left out of {}, as links, submodules, devices or nameless ({} in all): {}",
        root.string(), others.size(), OneLine(Join(others, ", "), kLongestList)));
}

// Keeps one path to each file: one with no link in it if there is such, and else the first.
void DropDoubles(std::vector<CorpusFile>& files, const Stop& stop) {
  std::map<Path, Path> real_folders;
  std::unordered_map<std::string, size_t> places;
  std::vector<CorpusFile> kept;
  for (CorpusFile& file : files) {
    stop.Check();
    const Path path = Absolute(file.path);
    std::error_code error;
    const auto [folder, is_new] = real_folders.try_emplace(path.parent_path());
    if (is_new) folder->second = fs::canonical(folder->first, error);
    Path real =
        fs::is_symlink(path, error) ? fs::canonical(path, error) : folder->second / path.filename();
    if (error) real = path;
    // One text may be a seed of two languages.
    const auto [place, is_first] =
        places.try_emplace(file.lang->locator() + real.native(), kept.size());
    if (is_first) {
      kept.push_back(std::move(file));
    } else if (real == path) {
      kept[place->second] = std::move(file);
    }
  }
  files = std::move(kept);
}

// Some work on a tree grows with its size times its depth. Written code stays far below this, and
// so do the inputs of the `nesting` lane.
constexpr int kMaxLevels = 2000;

void CheckDepth(const Tree& tree, const Path& path) {
  if (const NodeId id = FirstDeeperThan(tree, kMaxLevels); id != kNoNode)
    Fail("{}:{} is nested too deeply: the limit for a source file is {} levels", path.string(),
         LineNumber(tree.text(), tree[id].span.begin), kMaxLevels);
}

constexpr size_t kSampleBytes = 64 << 10;
constexpr size_t kLargestFile = 32 << 10;

}  // namespace

bool IsExcluded(const Strings& globs, const Path& path) {
  const std::string whole = "/" + path.lexically_normal().string();
  return std::ranges::any_of(globs, [&](const std::string& given) {
    std::string glob = Path(given).lexically_normal();
    while (glob.ends_with('/')) glob.pop_back();
    const bool is_deep = HasText(glob, "**");
    for (size_t at = 0; at != std::string::npos; at = whole.find('/', at + 1)) {
      for (const std::string& one : {glob, ReplaceAll(glob, "**/", "")}) {
        if (fnmatch(one.c_str(), whole.c_str() + at + 1,
                    FNM_LEADING_DIR | (is_deep ? 0 : FNM_PATHNAME)) == 0)
          return true;
      }
    }
    return false;
  });
}

std::vector<CorpusFile> ListCorpus(const Target& target, const Strings& roots, const Stop& stop) {
  std::vector<CorpusFile> files;
  for (const Path root : roots) {
    if (fs::is_directory(root)) {
      AddTree(target, nullptr, root, stop, files);
    } else if (fs::exists(root)) {
      files.push_back(
          {root, static_cast<uint32_t>(root.native().size() - root.filename().native().size()),
           SizeOf(root), &target.RequireLanguageOf(root)});
    } else {
      Fail("{}: no such file or folder", root.string());
    }
  }
  Strings extensions;
  for (const auto& lang : target.languages()) {
    const Path seeds = SeedFolder(lang->locator());
    if (roots.empty() && fs::is_directory(seeds)) AddTree(target, lang.get(), seeds, stop, files);
    extensions.push_back(Join(lang->language().profile().extensions, " "));
  }
  if (files.empty()) {
    Fail("there is no source file ({}) in {}; give a PATH that has some", Join(extensions, " "),
         roots.empty() ? "a seeds folder beside the profile" : Join(roots, ", "));
  }
  std::ranges::sort(files, {}, &CorpusFile::path);
  files.erase(std::ranges::unique(files, {}, &CorpusFile::path).begin(), files.end());
  DropDoubles(files, stop);
  std::ranges::sort(files, {}, &CorpusFile::path);
  files.shrink_to_fit();
  return files;
}

std::vector<Span> BatchesOf(std::vector<CorpusFile>& files, size_t most) {
  std::ranges::stable_sort(files, {}, [](const CorpusFile& file) { return file.lang->locator(); });
  std::vector<Span> batches;
  for (size_t i = 0; i < files.size(); ++i) {
    if (i == 0 || batches.back().size() == most || files[i].lang != files[i - 1].lang)
      batches.push_back(SpanOf(i, i));
    ++batches.back().end;
  }
  return batches;
}

std::string ReadSeed(const Language& language, const Path& path) {
  if (!IsFile(path) &&
      Contains(LeftOutOfFetched(path.parent_path()).value_or(Strings()), path.filename().native()))
    Fail("{} is a link or a device, which a remote corpus may not have", path.string());
  std::string text = ReadSource(path);
  if (text.size() < kMaxLevels / 2) return text;
  // The lexer is quicker to refuse, but sees only brackets.
  if (language.profile().lexer) CheckDepth(language.Scan(text), path);
  if (language.grammar() != nullptr) CheckDepth(language.Parse(text), path);
  return text;
}

CorpusInput ReadInput(const CorpusFile& file) {
  const TargetSpec& spec = file.lang->spec();
  CorpusInput input{spec.fixtures.InputOf(ReadSeed(file.lang->language(), file.path))};
  Strings unknown;
  input.choice = spec.fixtures.ChoiceOf(input.text, spec.options, unknown);
  for (const std::string& word : unknown)
    LogOnce(fmt::format(
        "warning: fixtures ask for {}, which is left out, as {} declares no such option",
        OneLine(word.substr(0, word.find('=')), 60), spec.name));
  // Such as a style in a file, which can take no more.
  if (const std::string trouble = TroubleWith([&] { ArgsUnder(spec, input.choice); });
      !trouble.empty()) {
    LogOnce("warning: the options of fixtures are left out: " + trouble);
    input.choice.clear();
  }
  return input;
}

Strings SampleOf(std::span<const CorpusFile> files, const TargetLanguage& lang) {
  std::vector<std::pair<uint64_t, const CorpusFile*>> drawn;
  for (const CorpusFile& file : files) {
    if (file.lang == &lang && file.size <= kLargestFile)
      drawn.emplace_back(Hash64(file.name()), &file);
  }
  std::ranges::sort(drawn);
  Strings texts;
  for (size_t i = 0, bytes = 0; i < drawn.size() && bytes < kSampleBytes; ++i) {
    try {
      bytes += texts.emplace_back(ReadInput(*drawn[i].second).text).size();
    } catch (const Error&) {
      continue;  // The lanes that read the corpus warn of it.
    }
  }
  return texts;
}

}  // namespace fuzzd
