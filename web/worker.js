// Python, in a worker of its own. Everything that it loads comes from the folder beside this file.
// It starts at once, says how far it has got, and calls functions of ols_lib/exercises/run_in_page.py.

/** @param {string} file */
const beside = (file) => new URL(`python/${file}`, import.meta.url).href;

/** @param {string} file */
async function get(file) {
  const response = await fetch(beside(file));
  if (!response.ok) throw new Error(`${file} did not load`);
  return response;
}

/**
 * Each piece that arrives is reported, so that the page can tell a slow download from a stalled one.
 * @param {string} name
 * @param {Record<string, number>} sizes
 * @returns {Promise<Record<string, ArrayBuffer>>}
 */
async function download(name, sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  /** @param {number} bytes */
  function report(bytes) {
    done += bytes;
    postMessage({ stage: "downloading", words: `Loading ${name}. This happens once a page…`, share: (0.7 * done) / total });
  }
  report(0);
  const files = Object.entries(sizes).map(async ([file, size]) => {
    const counter = new TransformStream({ transform: (piece, onward) => (report(piece.length), onward.enqueue(piece)) });
    const bytes = await new Response((await get(file)).body?.pipeThrough(counter)).arrayBuffer();
    if (bytes.byteLength !== size) throw new Error(`${file} did not arrive whole`);
    return [file, bytes];
  });
  return Object.fromEntries(await Promise.all(files));
}

/** @param {string} name @param {any} python @param {ArrayBuffer[]} archives @param {string} module */
function install(name, python, archives, module) {
  postMessage({ stage: "starting", words: `Starting ${name}…`, share: 0.85 });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
  python.runPython("import importlib; importlib.invalidate_caches()");
  return python.pyimport(module);
}

/** @param {string} file */
function script(file) {
  return import(beside(file)).catch(() => {
    throw new Error(`${file} did not load, or was not served as JavaScript`);
  });
}

async function start() {
  const sizes = await (await get("sizes.json")).json();
  const [files, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download("Python", sizes.python),
    script("pyodide.mjs"),
    script("pyodide.asm.mjs"),
  ]);
  postMessage({ stage: "starting", words: "Starting Python…", share: 0.7 });
  // Pyodide fetches its own files, and waits for ever on one that stalls or has the wrong type. So
  // it is handed those that have just arrived. Only the WebAssembly's type is looked at.
  const realFetch = fetch;
  self.fetch = async (url) => new Response(files[String(url).replace(beside(""), "")], { headers: { "Content-Type": "application/wasm" } });
  const python = await loadPyodide({ indexURL: beside(""), createPyodideModule });
  self.fetch = realFetch;
  const page = install("NumPy", python, [files["numpy.zip"], files["ols_lib.zip"]], "ols_lib.exercises.run_in_page");
  const addSympy = async () => install("sympy", python, Object.values(await download("sympy", sizes.sympy)), "sympy");
  return { page, addSympy };
}

/** @param {unknown} error */
function fail(error) {
  postMessage({ failure: String(error instanceof Error ? error.message : error).slice(0, 200) });
}

const started = start();
started.then(() => postMessage({ stage: "ready" }), fail);

onmessage = async ({ data: { job, given } }) => {
  try {
    const { page, addSympy } = await started;
    const run = () => {
      postMessage({ stage: "running", words: "Running…" });
      return JSON.parse(page[job](...given));
    };
    let result = run();
    // sympy is large, so it is fetched only when some code has looked for it.
    if (result.missing === "sympy") {
      await addSympy();
      result = run();
    }
    postMessage({ result });
  } catch (error) {
    fail(error);
  }
};
