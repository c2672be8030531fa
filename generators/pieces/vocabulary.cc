#include "generators/pieces/vocabulary.h"

#include <set>

namespace fuzzd {
namespace {

// A table over those that it extends. Unlike a plain table's, its children are merged too.
class MergedTable : public Table {
 public:
  void Extend(const Table& base) {
    Table::operator=(Over(base));
    parts_.push_back(base);
  }

  MergedTable Merged(std::string_view key) const {
    MergedTable child;
    for (const Table& part : parts_) child.Extend(part.Child(key));
    return child;
  }

 private:
  std::vector<Table> parts_;
};

std::string Text(const Table& table, std::string_view key) {
  return ReplaceAll(table.String(key), "\r\n", "\n");
}

Template ReadTemplate(const Table& table, std::string_view key) {
  const std::string text = Text(table, key);
  const size_t hole = text.rfind(kHole);
  if (hole == std::string::npos) table.Reject(key, "expected a text with @@ for its hole");
  return {text.substr(0, hole), text.substr(hole + kHole.size())};
}

Strings NamesIn(const Table& table, std::set<std::string>* taken = nullptr) {
  Strings names = table.Keys();
  for (const std::string& name : names) {
    if (!IsPlainName(name))
      table.Reject(name, "use only small letters, digits, '_' and '-'; it becomes part of labels");
    if (taken != nullptr && !taken->insert(name).second)
      table.Reject(name, "another sort has this name too");
  }
  return names;
}

std::vector<Sort> ReadMatrix(const MergedTable& table) {
  std::vector<Sort> sorts;
  std::set<std::string> construct_names;
  std::set<std::string> context_names;
  for (const std::string& key : table.Keys()) {
    const MergedTable entry = table.Merged(key);
    entry.AllowOnly({"atom", "constructs", "broken", "contexts"});
    Sort& sort = sorts.emplace_back(Sort{key, entry.RequiredString("atom")});
    const Table constructs = entry.Merged("constructs");
    const Table broken = entry.Merged("broken");
    const Table contexts = entry.Merged("contexts");
    for (const std::string& name : broken.Keys()) {
      if (!constructs.Has(name)) broken.Reject(name, "there is no such construct");
    }
    for (const std::string& name : NamesIn(constructs, &construct_names))
      sort.constructs.push_back({name, Text(constructs, name), Text(broken, name)});
    for (const std::string& name : NamesIn(contexts, &context_names))
      sort.contexts.push_back({name, ReadTemplate(contexts, name)});
  }
  return sorts;
}

Selector SelectorAt(const Table& table, std::string_view key) {
  const Strings entries = table.List(key);
  return table.Within(key, [&] { return Selector(entries); });
}

Substitution ReadSubstitution(const std::string& name, const Table& table, const Strings& sorts) {
  table.AllowOnly({"on", "nodes", "matches", "texts", "forms", "bodies", "inserts", "keywords"});
  Substitution one{name,
                   table.List("on"),
                   SelectorAt(table, "nodes"),
                   table.ReadRegex("matches"),
                   table.List("texts"),
                   table.List("inserts"),
                   table.Bool("keywords")};
  if (!table.Has("on") && !table.Has("nodes"))
    table.Reject("on", "say where, with `on` or `nodes`");
  Strings places = {"file", "statement", "item", "token"};
  places.insert(places.end(), sorts.begin(), sorts.end());
  for (const std::string& place : one.on) {
    if (!Contains(places, place))
      table.Reject("on", fmt::format("there is no place '{}'; expected some of {}", place,
                                     Join(places, ", ")));
  }
  for (const std::string& form : table.List("forms")) {
    if (!HasText(form, "{body}")) table.Reject("forms", "expected texts with {body} in them");
    for (const std::string& body : table.List("bodies"))
      one.texts.push_back(ReplaceAll(form, "{body}", body));
  }
  return one;
}

}  // namespace

bool IsPlainName(std::string_view name) {
  static const Regex kName("^[a-z0-9_-]+$");
  return kName.Finds(name);
}

std::string Template::Fill(std::string_view text) const {
  const size_t line = LineStart(before, before.size());
  std::string indent(Indentation(before, before.size()));
  indent.resize(before.size() - line, ' ');
  return before + Indented(text, indent) + after;
}

std::string Shape::At(uint32_t size) const {
  const auto numbered = [](std::string_view text, size_t number) {
    return ReplaceAll(text, "{n}", std::to_string(number));
  };
  std::string text = wraps.empty() ? "" : core;
  for (size_t level = 0; level < size; ++level) {
    if (wraps.empty()) text += numbered(core, level);
    for (const Template& wrap : wraps) {
      // Only a hole at the start of a line asks for indentation.
      const Template one{numbered(wrap.before, level), numbered(wrap.after, level)};
      const std::string_view line =
          std::string_view(one.before).substr(LineStart(one.before, one.before.size()));
      text = Trim(line).empty() ? one.Fill(text) : one.before + text + one.after;
    }
  }
  return program.Fill(text);
}

Vocabulary Vocabulary::Read(const Table& own, const std::vector<Table>& bases) {
  MergedTable table;
  table.Extend(own);
  for (const Table& base : bases) table.Extend(base);
  table.AllowOnly({"extends", "random", "matrix", "nesting", "size", "once", "packs", "parens",
                   "literals", "names", "optional"});
  Vocabulary vocabulary{.matrix = ReadMatrix(table.Merged("matrix"))};
  for (const char* lane : {"parens", "literals", "names", "optional"}) {
    const MergedTable groups = table.Merged(lane);
    for (const std::string& name : NamesIn(groups))
      vocabulary.substitutions[lane].push_back(
          ReadSubstitution(name, groups.Merged(name), table.Merged("matrix").Keys()));
  }
  table.Merged("packs").AllowOnly({"alone"});
  vocabulary.alone = SelectorAt(table.Merged("packs"), "alone");
  const MergedTable random = table.Merged("random");
  random.AllowOnly({"prelude", "tokens"});
  if (random.Has("prelude")) vocabulary.prelude = Text(random, "prelude");
  const Table tokens = random.Merged("tokens");
  for (const std::string& name : tokens.Keys()) vocabulary.tokens[name] = tokens.String(name);

  for (const std::string& name : NamesIn(table.Merged("nesting"))) {
    const Table shape = table.Merged("nesting").Merged(name);
    shape.AllowOnly({"in", "wrap", "core"});
    vocabulary.nesting.push_back(
        {name, ReadTemplate(shape, "in"), {ReadTemplate(shape, "wrap")}, Text(shape, "core")});
  }
  for (const std::string& name : NamesIn(table.Merged("size"))) {
    const Table shape = table.Merged("size").Merged(name);
    shape.AllowOnly({"in", "repeat"});
    shape.RequiredString("repeat");
    vocabulary.size.push_back({name, ReadTemplate(shape, "in"), {}, Text(shape, "repeat")});
  }
  const Table once = table.Merged("once");
  for (const std::string& name : NamesIn(once)) vocabulary.once[name] = Text(once, name);
  return vocabulary;
}

}  // namespace fuzzd
