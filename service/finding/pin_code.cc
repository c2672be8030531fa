#include "service/finding/pin_code.h"

#include <algorithm>

#include "generators/base/error.h"
#include "service/coverage/changes.h"
#include "service/store/reach.h"

namespace fuzzd {

const CodeFile* PinCode::Find(const std::string& name) {
  try {
    return &Get(name);
  } catch (const NotFound&) {
    return nullptr;
  }
}

const CodeFile& PinCode::Get(const std::string& name) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const CodeFile>& file = files_[name];
  if (file) return *file;
  auto stored = db_.With([&](Database& db) { return LoadCodeFile(db, build_, name); });
  // `coverage_sources` may have been set since.
  const auto has_text = [](const CodeFile::Source& source) { return !source.text.empty(); };
  if (stored && std::ranges::any_of(stored->sources(), has_text)) {
    file = std::make_shared<const CodeFile>(std::move(*stored));
  } else {
    file = std::make_shared<const CodeFile>(reader_.Describe(name));
  }
  return *file;
}

std::unique_ptr<CodeChanges> CodeChanges::Since(const Target& older, int64_t older_build,
                                                SharedDatabase& db, const CoverageReader& reader,
                                                PinCode& code, const Stop& stop) {
  auto own = std::make_unique<Target>(older.spec(), older.pin());
  std::unique_ptr<CoverageReader> of_older = CoverageReader::For(*own, stop);
  if (!of_older) return nullptr;
  return std::make_unique<CodeChanges>(std::move(own), std::move(of_older), older_build, db, reader,
                                       code);
}

CodeChanges::CodeChanges(std::unique_ptr<Target> older,
                         std::unique_ptr<CoverageReader> older_reader, int64_t older_build,
                         SharedDatabase& db, const CoverageReader& reader, PinCode& code)
    : older_(std::move(older)),
      older_reader_(std::move(older_reader)),
      older_code_(db, older_build, *older_reader_),
      reader_(reader),
      code_(code) {}

bool CodeChanges::HasSameBytes(const std::string& name) const {
  const auto& ours = reader_.hashes();
  const auto& theirs = older_reader_->hashes();
  return ours.contains(name) && theirs.contains(name) && ours.at(name) == theirs.at(name);
}

BlockSet CodeChanges::InFilesOf(const BlockSet& known) {
  const std::lock_guard lock(mutex_);
  for (const auto& [name, blocks] : known.files) {
    if (changed_.files.contains(name)) continue;
    std::vector<uint32_t> own;
    if (!HasSameBytes(name)) own = ChangedBlocks(older_code_.Find(name), code_.Get(name));
    changed_.files[name] = std::move(own);
  }
  return changed_;
}

Strings CodeChanges::FilesBeside(const BlockSet& known) const {
  Strings names;
  for (const auto& [name, hash] : reader_.hashes()) {
    const auto is_alike = [extension = Path(name).extension()](const auto& file) {
      return Path(file.first).extension() == extension;
    };
    if (!known.files.contains(name) && !HasSameBytes(name) &&
        std::ranges::any_of(known.files, is_alike))
      names.push_back(name);
  }
  return names;
}

}  // namespace fuzzd
