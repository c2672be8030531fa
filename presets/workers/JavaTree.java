// Validates Java with javac's parser, and answers with a digest of its meaning. Needs JDK 17.
//   java JavaTree.java

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.*;
import java.net.URI;
import java.security.MessageDigest;
import java.util.*;
import javax.tools.*;

public class JavaTree {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, UTF_8);

  /** Writes a tree out, without parentheses, empty statements and the order of imports. */
  private static class Meaning extends TreeScanner<Void, Void> {
    final StringBuilder text = new StringBuilder();
    final Set<String> imports = new TreeSet<>();

    @Override
    public Void scan(Tree tree, Void unused) {
      if (tree instanceof ParenthesizedTree t) return scan(t.getExpression(), null);
      if (tree instanceof EmptyStatementTree) return null;
      if (tree instanceof ImportTree) {
        imports.add(tree.toString());
      } else if (tree == null) {
        text.append('-');
      } else {
        String detail = String.valueOf(detail(tree));
        text.append('(').append(tree.getKind()).append(detail.length()).append(':').append(detail);
        super.scan(tree, null);
        text.append(')');
      }
      return null;
    }

    @Override
    public Void scan(Iterable<? extends Tree> trees, Void unused) {
      text.append('[');
      super.scan(trees, null);
      text.append(']');
      return null;
    }

    /** What a node holds besides its kind and its children. */
    private static Object detail(Tree tree) {
      if (tree instanceof IdentifierTree t) return t.getName();
      if (tree instanceof MemberSelectTree t) return t.getIdentifier();
      if (tree instanceof MemberReferenceTree t) return t.getName();
      if (tree instanceof LiteralTree t) return t.getValue();
      if (tree instanceof ModifiersTree t) return t.getFlags();
      if (tree instanceof PrimitiveTypeTree t) return t.getPrimitiveTypeKind();
      if (tree instanceof VariableTree t) return t.getName();
      if (tree instanceof MethodTree t) return t.getName();
      if (tree instanceof ClassTree t) return t.getSimpleName();
      if (tree instanceof TypeParameterTree t) return t.getName();
      if (tree instanceof LabeledStatementTree t) return t.getLabel();
      if (tree instanceof BreakTree t) return t.getLabel();
      if (tree instanceof ContinueTree t) return t.getLabel();
      if (tree instanceof BlockTree t) return t.isStatic();
      if (tree instanceof CaseTree t) return t.getCaseKind();
      if (tree instanceof ModuleTree t) return t.getModuleType();
      if (tree instanceof RequiresTree t) return List.of(t.isStatic(), t.isTransitive());
      return "";
    }
  }

  private static void answer(String source) throws Exception {
    var file = new SimpleJavaFileObject(URI.create("text:/A.java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreErrors) {
        return source;
      }
    };
    var problems = new DiagnosticCollector<JavaFileObject>();
    var task = (JavacTask) COMPILER.getTask(null, FILES, problems, List.of("-proc:none"), null,
                                            List.of(file));
    var meaning = new Meaning();
    try {
      meaning.scan(task.parse(), null);
    } catch (IllegalStateException | StackOverflowError error) {
      send("error", error.toString());
      return;
    }
    for (var problem : problems.getDiagnostics()) {
      if (problem.getKind() != Diagnostic.Kind.ERROR) continue;
      send("error", "line " + problem.getLineNumber() + ": " + problem.getMessage(Locale.ROOT));
      return;
    }
    byte[] all = meaning.text.append(meaning.imports).toString().getBytes(UTF_8);
    send("ok", HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(all)));
  }

  private static void send(String word, String text) {
    byte[] body = text.getBytes(UTF_8);
    System.out.print(word + " " + body.length + "\n");
    System.out.writeBytes(body);
    System.out.flush();
  }

  public static void main(String[] args) throws Exception {
    send("ready", "");
    var header = new StringBuilder();
    for (int next; (next = System.in.read()) >= 0;) {
      if (next != '\n') {
        header.append((char) next);
        continue;
      }
      int length = Integer.parseInt(header.substring("format ".length()));
      header.setLength(0);
      answer(new String(System.in.readNBytes(length), UTF_8));
    }
  }
}
