#include "service/oracle/workbench.h"

#include "generators/base/error.h"

namespace fuzzd {

bool Variants::CanJudge(std::string_view language, Oracle oracle) const {
  return target_.FindDialect(language) != nullptr &&
         (oracle != Oracle::kDrift || against_ != nullptr);
}

const Target& Variants::Of(const Target& base, const Strings& args) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it outlives this object.
  if (args == base.spec().args) return base;
  const std::lock_guard lock(mutex_);
  std::unique_ptr<Target>& variant = others_[{&base, args}];
  if (!variant) variant = std::make_unique<Target>(base, args);
  return *variant;
}

Judges& Workbench::For(const Strings& args) {
  const Target* against = variants_.against();
  if (against != nullptr) against = &variants_.Of(*against, args);
  std::erase(recent_, args);
  recent_.push_back(args);
  return judges_.try_emplace(args, variants_.Of(variants_.target(), args), against, stop_)
      .first->second;
}

Judge& Workbench::For(std::string_view language, const Strings& args) {
  Judges& judges = For(args);
  const Dialect* dialect = judges.target().FindDialect(language);
  if (dialect == nullptr) Fail("{} does not format {}", judges.target().spec().name, language);
  return judges.For(*dialect);
}

void Workbench::Trim() {
  constexpr size_t kMostKept = 6;
  for (; recent_.size() > kMostKept; recent_.erase(recent_.begin())) judges_.erase(recent_.front());
}

}  // namespace fuzzd
