"""How each event changes the state."""

import math
from dataclasses import replace

from ...errors import InputError
from ...framework import codecs
from ...framework.events import Click, Drag, Event, FileUploaded, RemoveUpload, SetValue, apply_event
from ...framework.params import apply_params
from ...readers.matrix import read_number
from ...runtime import Context
from ...text import _
from .model.source import require_source
from .state import MAX_NINES, ImageUpload, State

SNAPPED_ENERGIES = (0.9, 0.95, 0.99, 0.999)
SNAP_RADIUS, NINES_STEP = 0.08, 0.01  # on the energy slider


def handle_event(state: State, event: Event, context: Context) -> State:
    match event:
        case SetValue(name="k" | "rank", value=text):
            return apply_params(_clear_target(state), {"k": text})
        case SetValue(name="energy", value=text):
            return replace(_clear_target(state), energy=_read_energy(text) if text.strip() else None)
        case SetValue(name="psnr" | "bytes" as name, value=text):
            text = text.strip().lower().removesuffix("db") if name == "psnr" else text
            return apply_params(_clear_target(state) if text else state, {name: text})
        case Drag(name="cut") | Click(name="cut"):
            return replace(_clear_target(state), rank=round(10 ** min(6, max(0, event.free_point[0]))))
        case SetValue(name="nines", value=text):
            nines = codecs.create_number_codec(0, MAX_NINES).read(text)
            # An arrow key moves one step, and must be able to leave a value that the slider snaps to.
            is_step = state.energy is not None and abs(nines - convert_to_nines(state.energy)) < 1.5 * NINES_STEP
            radius = NINES_STEP / 2 if is_step and not context.moving else SNAP_RADIUS
            return replace(_clear_target(state), energy=_convert_to_energy(nines, radius))
        case FileUploaded(upload=upload):
            saved_params = require_source(upload, context).saved_params
            reference = ImageUpload(upload.id, upload.name, upload.size, is_factor_file=bool(saved_params))
            state = replace(_remove_upload(state), upload=reference, sample="")
            if saved_params:
                return apply_params(_clear_target(state), saved_params | {"energy": "1", "view": "compare"})
            return state
        case RemoveUpload():
            return _remove_upload(state)
    return apply_event(state, event)


def convert_to_nines(energy: float) -> float:
    """The position of the energy slider. Only an `energy` of exactly 1 gives its maximum."""
    return MAX_NINES if energy == 1 else min(MAX_NINES - NINES_STEP, round(-math.log10(1 - energy), 2))


def _convert_to_energy(nines: float, snap_radius: float) -> float:
    for energy in SNAPPED_ENERGIES:
        if abs(nines - convert_to_nines(energy)) <= snap_radius:
            return energy
    return 1.0 if nines == MAX_NINES else round(1 - 10**-nines, 3 + math.ceil(nines))


def _read_energy(text: str) -> float:
    """Accept `99.5%`, `99.5` or, as in a URL, `0.995`."""
    number = text.strip().rstrip("%％")
    value = read_number(number)
    if not 0 <= value <= 100:
        raise InputError(_("Give an energy from 0% to 100%, such as 99.5%."))
    return float(value / 100 if value > 1 or number != text.strip() else value)


def _clear_target(state: State) -> State:
    return replace(state, rank=None, energy=None, psnr=None, max_bytes=None)


def _remove_upload(state: State) -> State:
    if state.upload and state.upload.is_factor_file and state.energy == 1:
        state = replace(state, energy=None)  # the factor file set it, not the user
    return replace(state, upload=None, zoom_centre=State().zoom_centre)
