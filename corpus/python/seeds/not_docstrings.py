def binary(): b" bytes "
def formatted():
    f""" {a} """
def later():
    pass
    """  Second.  """
