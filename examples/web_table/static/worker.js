// This worker runs Python outside the page's thread. python.zip holds nostra, its dependencies and
// the examples.
try {
  const asked = new URLSearchParams(location.search);
  const home = new URL(asked.get("pyodide"), location).href;
  const archive = fetch("python.zip");
  const { loadPyodide } = await import(`${home}pyodide.mjs`);
  postMessage({ progress: 1 });
  // If its WebAssembly cannot be loaded, Pyodide only logs the error, and then waits for ever. So
  // while it starts, we take any error that it logs as a failure.
  const warn = console.warn;
  console.warn = (why) => (why instanceof Error ? postMessage({ error: String(why) }) : warn(why));
  const pyodide = await loadPyodide({ indexURL: home });
  console.warn = warn;
  postMessage({ progress: 2 });
  const response = await archive;
  if (!response.ok) throw new Error(`python.zip: HTTP ${response.status}`);
  pyodide.unpackArchive(await response.arrayBuffer(), "zip");
  postMessage({ progress: 3 });
  const { answer } = pyodide.pyimport(asked.get("module"));
  onmessage = ({ data, ports }) => {
    try {
      ports[0].postMessage(JSON.parse(answer(...data)));
    } catch (error) {
      ports[0].postMessage({ error: String(error).trim().split("\n").at(-1) });
    }
  };
  postMessage({ progress: 4, ready: true });
} catch (error) {
  postMessage({ error: String(error) });
}
