import com.sun.tools.javac.file.JavacFileManager;
import com.sun.tools.javac.parser.ScannerFactory;
import com.sun.tools.javac.parser.Tokens.Token;
import com.sun.tools.javac.parser.Tokens.TokenKind;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.*;

/**
 * Respells the syntax of Java 18 to 25 in that of Java 17, so that an old javac can check and
 * compare it. The result is only ever parsed, and different programs stay different.
 *
 *   case P(int a, _) when b    case new P($binding$((int a) -> 0), $unnamed$), $when$, b
 *   a instanceof P()           a >= $instanceof$(new P())
 *   import module a;           import $module$.a;
 *   void main() {}             class $Compact$ { void main() {} }
 */
class Lowering {
  static final int RELEASE = 25;
  static final String COMPACT_CLASS = "$Compact$";

  private static final Set<String> PRIMITIVES =
      Set.of("boolean", "byte", "char", "double", "float", "int", "long", "short");
  private static final Set<String> IN_TYPE_ARGUMENTS =
      Set.of(",", ".", "?", "[", "]", "extends", "super");
  private static final Set<String> MODIFIERS = Set.of(
      "public", "protected", "private", "abstract", "static", "final", "strictfp", "sealed", "non",
      "-");
  private static final Set<String> AFTER_UNNAMED = Set.of("=", ",", ")", ":", "->");
  private static final int NONE = -1;

  private final String source;
  private final List<Token> tokens = new ArrayList<>();
  /** By the index of a token, what is written in its place. */
  private final Map<Integer, String> respelled = new HashMap<>();

  static String of(String source) {
    return new Lowering(source).lower();
  }

  private Lowering(String source) {
    this.source = source;
    var context = new Context();
    context.put(Log.errKey, new PrintWriter(Writer.nullWriter())); // The parser will say it again.
    JavacFileManager.preRegister(context);
    var scanner = ScannerFactory.instance(context).newScanner(source, false);
    do {
      scanner.nextToken();
      tokens.add(scanner.token());
    } while (scanner.token().kind != TokenKind.EOF && scanner.token().kind != TokenKind.ERROR);
  }

  private String lower() {
    if (kind(tokens.size()) == TokenKind.ERROR) return source;
    for (int at = 0; at < tokens.size(); at++) {
      switch (kind(at)) {
        case CASE -> lowerLabels(at + 1);
        case INSTANCEOF -> lowerTest(at);
        case IMPORT -> {
          if (is(at + 1, "module") && isName(at + 2)) respelled.put(at + 1, "$module$.");
        }
        case UNDERSCORE -> {
          if (!respelled.containsKey(at) && declares(at)) respelled.put(at, "$unnamed$");
        }
        default -> {}
      }
    }
    wrapCompactFile();
    var text = new StringBuilder();
    int copied = 0;
    for (int at : new TreeSet<>(respelled.keySet())) {
      text.append(source, copied, tokens.get(at).pos).append(respelled.get(at));
      copied = tokens.get(at).endPos;
    }
    return text.append(source, Math.min(copied, source.length()), source.length()).toString();
  }

  /** Whether this `_` stands where a variable is declared, and not where one is used. */
  private boolean declares(int at) {
    if (at == 0 || !AFTER_UNNAMED.contains(text(at + 1))) return false;
    if (is(at + 1, "->") || startsType(at - 1) || is(at - 1, "]") || text(at - 1).endsWith(">")) {
      return !is(at - 1, "->") || is(at + 1, "->");
    }
    if (is(at - 1, ",") && is(at + 1, "=")) return true;
    while (is(at + 1, ",")) at += 2;
    return is(at + 1, ")") && is(at + 2, "->");
  }

  private void lowerTest(int keyword) {
    int after = skipType(skipModifiers(keyword + 1));
    if (after == NONE || !is(after, "(") && kind(after) != TokenKind.UNDERSCORE) return;
    int end = lowerPattern(keyword + 1);
    if (end == NONE) return;
    respelled.put(keyword, ">= $instanceof$(");
    append(end - 1, ")");
  }

  private void lowerLabels(int at) {
    if (is(at, "null") && is(at + 1, ",") && is(at + 2, "default")) {
      respelled.put(at + 2, "$default$");
    }
    if (kind(at) == TokenKind.UNDERSCORE) return;
    int end = lowerPattern(at);
    while (end != NONE && is(end, ",")) end = lowerPattern(end + 1);
    if (end != NONE && is(end, "when")) respelled.put(end, ", $when$,");
  }

  /** Returns where the pattern ends, or NONE. */
  private int lowerPattern(int start) {
    if (kind(start) == TokenKind.UNDERSCORE) {
      respelled.put(start, "$unnamed$");
      return start + 1;
    }
    int at = skipType(skipModifiers(start));
    if (at == NONE) return NONE;
    if (isName(at) || kind(at) == TokenKind.UNDERSCORE) {
      if (!isName(at)) respelled.put(at, "$unnamed$");
      prepend(start, "$binding$((");
      append(at, ") -> 0)");
      return at + 1;
    }
    if (!is(at, "(")) return NONE;
    if (is(at + 1, ")")) {
      at++;
    } else {
      do at = lowerPattern(at + 1);
      while (at != NONE && is(at, ","));
    }
    if (at == NONE || !is(at, ")")) return NONE;
    prepend(start, " new ");
    return at + 1;
  }

  /** Returns where the type ends, or NONE. The parser checks what is within it. */
  private int skipType(int at) {
    for (;; at++) {
      at = skipAnnotations(at);
      if (!startsType(at++)) return NONE;
      if (is(at, "<") && (at = skipTypeArguments(at)) == NONE) return NONE;
      if (!is(at, ".")) break;
    }
    while (is(skipAnnotations(at), "[") && is(skipAnnotations(at) + 1, "]")) {
      at = skipAnnotations(at) + 2;
    }
    return at;
  }

  private int skipTypeArguments(int at) {
    int depth = 0;
    do {
      at = skipAnnotations(at);
      if (is(at, "<")) {
        depth++;
      } else if (text(at).matches(">+")) {
        depth -= text(at).length();
      } else if (!startsType(at) && !IN_TYPE_ARGUMENTS.contains(text(at))) {
        return NONE;
      }
      at++;
    } while (depth > 0);
    return depth == 0 ? at : NONE;
  }

  private int skipModifiers(int at) {
    at = skipAnnotations(at);
    return is(at, "final") ? skipAnnotations(at + 1) : at;
  }

  private int skipAnnotations(int at) {
    while (is(at, "@") && !is(at + 1, "interface")) {
      do at += 2;
      while (is(at, "."));
      if (is(at, "(")) at = skipBrackets(at);
    }
    return at;
  }

  private int skipBrackets(int at) {
    int depth = 0;
    do {
      if (is(at, "(") || is(at, "{")) depth++;
      if (is(at, ")") || is(at, "}")) depth--;
    } while (++at < tokens.size() && depth > 0);
    return at;
  }

  /** A file is compact if something at its top is neither an import nor a type. */
  private void wrapCompactFile() {
    int last = tokens.size() - 1;
    int first = 0;
    while (is(first, "import")) {
      while (first < last && !is(first, ";")) first++;
      first++;
    }
    boolean compact = false;
    for (int at = first; at < last && !compact;) {
      if (is(at, ";") || MODIFIERS.contains(text(at))) {
        at++;
      } else if (skipAnnotations(at) > at) {
        at = skipAnnotations(at);
      } else if (is(at, "class") || is(at, "interface") || is(at, "enum") || is(at, "@")
                 || is(at, "record") && isName(at + 1)) {
        while (at < last && !is(at, "{")) at = is(at, "(") ? skipBrackets(at) : at + 1;
        at = skipBrackets(at);
      } else if (is(at, "package") || is(at, "module") || is(at, "open")) {
        return;
      } else {
        compact = true;
      }
    }
    if (!compact || !isBalanced()) return;
    prepend(first, "class " + COMPACT_CLASS + " { ");
    append(last - 1, " }");
  }

  /** Otherwise a stray brace would close the class that is put around a compact file. */
  private boolean isBalanced() {
    int depth = 0;
    for (int at = 0; at < tokens.size() && depth >= 0; at++) {
      depth += is(at, "{") ? 1 : is(at, "}") ? -1 : 0;
    }
    return depth == 0;
  }

  private void prepend(int at, String text) {
    respelled.put(at, text + written(at));
  }

  private void append(int at, String text) {
    respelled.put(at, written(at) + text);
  }

  private String written(int at) {
    return respelled.getOrDefault(at, source.substring(token(at).pos, token(at).endPos));
  }

  private Token token(int at) {
    return tokens.get(Math.min(at, tokens.size() - 1));
  }

  private TokenKind kind(int at) {
    return token(at).kind;
  }

  private boolean isName(int at) {
    return kind(at) == TokenKind.IDENTIFIER;
  }

  private boolean startsType(int at) {
    return isName(at) || PRIMITIVES.contains(text(at));
  }

  /** A name, keyword or operator, with any Unicode escapes read; otherwise nothing. */
  private String text(int at) {
    return isName(at) ? token(at).name().toString() : Objects.toString(kind(at).name, "");
  }

  private boolean is(int at, String text) {
    return text(at).equals(text);
  }
}
