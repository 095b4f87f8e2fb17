"""What the server keeps on disk, and what it does when that is not as it left it."""

import gzip
import os
from pathlib import Path

import pytest
from PIL import Image

from interpreter import CardwrightError, UsageError, load
from interpreter.referee import Table
from repl.web import gallery, limits, records
from repl.web.messages import Close
from repl.web.site import private_key
from tests.referee.support import take
from tests.table.support import ORCHARD
from tests.web.rooms import Venue


def test_an_open_table_follows_its_game_through_a_terminal(tmp_path):
    venue = Venue(tmp_path, humans=1)
    venue.play("Pick")
    at_terminal = Table.resume(path := venue.room.record.save)
    at_terminal.advance()
    take(at_terminal, "Eat", "Red Apple")
    assert "Ann eats Red Apple." in venue.host.arrive().log
    venue.play("Rest")
    assert venue.room.record.save == path


def test_a_save_that_is_written_over_costs_the_table_nothing(tmp_path):
    venue = Venue(tmp_path, humans=1)
    venue.play("Pick")
    (path := Path(venue.room.record.save)).write_text("a shopping list")
    venue.host.arrive()
    venue.restart()
    assert venue.host.again().log == venue.host.log and path.read_text() == "a shopping list"


def test_a_table_that_was_closed_elsewhere_stays_closed(tmp_path):
    venue = Venue(tmp_path)
    records.remove(venue.site, venue.id)
    venue.host.send("say", text="Anyone there?")
    assert venue.host.closed == Close.NO_TABLE and records.read_all(venue.site) == []


@pytest.mark.parametrize("text", ["", "[]", '{"save": 1, "created": 2}', '{"save": "x"}'])
def test_a_damaged_record_is_no_table(tmp_path, text):
    venue = Venue(tmp_path)
    (venue.site.folder / "tables" / f"{venue.id}.json").write_text(text)
    assert records.read_all(venue.site) == []


def test_at_the_limit_only_a_finished_table_makes_way(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TABLES", 1)
    venue = Venue(tmp_path, humans=1)
    with pytest.raises(UsageError, match="Close one"):
        Venue(tmp_path, site=venue.site)
    venue.finish()
    new = Venue(tmp_path, site=venue.site)
    assert [one.id for one in records.read_all(venue.site)] == [new.id]
    assert Path(venue.room.record.save).exists()


@pytest.mark.skipif(os.name != "posix", reason="it needs file modes")
def test_a_key_that_others_can_read_or_that_is_damaged_is_refused(tmp_path):
    assert private_key(tmp_path) == private_key(tmp_path) != private_key(tmp_path / "other")
    (tmp_path / "key").write_text("short")
    with pytest.raises(CardwrightError, match="damaged"):
        private_key(tmp_path)
    (tmp_path / "key").chmod(0o644)
    with pytest.raises(CardwrightError, match="chmod 600"):
        private_key(tmp_path)


def test_a_packs_pictures_come_from_its_folder_and_never_by_a_saves_word(tmp_path):
    (pack := tmp_path / "figs").mkdir()
    rules = 'pack "Figs" for orchard\nfruit "Fig":\n  text: "Seedy."\n  art: "fig.png"\n'
    (pack / "pack.rules").write_text(rules)
    Image.new("RGB", (20, 20), "purple").save(pack / "fig.png")
    record = Venue(tmp_path, load(ORCHARD, [pack])).room.record

    def face(folders):
        gallery.begin("lane", record.save, folders, "en")
        batches = iter(lambda: gallery.next_batch("lane"), None)
        return gzip.decompress({k: v for one in batches for k, v in one.items()}["front", "Fig"])

    assert b"<image" in face(record.folders) and b"<image" not in face([])
