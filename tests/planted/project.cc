#include "tests/planted/project.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

namespace planted {
namespace {

namespace fs = std::filesystem;

void AddFiles(const fs::path& folder, std::string_view extension, std::set<fs::path>& files) {
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().extension() == extension) files.insert(entry.path());
  }
}

std::string Read(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::string Spoil(std::string output, const std::string& source, const Switches& on) {
  if (on.contains("write-trims") && output != source) output.pop_back();
  if (on.contains("write-keeps-cr") && source.ends_with("\r\n"))
    output.insert(output.size() - 1, "\r");
  if (on.contains("write-again") && fs::exists("planted.cache")) output += '\n';
  return output;
}

}  // namespace

bool IsProjectBug(std::string_view name) {
  static const Switches kBugs = {"write-fails",     "write-trims", "write-keeps-cr",
                                 "write-miscounts", "write-again", "write-empties",
                                 "write-stops",     "write-strays"};
  return kBugs.contains(name);
}

bool WriteProject(std::vector<std::string> paths, const Formatter& format, const Switches& on) {
  if (paths.empty() && !fs::exists("planted.toml")) throw Rejection("there is no planted.toml");
  if (paths.empty()) paths = {"."};
  std::set<fs::path> files;
  for (const std::string& path : paths) {
    if (fs::is_directory(path)) {
      AddFiles(path, ".c", files);
    } else {
      files.insert(path);
    }
  }
  if (on.contains("write-strays")) AddFiles(".", ".orig", files);

  bool all_parse = true;
  int changed = 0;
  for (const fs::path& file : files) {
    if (!all_parse && on.contains("write-stops")) break;
    const std::string source = Read(file);
    try {
      const std::string output = Spoil(format(source), source, on);
      if (output != source || on.contains("write-miscounts")) ++changed;
      std::ofstream(file) << output;
    } catch (const Rejection& rejection) {
      std::cerr << file.string() << ": " << rejection.what() << '\n';
      all_parse = false;
      if (on.contains("write-empties")) fs::resize_file(file, 0);
    }
  }
  std::ofstream("planted.cache").flush();
  std::cout << "changed " << changed << " of " << files.size() << " files\n";
  return all_parse && !on.contains("write-fails");
}

}  // namespace planted
