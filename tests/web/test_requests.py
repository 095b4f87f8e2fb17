import re
from pathlib import Path

import repl.web
from repl.web.room import driver, requests  # noqa: F401 (the driver registers the requests)

STATIC = Path(repl.web.__file__).with_name("static")


def test_the_table_knows_every_request_that_its_page_makes():
    scripts = [one for one in STATIC.glob("*/*.js") if one.parent.name not in ("lobby", "vendor")]
    text = "\n".join(one.read_text("utf-8") for one in scripts)
    made = set(re.findall(r'\b(?:ask|act|send)\("([a-z_]+)"', text))
    assert len(made) > 10 and made <= requests._HANDLERS.keys()
