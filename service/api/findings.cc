#include "service/api/findings.h"

#include <absl/strings/str_split.h>

#include "service/finding/by_hand.h"
#include "service/report/listings.h"
#include "service/store/findings.h"

namespace fuzzd {
namespace {

constexpr size_t kMostWords = 20;

// The whole phrase, or else its words if no finding that passes the filter has that.
Strings TextsToFind(Database& db, FindingFilter filter, std::string_view query) {
  Strings words = absl::StrSplit(std::string(query), absl::ByAnyChar(" \t\r\n"), absl::SkipEmpty());
  filter.texts = {std::string(Trim(query))};
  if (words.size() < 2) return words;
  return words.size() > kMostWords || CountFindings(db, filter) > 0 ? filter.texts : words;
}

FindingFilter WithoutWaiting(FindingFilter filter, const Call& call) {
  if (!filter.shrunk && !filter.unconfirmed && call.Flag("waiting") != true) filter.shrunk = true;
  return filter;
}

FindingFilter FilterOf(Database& db, const Call& call) {
  FindingFilter filter{.target = call.Text("target"),
                       .unconfirmed = call.Flag("all") == true,
                       .shrunk = call.Flag("shrunk"),
                       .language = call.Text("language"),
                       .since = call.Time("since"),
                       .until = call.Time("until"),
                       .only_new = call.Flag("new") == true,
                       .family = call.Text("family"),

                       .lane = call.Text("lane"),
                       .context = call.Text("context"),
                       .kind = call.Text("kind"),
                       .hit_language = call.Text("hit_language"),
                       .latest = call.Flag("latest") == true};
  if (!filter.lane.empty() && filter.lane != kShrinkLane && !Contains(LaneNames(db), filter.lane))
    Fail("there is no lane '{}'; the lanes are {}", filter.lane, Join(LaneNames(db), ", "));
  if (!call.Text("oracle").empty()) filter.oracle = ParseName<Oracle>(call.Text("oracle"));
  if (!call.Text("state").empty()) filter.standing = ParseName<Standing>(call.Text("state"));
  if (!call.Text("novelty").empty())
    filter.novelty = ParseName<Novelty>(call.Choice("novelty", {"regression", "old"}));
  filter.texts = TextsToFind(db, WithoutWaiting(filter, call), call.Text("q"));
  return filter;
}

Baseline BaselineOf(const Service& service) {
  try {
    return Baseline(service.config()->baseline);
  } catch (const Error& error) {
    throw Refusal(500, error.what());
  }
}

// They are compared as JSON shows them, as a note from the command line need not be UTF-8.
void CheckOldNote(Database& db, const std::string& id, const Json& change) {
  const std::optional<std::string> old_note = StringIn(change, "old_note");
  if (!old_note) return;
  if (!change.contains("note")) Fail("old_note: it needs note, the text to replace it with");
  if (Dump(Json(LoadFinding(db, id).note)) != Dump(Json(*old_note)))
    throw Refusal(409, "the note has changed since it was read, so nothing was saved");
}

}  // namespace

Strings FilterParametersAnd(const Strings& more) {
  Strings all = {"target", "oracle",  "state",   "lane",   "language",     "since",
                 "until",  "q",       "context", "kind",   "hit_language", "latest",
                 "new",    "novelty", "family",  "shrunk", "waiting",      "all"};
  all.insert(all.end(), more.begin(), more.end());
  return all;
}

Reply GetFindings(const Service& /*service*/, Database& db, const Call& call) {
  FindingFilter filter = FilterOf(db, call);
  const Order order =
      call.Text("sort").empty() ? Order::kSeverity : ParseName<Order>(call.Text("sort"));
  if (call.WantsText()) return Reply::OfText(FindingsPageText(db, filter, order, call.Page()));
  filter = WithoutWaiting(std::move(filter), call);
  Json json;
  db.Read([&] {
    json = PageJson(CountFindings(db, filter), call.Page());
    FindingFilter waiting = filter;
    waiting.shrunk = false;
    waiting.standing = filter.standing.value_or(Standing::kOpen);
    json["waiting"] = CountFindings(db, waiting);
    Json& list = json["findings"] = Json::array();
    for (const Finding& finding : ListFindings(db, filter, order, call.Page()))
      list.push_back(FindingJson(db, finding));
  });
  return Reply::OfJson(json);
}

Reply GetFamilies(const Service& /*service*/, Database& db, const Call& call) {
  const Page<Family> page = ListFamilies(db, WithoutWaiting(FilterOf(db, call), call), call.Page());
  Json json = PageJson(page.total, call.Page());
  Json& list = json["families"] = Json::array();
  for (const auto& [target, name, findings] : page.items)
    list.push_back({{"target", target}, {"family", name}, {"findings", findings}});
  return Reply::OfJson(json);
}

Reply GetFinding(const Service& /*service*/, Database& db, const Call& call) {
  return call.Show(FindingListing(db, call.name));
}

Reply GetBaseline(const Service& service, Database& /*db*/, const Call& call) {
  return call.Show(BaselineListing(BaselineOf(service)));
}

Reply PostTriage(const Service& service, Database& db, const Call& call) {
  const Json change = call.Object(
      {"ignore", "note", "old_note", "add_note", "merge_into", "unmerge", "split", "seen"});
  if (change.empty())
    Fail(
        "the body asks for no change; give ignore, note, add_note, merge_into, unmerge, split or "
        "seen");
  if (change.value("unmerge", Json(true)) != true) Fail("unmerge: expected true");
  const Json seen = change.value("seen", Json(true));
  if (!seen.is_boolean()) Fail("seen: expected true or false");
  Strings changed;
  db.Transact([&] {
    CheckOldNote(db, call.name, change);
    changed = {RootOf(db, call.name)};
    SetSeen(db, changed[0], seen);
    if (change.contains("ignore"))
      changed = {IgnoreFinding(
          db, call.name, change["ignore"].is_null() ? std::nullopt : StringIn(change, "ignore"))};
    if (const auto note = StringIn(change, "note"))
      changed = {NoteFinding(db, call.name, *note, true)};
    if (const auto note = StringIn(change, "add_note"))
      changed = {NoteFinding(db, call.name, *note, false)};
    if (const auto into = StringIn(change, "merge_into")) {
      Merge(db, LoadFinding(db, *into), LoadFinding(db, call.name));
      changed = {RootOf(db, *into)};
    }
    // Last, as it may write the baseline, which no rollback undoes.
    if (const auto parts = StringIn(change, "split"); parts || change.contains("unmerge"))
      changed = SplitFinding(db, BaselineOf(service).file(), call.name,
                             parts ? Split(*parts, '\n') : Strings());
  });
  Reply reply = Reply::OfJson(FindingListing(db, call.name).json);
  reply.headers[kFindingsHeader] = Join(changed, " ");
  return reply;
}

Reply PostSeen(const Service& /*service*/, Database& db, const Call& call) {
  const Json until = call.Object({"until"}).value("until", Json(WallTime()));
  if (!until.is_number()) Fail("until: expected seconds since 1970");
  if (!LatestPin(db, call.name)) Fail<NotFound>("no target '{}' has been swept", call.name);
  const FindingFilter unseen{.target = call.name, .only_new = true};
  int64_t seen = 0;
  db.Transact([&] {
    seen = CountFindings(db, unseen);
    SetSeenUntil(db, call.name, until);
    seen -= CountFindings(db, unseen);
  });
  return Reply::OfJson({{"target", call.name}, {"seen", seen}});
}

}  // namespace fuzzd
