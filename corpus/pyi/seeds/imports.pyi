from __future__ import annotations
import os.path as path
import errno as errno, sys
from . import tools as tools
from ..base import *
from collections.abc import (Awaitable as Awaitable, Callable as Callable, Iterator as Iterator, Mapping)
__all__ = ["tools", "path"]
__all__ += ["errno"]
def __getattr__(name: str) -> Incomplete: ...
