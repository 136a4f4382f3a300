// At a table's link, fetches the files for a table beside the page's main script, and not after it.

if (/[#&](table|host)=/.test(location.hash))
  for (const href of document.currentScript.dataset.files.split(" ")) {
    const kind = href.endsWith(".css") ? { rel: "preload", as: "style" } : { rel: "modulepreload" };
    document.head.append(
      Object.assign(document.createElement("link"), kind, { crossOrigin: "", href }),
    );
  }
