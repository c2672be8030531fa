#include "service/sweep/quarantine.h"

namespace fuzzd {
namespace {

constexpr ptrdiff_t kSamples = 20;

}  // namespace

Path QuarantineFolder(const Path& state) { return state / "quarantine"; }

void KeepSome(const Path& state, const Dialect& dialect, const std::string& lane,
              std::span<const Quarantined> programs) {
  const Profile& profile = dialect.language().profile();
  const Path folder = QuarantineFolder(state) / AsFileName(profile.name) / AsFileName(lane);
  for (const Quarantined& program : programs) {
    MakeFolders(folder);
    if (std::distance(std::filesystem::directory_iterator(folder), {}) >= 2 * kSamples) return;
    const std::string name = AsFileName(program.label.Suffix());
    WriteFile(folder / (name + profile.extensions[0]), program.text);
    WriteFile(folder / (name + ".reason"), program.reason + "\n");
  }
}

}  // namespace fuzzd
