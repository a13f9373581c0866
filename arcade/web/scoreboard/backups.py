"""The owner's backup. It is the store, with the settings and their files, but no code or password."""

import asyncio
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from aiohttp import web

from arcade.names import Problem, UserError
from arcade.runtime.door import Door
from arcade.runtime.packing import pack, take_choices, unpack
from arcade.services.preferences import choices_in
from arcade.storage.clearing import restore
from arcade.storage.contents import Contents
from arcade.storage.database import FILE_NAME, Database
from arcade.storage.packed_settings import add_settings, files_in, keys_in
from arcade.storage.store import Store
from arcade.storage.trouble import Damaged, TooNew, Unavailable
from arcade.text.language import say
from arcade.web.messages import answer_to, download, refusal
from arcade.web.room_site import RoomSite

PIECE = 64 * 1024
MB = 1_000_000
SPARE = 20 * MB  # of the card, so that a game which ends meanwhile is still kept


class Backups:
    def __init__(self, door: Door, site: RoomSite) -> None:
        self._site = site
        self._door = door
        self._is_busy = False
        site.for_owner += [web.get("/api/backup", self._download), web.put("/api/backup", self._restore)]

    async def _download(self, request: web.Request) -> web.StreamResponse:
        with self._transit() as copy:
            await answer_to(self._door.query(lambda database: database.copy_to(copy)))
            await asyncio.to_thread(self._pack, copy)
            with copy.open("rb") as file:
                now = self._door.snapshot().kept.calendar.now()
                name = f"arcade-{now.local(now.date):%Y-%m-%d}.db"
                response = await download(request, name, "application/vnd.sqlite3")
                while piece := file.read(PIECE):
                    await response.write(piece)
        return response

    async def _restore(self, request: web.Request) -> web.Response:
        with self._transit() as copy:
            room = max(0, shutil.disk_usage(copy.parent).free - SPARE)
            too_large = UserError(say("That file is too large: the card has room for {n} MB.", n=room // MB))
            if (request.content_length or 0) > room:
                raise too_large
            with copy.open("wb") as file:
                async for piece in request.content.iter_chunked(PIECE):
                    if file.tell() + file.write(piece) > room:
                        raise too_large
            await asyncio.to_thread(_check, copy)

            def take(file: Database, store: Store) -> int:
                return restore(file, copy, store.new_id)

            count = await answer_to(self._door.rewrite(lambda services: take))
            if request.query.get("settings") == "yes":
                await self._site.save(request, lambda: self._unpack(copy))
        return web.json_response({"restored": count})

    def _pack(self, backup: Path) -> None:
        try:
            with self._site.settings.lock:
                add_settings(backup, *pack(self._site.settings))
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    def _unpack(self, backup: Path) -> None:
        """An older backup has only what was chosen on its cabinet."""
        settings = self._site.settings
        try:
            with closing(Database(backup, read_only=True)) as database, settings.lock:
                if (keys := keys_in(database.sql)) is None:
                    take_choices(settings, choices_in(Contents({}, [], database.memory(), True)))
                else:
                    unpack(settings, keys, files_in(database.sql))
        except UserError as error:
            why = say("The scores are restored, but the settings do not suit this cabinet.")
            raise UserError([Problem(why), *error.problems]) from None

    @contextmanager
    def _transit(self) -> Iterator[Path]:
        """The one file for a backup on its way. Its name is among those that erasing a player covers."""
        if self._is_busy:
            raise refusal(web.HTTPConflict, say("Another backup is on its way. Try again in a moment."))
        self._is_busy, copy = True, self._door.state_dir / f"{FILE_NAME}.transit.new"
        try:
            yield copy
        except OSError as error:
            raise Unavailable(str(error)) from error
        finally:
            self._is_busy = False
            with suppress(OSError):
                copy.unlink()


def _check(backup: Path) -> None:
    """Only a sound one reaches the store's worker, which would take its damage for the store's own."""
    try:
        with closing(Database(backup, read_only=True)) as database:
            if not database.version:
                raise Damaged("it is empty")
            database.check(with_indexes=False)  # restoring uses none of its scores' indexes
            if keys_in(database.sql) is not None:
                files_in(database.sql)
    except TooNew:
        raise UserError(say("That backup is from a newer release. Upgrade the arcade first.")) from None
    except (Damaged, sqlite3.Error, UnicodeDecodeError):
        raise UserError(say("That file is not a backup, or it is damaged. Nothing was changed.")) from None
