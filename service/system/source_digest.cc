#include "service/system/source_digest.h"

namespace fuzzd {

std::string_view SourceDigest() {
  return
#include "generated/source_digest.inc"
      ;
}

}  // namespace fuzzd
