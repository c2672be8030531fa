// Tells the rewrites that a formatter makes on purpose from its bugs: they are made in many places,
// and are of a sort that cannot lose code.
#pragma once

#include <map>
#include <set>

#include "service/learn/draft.h"
#include "service/learn/provocations.h"
#include "service/oracle/differences.h"

namespace fuzzd {

class RewriteTally {
 public:
  enum class Source : uint8_t { kFile, kProvocation, kReordering };

  explicit RewriteTally(const Language& language) : language_(language) {}

  // All provocations of one program count as one place. Returns whether it has shown a difference
  // that could become a rule, and is not one yet.
  bool Add(Source source, size_t file, size_t program, std::string_view input,
           std::string_view output);
  // `files` is how many there are in all.
  std::vector<LearnedRewrite> Rewrites(size_t files) const;

 private:
  struct Seen {
    Difference::Sort sort = Difference::Sort::kOther;
    std::string head;

    std::set<size_t> files;
    size_t in_files = 0;
    std::set<size_t> programs;
    std::string example;

    size_t places() const { return in_files + programs.size(); }
  };

  const Language& language_;
  std::map<std::string, Seen> seen_;  // By the differences' texts.
};

std::vector<LearnedRewrite> LearnRewrites(Formatter& formatter, const Language& language,
                                          const Strings& files, const SmallPrograms& programs,
                                          const Provocations& provocations);

}  // namespace fuzzd
