#include "generators/syntax/raw_parse.h"

#include <algorithm>
#include <exception>

#include "generators/base/long_work.h"

namespace fuzzd {
namespace {

struct Progress {
  bool recovers = false;
  LongWork work;
  std::exception_ptr ending;  // It must not unwind through the library.
};

bool GivesUp(TSParseState* state) {
  auto& progress = *static_cast<Progress*>(state->payload);
  try {
    progress.work.Check();
  } catch (...) {
    progress.ending = std::current_exception();
  }
  return progress.ending || (state->has_error && !progress.recovers);
}

const char* ReadFrom(void* payload, uint32_t at, TSPoint /*point*/, uint32_t* length) {
  const std::string_view whole = *static_cast<const std::string_view*>(payload);
  const std::string_view rest = whole.substr(std::min<size_t>(at, whole.size()));
  *length = rest.size();
  return rest.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): with its length.
}

}  // namespace

RawTree ParseRaw(const TSLanguage* language, std::string_view source, const TSTree* old,
                 bool recovers) {
  thread_local const std::unique_ptr<TSParser, decltype(&ts_parser_delete)> kParser(
      ts_parser_new(), ts_parser_delete);
  if (ts_parser_language(kParser.get()) != language)
    ts_parser_set_language(kParser.get(), language);
  Progress progress{recovers};
  RawTree parsed(
      ts_parser_parse_with_options(kParser.get(), old, {&source, ReadFrom, TSInputEncodingUTF8},
                                   {&progress, GivesUp}),
      ts_tree_delete);
  if (!parsed) ts_parser_reset(kParser.get());
  if (progress.ending) std::rethrow_exception(progress.ending);
  if (parsed && !recovers && ts_node_has_error(ts_tree_root_node(parsed.get()))) parsed.reset();
  return parsed;
}

}  // namespace fuzzd
