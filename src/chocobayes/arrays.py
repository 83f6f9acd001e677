"""Array types shared by the library."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Parameters = dict[str, Floats]
