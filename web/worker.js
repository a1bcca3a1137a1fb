// Python, in a worker of its own. Everything that it loads comes from the folder beside this file.

/** @param {string} file */
const beside = (file) => new URL(`python/${file}`, import.meta.url).href;

/** Fetch the archives, saying how far that has got. @param {Record<string, number>} sizes */
function download(sizes) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let done = 0;
  return Promise.all(
    Object.keys(sizes).map(async (file) => {
      const response = await fetch(beside(file));
      if (!response.ok || !response.body) throw new Error(`${file} did not load`);
      const counter = new TransformStream({
        transform(chunk, controller) {
          done += chunk.length;
          postMessage({ loading: "Loading Python. This happens once a page…", share: (0.6 * done) / total });
          controller.enqueue(chunk);
        },
      });
      return new Response(response.body.pipeThrough(counter)).arrayBuffer();
    }),
  );
}

async function start() {
  postMessage({ loading: "Loading Python. This happens once a page…", share: 0 });
  const [{ loadPyodide }, sizes] = await Promise.all([import(beside("pyodide.mjs")), (await fetch(beside("archives.json"))).json()]);
  const [archives, python] = await Promise.all([download(sizes), loadPyodide({ indexURL: beside("") })]);
  postMessage({ loading: "Starting NumPy…", share: 0.8 });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) python.unpackArchive(archive, "zip", { extractDir });
  return python.pyimport("ols_lib.exercises.page").attempt;
}

/** @type {ReturnType<typeof start> | undefined} */
let started;

onmessage = async ({ data: { name, text } }) => {
  try {
    const attempt = await (started ??= start());
    postMessage({ running: true });
    postMessage({ result: JSON.parse(attempt(name, text)) });
  } catch (error) {
    postMessage({ failure: String(error).slice(0, 200) });
  }
};
