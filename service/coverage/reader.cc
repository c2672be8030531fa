#include "service/coverage/reader.h"

#include <algorithm>

#include "generators/base/error.h"
#include "service/system/json.h"
#include "service/system/log.h"

namespace fuzzd {
namespace {

using Role = PinnedFile::Role;

// Python formats this much slower while it is traced.
constexpr int kPatienceWhenWatched = 10;

// What the names of its files are relative to, so that two builds have the same ones.
Path RootOf(const Pin& pin, const std::string& file) {
  for (const std::string& root : pin.package_roots) {
    if (file.starts_with(root + "/")) return root;
  }
  const auto script = std::ranges::find(pin.files, Role::kArgument, &PinnedFile::role);
  return (pin.interpreter.empty() && script != pin.files.end() ? *script : pin.files[0])
      .path.parent_path();
}

std::string NameIn(const Pin& pin, const Path& file) {
  std::string name = file.lexically_relative(RootOf(pin, file));
  while (name.starts_with("../")) name.erase(0, 3);
  return name;
}

// `name` is an end of the path.
std::string WithFolderAbove(std::string_view path, std::string_view name) {
  const size_t slash = path.size() - name.size() - 1;
  return std::string(path.substr(slash == 0 ? 0 : path.rfind('/', slash - 1) + 1));
}

bool IsFormattersOwn(const Pin& pin, const PinnedFile& file) {
  if (!pin.package_roots.empty())
    return file.role == Role::kPackage || file.role == Role::kDeclared;
  return !file.BelongsToMachine() && file.role != Role::kLibrary &&
         !IsWithin(file.path, ShareDir() / "presets");
}

class Stopwatch {
 public:
  explicit Stopwatch(std::atomic<double>& seconds) : seconds_(seconds) {}
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() { seconds_ += Since(start_).count(); }

 private:
  std::atomic<double>& seconds_;
  const Clock::time_point start_ = Clock::now();
};

}  // namespace

std::unique_ptr<CoverageReader> CoverageReader::For(const Target& target, const Stop& stop) {
  const TargetSpec& spec = target.spec();
  const bool is_asked_for =
      !spec.coverage.worker.empty() ||
      std::ranges::count(target.pin().files, Role::kInstrumented, &PinnedFile::role) > 0;
  if (!spec.coverage.is_on || spec.libfuzzer || spec.function ||
      (!is_asked_for && (spec.tool.worker.empty() ||
                         (spec.driver != DriverKind::kAuto && spec.driver != DriverKind::kWorker))))
    return nullptr;
  std::unique_ptr<CoverageReader> reader;
  bool counts = false;
  const std::string trouble = TroubleWith([&] {
    reader = std::make_unique<CoverageReader>(target, stop);
    if (!reader->program_.worker) return;
    auto files = std::make_shared<Strings>();
    for (const auto& [path, name] : reader->names_) files->push_back(path);
    target.workers().CountIn(std::move(files));
    WorkerClient client(reader->program_, stop);
    if (!client.worker().counts) return client.Release();
    client.Configure();
    counts = true;
    client.Release();
  });
  if (counts) return reader;
  target.workers().CountIn(nullptr);
  if (is_asked_for) {
    Fail("cannot read the coverage of {}: {}; with `coverage = false`, it runs without", spec.name,
         trouble.empty() ? "its coverage worker does not offer any" : trouble);
  }
  return nullptr;
}

CoverageReader::CoverageReader(const Target& target, const Stop& stop)
    : target_(target), stop_(stop), program_(target.languages()[0]->CoverageProgram()) {
  const Pin& pin = target.pin();
  for (const PinnedFile& file : pin.files) {
    std::string name = NameIn(pin, file.path);
    if (!IsFormattersOwn(pin, file) || LeavesOut(name) || names_.contains(file.path)) continue;
    while (paths_.contains(name)) name = WithFolderAbove(file.path.native(), name);
    // A copy may load the original of a file, by its full path.
    names_[file.path] = name;
    names_[paths_[name] = file.kept ? pin.KeptPath(file) : file.path] = name;
    hashes_[name] = file.hash;
  }
}

BlockSet CoverageReader::TakeCounts(WorkerClient& client) {
  client.worker().has_counts = false;
  client.worker().told_at = Clock::now();
  const std::string reply = client.Ask("cover", "");
  BlockSet taken;
  try {
    const Json files = ParseJson(reply);
    for (const auto& [file, list] : files.get_ref<const Json::object_t&>()) {
      const std::string& name = names_.contains(file) ? names_.at(file) : file;
      if (LeavesOut(name)) continue;
      std::vector<uint32_t>& blocks = taken.files[name];
      std::ranges::copy(list.get<std::vector<uint32_t>>(), std::back_inserter(blocks));
      std::ranges::sort(blocks);
      blocks.erase(std::ranges::unique(blocks).begin(), blocks.end());
    }
  } catch (const Json::exception& error) {
    Fail("the reply of {} to `cover` is malformed: {}", target_.spec().name, error.what());
  }
  const std::lock_guard lock(mutex_);
  ran_.Add(taken);
  return taken;
}

bool CoverageReader::LeavesOut(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  return left_out_.contains(name) || target_.spec().coverage.exclude.Finds(name);
}

void CoverageReader::LeaveOut(const std::string& name) {
  const std::lock_guard lock(mutex_);
  left_out_.insert(name);
}

void CoverageReader::Attempt(const std::function<void()>& step) const {
  if (const std::string trouble = TroubleWith(step); !trouble.empty())
    LogOnce(
        fmt::format("warning: some coverage of {} was not read: {}", target_.spec().name, trouble));
}

std::optional<Reading> CoverageReader::Read(const TargetLanguage& lang,
                                            std::span<const std::string_view> inputs,
                                            const Strings& more_args) {
  const Stopwatch stopwatch(seconds_);
  const Program program = lang.CoverageProgram(more_args);
  std::optional<Reading> reading;
  Attempt([&] {
    WorkerClient client(program, stop_);
    if (client.worker().has_counts) TakeCounts(client);
    Outcome last;
    for (const std::string_view input : inputs) {
      last = client.Format("watch", input, kPatienceWhenWatched * program.limits.time);
      if (!last.orderly || last.kind == Outcome::Kind::kHung) return;
    }
    reading = {TakeCounts(client), std::move(last)};
    client.Release();
  });
  return reading;
}

BlockSet CoverageReader::Drain(Seconds age, bool of_all_threads) {
  const Stopwatch stopwatch(seconds_);
  BlockSet drained;
  while (std::unique_ptr<WorkerProcess> worker =
             target_.workers().TakeWithCounts(of_all_threads, age)) {
    WorkerClient client(program_, stop_, std::move(worker));
    Attempt([&] {
      drained.Add(TakeCounts(client));
      client.Release();
    });
  }
  if (!drained.empty()) counts_every_format_ = true;
  return drained;
}

BlockSet CoverageReader::ran() const {
  const std::lock_guard lock(mutex_);
  return ran_;
}

std::string CoverageReader::WithNames(const std::string& name, const std::string& reply) const {
  Json sources = ParseJson(reply);
  if (!sources.is_array()) Fail("the reply to `blocks` is malformed: expected a list");
  const Pin& pin = target_.pin();
  const std::string copies = pin.folder / "root";
  for (Json& source : sources) {
    if (!source.is_object() || !source["path"].is_string())
      Fail("the reply to `blocks` is malformed: expected a `path` for each source");
    std::string path = source["path"];
    if (path.starts_with(copies + "/")) source["path"] = path.erase(0, copies.size());
    if (paths_.contains(name)) {
      source["name"] = names_.contains(path) ? names_.at(path) : NameIn(pin, path);
    } else {
      source["name"] = sources.size() == 1 ? name : path;
    }
  }
  return sources.dump();
}

CodeFile CoverageReader::Describe(const std::string& name) {
  const Stopwatch stopwatch(seconds_);
  WorkerClient client(program_, stop_);
  client.worker();
  std::string reply;
  const std::string trouble = TroubleWith(
      [&] { reply = client.Ask("blocks", paths_.contains(name) ? paths_.at(name) : name); });
  if (!trouble.empty()) Fail<NotFound>("{}: {}", name, trouble);
  client.Release();
  return CodeFile(WithNames(name, reply));
}

}  // namespace fuzzd
