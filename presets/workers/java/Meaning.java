import com.sun.source.tree.*;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.*;

/**
 * Writes a tree out, without parentheses, empty statements in lists, the order of imports and of
 * modifiers, and the places where a string is cut by `+`.
 */
class Meaning extends TreeScanner<Void, Void> {
  private static final long IMPLICIT_CLASS = 1 << 19; // Older releases have no name for the flag.

  private final StringBuilder text = new StringBuilder();
  private final Set<String> imports = new TreeSet<>();
  private final String source;

  private Meaning(String source) {
    this.source = source;
  }

  static String digest(CompilationUnitTree unit, String source) {
    var meaning = new Meaning(source);
    meaning.scan(unit, null);
    // Not encoded, which would lose a lone surrogate.
    String all = meaning.text.append(meaning.imports).toString();
    var bytes = ByteBuffer.allocate(all.length() * Character.BYTES);
    bytes.asCharBuffer().put(all);
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(bytes.array()));
    } catch (NoSuchAlgorithmException error) {
      throw new IllegalStateException(error);
    }
  }

  static boolean isImplicit(ClassTree type) {
    return (flags(type.getModifiers()) & IMPLICIT_CLASS) != 0
        || type.getSimpleName().contentEquals(Lowering.COMPACT_CLASS);
  }

  @Override
  public Void scan(Tree tree, Void unused) {
    tree = bare(tree);
    if (tree == null) {
      text.append('-');
    } else if (tree.getKind() == Tree.Kind.PLUS) {
      writeSum(tree);
    } else if (tree instanceof LiteralTree literal && hasSign(literal)) {
      // The parser takes the minus of `-1` into the literal, but not that of `-(1)`.
      open(Tree.Kind.UNARY_MINUS, "");
      open(literal.getKind(), literal.getValue().toString().replace("-", ""));
      text.append("))");
    } else {
      open(tree.getKind(), detail(tree));
      super.scan(tree, null);
      text.append(')');
    }
    return null;
  }

  @Override
  public Void scan(Iterable<? extends Tree> trees, Void unused) {
    if (trees == null) return scan((Tree) null, null);
    text.append('[');
    for (Tree tree : trees) {
      if (tree instanceof ImportTree) {
        imports.add(tree.toString());
      } else if (!(tree instanceof EmptyStatementTree)) {
        scan(tree, null);
      }
    }
    text.append(']');
    return null;
  }

  @Override
  public Void visitVariable(VariableTree tree, Void unused) {
    scan(tree.getNameExpression(), null); // A receiver's `Outer.this`.
    return super.visitVariable(tree, null);
  }

  private void open(Tree.Kind kind, Object detail) {
    String written = String.valueOf(detail);
    text.append('(').append(kind.ordinal()).append(' ').append(written.length()).append(':');
    text.append(written);
  }

  private boolean hasSign(LiteralTree literal) {
    return source.charAt(((JCTree) literal).getStartPosition()) == '-';
  }

  /** Whatever `a` is, `a + "b" + "c"` is `a + "bc"`. */
  private void writeSum(Tree sum) {
    List<Object> terms = terms(sum);
    if (terms.size() > 1) open(Tree.Kind.PLUS, "");
    for (Object term : terms) {
      if (term instanceof Tree tree) {
        scan(tree, null);
      } else {
        open(Tree.Kind.STRING_LITERAL, term);
        text.append(')');
      }
    }
    if (terms.size() > 1) text.append(')');
  }

  /** The operands of `a + b + c`: a Tree each, but a StringBuilder for each run of strings. */
  private static List<Object> terms(Tree sum) {
    var operands = new ArrayDeque<Tree>();
    for (; sum.getKind() == Tree.Kind.PLUS; sum = bare(((BinaryTree) sum).getLeftOperand())) {
      operands.push(bare(((BinaryTree) sum).getRightOperand()));
    }
    operands.push(sum);
    var terms = new ArrayList<Object>();
    for (Tree operand : operands) {
      String string = stringOf(operand);
      if (string == null) {
        terms.add(operand);
      } else if (!terms.isEmpty() && terms.get(terms.size() - 1) instanceof StringBuilder run) {
        run.append(string);
      } else {
        terms.add(new StringBuilder(string));
      }
    }
    return terms;
  }

  /** The value of a string literal or of a sum of them, and otherwise null. */
  private static String stringOf(Tree tree) {
    if (tree instanceof LiteralTree literal && literal.getValue() instanceof String s) return s;
    if (tree.getKind() != Tree.Kind.PLUS) return null;
    List<Object> terms = terms(tree);
    return terms.size() == 1 ? terms.get(0).toString() : null;
  }

  private static Tree bare(Tree tree) {
    while (tree instanceof ParenthesizedTree t) tree = t.getExpression();
    return tree;
  }

  /** Unlike getFlags, these tell varargs, enum constants and compact constructors. */
  private static long flags(ModifiersTree modifiers) {
    return ((JCTree.JCModifiers) modifiers).flags & ~(long) Flags.DEPRECATED; // From a comment.
  }

  /** What a node holds besides its kind and its children. */
  private static Object detail(Tree tree) {
    if (tree instanceof IdentifierTree t) return t.getName();
    if (tree instanceof MemberSelectTree t) return t.getIdentifier();
    if (tree instanceof MemberReferenceTree t) return t.getName();
    if (tree instanceof LiteralTree t) return t.getValue();
    if (tree instanceof ModifiersTree t) return flags(t);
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
