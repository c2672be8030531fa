#include "service/cli/inference.h"

#include "generators/base/hash.h"
#include "service/system/guardian.h"
#include "service/system/log.h"
#include "service/system/state_folder.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

// Whether some of the files are in the language that was learned.
bool StillFits(const Path& profile, const Request& request, const Stop& stop) {
  const Strings& extensions = LoadLanguage(profile).profile().extensions;
  return std::ranges::any_of(
      GroupFiles(request.operands, request.target.exclude, false, stop),
      [&](const FileGroup& group) { return HasExtension(group.files[0], extensions); });
}

}  // namespace

bool NeedsInference(const Request& request) {
  const TargetChoice& choice = request.target;
  if (choice.command.empty() || !choice.languages.empty() || choice.parser ||
      request.operands.empty() || Contains(request.lanes, "libfuzzer"))
    return false;
  if (choice.name.empty()) return true;
  // A named target lends its languages.
  Database db = request.OpenState();
  return !IsKnownTarget(request.LoadConfig(), db, choice.name);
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
  // Other arguments can make other rewrites.
  Strings words = {bare.tool.command.begin() + 1, bare.tool.command.end()};
  words.insert(words.end(), bare.args.begin(), bare.args.end());
  const Path folder =
      Absolute(Path(request.state) / "learned" /
               AsFileName(fmt::format("{}-{:.8}", bare.name, Sha256(ToTomlList(words)))));
  const Path profile = folder / "profile.toml";
  const Path keys = folder / "target.toml";
  Table learned;
  if (IsFile(keys) && StillFits(profile, request, stop)) {
    Log("using {}; remove its folder to learn again", profile.string());
    learned = ReadToml(keys);
  } else {
    const Scratch scratch;
    const Learned fresh = Learn(bare, {request.operands, {}, request.Jobs()}, scratch.path(), stop);
    const std::string toml =
        fmt::format("adds_path = {}\nbundled = {}\n\n[target]\n{}", fresh.calling.adds_path,
                    ToTomlList(fresh.bundled), fresh.keys);
    learned = Table::Parse(toml, keys);
    if (!fresh.name.empty()) {
      ClaimStateFolder(request.state);
      CopyFolder(scratch.path(), folder);
      ReplaceFile(keys, toml);
      Log("the profile is {}", profile.string());
    } else {
      std::filesystem::remove(keys);
    }
  }
  choice.command = Calling{learned.Bool("adds_path")}.Command(choice.command);
  choice.languages = learned.List("bundled");
  if (IsFile(keys)) choice.languages.insert(choice.languages.begin(), profile);
  choice.keys = learned.Child("target").ToToml() + "\n";
  request.start += Clock::now() - start;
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
