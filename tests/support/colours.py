"""How different two colours look."""

import numpy as np

_CONES = [[0.41222, 0.53633, 0.05145], [0.21190, 0.68070, 0.10740], [0.08830, 0.28172, 0.62998]]
_OKLAB = [[0.21045, 0.79362, -0.00407], [1.97800, -2.42859, 0.45059], [0.02590, 0.78277, -0.80868]]

FULL_SIGHT = np.eye(3)
# Machado, Oliveira and Fernandes (2009).
DEUTERANOPIA = np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]])
PROTANOPIA = np.array([[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]])


def difference(one, other, sight=FULL_SIGHT):
    """In Oklab, where black to white is 100, and 2 can just be seen."""
    stored = np.array([list(bytes.fromhex(colour[1:])) for colour in (one, other)]).T / 255
    light = np.where(stored <= 0.04045, stored / 12.92, ((stored + 0.055) / 1.055) ** 2.4)
    return 100 * np.linalg.norm(np.diff(_OKLAB @ np.cbrt(_CONES @ (sight @ light).clip(0))))
