#include "service/target/storable.h"

#include "service/system/fetch.h"
#include "service/target/remote_corpus.h"

namespace fuzzd {

std::string StorableToml(const Table& target) {
  const auto [paths, remotes] = target.StringsAndTables("corpus");
  if (remotes.empty()) return target.ToToml();
  Strings items;
  for (const std::string& path : paths) items.push_back(ToTomlString(path));
  for (const Table& table : remotes) {
    RemoteCorpus remote = RemoteCorpus::Read(table);
    remote.source = WithoutCredentials(remote.source);
    items.push_back(remote.ToToml());
  }
  return Table::Parse("corpus = [" + Join(items, ", ") + "]", "the corpus").Over(target).ToToml();
}

}  // namespace fuzzd
