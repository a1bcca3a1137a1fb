"""Print pip constraints that hold each of the package's requirements at its lower bound."""

import re
from pathlib import Path

if __name__ == "__main__":
    project = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
    for name, bound in re.findall(r'"([\w-]+)(?:\[[\w,]+\])?>=([\d.]+)', project):
        if name != "hatchling":
            print(f"{name}=={bound}")
    print("ipython==7.34.0")  # Colab's
