// RapidCheck is slow to compile, so the generators' properties share one file.
#include <set>

#include "generators/base/edit.h"
#include "generators/base/hash.h"
#include "generators/probe/pack.h"
#include "service/target/languages.h"
#include "tests/generators/support.h"
#include "tests/property.h"

namespace fuzzd {
namespace {

size_t Below(size_t limit) { return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, limit)); }

template <typename Range>
const auto& OneOf(const Range& items) {
  return items[Below(items.size())];
}

std::string TextFrom(const Strings& pieces) {
  std::string text;
  for (size_t left = Below(6); left > 0; --left) text += OneOf(pieces);
  return text;
}

std::string AnyText() { return TextFrom({"a", " ", "\n", "\r\n", "é", "語", "😀"}); }

// A text, and two sets of edits that keep clear of each other.
struct EditedText {
  EditedText() {
    for (size_t left = Below(8); left > 0; --left) {
      const std::string kept = "é" + AnyText();
      const std::string before = AnyText();
      const std::string after = AnyText();
      text += kept;
      (Below(2) == 0 ? ours : theirs)
          .push_back({SpanOf(text.size(), text.size() + before.size()), after});
      text += before;
      edited += kept + after;
    }
    all = ours;
    all.insert(all.end(), theirs.begin(), theirs.end());
    SortEdits(all);
  }

  std::string text;
  std::string edited;  // By all the edits.
  Edits ours;
  Edits theirs;
  Edits all;
};

// A bundled seed, moved along by non-ASCII text so that bytes and characters differ.
Subject AnySubject() {
  const std::string language = OneOf(LanguagesWithComments());
  const CommentSyntax& syntax = LoadLanguage(language).profile().comments;
  const std::string comment = syntax.line.empty()
                                  ? syntax.block_open + " é語😀 " + syntax.block_close + "\n"
                                  : syntax.line + " é語😀\n";
  return {language, comment + OneOf(BundledSeeds(language)).text};
}

TEST(EditProperty, SpliceReplacesExactlyTheSpansAndInvertUndoesIt) {
  ExpectProperty([] {
    const EditedText sample;
    RC_ASSERT(AreDisjoint(sample.all));
    RC_ASSERT(Splice(sample.text, sample.all) == sample.edited);
    RC_ASSERT(Splice(sample.edited, Invert(sample.text, sample.all)) == sample.text);
  });
}

TEST(EditProperty, RebasedEditsGiveTheSameTextAsAllAtOnce) {
  ExpectProperty([] {
    const EditedText sample;
    RC_ASSERT(Splice(Splice(sample.text, sample.theirs), Rebase(sample.ours, sample.theirs)) ==
              sample.edited);
  });
}

TEST(LabelProperty, SurvivesPrintingWhateverThePath) {
  ExpectProperty([] {
    Label label{
        .path = "a" + TextFrom({"/", " ", "[", "]", "@", "~", ",", "1", "é", "\xFF", "\n",
                                "~0123abcd", "[block]@7"}),
        .kind = OneOf(Strings{"corpus", "blockx2", "pair:block+line", "pack:ws:tab/line-own"})};
    // A path that ends like a hash needs the full form.
    if (Below(2) == 0 || label.path.ends_with("~0123abcd")) {
      label.hash = Sha256(AnyText()).substr(0, kLabelHashDigits);
    }
    for (size_t left = 1 + Below(3); left > 0; --left) {
      label.offsets.push_back(*rc::gen::arbitrary<ByteOffset>());
    }
    RC_ASSERT(Label::Parse(label.ToString()) == label);
  });
}

TEST(LabelProperty, FindsTheProbeThatItNamesInEveryLane) {
  ExpectProperty(
      [] {
        const Subject subject = AnySubject();
        for (const auto& [lane, make] : kGenerators) {
          const auto generator = make(subject.seed, subject.options);
          RC_ASSERT(generator->size() > 0U);
          for (int draw = 0; draw < 10; ++draw) {
            const Sites sites = generator->At(Below(generator->size()));
            RC_ASSERT(subject.Find(NameProbe(subject.seed, sites).Suffix()) == sites);
            RC_ASSERT(IsUtf8(subject.Input(sites)));
          }
        }
      },
      40);
}

TEST(PackProperty, HoldsEachProbeOnceAndSharesNoUnit) {
  ExpectProperty(
      [] {
        const Subject subject = AnySubject();
        const std::vector<Sites> probes =
            subject.Probes(std::next(kGenerators.begin(), Below(kGenerators.size()))->first);
        Pack members;
        for (size_t at = Below(probes.size()); at < probes.size() && members.size() < 300; ++at) {
          members.push_back(at);
        }
        Pack packed;
        for (const Pack& pack : MakePacks(subject.seed, probes, members)) {
          std::set<uint32_t> taken;
          for (const uint32_t member : pack) {
            std::set<uint32_t> units;
            for (const Site& site : probes[member]) {
              units.insert(UnitOf(subject.seed, site));
              RC_ASSERT(pack.size() == 1U || site.recipe->MayBePacked());
            }
            for (const uint32_t unit : units) RC_ASSERT(taken.insert(unit).second);
            packed.push_back(member);
          }
          const Sites sites = Combine(probes, pack);
          RC_ASSERT(AreDisjoint(Render(subject.seed, sites)));
          RC_ASSERT(subject.Find(NameProbe(subject.seed, sites).Suffix()) == sites);
        }
        std::ranges::sort(packed);
        RC_ASSERT(packed == members);
      },
      40);
}

TEST(PackProperty, BlocksEndAtTheSamePlaceFromAnyStart) {
  ExpectProperty([] {
    const Seed seed(LoadLanguage("c"), Join(Strings(Below(300), "int a;"), "\n"));
    const uint64_t size = 1 + Below(30'000);
    const uint64_t start = Below(size);
    uint64_t end = 0;
    while (end <= start) {
      RC_ASSERT(BlockEnd(seed, end, size) > end);
      end = BlockEnd(seed, end, size);
    }
    RC_ASSERT(end <= size);
    RC_ASSERT(BlockEnd(seed, start, size) == end);
  });
}

}  // namespace
}  // namespace fuzzd
