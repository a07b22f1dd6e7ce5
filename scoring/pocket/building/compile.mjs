// node compile.mjs PYODIDE STDLIB FOLDER: compiles FOLDER/sources.zip with Pyodide's own interpreter.
// A source is named KEY/OPTIMIZE/PATH, and its bytecode goes into FOLDER/compiled.zip as KEY.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${indexURL}/pyodide.mjs`));
// Tracebacks keep their lines but not their columns, which would be a fifth of the download.
const pyodide = await loadPyodide({ indexURL, stdLibURL, env: { PYTHONNODEBUGRANGES: "1", PYTHONHASHSEED: "0" } });
pyodide.FS.writeFile("sources.zip", readFileSync(`${folder}/sources.zip`));
pyodide.runPython(`
import importlib.util, marshal, zipfile

with zipfile.ZipFile("sources.zip") as sources, zipfile.ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        key, optimize, path = name.split("/", 2)
        code = compile(sources.read(name), path, "exec", dont_inherit=True, optimize=int(optimize))
        compiled.writestr(key, importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
`);
writeFileSync(`${folder}/compiled.zip`, pyodide.FS.readFile("compiled.zip"));
