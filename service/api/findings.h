// The routes that list findings and triage them.
#pragma once

#include "service/api/routes.h"

namespace fuzzd {

// The parameters that choose findings, and then `more`.
Strings FilterParametersAnd(const Strings& more);

Reply GetFindings(const Service& service, Database& db, const Call& call);
Reply GetFamilies(const Service& service, Database& db, const Call& call);
Reply GetFinding(const Service& service, Database& db, const Call& call);
Reply GetBaseline(const Service& service, Database& db, const Call& call);
Reply PostTriage(const Service& service, Database& db, const Call& call);
Reply PostSeen(const Service& service, Database& db, const Call& call);

}  // namespace fuzzd
