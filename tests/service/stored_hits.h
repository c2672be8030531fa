// A state with hand-made findings and hits, for tests of what is decided from them.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "service/store/findings.h"
#include "service/store/hits.h"
#include "service/store/pins.h"
#include "service/store/search.h"
#include "service/store/seeds.h"
#include "service/system/guardian.h"
#include "tests/service/fake_target.h"

namespace fuzzd {

class StoredHits : public testing::Test {
 protected:
  // Loses the comments that hold one of these words.
  static FakeTarget::Format Losing(const std::string& words) {
    return FakeTarget::Replacing(R"(/\*()" + words + R"()\*/)", "");
  }
  static std::string With(const std::string& word) { return "int /*" + word + "*/ a;"; }

  Database& db() { return shared.alone(); }

  RunContext BuildOf(const FakeTarget& fake) {
    return RecordBuild(db(), fake.target, PinUse::kLatest);
  }

  // Returns the id of its unshrunk finding. Each word is a context of its own.
  std::string AddHit(const RunContext& context, const std::string& word,
                     const std::string& group = "group") {
    const SeedRecord seed =
        LoadSeed(db(), StoreSeed(db(), "c", Origin::kWritten, word + ".c", With(word)));
    StoreHit(db(), context, seed, "corpus",
             {.label = {.kind = "file"},
              .violation = {Oracle::kCommentLost},
              .context = word,
              .group = GroupKey({Oracle::kCommentLost}, group)});
    return db()
        .Text("SELECT finding FROM hits WHERE seed = ? ORDER BY id DESC", {seed.id})
        .value_or("");
  }

  // A finding that was shrunk from the first word's hit.
  void AddFinding(const RunContext& context, const std::string& id, const Strings& words) {
    std::string unshrunk;
    for (const std::string& word : words) unshrunk = AddHit(context, word, id);
    Finding finding = LoadFinding(db(), unshrunk);
    finding.id = id;
    finding.shrunk = true;
    finding.minimal = {"/*" + words[0] + "*/"};
    OpenFinding(db(), context, finding);
    JoinFinding(db(), LoadHit(db(), finding.original.value_or(0)), id, Binding::kLasting,
                context.build);
  }

  static Strings IdsOf(const std::vector<Finding>& findings) {
    Strings ids;
    for (const Finding& finding : findings) ids.push_back(finding.id);
    return ids;
  }

  const Scratch scratch;
  SharedDatabase shared{Database::OfState(scratch.path(), false)};
};

}  // namespace fuzzd
