// The routes that run a target: always its latest kept pin, and only a few at once.
#pragma once

#include "service/http/routes.h"

namespace fuzzd {

Reply GetRepro(const Service& service, Database& db, const Call& call);
// Stores what the replay shows.
Reply PostReplay(const Service& service, Database& db, const Call& call);

}  // namespace fuzzd
