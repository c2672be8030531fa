#include "generators/syntax/lexer.h"

#include <algorithm>

#include "generators/base/hash.h"

namespace fuzzd {
namespace {

constexpr std::string_view kDirective = "directive";
constexpr std::string_view kFunctionMacro = "function_macro";
constexpr std::string_view kTerminator = ";";
constexpr size_t kLongestTag = 16;

size_t Index(char c) { return static_cast<unsigned char>(c); }

bool IsOneCharacter(std::string_view content, const StringSyntax& form) {
  constexpr size_t kLongestEscape = 10;
  if (!form.escape.empty() && content.starts_with(form.escape))
    return content.size() <= kLongestEscape;
  return std::ranges::count_if(content, [](char c) { return (Index(c) & 0xC0U) != 0x80; }) == 1;
}

}  // namespace

class Lexer::Pass {
 public:
  Pass(const Lexer& lexer, std::string_view text)
      : lexer_(lexer),
        rules_(lexer.rules_),
        lines_(lexer.profile_.lines),
        comments_(lexer.profile_.comments),
        group_lines_(lexer.profile_.grammar.empty()),
        builder_(text, "file"),
        text_(builder_.text()),
        at_(text.starts_with(kBom) ? kBom.size() : 0) {}

  Tree Run() {
    while (at_ < text_.size()) {
      if (text_[at_] == '\n') {
        EndLine();
        ++at_;
      } else if (IsSpace(text_[at_])) {
        ++at_;
      } else if (const size_t end = ContinuationEnd(at_); end != at_) {
        at_ = end;
      } else if (!lexer_.opens_literal_[Index(text_[at_])] || !(Comment() || String())) {
        if (!HeaderName()) Plain();
      }
    }
    EndLine();
    Digest("");
    if (!closers_.empty()) builder_.MarkError();
    builder_.SetDigest(digest_);
    return std::move(builder_).Finish();
  }

 private:
  bool LooksAt(size_t at, std::string_view what) const {
    return !what.empty() && at < text_.size() && text_[at] == what[0] &&
           text_.substr(at).starts_with(what);
  }

  size_t ContinuationEnd(size_t at) const {
    if (!LooksAt(at, lines_.continuation)) return at;
    const size_t end = text_.find_first_not_of(" \t\r", at + lines_.continuation.size());
    return LooksAt(end, "\n") ? end + 1 : at;
  }

  Span TrimmedTo(size_t end) const {
    while (end > at_ && IsSpace(text_[end - 1])) --end;
    return SpanOf(at_, end);
  }

  bool Comment() {
    size_t end = at_;
    if (LooksAt(at_, comments_.block_open)) {
      end = BlockCommentEnd();
    } else if (LooksAt(at_, comments_.line) ||
               std::ranges::any_of(comments_.other_lines, [this](const std::string& open) {
                 return LooksAt(at_, open);
               })) {
      // Where directives exist, continuations are joined before comments are seen.
      const bool continues = !lines_.directive.empty();
      while (end < text_.size() && text_[end] != '\n') {
        end = std::max(end + 1, continues ? ContinuationEnd(end) : end);
      }
    } else {
      return false;
    }
    const Span span = TrimmedTo(end);
    builder_.Comment(span);
    if (lines_.end_statements && HasNewline(span.In(text_))) EndLine();
    at_ = end;
    return true;
  }

  size_t BlockCommentEnd() {
    int depth = 1;
    for (size_t at = at_ + comments_.block_open.size(); at < text_.size();) {
      if (LooksAt(at, comments_.block_close)) {
        at += comments_.block_close.size();
        if (--depth == 0) return at;
      } else if (comments_.nested && LooksAt(at, comments_.block_open)) {
        at += comments_.block_open.size();
        ++depth;
      } else {
        ++at;
      }
    }
    builder_.MarkError();
    return text_.size();
  }

  bool String() {
    const auto form = std::ranges::find_if(
        rules_.strings, [this](const StringSyntax& s) { return LooksAt(at_, s.open); });
    if (form == rules_.strings.end()) return false;
    size_t end = at_ + form->open.size();
    std::string close = form->close;
    if (!form->tag_end.empty()) {
      const std::string_view rest = text_.substr(end, kLongestTag + form->tag_end.size());
      const size_t length = rest.find(form->tag_end);
      if (length == std::string_view::npos) return false;
      close = ReplaceAll(close, "{tag}", rest.substr(0, length));
      end += length + form->tag_end.size();
    }
    while (end < text_.size() && !LooksAt(end, close) && (form->multiline || text_[end] != '\n')) {
      const size_t escaped = LooksAt(end, form->escape) ? form->escape.size() : 0;
      end = std::max(ContinuationEnd(end), end + escaped + 1);
    }
    if (close == "\n") {
      end = std::min(end, text_.size());
      Emit("string", SpanOf(at_, end - static_cast<size_t>(text_[end - 1] == '\r')), true);
      return true;
    }
    const bool closed = LooksAt(end, close);
    if (form->single &&
        !(closed && IsOneCharacter(SpanOf(at_ + form->open.size(), end).In(text_), *form)))
      return false;
    if (!closed) builder_.MarkError();
    if (closed && LooksAt(end + close.size(), rules_.literal_suffix)) {
      while (end + close.size() < text_.size() && IsWordByte(text_[end + close.size()])) ++end;
    }
    Emit("string",
         closed ? SpanOf(at_, end + close.size()) : TrimmedTo(std::min(end, text_.size())), true);
    return true;
  }

  bool HeaderName() {
    if (directive_tokens_ != 2 || text_[at_] != '<' || !Contains(rules_.header_directives, last_))
      return false;
    const size_t end = text_.find_first_of(">\n", at_);
    if (!LooksAt(end, ">")) return false;
    Emit("header", SpanOf(at_, end + 1), true);
    return true;
  }

  void Operator() {
    const auto& candidates = lexer_.operators_[Index(text_[at_])];
    const auto found =
        std::ranges::find_if(candidates, [this](std::string_view op) { return LooksAt(at_, op); });
    std::string_view token = text_.substr(at_, found == candidates.end() ? 1 : found->size());
    if (rules_.angle_brackets) {
      const bool closes = token.find_first_not_of('>') == std::string_view::npos;
      open_angles_.resize(closers_.size() + 1);
      size_t& open = open_angles_.back();
      if (closes && token.size() <= open) token = token.substr(0, 1);
      if (token == "<") ++open;
      if (token == ">" && open > 0) --open;
      if (token == kTerminator) open = 0;
    }
    Emit(token, SpanOf(at_, at_ + token.size()), false);
  }

  // Whether the byte goes on with a number, as in 1.5, 1., 1'000 and 1e-3.
  bool ExtendsNumber(size_t at) const {
    const char next = at + 1 < text_.size() ? text_[at + 1] : ' ';
    if (text_[at] == '.') return next != '.' && text_[at - 1] != '.';
    if (text_[at] == '\'') return IsWordByte(next);
    const bool is_hex = LooksAt(at_, "0x") || LooksAt(at_, "0X");
    return (text_[at] == '+' || text_[at] == '-') && IsDigit(next) &&
           HasText(is_hex ? "pP" : "eE", text_.substr(at - 1, 1));
  }

  void Plain() {
    size_t end = at_ + 1;
    const bool number =
        IsDigit(text_[at_]) || (text_[at_] == '.' && end < text_.size() && IsDigit(text_[end]));
    if (!number && !IsWordByte(text_[at_])) return Operator();
    while (end < text_.size() &&
           (IsWordByte(text_[end]) ||
            (number ? ExtendsNumber(end) : HasText(rules_.word_signs, text_.substr(end, 1)))))
      ++end;
    // A macro takes parameters only if the parenthesis touches its name.
    if (directive_tokens_ == 2 && last_ == rules_.macro_directive && LooksAt(end, "(")) {
      builder_.Rename(kFunctionMacro);
      Digest("(");
    }
    const std::string_view word = SpanOf(at_, end).In(text_);
    if (Contains(rules_.keywords, word)) return Emit(word, SpanOf(at_, end), false);
    Emit(number ? "number" : "word", SpanOf(at_, end), true);
  }

  void Emit(std::string_view kind, Span span, bool named) {
    const std::string_view token = span.In(text_);
    const bool plain = directive_tokens_ > 0 || !lexer_.opens_bracket_token_[Index(token[0])];
    const bool closes = !plain && !closers_.empty() && token == closers_.back();
    if (closes) {
      CloseLineGroup();
    } else if (group_lines_ && directive_tokens_ == 0 && !builder_.open().layout) {
      builder_.Open("line", true, true);
    }
    if (directive_tokens_ > 0) {
      if (++directive_tokens_ == 2) {
        builder_.Rename(token);
        in_macro_ = token == rules_.macro_directive;
      }
      if (token == lines_.directive && !in_macro_) builder_.MarkError();
    } else if (line_is_empty_ && token == lines_.directive) {
      builder_.Open(kDirective, true);
      directive_tokens_ = 1;
      Digest("\n");
    } else if (token == lines_.directive) {
      builder_.MarkError();
    } else if (!plain && !closes) {
      OpenBracket(token);
    }
    builder_.Token(kind, span, named);
    if (closes) {
      closers_.pop_back();
      builder_.Close();
    }
    Digest(token);
    last_ = token;
    line_is_empty_ = false;
    at_ = span.end;
  }

  void OpenBracket(std::string_view token) {
    for (size_t i = 0; i < rules_.brackets.size(); ++i) {
      const auto& [open, close] = rules_.brackets[i];
      if (token == open) {
        builder_.Open(lexer_.bracket_kinds_[i], true);
        closers_.push_back(close);
        return;
      }
      if (token == close && group_lines_) builder_.MarkError();
    }
  }

  void CloseLineGroup() {
    if (builder_.open().layout) builder_.Close();
  }

  void EndLine() {
    if (directive_tokens_ > 0) {
      builder_.Close();
      directive_tokens_ = 0;
      Digest("\n");
    } else if (lines_.end_statements && !line_is_empty_ && lines_.ForbidsBreakAfter(last_)) {
      Digest(kTerminator);
    }
    CloseLineGroup();
    line_is_empty_ = true;
  }

  // Runs one token behind, so that a separator can be left out when a closing bracket follows.
  void Digest(std::string_view token) {
    const bool closing = token == "}" || ((token == ")" || token == "]") && held_ != kTerminator);
    if (!closing || !Contains(rules_.optional_before_close, held_)) {
      digest_ = Hash64(held_, digest_);
    }
    held_ = token;
  }

  const Lexer& lexer_;
  const LexerRules& rules_;
  const LineRules& lines_;
  const CommentSyntax& comments_;
  const bool group_lines_;
  TreeBuilder builder_;
  const std::string_view text_;
  size_t at_;
  std::vector<std::string_view> closers_;
  std::string_view last_;
  std::string_view held_;
  std::vector<size_t> open_angles_;  // At each depth of brackets.
  int directive_tokens_ = 0;
  bool in_macro_ = false;
  bool line_is_empty_ = true;
  uint64_t digest_ = 0;
};

Lexer::Lexer(const LexerRules& rules, const Profile& profile) : rules_(rules), profile_(profile) {
  const auto mark = [](std::array<bool, 256>& bytes, const std::string& text) {
    if (!text.empty()) bytes[Index(text[0])] = true;
  };
  mark(opens_literal_, profile.comments.line);
  for (const std::string& open : profile.comments.other_lines) mark(opens_literal_, open);
  mark(opens_literal_, profile.comments.block_open);
  for (const StringSyntax& form : rules.strings) mark(opens_literal_, form.open);
  for (const auto& [open, close] : rules.brackets) {
    bracket_kinds_.push_back(open + close);
    mark(opens_bracket_token_, open);
    mark(opens_bracket_token_, close);
  }
  for (const std::string& op : rules.operators) operators_[Index(op[0])].emplace_back(op);
  for (auto& candidates : operators_) {
    std::ranges::sort(candidates, std::greater(), &std::string_view::size);
  }
}

Tree Lexer::Scan(std::string_view text) const { return Pass(*this, text).Run(); }

}  // namespace fuzzd
