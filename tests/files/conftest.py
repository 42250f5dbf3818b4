import pytest

from react_kit.files import FileError
from react_kit.files.pages import read_pages


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def pages(save):
    return lambda name, content: read_pages(save(name, content))[0]


@pytest.fixture
def report(save):
    return lambda name, content: read_pages(save(name, content))[1][0]


@pytest.fixture
def refusal(pages):
    """The message for a file that must be refused. It always names the file."""

    def refusal(name, content):
        with pytest.raises(FileError) as caught:
            pages(name, content)
        assert name in str(caught.value)
        return str(caught.value)

    return refusal
