#include "service/system/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>
#include <vector>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

constexpr int64_t kMaxEntries = 1'000'000;
constexpr size_t kBlockBytes = 1 << 16;

}  // namespace

void Unpack(const Path& archive, const Path& folder, uint64_t largest_file, const Stop& stop) {
  const std::unique_ptr<struct archive, decltype(&archive_read_free)> owner(archive_read_new(),
                                                                            archive_read_free);
  struct archive* reader = owner.get();
  const auto check = [&](la_ssize_t result) {
    if (result >= 0 || result == ARCHIVE_WARN) return result;
    const char* cause = archive_error_string(reader);
    Fail("cannot unpack it: {}", cause == nullptr ? "it is damaged" : cause);
  };
  archive_read_support_filter_all(reader);
  archive_read_support_format_tar(reader);
  archive_read_support_format_zip(reader);
  check(archive_read_open_filename(reader, archive.c_str(), kBlockBytes));
  MakeFolders(folder);
  std::vector<char> bytes(largest_file + 1);
  uint64_t total = 0;
  archive_entry* entry = nullptr;
  for (int64_t count = 1; check(archive_read_next_header(reader, &entry)) != ARCHIVE_EOF; ++count) {
    stop.Check();
    if (count > kMaxEntries) Fail("it has more than {} entries", kMaxEntries);
    const char* spelling = archive_entry_pathname(entry);
    if (spelling == nullptr || archive_entry_filetype(entry) != AE_IFREG) continue;
    const Path name = Path(spelling).lexically_normal();
    if (!StaysInside(name)) Fail("its entry {} leads outside the archive", spelling);
    const auto size = static_cast<size_t>(
        std::max<la_ssize_t>(0, check(archive_read_data(reader, bytes.data(), bytes.size()))));
    total += std::max<uint64_t>(size, archive_entry_size(entry));
    if (total > kMaxArchiveBytes) Fail("it unpacks to more than {} GiB", kMaxArchiveBytes >> 30);
    if (size > largest_file) continue;
    MakeFolders((folder / name).parent_path());
    WriteFile(folder / name, {bytes.data(), size});
  }
}

}  // namespace fuzzd
