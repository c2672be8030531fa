#include "service/fleet/presence.h"

#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>
#include <random>

#include "generators/base/error.h"
#include "service/system/source_digest.h"

namespace fuzzd {

// NOLINTBEGIN(misc-use-internal-linkage): they are found by their argument's namespace.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(RunNotice, coordinator, run, version, target, kit,
                                                lease, threads, is_over)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Hello, worker, name, version, threads, objection,
                                                is_ready, is_leaving, busy_seconds, tickets)
// NOLINTEND(misc-use-internal-linkage)

namespace {

std::string Print(const nlohmann::json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

template <typename Message>
std::optional<Message> Read(std::string_view text) {
  try {
    return nlohmann::json::parse(text).get<Message>();
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

// Any source may change what a message holds or means, so no number is raised by hand.
std::string_view FleetVersion() {
  static const std::string kVersion =
      fmt::format("fuzzd " FUZZD_VERSION ", build {:.16}", SourceDigest());
  return kVersion;
}

std::string NewId() {
  std::random_device device;
  return fmt::format("{:08x}{:08x}", device(), device());
}

std::string HostName() {
  std::array<char, HOST_NAME_MAX + 1> name{};
  gethostname(name.data(), HOST_NAME_MAX);
  return name.data();
}

std::string RunNotice::ToJson() const { return Print(*this); }
std::optional<RunNotice> RunNotice::FromJson(std::string_view text) {
  return Read<RunNotice>(text);
}

std::string Hello::ToJson() const { return Print(*this); }
std::optional<Hello> Hello::FromJson(std::string_view text) { return Read<Hello>(text); }

}  // namespace fuzzd
