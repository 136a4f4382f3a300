// An old browser cannot even parse the page's script, so this one tells it so.

(function check() {
  const has = {
    // A hosted table is played without the engine.
    wasm: typeof WebAssembly === "object" || /[#&]table=/.test(location.hash),
    dialogs: typeof HTMLDialogElement === "function",
    timeouts: typeof AbortSignal === "function" && "timeout" in AbortSignal,
    containers: typeof CSS === "object" && CSS.supports("container-type", "size"),
    // Safari got this in 16.4, and its WebAssembly crashed on our engine before.
    strings: "isWellFormed" in String.prototype,
  };
  const isWebKit = navigator.vendor === "Apple Computer, Inc.";
  if (has.wasm && has.dialogs && has.timeouts && has.containers && (has.strings || !isWebKit))
    return;
  document.getElementById("old").hidden = false;
  document.documentElement.className = "too-old";
})();
