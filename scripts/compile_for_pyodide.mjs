// Runs compile_for_pyodide.py in the Pyodide that build_maker.py has put in a folder, with that folder as /build.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${folder}/package/pyodide.mjs`).href);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message); // or Node would print the whole of Pyodide's one line of source
  process.exitCode = 1;
}
