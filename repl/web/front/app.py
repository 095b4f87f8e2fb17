"""The URLs. All of a table's begin with its id, so that a proxy can route by it."""

from __future__ import annotations

from contextlib import suppress

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from repl.web import gallery
from repl.web.front import assets
from repl.web.front.cards import Cards
from repl.web.front.connection import Connection, Greeting
from repl.web.front.guard import Guard
from repl.web.front.lobby import Lobby
from repl.web.workers import WorkerLostError


def application(lobby: Lobby, cards: Cards) -> ASGIApp:
    fonts: dict[str, assets.Asset] = {}

    async def static(request: Request) -> Response:
        return assets.response(
            request, assets.static(request.path_params.get("name", "index.html"))
        )

    async def strings(request: Request) -> Response:
        return assets.response(request, assets.strings(request.path_params["code"]))

    async def font(request: Request) -> Response:
        name = request.path_params["name"]
        with suppress(WorkerLostError):
            if name not in fonts and (asset := await lobby.call("fonts", assets.font, name)):
                fonts[name] = asset
        return assets.response(request, fonts.get(name), is_lasting=True)

    async def cover(request: Request) -> Response:
        asset = await lobby.covers.get(request.path_params["key"])
        return assets.response(request, asset, is_lasting=True)

    async def card_file(request: Request, key: tuple[str, str]) -> Response:
        asset = await cards.get(**request.path_params, key=key)
        return assets.response(request, asset, is_lasting=True)

    async def catalogue(request: Request) -> Response:
        return await card_file(request, gallery.CATALOGUE)

    async def picture(request: Request) -> Response:
        wanted = request.query_params
        return await card_file(request, (wanted.get("side") or "front", wanted.get("name", "")))

    async def lobby_socket(socket: WebSocket) -> None:
        await Connection(socket).run(lobby.serve)

    async def table_socket(socket: WebSocket) -> None:
        async def serve(connection: Connection, greeting: Greeting) -> None:
            table = socket.path_params["table"]
            await lobby.tables.serve(table, connection, lobby.redeem(connection, greeting))

        await Connection(socket).run(serve)

    routes = [
        Route("/", static),
        Route("/static/{name:path}", static),
        Route("/strings/{code}.json", strings),
        Route("/fonts/{name}.ttf", font),
        Route("/covers/{key}.svg", cover),
        Route("/t/{table}/cards/{looks}/{code}/index.json", catalogue),
        Route("/t/{table}/cards/{looks}/{code}/picture.svg", picture),
        WebSocketRoute("/ws", lobby_socket),
        WebSocketRoute("/t/{table}/ws", table_socket),
    ]
    return Guard(Starlette(routes=routes), lobby.site.url)
