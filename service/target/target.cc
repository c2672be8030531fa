#include "service/target/target.h"

#include <utility>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/system/log.h"
#include "service/target/arguments.h"
#include "service/target/command.h"
#include "service/target/languages.h"

namespace fuzzd {
namespace {

constexpr Seconds kTrialTime(30);

// Where the files are does not matter, since the pin names their contents. Nor do the keys that
// only choose the files or the driver.
std::string BuildOf(const TargetSpec& spec, const Pin& pin) {
  const Table neutral = Table::Parse(
      "exe = ''\nlanguages = []\ncorpus = []\npin_files = []\ndriver = ''\ncommand = []\nargs = []",
      "");
  std::string text = neutral.Over(spec.source).ToToml() +
                     ToTomlList(InsertArguments(MainCommand(spec), spec.args));
  for (const PinnedFile& file : pin.files) {
    if (file.role == PinnedFile::Role::kArgument) text = ReplaceAll(text, file.name, file.hash);
  }
  return Sha256(spec.name + pin.hash + text);
}

std::string AskVersion(const TargetSpec& spec, const Pin& pin, const Stop& stop) {
  const std::optional<Invocation> invocation = Expand(spec.version, {&spec, &pin});
  if (!invocation) return "";
  const Exit exit = RunProcess(*invocation, "", {.time = spec.timeout}, stop);
  return exit.ok() ? OneLine(FirstLine(exit.out), 80) : "";
}

std::string FileNameFor(const TargetSpec& spec, const Language& language) {
  return spec.source.Child("file_names").String(language.name(), language.FileName());
}

void CheckRewriteNames(const TargetSpec& spec, const std::vector<std::unique_ptr<Dialect>>& all) {
  Strings known;
  for (const auto& dialect : all) {
    for (const auto& [name, rules] : dialect->language().profile().rewrites) known.push_back(name);
  }
  for (const std::string& name : spec.rewrites.value_or(Strings())) {
    // A preset lists the rewrites of all its languages, though a run may have only some of them.
    if (Contains(known, name) || spec.source.Has("preset")) continue;
    spec.source.Reject("rewrites",
                       fmt::format("no rewrite '{}' among {}", name, Join(known, ", ")));
  }
}

}  // namespace

Dialect::Dialect(const TargetSpec& spec, const Pin& pin, const std::string& reference)
    : spec_(spec),
      pin_(pin),
      reference_(reference),
      language_(LoadLanguage(reference)),
      book_(language_.profile().comments, spec.directives),
      rewrites_(language_.profile().Combine(spec.rewrites)) {}

std::string Dialect::Sample() const {
  const Strings& samples = language_.profile().shrink.samples;
  return (samples.empty() ? "" : samples[0]) + "  \n\n\n";
}

Program Dialect::MakeProgram(const Tool& tool, bool of_target, bool with_args) const {
  const Placeholders values{of_target ? &spec_ : nullptr, of_target ? &pin_ : nullptr,
                            of_target ? FileNameFor(spec_, language_) : language_.FileName(),
                            with_args};
  Program program{.command = Expand(tool.command, values),
                  .batch = Expand(tool.batch, values),
                  .worker = Expand(tool.worker, values),
                  .batch_keeps_going = tool.batch_keeps_going,
                  .file_name = values.file,
                  .errors = with_args ? spec_.errors : ErrorRules(),
                  .limits = {with_args ? spec_.timeout : kTrialTime,
                             static_cast<uint64_t>(spec_.memory_mb) << 20}};
  if (program.batch) program.driver = DriverKind::kBatch;
  if (program.worker) program.driver = DriverKind::kWorker;
  return program;
}

std::string Dialect::FileName() const { return FileNameFor(spec_, language_); }

Program Dialect::PlainProgram() const { return MakeProgram({MainCommand(spec_)}, true, true); }

void Dialect::ChooseDriver(Program& program, const Outcome& plain, const Stop& stop) const {
  program.driver = DriverKind::kProcess;
  if (spec_.driver == DriverKind::kProcess) return;
  const std::string sample = Sample();
  const std::vector<std::string_view> twice = {sample, sample};

  for (const DriverKind kind : {DriverKind::kWorker, DriverKind::kBatch}) {
    if (spec_.driver != DriverKind::kAuto && spec_.driver != kind) continue;
    const bool exists = (kind == DriverKind::kWorker ? program.worker : program.batch).has_value();
    std::string problem = "the target has none";
    if (exists) {
      try {
        const Outcome tried = MakeDriver(kind, program, stop)->Run(twice, kTrialTime)[1];
        if (plain.ok() && tried.ok() && tried.output == plain.output) {
          program.driver = kind;
          return;
        }
        problem = plain.ok()
                      ? "its output differs from the command line's"
                      : "the target fails on a sample: " + OneLine(FirstLine(plain.message), 100);
      } catch (const StorageError&) {
        throw;
      } catch (const Error& error) {
        problem = error.what();
      }
    }
    if (spec_.driver == kind) Fail("cannot use the {} driver: {}", NameOf(kind), problem);
    if (exists) Log("{}: not using the {} driver: {}", spec_.name, NameOf(kind), problem);
  }
}

void Dialect::AddValidator(Programs& programs, const Stop& stop) const {
  const Validator& validator = spec_.validator ? *spec_.validator : language_.profile().validator;
  if (validator.tool.empty()) return;
  const auto tried = [&](const Tool& tool) {
    Program program = MakeProgram(tool, spec_.validator.has_value(), false);
    const std::string sample = Sample();
    const std::vector<std::string_view> inputs = {sample};
    const Outcome answer = MakeDriver(program.driver, program, stop)->Run(inputs, kTrialTime)[0];
    if (!answer.ok() && !language_.profile().shrink.samples.empty()) {
      Fail("it rejects a sample: {}", OneLine(FirstLine(answer.message), 100));
    }
    return program;
  };
  try {
    if (!validator.strict.empty()) programs.strict_validator = tried(validator.strict);
    programs.validator = tried(validator.tool);
    programs.validator_prints_tree = validator.prints_tree;
  } catch (const StorageError&) {
    throw;
  } catch (const Error& error) {
    if (spec_.validator) Fail("the validate command of {}: {}", spec_.name, error.what());
    Log("warning: the {} parser is not usable ({}), so findings will not be validated",
        language_.name(), error.what());
  }
}

const Programs& Dialect::programs(const Stop& stop) const {
  const std::lock_guard lock(mutex_);
  if (programs_) return *programs_;
  Tool tool = spec_.tool;
  tool.command = MainCommand(spec_);
  Programs programs{.formatter = MakeProgram(tool, true, true)};
  const Clock::time_point start = Clock::now();
  programs.of_sample = RunAlone(programs.formatter, Sample(), 2 * spec_.timeout, stop);
  programs.formatter.launch = programs.formatter.start_up = Since(start);
  if (spec_.libfuzzer) return programs_.emplace(std::move(programs));
  if (programs.of_sample.ok() && programs.of_sample.output.empty() && !Trim(Sample()).empty()) {
    Fail(
        "{} prints nothing; a target must read the source from standard input and write the "
        "result to standard output",
        spec_.name);
  }
  ChooseDriver(programs.formatter, programs.of_sample, stop);
  if (spec_.driver != DriverKind::kProcess)
    TryForking(programs.formatter, Sample(), programs.of_sample, stop);
  AddValidator(programs, stop);
  const auto instrument = [this](const Strings& command) {
    return command.empty() ? std::nullopt : std::optional(MakeProgram({command}, true, false));
  };
  programs.ast = instrument(spec_.ast);
  programs.dump = instrument(spec_.dump);
  programs.trace = instrument(spec_.trace);
  programs.audit = instrument(spec_.audit);
  for (const auto& [name, command] : spec_.stages) {
    if (Program stage = MakeProgram({command}, true, false); stage.command)
      programs.stages[name] = std::move(stage);
  }
  return programs_.emplace(std::move(programs));
}

Target::Target(TargetSpec spec, Pin pin)
    : spec_(std::move(spec)), pin_(std::move(pin)), watch_(pin_), build_(BuildOf(spec_, pin_)) {
  for (const std::string& reference : spec_.languages) {
    dialects_.push_back(std::make_unique<Dialect>(spec_, pin_, reference));
  }
  CheckRewriteNames(spec_, dialects_);
}

Target::Target(const Target& base, const Strings& args)
    : Target(base.spec_.WithArgs(args), base.pin_) {
  cache_ = base.cache_;
}

std::unique_ptr<Target> Target::InPlace(const TargetSpec& spec, const Stop& stop) {
  return std::make_unique<Target>(spec, SurveyPin(spec, nullptr, stop));
}

std::unique_ptr<Target> Target::Surveyed(const TargetSpec& spec, const Stop& stop) {
  Pin pin = SurveyPin(spec, HashFile, stop);
  pin.version = AskVersion(spec, pin, stop);
  return std::make_unique<Target>(spec, std::move(pin));
}

std::unique_ptr<Target> Target::Pinned(const TargetSpec& spec, const PinStore& store,
                                       const Stop& stop) {
  Pin pin = SurveyPin(spec, [&](const Path& file) { return store.Hash(file); }, stop);
  const PinWatch watch(pin);
  const auto try_out = [&](const Pin& build) {
    const Dialect dialect(spec, build, spec.languages[0]);
    return RunAlone(dialect.PlainProgram(), dialect.Sample(), spec.timeout, stop);
  };
  const Outcome original = try_out(pin);
  const auto behaves_the_same = [&](const Pin& copy) {
    try {
      const Outcome outcome = try_out(copy);
      return original.ok() && outcome.ok() && outcome.output == original.output;
    } catch (const Error&) {
      return false;  // Such as a state folder on a file system that is mounted noexec.
    }
  };
  store.Keep(pin, behaves_the_same, stop);
  watch.Check();
  pin.version = AskVersion(spec, pin, stop);
  return std::make_unique<Target>(spec, std::move(pin));
}

const Dialect* Target::FindDialect(std::string_view language) const {
  for (const auto& dialect : dialects_) {
    if (dialect->language().name() == language) return dialect.get();
  }
  return nullptr;
}

const Dialect* Target::DialectOf(const Path& file) const {
  for (const auto& dialect : dialects_) {
    if (Contains(dialect->language().profile().extensions, file.extension().native())) {
      return dialect.get();
    }
  }
  return nullptr;
}

const Dialect& Target::RequireDialectOf(const Path& file) const {
  if (const Dialect* dialect = DialectOf(file)) return *dialect;
  if (dialects_.size() == 1) return *dialects_[0];
  Fail("{}: the extension does not tell which of {} this is; give --language", file.string(),
       Join(spec_.languages, ", "));
}

Strings Target::PlainCommand(const Dialect& dialect) const {
  return fuzzd::PlainCommand(spec_, pin_.files[0].name, FileNameFor(spec_, dialect.language()));
}

Strings PlainCommand(const TargetSpec& spec, const std::string& executable,
                     const std::string& file_name) {
  Strings argv = InsertArguments(spec.tool.command, spec.args);
  argv[0] = executable;
  for (std::string& word : argv) {
    word = ReplaceAll(ReplaceAll(word, "{file}", file_name), kPathPlaceholder, file_name);
    word = ReplaceAll(word, "{share}", ShareDir().native());
  }
  return argv;
}

}  // namespace fuzzd
