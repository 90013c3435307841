// Runs the package under Pyodide. scripts/build_maker.py writes the parts that it is made of.

/**
 * A part is its files, end to end and gzipped. Its name holds a hash, so a kept copy is never stale.
 * @typedef {{ name: string, bytes: number, when: "runtime" | "first" | "later", files: Record<string, number> }} Part
 */

const FOLDER = new URL("parts/", import.meta.url);

/** @param {string} name */
async function fetched(name, options = {}) {
  const response = await fetch(new URL(name, FOLDER), options).catch(() => undefined);
  if (!response?.ok) throw new Error("Part of the maker could not be fetched. Check the connection, and try again.");
  return response;
}

/** The browser's own cache obeys the host's headers, so parts are kept here too, where that is allowed. */
const kept = Promise.resolve(self.caches?.open(FOLDER.href)).catch(() => undefined);

const progress = { label: "Fetching the words and tools", done: 0, total: 0 };

/** @param {Part} part */
async function downloaded(part) {
  const response = await fetched(part.name);
  progress.total += part.bytes;
  const counting = new TransformStream({
    transform(chunk, stream) {
      progress.done += chunk.length;
      postMessage({ progress });
      stream.enqueue(chunk);
    },
  });
  const counted = new Response(response.body?.pipeThrough(counting));
  (await kept)?.put(response.url, counted.clone()).catch(() => {}); // a full disk only costs the next visit time
  return counted;
}

/** @param {Part} part */
async function filesOf(part) {
  const packed = (await (await kept)?.match(new URL(part.name, FOLDER))) ?? (await downloaded(part));
  const whole = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  let end = 0;
  const files = Object.entries(part.files).map(([path, size]) => {
    end += size;
    return /** @type {const} */ ([path, new Uint8Array(whole, end - size, size)]);
  });
  return Object.fromEntries(files);
}

/** @param {Part[]} parts */
async function forgetAllBut(parts) {
  const cache = await kept;
  for (const request of (await cache?.keys()) ?? []) {
    if (!parts.some((part) => request.url.endsWith(part.name))) await cache?.delete(request);
  }
}

/** @param {Record<string, Uint8Array<ArrayBuffer>>} files */
async function startedPyodide(files) {
  // Pyodide itself would only log this, and wait for ever.
  if (!WebAssembly.validate(files["pyodide.asm.wasm"])) throw new Error("Its WebAssembly is too old.");
  /** @type {(name: string, type: string) => string} */
  const addressOf = (name, type) => URL.createObjectURL(new Blob([files[name]], { type }));
  const scripts = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(addressOf(name, "text/javascript")));
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(scripts);
  // Pyodide has no option for a runtime that is already in memory, so its fetch is answered here.
  const fetchFromHost = self.fetch;
  self.fetch = async (address, options) => {
    const file = files[String(address).slice(FOLDER.href.length)];
    return file
      ? new Response(file, { headers: { "Content-Type": "application/wasm" } })
      : fetchFromHost(address, options);
  };
  const lockFileContents = new TextDecoder().decode(files["pyodide-lock.json"]);
  return loadPyodide({ indexURL: FOLDER.href, createPyodideModule, lockFileContents });
}

async function start() {
  /** @type {Part[]} */
  const parts = await (await fetched("index.json", { cache: "no-cache" })).json();
  /** @param {Part["when"]} when */
  const needed = (when) => parts.filter((part) => part.when === when);
  const runtime = Promise.all(needed("runtime").map(filesOf)).then((each) => Object.assign({}, ...each));
  const [pyodide, ...first] = await Promise.all([runtime.then(startedPyodide), ...needed("first").map(filesOf)]);

  /** @param {Record<string, Uint8Array>} files */
  function write(files) {
    for (const [path, bytes] of Object.entries(files)) {
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, bytes, { canOwn: true });
    }
  }

  const absent = new Map(needed("later").flatMap((part) => Object.keys(part.files).map((path) => [path, part])));
  write(Object.fromEntries([...absent.keys()].map((path) => [path, new Uint8Array()])));
  first.forEach(write);
  /** @type {(label: string, done: number, total: number) => void} */
  const report = (label, done, total) => postMessage({ progress: { label, done, total } });
  const python = pyodide.pyimport("wordchain_db.maker.in_browser").Session(JSON.stringify([...absent.keys()]), report);
  forgetAllBut(parts);

  /** @param {string} message */
  return async (message) => {
    for (;;) {
      const answer = python.answer(message);
      const part = absent.get(python.wanted);
      if (!part) return answer;
      write(await filesOf(part));
      python.arrived(JSON.stringify(Object.keys(part.files)));
    }
  };
}

/** @param {Promise<unknown>} work */
function post(work) {
  work.then(
    (answer) => postMessage({ answer }),
    (error) => {
      console.error(error);
      postMessage({
        failure: String(error?.message || error)
          .trim()
          .split("\n")
          .at(-1),
      }); // a traceback's last line
    },
  );
}

const started = start();
post(started.then(() => {}));
self.onmessage = ({ data }) => post(started.then((answerTo) => answerTo(data)));
