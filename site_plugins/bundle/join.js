// Takes a source and esbuild's options as one line of JSON, and answers with a minified script.
// esbuild runs as wasm, so it needs no permission beyond reading the packages.
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** @type {import("esbuild-wasm")} */
const esbuild = await import(pathToFileURL("node_modules/esbuild-wasm/esm/browser.js").href);
const wasmModule = await WebAssembly.compile(Deno.readFileSync("node_modules/esbuild-wasm/esbuild.wasm"));
await esbuild.initialize({ wasmModule, worker: false });

/** Each of these packages is a single file. @type {import("esbuild-wasm").Plugin} */
const packages = {
  name: "packages",
  setup(build) {
    build.onResolve({ filter: /./ }, ({ path }) => ({ path, namespace: "npm", sideEffects: false }));
    build.onLoad({ filter: /./ }, ({ path }) => {
      const { module, main } = JSON.parse(Deno.readTextFileSync(`node_modules/${path}/package.json`));
      return { contents: Deno.readTextFileSync(`node_modules/${path}/${module ?? main}`) };
    });
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const [contents, options] = JSON.parse(line);
  const { outputFiles } = await esbuild.build({
    stdin: { contents },
    plugins: [packages],
    ...options,
    minify: true,
    write: false,
  });
  console.log(JSON.stringify(outputFiles?.[0].text));
}
Deno.exit();
