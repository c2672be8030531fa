#!/usr/bin/env python3
"""Imports in several layouts."""
from __future__ import (annotations, division)
import os
import os.path as osp, sys
import xml . dom
from . import sibling
from .. base import (Base)
from ...pkg.mod import one as first, two
from math import *
from shapes import (circle, square,)
from streams import create_reader, create_writer, create_transformer, create_duplex_pair
from colors import (
    red,  # the default
    green as lime,
    blue
)
from units import (metre,
                   second)
from sizes import small, \
    large

__all__ = ["first",
           "two"]
