#include "service/target/target.h"

#include <utility>

#include "generators/base/error.h"
#include "generators/base/hash.h"
#include "service/system/environment.h"
#include "service/system/log.h"
#include "service/system/terminal.h"
#include "service/target/arguments.h"
#include "service/target/command.h"
#include "service/target/languages.h"
#include "service/target/launchers.h"
#include "service/target/libfuzzer.h"
#include "service/target/worker_pool.h"

namespace fuzzd {
namespace {

// Where the files are does not matter, since the pin names their contents. Nor do the keys that
// only choose the files, the driver or the coverage.
std::string BuildOf(const TargetSpec& spec, const Pin& pin) {
  const Table neutral = Table::Parse(
      "exe = ''\nlanguages = []\ncorpus = []\nexclude = []\npin_files = []\ndriver = ''\ncommand = "
      "[]\nargs = "
      "[]\nlaunch_folder = ''",
      "");
  Table keys = neutral.Over(spec.source);
  for (const std::string& key : spec.source.Keys()) {
    if (key.starts_with("coverage")) keys = keys.Without(key);
  }
  std::string text = keys.ToToml() + ToTomlList(InsertArguments(MainCommand(spec), spec.args));
  for (const PinnedFile& file : pin.files) {
    if (file.role == PinnedFile::Role::kArgument) text = ReplaceAll(text, file.name, file.hash);
  }
  return Sha256(spec.name + pin.hash + text + Join(VariablesNamed(spec.pass_env), "\n"));
}

std::string AskVersion(const TargetSpec& spec, const Pin& pin, const Stop& stop) {
  const std::optional<Invocation> invocation = Expand(spec.version, {&spec, &pin});
  if (!invocation) return "";
  const Exit exit = RunProcess(*invocation, "", {.time = spec.timeout}, stop);
  return exit.ok() ? OneLine(FirstLine(WithoutTerminalCodes(exit.out)), 80) : "";
}

// A formatter that rewrites a file in place prints nothing, or a line about its work.
bool PrintsItsResult(const Program& formatter, const Language& language, const std::string& locator,
                     const Outcome& of_sample, const Stop& stop) {
  std::string text = SampleOf(language);
  Outcome outcome = of_sample;
  if (Trim(text).empty()) {
    const Strings seeds = SomeSeedsOf(locator, 1);
    text = seeds.empty() ? "a  \n\n\n" : seeds[0];
    outcome = RunAlone(formatter, text, formatter.limits.time, stop);
  }
  return !outcome.ok() || (!Trim(outcome.output).empty() && !outcome.rewrote_file);
}

void CheckRewriteNames(const TargetSpec& spec,
                       const std::vector<std::unique_ptr<TargetLanguage>>& all) {
  Strings known;
  for (const auto& lang : all) {
    for (const auto& [name, rules] : lang->language().profile().rewrites) known.push_back(name);
  }
  for (const std::string& name : spec.rewrites.value_or(Strings())) {
    // A preset lists the rewrites of all its languages, though a run may have only some of them.
    if (Contains(known, name) || spec.source.Has("preset")) continue;
    spec.source.Reject("rewrites",
                       fmt::format("no rewrite '{}' among {}", name, Join(known, ", ")));
  }
}

}  // namespace

TargetLanguage::TargetLanguage(const TargetSpec& spec, const Pin& pin, const std::string& locator,
                               std::shared_ptr<WorkerPool> workers, const TargetLanguage* base)
    : spec_(spec),
      pin_(pin),
      locator_(locator),
      language_(LoadLanguage(locator)),
      book_(language_.profile().comments, spec.directives),
      rewrites_(language_.profile().Combine(spec.rewrites)),
      workers_(std::move(workers)),
      base_(base) {}

GeneratorOptions TargetLanguage::generator_options() const {
  GeneratorOptions options{&book_, spec_.reads, spec_.verbatim_marks, spec_.directives};
  options.margin = spec_.options.NumberIn("width", spec_.args).value_or(options.margin);
  return options;
}

std::string TargetLanguage::Sample() const { return SampleOf(language_); }

Placeholders TargetLanguage::Values(bool with_args) const {
  return {.spec = &spec_,
          .pin = &pin_,
          .file = FileName(),
          .with_args = with_args,
          .workers = workers_};
}

std::string TargetLanguage::FileName() const { return FileNameFor(spec_, language_); }

Program TargetLanguage::FormatterOf(Tool tool, const Strings& more_args) const {
  Placeholders values = Values(true);
  values.more_args = more_args;
  tool.command = MainCommand(spec_);
  Program program = MakeProgram(tool, values, spec_.memory_mb);
  program.traceback = Expand(spec_.traceback, values);
  program.errors = spec_.errors;
  program.in_place = spec_.in_place;
  program.limits.time = spec_.timeout;
  program.may_count =
      spec_.coverage.worker.empty() &&
      std::ranges::count(pin_.files, PinnedFile::Role::kInstrumented, &PinnedFile::role) == 0;
  if (spec_.libfuzzer) PrepareForLibFuzzer(program);
  return program;
}

Program TargetLanguage::PlainProgram() const { return FormatterOf({}, {}); }

Program TargetLanguage::CoverageProgram(Strings more_args) const {
  Tool tool{.worker = spec_.coverage.worker};
  const auto instrumented =
      std::ranges::find(pin_.files, PinnedFile::Role::kInstrumented, &PinnedFile::role);
  if (tool.worker.empty() && instrumented != pin_.files.end()) {
    tool.worker = {"node", "{share}/presets/workers/native_coverage.cjs",
                   spec_.in_place ? "file" : "stdout", instrumented->name};
    std::ranges::copy(spec_.coverage.sources, std::back_inserter(tool.worker));
    for (Path above = instrumented->path.parent_path(); above.has_relative_path();
         above = above.parent_path())
      tool.worker.push_back(above);
    tool.worker.insert(tool.worker.end(), {std::string(kRequestPlaceholder), "{file}"});
    tool.worker.insert(tool.worker.end(), spec_.tool.command.begin() + 1, spec_.tool.command.end());
  }
  if (tool.worker.empty()) tool.worker = spec_.tool.worker;
  // A target's check of its own output is no place to look for a bug.
  if (!spec_.errors.self_check.empty())
    std::ranges::copy(spec_.unchecked_args, std::back_inserter(more_args));
  Program program = FormatterOf(tool, more_args);
  program.command.reset();
  program.may_count = true;
  return program;
}

void TargetLanguage::ChooseDriver(Program& program, const Outcome& plain, const Stop& stop) const {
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

Program TargetLanguage::FormatterWith(const Strings& more_args, const Stop& stop) const {
  if (spec_.function) return programs(stop).formatter;
  const Program& usual = programs(stop).formatter;
  Program program = FormatterOf(spec_.tool, more_args);
  const bool is_sent =
      usual.driver == DriverKind::kWorker && Contains(spec_.tool.worker, kRequestPlaceholder);
  program.driver = is_sent ? DriverKind::kWorker : DriverKind::kProcess;
  program.start_up = usual.start_up;
  program.has_hung = usual.has_hung;
  return program;
}

// Trying the drivers again for each set of options would cost more than sweeping under it.
bool TargetLanguage::AdoptDriver(Programs& programs, const Stop& stop) const {
  if (base_ == nullptr || spec_.libfuzzer || !base_->programs(stop).of_sample.ok()) return false;
  const Program& usual = base_->programs(stop).formatter;
  Program& formatter = programs.formatter = FormatterOf(spec_.tool, {});
  formatter.driver = usual.driver;
  formatter.forks = usual.forks;
  formatter.start_up = usual.start_up;
  formatter.launch = usual.launch;
  formatter.has_hung = usual.has_hung;
  const std::string sample = Sample();
  const std::string trouble = TroubleWith([&] {
    const std::array<std::string_view, 1> inputs = {sample};
    programs.of_sample = usual.driver == DriverKind::kWorker
                             ? MakeWorkerDriver(formatter, stop)->Run(inputs, kTrialTime)[0]
                             : RunSample(formatter, sample, stop);
  });
  formatter.sample = {spec_.name, sample};
  return trouble.empty() && programs.of_sample.ok();
}

bool TargetLanguage::TakesItsArguments(const Stop& stop) const {
  Programs tried;
  return base_ == nullptr || AdoptDriver(tried, stop);
}

void TargetLanguage::TryFormatter(Programs& programs, const Stop& stop) const {
  Program& formatter = programs.formatter = FormatterOf(spec_.tool, {});
  const Clock::time_point start = Clock::now();
  programs.of_sample = RunSample(formatter, Sample(), stop);
  formatter.launch = formatter.start_up = Since(start);
  if (programs.of_sample.ok()) formatter.sample = {spec_.name, Sample()};
  if (spec_.libfuzzer) return;
  if (programs.of_sample.ok() &&
      !PrintsItsResult(formatter, language_, locator_, programs.of_sample, stop)) {
    Fail(
        "{} prints nothing of the program that it is given; a target must write its result to "
        "standard output, or rewrite the file {{path}} and have `in_place = true`",
        spec_.name);
  }
  ChooseDriver(formatter, programs.of_sample, stop);
  if (spec_.driver != DriverKind::kProcess)
    TryForking(formatter, Sample(), programs.of_sample, stop);
}

void TargetLanguage::AddFormatter(Programs& programs, const Stop& stop) const {
  if (!AdoptDriver(programs, stop)) TryFormatter(programs, stop);
  if (spec_.errors.self_check.empty()) return;
  const Program& formatter = programs.formatter;
  programs.unchecked = FormatterOf(spec_.tool, spec_.unchecked_args);
  programs.unchecked->driver = formatter.driver;
  // A command of its own is a script for one interpreter, which a stand-in or a wrapper lacks.
  const Program own =
      MakeProgram(Tool::Read(spec_.source.Child("unchecked")), Values(true), spec_.memory_mb);
  const bool works = own.command && (formatter.driver == DriverKind::kWorker ||
                                     RunAlone(own, Sample(), kTrialTime, stop).ok());
  if (works) programs.unchecked = own;
}

const Programs& TargetLanguage::programs(const Stop& stop) const {
  const std::lock_guard lock(mutex_);
  if (programs_) return *programs_;
  Programs programs{.formatter = {.function = spec_.function}};
  if (!spec_.function) AddFormatter(programs, stop);
  if (spec_.libfuzzer) return programs_.emplace(std::move(programs));
  programs.parsers = FindParsers(language_, Sample(), programs.formatter, Values(false),
                                 base_ != nullptr ? &base_->programs(stop).parsers : nullptr, stop);
  const auto instrument = [this](const Strings& command) {
    return command.empty() ? std::nullopt
                           : std::optional(MakeProgram({command}, Values(false), spec_.memory_mb));
  };
  programs.ast = instrument(spec_.ast);
  programs.dump = instrument(spec_.dump);
  programs.trace = instrument(spec_.trace);
  programs.audit = instrument(spec_.audit);
  for (const auto& [name, command] : spec_.stages) {
    if (std::optional<Program> stage = instrument(command); stage && stage->command)
      programs.stages[name] = std::move(*stage);
  }
  return programs_.emplace(std::move(programs));
}

Target::Target(TargetSpec spec, Pin pin, const Target* base)
    : spec_(std::move(spec)),
      pin_(std::move(pin)),
      watch_(pin_),
      build_(BuildOf(spec_, pin_)),
      base_(base),
      cache_(base != nullptr ? base->cache_ : std::make_shared<OutcomeCache>()),
      workers_(base != nullptr ? base->workers_ : std::make_shared<WorkerPool>()) {
  for (const std::string& locator : spec_.languages) {
    langs_.push_back(std::make_unique<TargetLanguage>(
        spec_, pin_, locator, workers_,
        base != nullptr ? base->langs_[langs_.size()].get() : nullptr));
  }
  CheckRewriteNames(spec_, langs_);
  if (base != nullptr && base->reference_) reference_ = base->reference_->Under(spec_.args);
}

std::shared_ptr<const Target> Target::Under(const Strings& args) const {
  if (base_ != nullptr) return base_->Under(args);
  if (args == spec_.args) return {std::shared_ptr<const Target>(), this};
  const std::lock_guard lock(mutex_);
  std::erase_if(variants_, [](const auto& entry) { return entry.second.expired(); });
  std::shared_ptr<const Target> variant = variants_[args].lock();
  if (!variant)
    variants_[args] = variant = std::make_shared<Target>(spec_.WithArgs(args), pin_, this);
  return variant;
}

void Target::CompareWith(std::unique_ptr<Target> reference) {
  base_of_reference_ = std::move(reference);
  reference_ = base_of_reference_->Under(spec_.args);
}

std::unique_ptr<Target> Target::InPlace(const TargetSpec& given, const Stop& stop) {
  const TargetSpec spec = WithRealProgram(given, stop);
  return std::make_unique<Target>(spec, SurveyPin(spec, nullptr, stop));
}

std::unique_ptr<Target> Target::Surveyed(const TargetSpec& given, const Stop& stop) {
  const TargetSpec spec = WithRealProgram(given, stop);
  Pin pin = SurveyPin(spec, HashFile, stop);
  pin.version = AskVersion(spec, pin, stop);
  return std::make_unique<Target>(spec, std::move(pin));
}

std::unique_ptr<Target> Target::Pinned(const TargetSpec& given, const PinStore& store,
                                       const Stop& stop) {
  const TargetSpec spec = WithRealProgram(given, stop);
  Pin pin = SurveyPin(spec, [&](const Path& file) { return store.Hash(file); }, stop);
  const PinWatch watch(pin);
  const auto try_out = [&](const Pin& build) {
    const TargetLanguage lang(spec, build, spec.languages[0]);
    return RunSample(lang.PlainProgram(), lang.Sample(), stop);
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

Strings Target::LanguageNames() const {
  Strings names;
  names.reserve(langs_.size());
  for (const auto& lang : langs_) names.push_back(lang->language().name());
  return names;
}

const TargetLanguage* Target::FindLanguage(std::string_view language) const {
  for (const auto& lang : langs_) {
    if (lang->language().name() == language) return lang.get();
  }
  return nullptr;
}

const TargetLanguage* Target::LanguageOf(const Path& file) const {
  for (const auto& lang : langs_) {
    if (Contains(lang->language().profile().extensions, file.extension().native())) {
      return lang.get();
    }
  }
  // Only now, as one language may have `.C` and another `.c`.
  for (const auto& lang : langs_) {
    if (HasExtension(file, lang->language().profile().extensions)) return lang.get();
  }
  return nullptr;
}

bool Target::HasOneFamily() const {
  return std::ranges::all_of(langs_, [&](const auto& lang) {
    return lang->language().profile().family == langs_[0]->language().profile().family;
  });
}

const TargetLanguage& Target::RequireLanguageOf(const Path& file) const {
  if (const TargetLanguage* lang = LanguageOf(file)) return *lang;
  if (HasOneFamily()) return *langs_[0];
  Fail("{}: the extension does not tell which of {} this is; give --language", file.string(),
       Join(spec_.languages, ", "));
}

Strings Target::PlainCommand(const TargetLanguage& lang) const {
  Strings argv = fuzzd::PlainCommand(spec_, pin_.files[0].name, lang.FileName());
  return spec_.libfuzzer ? WithLibFuzzerLimits(std::move(argv), spec_.memory_mb) : argv;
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

std::string PrintfCommand(std::string_view text) {
  std::string format;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '%' || c == '\\') format += c;
    if (c == '\n' || c == '\r' || c == '\t') {
      format += OneLine({&c, 1}, 2);
    } else if (byte < ' ' || byte >= 0x7F || (c == '-' && format.empty())) {
      format += fmt::format("\\{:03o}", byte);
    } else {
      format += c;
    }
  }
  return ShellQuote({"printf", format});
}

}  // namespace fuzzd
