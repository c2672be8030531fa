// Validates Java with javac's parser, and answers with a digest of its meaning. start.sh runs it.

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.*;
import javax.tools.*;

public class JavaTree {
  private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
  private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, UTF_8);
  private static final List<String> OPTIONS = List.of("-proc:none", "-XDallowStringFolding=false");
  private static final boolean KNOWS_ALL = Runtime.version().feature() >= Lowering.RELEASE;
  private static final long STACK_BYTES = 64 << 20;

  private static class Refusal extends Exception {
    Refusal(String why) {
      super(why, null, false, false);
    }
  }

  private static CompilationUnitTree parse(String source) throws IOException, Refusal {
    var file = new SimpleJavaFileObject(URI.create("text:/A.java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreErrors) {
        return source;
      }
    };
    var problems = new DiagnosticCollector<JavaFileObject>();
    var task = (JavacTask) COMPILER.getTask(null, FILES, problems, OPTIONS, null, List.of(file));
    CompilationUnitTree unit = task.parse().iterator().next();
    for (var problem : problems.getDiagnostics()) {
      if (problem.getKind() != Diagnostic.Kind.ERROR) continue;
      throw new Refusal("line " + problem.getLineNumber() + ": " + problem.getMessage(Locale.ROOT));
    }
    return unit;
  }

  /** The parser leaves most of the rules for the members of a compact file to a later stage. */
  private static void checkCompact(CompilationUnitTree unit, List<? extends Tree> members)
      throws Refusal {
    boolean hasMain = false;
    for (Tree member : members) {
      if (member instanceof BlockTree) throw new Refusal("an initializer is outside a class");
      hasMain |= member instanceof MethodTree method && method.getName().contentEquals("main");
    }
    if (!hasMain || unit.getPackage() != null) {
      throw new Refusal("a compact file must have a main method, and no package");
    }
  }

  private static String digest(String source) throws IOException, Refusal {
    CompilationUnitTree unit = parse(source);
    List<? extends Tree> members = unit.getTypeDecls();
    if (members.stream().anyMatch(m -> m instanceof MethodTree || m instanceof VariableTree)) {
      checkCompact(unit, members);
    } else if (members.size() == 1 && members.get(0) instanceof ClassTree type
               && Meaning.isImplicit(type)) {
      checkCompact(unit, type.getMembers());
    }
    return Meaning.digest(unit, source);
  }

  private static String digestOfAnyRelease(String source) throws IOException, Refusal {
    try {
      return digest(source);
    } catch (Refusal refusal) {
      if (KNOWS_ALL) throw refusal;
      String lowered = Lowering.of(source);
      if (lowered.equals(source)) throw refusal;
      return "lowered " + digest(lowered);
    }
  }

  private static String decode(byte[] source) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(source)).toString();
    } catch (CharacterCodingException error) {
      return new String(source, ISO_8859_1); // Different bytes stay different.
    }
  }

  private static void send(String word, String text) {
    byte[] body = text.getBytes(UTF_8);
    System.out.print(word + " " + body.length + "\n");
    System.out.writeBytes(body);
    System.out.flush();
  }

  private static void answer(byte[] source) throws IOException {
    try {
      send("ok", digestOfAnyRelease(decode(source)));
    } catch (Refusal refusal) {
      send("error", refusal.getMessage());
    } catch (RuntimeException | AssertionError | StackOverflowError error) {
      send("error", "javac gave up: " + error);
    }
  }

  private static void serve() {
    send("ready", "");
    var header = new StringBuilder();
    try {
      for (int next; (next = System.in.read()) >= 0;) {
        if (next != '\n') {
          header.append((char) next);
          continue;
        }
        int length = Integer.parseInt(header.substring("format ".length()));
        header.setLength(0);
        answer(System.in.readNBytes(length));
      }
    } catch (IOException error) {
      throw new java.io.UncheckedIOException(error);
    }
  }

  public static void main(String[] args) {
    new Thread(null, JavaTree::serve, "parser", STACK_BYTES).start();
  }
}
