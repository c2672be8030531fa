// Java, by javac's parser. See servers.py for the protocol.

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.io.*;
import java.lang.reflect.Method;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.tools.*;

class Trees {
  static final Map<Class<?>, List<Method>> GETTERS = new HashMap<>();

  static List<Method> getters(Class<?> type) {
    return Arrays.stream(type.getMethods())
        .filter(method -> method.getParameterCount() == 0)
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  static Object show(Object value) throws Exception {
    List<Object> parts = new ArrayList<>();
    if (value instanceof ParenthesizedTree tree) {
      return show(tree.getExpression());
    } else if (value instanceof UnaryTree tree && tree.toString().matches("-\\(+[1-9]\\d*\\)+")) {
      // javac reads -1 as one literal, and -(1) as two nodes.
      return show(tree.toString().replaceAll("[()]", ""));
    } else if (value instanceof LiteralTree tree && tree.toString().matches("-[1-9]\\d*")) {
      return show(tree.toString());
    } else if (value instanceof CompilationUnitTree unit) {
      parts.add(new TreeSet<>(unit.getImports().stream().map(Object::toString).toList()));
      parts.add(show(Arrays.asList(unit.getPackage(), unit.getModule(), unit.getTypeDecls())));
    } else if (value instanceof Tree tree) {
      for (Method getter : GETTERS.computeIfAbsent(tree.getKind().asInterface(), Trees::getters)) {
        parts.add(show(getter.invoke(tree)));
      }
    } else if (value instanceof List<?> list) {
      for (Object item : list) {
        if (!(item instanceof EmptyStatementTree)) parts.add(show(item));
      }
    } else {
      return value instanceof String text ? Arrays.toString(text.toCharArray()) : value;
    }
    return parts;
  }

  static JavaFileObject source(String hex, int index) {
    return new SimpleJavaFileObject(URI.create(index + "/A.java"), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean lenient) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
      }
    };
  }

  public static void main(String[] args) throws Exception {
    var requests = new BufferedReader(new InputStreamReader(System.in));
    var options = List.of("-Xmaxerrs", "1000000", "-proc:none");
    for (String line; (line = requests.readLine()) != null; ) {
      List<JavaFileObject> files = new ArrayList<>();
      for (String hex : line.split(" ", -1)) files.add(source(hex, files.size()));
      Set<URI> refused = new HashSet<>();
      DiagnosticListener<JavaFileObject> listener = problem -> {
        if (problem.getKind() == Diagnostic.Kind.ERROR) refused.add(problem.getSource().toUri());
      };
      var task = (JavacTask)
          ToolProvider.getSystemJavaCompiler().getTask(null, null, listener, options, null, files);
      for (CompilationUnitTree unit : task.parse()) {
        System.out.println(refused.contains(unit.getSourceFile().toUri())
            ? "invalid"
            : UUID.nameUUIDFromBytes(show(unit).toString().getBytes(StandardCharsets.UTF_8)));
      }
    }
  }
}
