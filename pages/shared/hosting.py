"""Streamlit's hosting options, which the app's own routes and links follow too."""

import streamlit as st


def get_base_path() -> str:
    """Return `server.baseUrlPath` as a prefix of URL paths: "" or, for example, "/maths/eigenlens"."""
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"/{path}" if path else ""


def list_allowed_hosts() -> list[str]:
    """Return `server.allowedHosts`. As in Streamlit, an empty list allows any host."""
    return [host.strip().lower() for host in st.get_option("server.allowedHosts") if host.strip()] or ["*"]
