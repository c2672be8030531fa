#include "tests/service/stored_hits.h"

namespace fuzzd {
namespace {

using ListOfFindings = StoredHits;

TEST_F(ListOfFindings, HasThoseThatNoParserVouchesForLast) {
  const FakeTarget fake(Losing("x"));
  const RunContext context = BuildOf(fake);
  for (const char* id : {"a", "b", "c"}) AddFinding(context, id, {id});
  db().Execute("UPDATE findings SET oracle = 'meaning-changed' WHERE id = 'a'");
  db().Execute("UPDATE findings SET validated = 1 WHERE id = 'c'");
  EXPECT_THAT(ListFindings(db(), {}), testing::ElementsAre(testing::Field(&Finding::id, "c"),
                                                           testing::Field(&Finding::id, "a"),
                                                           testing::Field(&Finding::id, "b")));
}

}  // namespace
}  // namespace fuzzd
