// The engine of an exported site: Python under Pyodide, in a worker of its own.

const ROOT = new URL("../../../", import.meta.url);

/** @param {string} path */
const address = (path) => new URL(path, ROOT).href;

/** @param {number} share @param {string} words */
const tell = (share, words) => postMessage({ loading: { share, words } });

/** @param {Table} manifest */
async function load(manifest) {
  tell(0.05, "Fetching Python…");
  const code = fetch(address("python.zip")).then((response) => response.arrayBuffer());
  const [{ loadPyodide }, core] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(address(`runtime/${name}`))),
  );
  tell(0.15, "Starting Python…");
  const python = await loadPyodide({
    indexURL: address("runtime/"),
    createPyodideModule: core.default,
  });
  const loadWheel = (/** @type {string} */ name) =>
    python.loadPackage(address(`runtime/${manifest.wheels[name]}`), { messageCallback() {} });
  tell(0.6, "Loading the rules…");
  await Promise.all(["msgspec", ...(manifest.needs_numpy ? ["numpy"] : [])].map(loadWheel));
  const folder = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await code, "zip", { extractDir: folder });
  python.runPython("import importlib; importlib.invalidate_caches()");
  tell(0.7, "Loading the rules…");
  const site = python.pyimport("cardscore_workbench._in_browser").Site(`${folder}/game`);
  tell(0.9, "Dealing…");
  return { site, loadWheel };
}

/** @type {ReturnType<typeof load> | undefined} */
let loaded;

addEventListener("message", async ({ data: { id, manifest, path, body } }) => {
  /** @type {(done: number, total: number, estimate?: number) => void} */
  const progress = (done, total, estimate) => postMessage({ progress: { done, total, estimate } });
  try {
    loaded ??= load(manifest);
    const { site, loadWheel } = await loaded;
    let answer = site.answer(path, body, progress);
    if (!answer) {
      await loadWheel("numpy"); // Only a hint and the analysis need it.
      answer = site.answer(path, body, progress);
    }
    if (!answer) throw new Error("numpy couldn't be fetched");
    postMessage({ id, answer });
  } catch (error) {
    postMessage({ id, failure: String(error).trim().split("\n").at(-1) });
  }
});
