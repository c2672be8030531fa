#include "service/finding/baseline.h"

#include <absl/strings/escaping.h>
#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "generators/base/error.h"
#include "service/lanes/table.h"
#include "service/reduce/pattern.h"
#include "service/store/findings.h"
#include "service/target/arguments.h"

namespace fuzzd {
namespace {

constexpr std::string_view kHeader =
    "# Findings that this project has accepted for now. Give each a reason or an upstream link.\n"
    "# `fuzzctl baseline update` rewrites this file, and keeps reasons and comments.\n";

std::string SealOf(const Finding& finding) {
  constexpr size_t kDigits = 8;
  return " " + Sha256(finding.minimal.input + finding.pattern).substr(0, kDigits);
}

Finding ReadFinding(const Table& table, const std::string& target, const Path& folder) {
  const auto parse = [&](std::string_view key, auto parser, const std::string& text) {
    return table.Within(key, [&] { return parser(text); });
  };
  std::string input = table.String("input");
  if (!table.Has("input") && !table.Has("input_base64"))
    table.Reject("input", "this key is required");
  if (!table.Has("input") && !absl::Base64Unescape(table.String("input_base64"), &input))
    table.Reject("input_base64", "this is not Base64");
  const std::string signature = table.RequiredString("signature");
  Finding finding{.id = FindingId(target, signature),
                  .target = target,
                  .language = table.RequiredString("language"),
                  .oracle = parse("oracle", ParseName<Oracle>, table.RequiredString("oracle")),
                  .signature = signature,
                  .summary = table.String("summary"),
                  .args = AnchorArguments(table.List("args"), folder),
                  .shrunk = true,
                  .label = table.String("label"),
                  .minimal = {input, table.String("twin"),
                              parse("relation", ParseRelation, table.String("relation", "none"))}};
  if (table.String("id", finding.id) != finding.id) {
    table.Reject(
        "id",
        fmt::format(
            "the entry's target and signature give {}; undo the edit to them, or change the id too",
            finding.id));
  }
  finding.title = table.String("title");
  finding.family = table.String("family");
  finding.oddness =
      parse("oddness", ParseName<Oddness>, table.String("oddness", NameOf(finding.oddness)));
  finding.pattern = table.String("pattern");
  if (!finding.pattern.empty()) parse("pattern", Pattern::FromJson, finding.pattern);
  // The pattern is about one exact input, so an entry whose input was edited is signed again.
  if (const std::string signing = table.String("signing"); signing.ends_with(SealOf(finding)))
    finding.signing = signing.substr(0, signing.size() - SealOf(finding).size());
  finding.former_ids = table.List("former_ids");
  if (table.Bool("flaky")) finding.flaky_rate = 0.5;
  return finding;
}

// The entry then accepts only its own pattern, and not what its id has come to name.
bool IsFoldedIntoWider(const Finding& listed, const Finding& stored) {
  return stored.id != listed.id && !listed.signing.empty() && stored.signing == listed.signing;
}

// People read and edit reasons, so letters of other alphabets are not escaped.
std::string QuoteReason(const std::string& reason) {
  static const Regex kNeedsEscapes(R"(["\\\x00-\x1f\x7f])");
  return !IsUtf8(reason) || kNeedsEscapes.Finds(reason) ? ToTomlString(reason) : '"' + reason + '"';
}

std::string WriteFinding(const Finding& finding, const Path& folder) {
  std::string text;
  const auto add = [&](std::string_view key, std::string_view value) {
    text += fmt::format("{} = {}\n", key, ToTomlString(value));
  };
  add("id", finding.id);
  add("oracle", NameOf(finding.oracle));
  if (!finding.title.empty()) add("title", finding.title);
  add("summary", finding.summary);
  add("signature", finding.signature);
  add("label", Printable(finding.label));
  add("language", finding.language);
  const Case& minimal = finding.minimal;
  if (IsUtf8(minimal.input)) {
    add("input", minimal.input);
  } else {
    add("input_base64", absl::Base64Escape(minimal.input));
  }
  if (minimal.has_twin()) add("twin", minimal.twin);
  if (minimal.relation != &Relation::kNone) add("relation", minimal.relation->name);
  Strings args;
  for (const std::string& arg : finding.args) {
    args.push_back(
        MoveFileIn(arg, [&](const Path& file) { return file.lexically_relative(folder); }));
  }
  if (!args.empty()) text += fmt::format("args = {}\n", ToTomlList(args));
  if (finding.flaky_rate) text += "flaky = true\n";
  if (!finding.former_ids.empty())
    text += fmt::format("former_ids = {}\n", ToTomlList(finding.former_ids));
  if (finding.signing.empty()) return text;
  add("family", finding.family);
  add("oddness", NameOf(finding.oddness));
  if (!finding.pattern.empty()) add("pattern", finding.pattern);
  add("signing", finding.signing + SealOf(finding));
  return text;
}

}  // namespace

Baseline::Baseline(Path file) : file_(std::move(file)) {
  if (!std::filesystem::exists(file_)) return;
  const Path folder = Absolute(file_).parent_path();
  const Table root = ReadToml(file_);
  root.AllowOnly({"finding"});
  for (const Table& table : root.Children("finding")) {
    table.AllowOnly({"target",   "reason",       "merged", "id",       "oracle",     "title",
                     "summary",  "signature",    "label",  "language", "input",      "twin",
                     "relation", "input_base64", "args",   "flaky",    "former_ids", "family",
                     "oddness",  "pattern",      "signing"});
    BaselineEntry entry{.finding = ReadFinding(table, table.RequiredString("target"), folder),
                        .reason = std::string(Trim(table.String("reason")))};
    for (const Table& merged : table.Children("merged")) {
      merged.AllowOnly({"id", "oracle", "title", "summary", "signature", "label", "language",
                        "input", "twin", "relation", "input_base64", "args", "flaky", "former_ids",
                        "family", "oddness", "pattern", "signing"});
      entry.merged.push_back(ReadFinding(merged, entry.finding.target, folder));
      comments_.NoteKeys(entry.merged.back().id, merged);
    }
    comments_.NoteKeys(entry.finding.id, table);
    if (!entries_.emplace(entry.finding.id, entry).second)
      table.Reject("signature", "this finding is listed twice; remove one entry");
  }
}

Baseline Baseline::Change(const Path& file, Database& db,
                          const std::function<void(Baseline&)>& change) {
  // The file itself is replaced, and a lock file would litter the checkout.
  const Path folder = std::filesystem::weakly_canonical(Absolute(file)).parent_path();
  MakeFolders(folder);
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock.is_open() || flock(lock.get(), LOCK_EX) != 0) FailWithErrno("lock", folder);
  Baseline baseline(file);
  if (IsFile(file)) baseline.comments_.Read(ReadFile(file));
  baseline.TakeNewIds(db);
  change(baseline);
  ReplaceFile(file, baseline.ToText());
  baseline.Import(db);
  return baseline;
}

void Baseline::TakeNewIds(Database& db) {
  const auto renew = [&](Finding& listed) {
    std::optional<Finding> stored = FindFinding(db, listed.id);
    if (!stored || stored->signing.empty() || IsFoldedIntoWider(listed, *stored) ||
        (stored->id == listed.id && (stored->signing == listed.signing || stored->outdated)))
      return;
    stored->former_ids = listed.former_ids;
    if (stored->id != listed.id) stored->former_ids.push_back(listed.id);
    comments_.Rename(listed.id, stored->id);
    listed = std::move(*stored);
  };
  for (auto& [id, entry] : std::exchange(entries_, {})) {
    renew(entry.finding);
    for (Finding& member : entry.merged) renew(member);
    const auto [kept, is_first] = entries_.try_emplace(entry.finding.id, entry);
    if (is_first) continue;
    BaselineEntry& both = kept->second;
    if (!HasText(both.reason, entry.reason))
      both.reason += (both.reason.empty() ? "" : "; ") + entry.reason;
    both.merged.insert(both.merged.end(), entry.merged.begin(), entry.merged.end());
    std::ranges::copy(entry.finding.former_ids, std::back_inserter(both.finding.former_ids));
  }
  // Two that were merged by hand may now be one.
  for (auto& [id, entry] : entries_) {
    std::vector<Finding> members;
    for (Finding& member : entry.merged) {
      const auto same = std::ranges::find(members, member.id, &Finding::id);
      Finding* first = member.id == id ? &entry.finding : same == members.end() ? nullptr : &*same;
      if (first == nullptr) {
        members.push_back(std::move(member));
      } else {
        std::ranges::copy(member.former_ids, std::back_inserter(first->former_ids));
      }
    }
    entry.merged = std::move(members);
  }
}

void Baseline::Import(Database& db) const {
  const auto make_known = [&](const Finding& finding) {
    const std::optional<Finding> found = FindFinding(db, finding.id);
    if (!found || IsFoldedIntoWider(finding, *found)) OpenFinding(db, {}, finding);
    Finding stored = LoadFinding(db, finding.id);
    for (const std::string& former : finding.former_ids) AddAlias(db, former, stored.id);
    return stored;
  };
  db.Transact([&] {
    std::map<std::string, std::string> reasons;
    for (const auto& [id, entry] : entries_) {
      const Finding root = make_known(entry.finding);
      // One that was merged by hand since makes the finding that it joined known.
      reasons.emplace(root.merged_into.value_or(root.id), entry.reason);
      for (const Finding& merged : entry.merged) {
        const Finding member = make_known(merged);
        if (!member.merged_into && root.merged_into != member.id && root.id != member.id)
          Merge(db, root, member);
      }
    }
    ReplaceBaseline(db, reasons);
  });
}

void Baseline::Put(Database& db, const Finding& finding, const std::string& reason,
                   const Reviver& revive) {
  if (!finding.shrunk)
    Fail("{} is not shrunk yet, so its id may change; run `fuzzctl shrink` first", finding.id);
  BaselineEntry& entry = entries_.try_emplace(finding.id, BaselineEntry{finding}).first->second;
  if (!reason.empty()) entry.reason = reason;
  const auto update = [&](const Finding& listed, const Finding& stored) {
    Finding now = revive ? revive(listed, stored) : stored;
    now.former_ids = listed.former_ids;
    return now;
  };
  entry.finding = update(entry.finding, finding);
  const std::vector<Finding> listed = std::exchange(entry.merged, MergedInto(db, finding.id));
  std::erase_if(entry.merged, [](const Finding& member) { return !member.shrunk; });
  for (Finding& member : entry.merged) {
    const auto before = std::ranges::find(listed, member.id, &Finding::id);
    member = update(before == listed.end() ? member : *before, member);
    auto own = entries_.extract(member.id);
    if (own) member.former_ids = own.mapped().finding.former_ids;
    if (own && entry.reason.empty()) entry.reason = own.mapped().reason;
  }
}

bool Baseline::Unmerge(const std::string& id) {
  for (auto& [root, entry] : entries_) {
    const auto member = std::ranges::find(entry.merged, id, &Finding::id);
    if (member == entry.merged.end()) continue;
    entries_.try_emplace(id, BaselineEntry{.finding = *member, .reason = entry.reason});
    entry.merged.erase(member);
    return true;
  }
  return false;
}

std::string Baseline::ToText() const {
  std::vector<const BaselineEntry*> sorted;
  sorted.reserve(entries_.size());
  for (const auto& [id, entry] : entries_) sorted.push_back(&entry);
  std::ranges::stable_sort(sorted, {},
                           [](const BaselineEntry* entry) { return entry->finding.target; });
  const Path folder = Absolute(file_).parent_path();
  std::string text = comments_.head().empty() ? std::string(kHeader) : comments_.head();
  Strings ids;
  const auto add = [&](const Finding& finding, const std::string& start) {
    ids.push_back(finding.id);
    text += "\n" + comments_.Decorate(finding.id, start + WriteFinding(finding, folder));
  };
  for (const BaselineEntry* entry : sorted) {
    add(entry->finding,
        fmt::format("[[finding]]\ntarget = {}\nreason = {}\n", ToTomlString(entry->finding.target),
                    QuoteReason(entry->reason)));
    for (const Finding& member : entry->merged) add(member, "[[finding.merged]]\n");
  }
  return text + comments_.Foot(ids);
}

}  // namespace fuzzd
