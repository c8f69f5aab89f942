"""What the web table does with requests that its own pages would not send."""

import re
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from examples.web_table.app import LEVELS
from examples.web_table.pages import WORDS

from ..support import A


def request(server, path, form=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def new_table(server, opponent):
    seat = request(server, "/", {"name": "Ann", "opponent": opponent}).headers["location"]
    links = re.findall(r'value="http://[^/]+([^"]+)"', request(server, seat).text)
    return seat, *links


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_sent_many_times_at_once_is_played_once(server, level):
    seat, _ = new_table(server, level)
    before = server.game()
    form = {"choice": str(before.view(A).legal_actions[0]), "step": before.step}
    with ThreadPoolExecutor() as pool:
        statuses = sorted(pool.map(lambda _: request(server, seat, form).status, range(6)))
    assert statuses == [303] + [409] * 5
    assert server.game().to_act is A


def test_bad_requests_change_nothing(server):
    seat, watch = new_table(server, "easy")
    before = server.game()
    legal = {"choice": str(before.view(A).legal_actions[0]), "step": before.step}
    for path, form, status in [
        (watch, legal, 403),
        (watch, {"forfeit": "yes"}, 403),
        ("/table/guess", legal, 404),
        ("/table/guess/board?version=None", None, 404),
        ("/join/guess", {"name": "Eve"}, 404),
        (seat, legal | {"choice": "pass"}, 409),
        (seat, legal | {"choice": "draw:K1"}, 400),
        (seat, legal | {"step": "x"}, 400),
        (seat, {"choice": legal["choice"]}, 400),
        (seat, legal | {"padding": "x" * 5000}, 413),
    ]:
        assert request(server, path, form).status == status, (path, form)
    assert server.game() == before


def test_an_invitation_gives_one_guest_one_seat(server):
    seat, invitation, watch = new_table(server, "friend")
    assert invitation not in request(server, watch).text
    cookie = request(server, invitation).headers["set-cookie"].partition(";")[0]
    visits = [request(server, invitation, form, Cookie=cookie) for form in ({"name": "Bo"},) * 2]
    visits.append(request(server, invitation, Cookie=cookie))
    (link,) = {visit.headers["location"] for visit in visits}
    assert link != seat
    assert request(server, invitation, {"name": "Eve"}).status == 410
    assert "Bo" in request(server, seat).text


def test_every_word_is_in_both_languages():
    assert {tuple(phrase) for phrase in WORDS.values()} == {("en", "de")}
