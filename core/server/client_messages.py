"""Translated messages that the browser shows without asking the server."""

from ..limits import MAX_BYTES
from ..text import _


def build_client_messages() -> dict[str, str]:
    return {
        "disconnected": _("Eigenlens is not answering. Start it again, and this page will carry on."),
        "linkCopied": _("Link copied."),
        "linkCopiedWithoutUpload": _("Link copied. Your upload is not in it."),
        "copyFailed": _("The browser refused to copy the link: copy it from the address bar."),
        "slideAdded": _("Added as slide {number}."),
        "slideAddedWithoutUpload": _(
            "Added as slide {number}. Your upload is not in it: open that before you present."
        ),
        "caption": _("Caption"),
        "openDeck": _("Open the deck"),
        "uploading": _("Reading the file…"),
        "downloading": _("Making the file…"),
        "transferFailed": _("The file did not get through: try again."),
        "fileTooLarge": describe_size_limit(),
        "textTooLong": _("That text is too long for this field: shorten it."),
        "linkTooLong": _("The link is too long to read, so the opening example is shown."),
        "exportFailed": _("The browser could not save this picture."),
        "invalidSize": _("{field} is “{value}”: give a number from {min} to {max} {unit}, or leave it empty."),
        "untitledPanel": _("Panel {number}"),
        "saveAnimation": _("Save animation"),
        "saveOtherAnimation": _("Save animation: {slider}"),
        "recording": _("Recording the animation…"),
        "cancelRecording": _("Stop recording"),
    }


def describe_size_limit() -> str:
    message = _("The file is over the limit of {limit} MB: choose a smaller one.")
    return message.format(limit=MAX_BYTES // 10**6)
