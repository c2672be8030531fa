// A target that is ready to run: its description, one pin, and its languages.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "generators/probe/generator.h"
#include "generators/syntax/language.h"
#include "service/system/stop.h"
#include "service/target/cache.h"
#include "service/target/driver.h"
#include "service/target/parsers.h"
#include "service/target/pin.h"
#include "service/target/pin_store.h"
#include "service/target/spec.h"

namespace fuzzd {

// The programs that a target has for one language. Only the formatter is certain to be there.
struct Programs {
  Program formatter;
  Outcome of_sample;                 // What the command line made of TargetLanguage::Sample.
  std::optional<Program> unchecked;  // The formatter without its own check of its output.
  Parsers parsers;
  std::optional<Program> ast;
  std::optional<Program> dump;
  std::optional<Program> trace;
  std::optional<Program> audit;
  std::map<std::string, Program> stages;
};

// One language, as one target treats it. Thread-safe.
class TargetLanguage {
 public:
  // `base` is the same language under the arguments that the target was first given.
  TargetLanguage(const TargetSpec& spec, const Pin& pin, const std::string& locator,
                 std::shared_ptr<WorkerPool> workers = nullptr,
                 const TargetLanguage* base = nullptr);

  const TargetSpec& spec() const { return spec_; }
  const Pin& pin() const { return pin_; }
  const std::string& locator() const { return locator_; }
  const Language& language() const { return language_; }
  const Rewrites& rewrites() const { return rewrites_; }
  GeneratorOptions generator_options() const;
  const RecipeBook& book() const { return book_; }

  // The first call tries the drivers out, and takes the fastest that agrees with the command line.
  const Programs& programs(const Stop& stop) const;
  // Whether the base's driver formats the sample under these arguments.
  bool TakesItsArguments(const Stop& stop) const;
  // The formatter, for a few inputs that need more arguments.
  Program FormatterWith(const Strings& more_args, const Stop& stop) const;
  // The command line alone, with no trial.
  Program PlainProgram() const;
  // Its worker, if it has one, is the only one that could tell which code an input runs.
  Program CoverageProgram(Strings more_args = {}) const;
  // What "{file}" stands for.
  std::string FileName() const;
  // A small valid program that any formatter changes.
  std::string Sample() const;

 private:
  Placeholders Values(bool with_args) const;
  Program FormatterOf(Tool tool, const Strings& more_args) const;
  void ChooseDriver(Program& program, const Outcome& plain, const Stop& stop) const;
  bool AdoptDriver(Programs& programs, const Stop& stop) const;
  void TryFormatter(Programs& programs, const Stop& stop) const;
  void AddFormatter(Programs& programs, const Stop& stop) const;

  const TargetSpec& spec_;
  const Pin& pin_;
  const std::string locator_;
  const Language& language_;
  const RecipeBook book_;
  const Rewrites rewrites_;
  const std::shared_ptr<WorkerPool> workers_;
  const TargetLanguage* const base_;
  mutable std::mutex mutex_;
  mutable std::optional<Programs> programs_;
};

class Target {
 public:
  Target(TargetSpec spec, Pin pin, const Target* base = nullptr);

  // Runs the target where it is installed, without hashing it.
  static std::unique_ptr<Target> InPlace(const TargetSpec& given, const Stop& stop);
  // Hashes the installed build, and runs it where it is.
  static std::unique_ptr<Target> Surveyed(const TargetSpec& given, const Stop& stop);
  // Hashes the installed build, keeps it, and runs the copy.
  static std::unique_ptr<Target> Pinned(const TargetSpec& given, const PinStore& store,
                                        const Stop& stop);

  const TargetSpec& spec() const { return spec_; }
  const Pin& pin() const { return pin_; }
  // Names the pin together with how it is called and judged.
  const std::string& build() const { return build_; }
  OutcomeCache& cache() const { return *cache_; }
  WorkerPool& workers() const { return *workers_; }
  void CheckUnchanged() const { watch_.Check(); }

  // The same pin under other arguments. It shares this one's cache and workers, and must not
  // outlive it. Thread-safe.
  std::shared_ptr<const Target> Under(const Strings& args) const;
  // Call it before the target is used.
  void CompareWith(std::unique_ptr<Target> reference);
  // The build to report drift from, under the same arguments, or null.
  const Target* reference() const { return reference_.get(); }

  const std::vector<std::unique_ptr<TargetLanguage>>& languages() const { return langs_; }
  Strings LanguageNames() const;
  const TargetLanguage* FindLanguage(std::string_view language) const;
  // By the file's extension, or null.
  const TargetLanguage* LanguageOf(const Path& file) const;
  // Whether its other languages are dialects of the first.
  bool HasOneFamily() const;
  // For a file that the user named: a target with one family takes any extension.
  const TargetLanguage& RequireLanguageOf(const Path& file) const;
  // What a person would type to format standard input.
  Strings PlainCommand(const TargetLanguage& lang) const;

 private:
  const TargetSpec spec_;
  const Pin pin_;
  const PinWatch watch_;
  const std::string build_;
  std::vector<std::unique_ptr<TargetLanguage>> langs_;
  const Target* const base_;  // Null unless Under made it.
  const std::shared_ptr<OutcomeCache> cache_;
  const std::shared_ptr<WorkerPool> workers_;
  std::unique_ptr<const Target> base_of_reference_;
  std::shared_ptr<const Target> reference_;
  mutable std::mutex mutex_;
  mutable std::map<Strings, std::weak_ptr<const Target>> variants_;
};

// What a person would type to run the spec's command on standard input.
Strings PlainCommand(const TargetSpec& spec, const std::string& executable,
                     const std::string& file_name);

// A shell command that prints exactly these bytes.
std::string PrintfCommand(std::string_view text);

}  // namespace fuzzd
