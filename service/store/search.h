// Lists of findings: filtered, sorted and paged. The command line and HTTP share these queries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "service/store/database.h"
#include "service/store/records.h"

namespace fuzzd {

enum class Standing : uint8_t { kOpen, kReopened, kFixed, kIgnored, kKnown, kUnconfirmed };
inline constexpr std::array kStandingNames = {"open",    "reopened", "fixed",
                                              "ignored", "known",    "unconfirmed"};
constexpr EnumNames NamesOf(Standing /*any*/) { return {"state", kStandingNames}; }

// The hits that fail on their target's last swept build, of findings that are present. It follows
// "SELECT ... FROM", and calls their groups `g` and their findings `f`.
extern const std::string kLatestHits;
// The same, as the rows `t` of hit_tallies, which tell only the lane and the language.
extern const std::string kLatestTallies;

// An empty field lets everything through.
struct FindingFilter {
  std::string target;
  std::optional<Oracle> oracle;
  bool unconfirmed = false;          // List those too.
  std::optional<Standing> standing;  // Open includes reopened, and known is in the baseline.
  std::optional<bool> shrunk;
  std::string language;
  std::optional<double> since;  // When it was last opened or reopened.
  std::optional<double> until;
  bool only_new = false;
  std::optional<Novelty> novelty;
  std::string family;
  Strings texts;  // Each is in one of the fields that describe it, in either case.
  // It has a hit with all of these.
  std::string lane;
  std::string context;
  std::string kind;
  std::string hit_language;
  bool latest = false;  // The hit is one of kLatestHits.
};

// By severity, present findings come first.
enum class Order : uint8_t { kSeverity, kHits, kNewest, kSize };
inline constexpr std::array kOrderNames = {"severity", "hits", "newest", "size"};
constexpr EnumNames NamesOf(Order /*any*/) { return {"order", kOrderNames}; }

// Merged findings are part of the one that they joined.
std::vector<Finding> ListFindings(Database& db, const FindingFilter& filter,
                                  Order order = Order::kSeverity, Paging paging = {});
int64_t CountFindings(Database& db, const FindingFilter& filter);

// When the first and the last of them opened.
std::pair<std::optional<double>, std::optional<double>> OpeningTimes(Database& db,
                                                                     const FindingFilter& filter);

struct Family {
  std::string target;
  std::string name;
  int64_t findings = 0;
};
// The largest first.
Page<Family> ListFamilies(Database& db, const FindingFilter& filter, Paging paging);

struct Tally {
  std::string target;
  std::string oracle;
  std::string state;
  int64_t findings = 0;
};
// Of the shrunk findings.
std::vector<Tally> LoadTallies(Database& db);

}  // namespace fuzzd
