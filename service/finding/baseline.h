// The findings that a project has accepted for now, as the text file that it commits.
//
// The file is the truth. Each entry carries its reproduction, so it needs no corpus and no state.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "service/finding/baseline_comments.h"
#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

struct BaselineEntry {
  Finding finding;
  std::vector<Finding> merged;
  std::string reason;
};

// Given a finding as the file and as the state have it, returns it with an input that still fails.
using Reviver = std::function<Finding(const Finding& listed, const Finding& stored)>;

class Baseline {
 public:
  // A file that does not exist is an empty baseline.
  explicit Baseline(Path file);

  // Reads the file, changes it, writes it and imports it, while no other process does.
  static Baseline Change(const Path& file, Database& db,
                         const std::function<void(Baseline&)>& change);

  const Path& file() const { return file_; }
  const std::map<std::string, BaselineEntry>& entries() const { return entries_; }

  // Makes the stored set equal to this one, and its findings known to the state.
  void Import(Database& db) const;
  // Adds the finding, or brings its entry up to date. An empty reason keeps the one that it has.
  // Without `revive`, its reproduction is the state's.
  void Put(Database& db, const Finding& finding, const std::string& reason,
           const Reviver& revive = {});
  // Gives a merged finding an entry of its own, with the same reason. False if no entry holds it.
  bool Unmerge(const std::string& id);
  bool Remove(const std::string& id) { return entries_.erase(id) > 0; }

 private:
  // Of the entries that the state has signed again.
  void TakeNewIds(Database& db);
  std::string ToText() const;

  Path file_;
  std::map<std::string, BaselineEntry> entries_;
  BaselineComments comments_;
};

}  // namespace fuzzd
