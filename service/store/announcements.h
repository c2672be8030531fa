// The openings and reopenings of findings that a webhook has yet to be told of.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "service/store/database.h"
#include "service/store/findings.h"

namespace fuzzd {

struct Announcement {
  int64_t row = 0;
  Event event;
  Finding finding;
};

// The oldest first. Findings that are known, ignored or merged into another are not news.
std::vector<Announcement> PendingAnnouncements(Database& db, int64_t most);
void MarkAnnounced(Database& db, std::span<const Announcement> announcements);
void MarkAllAnnounced(Database& db);

}  // namespace fuzzd
