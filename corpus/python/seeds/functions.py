def nothing(): pass
def stub(
): ...


def add(a, b=0, *rest, key=None, **extra):
    """Add the arguments."""
    return (a + b)

def kinds(a, /, b, *, c,):
    return a, b
def aligned(first,
            second = (1, 2)):
    return ((first), second,)


def copy_tree(source_directory, target_directory, overwrite_existing, follow_links=True):
    '''Copy a tree.

    Existing files are kept unless asked otherwise.
    '''
    global copied, skipped
    depth = 0
    def visit(
        node,  # never None
        *args
    ):
        nonlocal depth
        return (
            node.left and
            node.right
        )
    return
