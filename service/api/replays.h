// Replays of a probe or a finding. The server runs the target's latest kept pin, and only a few at
// once.
#pragma once

#include "service/api/routes.h"
#include "service/finding/demonstration.h"

namespace fuzzd {

// From a label or a finding's id. With no target, of any.
Reproduction FindReproduction(const Service& service, Database& db, const std::string& label,
                              const std::string& target);
// Throws NotFound if the probe is no hit.
const Finding& FindingOf(const Reproduction& reproduction);
Demonstration RunReproduction(const Service& service, Database& db,
                              const Reproduction& reproduction, const std::string& pin);

Reply GetRepro(const Service& service, Database& db, const Call& call);
// Stores what the replay shows.
Reply PostReplay(const Service& service, Database& db, const Call& call);

}  // namespace fuzzd
