#include "service/run/corpus_store.h"

#include <unistd.h>

#include "generators/base/error.h"
#include "service/run/corpus.h"
#include "service/system/archive.h"
#include "service/system/environment.h"
#include "service/system/fetch.h"
#include "service/system/fetched_tree.h"
#include "service/system/log.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kFetchTime(3600);
constexpr const char* kFolderName = "corpora";

void CheckOut(const RemoteCorpus& corpus, const Path& draft, const Stop& stop) {
  const std::optional<Path> git = FindExecutable("git");
  if (!git) Fail("cannot find git on PATH");
  const auto run = [&](Strings argv) {
    // A link could lead the sweep to any file on this machine, so it is written as a plain file.
    argv.insert(argv.begin(), {"git", "--git-dir=git", "--work-tree=tree", "-c",
                               "core.symlinks=false", "-c", "core.autocrlf=false"});
    const Exit exit = RunProcess({*git,
                                  argv,
                                  {"GIT_TERMINAL_PROMPT=0", "no_proxy=" + HostsWithoutProxy(),
                                   "GIT_INDEX_FILE=" + (draft / "index").string()},
                                  {std::string(kEveryVariable)}},
                                 "", {.time = kFetchTime, .output = kMaxArchiveBytes}, stop, draft);
    if (!exit.ok()) Fail("git: {}: {}", exit.Describe(), FirstLine(exit.err));
    return exit.out;
  };
  MakeFolders(draft / "tree");
  run({"init", "--quiet"});
  run({"fetch", "--quiet", "--depth=1", "--", corpus.source, corpus.hash});
  run({"checkout", "--quiet", corpus.hash, "--", "."});
  static const Regex kLinkOrSubmodule(R"(^1[26]0000 )");
  Strings left_out;
  for (const std::string& entry : Split(run({"ls-tree", "-r", "-z", corpus.hash}), '\0')) {
    if (kLinkOrSubmodule.Finds(entry))
      fs::remove(draft / "tree" / left_out.emplace_back(entry.substr(entry.find('\t') + 1)));
  }
  MarkAsFetched(draft / "tree", left_out);
}

void Download(const std::string& url, const Path& file, const Stop& stop) {
  uint64_t size = 0;
  WriteFile(file, "");
  const auto sink = [&](std::string_view piece) {
    size += piece.size();
    if (size > kMaxArchiveBytes) Fail("it is larger than {} GiB", kMaxArchiveBytes >> 30);
    AppendToFile(file, piece);
  };
  const WebReply reply =
      Fetch({.url = url, .time = kFetchTime, .follows_redirects = true, .sink = sink}, stop);
  if (!reply.ok()) Fail("the server answered with status {}", reply.status);
}

void Extract(const RemoteCorpus& corpus, const Path& draft, const Stop& stop) {
  Path file =
      corpus.source.substr(corpus.source.starts_with("file://") ? std::size("file://") - 1 : 0);
  if (IsWebUrl(corpus.source)) {
    file = draft / "archive";
    Download(corpus.source, file, stop);
  }
  if (const std::string hash = HashFile(file); hash != corpus.hash)
    Fail("its SHA-256 is {}, and not {}", hash, corpus.hash);
  MarkAsFetched(draft / "tree", Unpack(file, draft / "tree", kMaxSourceBytes, stop));
}

// A folder that is removed unless it was moved away.
struct Draft {
  explicit Draft(Path folder) : path(std::move(folder)) { MakeFolders(path); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  const Path path;
};

Path Fetched(const RemoteCorpus& corpus, const Path& state, const Stop& stop) {
  const Path tree = Absolute(state / kFolderName / corpus.hash);
  const std::string name = WithoutCredentials(corpus.source);
  if (!fs::exists(tree)) {
    Log("fetching {}", name);
    const Draft draft(fmt::format("{}.{}.new", tree.string(), getpid()));
    try {
      (corpus.is_git ? CheckOut : Extract)(corpus, draft.path, stop);
    } catch (const Error& error) {
      Fail("cannot fetch the corpus {}: {}", name, WithoutCredentials(error.what()));
    }
    std::error_code error;  // Another process may have been quicker.
    fs::rename(draft.path / "tree", tree, error);
    if (!fs::exists(tree)) Fail("cannot make {}: {}", tree.string(), error.message());
  }
  if (!fs::exists(tree / corpus.folder))
    Fail("the corpus {} has no folder {}", name, corpus.folder);
  return corpus.folder.empty() ? tree : tree / corpus.folder;
}

}  // namespace

Strings CorpusRoots(const TargetSpec& spec, const Strings& given, const Path& state,
                    const Stop& stop) {
  if (!given.empty()) return given;
  Strings roots = spec.corpus;
  for (const RemoteCorpus& corpus : spec.remote_corpus)
    roots.push_back(Fetched(corpus, state, stop));
  return roots;
}

void KeepOnlyCorpora(const Path& state, const Strings& hashes) {
  // A state may share its folder with a user's files.
  static const Regex kOwn(R"(^([0-9a-f]{40}|[0-9a-f]{64})(\.\d+\.new)?$)");
  std::error_code ignored;
  for (const Path& entry : fs::directory_iterator(state / kFolderName, ignored)) {
    const std::string name = entry.filename();
    if (kOwn.Finds(name) && !Contains(hashes, name)) fs::remove_all(entry, ignored);
  }
}

}  // namespace fuzzd
