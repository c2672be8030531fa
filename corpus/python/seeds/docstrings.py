r'''Raw module docstring, with \d.   '''

def blank():
    ""
def spaces():
    """   """
def quoted():
    '''"Starts" and ends with a "quote"'''
def slash():
    """Ends in a backslash\\ """
def untidy():
    """

        Deeper first.
      Shallower.   
	A tab.

    """
def margin():
    """A summary that is just long enough to push its closing quotes over the edge.
    """
def example():
    u"""Adds.

    >>> add( 1,2 )
    3

    ```python
    x = [ 1,2 ]
    ```
    """


    return
def joined(): "one " 'two'
def wrapped():
    ("in brackets")
class Port:

    '''Two
    lines.'''
    depth = 0
    """ After an attribute. """
