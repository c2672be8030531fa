#include "service/target/remote_corpus.h"

#include "service/system/fetch.h"
#include "service/system/files.h"

namespace fuzzd {

RemoteCorpus RemoteCorpus::Read(const Table& table) {
  const bool is_git = table.Has("git");
  if (!is_git && !table.Has("archive"))
    table.Reject(
        "corpus",
        "expected a path, { git = URL, commit = HASH } or { archive = URL, sha256 = HASH }");
  const char* source = is_git ? "git" : "archive";
  const char* hash = is_git ? "commit" : "sha256";
  table.AllowOnly({source, hash, "folder"});
  RemoteCorpus corpus{is_git, table.RequiredString(source), Lower(Trim(table.RequiredString(hash))),
                      table.String("folder")};
  const size_t digits = is_git ? 40 : 64;
  if (corpus.hash.size() != digits ||
      corpus.hash.find_first_not_of("0123456789abcdef") != std::string::npos) {
    table.Reject(hash,
                 fmt::format("expected all {} hexadecimal digits, so that the corpus cannot change",
                             digits));
  }
  if (!StaysInside(corpus.folder)) table.Reject("folder", "expected a path within the corpus");
  return corpus;
}

std::string RemoteCorpus::ToToml() const {
  return fmt::format("{{ {} = {}, {} = '{}', folder = {} }}", is_git ? "git" : "archive",
                     ToTomlString(source), is_git ? "commit" : "sha256", hash,
                     ToTomlString(folder));
}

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
