// Starts the page, or says why it cannot. It is a classic script, so it runs where modules fail.

/** A tiny WebAssembly module that is valid only where the browser has SIMD. */
const SIMD_PROBE =
  "\0asm\x01\0\0\0\x01\x05\x01\x60\0\x01\x7b\x03\x02\x01\0\x0a\x08\x01\x06\0\x41\0\xfd\x0f\x0b";

function findObstacle() {
  if (location.protocol === "file:") {
    return "A browser does not run it from a folder. Put it on any web server, or run serve.js.";
  }
  if (typeof WebAssembly !== "object") return "WebAssembly is turned off in this browser.";
  const hasVectors = WebAssembly.validate(Uint8Array.from(SIMD_PROBE, (it) => it.charCodeAt(0)));
  if (!hasVectors || !("CompressionStream" in window) || !("inert" in document.body)) {
    return "This browser is too old. It needs Chrome or Edge 108, Firefox 114 or Safari 16.4.";
  }
}

function startPage() {
  const obstacle = findObstacle();
  if (obstacle) return Promise.reject(new Error(obstacle));
  return import("./main.js").then(
    (main) => main.start(),
    (cause) => {
      const message = "One of its scripts is missing, or is not served as text/javascript.";
      throw new Error(message, { cause });
    },
  );
}

{
  const startup = /** @type {HTMLElement} */ (document.getElementById("startup"));
  startPage().then(
    () => startup.remove(),
    (error) => (startup.textContent = `Life cannot start. ${error.message}`),
  );
}
