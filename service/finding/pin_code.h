// The code of a pin, and how it differs from that of an older one. Thread-safe.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "service/coverage/reader.h"
#include "service/store/database.h"

namespace fuzzd {

// What was stored of a file comes first, as a checkout's sources change while its builds are kept.
class PinCode {
 public:
  PinCode(SharedDatabase& db, int64_t build, CoverageReader& reader)
      : db_(db), build_(build), reader_(reader) {}

  // Null if the pin has no such file.
  const CodeFile* Find(const std::string& name);
  const CodeFile& Get(const std::string& name);

 private:
  SharedDatabase& db_;
  const int64_t build_;
  CoverageReader& reader_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const CodeFile>> files_;
};

class CodeChanges {
 public:
  // Null if the older build has no coverage.
  static std::unique_ptr<CodeChanges> Since(const Target& older, int64_t older_build,
                                            SharedDatabase& db, const CoverageReader& reader,
                                            PinCode& code, const Stop& stop);
  CodeChanges(std::unique_ptr<Target> older, std::unique_ptr<CoverageReader> older_reader,
              int64_t older_build, SharedDatabase& db, const CoverageReader& reader, PinCode& code);

  // All the changed blocks of the files that `known` knows.
  BlockSet InFilesOf(const BlockSet& known);
  // The pin's changed files that are like those, but are not among them.
  Strings FilesBeside(const BlockSet& known) const;

 private:
  bool HasSameBytes(const std::string& name) const;

  // One of its own, so that the workers that format for the reference do not count.
  const std::unique_ptr<Target> older_;
  const std::unique_ptr<CoverageReader> older_reader_;
  PinCode older_code_;
  const CoverageReader& reader_;
  PinCode& code_;
  std::mutex mutex_;
  BlockSet changed_;
};

}  // namespace fuzzd
