// The comments that people write in a baseline, kept at their places when it is written again.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "generators/base/table.h"

namespace fuzzd {

class BaselineComments {
 public:
  // Ties each comment to the key on its line, or else to the next key or header.
  void NoteKeys(const std::string& id, const Table& entry);
  void Read(std::string_view text);

  void Rename(const std::string& old_id, const std::string& id);

  // Those that stand apart from any entry, at the start and at the end of the file.
  const std::string& head() const { return head_; }
  std::string Foot(const Strings& kept_ids) const;
  // `lines` are an entry's header and then its keys, one to a line.
  std::string Decorate(const std::string& id, std::string_view lines) const;

 private:
  using Place = std::pair<std::string, std::string>;  // An id, and a key or "" for the header.
  struct Comments {
    std::string apart;  // Above a header, with a blank line between. They outlive the entry.
    std::string above;
    std::string beside;
  };

  std::map<int, Place> places_;  // By line.
  std::map<Place, Comments> comments_;
  std::string head_;
  std::string foot_;
};

}  // namespace fuzzd
