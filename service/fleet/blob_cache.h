// A worker's cache of what it got by hash. Whatever it gives out has been checked against its hash.
// Threads and processes may share a folder.
#pragma once

#include <string>

#include "service/fleet/rpc.h"
#include "service/target/pin.h"

namespace fuzzd {

class BlobCache {
 public:
  // Drops what has not been used for a while.
  BlobCache(const Path& folder, const RpcClient& rpc);

  Strings Texts(const Strings& hashes) const;
  // Lays out the files that the pin keeps, and sets its folder.
  void Assemble(Pin& pin) const;

 private:
  Path PathOf(const std::string& hash) const;
  Path NewDraft() const;
  Path File(const PinnedFile& file) const;

  const Path folder_;
  const RpcClient& rpc_;
};

}  // namespace fuzzd
