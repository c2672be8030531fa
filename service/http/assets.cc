#include "service/http/assets.h"

#include "service/system/log.h"

namespace fuzzd {
namespace {

namespace fs = std::filesystem;

Reply Asset(const Path& file) {
  static const std::map<Path, std::string> kTypes = {{".html", "text/html"},
                                                     {".js", "text/javascript"},
                                                     {".css", "text/css"},
                                                     {".svg", "image/svg+xml"},
                                                     {".json", "application/json"}};
  const auto type = kTypes.find(file.extension());
  return {200, type == kTypes.end() ? "text/plain" : type->second, ReadFile(file)};
}

}  // namespace

std::map<std::string, Reply> LoadAssets() {
  const Path web = ShareDir() / "web";
  const Path packages = web / "node_modules";
  std::map<std::string, Reply> assets = {{"/", Asset(web / "index.html")},
                                         {"/openapi.json", Asset(web / "openapi.json")}};
  for (auto entry = fs::recursive_directory_iterator(web); entry != fs::end(entry); ++entry) {
    const Path& file = entry->path();
    if (file == packages) entry.disable_recursion_pending();
    if (Contains(Strings{".js", ".css", ".svg"}, file.extension().native()))
      assets["/assets/" + file.lexically_relative(web).string()] = Asset(file);
  }
  for (const std::string& name : Split(Trim(ReadFile(web / "vendor.txt")), '\n'))
    assets["/vendor/" + name] = Asset(packages / name);
  return assets;
}

}  // namespace fuzzd
