"""The caller's effects as WAV files, for pages and other players."""

import asyncio
from typing import cast, get_args

from aiohttp import web

from boardd.protocol.calls import Effect
from boardd.sound.effects import wav_of


def effect_routes() -> list[web.RouteDef]:
    return [web.get(f"/effects/{{effect:{'|'.join(get_args(Effect))}}}.wav", _effect)]


async def _effect(request: web.Request) -> web.Response:
    wav = await asyncio.to_thread(wav_of, cast(Effect, request.match_info["effect"]))
    return web.Response(body=wav, content_type="audio/wav")
