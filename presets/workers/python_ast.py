"""Validates Python, and answers with a digest of its meaning."""

import ast
import hashlib
import warnings

from protocol import serve

NO_STAR = (ast.Expr, ast.Assign, ast.AugAssign, ast.AnnAssign, ast.Return, ast.Yield, ast.For,
           ast.AsyncFor, ast.comprehension, ast.withitem)


def parse(source: bytes) -> ast.AST:
    """Also refuses what Python leaves to its compiler, though no context could make it legal."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.Starred) and isinstance(node, NO_STAR):
                raise SyntaxError("a starred expression stands alone")
            if isinstance(child, ast.JoinedStr) and isinstance(node, ast.pattern):
                raise SyntaxError("a pattern holds an f-string")
    return tree


class Meaning(ast.NodeTransformer):
    """Erases what formatters change in the tree on purpose."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        if isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            node.value.value = " ".join(node.value.value.split())  # A docstring.
        return self.generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        node.kind = None
        return node

    def visit_Delete(self, node: ast.Delete) -> ast.AST:
        while len(node.targets) == 1 and isinstance(node.targets[0], ast.Tuple):
            node.targets = node.targets[0].elts
        return self.generic_visit(node)


def answer(source: bytes) -> tuple[str, bytes]:
    try:
        meaning = ast.dump(Meaning().visit(parse(source)))
    except (SyntaxError, ValueError, RecursionError) as error:
        return "error", f"{type(error).__name__}: {error}".encode(errors="replace")
    return "ok", hashlib.sha256(meaning.encode()).hexdigest().encode()


warnings.simplefilter("ignore")
serve(answer)
