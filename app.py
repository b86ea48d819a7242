"""Eigenlens. Start it with `make run`, `eigenlens` or `streamlit run app.py`."""

from collections.abc import AsyncGenerator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from core.runtime import Runtime
from core.server.middleware import SameOriginMiddleware
from core.server.routes import build_routes
from core.server.shutdown import exit_on_signal
from pages.shared.hosting import get_base_path, list_allowed_hosts
from pages.shared.navigation import show_page

runtime = Runtime()


def main() -> None:
    show_page(runtime)


@asynccontextmanager
async def manage_lifespan(_app: st.App) -> AsyncGenerator[None]:
    exit_on_signal()
    async with runtime.serve():
        yield


app = st.App(
    main,
    lifespan=manage_lifespan,
    routes=build_routes(runtime, get_base_path()),
    middleware=[Middleware(SameOriginMiddleware, hosts=list_allowed_hosts())],
)
