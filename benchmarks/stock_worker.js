// The rival: Pyodide as its documentation starts it, drawing one view with the same package.
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const sources = fetch("lesson_core.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide();
pyodide.unpackArchive(await sources, "zip");
postMessage(pyodide.runPython(`
from lesson_core.kit.host import handle
handle('{"source": "lesson_core.figures.parameters:parameters_figure", "state": {}}')`));
