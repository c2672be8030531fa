"""Validates Python, and answers with a digest of its meaning."""

import ast
import hashlib
import warnings

from protocol import serve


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
        meaning = ast.dump(Meaning().visit(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError) as error:
        return "error", f"{type(error).__name__}: {error}".encode(errors="replace")
    return "ok", hashlib.sha256(meaning.encode()).hexdigest().encode()


warnings.simplefilter("ignore")
serve(answer)
