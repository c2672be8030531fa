#include "service/system/archive.h"

#include <absl/cleanup/cleanup.h>
#include <archive.h>
#include <archive_entry.h>

#include <clocale>
#include <memory>
#include <vector>

#include "generators/base/error.h"

namespace fuzzd {
namespace {

constexpr int64_t kMaxEntries = 1'000'000;
constexpr size_t kBlockBytes = 1 << 16;

}  // namespace

Strings Unpack(const Path& archive, const Path& folder, uint64_t largest_file, const Stop& stop) {
  // The library gives names in the encoding of the thread's locale, and none if that is too poor.
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const absl::Cleanup restore = [utf8, outer = uselocale(utf8)] {
    uselocale(outer);
    if (utf8 != nullptr) freelocale(utf8);
  };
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
  Strings left_out;
  uint64_t total = 0;
  archive_entry* entry = nullptr;
  for (int64_t count = 1; check(archive_read_next_header(reader, &entry)) != ARCHIVE_EOF; ++count) {
    stop.Check();
    if (count > kMaxEntries) Fail("it has more than {} entries", kMaxEntries);
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    const char* spelling = archive_entry_pathname(entry);
    if (spelling == nullptr || *spelling == '\0') {
      left_out.push_back(fmt::format("(entry {}, whose name cannot be read)", count));
      continue;
    }
    const Path name = Path(spelling).lexically_normal();
    if (!StaysInside(name)) Fail("its entry {} leads outside the archive", Printable(spelling));
    // A hard link is a second name for an earlier entry.
    const char* same = archive_entry_hardlink(entry);
    if (same != nullptr ? !StaysInside(same) || !IsFile(folder / same)
                        : archive_entry_filetype(entry) != AE_IFREG) {
      left_out.push_back(name);
      continue;
    }
    const std::string content =
        same != nullptr
            ? ReadFile(folder / same)
            : std::string(bytes.data(),
                          std::max<la_ssize_t>(
                              0, check(archive_read_data(reader, bytes.data(), bytes.size()))));
    total += std::max<uint64_t>(content.size(), archive_entry_size(entry));
    if (total > kMaxArchiveBytes) Fail("it unpacks to more than {} GiB", kMaxArchiveBytes >> 30);
    MakeFolders((folder / name).parent_path());
    const bool is_oversized = content.size() > largest_file;
    WriteFile(folder / name, is_oversized ? std::string_view() : content);
    if (is_oversized) std::filesystem::resize_file(folder / name, content.size());
  }
  return left_out;
}

}  // namespace fuzzd
