// A project's promises and diagnostic codes, and the cases that show them.
#include <algorithm>
#include <set>

#include "service/conformance/gates.h"
#include "service/conformance/readers.h"

namespace fuzzd {
namespace {

// As it would be written in a test's name.
std::string AsName(std::string_view text) {
  static const Regex kOdd("[^a-z0-9]+");
  return kOdd.Replace(Lower(text), "_");
}

// "cli_1" for CLI-001.
std::string LinkKey(std::string_view text) {
  static const Regex kNumber(R"(_*0*(\d+)$)");
  return kNumber.Replace(AsName(text), R"(_\1)");
}

// "cli_001" of each req_cli_001_… in a name.
Strings RequirementLinks(std::string_view name) {
  static const Regex kLink(R"((?:^|_)req_([a-z][a-z0-9_]*?_\d+)(?:_|$))");
  // A doubled separator lets one link end where the next begins.
  return kLink.Captures(ReplaceAll(AsName(name), "_req_", "__req_"));
}

// All that follows diag_ in a name.
Strings CodeLinks(std::string_view name) {
  static const Regex kLink(R"((?:^|_)diag_(.+))");
  return kLink.Captures(AsName(name));
}

Requirement ReadRequirement(const Table& table, const Path& file) {
  static const Regex kId(R"(^[\w.-]*\D\d+$)");
  table.AllowOnly({"id", "area", "level", "statement", "rationale", "milestone", "status"});
  table.String("rationale");
  Requirement requirement{.id = table.RequiredString("id"),
                          .area = table.RequiredString("area"),
                          .level = table.RequiredString("level"),
                          .statement = table.RequiredString("statement"),
                          .milestone = table.Word("milestone"),
                          .place = {file, table.Line()}};
  const std::string status = table.RequiredString("status");
  if (!kId.Finds(requirement.id))
    table.Reject("id", fmt::format("'{}' is not one word that ends in a number, as REQ-CLI-001 is",
                                   requirement.id));
  if (!Contains(kRequirementStatusNames, status))
    table.Reject("status", fmt::format("'{}' is not planned, active or retired", status));
  requirement.status = ParseName<RequirementStatus>(status);
  return requirement;
}

// Finds words that look like these ids, whatever their number.
Regex IdPattern(const std::vector<Requirement>& requirements) {
  static const Regex kNumber(R"(\d+$)");
  std::set<std::string> prefixes = {"REQ-[A-Z][A-Z0-9-]*-"};
  for (const Requirement& requirement : requirements)
    prefixes.insert(ReplaceAll(kNumber.Replace(requirement.id, ""), ".", R"(\.)"));
  return Regex(fmt::format(R"(\b((?:{})\d+)\b)", Join({prefixes.begin(), prefixes.end()}, "|")));
}

std::map<std::string, const Requirement*> ById(const Collection& collection) {
  std::map<std::string, const Requirement*> by_id;
  for (const Requirement& one : collection.requirements) by_id.try_emplace(one.id, &one);
  return by_id;
}

// The longest code that a link begins with.
const ListEntry* CodeOfLink(const std::vector<ListEntry>& codes, const std::string& link) {
  const ListEntry* best = nullptr;
  for (const ListEntry& code : codes) {
    if ((link + "_").starts_with(AsName(code.id) + "_") &&
        (best == nullptr || code.id.size() > best->id.size()))
      best = &code;
  }
  return best;
}

}  // namespace

bool HoldsRequirements(std::string_view toml) {
  static const Regex kEntry(R"((?m)^[ \t]*\[\[[ \t]*req[ \t]*\]\])");
  return kEntry.Finds(WithPlainEncoding(toml)) ||
         HasText(toml, std::string_view("[\0[\0r\0e\0q\0]", 11));
}

void ReadRequirements(const Path& file, Collection& collection) {
  Fixture whole{.id = file.filename(), .form = CaseForm::kData, .place = {file}};
  whole.Read([&] {
    const Table root = ReadToml(file);
    root.AllowOnly({"req"});
    if (!root.Has("req")) FailAt({file}, "it has no [[req]]");
    for (const Table& table : root.Children("req"))
      whole.Read([&] { collection.requirements.push_back(ReadRequirement(table, file)); });
  });
  if (!whole.faults.empty()) collection.fixtures.push_back(std::move(whole));
}

bool HasLinks(std::string_view name) {
  return !RequirementLinks(name).empty() || !CodeLinks(name).empty();
}

void LinkRequirements(Collection& collection) {
  static const Regex kPrefix("^req_");
  static const Regex kNumber(R"((\d+)$)");
  if (collection.requirements.empty()) return;
  std::map<std::string, std::string> ids;
  for (const Requirement& one : collection.requirements)
    ids.try_emplace(kPrefix.Replace(LinkKey(one.id), ""), one.id);
  for (const Requirement& one : collection.requirements)
    ids.try_emplace(LinkKey(one.area + "_" + kNumber.Captures(one.id)[0]), one.id);
  for (Fixture& fixture : collection.fixtures) {
    for (const std::string& link : RequirementLinks(fixture.link_name)) {
      if (const auto id = ids.find(LinkKey(link)); id != ids.end()) {
        fixture.requirements.push_back(id->second);
      } else {
        collection.problems.push_back(
            {"requirements", fixture.place,
             fmt::format("{} names req_{}, an unknown requirement", fixture.id, link)});
      }
    }
  }
}

void CheckRequirementIds(const SuiteGate& gate) {
  const Collection& collection = gate.collection;
  const auto known = ById(collection);
  for (const Requirement& one : collection.requirements) {
    if (const Requirement* first = known.at(one.id); first != &one)
      gate.Report(one.place, "duplicate id {}; it is also at {}", one.id, first->place.ToString());
  }
  for (const Fixture& fixture : collection.fixtures) {
    for (const std::string& id : fixture.requirements) {
      if (known.empty()) {
        gate.Report(fixture.place, "cases name requirements, but there is no file of those")
            .is_warning = true;
        return;
      }
      if (known.contains(id) && known.at(id)->status != RequirementStatus::kRetired) continue;
      gate.Report(fixture.place, "{} names {}, {} requirement", fixture.id, id,
                  known.contains(id) ? "a retired" : "an unknown");
    }
  }
}

void CheckDocs(const SuiteGate& gate) {
  const auto known = ById(gate.collection);
  if (known.empty()) return;
  const Regex ids = IdPattern(gate.collection.requirements);
  for (const Path& page : gate.collection.docs) {
    Location place{page};
    for (const std::string& line : Split(ReadFile(page), '\n')) {
      ++place.line;
      for (const std::string& id : ids.Captures(line)) {
        if (!known.contains(id)) gate.Report(place, "{} is an unknown requirement", id);
      }
    }
  }
}

void CheckMilestones(const SuiteGate& gate) {
  for (const std::string& milestone : gate.suite.closed) {
    if (std::ranges::count(gate.collection.requirements, milestone, &Requirement::milestone) == 0)
      gate.Report({}, "no requirement has the milestone {}", milestone);
  }
  for (const Requirement& one : gate.collection.requirements) {
    if (one.status == RequirementStatus::kPlanned && Contains(gate.suite.closed, one.milestone))
      gate.Report(one.place, "{} is still planned, so the milestone {} cannot be closed", one.id,
                  one.milestone);
  }
}

void CheckCodes(const SuiteGate& gate, bool is_whole) {
  const Suite& suite = gate.suite;
  if (suite.codes.empty()) return;
  const std::vector<ListEntry> codes = ReadList(suite.codes);
  std::set<std::string> shown;
  for (const Fixture& fixture : gate.collection.fixtures) {
    const auto show = [&](const std::string& name, const ListEntry* code) {
      if (code != nullptr) {
        shown.insert(code->id);
      } else {
        gate.Report(fixture.place, "{} names {}, an unknown code", fixture.id, name);
      }
    };
    for (const std::string& link : CodeLinks(fixture.link_name))
      show("diag_" + link, CodeOfLink(codes, link));
    for (const std::string& expected : fixture.codes) {
      // Without a pattern, a golden's diagnostic is a whole line, which need not have a code.
      const bool is_line = fixture.form == CaseForm::kData && suite.diagnostic_pattern.empty();
      const auto code = std::ranges::find_if(codes, [&](const ListEntry& one) {
        return is_line ? HasText("_" + AsName(expected) + "_", "_" + AsName(one.id) + "_")
                       : one.id == expected;
      });
      if (code != codes.end() || !is_line) show(expected, code == codes.end() ? nullptr : &*code);
    }
  }
  std::set<std::string> seen;
  for (const ListEntry& code : codes) {
    if (!seen.insert(code.id).second) {
      gate.Report(code.place, "duplicate code {}", code.id);
    } else if (is_whole && !shown.contains(code.id)) {
      gate.Report(code.place, "the code {} has no case", code.id);
    }
  }
}

}  // namespace fuzzd
