// Bundles scripts for esbuild.py: one line of JSON in, one line out.
// esbuild runs as wasm, so it needs no permission beyond reading the packages.
import { posix } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @type {import("esbuild-wasm")} */
const esbuild = await import(pathToFileURL("node_modules/esbuild-wasm/esm/browser.js").href);
const wasmModule = await WebAssembly.compile(Deno.readFileSync("node_modules/esbuild-wasm/esbuild.wasm"));
await esbuild.initialize({ wasmModule, worker: false });

/** The code of an npm package. Each of ours is a single file. @param {string} name */
function packageCode(name) {
  const { module, main } = JSON.parse(Deno.readTextFileSync(`node_modules/${name}/package.json`));
  return Deno.readTextFileSync(`node_modules/${name}/${module ?? main}`);
}

/** As wasm, esbuild has no files of its own. @param {Record<string, string>} sources @returns {import("esbuild-wasm").Plugin} */
const files = (sources) => ({
  name: "files",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path: name, importer }) => {
      const path = name.startsWith(".") ? posix.join(posix.dirname(importer), name) : name;
      return { path, namespace: "files", sideEffects: path in sources };
    });
    build.onLoad({ filter: /./ }, ({ path }) => ({ contents: sources[path] ?? packageCode(path) }));
  },
});

for await (const line of createInterface({ input: process.stdin })) {
  const { entries, sources } = JSON.parse(line), plugins = [files(sources)];
  /** @type {Record<string, string | undefined>} */
  const scripts = {};
  for (const [entry, options] of Object.entries(entries)) {
    const built = await esbuild.build({
      entryPoints: [entry],
      plugins,
      ...options,
      bundle: true,
      minify: true,
      write: false,
    });
    scripts[entry] = built.outputFiles?.[0].text;
  }
  console.log(JSON.stringify(scripts));
}
Deno.exit();
