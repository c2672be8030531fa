#include "service/system/git.h"

#include <git2.h>
#include <git2/sys/repository.h>

#include <array>

#include "generators/base/error.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

std::string LastError() {
  const git_error* error = git_error_last();
  return error == nullptr ? "unknown error" : error->message;
}

void Check(int status) {
  if (status < 0) Fail("libgit2: {}", LastError());
}

void Initialise() {
  static const int kStatus = [] {
    if (const int status = git_libgit2_init(); status < 0) return status;
    // git distrusts another user's repository as its config can name programs to run. libgit2 runs
    // none, and in a container job the checkout is seldom ours.
    git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
    // None of these changes how the index or a commit is read.
    std::array<const char*, 3> harmless = {"worktreeconfig", "partialclone", "preciousobjects"};
    return git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, harmless.data(), harmless.size());
  }();
  Check(kStatus);
}

void Diff(std::string_view before, std::string_view after, uint32_t context,
          git_diff_hunk_cb on_hunk, git_diff_line_cb on_line, void* payload) {
  Initialise();
  git_diff_options options;
  Check(git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION));
  options.flags = GIT_DIFF_FORCE_TEXT;
  options.context_lines = context;
  Check(git_diff_buffers(before.data(), before.size(), nullptr, after.data(), after.size(), nullptr,
                         &options, nullptr, nullptr, on_hunk, on_line, payload));
}

// Turns rising line numbers into offsets.
class LineCursor {
 public:
  explicit LineCursor(std::string_view text) : text_(text) {}

  // An empty hunk is numbered by the line before it.
  Span Lines(int first, int count) {
    const size_t begin = Seek(count == 0 ? first + 1 : first);
    return SpanOf(begin, Seek(line_ + count));
  }

 private:
  size_t Seek(int line) {
    for (; line_ < line; ++line_) offset_ = std::min(LineEnd(text_, offset_) + 1, text_.size());
    return offset_;
  }

  std::string_view text_;
  int line_ = 1;
  size_t offset_ = 0;
};

std::shared_ptr<git_repository> Own(git_repository* repository) {
  return {repository, git_repository_free};
}

bool MatchesRule(git_repository& repository, const Path& path) {
  int ignored = 0;
  Check(git_ignore_path_is_ignored(&ignored, &repository, path.c_str()));
  return ignored != 0;
}

}  // namespace

std::vector<Hunk> DiffLines(std::string_view before, std::string_view after) {
  struct State {
    LineCursor before;
    LineCursor after;
    std::vector<Hunk> hunks;
  } state{LineCursor(before), LineCursor(after)};
  const auto on_hunk = [](const git_diff_delta*, const git_diff_hunk* hunk, void* payload) {
    auto& s = *static_cast<State*>(payload);
    s.hunks.push_back({s.before.Lines(hunk->old_start, hunk->old_lines),
                       s.after.Lines(hunk->new_start, hunk->new_lines)});
    return 0;
  };
  if (before != after) Diff(before, after, 0, on_hunk, nullptr, &state);
  return std::move(state.hunks);
}

std::string UnifiedDiff(std::string_view before, std::string_view after) {
  const auto on_hunk = [](const git_diff_delta*, const git_diff_hunk* hunk, void* payload) {
    *static_cast<std::string*>(payload) +=
        fmt::format("@@ -{},{} +{},{} @@\n", hunk->old_start, hunk->old_lines, hunk->new_start,
                    hunk->new_lines);
    return 0;
  };
  const auto on_line = [](const git_diff_delta*, const git_diff_hunk*, const git_diff_line* line,
                          void* payload) {
    auto& out = *static_cast<std::string*>(payload);
    if (HasText(" +-", std::string_view(&line->origin, 1))) out += line->origin;
    out.append(line->content, line->content_len);
    return 0;
  };
  std::string diff;
  if (before != after) Diff(before, after, 3, on_hunk, on_line, &diff);
  return diff;
}

std::optional<std::string> ReadAtRevision(const Path& file, const std::string& revision) {
  Initialise();
  const Path real = std::filesystem::weakly_canonical(Absolute(file));
  git_repository* opened = nullptr;
  const int status = git_repository_open_ext(&opened, real.parent_path().c_str(), 0, nullptr);
  if (status == GIT_ENOTFOUND) Fail("{} is in no git repository", file.string());
  if (status != 0) Fail("cannot open the git repository of {}: {}", file.string(), LastError());
  const std::shared_ptr<git_repository> repository = Own(opened);
  const auto find = [&](const std::string& name) {
    git_object* object = nullptr;
    git_revparse_single(&object, opened, name.c_str());
    return std::unique_ptr<git_object, decltype(&git_object_free)>(object, git_object_free);
  };
  const char* top = git_repository_workdir(opened);
  if (top == nullptr || !find(revision + "^{tree}"))
    Fail("git has no revision '{}'; a shallow clone may have to fetch it", revision);
  const Path name = real.lexically_relative(top);
  const auto found = find(revision + ":" + name.string());
  if (!found || git_object_type(found.get()) != GIT_OBJECT_BLOB) return std::nullopt;
  // As a checkout would write it, with its line ends.
  git_buf bytes{};
  const std::unique_ptr<git_buf, decltype(&git_buf_dispose)> owned(&bytes, git_buf_dispose);
  Check(git_blob_filter(&bytes, reinterpret_cast<git_blob*>(found.get()), name.c_str(), nullptr));
  return std::string(bytes.ptr, bytes.size);
}

IgnoreRules::IgnoreRules(const Path& folder) {
  Initialise();
  const Path real = std::filesystem::canonical(folder);
  git_repository* repository = nullptr;
  int status = git_repository_open_ext(&repository, real.c_str(), 0, nullptr);
  const std::shared_ptr<git_repository> around = Own(repository);
  if (const char* top = status == 0 ? git_repository_workdir(repository) : nullptr) {
    git_index* index = nullptr;
    status = git_repository_index(&index, repository);
    index_ = {index, git_index_free};
    index_prefix_ = real.lexically_relative(top);
    if (index_prefix_ == ".") index_prefix_.clear();
    if (status == 0 && (index_prefix_.empty() || !MatchesRule(*repository, index_prefix_ / ""))) {
      repository_ = around;
      prefix_ = index_prefix_;
      return;
    }
  }
  if (status != 0 && status != GIT_ENOTFOUND) {
    LogOnce(fmt::format(
        "warning: no file in {} is ignored, as fuzzd cannot tell which ones git tracks: {}",
        folder.string(), LastError()));
    return;
  }
  git_odb* objects = nullptr;
  Check(git_odb_new(&objects));
  const std::unique_ptr<git_odb, decltype(&git_odb_free)> owned(objects, git_odb_free);
  Check(git_repository_wrap_odb(&repository, objects));
  repository_ = Own(repository);
  Check(git_repository_set_workdir(repository, real.c_str(), 0));
}

bool IgnoreRules::IsTracked(const Path& relative, bool is_folder) const {
  // A link or a submodule is one entry, although it leads to a folder.
  const Path path = index_prefix_ / relative;
  return index_ &&
         (git_index_find(nullptr, index_.get(), path.c_str()) == 0 ||
          (is_folder && git_index_find_prefix(nullptr, index_.get(), (path / "").c_str()) == 0));
}

bool IgnoreRules::Ignores(const Path& relative, bool is_folder) const {
  return repository_ &&
         MatchesRule(*repository_, is_folder ? prefix_ / relative / "" : prefix_ / relative) &&
         !IsTracked(relative, is_folder);
}

}  // namespace fuzzd
