#include <algorithm>
#include <set>

#include "service/conformance/gates.h"
#include "service/conformance/markdown.h"
#include "service/system/source_files.h"

namespace fuzzd {
namespace {

struct Decision {
  std::string id;
  std::string verdict;
  bool needs_case = false;
  bool is_visible = false;
  Location place;
};

using CasesByDecision = std::map<std::string, std::vector<const Fixture*>>;

bool IsYes(const std::string& cell, const Location& place) {
  const std::string word = Lower(cell.substr(0, cell.find_first_of(" ,;:(")));
  if (Contains(Strings{"yes", "y", "true", "x", "✓", "✔", "✅"}, word)) return true;
  if (Contains(Strings{"no", "n", "false", "", "-", "–", "—", "❌"}, word)) return false;
  FailAt(place, "cannot tell whether '{}' means user-visible; write yes or no", cell);
}

std::vector<Decision> ReadInventory(const DecisionRules& rules) {
  std::vector<Decision> decisions;
  const Path& file = rules.inventory;
  for (const std::vector<TableRow>& table : Markdown::Parse(ReadSource(file), file).tables) {
    Strings header;
    for (const std::string& cell : table[0].cells) header.push_back(Lower(cell));
    if (!Contains(header, rules.id_column) || !Contains(header, rules.verdict_column)) continue;
    for (const TableRow& row : std::span(table).subspan(1)) {
      const auto cell = [&](const std::string& name) {
        const size_t column = std::ranges::find(header, name) - header.begin();
        return column < row.cells.size() ? row.cells[column] : "";
      };
      const std::string verdict = cell(rules.verdict_column);
      const bool needs_case =
          rules.needs_case.empty() || std::ranges::any_of(rules.needs_case, [&](const auto& start) {
            return Lower(verdict).starts_with(Lower(start));
          });
      const Location place{file, row.line};
      if (cell(rules.id_column).empty()) FailAt(place, "this decision has no id");
      decisions.push_back({cell(rules.id_column), verdict, needs_case,
                           IsYes(cell(rules.visible_column), place), place});
    }
  }
  if (decisions.empty())
    FailAt({file}, "it has no table with the columns '{}' and '{}'", rules.id_column,
           rules.verdict_column);
  return decisions;
}

CasesByDecision CasesOf(const Collection& collection) {
  CasesByDecision cases;
  for (const Fixture& fixture : collection.fixtures) {
    for (const std::string& id : fixture.decisions) cases[id].push_back(&fixture);
  }
  return cases;
}

// Empty if the decision has the case that it needs.
std::string LackOf(const Decision& decision, const CasesByDecision& cases, const Suite& suite) {
  if (!decision.needs_case) return "";
  if (!cases.contains(decision.id)) return "has no case";
  const auto is_published = [&](const Fixture* one) { return suite.IsPublished(one->place.file); };
  return decision.is_visible && std::ranges::none_of(cases.at(decision.id), is_published)
             ? "is user-visible, and has no case in a published folder"
             : "";
}

}  // namespace

void CheckDecisions(const SuiteGate& gate) {
  const DecisionRules& rules = *gate.suite.decisions;
  const std::vector<Decision> inventory = ReadInventory(rules);
  const std::vector<ListEntry> uncovered = ReadList(rules.uncovered);
  const CasesByDecision cases = CasesOf(gate.collection);
  const std::string unknown = "is an unknown id: it is not in " + rules.inventory.string();
  std::map<std::string, const Decision*> known;
  for (const Decision& decision : inventory) {
    const std::string lack = LackOf(decision, cases, gate.suite);
    if (!known.emplace(decision.id, &decision).second) {
      gate.Report(decision.place, "{} is there twice", decision.id);
    } else if (!lack.empty() && std::ranges::count(uncovered, decision.id, &ListEntry::id) == 0) {
      gate.Report(decision.place, "{} {}; write one, or list the id as `uncovered`", decision.id,
                  lack);
    }
  }
  std::set<std::string> listed;
  for (const ListEntry& entry : uncovered) {
    if (!known.contains(entry.id)) {
      gate.Report(entry.place, "{} {}", entry.id, unknown);
    } else if (!listed.insert(entry.id).second) {
      gate.Report(entry.place, "{} is there twice", entry.id);
    } else if (LackOf(*known.at(entry.id), cases, gate.suite).empty()) {
      gate.Report(entry.place, "{} {}; remove the line", entry.id,
                  cases.contains(entry.id) ? "is covered now" : "needs no case");
    }
  }
  for (const auto& [id, fixtures] : cases) {
    if (!known.contains(id)) gate.Report(fixtures[0]->place, "{} {}", id, unknown);
  }
}

void CheckVariants(const SuiteGate& gate, const Options& options) {
  std::set<std::pair<std::string, std::string>> shown;
  for (const Fixture& fixture : gate.collection.fixtures)
    shown.insert(fixture.variants.begin(), fixture.variants.end());
  for (const std::string& name : gate.suite.decisions->options.value_or(options.Names())) {
    if (!Contains(options.Names(), name)) Fail("the target has no option '{}'", name);
    for (const std::string& value : options.ValuesOf(name)) {
      if (!shown.contains({name, value}))
        gate.Report({}, "no case with variants={0} shows {0}={1}", name, value);
    }
  }
}

std::vector<IndexEntry> IndexDecisions(const Suite& suite, const Collection& collection) {
  CasesByDecision cases = CasesOf(collection);
  std::vector<IndexEntry> index;
  if (suite.decisions) {
    for (const Decision& one : ReadInventory(*suite.decisions))
      index.push_back({one.id, one.verdict});
  } else {
    for (const auto& [id, fixtures] : cases) index.push_back({id});
  }
  const Path base = Absolute(suite.decisions ? suite.decisions->inventory : "index").parent_path();
  for (IndexEntry& entry : index) {
    for (const Fixture* one : cases[entry.id]) {
      const std::string page = Absolute(one->place.file).lexically_relative(base);
      const std::pair link(one->heading.empty() ? page : one->heading,
                           one->anchor.empty() ? page : page + "#" + one->anchor);
      if (!Contains(entry.links, link)) entry.links.emplace_back(link);
    }
  }
  return index;
}

}  // namespace fuzzd
