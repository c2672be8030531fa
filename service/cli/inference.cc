#include "service/cli/inference.h"

#include "generators/base/hash.h"
#include "service/system/guardian.h"
#include "service/system/log.h"
#include "service/system/state_folder.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr const char* kKeysFile = "target.toml";

// What a state has learned of one command, with a folder for each extension.
class LearnedFolders {
 public:
  LearnedFolders(const Request& request, const TargetSpec& bare) {
    // Other arguments can make other rewrites.
    Strings words = {bare.tool.command.begin() + 1, bare.tool.command.end()};
    words.insert(words.end(), bare.args.begin(), bare.args.end());
    stem_ = Absolute(Path(request.state) / "learned" /
                     AsFileName(fmt::format("{}-{:.8}", bare.name, Sha256(ToTomlList(words)))));
  }

  Path Of(const std::string& extension) const { return stem_ + Lower(extension); }

  // That of the first extension that has one, if those before it were passed over then too.
  Path Find(const Strings& extensions) const {
    for (auto one = extensions.begin(); one != extensions.end(); ++one) {
      if (!IsFile(Of(*one) / kKeysFile)) continue;
      const Strings seen = ReadToml(Of(*one) / kKeysFile).List("extensions");
      const bool is_as_then = std::all_of(extensions.begin(), one, [&](const std::string& larger) {
        return Contains(seen, larger);
      });
      return is_as_then ? Of(*one) : Path();
    }
    return {};
  }

 private:
  std::string stem_;
};

}  // namespace

bool NeedsInference(const Request& request) {
  const TargetChoice& choice = request.target;
  if (choice.command.empty() || !choice.languages.empty() || choice.parser ||
      request.operands.empty() || Contains(request.lanes, "libfuzzer"))
    return false;
  if (choice.name.empty()) return true;
  // A named target lends its languages, unless they were inferred themselves.
  Database db = request.OpenState();
  const Config config = request.LoadConfig();
  if (!IsKnownTarget(config, db, choice.name)) return true;
  const TargetSpec known = ChooseTarget(config, db, {choice.name}, Prefer::kConfig);
  return !config.targets.contains(choice.name) &&
         (known.in_place || Contains(LearnedProfiles(Absolute(request.state)), known.languages[0]));
}

TargetSpec BareSpec(const Request& request) {
  TargetChoice choice = request.target;
  choice.languages = {NoLanguage()};
  const Scratch empty;
  Database none = Database::OfState(empty.path(), false);
  return ChooseTarget({}, none, choice, Prefer::kConfig);
}

void Infer(Request& request) {
  const Clock::time_point start = Clock::now();
  Stop stop;
  TargetChoice& choice = request.target;
  const TargetSpec bare = BareSpec(request);
  Strings extensions;
  for (const FileGroup& group : GroupFiles(request.operands, choice.exclude, false, stop))
    extensions.push_back(Lower(group.extension));
  const LearnedFolders folders(request, bare);
  Path folder = folders.Find(extensions);
  Table learned;
  if (!folder.empty()) {
    Log("using {}; remove its folder to learn again", (folder / "profile.toml").string());
    learned = ReadToml(folder / kKeysFile);
  } else {
    const Scratch scratch;
    const Learned fresh = Learn(bare, {request.operands, {}, request.Jobs()}, scratch.path(), stop);
    learned =
        Table::Parse(fmt::format("extensions = {}\nadds_path = {}\nbundled = {}\n[target]\n{}",
                                 ToTomlList(extensions), fresh.calling.adds_path,
                                 ToTomlList(fresh.bundled), fresh.keys),
                     kKeysFile);
    if (!fresh.name.empty()) {
      folder = folders.Of(fresh.extension);
      ClaimStateFolder(request.state);
      // One that is there may have been edited.
      if (IsFile(folder / kKeysFile)) {
        learned = ReadToml(folder / kKeysFile).Without("extensions").Over(learned);
      } else {
        CopyFolder(scratch.path(), folder);
      }
      ReplaceFile(folder / kKeysFile, learned.ToToml());
      Log("the profile is {}", (folder / "profile.toml").string());
    }
  }
  choice.command = Calling{learned.Bool("adds_path")}.Command(choice.command);
  choice.languages = learned.List("bundled");
  if (!folder.empty()) choice.languages.insert(choice.languages.begin(), folder / "profile.toml");
  choice.keys = learned.Child("target").ToToml() + "\n";
  request.start += Clock::now() - start;
}

Strings LearnedProfiles(const Path& state) {
  Strings profiles;
  std::error_code absent;
  for (const Path& folder : std::filesystem::directory_iterator(state / "learned", absent)) {
    if (IsFile(folder / kKeysFile)) profiles.push_back(folder / "profile.toml");
  }
  std::ranges::sort(profiles);
  return profiles;
}

void CopyFolder(const Path& from, const Path& to) {
  namespace fs = std::filesystem;
  std::error_code error;
  fs::remove_all(to, error);
  MakeFolders(to);
  fs::copy(from, to, fs::copy_options::recursive, error);
  if (error) Fail("cannot write {}: {}", to.string(), error.message());
}

}  // namespace fuzzd
