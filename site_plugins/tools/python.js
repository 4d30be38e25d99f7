// Runs a Python script in the pinned Pyodide. Arguments: the script, a standard library (or ""),
// then the folders to mount, as /name=path.
import { loadPyodide } from "pyodide";

const [script, library, ...mounts] = Deno.args;
// Column numbers serve only the carets of tracebacks, and are a quarter of the compressed bytecode.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ stdLibURL: library || undefined, env });
for (const mount of mounts) {
  const at = mount.indexOf("=");
  pyodide.mountNodeFS(mount.slice(0, at), mount.slice(at + 1));
}
Deno.exit(pyodide.runPython(Deno.readTextFileSync(script)) ?? 0);
