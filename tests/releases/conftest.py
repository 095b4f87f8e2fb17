import tarfile

import pytest

from tests.releases.corpus import ARCHIVES


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """A folder with each release's archive unpacked in it, under the release's name."""
    top = tmp_path_factory.mktemp("releases")
    for release, path in ARCHIVES.items():
        with tarfile.open(path) as archive:
            archive.extractall(top / release, filter="data")
    return top


@pytest.fixture(params=ARCHIVES)
def release(request, unpacked):
    return unpacked / request.param
