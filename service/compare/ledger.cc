#include "service/compare/ledger.h"

#include "service/system/files.h"

namespace fuzzd {

Ledger ReadLedger(const Path& file) {
  const Table root = ReadToml(file);
  root.AllowOnly({"difference"});
  Ledger ledger;
  for (const Table& entry : root.Children("difference")) {
    entry.AllowOnly({"file", "reason"});
    if (!ledger
             .emplace(Path(entry.RequiredString("file")).lexically_normal(),
                      entry.RequiredString("reason"))
             .second) {
      entry.Reject("file", "this file is listed twice");
    }
  }
  return ledger;
}

LedgerCheck CheckLedger(const Ledger& ledger, const std::vector<ComparedFile>& files) {
  LedgerCheck check;
  Ledger unseen = ledger;
  for (const ComparedFile& file : files) {
    if (!file.was_compared()) continue;
    unseen.erase(file.name);
    if (file.differs() != ledger.contains(file.name))
      (file.differs() ? check.unlisted : check.stale).push_back(file.name);
  }
  for (const auto& [name, reason] : unseen) check.unseen.push_back(name);
  return check;
}

}  // namespace fuzzd
