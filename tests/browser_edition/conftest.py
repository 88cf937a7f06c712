import os
import shutil

import pytest

from tools.site.build import build


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if not shutil.which("node"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Building the site needs Node.js 20 or later.")
    build(folder := tmp_path_factory.mktemp("built") / "site")
    return folder
