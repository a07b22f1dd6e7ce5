import pytest

from tests.support.browser import PLAIN_HOST


@pytest.fixture(params=["127.0.0.1", PLAIN_HOST], ids=["secure", "plain"])
def device(request, new_phone, server):
    """Opens phones on a secure context, and then on an origin that is not one."""
    return lambda **options: new_phone(base_url=f"http://{request.param}:{server.port}", **options)
