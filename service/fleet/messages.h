// What a worker asks of its coordinator. Each call names its answer, and may be made twice.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "service/lanes/lane.h"
#include "service/lanes/source.h"
#include "service/reduce/examine.h"
#include "service/run/keeper.h"

namespace fuzzd {

struct ShippedBuild {
  std::string spec;  // TOML.
  std::string pin;   // TOML. Its files include the others that the commands name.
};

// What a worker must find to be so on its own machine.
struct LanguageFacts {
  std::string name;
  std::string profile_hash;
  std::optional<std::string> formatted_sample;  // Empty if the target fails on it.
  bool has_parser = false;
};

// All that a worker needs for a run, but for the contents of files and seeds.
struct RunSetup {
  std::string target;
  ShippedBuild build;
  std::optional<ShippedBuild> against;
  LaneSettings settings;
  std::vector<LanguageFacts> languages;
  std::map<std::string, Strings> corpus_samples;  // By language.
  bool has_coverage = false;
};

struct ChunkOrder {
  std::string language;
  std::string seed;  // The hash of Source::seed().
  uint64_t size = 0;
  uint64_t begin = 0;
  uint64_t end = 0;
};

struct SweepOrder {
  std::string lane;
  bool packed = false;
  Choice choice;
  std::vector<ChunkOrder> chunks;
  Guidance guidance;
};

struct Grant {
  struct Finished {};  // The message is to be acknowledged.
  struct Later {};     // It is to be given back.
  std::variant<Finished, Later, SweepOrder, ShrinkOrder> order;
};

// A task in a worker's hands.
struct Claim {
  std::string worker;
  uint64_t ticket = 0;
};

namespace calls {

struct Start {
  using Answer = Grant;
  Claim claim;
};

struct GetTexts {
  using Answer = Strings;
  Strings hashes;
};

// The answer is empty past the end.
struct ReadFile {
  using Answer = std::string;
  std::string hash;
  uint64_t offset = 0;
};

// These answer whether the task was still open.
struct Swept {
  using Answer = bool;
  Claim claim;
  JobResult result;
  Seconds time{};
};

struct Settle {
  using Answer = bool;
  Claim claim;
  uint64_t hit = 0;
  Reduction reduced;
};

struct Shrunk {
  using Answer = bool;
  Claim claim;
  Seconds time{};
};

struct Failed {
  using Answer = bool;
  Claim claim;
  std::string cause;
};

struct IsKnown {
  using Answer = bool;
  Claim claim;
  uint64_t hit = 0;
  Reduction reduced;
};

}  // namespace calls

using FleetCall = std::variant<calls::Start, calls::GetTexts, calls::ReadFile, calls::Swept,
                               calls::Settle, calls::Shrunk, calls::Failed, calls::IsKnown>;

// A piece of a call or of its answer.
struct Part {
  enum class Kind : uint8_t { kOfCall, kOfAnswer, kWantsNext, kRefusal, kForgotten };

  Kind kind = Kind::kOfCall;
  std::string call;  // An id.
  uint64_t offset = 0;
  uint64_t total = 0;
  std::string bytes;
};

// For RunSetup, FleetCall, Part and the answers. Each starts with the FleetVersion. Decode looks at
// that first, and throws NotFound for bytes that are not a message of this build.
template <typename Message>
std::string Encode(const Message& message);
template <typename Message>
Message Decode(const std::string& bytes);

}  // namespace fuzzd
