#include "service/system/environment.h"

#include <unistd.h>

#include <algorithm>

namespace fuzzd {
namespace {

std::string_view NameIn(std::string_view entry) { return entry.substr(0, entry.find('=')); }

bool IsNamed(std::string_view name, const Strings& names) {
  return std::ranges::any_of(names, [name](std::string_view one) {
    return one.ends_with('*') ? name.starts_with(one.substr(0, one.size() - 1)) : name == one;
  });
}

}  // namespace

Strings VariablesNamed(const Strings& names) {
  static const Strings kSecrets = {"FUZZD_TOKEN", "FUZZD_NATS*"};
  Strings entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (IsNamed(NameIn(*entry), names) && !IsNamed(NameIn(*entry), kSecrets))
      entries.emplace_back(*entry);
  }
  std::ranges::sort(entries);
  return entries;
}

Strings ChildEnvironment(const Strings& overrides, const Strings& passed) {
  // They say who and where the user is, and where toolchains are. docs/limits.md lists them.
  static const Strings kUsual = Split(
      "PATH HOME USER LOGNAME TMPDIR TZ LANG LANGUAGE LC_* NO_COLOR XDG_CACHE_HOME XDG_CONFIG_HOME "
      "XDG_DATA_HOME LD_LIBRARY_PATH LD_PRELOAD GLIBC_TUNABLES ASAN_OPTIONS LSAN_OPTIONS "
      "MSAN_OPTIONS TSAN_OPTIONS UBSAN_OPTIONS ASAN_SYMBOLIZER_PATH PYTHONPATH PYTHONHOME "
      "VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION NODE_PATH JAVA_HOME FUZZD_JDK GOROOT "
      "GOCACHE CARGO_HOME RUSTUP_HOME RUSTUP_TOOLCHAIN RUST_BACKTRACE",
      ' ');
  Strings all = overrides;
  for (const Strings* names : {&kUsual, &passed}) {
    for (std::string& entry : VariablesNamed(*names)) {
      if (std::ranges::find(all, NameIn(entry), NameIn) == all.end())
        all.push_back(std::move(entry));
    }
  }
  return all;
}

}  // namespace fuzzd
