import csv
import io
import json

import numpy as np

from core.rendering.context import RenderContext

TABLE = b"name,a,b,kind\nAl,1,2,x\nBo,,4,x\n\nCy,2,9,y\nDi,6,1,y\nEd,4,4,x\n"


def build_figures(driver):
    """Return the data of each Plotly figure, by panel name."""
    render_context = RenderContext()
    render_context.render_all(driver.scene.panels)
    return {command.name: command.data for command in render_context.paint_commands}


def list_labels(driver, panel="scores"):
    return [label["annotation"]["text"] for label in build_figures(driver)[panel]["labels"]]


def read_download(driver, name):
    return list(csv.reader(io.StringIO(driver.download_file(name).data.decode("utf-8-sig"))))


def read_download_values(driver, name):
    return np.array([row[1:] for row in read_download(driver, name)[1:]], float)


def write_table(matrix, **label_columns):
    """Return a CSV of the text columns, then those of `matrix`, which are named v0, v1 and so on."""
    header = [*label_columns, *(f"v{index}" for index in range(matrix.shape[1]))]
    rows = zip(*label_columns.values(), *matrix.T.tolist(), strict=True)
    return "\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()


def run_notebook(driver):
    """Run the downloaded notebook in the current directory, and return its variables."""
    variables = {}
    for cell in json.loads(driver.download_file("notebook").data)["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), variables)  # noqa: S102
    return variables
