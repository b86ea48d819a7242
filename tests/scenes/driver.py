"""Operates a lesson without a browser."""

from uuid import uuid4

from core.framework.events import Drag, FileUploaded, SetValue
from core.framework.params import apply_params, serialise_state
from core.rendering.context import RenderContext
from core.runtime import Context, Runtime
from core.runtime.jobs import run_blocking
from core.runtime.sessions import Session, Upload


def store_upload(runtime, name, data):
    upload = Upload(uuid4().hex, name, len(data))
    runtime.sessions.add_upload(Session(), upload.id, data)
    return upload


class LessonDriver:
    """One state of a lesson. Each event returns a new driver, which shares the runtime."""

    def __init__(self, lesson, runtime=None, /, **params):
        self.lesson, self.runtime = lesson, runtime or Runtime()
        self.state = apply_params(lesson.state_type(), params)

    def call(self, function, *arguments):
        """Return `function(state, *arguments, context)`, waiting for any job that it needs."""
        context = Context(self.runtime)
        with self.runtime.cache.activate():
            return run_blocking(lambda: function(self.state, *arguments, context))

    def send_event(self, event):
        """The new state passes through its URL parameters, as it does between frames."""
        state = self.call(self.lesson.handle_event, event)
        return LessonDriver(self.lesson, self.runtime, **serialise_state(state))

    def set_value(self, name, value, index=0):
        return self.send_event(SetValue(name=name, value=value, index=index))

    def drag_handle(self, name, x, y, snap_radius=0.0, index=0):
        event = Drag(name=name, index=index, position=(x, y), snap_radius=snap_radius, grid_step=0.5)
        return self.send_event(event)

    def upload_file(self, name, data):
        return self.send_event(FileUploaded(upload=store_upload(self.runtime, name, data)))

    def download_file(self, name):
        return self.call(self.lesson.downloads[name])

    @property
    def scene(self):
        return self.call(self.lesson.build_scene)

    @property
    def html(self):
        scene = self.scene
        return RenderContext(sizes={"maps": (950, 520)}).render_all([*scene.panels, *scene.controls, *scene.below])

    @property
    def results(self):
        return dict(self.call(self.lesson.export_results))

    @property
    def derivation(self):
        return self.call(self.lesson.build_derivation)

    @property
    def latex(self):
        return "\n".join(step.latex for step in self.derivation.steps)

    def run_numpy_source(self):
        """Return the variables that the derivation's NumPy source defines."""
        variables = {}
        exec(self.derivation.numpy_source, variables)  # noqa: S102
        return variables
